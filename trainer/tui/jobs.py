"""What the screens ask of the worker. Everything here takes and returns plain data.

The screens import this only to name its jobs, so each job loads the maths that it needs.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from trainer.deck.model.card import Card

if TYPE_CHECKING:
    from trainer.deck.variants.face import Face
    from trainer.deck.variants.figure import Figure
    from trainer.deck.variants.variant import Variant
    from trainer.marking.verdict import Verdict

Drawn = dict[str, str]
_REHEARSAL = [("x^2 + 2x", "x(x + 2)"), ("3", "2(x + 1) = 8\n2x + 1 = 8\nx = 3.5")]
"""Keys and responses that take the marker through a proof and through a slip in working."""


def mark_response(
    card: Card, seed: int | None, drawn: Drawn, response: str, part: str | None, earlier: Drawn
) -> Verdict:
    from trainer.marking.mark import mark

    return mark(_variant(card, seed, drawn), response, part, earlier)


def read_response(
    card: Card, seed: int | None, drawn: Drawn, response: str, part: str | None
) -> str:
    from trainer.marking.mark import reading

    return reading(_variant(card, seed, drawn), response, part)


def draw_figure(card: Card, seed: int | None, drawn: Drawn) -> Figure | None:
    from trainer.deck.variants.figure import figure

    return figure(_variant(card, seed, drawn))


def draw_face(card: Card, seed: int | None, drawn: Drawn) -> Face:
    from trainer.deck.variants.face import face

    return face(_variant(card, seed, drawn))


def load(*modules: str) -> None:
    for module in modules:
        import_module(module)


def rehearse_marking() -> None:
    """Load SymPy, and whatever else the marker loads only when it first needs it."""
    from trainer.marking.compare import compare

    load("trainer.marking.mark", "sympy")
    for key, response in _REHEARSAL:
        compare(key, response)


def load_units() -> None:
    from trainer.marking.units.grammar import meanings

    meanings("m")


def _variant(card: Card, seed: int | None, drawn: Drawn) -> Variant:
    from trainer.deck.variants.generator import Generator

    return Generator(card).draw(seed, drawn)
