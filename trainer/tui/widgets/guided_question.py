"""A question that can be asked again in steps, with the same numbers, if its card has a scaffold.

A miss that the second try has not mended leaves the key withheld, and the steps on offer. Each
step shows its own key at once, and none of them rates the card.
"""

from typing import ClassVar, NamedTuple

from rich.console import RenderableType
from rich.text import Text
from textual.binding import Binding, BindingType

from trainer.deck.model.card import Card
from trainer.deck.variants.face import Face, Prompt
from trainer.display.layout import labelled, spaced
from trainer.display.markdown.render import Prose
from trainer.tui import jobs
from trainer.tui.widgets.keys import offer
from trainer.tui.widgets.outcome import NOT_ANSWERED, Outcome, solution
from trainer.tui.widgets.question import Question


class _Whole(NamedTuple):
    """The problem as it was left for its steps."""

    card: Card
    face: Face
    outcomes: list[Outcome]


class GuidedQuestion(Question):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept_steps", "In steps"),
        Binding("enter", "next_part", "Next"),
        Binding("ctrl+t", "steps", "In steps", tooltip="Work through this problem in steps"),
        Binding("ctrl+g", "solution", "Solution", priority=True),
    ]
    _whole: _Whole | None = None
    _key_seen = False

    @property
    def finished(self) -> bool:
        return super().finished and not self._offering_steps()

    async def show(self, card: Card, face: Face) -> None:
        self._whole, self._key_seen = None, False
        await super().show(card, face)

    async def revise(self, card: Card, face: Face) -> None:
        if self._whole:
            self._whole = self._whole._replace(card=card, face=face)
            await self.action_solution()
        else:
            await super().revise(card, face)

    @property
    def in_steps(self) -> bool:
        return self._whole is not None

    @property
    def part_noun(self) -> str:
        return "Step" if self.in_steps else "Part"

    @property
    def whole_face(self) -> Face:
        """The card's own face, even while its steps are on show."""
        return self._whole.face if self._whole else self.face

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self.ask.prompt:
            return False
        match action:
            case "accept_steps":
                return self._offering_steps()
            case "steps":
                solved = self.finished and not any(outcome.missed for outcome in self.outcomes)
                return bool(self.card.scaffold) and not (solved or self._offering_steps())
            case "solution":
                return self._offering_steps() or bool(self._whole and not self.finished)
        return super().check_action(action, parameters)

    def action_next_part(self) -> None:
        super().action_next_part()
        if self.in_steps:  # a learner who is stuck on one step can go on to the next
            self.ask.revealable = True

    async def action_accept_steps(self) -> None:
        await self.action_steps()

    async def action_steps(self) -> None:
        """Any part that is still open counts as given up."""
        card = self.card.in_steps()
        face = await self.app.work_on(card, jobs.draw_face, card, self.face.seed, self.face.drawn)
        while len(self.outcomes) < len(self.face.prompts):
            blank = Outcome("", NOT_ANSWERED, 0, gave_up=True)
            if self._attempted == len(self.outcomes):
                self._record(self.face.prompts[len(self.outcomes)], blank)
            self.outcomes.append(blank)
        self._whole = _Whole(self.card, self.face, self.outcomes)
        await self._start(card, face)

    async def action_solution(self) -> None:
        card, face, outcomes = self._whole or (self.card, self.face, self.outcomes)
        self._whole, self._key_seen = None, True
        await self._replay(card, face, outcomes, settled=True)

    def _offering_steps(self) -> bool:
        if self._key_seen or not self.card.scaffold or len(self.outcomes) < len(self.face.prompts):
            return False
        stuck = any(outcome.missed for outcome in self.outcomes)
        return stuck and not self.outcomes[-1].gave_up

    def _allows_second_try(self) -> bool:
        return not self._whole and super()._allows_second_try()

    def _withholds_keys(self) -> bool:
        return not self._whole and (super()._withholds_keys() or self._offering_steps())

    def _earlier_responses(self) -> dict[str, str]:
        return {} if self._whole else super()._earlier_responses()

    def _record(self, prompt: Prompt, outcome: Outcome) -> None:
        if self._whole:
            self.listener.attempted(prompt, outcome, first=False)
        else:
            super()._record(prompt, outcome)

    async def _settle(self, outcome: Outcome) -> None:
        await super()._settle(outcome)
        if self._offering_steps():
            offers = [
                offer("enter", " Work through it in steps, with the same numbers"),
                offer("ctrl+g", "See the solution"),
            ]
            self.solution.show(Text("\n").join(offers))

    def _solutions(self) -> RenderableType | None:
        """A step has its own solution, and the last is followed by the whole problem's."""
        if not self._whole:
            return super()._solutions()
        step = self.face.prompts[len(self.outcomes) - 1]
        blocks = [solution(step.solution)]
        if len(self.outcomes) == len(self.face.prompts):
            if (key := self._whole.face.prompts[-1].answer) != step.answer:
                blocks.append(labelled(("In all", Prose(key))))
            blocks.append(solution(self.face.solution))
        return spaced(*blocks) if any(blocks) else None
