"""Markdown to a flat list of blocks, each a list of styled runs. Nothing here knows a width.

Text with formulas but no other markup, which is most cards, is read without loading markdown-it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from trainer.deck.model.latex_spans import between_formulas
from trainer.display.markdown.maths_plugin import maths_plugin, with_macros_expanded
from trainer.display.text import printable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

LONGEST = 50_000  # characters; longer text is shown as it was typed
DEEPEST = 30  # markdown-it drops whatever is nested further
CODE = "cyan"  # a named colour, so that it follows the theme
QUOTE_BAR = "│ "

_STYLES = {"em": "italic", "strong": "bold", "s": "strike", "a": "underline"}
_INLINE_MARKUP = re.compile(
    r"""[\\`*_|] | ~~  # an escape, code, emphasis or a table
    | \][(:] | <[^\s<]*[:@]  # a link
    | &\#?\w+;  # an entity
    | \ \ \n  # a hard line break""",
    re.VERBOSE,
)
_BLOCK_MARKUP = re.compile(r"(?m)^(?:[^\S\n]|[-+=#>]|\d+[.)](?!\S))")
"""A line that is indented, or starts as a list item, a heading or a quote does."""


class TextRun(NamedTuple):
    text: str
    style: str = ""
    kind: Literal["text", "maths", "display"] = "text"


class TableCell(NamedTuple):
    runs: list[TextRun]
    align: str


class Block(NamedTuple):
    kind: Literal["paragraph", "code", "rule", "table"]
    runs: Sequence[TextRun] = ()
    rows: Sequence[Sequence[TableCell]] = ()
    marker: str = ""  # bullets and quote bars before the first line
    margin: str = ""  # and what stands before the others
    gap: str | None = ""  # the line that parts it from the block above, if any


@cache
def parser() -> MarkdownIt:
    """The one dialect: CommonMark with tables, strikethrough and maths, and HTML left as text."""
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False, "maxNesting": DEEPEST})
    # Without link definitions, a line such as `[x]: a` stays on the screen.
    return markdown.enable(["table", "strikethrough"]).disable("reference").use(maths_plugin)


def is_one_line(text: str) -> bool:
    """One line, such as the answer `> 0.5` or `- 7`, is no quote and no list, though `* 7` is."""
    line = text.strip()
    return "\n" not in line and not re.match(r"(?:#+|\*) ", line)


def read(text: str) -> list[Block]:
    text = with_macros_expanded(printable(text))
    if len(text) <= LONGEST:
        if (blocks := _without_markup(text)) is not None:
            return blocks
        if is_one_line(text):
            return [Block("paragraph", list(_runs(parser().parseInline(text.strip())[0])))]
        tokens = parser().parse(text)
        if all(token.level < DEEPEST - 1 for token in tokens):
            return list(_blocks(tokens))
    return [Block("paragraph", [TextRun(text)])]


def _without_markup(text: str) -> list[Block] | None:
    if _BLOCK_MARKUP.search(text):
        return None
    blocks = []
    for paragraph in filter(None, map(str.strip, text.split("\n\n"))):
        runs = []
        for piece in between_formulas(paragraph):
            if not isinstance(piece, str):
                runs.append(TextRun(piece.latex, kind="display" if piece.display else "maths"))
            elif _INLINE_MARKUP.search(piece):
                return None
            else:
                runs.append(TextRun(re.sub(" ?\n", " ", piece)))
        blocks.append(Block("paragraph", runs))
    return blocks


def _blocks(tokens: Sequence[Token]) -> Iterator[Block]:
    markers: list[str] = []  # one for each open quote or list item
    shown = 0  # how many of them have been shown
    listed = False  # whether the last block was a plain item of a tight list that is still open
    numbers: dict[int, int] = {}  # of the next item, by the level of each list's items
    for index, token in enumerate(tokens):
        if token.type == "ordered_list_open":
            numbers[token.level + 1] = int(token.attrs.get("start", 1))
        elif token.type == "list_item_open" and token.info:
            markers.append(f"{numbers[token.level]}. ")
            numbers[token.level] += 1
        elif token.type == "blockquote_open":
            markers.append(QUOTE_BAR)
        elif token.type == "list_item_open":
            markers.append("◦ " if "".join(markers).replace(QUOTE_BAR, "") else "• ")
        elif token.type in ("blockquote_close", "list_item_close"):
            if shown < len(markers):  # empty, like a line that is just `42.`
                yield Block("paragraph", marker="".join(markers), gap=None)
            markers.pop()
            shown = len(markers)
        elif token.level == 0 and token.nesting < 0:
            listed = False
        elif block := _leaf(tokens, index):
            margins = [mark if mark == QUOTE_BAR else " " * len(mark) for mark in markers]
            yield block._replace(
                marker="".join(margins[:shown] + markers[shown:]),
                margin="".join(margins),
                gap=None if listed and token.hidden else "".join(margins[:shown]),
            )
            shown = len(markers)
            listed = token.hidden and not any(run.kind == "display" for run in block.runs)


def _leaf(tokens: Sequence[Token], index: int) -> Block | None:
    """The block that starts at this token, if one does."""
    token = tokens[index]
    match token.type:
        case "paragraph_open":
            return Block("paragraph", list(_runs(tokens[index + 1])))
        case "heading_open":
            style = "bold underline" if token.tag == "h1" else "bold"
            return Block("paragraph", list(_runs(tokens[index + 1], style)))
        case "math_block":
            return Block("paragraph", [TextRun(token.content, kind="display")])
        case "fence" | "code_block":
            return Block("code", [TextRun(token.content.rstrip("\n"), CODE)])
        case "hr":
            return Block("rule")
        case "table_open":
            return Block("table", rows=_rows(tokens, index))
    return None


def _rows(tokens: Sequence[Token], index: int) -> list[list[TableCell]]:
    rows: list[list[TableCell]] = []
    while (token := tokens[index]).type != "table_close":
        index += 1
        if token.type == "tr_open":
            rows.append([])
        elif token.type in ("th_open", "td_open"):
            align = str(token.attrs.get("style", "left")).removeprefix("text-align:")
            rows[-1].append(TableCell(list(_runs(tokens[index])), align))
    return rows


def _runs(inline: Token, base: str = "") -> Iterator[TextRun]:
    styles = [base]
    address = ""
    for token in inline.children or ():
        style = " ".join(dict.fromkeys(styles)).strip()
        if token.nesting > 0:
            styles.append(_STYLES[token.tag])
            if token.tag == "a":
                address = "" if token.markup == "autolink" else str(token.attrs["href"])
        elif token.nesting < 0:
            styles.pop()
            if token.tag == "a" and address:
                yield TextRun(f" ({address})", "dim")
        else:
            yield _run(token, style)


def _run(token: Token, style: str) -> TextRun:
    match token.type:
        case "softbreak":
            return TextRun(" ", style)
        case "hardbreak":
            return TextRun("\n")
        case "code_inline":
            return TextRun(token.content, f"{style} {CODE}")
        case "math_inline":
            return TextRun(token.content, style, "maths")
        case "math_inline_double":
            return TextRun(token.content, style, "display")
        case "image":
            return TextRun(f"[image: {token.content or token.attrs['src']}]", "italic")
    return TextRun(printable(token.content), style)  # again: an entity can spell a bidi override
