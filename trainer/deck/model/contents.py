"""Finding the Markdown and the formulas in a card, a step or a picture, each with its place."""

from typing import Any

from msgspec import Struct, to_builtins

from trainer.deck.model.card import Card, Part
from trainer.deck.model.choice import Choice
from trainer.deck.problem import Place, Placed
from trainer.maths.rules import Rules, tolerance_formula

_TEXTS = {"question", "solution", "hints", "ideas", "choices", "feedback", "text"}
_TEXTS |= {"label", "x_label", "y_label", "table", "caption"}
_FORMULAS = {"assert", "right", "tolerance", "satisfies", "from", "to", "step", "heights"}
_FORMULAS |= {"formula", "shade", "tangent", "at", "value", "values", "x", "y", "width"}
_PASSED_OVER = {"vars", "symbols", "examples", "parts", "scaffold"}


def texts_in(written: Struct) -> Placed:
    return [(place, text) for place, key, text in _contents(written) if key in _TEXTS]


def formulas_in(written: Struct) -> Placed:
    """All but those of `vars` and `require`."""
    for place, key, text in _contents(written):
        is_fixed = key == "right" and Choice(right=text).fixed_truth is not None
        is_number = key == "tolerance" and not tolerance_formula(Rules(tolerance=text))
        if key in _FORMULAS and not (is_fixed or is_number):
            yield place, text


def _contents(written: Struct, at: Place = ()) -> list[tuple[Place, str, str]]:
    """Each string with its key. An answer counts as a `formula` or a `text`, by its part's type."""
    parts = written.parts if isinstance(written, Card) else []
    is_maths = isinstance(written, Part) and written.traits.formula
    found = []
    for place, text in _strings(to_builtins(written), ()):
        key = next(step for step in reversed(place) if isinstance(step, str))
        if key == "answer" or place[0] == "accept":
            key = "formula" if is_maths else "text"
        if not (parts and key in ("tolerance", "satisfies")):  # Its parts have taken these.
            found.append(((*at, *place), key, text))
    if isinstance(written, Card):
        for index, part in enumerate(parts):
            found += _contents(part, (written.parts_key, index))
    return found


def _strings(value: Any, place: Place) -> Placed:
    if isinstance(value, str):
        yield place, value
    elif isinstance(value, dict | list | tuple):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            if step not in _PASSED_OVER:
                yield from _strings(item, (*place, step))
