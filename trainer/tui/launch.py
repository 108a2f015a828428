"""Running a sitting from a command, with the worker started before Textual loads."""

from contextlib import ExitStack

from trainer.study.queue.sitting import Sitting
from trainer.study.queue.turn import draw
from trainer.tui.terminal import require_terminal


def study(sitting: Sitting) -> None:
    require_terminal()
    with ExitStack() as stack:
        pool, first, turn = None, None, sitting.next()
        if turn and turn.card.has_formulas:
            from trainer.system.workers import Workers

            pool = stack.enter_context(Workers(preload=[draw.__module__]))
            first = pool.submit(draw, turn)  # on another core, while Textual loads

        from trainer.tui.app import TrainerApp
        from trainer.tui.screens.learn.study import StudyScreen

        TrainerApp(lambda: StudyScreen(sitting.progress, sitting, first), pool).run()
