"""Finds the formulas in Markdown, tells them from money, and teaches markdown-it to do the same.

The tokens are `math_inline`, `math_inline_double` (display maths within a paragraph) and
`math_block`. Each has the LaTeX, without its delimiters, as its `content`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline

# Each branch gives up at the next opener of its own kind, so unclosed ones cost linear time.
_FORMULA = re.compile(
    r"""\$\$ (?P<double> (?: \\. | [^$\\] | \$(?!\$) )++ ) \$\$
    | \$ (?P<single> (?: \\text\{[^{}]*+\} | \\. | [^$\\] )++ ) \$
    | \\\( (?P<round> (?: \\[^()] | [^\\] )++ ) \\\)
    | \\\[ (?P<square> (?: \\[^][] | [^\\] )++ ) \\\]
    | (?P<bare> \\begin\{ (?P<name> (?:align|equation|gather|multline|eqnarray)\*? ) \}
        (?: (?!\\begin\{(?P=name)\}) . )*? \\end\{(?P=name)\} )""",
    re.VERBOSE | re.DOTALL,
)
CODE_SPAN = r"(?<!`)(`{1,9}+)(?!`).+?(?<!`)\1(?!`)"
_CANDIDATE = re.compile(rf"\\.|\$|{CODE_SPAN}", re.DOTALL)
_TIMES = re.compile(r"(?<=[\d)])\*\*?(?=[\w(])|(?<=\w)\*\*?(?=[\d(])|(?<=\b\w)\*(?=\w)")
_HIDDEN_BAR = "\ufdd1"  # a noncharacter


class Formula(NamedTuple):
    latex: str
    display: bool
    start: int
    end: int


def formula_at(text: str, position: int) -> Formula | None:
    match = _FORMULA.match(text, position)
    if not match or not match.lastgroup:
        return None
    latex, end = match[match.lastgroup], match.end()
    if match.lastgroup == "single" and _is_money(latex, text[end : end + 1]):
        return None
    return Formula(latex.strip(), match.lastgroup not in ("single", "round"), position, end)


def _is_money(between: str, following: str) -> bool:
    """Whether two dollar signs are prices or shell variables, given what they enclose."""
    opens, closes = not between[0].isspace(), not between[-1].isspace()
    unlike_maths = following.isdigit() or not closes or re.search(r"\s[a-z]{2,}\s", between)
    if between[0] in "0123456789." and unlike_maths:
        return following.isalnum() or not re.search(r"\\[a-zA-Z]|[\^_]", between)
    if opens and closes:
        return False
    wordy = re.search(r"[^\W\d_]{2}|^\W*$", between) and not re.search(r"[\\^=]|_\{", between)
    return bool(wordy) or following.isalnum()


def formulas(text: str) -> Iterator[Formula]:
    """The formulas of one paragraph, leaving out those in code spans."""
    position = 0
    while candidate := _CANDIDATE.search(text, position):
        formula = formula_at(text, candidate.start())
        position = formula.end if formula else candidate.end()
        if formula:
            yield formula


def between_formulas(text: str) -> Iterator[str | Formula]:
    """A paragraph cut into its formulas and the text around them."""
    position = 0
    for formula in formulas(text):
        yield text[position : formula.start]
        yield formula
        position = formula.end
    yield text[position:]


def maths_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("escape", "math_inline", _inline_rule)
    markdown.inline.ruler.before("emphasis", "times", _times_rule)
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    markdown.block.ruler.before("table", "math_block", _block_rule, {"alt": interrupts})
    markdown.core.ruler.before("block", "hide_bars", _hide_bars)
    markdown.core.ruler.after("block", "restore_bars", _restore_bars)


def _inline_rule(state: StateInline, silent: bool) -> bool:
    formula = formula_at(state.src, state.pos)
    if not formula or formula.end > state.posMax:
        return False
    if not silent:
        token = state.push("math_inline_double" if formula.display else "math_inline", "math", 0)
        token.content = formula.latex
    state.pos = formula.end
    return True


def _times_rule(state: StateInline, silent: bool) -> bool:
    """Keeps the stars of 2*3*4, which CommonMark would show as 234 with the 3 in italics."""
    stars = _TIMES.match(state.src, state.pos, state.posMax)
    if not stars or any(d.open and d.length == len(stars[0]) for d in state.delimiters[-1:]):
        return False
    if not silent:
        state.pending += stars[0]
    state.pos = stars.end()
    return True


def _block_rule(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Takes display maths whole, before a line of it such as `- x` can start a list."""
    formula = formula_at(state.src, state.bMarks[first] + state.tShift[first])
    if not formula or not formula.display or state.is_code_block(first):
        return False
    end = first + state.src.count("\n", formula.start, formula.end) + 1
    if end > limit or any(state.isEmpty(line) for line in range(first, end)):
        return False
    source = state.getLines(first, end, state.blkIndent, False).strip()
    formula = formula_at(source, 0)
    if not formula or formula.end < len(source):
        return False
    if not silent:
        state.push("math_block", "math", 0).content = formula.latex
        state.line = end
    return True


def _hide_bars(state: StateCore) -> None:
    """Keeps the bar of $P(A|B)$ from ending a table cell."""

    def hide(line: re.Match[str]) -> str:
        return "".join(
            piece
            if isinstance(piece, str)
            else line[0][piece.start : piece.end].replace("|", _HIDDEN_BAR)
            for piece in between_formulas(line[0])
        )

    state.src = re.sub(r"(?m)^.*\|.*", hide, state.src)


def _restore_bars(state: StateCore) -> None:
    for token in state.tokens:
        token.content = token.content.replace(_HIDDEN_BAR, "|")
