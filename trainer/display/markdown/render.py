"""Markdown with LaTeX as Rich text: in full, on one line, or with no styles.

No text raises an error, is read as Rich markup or reaches a terminal as a control code.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rich.measure import Measurement
from rich.segment import Segment
from rich.text import Text

from trainer.display.markdown.blocks import LONGEST, Block, TableCell, TextRun, parser, read

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions

__all__ = ["Prose", "inline", "media", "parser", "plain"]

_GLUE = "\ufdd0"  # a noncharacter in place of a space, since Rich breaks lines at U+00A0 too
_NARROWEST = 8  # margins give way before the text gets less room than this
_DISPLAY_INDENT = 4


class Prose:
    """A Rich renderable that sets Markdown to the width it is given."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._blocks = read(text)
        self._set: tuple[int, list[Text]] = (0, [])

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for line in self._lines(console, options.max_width):
            yield from line.render(console)
            yield Segment.line()

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        lines = self._lines(console, options.max_width)
        widest = max((line.cell_len for line in lines), default=0)
        return Measurement(min(widest, _NARROWEST), widest)

    def _lines(self, console: Console, width: int) -> list[Text]:
        if self._set[0] != width:  # Textual asks once to measure and again to paint
            self._set = (width, list(_page(self._blocks, console, max(width, 2))))
        return self._set[1]


def inline(text: str) -> Text:
    """The text on one line, for a list row, a choice, a legend or a table cell."""
    line = _unwrapped(text, " ")
    line.plain = line.plain.replace("\n", " ")
    return line


def plain(text: str) -> str:
    """The text with no styles and no wrapping: a line for each paragraph, item or table row."""
    return _unwrapped(text, "\n").plain


def media(text: str) -> list[str]:
    """The targets of the text's images and links, in order, with any %20 decoded."""
    if "](" not in text or len(text) > LONGEST:
        return []
    from urllib.parse import unquote

    return [
        unquote(str(target))
        for token in parser().parse(text)
        for child in token.children or ()
        if (target := child.attrs.get("src") or child.attrs.get("href"))
    ]


def _unwrapped(text: str, separator: str) -> Text:
    lines = []
    for block in read(text):
        if block.kind == "table":
            lines += [_table_row(row) for row in block.rows]
        elif block.kind != "rule":
            lines.append(Text(block.marker) + _joined(block.runs))
    whole = Text(separator).join(lines)
    whole.rstrip()
    return whole


def _joined(runs: Iterable[TextRun], width: int | None = None) -> Text:
    """Runs as one text. Given a width, formulas are glued wherever a line should not break."""
    text = Text()
    for run in runs:
        if run.kind == "text":
            text.append(run.text, run.style)
            continue
        from trainer.display.latex import formula

        maths = formula.on_one_line(run.text)
        if width:
            maths.plain = " ".join(
                piece.replace(" ", _GLUE) for piece in formula.unbreakable(maths.plain, width)
            )
        maths.style = run.style
        text.append_text(maths)
    return text


def _page(blocks: Sequence[Block], console: Console, width: int) -> Iterator[Text]:
    for index, block in enumerate(blocks):
        if index and block.gap is not None:
            yield Text.assemble((block.gap.rstrip()[:width], "dim"))
        room = width - len(block.marker)
        marker, margin = block.marker, block.margin
        if marker and room < _NARROWEST:
            yield from _wrapped(Text(marker), console, width)
            room, marker, margin = width, "", ""
        for line in list(_block(block, console, room)) or [Text()]:
            yield Text.assemble((marker, "dim"), line)
            marker = margin


def _block(block: Block, console: Console, width: int) -> Iterator[Text]:
    if block.kind == "rule":
        yield Text("─" * width, "dim")
    elif block.kind == "table":
        yield from _table(block.rows, console, width)
    elif block.kind == "code":
        indent = "  " if width > _NARROWEST else ""
        for line in _wrapped(_joined(block.runs), console, width - len(indent)):
            yield Text(indent) + line
    else:
        for index, lines in enumerate(_paragraph(block.runs, console, width)):
            if index:
                yield Text()
            yield from lines


def _paragraph(runs: Sequence[TextRun], console: Console, width: int) -> Iterator[list[Text]]:
    """The lines of each stretch of text, and of each display formula between them."""
    for display, group in groupby(_punctuated(runs), lambda run: run.kind == "display"):
        if display:
            yield from (_display(run, console, width) for run in group)
        elif (text := _joined(group, width)).plain.strip():
            yield _wrapped(text[len(text) - len(text.plain.lstrip()) :], console, width)


def _punctuated(runs: Sequence[TextRun]) -> list[TextRun]:
    """A full stop or comma after a display formula moves into it, and not to a line of its own."""
    moved: list[TextRun] = []
    for run in runs:
        after_display = moved and moved[-1].kind == "display" and run.kind == "text"
        if after_display and run.text[:2].rstrip() in (".", ",", ";", "?"):
            moved[-1] = moved[-1]._replace(text=f"{moved[-1].text} {run.text[0]}")
            run = run._replace(text=run.text[1:])
        moved.append(run)
    return moved


def _display(run: TextRun, console: Console, width: int) -> list[Text]:
    from trainer.display.latex import formula

    lines = formula.in_two_dimensions(run.text, width)
    if not lines:
        return _wrapped(_joined([run], width), console, width)
    spare = width - max(line.cell_len for line in lines)
    return [Text(" " * min(spare, _DISPLAY_INDENT)) + line if line else line for line in lines]


def _wrapped(text: Text, console: Console, width: int) -> list[Text]:
    lines = list(text.wrap(console, width, overflow="fold"))
    for line in lines:
        line.rstrip()
        line.plain = line.plain.replace(_GLUE, " ")
    return lines


def _table_row(row: Sequence[TableCell]) -> Text:
    return Text(" │ ").join(_joined(cell.runs) for cell in row)


def _table(rows: Sequence[Sequence[TableCell]], console: Console, width: int) -> Iterator[Text]:
    from rich.box import SIMPLE_HEAD
    from rich.table import Table

    if len(rows[0]) * _NARROWEST > width + 3 and any(_table_row(r).cell_len > width for r in rows):
        for row in rows:  # Rich would squeeze some columns to nothing
            yield from _wrapped(_table_row(row), console, width)
        return
    table = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False, border_style="dim")
    for cell in rows[0]:
        table.add_column(_joined(cell.runs), justify=cell.align, overflow="fold")  # type: ignore[arg-type]
    for row in rows[1:]:
        table.add_row(*(_joined(cell.runs) for cell in row))
    for line in console.render_lines(table, console.options.update_width(width), pad=False):
        yield Text.assemble(*((segment.text, segment.style or "") for segment in line))
