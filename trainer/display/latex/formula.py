"""A formula's source to Rich text: what the rest of the program uses of this package."""

import re
from functools import lru_cache

from rich.cells import cell_len
from rich.text import Text

from trainer.display.latex.lettering import styled
from trainer.display.latex.line import line
from trainer.display.latex.parse import parse
from trainer.display.latex.vocabulary import CHARACTERS

_SHORT = 24  # cells; a formula no longer than this moves whole to the next line
_BREAK_AFTER = {"relation": 0, "comma": 1, "binary": 2}  # best first


def on_one_line(source: str) -> Text:
    return styled(_line(source))


@lru_cache(maxsize=512)
def _line(source: str) -> str:
    return line(parse(source).row)


def in_two_dimensions(source: str, width: int) -> list[Text]:
    """The lines of a display formula; none if it cannot be broken to fit."""
    from trainer.display.latex.breaking import fitted

    box = fitted(parse(source).row, width)
    return [styled(text.rstrip()) for text in box.lines] if box else []


def unbreakable(text: str, width: int) -> list[str]:
    """A one-line formula cut at the spaces where a line may end.

    As in TeX those follow a relation; commas, operators and the inside of brackets are used only
    as far as the width demands.
    """
    if cell_len(text) <= min(_SHORT, width - 2):
        return [text]
    words = text.split(" ")
    costs, depth = [], 0
    for word in words[:-1]:
        depth += len(re.findall(r"[(\[{⟨]", word)) - len(re.findall(r"[)\]}⟩]", word))
        atom = CHARACTERS.get(word[-1:])
        costs.append(4 * min(max(depth, 0), 5) + _BREAK_AFTER.get(atom.kind if atom else "", 3))

    def cut(start: int, end: int, cost: int) -> list[str]:
        whole = " ".join(words[start:end])
        if end - start == 1 or (cost and cell_len(whole) <= width - 2):  # 2 for punctuation
            return [whole]
        starts = [start, *(at + 1 for at in range(start, end - 1) if costs[at] == cost)]
        spans = zip(starts, [*starts[1:], end], strict=True)
        return [piece for first, last in spans for piece in cut(first, last, cost + 1)]

    return cut(0, len(words), 0)
