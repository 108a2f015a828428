"""Finds the stretches of Markdown that are LaTeX, and tells them from money and code."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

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
"""From a run of backticks to the next run of just as many."""
_CANDIDATE = re.compile(rf"\\.|\$|{CODE_SPAN}", re.DOTALL)


class Span(NamedTuple):
    latex: str
    display: bool
    start: int
    end: int


def formula_at(text: str, position: int) -> Span | None:
    match = _FORMULA.match(text, position)
    if not match or not match.lastgroup:
        return None
    latex, end = match[match.lastgroup], match.end()
    if match.lastgroup == "single" and _is_money(latex, text[end : end + 1]):
        return None
    return Span(latex.strip(), match.lastgroup not in ("single", "round"), position, end)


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


def formulas(text: str) -> Iterator[Span]:
    """The formulas of one paragraph, leaving out those in code spans."""
    position = 0
    while candidate := _CANDIDATE.search(text, position):
        formula = formula_at(text, candidate.start())
        position = formula.end if formula else candidate.end()
        if formula:
            yield formula


def between_formulas(text: str) -> Iterator[str | Span]:
    """A paragraph cut into its formulas and the text around them."""
    position = 0
    for formula in formulas(text):
        yield text[position : formula.start]
        yield formula
        position = formula.end
    yield text[position:]


def in_maths(text: str) -> Callable[[int], bool]:
    """A test of whether a position in `text` is within a formula."""
    edges = [
        paragraph.start() + edge
        for paragraph in re.finditer(r"(?:.+\n?)+", text)
        for span in formulas(paragraph[0])
        for edge in (span.start, span.end)
    ]
    return lambda position: bisect_right(edges, position) % 2 == 1
