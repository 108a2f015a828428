"""Arranging renderables down a page."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from trainer.display.palette import MUTED


def grid(rows: Iterable[Iterable[RenderableType]], gap: int = 2) -> Table:
    table = Table.grid(padding=(0, gap))
    for row in rows:
        table.add_row(*row)
    return table


def labelled(*rows: tuple[str, RenderableType]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style=MUTED, width=8, no_wrap=True)
    table.add_column()
    for label, value in rows:
        table.add_row(label, value)
    return table


def spaced(*blocks: RenderableType | None) -> Group:
    """The blocks that are there, with a blank line between them."""
    lines: list[RenderableType] = []
    for block in filter(None, blocks):
        lines += Text(), block
    return Group(*lines[1:])
