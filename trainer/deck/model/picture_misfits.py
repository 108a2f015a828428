"""The faults of a picture that show without drawing it."""

from trainer.deck.model.contents import texts_in
from trainer.deck.model.picture import Picture
from trainer.deck.problem import Placed
from trainer.errors import did_you_mean

MOST = {"curves": 8, "scatter": 5, "histogram": 1, "boxes": 6}
MOST |= {"markers": 8, "bars": 20, "people": 5, "table": 20}
MAX_COLUMNS = 8
MAX_LABEL = 500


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
    for place, text in texts_in(picture):
        if len(text) > MAX_LABEL:
            yield place, f"a label has more than {MAX_LABEL} characters"
    if picture.response and picture.response not in parts:
        mend = did_you_mean(picture.response, parts) or f" Use one of: {', '.join(parts)}"
        yield ("response",), f"no question has the id '{picture.response}'.{mend}"
