"""A picture's texts and formulas with their places, and the faults that show without drawing it."""

from msgspec.structs import asdict

from trainer.deck.model.picture import Picture
from trainer.deck.problem import Placed
from trainer.errors import did_you_mean

MOST = {"curves": 8, "scatter": 5, "histogram": 1, "boxes": 6}
MOST |= {"markers": 8, "bars": 20, "people": 5, "table": 20}
MAX_COLUMNS = 8
MAX_LABEL = 500
_TEXT_KEYS = ("label", "text")


def _entries(picture: Picture) -> Placed:
    """What is written in each curve, bar and the like. All but its texts and colour is formulas."""
    for key in MOST:
        for index, item in enumerate(getattr(picture, key) if key != "table" else ()):
            for name, value in asdict(item).items():
                if value and name != "colour":
                    sources = value if isinstance(value, tuple) else (value,)
                    yield from (((key, index, name), source) for source in sources)


def labels(picture: Picture) -> Placed:
    """Every piece of Markdown in the picture. Places are within the picture."""
    yield from ((place, text) for place, text in _entries(picture) if place[-1] in _TEXT_KEYS)
    for index, row in enumerate(picture.table):
        yield from ((("table", index), cell) for cell in row)
    yield from (((key,), getattr(picture, key)) for key in ("x_label", "y_label", "caption"))


def picture_formulas(picture: Picture) -> Placed:
    yield from (((key,), end) for key, end in (("from", picture.low), ("to", picture.high)) if end)
    yield from ((("heights",), end) for end in picture.heights or ())
    yield from ((place, text) for place, text in _entries(picture) if place[-1] not in _TEXT_KEYS)


def picture_misfits(picture: Picture, parts: list[str]) -> Placed:
    if picture.boxes and (picture.curves or picture.scatter or picture.histogram):
        yield ("boxes",), "box plots have no vertical scale to share. Remove the other plots"
    if picture.equal_height and (picture.scatter or picture.histogram):
        yield ("equal_height",), "curves would not match the data if they were scaled. Remove this"
    if not any(getattr(picture, key) for key in MOST):
        yield (), f"there is nothing to draw. Add one of {', '.join(MOST)}"
    for key, most in MOST.items():
        if len(getattr(picture, key)) > most:
            yield (key,), f"`{key}` has more than {most} entries"
    for index, row in enumerate(picture.table):
        if len(row) != len(picture.table[0]):
            mend = "Put a cell that holds a comma in quotes"
            yield ("table", index), f"this row is not as long as the heading. {mend}"
        if not 0 < len(row) <= MAX_COLUMNS:
            yield ("table", index), f"a row needs from 1 to {MAX_COLUMNS} cells"
    for place, text in labels(picture):
        if len(text) > MAX_LABEL:
            yield place, f"a label has more than {MAX_LABEL} characters"
    if picture.response and picture.response not in parts:
        mend = did_you_mean(picture.response, parts) or f" Use one of: {', '.join(parts)}"
        yield ("response",), f"no question has the id '{picture.response}'.{mend}"
