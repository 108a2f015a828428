"""Drawing a sitting's next card, and loading the marker, while the learner reads this one."""

import asyncio
from concurrent.futures import Future
from importlib import import_module

from trainer.deck.variants.face import Face
from trainer.errors import InputError
from trainer.study.queue.sitting import Sitting
from trainer.study.queue.turn import Turn, draw
from trainer.tui.base_app import BaseApp


class Lookahead:
    """`first` is the sitting's first face, if a command has already asked the worker for it."""

    def __init__(self, app: BaseApp, sitting: Sitting, first: Future[Face] | None) -> None:
        self._app, self._sitting, self._first = app, sitting, first
        self._drawn: tuple[Turn, asyncio.Future[Face]] | None = None

    async def face(self, turn: Turn) -> Face:
        first, self._first = self._first, None
        if first and first.done() and not first.exception():
            return first.result()  # without waiting, so that the first frame has the question
        if self._drawn and self._drawn[0] is turn:
            return await self._drawn[1]
        return await self._app.work_on(turn.card, draw, turn)

    def prepare(self, showing: Turn) -> None:
        try:
            turn = self._sitting.upcoming()
        except InputError:  # the next key will meet it too, and say so
            return
        if turn and not (self._drawn and self._drawn[0] is turn):
            task = asyncio.ensure_future(self._app.work_on(turn.card, draw, turn))
            task.add_done_callback(_silence)
            self._drawn = turn, task
        import_module("trainer.marking.mark")  # cards without formulas are marked in this process
        for each in filter(None, (showing, turn)):
            self._app.warm_up_marker(each.card)

    def forget(self) -> None:
        """For when the decks have been edited."""
        self._drawn = None


def _silence(drawing: asyncio.Future[Face]) -> None:
    """Otherwise asyncio prints the fault of a card whose turn never comes."""
    if not drawing.cancelled():
        drawing.exception()
