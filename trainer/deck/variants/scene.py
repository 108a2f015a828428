"""A lesson's step as a card, so that drawing, marking and pictures serve lessons unchanged."""

from collections.abc import Iterator, Mapping
from itertools import product

from msgspec import Struct
from msgspec.structs import asdict, replace

from trainer.deck.model.card import Card, WrittenCard
from trainer.deck.model.lesson import Lesson, Step
from trainer.deck.problem import DeckError, Place, Problem
from trainer.deck.variants.face import Face, face
from trainer.deck.variants.figure import Figure, figure
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.slider import Dial, slide, slider_formulas

_ENDS = {"lowest": -(10**30), "highest": 10**30}
"""Moves that take any slider to its ends."""


class Scene(Struct, frozen=True):
    """A step with its sliders in one position: plain data for a screen."""

    text: str
    figure: Figure | None
    dials: list[Dial]
    drawn: dict[str, str]
    """Pass this back to move on from here."""
    face: Face | None
    """The question, which is asked at the sliders' first values."""


def step_cards(lesson: Lesson) -> list[Card]:
    """A card's `question` is empty when its step asks nothing."""
    cards = []
    for index, step in enumerate(lesson.steps):
        fields = {k: v for k, v in asdict(step).items() if k in WrittenCard.__struct_fields__}
        fields["id"] = step.id or f"step-{index + 1}"
        name, place = f"{lesson.id}/{fields['id']}", (*lesson.place, "steps", index)
        cards.append(Card(**fields, name=name, file=lesson.file, line=lesson.line, place=place))
    return cards


def scene(
    card: Card,
    step: Step,
    drawn: Mapping[str, str] | None = None,
    moves: Mapping[int, int] | None = None,
) -> Scene:
    """The step as it opens, or after `moves` (slider index to stops) from where it was `drawn`."""
    variant, dials = slide(Generator(card).draw(0, drawn), step.sliders, moves or {})
    asked = face(variant) if card.question and not moves else None
    return Scene(variant.fill(step.text, ("text",)), figure(variant), dials, variant.drawn(), asked)


def texts(step: Step) -> Iterator[tuple[Place, str]]:
    """The Markdown that a step has beyond its card's."""
    yield ("text",), step.text
    for index, slider in enumerate(step.sliders):
        yield ("sliders", index, "label"), slider.label
        yield ("sliders", index, "text"), slider.text


def compile_step(card: Card, step: Step) -> None:
    """Raise for a formula that cannot be read. Nothing is evaluated."""
    generator = Generator(card)
    generator.compile_all()
    for place, source in slider_formulas(step.sliders):
        generator.formula(source, place)
    for place, text in texts(step) if card.generator else ():
        generator.insertions(text, place)


def lesson_problems(lesson: Lesson) -> list[Problem]:
    """Draw each step as it opens and at every corner of its sliders, as far as its first fault."""
    problems: list[Problem] = []
    for card, step in zip(step_cards(lesson), lesson.steps, strict=True):
        for corner in dict.fromkeys([(), *product(_ENDS, repeat=len(step.sliders))]):
            try:
                scene(card, step, moves={index: _ENDS[end] for index, end in enumerate(corner)})
            except DeckError as error:
                ends = [f"{s.name} at its {e}" for s, e in zip(step.sliders, corner, strict=False)]
                where = f" This is with {', '.join(ends)}." if ends else ""
                problems += [replace(p, message=p.message + where) for p in error.problems]
                break
    return problems
