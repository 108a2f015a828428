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
from trainer.marking.reading.spellings import numbered_solutions, spoken
from trainer.marking.reading.values import ValueReader
from trainer.marking.reading.wanted import Wanted
from trainer.marking.reading.words import has_words
from trainer.maths.errors import UnreadableError
from trainer.maths.syntax.numerals import numeral
from trainer.maths.syntax.tree import Node, names, over

Reading = tuple[Line, ...]
MAX_DOUBTS = 3

_PLAIN_NUMBER = re.compile(r"(-?)([0-9]{1,99}(?:\.[0-9]{1,99}$)?)(?:/([0-9]{1,99}))?")
_MAY_BE_STATEMENT = re.compile(r"[<>=≈]|(?<!\\fr)[a-z]{2} ")
_OPERATOR = re.compile(r"(?:∫|\\int\b).*d[^\W\d]+$|d/d[^\W\d]+ ?[(\[]")
_LOWER_AND_UPPER = re.compile(r"(?i)^lower[a-z ]*[=:] ?(.+?)(?:,| and) upper[a-z ]*[=:] ?(.+)")
_SPACED_SOLUTIONS = re.compile(r"(?:[a-z] ?= ?-?[\d./]+(?: |$)){2,}")  # x=2 y=-1
_STATEMENT = re.compile(
    r"""^[^<].*[<>] | =/=
    | (?:\D|[^\W\d][^=]*)!=  # but not 5!=120
    | \b(?:not)?in\ (?:[(\[\]{⦃]|R\b)
    | ^[^=≈]*+[=≈].*(?:  # a second equation, after
        (?:;|,(?!\d+(?![\d.]*[^\W\d])))  # a comma that is no decimal point
        (?>[^=≈]*?(?:[^\W\d]|□))  # and a letter,
        | (?:\b(?i:or|and)\b|&)(?!\ about|\ approx|\ roughly)[^=≈]  # or after "or" or "and"
      )[^=≈]*+[=≈]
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
    remark, text = split_remark(_in_keys_notation(text, wanted), wanted)
    if _is_statement(text, wanted):
        return Line(typed, (reader.whole_statement(text),), remark=remark)
    sides = split_chain(text, opening, is_rounded)
    if not sides[-1].text:
        raise UnreadableError(f"a value is missing after '{text[-20:]}'. Add one")
    sides[-1:] = reader.restated(sides[-1])
    if len(sides) == 1 and _OPERATOR.match(text):  # Its value may come on the next line.
        return Line(typed, label=as_label(text, wanted), remark=remark, fault="it has no value yet")
    label = None
    if len(sides) > 1 and (is_first or not sides[0].link):
        label, sides = split_label(sides, wanted)
    formulas = quoted_formulas(label, sides, wanted) if label else ()
    if len(formulas) == len(sides):
        return Line(typed, (), (sides[-1].link,), label, remark, formulas, "it has no value yet")
    links, texts = zip(*sides[len(formulas) :], strict=True)
    values = tuple(map(reader.value, texts))
    if _is_sentence(text, texts[-1], wanted) and names(values[-1]):
        raise UnreadableError("there is no value in it")
    return Line(typed, values, links, label, remark, formulas)


def _in_keys_notation(text: str, wanted: Wanted) -> str:
    """The spellings that the kind of key settles, before the line is parted."""
    if "a" in wanted.symbols and not wanted.inverse_trigonometry:  # asin x is a sin x.
        text = re.sub(r"(?<![A-Za-z])a(?=sin|cos|tan|sec|cot)", "a ", text)
    if (slope := wanted.solved_for) and re.fullmatch("[a-z]'", slope):  # dy/dx is y'.
        text = re.sub(rf"^d{slope[0]} ?/ ?d[a-z]\b", slope, text)
    if wanted.kind == "range":
        return _LOWER_AND_UPPER.sub(r"(\1, \2)", text)
    if wanted.kind == "interval":  # The range of a function may be given as f(x) < 5.
        return re.sub(r"\b[fg]\([a-z]\)", "y", text)
    is_list = wanted.kind == "tuple" or (wanted.has_solutions and not wanted.one_value)
    if is_list and _SPACED_SOLUTIONS.fullmatch(text):
        return re.sub(r"(?<=\d) ", ", ", text)
    return numbered_solutions(text) if is_list else text


def _is_statement(text: str, wanted: Wanted) -> bool:
    """Whether it is an inequality, a system or a list of solutions, and so is not a chain."""
    if not _MAY_BE_STATEMENT.search(text):
        return False
    visible = outside_brackets(text)
    head, link, rest = visible.partition("=")
    if not (link and has_words(head, wanted.known)):  # In a label, "at least" is no sign.
        head = spoken(head)
    is_vector = re.search("= ?<.*>$", visible)
    return bool(_STATEMENT.search(head + link + rest)) and not is_vector


def _is_sentence(text: str, ending: str, wanted: Wanted) -> bool:
    """Whether a line is only words, such as `Now take logs`, although they parse as letters."""
    is_plain = " " in text and re.fullmatch(r"[A-Za-z ,']+", text) and spoken(ending) == ending
    return bool(is_plain) and has_words(ending, wanted.known)
