"""A lesson's step as a card, so that drawing, marking and pictures serve lessons unchanged."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import asdict

from trainer.deck.model.card import Card, WrittenCard
from trainer.deck.model.lesson import Lesson, Step
from trainer.deck.variants.draw_figure import figure
from trainer.deck.variants.face import Face, face
from trainer.deck.variants.figure import Figure
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.slider import Dial, slide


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
