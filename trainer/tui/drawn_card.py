"""What the screens ask the worker about a card. Everything here takes and returns plain data.

The screens import this only to name its jobs, so each job loads the maths that it needs.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from trainer.deck.model.card import Card
from trainer.deck.variants.face import Face, face
from trainer.deck.variants.figure import Figure

if TYPE_CHECKING:
    from trainer.deck.variants.variant import Variant
    from trainer.marking.verdict import Verdict


class DrawnCard(Struct, frozen=True):
    """A card with the values that were drawn for it. Each of its methods is a job."""

    card: Card
    seed: int | None
    drawn: dict[str, str]

    def mark(self, part: str | None, earlier: dict[str, str], response: str) -> Verdict:
        """`earlier` has the responses to earlier parts, for follow-through marks."""
        from trainer.marking.mark import mark

        return mark(self._variant(), response, part, earlier)

    def read(self, part: str | None, response: str) -> str:
        from trainer.marking.mark import reading

        return reading(self._variant(), response, part)

    def face(self) -> Face:
        return face(self._variant())

    def figure(self) -> Figure | None:
        from trainer.deck.variants.draw_figure import figure

        return figure(self._variant())

    def _variant(self) -> Variant:
        from trainer.deck.variants.generator import Generator

        return Generator(self.card).draw(self.seed, self.drawn)
