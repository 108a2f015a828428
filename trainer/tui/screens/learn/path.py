"""The screen that does the next step of the path."""

from trainer.study.path.next_step import Polish, Read, Study, next_step
from trainer.study.queue.pacing import by_worth
from trainer.study.queue.review import Review
from trainer.study.scheduling.progress import Progress
from trainer.tui.screens.learn.lesson_steps import LessonStepsScreen
from trainer.tui.screens.learn.study import StudyScreen
from trainer.tui.screens.page import Page


def screen_for(progress: Progress, filters: list[str], extra: int = 0) -> Page | None:
    """None when the day is done. A piece of a lesson leads straight on to its cards."""

    async def go_on() -> None:
        if following := screen_for(progress, filters, extra):
            await reading.app.switch_screen(following)
        else:
            await reading.app.action_back()

    match next_step(progress, filters, extra):
        case Read(lesson, steps):
            reading = LessonStepsScreen(progress, lesson, go_on, steps=steps)
            return reading
        case Study(today):
            cards = [*today.again, *by_worth(progress, today.due), *today.new]
            return StudyScreen(progress, Review(progress, filters, cards=cards))
        case Polish(cards):
            return StudyScreen(progress, Review(progress, filters, cards=cards))
    return None
