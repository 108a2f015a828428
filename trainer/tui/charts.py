"""Small charts of progress. Each is a function from figures and a size to text."""

from collections.abc import Mapping, Sequence
from datetime import date
from math import ceil

from rich.console import Group, RenderableType
from rich.text import Text

from trainer.display.palette import MUTED

SHADES = [("· ", str(MUTED)), ("▪ ", "dim green"), ("■ ", "dim green"), ("■ ", "green")]
EIGHTHS = " ▁▂▃▄▅▆▇█"
TRACK = "black"
"""The colour of lines, in both themes."""


def titled(title: str, chart: RenderableType, note: str = "") -> Group:
    return Group(Text.assemble((title, "bold"), (f"  {note}", MUTED), no_wrap=True), chart)


def bar(share: float, width: int, further: float = 0) -> Text:
    """Green up to `share`, and blue from there to `further`."""
    filled = round(width * share)
    more = max(round(width * further) - filled, 0)
    rest = width - filled - more
    return Text.assemble(("━" * filled, "green"), ("━" * more, "blue"), ("━" * rest, TRACK))


def calendar(days: Mapping[int, int], today: int, weeks: int, exam: int | None = None) -> Text:
    """A column a week and a row a weekday, bolder for more reviews.

    It starts when the learner did, or as many weeks ago as fit. Days still to come fill the rest.
    """
    began = min([today, *days])
    this_week, first_week = (day - date.fromordinal(day).weekday() for day in (today, began))
    first = max(first_week, this_week - 7 * (weeks - 1))
    most = max((count for day, count in days.items() if day >= first), default=1)
    months = ""
    for week in range(weeks - 1):
        sunday = date.fromordinal(first + 7 * week + 6)
        starts_a_month, has_room = sunday.day <= 7, len(months) < 2 * week
        if week == 0 or (starts_a_month and has_room):
            months = f"{months:{2 * week}}{sunday:%b}"
    lines = [Text(f"  {months}", MUTED)]
    for weekday, initial in enumerate("M W F S"):
        line = Text.assemble((f"{initial} ", MUTED))
        for day in range(first + weekday, first + 7 * weeks, 7):
            if day == exam:
                line.append("◆ ", "yellow")
            elif day < began:
                line.append("  ")
            elif day > today:
                line.append("· ", TRACK)
            else:
                line.append_tokens([SHADES[ceil((len(SHADES) - 1) * days.get(day, 0) / most)]])
        lines.append(line)
    return Text("\n", no_wrap=True).join(lines)


def by_day(values: Sequence[float], rows: int, width: int, last: str) -> Text:
    """A column for each day from today, or for each run of days if they do not all fit."""
    run = max(ceil(len(values) / width), 1)
    peaks = [max(values[start : start + run]) for start in range(0, len(values), run)]
    room = min(max(width // max(len(peaks), 1), 1), 4)
    thickness, most = max(room - 1, 1), max(peaks, default=0) or 1
    heights = [ceil(8 * rows * peak / most) for peak in peaks]
    lines = []
    for row in reversed(range(rows)):
        blocks = (EIGHTHS[min(8, max(0, height - 8 * row))] * thickness for height in heights)
        lines.append(Text("".join(block.ljust(room) for block in blocks), "blue"))
    span = room * len(peaks) - (room - thickness)
    lines.append(Text(f"{'today ':{max(span - len(last), 0)}}{last}", MUTED))
    return Text("\n", no_wrap=True).join(lines)
