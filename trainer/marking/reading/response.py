"""A response's text to its lines. The key's kind guides this; its value never does."""

import re
from collections.abc import Collection
from itertools import combinations

from trainer.marking.kinds.shape import SCALARS
from trainer.marking.reading.brackets import outside_brackets
from trainer.marking.reading.labels import as_label, quoted_formulas, split_label
from trainer.marking.reading.line import Line
from trainer.marking.reading.lines import split_lines
from trainer.marking.reading.links import split_chain
from trainer.marking.reading.phrases import says_no_value, unwrapped
from trainer.marking.reading.remarks import split_remark
from trainer.marking.reading.spellings import in_keys_notation, spoken
from trainer.marking.reading.values import ValueReader
from trainer.marking.reading.wanted import Wanted
from trainer.marking.reading.words import has_words
from trainer.maths.errors import UnreadableError
from trainer.maths.syntax.numerals import numeral
from trainer.maths.syntax.respelling import LETTER
from trainer.maths.syntax.tree import Node, names, over

Reading = tuple[Line, ...]
MAX_DOUBTS = 3

_NO_VALUE_YET = "it has no value yet"
_PLAIN_NUMBER = re.compile(r"(-?)([0-9]{1,99}(?:\.[0-9]{1,99}$)?)(?:/([0-9]{1,99}))?")
_OPERATOR = re.compile(rf"(?:∫|\\int\b).*d{LETTER}+$|d/d{LETTER}+ ?[(\[]")  # ∫ x dx, d/dx (x^2)
_ONLY_WORDS = re.compile(r"[A-Za-z,']+ [A-Za-z ,']+")
_SIGN_OR_WORD = re.compile(r"[<>=≈]|(?<!\\fr)[a-z]{2} ")
_COMPARISON = re.compile(
    rf"""[<>] | =/=
    | \D!= | {LETTER}[^=]*\d!=  # x != 2 and x + 1 != 2, but not 5!=120
    | \b(?:not)?in\ (?:[(\[\]{{⦃]|R\b)  # x in (0, 1)
    """,
    re.VERBOSE,
)
_NEXT_EQUATION = re.compile(
    rf"""(?:;|,(?!\d)).*(?:{LETTER}|□)  # the `1, y` of `x = 1, y = 2`
    | ,[\d.]+{LETTER}  # x=1,2y=3
    | \b(?i:or|and)\ (?!about|approx|roughly) | &
    """,
    re.VERBOSE,
)


def read(response: str, wanted: Wanted) -> list[Reading]:
    """Every meaning, with the usual one first; none for a blank.

    Raises `UnreadableError` only past a limit. A line that cannot be read has a `fault`.
    """
    if plain := _PLAIN_NUMBER.fullmatch(response):  # Most responses need no parser.
        sign, top, bottom = plain.groups()
        value = over(numeral(top), numeral(bottom)) if bottom else numeral(top)
        return [(Line(response, (Node("neg", (value,)) if sign else value,)),)]
    texts = split_lines(response, wanted)
    usual, doubts = _reading(texts, wanted, ())
    if len(usual) == 1 and usual[0].fault and _is_blank(texts[0]):
        return []
    if len(doubts) > MAX_DOUBTS:
        raise UnreadableError("it has too many meanings. Add brackets")
    readings = [usual]
    for count in range(1, len(doubts) + 1):
        for other in combinations(sorted(doubts), count):
            reading, _ = _reading(texts, wanted, other)
            is_readable = all(a.values or not b.values for a, b in zip(reading, usual, strict=True))
            if is_readable and reading not in readings:
                readings.append(reading)
    return readings


def _is_blank(text: str) -> bool:
    has_content = re.search(r"[^\W_]|[.,;?=]", re.sub(r"\\[a-z]+", "", text))
    return not has_content and not unwrapped(text).text


def _reading(texts: list[str], wanted: Wanted, other: Collection[str]) -> tuple[Reading, set[str]]:
    """With the `other` doubts settled the less usual way. Also gives the doubts that were met."""
    reader = ValueReader(wanted, other)
    lines: list[Line] = []
    for text in texts:
        try:
            lines.append(_line(text, reader, is_first=not lines))
        except UnreadableError as error:
            lines.append(Line(text, fault=str(error)))
    return tuple(lines), reader.doubts


def _line(typed: str, reader: ValueReader, is_first: bool) -> Line:
    wanted = reader.wanted
    opening, text, is_rounded = unwrapped(typed)
    if not text:
        raise UnreadableError("there is no value in it")
    if wanted.kind in SCALARS and says_no_value(text):
        return Line(typed, fault="it gives no value", denies_value=True)
    remark, text = split_remark(in_keys_notation(text, wanted), wanted)
    if _is_statement(text, wanted):
        return Line(typed, (reader.whole_statement(text),), remark=remark)
    sides = split_chain(text, opening, is_rounded)
    if not sides[-1].text:
        raise UnreadableError(f"a value is missing after '{text[-20:]}'. Add one")
    sides[-1:] = reader.restated(sides[-1])
    if len(sides) == 1 and _OPERATOR.match(text):  # Its value may come on the next line.
        return Line(typed, label=as_label(text, wanted), remark=remark, fault=_NO_VALUE_YET)
    label = None
    if len(sides) > 1 and (is_first or not sides[0].link):
        label, sides = split_label(sides, wanted)
    formulas = quoted_formulas(label, sides, wanted) if label else ()
    if len(formulas) == len(sides):
        return Line(typed, (), (sides[-1].link,), label, remark, formulas, _NO_VALUE_YET)
    links, texts = zip(*sides[len(formulas) :], strict=True)
    values = tuple(map(reader.value, texts))
    is_words = _ONLY_WORDS.fullmatch(text) and has_words(spoken(texts[-1]), wanted.known)
    if is_words and names(values[-1]):  # `as we saw` parses as a product of letters.
        raise UnreadableError("there is no value in it")
    return Line(typed, values, links, label, remark, formulas)


def _is_statement(text: str, wanted: Wanted) -> bool:
    """Whether it is an inequality, a system or a list of solutions, and so is not a chain."""
    if not _SIGN_OR_WORD.search(text):
        return False
    visible = outside_brackets(text)
    head, link, rest = visible.partition("=")
    if not (link and has_words(head, wanted.known)):  # In a label, "at least" is no sign.
        visible = spoken(head) + link + rest
    between_links = visible.replace("≈", "=").split("=")[1:-1]
    return bool(_COMPARISON.search(visible)) or any(map(_NEXT_EQUATION.search, between_links))
