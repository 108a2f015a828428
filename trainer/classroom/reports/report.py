"""The class report, for the terminal and as a page."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup
from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from trainer.classroom.reports.analysis import Analysis, ItemAnalysis
from trainer.classroom.unseen_text import visible
from trainer.display.html.page import article, html, joined, line, page, table, text
from trainer.display.text import printable

ITEM_HEADER = ("No.", "Question", "Marked", "Pending", "Facility", "Discrimination")
LEGEND = (
    "Facility is the mean score. Discrimination is the correlation of a question's score with the"
    " points on the others: above 0.3 is good."
)
RESPONSES_LEGEND = (
    "A response that many gave may show a wrong key, or a fair notation that was not understood."
    " Unreadable responses are counted by their reason, and the first is shown."
)


def _item_cells(item: ItemAnalysis) -> list[str]:
    facility, discrimination = item.facility, item.discrimination
    return [
        item.question.number,
        printable(item.question.name),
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
        bar = "▇" * -(-count * 40 // max(*bands.values(), 40))
        yield Text.assemble((f"{band:>8} ", "dim"), (bar, "blue"), f" {count}" if count else "")
    yield _terminal_table(ITEM_HEADER, [_item_cells(item) for item in analysis.items], 2)
    if made := analysis.mistakes():
        rows = [[printable(item.question.name), printable(id), str(n)] for item, id, n in made]
        yield _terminal_table(("Question", "Mistake", "Students"), rows, 2)
    if slips := analysis.slips():
        rows = [[printable(item.question.name), name, str(n)] for item, name, _, n in slips]
        yield _terminal_table(("Question", "Slip in the working", "Students"), rows, 2)
    if common := analysis.responses():
        rows = [
            [item.question.number, printable(typed), why.partition(":")[0], str(n)]
            for item, typed, why, n in common
        ]
        yield _terminal_table(("No.", "Commonest response", "Was", "Students"), rows, 3)
    if doubts := _doubts(analysis):
        yield Text(printable(doubts), "yellow")


def _terminal_table(header: Sequence[str], rows: list[list[str]], words: int) -> Table:
    grid = Table(box=box.SIMPLE_HEAD, border_style="dim", pad_edge=False)
    for at, heading in enumerate(header):
        grid.add_column(heading, justify="left" if at < words else "right", overflow="fold")
    for row in rows:
        grid.add_row(*map(Text, row))
    return grid


def _what_went_wrong(analysis: Analysis) -> Iterator[Markup]:
    def comment(item: ItemAnalysis, id: str) -> Markup:
        words = item.comments.get(id, "")
        return line(visible(words)) if id in item.from_deck else text(words)

    mistakes = [
        [item.question.number, html("<b>{}</b><br>{}", id, comment(item, id)), str(count)]
        for item, id, count in analysis.mistakes()
    ]
    yield html("<h2>Named mistakes</h2>")
    named = table([("No.", "Mistake", "Students"), *mistakes], 2)
    yield named if mistakes else html("<p>Nobody made one.</p>")
    if slips := [
        [item.question.number, html("<b>{}</b><br>{}", name, meaning), str(count)]
        for item, name, meaning, count in analysis.slips()
    ]:
        yield html("<h2>Slips in the working</h2>")
        yield table([("No.", "First wrong line", "Students"), *slips], 2)
    if responses := [
        [item.question.number, html('<span class="typed">{}</span>', typed), why, str(count)]
        for item, typed, why, count in analysis.responses()
    ]:
        yield html("<h2>Commonest wrong and unreadable responses</h2>")
        yield table([("No.", "Response", "Was", "Students"), *responses], 3)
        yield html('<p class="advice">{}</p>', RESPONSES_LEGEND)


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
        *_what_went_wrong(analysis),
    ]
    body = article(analysis.title, "", joined(sections, "\n"), "Class report")
    return page(f"{analysis.title}: class report", body)
