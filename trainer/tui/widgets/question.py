"""The widget that asks a whole card: part after part, and then the keys, solution and picture.

Until the last part is settled, earlier parts show their verdicts but not their keys or solutions,
which would often give a later part away.

If the card has a scaffold, a miss leaves the key withheld, and the same problem is offered in
steps. The steps are asked as parts are, but each shows its key at once, and none rates the card.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text
from textual.binding import Binding
from textual.widget import Widget

from trainer.deck.model.card import Card
from trainer.deck.variants.face import Face, Prompt
from trainer.deck.variants.figure import Figure, with_choices
from trainer.display.layout import labelled, spaced
from trainer.display.markdown.render import Prose
from trainer.display.palette import MUTED
from trainer.errors import InputError
from trainer.tui.base_app import BaseApp
from trainer.tui.drawn_card import DrawnCard
from trainer.tui.media import media_files
from trainer.tui.widgets.ask import Ask
from trainer.tui.widgets.keys import offer
from trainer.tui.widgets.outcome import GIVEN_UP, NOT_ANSWERED, Outcome, asked, recap, solution
from trainer.tui.widgets.panes import Panes

Attempted = Callable[[Prompt, Outcome, bool], None]
"""Told of each attempt before its verdict shows, and whether it is the first at its part."""


class _Whole(NamedTuple):
    """The problem as it was left for its steps."""

    card: Card
    face: Face
    outcomes: list[Outcome]


class QuestionView(Panes):
    app: BaseApp
    BINDINGS = [
        Binding("enter", "accept_steps", "In steps"),
        Binding("enter", "next_part", "Next"),
        Binding("ctrl+t", "steps", "In steps", tooltip="Work through this problem in steps"),
        Binding("ctrl+g", "solution", "Solution", priority=True),
    ]

    def __init__(self, attempted: Attempted = lambda *_: None, **extras: Widget) -> None:
        """`extras` are those of `Panes`."""
        self.ask = Ask()
        super().__init__(self.ask, **extras)
        self._attempted = attempted
        self.outcomes: list[Outcome] = []
        self._parts_attempted = 0
        self._whole: _Whole | None = None
        self._key_seen = False
        self._figure: asyncio.Task[Figure | None] | None = None

    @property
    def begun(self) -> bool:
        return self._parts_attempted > 0

    @property
    def finished(self) -> bool:
        """Whether every part is settled, and the keys are on show."""
        return bool(self.ask.outcome) and self._all_settled and not self._offering_steps

    @property
    def in_steps(self) -> bool:
        return self._whole is not None

    @property
    def whole_face(self) -> Face:
        """The card's own face, even while its steps are on show."""
        return self._whole.face if self._whole else self.face

    async def show(self, card: Card, face: Face) -> None:
        """Ask the first part."""
        self._parts_attempted, self._whole, self._key_seen = 0, None, False
        await self._start(card, face)

    async def revise(self, card: Card, face: Face) -> None:
        """Show the card as it has been edited, keeping the verdicts given so far."""
        if self._whole:
            self._whole = self._whole._replace(card=card, face=face)
            await self.action_solution()
            return
        typed = self.ask.box.lines
        await self._replay(card, face, self.outcomes, settled=bool(self.ask.outcome))
        self.ask.box.replace_lines(typed, len(typed) - 1)

    def clear(self) -> None:
        self.ask.clear()
        self.outcomes = []
        super().clear()

    def media(self) -> list[Path]:
        """The files that can be opened: the answer's once it shows, if it has any."""
        if not (prompt := self.ask.prompt):
            return []
        shown = [self.face.introduction, prompt.question, *prompt.choices.values()]
        revealed = [prompt.answer, prompt.solution, self.face.solution] if self.ask.outcome else []
        return media_files(self.card.file, revealed) or media_files(self.card.file, shown)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self.ask.prompt:
            return False
        match action:
            case "accept_steps":
                return self._offering_steps
            case "steps":
                solved = self.finished and not self._missed
                return bool(self.card.scaffold) and not (solved or self._offering_steps)
            case "solution":
                return self._offering_steps or (self.in_steps and not self.finished)
        return bool(self.ask.outcome) and not self._all_settled

    async def action_next_part(self) -> None:
        index = len(self.outcomes)
        prompt, drawn, work = self.face.prompts[index], self._drawn, self.app.work_on
        await self._show_figure()
        self._show_question(index, settled=False)
        self.solution.show(None)
        earlier = {each.part: outcome.response for each, outcome in self._answered() if each.part}
        self.ask.ask(
            prompt,
            mark=partial(
                work, self.card, drawn.mark, prompt.part, {} if self.in_steps else earlier
            ),
            read=partial(work, self.card, drawn.read, prompt.part),
            settle=self._settle,
            record=self._record,
            second_try=self._at_first_attempt,
        )
        if self.in_steps:  # a learner who is stuck on one step can go on to the next
            self.ask.revealable = True

    async def action_accept_steps(self) -> None:
        await self.action_steps()

    async def action_steps(self) -> None:
        """Any part that is still open counts as given up."""
        card = self.card.in_steps()
        face = await self.app.work_on(card, DrawnCard(card, self.face.seed, self.face.drawn).face)
        while not self._all_settled:
            if self._at_first_attempt:
                self._record(GIVEN_UP)
            self.outcomes.append(GIVEN_UP)
        self._whole = _Whole(self.card, self.face, self.outcomes)
        await self._start(card, face)

    async def action_solution(self) -> None:
        card, face, outcomes = self._whole or (self.card, self.face, self.outcomes)
        self._whole, self._key_seen = None, True
        await self._replay(card, face, outcomes, settled=True)

    @property
    def _all_settled(self) -> bool:
        return len(self.outcomes) == len(self.face.prompts)

    @property
    def _missed(self) -> bool:
        return any(outcome.missed for outcome in self.outcomes)

    @property
    def _at_first_attempt(self) -> bool:
        return not self.in_steps and self._parts_attempted == len(self.outcomes)

    @property
    def _offering_steps(self) -> bool:
        if self._key_seen or not (self.card.scaffold and self._all_settled):
            return False
        return self._missed and not self.outcomes[-1].gave_up

    @property
    def _withholding_keys(self) -> bool:
        return not self.in_steps and (self._offering_steps or not self._all_settled)

    def _answered(self) -> list[tuple[Prompt, Outcome]]:
        return list(zip(self.face.prompts, self.outcomes, strict=False))

    async def _start(self, card: Card, face: Face) -> None:
        self.card, self.face, self._drawn = card, face, DrawnCard(card, face.seed, face.drawn)
        self.clear()
        self._figure = asyncio.create_task(self._draw_figure()) if card.picture else None
        await self.action_next_part()

    async def _replay(self, card: Card, face: Face, outcomes: list[Outcome], settled: bool) -> None:
        """`settled` is false when the part after these outcomes is to be asked."""
        await self._start(card, face)
        for number, outcome in enumerate(outcomes, 1):
            await self._settle(outcome)
            if number < len(outcomes) or not settled:
                await self.action_next_part()

    def _record(self, outcome: Outcome) -> None:
        first = self._at_first_attempt
        self._attempted(self.face.prompts[len(self.outcomes)], outcome, first)
        if first:
            self._parts_attempted += 1

    async def _settle(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)
        if self._all_settled and not self._withholding_keys:
            await self._show_figure()
        self._show_question(len(self.outcomes) - 1, settled=True)
        self.ask.conclude(outcome, self._withholding_keys)
        if self._offering_steps:
            steps = offer("enter", " Work through it in steps, with the same numbers")
            self.solution.show(Group(steps, offer("ctrl+g", "See the solution")))
        elif not self._withholding_keys:
            self.solution.show(self._solutions())

    def _solutions(self) -> RenderableType | None:
        """A step has its own solution, and the last is followed by the whole problem's."""
        last = self.face.prompts[len(self.outcomes) - 1]
        if self.in_steps or len(self.face.prompts) == 1:
            blocks = [solution(last.solution)]
        else:
            parts = enumerate(self.face.prompts, 1)
            blocks = [solution(each.solution, f"Part {number}") for number, each in parts]
        if self._all_settled:
            if (key := self.whole_face.prompts[-1].answer) != last.answer:
                blocks.append(labelled(("In all", Prose(key))))
            blocks.append(solution(self.face.solution))
        return spaced(*blocks) if any(blocks) else None

    def _show_question(self, index: int, settled: bool) -> None:
        """Show the part at this index, under the introduction and the parts before it."""
        prompts, withhold = self.face.prompts, self._withholding_keys
        unanswered = settled and self.outcomes[index].verdict in (None, NOT_ANSWERED)
        question = asked(prompts[index], unanswered or (settled and not withhold))
        if not self.card.parts:
            self.question.show(question)
            return
        self.question.show(Prose(self.face.introduction) if self.face.introduction else None)
        self.show_earlier([recap(*each, withhold) for each in self._answered()[:index]])
        place = Text(f"{'Step' if self.in_steps else 'Part'} {index + 1} of {len(prompts)}", MUTED)
        self.part.show(Group(place, question) if len(prompts) > 1 else question)

    async def _draw_figure(self) -> Figure | None:
        try:
            return await self.app.work_on(self.card, self._drawn.figure)
        except InputError as error:  # the card can be studied without it
            self.app.tell(error)
            return None

    async def _show_figure(self) -> None:
        """The card's picture once it is due, and the choices of this part that are pictures."""
        picture = self.card.picture
        is_due = self._all_settled or (picture and picture.show == "always")
        given = await self._figure if self._figure and is_due else None
        prompt = self.face.prompts[-1 if self._all_settled else len(self.outcomes)]
        figure = with_choices(given, prompt.figure)
        values = {
            each.part or self.card.id: outcome.verdict.value
            for each, outcome in self._answered()
            if outcome.verdict
        }
        await self.show_picture(figure, values.get(figure.response) if figure else None)
