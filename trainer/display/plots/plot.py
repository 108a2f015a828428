"""A figure as a Rich renderable, for the TUI and for `preview` alike."""

import math
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.bar import Bar
from rich.box import SIMPLE_HEAD
from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from trainer.deck.variants.figure import Figure, Labelled
from trainer.display.palette import MUTED, STYLES
from trainer.display.plots.chart import Chart
from trainer.display.plots.crowd import crowd
from trainer.display.plots.legend import Segments, flowed, label, line

MAX_WIDTH = 120
_LONGEST_BAR = 60
_NARROWEST_PANEL, _WIDE_PANEL = 18, 26
_ROOMY_PANEL, _TALLEST_PANEL = 9, 12


class Plot:
    """Fits `height` rows where it can. `response` is the learner's own value, to mark."""

    def __init__(self, figure: Figure, height: int = 14, response: float | None = None) -> None:
        self.figure, self.height, self.response = figure, height, response

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        colour = bool(console.color_system) and not console.no_color
        for row in self.lines(console, options.max_width, colour):
            yield from row
            yield Segment.line()

    def lines(self, console: Console, width: int, colour: bool) -> list[Segments]:
        """Bars, table and caption take the rows they need. Curves and people share the rest."""
        figure, width = self.figure, min(max(width, 1), MAX_WIDTH)
        if figure.panels:
            return list(self._panels(console, width, colour))
        blocks = [list(_bars(figure.bars, console, width))] if figure.bars else []
        blocks += [_table(figure.table, console, width)] if figure.table else []
        caption = list(flowed([label(figure.caption)], console, width)) if figure.caption else []
        charted = bool(figure.has_area or figure.markers)
        sharing = 2 if charted and figure.people else 1
        spare = self.height - len(caption) - sum(len(block) + 1 for block in blocks) - sharing + 1
        if caption and (spare > 14 or not (figure.has_area or figure.people)):
            caption.insert(0, [])  # there is room for a blank row above it
            spare -= 1
        height = spare // sharing
        if figure.people:
            blocks.insert(0, crowd(figure.people, console, width, height))
        if charted:
            blocks.insert(0, Chart(figure, self.response, colour).lines(console, width, height))
        rows: list[Segments] = []
        for position, block in enumerate(blocks):
            if position > 0:
                rows.append([])
            rows += block
        rows += caption
        return [Segment.adjust_line_length(row, width, pad=False) for row in rows]

    def _panels(self, console: Console, width: int, colour: bool) -> Iterator[Segments]:
        """In as few rows as keep each one legible, and in more where there is the height."""
        panels = list(self.figure.panels.items())
        rows = math.ceil(len(panels) / max(1, width // _NARROWEST_PANEL))
        if len(panels) * _WIDE_PANEL > width and self.height >= 2 * _ROOMY_PANEL:
            rows = min(max(rows, 2), len(panels))
        across = math.ceil(len(panels) / rows)
        each, height = width // across, min(self.height // rows, _TALLEST_PANEL) - 1
        for start in range(0, len(panels), across):
            blocks = [
                [
                    line(Text(heading, "bold"), console),
                    *Plot(figure, height).lines(console, each - 1, colour),
                ]
                for heading, figure in panels[start : start + across]
            ]
            for pieces in zip_longest(*blocks, fillvalue=[]):
                yield [part for piece in pieces for part in Segment.adjust_line_length(piece, each)]


def _bars(bars: Sequence[Labelled], console: Console, width: int) -> Iterator[Segments]:
    names, texts = [label(bar.label) for bar in bars], [label(bar.text) for bar in bars]
    left = min(max(name.cell_len for name in names), width // 2)
    right = max(10, *(text.cell_len for text in texts))
    options = console.options.update_width(min(max(width - left - right - 3, 4), _LONGEST_BAR))
    low, high = min(0, *(bar.value for bar in bars)), max(0, *(bar.value for bar in bars))
    for bar, name, text in zip(bars, names, texts, strict=True):
        ends = sorted((-low, bar.value - low))
        blocks = next(iter(console.render(Bar(high - low or 1, ends[0], ends[1]), options))).text
        name = name.copy()
        name.truncate(left, overflow="ellipsis")
        name.align("right", left)
        drawn = blocks.rstrip() or ("▏" if bar.value else "")
        yield line(Text.assemble(name, "  ", (drawn, STYLES[bar.role]), " ", text), console)


def _table(rows: list[list[str]], console: Console, width: int) -> list[Segments]:
    """A column of numbers is set to the right."""
    table = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False, border_style=MUTED)
    for heading, *cells in zip(*([label(cell) for cell in row] for row in rows), strict=True):
        numbers = all(cell.plain.lstrip("−-")[:1].isdigit() for cell in cells if cell.plain)
        table.add_column(heading, justify="right" if numbers else "left", overflow="fold")
    for row in rows[1:]:
        table.add_row(*map(label, row))
    return console.render_lines(table, console.options.update_width(width), pad=False)
