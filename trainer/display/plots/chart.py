"""Curves and plots of data, with their markers, over an axis. Without either, a number line."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import compress, cycle, groupby, zip_longest
from operator import attrgetter
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from trainer.deck.variants.figure import Figure, Trace
from trainer.display import palette
from trainer.display.palette import MUTED, STYLES
from trainer.display.plots.axis import Axis
from trainer.display.plots.canvas import Canvas, Dot, joined
from trainer.display.plots.legend import Segments, entry, flowed, label, line
from trainer.display.plots.shapes import draw_shapes, shading, write_counts
from trainer.display.text import printable

MIN_ROWS, MAX_ROWS = 4, 18
_AXIS_ROWS = 2
_ROOMY = 7  # with more rows than this, the curves can spare one for the legend
_VALUE = attrgetter("value")
_SAMPLE = 3
_TAG_INTERVAL = 9
_LONGEST_NAME = 14
_NUMBERS = 14  # the least room for a label's numbers, so that curves hold still as they change
_NARROWEST = 36  # with less room than this for the curves, the legend goes underneath


class _Pin(NamedTuple):
    value: float
    symbol: str
    style: Style
    label: str


class Chart:
    def __init__(self, figure: Figure, response: float | None, colour: bool) -> None:
        self.figure = figure
        self.strokes = palette.strokes([trace.role for trace in figure.traces], colour)
        self.curve_symbols = palette.curve_symbols(len(figure.traces))
        self.point_symbols = palette.point_symbols(len(figure.shapes))
        symbols = palette.symbols([marker.role for marker in figure.markers])
        self.pins = [
            _Pin(marker.value, symbol, STYLES[marker.role], marker.label)
            for marker, symbol in zip(figure.markers, symbols, strict=True)
        ]
        if response is not None and math.isfinite(response):
            words = f"your answer {response:.4g}".replace("-", "−")
            self.pins.append(_Pin(response, "★", palette.RESPONSE, words))
        low, high = figure.span
        self.pins = [
            pin
            if low <= pin.value <= high
            else pin._replace(symbol="▶" if pin.value > high else "◀")
            for pin in self.pins
        ]

    def lines(self, console: Console, width: int, height: int) -> list[Segments]:
        above, below = (
            list(flowed([label(name)], console, width)) if name else []
            for name in (self.figure.y_label, self.figure.x_label)
        )
        return above + self._with_legend(console, width, height - len(above + below), below)

    def _with_legend(
        self, console: Console, width: int, height: int, x_label: list[Segments]
    ) -> list[Segments]:
        entries = list(self._legend(aligned=True))
        rooms = [_room(each) for each in entries]
        beside, rows = max(rooms, default=0), self._rows(height)
        one_line = sum(rooms) + len(rooms) <= width and rows > _ROOMY
        if one_line or len(entries) > rows or width - beside < _NARROWEST:
            under = list(flowed(list(self._legend(aligned=False)), console, width))
            return self._plot(width, self._rows(height - len(under)), x_label) + under
        legend = [[Segment("  "), *line(each, console)] for each in entries]
        pairs = zip_longest(self._plot(width - beside, rows, x_label), legend, fillvalue=())
        return [[*left, *right] for left, right in pairs]

    def _rows(self, height: int) -> int:
        if count := len(self.figure.categories):
            return count * (3 if 3 * count + _AXIS_ROWS <= height else 1)
        return min(max(height - _AXIS_ROWS, MIN_ROWS), MAX_ROWS) if self.figure.has_area else 0

    def _legend(self, aligned: bool) -> Iterator[Text]:
        for shapes, symbol in zip(self.figure.shapes, self.point_symbols, strict=True):
            if shapes.label and not self.figure.categories:
                yield entry(symbol if shapes.points else "⣿", STYLES[shapes.role], shapes.label)
        looks = zip(self.figure.traces, self.strokes, self.curve_symbols, strict=True)
        for trace, stroke, symbol in looks:
            if trace.label:
                sample = Canvas(_SAMPLE, 1)
                sample.line(_stroked(((x, 2) for x in range(2 * _SAMPLE)), stroke), MUTED)
                if symbol:
                    sample.symbol((_SAMPLE, 0), symbol, MUTED)
                drawn = "".join(segment.text for row in sample for segment in row)
                yield entry(drawn, STYLES[trace.role], trace.label)
        room = _SAMPLE if aligned and any(trace.label for trace in self.figure.traces) else 1
        yield from (entry(p.symbol.rjust(room), p.style, p.label) for p in self.pins if p.label)

    def _scale(self, y: Axis, rows: int) -> dict[int, str]:
        """What stands beside the vertical axis, by the row from the top."""
        figure = self.figure
        if figure.categories:
            each = rows // len(figure.categories)
            names = (label(name).plain[:_LONGEST_NAME] for name in figure.categories)
            return {index * each + each // 2: name for index, name in enumerate(names)}
        if not rows or figure.equal_height:
            return {}
        ticks = y.ticks(max(3 if figure.shapes else 2, (rows - 1) // 2), figure.whole_heights)
        return {rows - 1 - dot // 4: text for dot, text in ticks.items()}

    def _plot(self, width: int, rows: int, x_label: list[Segments]) -> list[Segments]:
        figure = self.figure
        y = Axis(*figure.heights, 4 * rows)
        beside = self._scale(y, rows)
        # The margin of curves is wide enough to hold still as a slider changes its numbers.
        least = 0 if figure.shapes else 4
        margin = max(least, *map(cell_len, beside.values())) + 2 if beside else 0
        name = f" {letter(figure.variable)}"[:12] if figure.shows_variable else " "
        canvas = Canvas(max(width - margin - len(name), 2), rows)
        x = Axis(*figure.span, canvas.width)
        for shapes, symbol in zip(figure.shapes, self.point_symbols, strict=True):
            draw_shapes(canvas, shapes, symbol, x, y)
            if figure.whole_heights:
                write_counts(canvas, shapes, x, y)
        for trace, stroke in zip(figure.traces, self.strokes, strict=True):
            _draw(canvas, trace, stroke, x, y)
        self._tag_curves(canvas, y)
        columns = self._pin_columns(x)
        for column, stack in columns.items():
            self._raise(canvas, column, stack, y)
        lines = [
            [Segment(_margin(beside.get(row), margin), MUTED), *cells, Segment(" " * len(name))]
            for row, cells in enumerate(canvas)
        ]
        rule, numbers = _rule(x, {column: stack[0] for column, stack in columns.items()})
        lines.append([Segment("└".rjust(margin)[:margin], MUTED), *rule, Segment(name)])
        lines.append([Segment(" " * margin + numbers, MUTED)])
        for row in x_label:
            spare = width - Segment.get_line_length(row)
            lines.append([Segment(" " * min(spare, (spare + margin) // 2)), *row])
        return lines

    def _tag_curves(self, canvas: Canvas, y: Axis) -> None:
        """Each curve's symbol stands on it at intervals, in columns of its own."""
        traces = self.figure.traces
        interval = max(_TAG_INTERVAL, 3 * len(traces))
        for index, (trace, symbol) in enumerate(zip(traces, self.curve_symbols, strict=True)):
            heights = _thinned(trace.heights, canvas.width) if symbol else []
            first = 2 + index * interval // len(traces)
            for across in range(2 * first, len(heights), 2 * interval):
                up = -1 if math.isnan(heights[across]) else y.dot(heights[across])
                if up > 0 or (up == 0 and y.low != 0):
                    canvas.symbol((across, up), symbol, STYLES[trace.role] + Style(bold=True))

    def _pin_columns(self, x: Axis) -> dict[int, list[_Pin]]:
        """Equal pins share a column. Others that would share one stand side by side, in order."""
        ordered = sorted(self.pins, key=_VALUE)
        stacks = [list(equal) for _, equal in groupby(ordered, _VALUE)]
        if not self.figure.has_area:  # a number line has no room above it
            stacks = [[pin] for pin in ordered]
        last, placed = -1, {}
        for index, stack in enumerate(stacks):
            wanted = max(x.dot(stack[0].value) // 2, last + 1)
            last = min(wanted, x.dots // 2 - len(stacks) + index)
            placed[last] = stack
        return placed

    def _raise(self, canvas: Canvas, column: int, stack: list[_Pin], y: Axis) -> None:
        """A line from the axis to the highest curve, with the symbols that the axis cannot hold."""
        low, high = self.figure.span
        if 0 <= (share := (stack[0].value - low) / (high - low)) <= 1:
            heights = (t.heights[round(share * (len(t.heights) - 1))] for t in self.figure.traces)
            top = max((y.dot(height) for height in heights if not math.isnan(height)), default=0)
            top = y.dots - 1 if self.figure.shapes else top
            for row in range(top // 4 + 1):
                canvas.backdrop(column, row, "┊", stack[row % len(stack)].style)
        for row, pin in enumerate(stack[1:]):
            canvas.symbol((2 * column, 4 * row), pin.symbol, pin.style)


def _room(entry: Text) -> int:
    """The cells to keep for an entry of the legend, with its margin."""
    number = re.search(r"[−-]?\d", entry.plain)
    return 2 + max(entry.cell_len, number.start() + _NUMBERS if number else 0)


def letter(name: str) -> str:
    """θ for `theta`. A name that is no letter's stays as it is."""
    greek = label(f"$\\{name}$").plain
    return greek if len(greek) == 1 and greek.isalpha() and len(name) > 1 else printable(name)


def _margin(number: str | None, width: int) -> str:
    text = f"{number} ┤" if number else "│"
    return " " * (width - cell_len(text)) + text if width else ""


def _rule(x: Axis, pins: dict[int, _Pin]) -> tuple[Segments, str]:
    """The axis with its ticks and pins, and the numbers under it."""
    columns = x.dots // 2
    widest = max(map(len, x.ticks(columns // 7).values()), default=0)
    most = max(columns // max(7, widest + 3), 3)
    ticks = {dot // 2: text for dot, text in x.ticks(most).items()}
    rule = [
        Segment(pins[column].symbol, pins[column].style)
        if column in pins
        else Segment("┬" if column in ticks else "─", MUTED)
        for column in range(columns)
    ]
    numbers = ""
    for column, text in ticks.items():
        start = max(0, min(column - len(text) // 2, columns + 1 - len(text)))
        if start > len(numbers) or not numbers:
            numbers = numbers.ljust(start) + text
    return list(Segment.simplify(rule)), numbers


def _stroked(dots: Iterable[Dot], stroke: str) -> Iterator[Dot]:
    return compress(dots, cycle(mark == "#" for mark in stroke))


def _draw(canvas: Canvas, trace: Trace, stroke: str, x: Axis, y: Axis) -> None:
    style = STYLES[trace.role]
    heights = [None if math.isnan(h) else y.dot(h) for h in _thinned(trace.heights, x.dots)]
    dots = list(joined(heights))
    if y.low == 0:  # tails that lie along the axis would only blur one another
        dots = [dot for dot in dots if dot[1]] or dots
    canvas.line(_stroked(dots, stroke), style)
    if trace.shade:
        first, last = (x.dot(end) for end in trace.shade)
        zero = y.dot(0)
        under = (
            (across, up)
            for across, top in enumerate(heights)
            if top is not None and top != zero and first <= across <= last
            for up in range(min(zero, top), max(zero, top) + 1)
        )
        canvas.shade(shading(under), style + Style(dim=True))
    if trace.tangent:
        at, height, slope = trace.tangent
        touch, reach = x.dot(at), x.dots // 6
        level = abs(slope) * (x.high - x.low) < (y.high - y.low) * 1e-4  # or rounding would kink it
        along = (
            y.dot(height + (0 if level else slope * (x.value(dot) - at)))
            if abs(dot - touch) <= reach
            else None
            for dot in range(x.dots)
        )
        canvas.line(joined(along), palette.RESPONSE, over=True)
        canvas.symbol((touch, y.dot(height)), "●", style)


def _thinned(heights: list[float], count: int) -> list[float]:
    """One height for each dot column. The highest is kept, so a narrow peak is never cut off."""
    scale = (len(heights) - 1) / (count - 1)
    thinned = [heights[round(dot * scale)] for dot in range(count)]
    peak = max(filter(math.isfinite, heights), default=None)
    if peak is not None:
        thinned[round(heights.index(peak) / scale)] = peak
    return thinned
