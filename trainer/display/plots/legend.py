"""Legends, which stand beside or under the data and never on it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from trainer.display.markdown.render import inline

Segments = list[Segment]

label = lru_cache(maxsize=256)(inline)
"""Shared between redraws, so copy one before changing it."""


def entry(sample: str, style: Style, markdown: str) -> Text:
    return Text.assemble((sample, style), " ", label(markdown))


def line(text: Text, console: Console) -> Segments:
    return list(Segment.apply_style(text.render(console), console.get_style(text.style)))


def flowed(entries: Sequence[Text], console: Console, width: int) -> Iterator[Segments]:
    """As many entries on each line as fit."""
    rows: list[Text] = []
    for each in entries:
        if rows and rows[-1].cell_len + 3 + each.cell_len <= width:
            rows[-1] = Text.assemble(rows[-1], "   ", each)
        else:
            rows += each.wrap(console, width, overflow="fold")
    return (line(row, console) for row in rows)
