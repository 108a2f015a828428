"""A picture's texts and formulas with their places, and the faults that show without drawing it."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.deck.model.picture import Amount, Picture
from trainer.deck.problem import Place
from trainer.errors import did_you_mean

MOST = {"curves": 8, "markers": 8, "bars": 20, "people": 5, "table": 20}
MAX_COLUMNS = 8
MAX_LABEL = 500


def labels(picture: Picture) -> Iterator[tuple[Place, str]]:
    """Every piece of Markdown in the picture."""
    for key in ("curves", "markers", "bars", "people"):
        for index, item in enumerate(getattr(picture, key)):
            yield ("picture", key, index, "label"), item.label
            if isinstance(item, Amount):
                yield ("picture", key, index, "text"), item.text
    for index, row in enumerate(picture.table):
        yield from ((("picture", "table", index), cell) for cell in row)
    yield ("picture", "caption"), picture.caption


def picture_formulas(picture: Picture) -> Iterator[tuple[Place, str]]:
    yield ("picture", "from"), picture.low
    yield ("picture", "to"), picture.high
    yield from ((("picture", "heights"), end) for end in picture.heights or ())
    for index, curve in enumerate(picture.curves):
        yield ("picture", "curves", index, "formula"), curve.formula
        yield from ((("picture", "curves", index, "shade"), end) for end in curve.shade or ())
        if curve.tangent:
            yield ("picture", "curves", index, "tangent"), curve.tangent
    yield from ((("picture", "markers", i), each.at) for i, each in enumerate(picture.markers))
    yield from ((("picture", "bars", i), each.value) for i, each in enumerate(picture.bars))
    yield from ((("picture", "people", i), each.value) for i, each in enumerate(picture.people))


def picture_misfits(picture: Picture, parts: list[str]) -> Iterator[tuple[Place, str]]:
    if not any(getattr(picture, key) for key in MOST):
        yield ("picture",), f"there is nothing to draw. Add one of {', '.join(MOST)}"
    for key, most in MOST.items():
        if len(getattr(picture, key)) > most:
            yield ("picture", key), f"`{key}` has more than {most} entries"
    for index, row in enumerate(picture.table):
        if len(row) != len(picture.table[0]):
            mend = "Put a cell that holds a comma in quotes"
            yield ("picture", "table", index), f"this row is not as long as the heading. {mend}"
        if not 0 < len(row) <= MAX_COLUMNS:
            yield ("picture", "table", index), f"a row needs from 1 to {MAX_COLUMNS} cells"
    for place, text in labels(picture):
        if len(text) > MAX_LABEL:
            yield place, f"a label has more than {MAX_LABEL} characters"
    if picture.response and picture.response not in parts:
        mend = did_you_mean(picture.response, parts) or f" Use one of: {', '.join(parts)}"
        yield ("picture", "response"), f"no question has the id '{picture.response}'.{mend}"
