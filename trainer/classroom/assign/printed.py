"""A variant as it stands on paper, where every part is in view at once."""

from typing import NamedTuple

from msgspec.structs import replace

from trainer.classroom.assign.earlier_keys import without_earlier_keys
from trainer.classroom.dealt import Dealt, generator_for, variant_of
from trainer.classroom.unseen_text import everywhere, visible
from trainer.deck.model.card import Card
from trainer.deck.variants.draw_figure import figure
from trainer.deck.variants.face import Face, face
from trainer.deck.variants.figure import Figure
from trainer.deck.variants.variant import Variant


class Printed(NamedTuple):
    variant: Variant
    face: Face
    figure: Figure | None
    """Only one that comes with the question."""


def printed(card: Card, dealt: Dealt) -> Printed:
    variant = variant_of(generator_for(card), dealt)
    shown = face(variant)
    if card.parts:
        shown = replace(shown, prompts=without_earlier_keys(variant, shown))
    drawn = figure(variant) if card.picture and card.picture.show == "always" else None
    return Printed(variant, everywhere(visible, shown), everywhere(visible, drawn))
