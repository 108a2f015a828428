"""A grid of people, group after group. In a large crowd one symbol stands for several."""

import math
from collections.abc import Sequence
from itertools import count, groupby

from rich.console import Console
from rich.segment import Segment
from rich.text import Text

from trainer.deck.variants.figure import Labelled
from trainer.display import palette
from trainer.display.palette import MUTED, STYLES
from trainer.display.plots.legend import Segments, entry, flowed

MIN_ROWS, MAX_ROWS = 3, 20
_PLENTY = 20  # a group with this many symbols keeps its share when they are spaced out


def crowd(groups: Sequence[Labelled], console: Console, width: int, height: int) -> list[Segments]:
    symbols = [each.replace("○", "·") for each in palette.symbols([g.role for g in groups])]
    entries = [
        entry(symbol, STYLES[group.role], f"**{group.text}** {group.label}")
        for group, symbol in zip(groups, symbols, strict=True)
    ]
    room = min(max(height - len(list(flowed(entries, console, width))) - 1, MIN_ROWS), MAX_ROWS)
    unit, counts = scaled(groups, room * max(width, 5))
    if unit > 1 and min(counts) >= _PLENTY:
        unit, counts = scaled(groups, room * max(width // 2, 5))
    people = [index for index, many in enumerate(counts) for _ in range(many)]
    gap = " " if len(people) <= room * (width // 2) else ""
    rows = _rows(len(people), max(width // (1 + len(gap)), 1), room)
    lines = [
        [
            Segment((symbols[index] + gap) * len(list(run)), STYLES[groups[index].role])
            for index, run in groupby(people[row::rows])
        ]
        for row in range(rows)
    ]
    if unit > 1:
        entries.append(Text(f"One symbol stands for {unit:,}.", MUTED))
    legend = list(flowed(entries, console, width))
    has_room_for_gap = rows + len(legend) < height
    return [*lines, [], *legend] if has_room_for_gap else lines + legend


def scaled(groups: Sequence[Labelled], most: int) -> tuple[int, list[int]]:
    """How many one symbol stands for, and each group's symbols. No group is rounded away."""
    units = (multiple * 10**power for power in count() for multiple in (1, 2, 5))
    tries = ((unit, [max(round(g.value / unit), g.value > 0) for g in groups]) for unit in units)
    return next((unit, counts) for unit, counts in tries if sum(counts) <= most)


def _rows(people: int, columns: int, room: int) -> int:
    """Columns of ten or five are easy to count."""
    least = math.ceil(people / columns)
    return next((rows for rows in (10, 5, 20) if least <= rows <= min(room, people)), least)
