"""The widget that asks a whole face: part after part, and then the keys, solution and picture.

Until the last part is settled, earlier parts show their verdicts but not their keys or solutions,
which would often give a later part away.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget

from trainer.deck.model.card import Card
from trainer.deck.variants.face import Face, Prompt
from trainer.deck.variants.figure import Figure, with_choices
from trainer.display.layout import labelled, spaced
from trainer.display.markdown.render import Prose
from trainer.display.palette import MUTED
from trainer.errors import InputError
from trainer.marking.verdict import Verdict
from trainer.tui import jobs
from trainer.tui.media import media_files
from trainer.tui.widgets.outcome import NOT_ANSWERED, Outcome, asked, recap, solution
from trainer.tui.widgets.panes import Panes

if TYPE_CHECKING:
    from trainer.tui.base_app import BaseApp

T = TypeVar("T")


class Listener(Protocol):
    """The screen that a question reports to."""

    def attempted(self, prompt: Prompt, outcome: Outcome, first: bool) -> None:
        """Called before the verdict shows. Only a `first` attempt at a part may rate the card."""

    def question_changed(self) -> None:
        """Called when a part has been opened or settled."""


class Question(Panes):
    app: BaseApp
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "next_part", "Next")]

    def __init__(
        self, listener: Listener, footer: Widget | None = None, extra: Widget | None = None
    ) -> None:
        super().__init__(footer=footer, extra=extra)
        self.listener = listener
        self.outcomes: list[Outcome] = []
        self._attempted = 0
        """How many parts have had their first attempt."""
        self._figure: asyncio.Task[Figure | None] | None = None

    @property
    def finished(self) -> bool:
        """Whether every part is settled, and the keys are on show."""
        return bool(self.ask.outcome) and len(self.outcomes) == len(self.face.prompts)

    @property
    def part_noun(self) -> str:
        return "Part"

    @property
    def begun(self) -> bool:
        return self._attempted > 0

    async def show(self, card: Card, face: Face) -> None:
        """Ask the first part."""
        self._attempted = 0
        await self._start(card, face)

    async def revise(self, card: Card, face: Face) -> None:
        """Show the card as it has been edited, keeping the verdicts given so far."""
        outcomes, settled, typed = self.outcomes, self.ask.outcome, self.ask.box.lines
        await self._replay(card, face, outcomes, bool(settled))
        self.ask.box.replace_lines(typed, len(typed) - 1)

    def clear(self) -> None:
        super().clear()
        self.outcomes = []

    def media(self) -> list[Path]:
        """The files that can be opened: the answer's once it shows, if it has any."""
        if not (prompt := self.ask.prompt):
            return []
        shown = [self.face.introduction, prompt.question, *prompt.choices.values()]
        revealed = [prompt.answer, prompt.solution, self.face.solution] if self.ask.outcome else []
        return media_files(self.card.file, revealed) or media_files(self.card.file, shown)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.ask.outcome) and len(self.outcomes) < len(self.face.prompts)

    def action_next_part(self) -> None:
        done = len(self.outcomes)
        prompt = self.face.prompts[done]
        if done and (prompt.figure or self.face.prompts[done - 1].figure):
            self.call_next(self._show_figure)
        self._show_question(done, settled=False)
        self.solution.show(None)
        mark, read = partial(self._mark, prompt), partial(self._read, prompt)
        record = partial(self._record, prompt)
        self.ask.ask(prompt, mark, read, self._settle, record, self._allows_second_try())
        self.listener.question_changed()

    async def _start(self, card: Card, face: Face) -> None:
        self.card, self.face = card, face
        self.clear()
        self._figure = asyncio.create_task(self._draw_figure()) if card.picture else None
        await self._show_figure()
        self.action_next_part()

    async def _replay(self, card: Card, face: Face, outcomes: list[Outcome], settled: bool) -> None:
        """`settled` is false when the part after these outcomes is to be asked."""
        await self._start(card, face)
        for number, outcome in enumerate(outcomes, 1):
            await self._settle(outcome)
            if number < len(outcomes) or not settled:
                self.action_next_part()

    def _allows_second_try(self) -> bool:
        return self._attempted == len(self.outcomes)

    def _withholds_keys(self) -> bool:
        return len(self.outcomes) < len(self.face.prompts)

    def _record(self, prompt: Prompt, outcome: Outcome) -> None:
        first = self._attempted == len(self.outcomes)
        self.listener.attempted(prompt, outcome, first)
        if first:
            self._attempted += 1

    async def _settle(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)
        withhold = self._withholds_keys()
        if not withhold and len(self.outcomes) == len(self.face.prompts):
            await self._show_figure()
        self._show_question(len(self.outcomes) - 1, settled=True)
        self.ask.conclude(outcome, withhold)
        self.solution.show(None if withhold else self._solutions())
        self.listener.question_changed()

    def _solutions(self) -> RenderableType | None:
        prompts = self.face.prompts
        if len(prompts) == 1 and not self.face.solution:
            return solution(prompts[0].solution)
        rows = [(f"{self.part_noun} {n}", each.solution) for n, each in enumerate(prompts, 1)]
        rows.append(("Solution", self.face.solution))
        blocks = [labelled((label, Prose(text))) for label, text in rows if text]
        return spaced(*blocks) if blocks else None

    def _show_question(self, index: int, settled: bool) -> None:
        """Show the part at this index, under the introduction and the parts before it."""
        prompts, withhold = self.face.prompts, self._withholds_keys()
        gave_up = settled and self.outcomes[index].verdict in (None, NOT_ANSWERED)
        question = asked(prompts[index], settled and (gave_up or not withhold))
        if not self.card.parts:
            self.question.show(question)
            return
        self.question.show(Prose(self.face.introduction) if self.face.introduction else None)
        recaps = [recap(*each, withhold) for each in self._answered()[:index]]
        self.earlier.show(Group(*recaps) if recaps else None)
        self.earlier_pane.scroll_end(animate=False)
        place = Text(f"{self.part_noun} {index + 1} of {len(prompts)}", MUTED)
        self.part.show(Group(place, question) if len(prompts) > 1 else question)

    def _answered(self) -> list[tuple[Prompt, Outcome]]:
        return list(zip(self.face.prompts, self.outcomes, strict=False))

    def _earlier_responses(self) -> dict[str, str]:
        """By part, for follow-through marks."""
        return {each.part: outcome.response for each, outcome in self._answered() if each.part}

    async def _work(self, job: Callable[..., T], *arguments: Any) -> T:
        card, face = self.card, self.face
        return await self.app.work_on(card, job, card, face.seed, face.drawn, *arguments)

    async def _mark(self, prompt: Prompt, response: str) -> Verdict:
        return await self._work(
            jobs.mark_response, response, prompt.part, self._earlier_responses()
        )

    async def _read(self, prompt: Prompt, response: str) -> str:
        return await self._work(jobs.read_response, response, prompt.part)

    async def _draw_figure(self) -> Figure | None:
        try:
            return await self._work(jobs.draw_figure)
        except InputError as error:  # the card can be studied without it
            self.app.tell(error)
            return None

    async def _show_figure(self) -> None:
        """The card's picture once it is due, and the choices of this part that are pictures."""
        prompts = self.face.prompts
        finished = len(self.outcomes) == len(prompts)
        is_due = finished or (self.card.picture and self.card.picture.show == "always")
        given = await self._figure if self._figure and is_due else None
        figure = with_choices(given, prompts[-1 if finished else len(self.outcomes)].figure)
        if figure is None:
            self.picture_pane.display = False
            return
        marked = (
            outcome.verdict.value
            for each, outcome in self._answered()
            if outcome.verdict and figure.response == (each.part or self.card.id)
        )
        await self.show_picture(figure, next(marked, None))
