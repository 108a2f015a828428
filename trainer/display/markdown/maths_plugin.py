"""Teaches markdown-it to find formulas.

The tokens are `math_inline`, `math_inline_double` (display maths within a paragraph) and
`math_block`. Each has the LaTeX, without its delimiters, as its `content`.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from trainer.deck.model.latex_spans import Span, between_formulas, formula_at

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline

_TIMES = re.compile(
    r"""(?<=[\d)]) \*\*? (?=[\w(])  # 2*x
    | (?<=\w) \*\*? (?=[\d(])  # rate**2
    | (?<=\b\w) \* (?=\w)  # a*b""",
    re.VERBOSE,
)
_DEFINES = re.compile(r"\\(?:\w+command|g?def|let|DeclareMathOperator)\b")
_HIDDEN_BAR = "\ufdd1"  # a noncharacter


def maths_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("escape", "math_inline", _inline_rule)
    markdown.inline.ruler.before("emphasis", "times", _times_rule)
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    markdown.block.ruler.before("table", "math_block", _block_rule, {"alt": interrupts})
    markdown.core.ruler.before("block", "macros", _expand_macros)
    markdown.core.ruler.before("block", "hide_bars", _hide_bars)
    markdown.core.ruler.after("block", "restore_bars", _restore_bars)


def with_macros_expanded(text: str, definitions: str = "") -> str:
    """A macro that one formula defines holds in those after it, as do those of `definitions`."""
    if not (definitions or _DEFINES.search(text)):
        return text
    from trainer.display.latex.macros import Macros

    macros = Macros(definitions)

    def expanded(piece: str | Span) -> str:
        if isinstance(piece, str):
            return piece
        latex = macros.expanded(piece.latex).strip()
        return text[piece.start : piece.end].replace(piece.latex, latex, 1) if latex else ""

    return "".join(map(expanded, between_formulas(text)))


def _expand_macros(state: StateCore) -> None:
    state.src = with_macros_expanded(state.src)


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
