"""A variant as finished text: plain data for a screen, a sheet or JSON, free of SymPy.

Every launch imports this, so the modules for pictures and formulas load when a card has one.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from trainer.deck.model import cloze
from trainer.deck.model.card import Part
from trainer.deck.model.card_types import CARD_TYPES, CardType, TypeTraits
from trainer.deck.variants.figure import Figure

if TYPE_CHECKING:
    from trainer.deck.variants.variant import Variant


class Prompt(Struct, frozen=True):
    """One question of a face. All text but `expected` is Markdown."""

    part: str | None
    type: CardType
    question: str
    answer: str
    expected: str
    """The answer as text that the marker accepts."""
    choices: dict[str, str]
    """Label to choice, in the order to show."""
    several: bool
    """Whether more than one choice may be picked."""
    ideas: list[str]
    hints: list[str]
    solution: str
    points: float
    subject: str = ""
    """The symbol asked for, to stand before the answer box."""
    unit: str = ""
    """The key's unit, as plain text."""
    figure: Figure | None = None
    """The choices that are pictures, as its panels. It is part of the question."""

    @property
    def traits(self) -> TypeTraits:
        return CARD_TYPES[self.type]


class Face(Struct, frozen=True):
    """For a card without parts, `introduction` and `solution` are empty: its prompt has it all."""

    card: str
    seed: int | None
    drawn: dict[str, str]
    introduction: str
    prompts: list[Prompt]
    solution: str


def face(variant: Variant) -> Face:
    card = variant.card
    introduction = variant.fill(card.question, ("question",)) if card.parts else ""
    solution = variant.fill(card.solution, ("solution",)) if card.parts else ""
    prompts = [_prompt(variant, part) for part in card.asked]
    return Face(card.name, variant.seed, variant.drawn(), introduction, prompts, solution)


def _prompt(variant: Variant, part: Part) -> Prompt:
    card = variant.card
    at = card.place_of(part)
    question = variant.fill(part.question, (*at, "question"))
    if part.traits.blanks:
        question, answer = cloze.front(question, card.sibling), cloze.back(question, card.sibling)
    elif part.traits.formula:
        from trainer.deck.variants.readable_key import readable_key

        answer = readable_key(variant, part).markdown
    else:
        answer = "; ".join(variant.answers(part))
    hints = [variant.fill(hint, (*at, "hints", i)) for i, hint in enumerate(part.hints)]
    if card.parts and part is card.parts[0]:
        hints[:0] = [variant.fill(hint, ("hints", i)) for i, hint in enumerate(card.hints)]
    figure, subject = None, ""
    if any(option.picture for option in part.options):
        from trainer.deck.variants.draw_figure import figure_of_choices

        figure = figure_of_choices(variant, part)
    if part.subject:
        from trainer.maths.syntax.latex import latex_of_name

        subject = f"${latex_of_name(part.subject)}$"
    return Prompt(
        part=part.id if card.parts else None,
        type=part.type,
        question=question,
        answer=answer,
        expected=variant.expected(part),
        choices=variant.choices(part) if part.choices else {},
        several=part.takes_several,
        figure=figure,
        ideas=[variant.fill(idea, (*at, "ideas", i)) for i, idea in enumerate(part.ideas)],
        hints=hints,
        solution=variant.fill(part.solution, (*at, "solution")),
        points=part.points,
        subject=subject,
        unit=part.unit or "",
    )
