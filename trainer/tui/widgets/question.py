"""The widget that asks a whole face: part after part, and then the keys, solution and picture.

Until the last part is settled, earlier parts show their verdicts but not their keys or solutions,
which would often give a later part away.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Static

from trainer.deck.model.card import Card
from trainer.deck.variants.face import Face, Prompt
from trainer.display.layout import labelled, spaced
from trainer.display.markdown.render import Prose
from trainer.display.palette import MUTED
from trainer.errors import InputError
from trainer.marking.verdict import Verdict
from trainer.tui import jobs
from trainer.tui.media import media_files
from trainer.tui.widgets.ask import Ask, Settle
from trainer.tui.widgets.outcome import Outcome, recap

if TYPE_CHECKING:
    from trainer.deck.variants.figure import Figure
    from trainer.tui.base_app import BaseApp
    from trainer.tui.widgets.picture import PictureView

T = TypeVar("T")


class Question(Widget):
    app: BaseApp
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "next_part", "Next part")]

    def __init__(self) -> None:
        super().__init__()
        self.earlier = Static(id="earlier")
        self.ask = Ask()
        self.solution = Static(classes="spaced")
        self.earlier.display = self.solution.display = False
        self.outcomes: list[Outcome] = []
        self._picture: PictureView | None = None
        self._figure: asyncio.Task[Figure | None] | None = None

    def compose(self) -> ComposeResult:
        yield from (self.earlier, self.ask, self.solution)

    @property
    def finished(self) -> bool:
        return bool(self.ask.outcome) and len(self.outcomes) == len(self.face.prompts)

    async def show(self, card: Card, face: Face, settle: Settle | None = None) -> None:
        """Ask the first part. `settle` is awaited for each part, before its verdict shows."""
        self.card, self.face, self._settle = card, face, settle
        self.clear()
        self._figure = asyncio.create_task(self._draw_figure()) if card.picture else None
        if card.picture and card.picture.show == "always":
            await self._show_picture()
        self.action_next_part()

    async def revise(self, card: Card, face: Face) -> None:
        """Show the card as it has been edited, keeping the verdicts given so far."""
        outcomes, settled, typed = self.outcomes, self.ask.outcome, self.ask.box.value
        await self.show(card, face, self._settle)
        for number, outcome in enumerate(outcomes, 1):
            await self._keep(outcome)
            self.ask.conclude(outcome)
            if not self.finished and (number < len(outcomes) or not settled):
                self.action_next_part()
        self.ask.box.insert_text_at_cursor(typed)

    def clear(self) -> None:
        self.outcomes = []
        self.ask.clear()
        self.earlier.display = self.solution.display = False
        if self._picture:
            self._picture.display = False

    def media(self) -> list[Path]:
        """The files that can be opened: the answer's once it shows, if it has any."""
        if not (prompt := self.ask.prompt):
            return []
        asked = [self.face.introduction, prompt.question, *prompt.choices.values()]
        revealed = [prompt.answer, prompt.solution, self.face.solution] if self.ask.outcome else []
        return media_files(self.card.file, revealed) or media_files(self.card.file, asked)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.ask.outcome) and not self.finished

    def action_next_part(self) -> None:
        prompts, done = self.face.prompts, len(self.outcomes)
        prompt = prompts[done]
        self._show_earlier(done, withhold=True)
        read = partial(self._read, prompt) if prompt.traits.formula else None
        self.ask.ask(
            prompt, partial(self._mark, prompt), self._settled, read, done + 1 < len(prompts)
        )
        if done:
            self.ask.follow()

    async def _work(self, job: Callable[..., T], *arguments: Any) -> T:
        card, face = self.card, self.face
        return await self.app.work_on(card, job, card, face.seed, face.drawn, *arguments)

    async def _mark(self, prompt: Prompt, response: str) -> Verdict:
        earlier = {each.part: outcome.response for each, outcome in self._answered() if each.part}
        return await self._work(jobs.mark_response, response, prompt.part, earlier)

    async def _read(self, prompt: Prompt, response: str) -> str:
        return await self._work(jobs.read_response, response, prompt.part)

    async def _settled(self, outcome: Outcome) -> None:
        if self._settle:
            await self._settle(outcome)
        await self._keep(outcome)

    async def _keep(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)
        if len(self.outcomes) < len(self.face.prompts):
            return
        await self._show_picture()
        self._show_earlier(len(self.outcomes) - 1, withhold=False)
        if self.face.solution:
            self.solution.update(labelled(("Solution", Prose(self.face.solution))))
            self.solution.display = True

    def _answered(self) -> list[tuple[Prompt, Outcome]]:
        return list(zip(self.face.prompts, self.outcomes, strict=False))

    def _show_earlier(self, count: int, withhold: bool) -> None:
        introduction = self.face.introduction
        blocks: list[RenderableType] = [Prose(introduction)] if introduction else []
        if count:
            blocks.append(Group(*(recap(*each, withhold) for each in self._answered()[:count])))
        if len(self.face.prompts) > 1:
            blocks.append(Text(f"Part {count + 1} of {len(self.face.prompts)}", MUTED))
        self.earlier.display = bool(blocks)
        if blocks:
            self.earlier.update(spaced(*blocks))

    async def _draw_figure(self) -> Figure | None:
        try:
            return await self._work(jobs.draw_figure)
        except InputError as error:  # the card can be studied without it
            self.app.tell(error)
            return None

    async def _show_picture(self) -> None:
        figure = await self._figure if self._figure else None
        if figure is None:
            return
        if self._picture is None:
            from trainer.tui.widgets.picture import PictureView

            self._picture = PictureView(fills=True)
            await self.mount(self._picture)
        marked = (
            outcome.verdict.value
            for prompt, outcome in self._answered()
            if outcome.verdict and figure.response == (prompt.part or self.card.id)
        )
        self._picture.show(figure, next(marked, None))
        self._picture.display = True
