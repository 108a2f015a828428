"""Arranging renderables down a page."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from trainer.display.palette import MUTED


def labelled(*rows: tuple[str, RenderableType]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style=MUTED, width=8, no_wrap=True)
    table.add_column()
    for label, value in rows:
        table.add_row(label, value)
    return table


def spaced(*blocks: RenderableType | None) -> Group:
    """The blocks that are there, with a blank line between them."""
    return Group(*[line for block in blocks if block for line in (Text(), block)][1:])
