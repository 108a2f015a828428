"""A response as the texts of its lines of working."""

import re
from itertools import pairwise

from trainer.marking.kinds.shape import SCALARS
from trainer.marking.reading.brackets import outside_brackets, split_outside_brackets
from trainer.marking.reading.wanted import Wanted
from trainer.marking.reading.words import has_words
from trainer.maths.errors import UnreadableError
from trainer.maths.syntax.normalise import plain_name
from trainer.maths.syntax.parser import refuse_if_long
from trainer.maths.syntax.respelling import LETTER

MAX_LINES = 40

_BREAK = re.compile(
    r"""[\n\r\u2028] | \\\\ | <?=+> | -+> | [⇒→⟹⟶⇔⟺∴]
    | \\(?:(?:long)?(?:left)?rightarrow|implies|iff|therefore|to)(?![a-z])
    | \b(?:and\ )?(?:so|thus|hence|therefore)\b,?
    | (?P<after_a_relation>\b(?:and\ )?(?:then|giving|(?:which\ )?(?:gives|means|implies))\b)
    | (?<=[\w)%]{2}|[ =/.]\d)\.\ +(?=(?-i:[A-Z])|[a-z]\ ?=)  # the full stop of `3x = 15. x = 5`
    | (?<==\ 0)\ (?:at|when)\ (?=\w\ ?=)  # 2x - 4 = 0 when x = 2
    """,
    re.IGNORECASE | re.VERBOSE,
)
_WORD_AS_LATEX = re.compile(r"\\text\s*\{\W*(so|hence|therefore)\W*\}")
_NUMBER_BEFORE = re.compile(r"^ *(?:\(?(\d\d?)[.)]|•) +", re.MULTILINE)  # 1. 2x = 6
_NUMBER_AFTER = re.compile(r"(?<=[\w)]) +(?:\.{3,} *)?[(\[](\d)[)\]] *$", re.MULTILINE)  # x = 3 (1)
_NO_CONTENT = re.compile(r"(?:[\s,;.$`&]|\\[\[\](),; ]|\\q?quad|\\(?:begin|end)\{[a-z*]+\})*")
"""Only punctuation and LaTeX's layout."""
_WRAPPED = re.compile(r"(?:[=≈+]|\b(?:is|not|or|and|than))\s*$")
"""The end of a line whose maths must go on."""


def split_lines(response: str, wanted: Wanted) -> list[str]:
    """`3x = 6, so x = 2` is two lines. Those with nothing in them are left out."""
    refuse_if_long(response)
    if wanted.kind == "matrix" and not re.search(r"[\[({;=]", response):  # copied from cells
        response = ";".join(response.strip().splitlines())
    if "\n" in response:
        response = _unnumbered(response)
    response = _WORD_AS_LATEX.sub(r" \1 ", response)
    visible, parts, start = outside_brackets(response), [], 0
    for found in _BREAK.finditer(visible):
        if _is_break(found, visible[start : found.start()], wanted):
            parts.append(response[start : found.start()].strip().rstrip(",;"))
            start = found.end()
    parts.append(response[start:].strip())
    lines = [line for part in parts for line in _clauses(part, wanted)]
    if len(lines) > 1:
        lines = [line for line in lines if not _NO_CONTENT.fullmatch(line)] or [response]
    if len(lines) > MAX_LINES:
        raise UnreadableError(f"it has more than {MAX_LINES} lines")
    return lines


def _unnumbered(response: str) -> str:
    """Without bullets, or the numbers before or after lines that are numbered 1, 2, 3."""
    lines = response.strip().splitlines()
    if len(lines) > 1 and "=" in lines[-1] and all(re.match(" *[-*] ", line) for line in lines):
        return "\n".join(line.lstrip()[2:] for line in lines)
    for pattern in (_NUMBER_BEFORE, _NUMBER_AFTER):
        numbers = [int(number or 0) for number in pattern.findall(response)]
        in_order = numbers == list(range(1, len(numbers) + 1)) or not any(numbers)
        if len(numbers) > 1 and in_order:
            response = pattern.sub("", response)
    return response


def _is_break(sign: re.Match[str], before: str, wanted: Wanted) -> bool:
    has_relation, after = bool(re.search("[=<>≤≥≈]", before)), sign.string[sign.end() :]
    if sign["after_a_relation"]:
        return has_relation
    if sign[0] == "=>" and not has_relation and re.search(LETTER, before):
        # In `x => 1` it is a way to type ≥.
        return not (wanted.kind in ("inequality", "interval") or re.fullmatch(r"[-\d./% ]+", after))
    if sign[0].isspace():
        return not (_WRAPPED.search(before) or re.match(r"\s*or\b", after))
    return "lim" not in before  # The arrow of a limit parts nothing.


def _clauses(text: str, wanted: Wanted) -> list[str]:
    """Equations between commas are lines, unless they list solutions or make a system."""
    parts = split_outside_brackets(r"(?<!\\)(?:;|, )", text) if text.count("=") > 1 else []
    if len(parts) < 2 or not all("=" in part for part in parts):
        return [text]
    if ";" in text and wanted.kind in SCALARS:
        return parts
    letters = set(re.findall(f"{LETTER}+", text))
    if not letters:
        return parts if all(_uses_result(*pair) for pair in pairwise(parts)) else [text]
    *earlier, last = (bool(re.match(rf"{LETTER}\w* ?=", part)) for part in parts)
    if len(letters) == 1 and last and not any(earlier):  # Only the last is solved: 2x = 6, x = 3.
        return parts
    is_one_wanted = wanted.kind == "number" or wanted.one_value
    return parts if is_one_wanted and "or" not in letters and _leads_on(parts, wanted) else [text]


def _leads_on(equations: list[str], wanted: Wanted) -> bool:
    """The items of a list are alike, but working ends in another sort of line: `n = 4, m = 2n = 8`.

    A last line of no special sort, such as `df = 24`, must at least share a letter with another.
    """
    *earlier, last = (_sort_of(each, wanted) for each in equations)
    shares_letter = any(equations[-1][0] in each for each in equations[:-1])
    is_numbered = re.match(rf"{LETTER}_?[2-9₂-₉] ?=", equations[-1])  # x1 = 2, x2 = 6/2 = 3
    return not is_numbered and last not in earlier and (any(last) or shares_letter)


def _sort_of(equation: str, wanted: Wanted) -> tuple[bool, ...]:
    label, *values = equation.split("=")
    is_subject = plain_name(label.strip()) == wanted.subject
    is_chain, is_formula = len(values) > 1, bool(re.search(LETTER, values[-1]))
    return has_words(label, wanted.known), is_subject, is_chain, is_formula


def _uses_result(calculation: str, following: str) -> bool:
    """As `20 + 10 = 30` uses the result of `5*4 = 20`. Otherwise the two may be a choice."""
    result = re.escape(calculation.rpartition("=")[2].strip())
    return bool(re.search(rf"(?<![\d.]){result}(?![\d.])", following.partition("=")[0]))
