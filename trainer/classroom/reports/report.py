"""The class report, for the terminal and as a page."""

from collections.abc import Iterator, Sequence
from math import ceil

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from trainer.classroom.reports.analysis import Analysis, ItemAnalysis, Tally, Trouble
from trainer.classroom.unseen_text import visible
from trainer.display.html.page import article, html, joined, line, page, table, text
from trainer.display.text import printable

LONGEST_BAR = 40
ITEM_HEADER = ("No.", "Question", "Marked", "Pending", "Facility", "Discrimination")
LEGEND = (
    "Facility is the mean score. Discrimination is the correlation of a question's score with the"
    " points on the others: above 0.3 is good."
)
HEADINGS: dict[Trouble, str] = {
    "Named mistake": "Named mistakes",
    "Slip in the working": "Slips in the working",
    "Wrong response": "Commonest wrong responses, which may show a wrong key",
    "Unreadable response": "Commonest reasons why a response could not be read",
}


def _item_cells(item: ItemAnalysis) -> list[str]:
    facility, discrimination = item.facility, item.discrimination
    return [
        item.question.number,
        item.question.name,
        str(len(item.scores)),
        str(item.pending or ""),
        "–" if facility is None else f"{facility:.0%}",
        "–" if discrimination is None else f"{discrimination:z.2f}",
    ]


def _doubts(analysis: Analysis) -> str:
    names = ", ".join(item.question.name for item in analysis.items if item.doubtful)
    return names and f"Check the key of {names}: few got it right, or the strongest did worst."


def terminal_report(analysis: Analysis) -> Iterator[RenderableType]:
    yield Text(printable(analysis.title), "bold")
    yield Text(" · ".join(f"{name} {value}" for name, value in analysis.headline().items()))
    if analysis.caveat():
        yield Text(analysis.caveat(), "yellow")
    yield Text()
    bands = analysis.distribution()
    for band, count in reversed(bands.items()):
        bar = "▇" * ceil(count * LONGEST_BAR / max(*bands.values(), LONGEST_BAR))
        yield Text.assemble((f"{band:>8} ", "dim"), (bar, "blue"), f" {count}" if count else "")
    yield _terminal_table(ITEM_HEADER, [_item_cells(item) for item in analysis.items])
    for trouble, tallies in analysis.tallies():
        rows = [[each.question.name, each.name, str(each.students)] for each in tallies]
        yield _terminal_table(("Question", trouble, "Students"), rows)
    if doubts := _doubts(analysis):
        yield Text(printable(doubts), "yellow")


def _terminal_table(header: Sequence[str], rows: list[list[str]]) -> Table:
    """The first two columns hold words, and the rest figures."""
    grid = Table(box=box.SIMPLE_HEAD, border_style="dim", pad_edge=False)
    for at, heading in enumerate(header):
        grid.add_column(heading, justify="left" if at < 2 else "right", overflow="fold")
    for row in rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    return grid


def _tally_cells(tally: Tally) -> list[str]:
    remark = line(visible(tally.remark)) if tally.is_markdown else tally.remark
    described = html('<span class="typed">{}</span><div>{}</div>', tally.name, remark)
    return [tally.question.number, described, str(tally.students)]


def report_page(analysis: Analysis) -> str:
    tiles = (
        html('<div><span class="label">{}</span><b>{}</b></div>', name, value)
        for name, value in analysis.headline().items()
    )
    bands = analysis.distribution()
    tallest = max(*bands.values(), 1)
    bars = (
        html(
            '<div>{}<i style="height: {}rem"></i><span>{}</span></div>',
            count or "",
            f"{8 * count / tallest:.2f}",
            band,
        )
        for band, count in bands.items()
    )
    items = []
    for item in analysis.items:
        items.append([text(cell) for cell in _item_cells(item)])
        if item.facility is not None:
            share = f"{item.facility:.0%}"
            items[-1][4] += html('<span class="meter"><i style="width: {}"></i></span>', share)
    sections = [
        html('<div class="tiles">{}</div>', joined(tiles)),
        html('<p class="status">{}</p>', analysis.caveat()),
        html("<h2>Students by share of the points</h2>"),
        html('<div class="chart">{}</div>', joined(bars)),
        html("<h2>Questions</h2>"),
        table([ITEM_HEADER, *items], 2),
        html('<p class="advice">{} <b>{}</b></p>', LEGEND, _doubts(analysis)),
    ]
    for trouble, tallies in analysis.tallies():
        sections.append(html("<h2>{}</h2>", HEADINGS[trouble]))
        sections.append(table([("No.", trouble, "Students"), *map(_tally_cells, tallies)], 2))
    body = article(analysis.title, "", joined(sections, "\n"), "Class report")
    return page(f"{analysis.title}: class report", body)
