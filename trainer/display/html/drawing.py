"""A card's picture as HTML and SVG. Strokes and symbols differ, so it survives a grey printer."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from markupsafe import Markup

from trainer.deck.variants.data_plots import Point, Shapes
from trainer.deck.variants.figure import Figure, Labelled, Trace
from trainer.display import palette
from trainer.display.html.page import line, table, text
from trainer.display.plots.axis import Axis
from trainer.display.plots.chart import letter
from trainer.display.plots.crowd import scaled
from trainer.display.plots.legend import label

WIDTH, HEIGHT = 5600, 2000
"""Of the area for curves, in tenths of a pixel."""
_ROOM_FOR_NAMES = 1200
_MOST_PEOPLE = 1000
_DASHES = ("0", "90 50", "20 40", "140 40 20 40", "50 50", "200 60", "20 100", "90 40 20 40 20 40")


def drawing(figure: Figure) -> Markup:
    """All of the author's text goes through `line`, and the rest is numbers and our own names."""
    if figure.panels:
        return _panels(figure.panels)
    blocks = [
        _chart(figure) if figure.has_area or figure.markers else "",
        _crowd(figure.people) if figure.people else "",
        _bars(figure.bars) if figure.bars else "",
        table([[line(cell) for cell in row] for row in figure.table]) if figure.table else "",
        figure.caption and f"<figcaption>{line(figure.caption)}</figcaption>",
    ]
    return Markup(f"<figure>{''.join(blocks)}</figure>")


def _panels(panels: Mapping[str, Figure]) -> Markup:
    cells = (f"<div><b>{line(name)}</b>{drawing(figure)}</div>" for name, figure in panels.items())
    return Markup(f'<div class="panels">{"".join(cells)}</div>')


def _chart(figure: Figure) -> str:
    floor = HEIGHT if figure.has_area else 0
    x, y = Axis(*figure.span, WIDTH), Axis(*figure.heights, HEIGHT)
    shapes, entries = list(_axes(figure, x, y, floor)), []
    for data, symbol in zip(figure.shapes, palette.point_symbols(len(figure.shapes)), strict=True):
        shapes.append(f'<g class="{data.role}">{"".join(_shapes(data, symbol, x, y))}</g>')
        if data.label and not figure.categories:
            entries.append(f"{_coloured(symbol if data.points else '▮', data)} {line(data.label)}")
    for trace, dashes in zip(figure.traces, _DASHES, strict=False):
        style = f'class="{trace.role}" stroke-dasharray="{dashes}"'
        shapes.append(f"<g {style}>{''.join(_curve(trace, x, y))}</g>")
        sample = f'<svg viewBox="0 -50 300 100" {style}>{_path("M0 0H300")}</svg>'
        if trace.label:
            entries.append(f"{sample} {line(trace.label)}")
    for marker, symbol in _with_symbols(figure.markers):
        across = x.dot(marker.value)
        pin = _path(f"M{across} 0V{floor}", "thin") + _text(across, floor, symbol)
        shapes.append(f'<g class="{marker.role}">{pin}</g>')
        if marker.label:
            entries.append(f"{_coloured(symbol, marker)} {line(marker.label)}")
    left = _ROOM_FOR_NAMES if figure.categories else 600
    box = f"{-left} -150 {WIDTH + left + 700} {floor + 500}"
    plot = f'<svg class="plot" viewBox="{box}">{"".join(shapes)}</svg>'
    above = figure.y_label and f"<div>{line(figure.y_label)}</div>"
    below = figure.x_label and f'<div class="x-label">{line(figure.x_label)}</div>'
    return above + plot + below + _legend(entries)


def _axes(figure: Figure, x: Axis, y: Axis, floor: int) -> Iterator[str]:
    for across, number in x.ticks(8).items():
        yield _path(f"M{across} 0V{floor + 60}", "grid") + _text(across, floor + 230, number)
    for index, name in enumerate(figure.categories):
        yield _text(-60, floor - y.dot(-index - 0.5), text(label(name).plain), "end")
    if floor and not (figure.equal_height or figure.categories):
        for up, number in y.ticks(6, figure.whole_heights).items():
            yield _path(f"M0 {floor - up}H{WIDTH}", "grid") + _text(-60, floor - up, number, "end")
    yield _path(f"M0 {floor}H{WIDTH}", "axis")
    if figure.shows_variable:
        yield _text(WIDTH + 100, floor, line(letter(figure.variable)), "start")


def _shapes(data: Shapes, symbol: str, x: Axis, y: Axis) -> Iterator[str]:
    def at(point: Point) -> tuple[int, int]:
        return x.dot(point[0]), HEIGHT - y.dot(point[1])

    for (left, bottom), (right, top) in data.boxes:
        outline = _through(map(at, ((left, bottom), (left, top), (right, top), (right, bottom))))
        yield _path(f"{outline}Z", "shade") + _path(f"{outline}Z")
    yield from (_path(_through(map(at, ends))) for ends in data.lines)
    for across, down in map(at, data.points):
        if 0 <= across < WIDTH and 0 < down <= HEIGHT:
            dot = f'<circle cx="{across}" cy="{down}" r="38" fill="currentColor"/>'
            yield dot if symbol == "•" else _text(across, down, symbol)


def _curve(trace: Trace, x: Axis, y: Axis) -> Iterator[str]:
    def level(height: float) -> int:
        return HEIGHT - y.dot(height)

    step = WIDTH / (len(trace.heights) - 1)
    for visible, run in groupby(enumerate(trace.heights), lambda each: not math.isnan(each[1])):
        if not visible:
            continue
        points = [(round(at * step), level(height)) for at, height in run]
        yield _path(_through(points))
        first, last = map(x.dot, trace.shade) if trace.shade else (1, 0)
        if under := [point for point in points if first <= point[0] <= last]:
            corners = (under[-1][0], level(0)), (under[0][0], level(0))
            yield _path(_through([*under, *corners]), "shade")
    if trace.tangent:
        at, height, slope = trace.tangent
        reach = min((x.high - x.low) / 6, (y.high - y.low) / (abs(slope) or 1e-300))
        ends = [(at + side * reach, height + side * reach * slope) for side in (-1, 1)]
        exact = (
            (WIDTH * (a - x.low) / (x.high - x.low), HEIGHT * (y.high - b) / (y.high - y.low))
            for a, b in ends
        )
        yield _path(_through(exact), "axis") + _text(x.dot(at), level(height), "●")


def _crowd(groups: Sequence[Labelled]) -> str:
    unit, counts = scaled(groups, _MOST_PEOPLE)
    marked = list(_with_symbols(groups))
    people = (_coloured(sign * n, group) for (group, sign), n in zip(marked, counts, strict=True))
    entries = [f"{_coloured(sign, g)} <b>{line(g.text)}</b> {line(g.label)}" for g, sign in marked]
    if unit > 1:
        entries.append(f"One symbol stands for {unit:,}.")
    return f'<p class="crowd">{"".join(people)}</p>{_legend(entries)}'


def _bars(bars: Sequence[Labelled]) -> str:
    values = [0, *(bar.value for bar in bars)]
    low, size = min(values), (max(values) - min(values) or 1) / 0.75
    rows = (
        f'<span>{line(bar.label)}</span><span><i class="{bar.role}" style="margin-left:'
        f' {(min(0, bar.value) - low) / size:.1%}; width: {abs(bar.value) / size:.1%}"></i>'
        f" {line(bar.text)}</span>"
        for bar in bars
    )
    return f'<div class="bars">{"".join(rows)}</div>'


def _with_symbols(items: Sequence[Labelled]) -> Iterator[tuple[Labelled, str]]:
    return zip(items, palette.symbols([item.role for item in items]), strict=True)


def _coloured(symbols: str, item: Labelled | Shapes) -> str:
    return f'<span class="{item.role}">{symbols}</span>'


def _legend(entries: Iterable[str]) -> str:
    return f'<ul class="legend">{"".join(f"<li>{entry}</li>" for entry in entries)}</ul>'


def _through(points: Iterable[tuple[float, float]]) -> str:
    return "M" + " ".join(f"{across:.0f},{down:.0f}" for across, down in points)


def _path(steps: str, kind: str = "") -> str:
    return f'<path class="{kind}" d="{steps}"/>'


def _text(across: int, down: int, html: str, anchor: str = "middle") -> str:
    return f'<text x="{across}" y="{down}" text-anchor="{anchor}">{html}</text>'
