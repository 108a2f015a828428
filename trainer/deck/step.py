"""A lesson's step as a card, so that drawing, marking and pictures serve lessons unchanged."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from trainer.deck.card import Card, WrittenCard
from trainer.deck.face import Face, face
from trainer.deck.figure import Figure, figure
from trainer.deck.generator import Generator
from trainer.deck.lesson import Lesson, Step
from trainer.deck.problem import DeckError, Place, Problem
from trainer.deck.shape import Misfit
from trainer.deck.slider import Dial, slide, slider_formulas, slider_misfits
from trainer.deck.structure import MAX_TEXT, bad_id, misfits

MAX_STEPS = 200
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


def lesson_misfits(lesson: Lesson, raw: dict[str, Any]) -> Iterator[Misfit]:
    """What is wrong with a lesson's structure. Places are within the lesson."""
    yield from bad_id(lesson.id, ())
    if not 0 < len(lesson.steps) <= MAX_STEPS:
        yield ("steps",), f"a lesson needs from 1 to {MAX_STEPS} steps."
        return
    raw_steps = raw["steps"] if isinstance(raw["steps"], list) else [raw["steps"]]
    for index, (step, card) in enumerate(zip(lesson.steps, step_cards(lesson), strict=True)):
        found = list(slider_misfits(step.sliders, list(step.vars)))
        if step.question or step.answer or step.choices:
            found += misfits(card, raw_steps[index])
        if len(step.text) > MAX_TEXT:
            found.append((("text",), f"a step's text may have {MAX_TEXT:,} characters."))
        yield from ((("steps", index, *place), message) for place, message in found)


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
