"""A response as lines of working, and a line as the pieces of a chain."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from trainer.marking.reading.phrases import without_lead
from trainer.maths.errors import UnreadableError

MAX_LINES = 40
Link = Literal["", "=", "≈", "∝", ":"]

_BRACKET = re.compile(
    r"\\begin\{\w*(?:matrix|array)\}|[(\[{⦃]|(\\end\{\w*(?:matrix|array)\}|[)\]}⦄])"
)
_BREAK = re.compile(
    r"[\n\r\u2028]|\\\\|<?=+>|-+>|[⇒→⟹⟶⇔⟺∴]|\b(?:and )?(?:so|thus|hence|therefore)\b,?"
    r"|\\(?:(?:long)?(?:left)?rightarrow|implies|iff|therefore|to)(?![a-z])"
    r"|(?P<after_an_equation>\b(?:and )?(?:then|(?:which )?(?:gives|means|implies)|giving)\b)"
    r"|(?<== 0) (?:at|when) (?=\w ?=)",
    re.IGNORECASE,
)
_LINE_NUMBER = re.compile(r"^ *(?:\(?(\d\d?)[.)]|•) +", re.MULTILINE)
_EQUATION_NUMBER = re.compile(r"(?<=[\w)]) +(?:\.{3,} *)?[(\[](\d)[)\]] *$", re.MULTILINE)
_NO_CONTENT = re.compile(r"(?:[\s,;.$`&]|\\[\[\](),; ]|\\q?quad|\\(?:begin|end)\{[a-z*]+\})*")
_IN_A_LABEL = r"(?:(?<= at \w)|(?<= at \w ))= ?-?[\w.]+(?: is\b| ?[=≈])"
"""The first sign of `slope at x = 1 is 3`."""
_LINK = re.compile(
    rf"(?<![<>!=/])(?!{_IN_A_LABEL})=(?![<>/])=?|(?<=\d!)=|[≈~∝]=?|:=?"
    r"|\b(?:(?:is )?(?:equals|(?<!or )equal to|proportional to)|(?:which|that) is|i\.e\.?,?)"
    r"|(?<=[\d)]),? (?:which )?gives\b"
    r"|\b(?:is|are|would be|will be)\b(?! (?:not|at [lm]|greater|more|less|in\b)|[^=≈:\d]*[=≈:])"
    r"|(?:\bor |(?<=[\d%)}],) |(?<=[\d%)}]) )(?=about|approx|roughly)"
)
_APPROXIMATE = re.compile("≈|~|about|approx|roughly|around|circa", re.IGNORECASE)


class Piece(NamedTuple):
    link: Link
    """The sign that stands before it."""
    text: str


def outside_brackets(text: str) -> str:
    """The text at the same length, with □ for each character within brackets."""
    kept, depth, start = [], 0, 0
    for found in _BRACKET.finditer(text):
        if not found[1]:
            depth += 1
            if depth == 1:
                kept.append(text[start : found.end()])
                start = found.end()
        elif depth:
            depth -= 1
            if depth == 0:
                kept.append("□" * (found.start() - start))
                start = found.start()
    return "".join(kept) + text[start:]


def split_lines(response: str, wants_inequality: bool) -> list[str]:
    """`3x = 6, so x = 2` is two lines. Those with nothing in them are left out."""
    response = re.sub(r"\\text\s*\{\W*(so|hence|therefore)\W*\}", r" \1 ", _unnumbered(response))
    visible = outside_brackets(response)
    lines, start = [], 0
    for found in _BREAK.finditer(visible):
        if _parts_lines(found, visible[start : found.start()], wants_inequality):
            lines.append(response[start : found.start()].strip().rstrip(",;"))
            start = found.end()
    lines = [each for line in (*lines, response[start:].strip()) for each in _run_on(line)]
    if len(lines) > 1:
        lines = [line for line in lines if not _NO_CONTENT.fullmatch(line)] or [response]
    if len(lines) > MAX_LINES:
        raise UnreadableError(f"it has more than {MAX_LINES} lines")
    return lines


def semicolons_as_breaks(response: str) -> str:
    """Where one value is wanted, `n = 20; mean = 6` is two lines and not a list."""
    stops = [found.start() for found in re.finditer(";", outside_brackets(response))]
    parts = [response[start + 1 : stop] for start, stop in pairwise([-1, *stops, len(response)])]
    is_latex_space = any(part.endswith("\\") for part in parts)
    return (
        response if is_latex_space or not all("=" in part for part in parts) else "\n".join(parts)
    )


def _unnumbered(response: str) -> str:
    """Without bullets, or the numbers before or after lines that are numbered 1, 2, 3."""
    if "\n" not in response:
        return response
    lines = response.strip().splitlines()
    if len(lines) > 1 and "=" in lines[-1] and all(re.match(" *[-*] ", line) for line in lines):
        return "\n".join(line.lstrip()[2:] for line in lines)
    for pattern in (_LINE_NUMBER, _EQUATION_NUMBER):
        numbers = [int(number or 0) for number in pattern.findall(response)]
        in_order = numbers == list(range(1, len(numbers) + 1)) or not any(numbers)
        if len(numbers) > 1 and in_order:
            response = pattern.sub("", response)
    return response


def _parts_lines(sign: re.Match[str], before: str, wants_inequality: bool) -> bool:
    has_relation, after = bool(re.search("[=<>≤≥≈]", before)), sign.string[sign.end() :]
    if sign["after_an_equation"]:
        return has_relation
    if sign[0] == "=>" and not has_relation and re.search(r"[^\W\d]", before):
        # In `x => 1` it is a way to type ≥.
        return not (wants_inequality or re.fullmatch(r"[-\d./% ]+", after))
    if sign[0].isspace():  # a line may be wrapped in the middle of its maths
        is_wrapped = re.search(r"(?:[=≈+]|\b(?:is|not|or|and|than))\s*$", before)
        return not (is_wrapped or re.match(r"\s*or\b", after))
    return "lim" not in before


def _run_on(line: str) -> list[str]:
    """`2x = 6, x = 3` works one equation to its end, where `x = 2, x = 3` lists solutions."""
    if line.count("=") < 2 or len(letters := set(re.findall(r"[^\W\d]+", line))) > 1:
        return [line]
    stops = [found.start() for found in re.finditer("[,;] ", outside_brackets(line))]
    parts = [line[start + 1 : stop].strip() for start, stop in pairwise([-1, *stops, len(line)])]
    if not all("=" in part for part in parts):
        return [line]
    if not letters:
        return parts if all(_uses_result(*pair) for pair in pairwise(parts)) else [line]
    solved = [bool(re.match(r"[^\W\d]\w* ?=", part)) for part in parts]
    return parts if solved[-1] and not any(solved[:-1]) else [line]


def _uses_result(calculation: str, following: str) -> bool:
    """As `20 + 10 = 30` uses the result of `5*4 = 20`."""
    result = re.escape(calculation.rpartition("=")[2].strip())
    return bool(re.search(rf"(?<![\d.]){result}(?![\d.])", following.partition("=")[0]))


def split_chain(text: str) -> list[Piece]:
    """The pieces of `P(X = 1) = 9/13 ≈ 0.69`. The last is empty if the chain ends in a sign."""
    if not re.search(r"[=≈~∝:]|[a-z]{2} |, [ar]|i\.e", text):  # most responses
        return [Piece("", text)]
    pieces, start, sign = [], 0, ""
    for found in _LINK.finditer(outside_brackets(text)):
        piece = _piece(sign, text[start : found.start()].strip(", "))
        if piece.text:
            pieces.append(piece)
            sign = found[0]
        else:
            sign += text[start : found.end()]
        start = found.end()
    return [*pieces, _piece(sign, text[start:].strip())]


def _piece(sign: str, typed: str) -> Piece:
    """Words such as "about" before the value belong to its sign."""
    text = without_lead(typed)
    return Piece(link_of(sign + typed[: len(typed) - len(text)]), text)


def link_of(sign: str) -> Link:
    """What a sign or the words for one claim, such as ≈ for "is roughly"."""
    if re.search("∝|proportional", sign):
        return "∝"
    if _APPROXIMATE.search(sign):
        return "≈"
    if sign == ":":
        return ":"
    return "=" if sign.strip() else ""
