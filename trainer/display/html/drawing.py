"""A card's picture as HTML and SVG. Strokes and symbols differ, so it survives a grey printer."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from markupsafe import Markup

from trainer.deck.variants.figure import Figure, Quantity, Trace
from trainer.display import palette
from trainer.display.html.page import line, table
from trainer.display.plots.axis import Axis
from trainer.display.plots.chart import letter
from trainer.display.plots.crowd import scaled

WIDTH, HEIGHT = 5600, 2000
"""Of the area for curves, in tenths of a pixel."""
_MOST_PEOPLE = 1000
_DASHES = ("0", "90 50", "20 40", "140 40 20 40", "50 50", "200 60", "20 100", "90 40 20 40 20 40")


def drawing(figure: Figure) -> Markup:
    """All of the author's text goes through `line`, and the rest is numbers and our own names."""
    blocks = [
        _chart(figure) if figure.traces or figure.markers else "",
        _crowd(figure.people) if figure.people else "",
        _bars(figure.bars) if figure.bars else "",
        table([[line(cell) for cell in row] for row in figure.table]) if figure.table else "",
        figure.caption and f"<figcaption>{line(figure.caption)}</figcaption>",
    ]
    return Markup(f"<figure>{''.join(blocks)}</figure>")


def _chart(figure: Figure) -> str:
    floor = HEIGHT if figure.traces else 0
    x, y = Axis(*figure.span, WIDTH), Axis(*figure.heights, HEIGHT)
    shapes, entries = [], []
    for across, number in x.ticks(8).items():
        shapes += [_path(f"M{across} 0V{floor + 60}", "grid"), _text(across, floor + 230, number)]
    for up, number in y.ticks(5).items() if floor and not figure.equal_height else ():
        shapes += [_path(f"M0 {floor - up}H{WIDTH}", "grid"), _text(-60, floor - up, number, "end")]
    shapes.append(_path(f"M0 {floor}H{WIDTH}", "axis"))
    shapes.append(_text(WIDTH + 100, floor, line(letter(figure.variable)), "start"))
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
    box = f"-600 -150 {WIDTH + 1300} {floor + 500}"
    return f'<svg class="plot" viewBox="{box}">{"".join(shapes)}</svg>{_legend(entries)}'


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


def _crowd(groups: Sequence[Quantity]) -> str:
    unit, counts = scaled(groups, _MOST_PEOPLE)
    marked = list(_with_symbols(groups))
    people = (_coloured(sign * n, group) for (group, sign), n in zip(marked, counts, strict=True))
    entries = [f"{_coloured(sign, g)} <b>{line(g.text)}</b> {line(g.label)}" for g, sign in marked]
    if unit > 1:
        entries.append(f"One symbol stands for {unit:,}.")
    return f'<p class="crowd">{"".join(people)}</p>{_legend(entries)}'


def _bars(bars: Sequence[Quantity]) -> str:
    values = [0, *(bar.value for bar in bars)]
    low, size = min(values), (max(values) - min(values) or 1) / 0.75
    rows = (
        f'<span>{line(bar.label)}</span><span><i class="{bar.role}" style="margin-left:'
        f' {(min(0, bar.value) - low) / size:.1%}; width: {abs(bar.value) / size:.1%}"></i>'
        f" {line(bar.text)}</span>"
        for bar in bars
    )
    return f'<div class="bars">{"".join(rows)}</div>'


def _with_symbols(items: Sequence[Quantity]) -> Iterator[tuple[Quantity, str]]:
    return zip(items, palette.symbols([item.role for item in items]), strict=True)


def _coloured(symbols: str, item: Quantity) -> str:
    return f'<span class="{item.role}">{symbols}</span>'


def _legend(entries: Iterable[str]) -> str:
    return f'<ul class="legend">{"".join(f"<li>{entry}</li>" for entry in entries)}</ul>'


def _through(points: Iterable[tuple[float, float]]) -> str:
    return "M" + " ".join(f"{across:.0f},{down:.0f}" for across, down in points)


def _path(steps: str, kind: str = "") -> str:
    return f'<path class="{kind}" d="{steps}"/>'


def _text(across: int, down: int, html: str, anchor: str = "middle") -> str:
    return f'<text x="{across}" y="{down}" text-anchor="{anchor}">{html}</text>'
