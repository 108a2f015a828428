"""What people write around a value: labels, chains, lead-in words, and numbers put in words."""

import re
from collections.abc import Collection

from trainer.maths.spelling import respelt

_FLAGS = re.IGNORECASE
_LEAD = re.compile(
    r"^(?:(?:so|thus|hence|therefore|i think|i get|i got|it'?s|it is|exactly|equals"
    r"|(?:the |my )?(?:final )?(?:answer|ans|result|solutions?|probability|value)(?: is| are)?"
    r"|approx(?:imately)?\.?|about|around|roughly|circa|ca\.|proportional to)(?![\w(])[\s:,]*"
    r"|(?:=>|[=≈~∝∴⇒→])\s*)+",
    _FLAGS,
)
_PRECISION = r"d\.? ?p|s\.? ?f|sig\.? ?figs?|decimal places?|significant (?:figures?|digits?)"
_TRAIL = re.compile(
    r"(?:(?<!\.)\.|[,;?✓]|(?<=[\d%)]),? ?\(?"
    rf"(?:(?:to |rounded to )?(?<![\d.])\d\d? ?(?:{_PRECISION})\.?"
    r"|approx(?:imately)?\.?|rounded|exactly)\)?)$",
    _FLAGS,
)
_WRAPPED = re.compile(r"""(\*\*|[`"'*])(.+)\1""", re.DOTALL)
_SPOKEN = [
    (r"\s*(?<![a-z])(?:per ?cent|pct)\b", "%"),
    (r"\bdivided by\b", "/"),
    (r"\b(?:times|multiplied by)\b", "*"),
    (r"\bplus or minus\b", "±"),
    (r"\bplus\b", "+"),
    (r"\b(?:minus|negative)\b", "-"),
    (r"\bsquared\b", "^2"),
    (r"\bcubed\b", "^3"),
    (r"\bto the power(?: of)?\b", "^"),
    (r"\b(?:the )?(?:square )?root(?: of)?\b(?!\s*\([^()]*,)", "sqrt "),
    (r"\bequals\b", "="),
    (r"\s*\bdeg(?:rees?)?\b", "°"),
]
_COUNTS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth"
_LARGE = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9}
_SPOKEN_NUMBERS = [
    (r"(?:^|\ba )(?=half|third|quarter|fifth|tenth)", "1 "),
    *((rf"\b{word}\b", str(count)) for count, word in enumerate(_COUNTS.split())),
    *((rf"(?<=\d)[ -]{word}s?\b", f"/{parts}") for parts, word in enumerate(_PARTS.split(), 2)),
    (r"^(\d+) and (?=\d+/\d+$)", r"\1 "),
    (r"\ba (?=hundred|thousand|million|billion)", "1 "),
    *((rf"([\d.]+) {word}\b", rf"\1e{power}") for word, power in _LARGE.items()),
    (r"^(?:an? )?(.*[\d%]) (?:chance|probability)$", r"\1"),
    (r"\b(out of|in|per) ([1-9]\d{0,2}),(?=\d{3}$)", r"\1 \2"),
    (r"\b(?:out of|in|per)(?: every)?\b", ":"),
    (r"^(\d+) to (\d+)$|^([\d.]+) to (1)$", r"\1\3:\2\4"),
    (r"\bof\b", "*"),
]
_NUMBER_SIGNS = [
    (r"[£€¥]|^'", ""),
    (r"^([\d.,]+) ?: ?1$", r"\1"),  # odds of 3.8:1 may be rounded
    (r"^\[\[ ?(\d+) ?\], \[ ?(\d+) ?\]\]$", r"binomial(\1, \2)"),
    (r"\bBeta(?=\()", "B"),
    (r"(?<=\d)['_](?=\d{3}(?!\d))", ""),
    (r"(\.\d+|\d(?= ?E)) ?[eE] ?(?=[-+]?\d+$)", r"\1e"),
]
_LETTER_SIGNS = [
    ("x", r"(?<=[\d)%}])\s*[xX]\s*(?=[\d(.])", "*"),
    ("C", r"(?:\{\})?[\^_][({]?(\d+)[)} ]?\s*([CP]) ?_(\d+)", r"\1\2\3"),
    ("C", r"(?<![\d.^_])(\d+) ?n?Cr? ?(\d+)", r"binomial(\1, \2)"),
    ("c", r"^(\d+)c(\d+)$", r"binomial(\1, \2)"),
    ("P", r"(?<![\d.^_])(\d+) ?n?Pr? ?(\d+)", r"nPr(\1, \2)"),
    ("P", r"(?<![A-Za-z])P(?=\(\d+, ?\d+\))", "nPr"),
]
_LINK = re.compile(
    r"[(\[{⦃]|[)\]}⦄]|(?<![<>!=/])=(?![<>/])=?|(?<=\d!)=|[≈~∝]=?|[→⇒]|->|:(?=\s|=)=?|\bis\b"
)
_ASIDE = re.compile(
    r"(.*[\d%)}]) \(([=≈~]|i\.e\.,?|about|approx\.?)? ?(-?[\d.,]*[.,%]\d* ?%?|\d+/\d+)\)"
)
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
_NOT_A_LABEL = re.compile(
    r"[-+*<>=,;±!]|^\W*\d|^□|\d\.\d|\d/\d|\d%"
    r"|\b(?:not|or|and|never|no|isn|wrong|than|least|most|above|below|under|over)\b",
    _FLAGS,
)


def bare(text: str) -> str:
    """Plain notation, without quotes, lead-in words or closing punctuation."""
    text = " ".join(respelt(text).split())
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[2].strip()
    text = _LEAD.sub("", text)
    for _ in range(2):
        text = _TRAIL.sub("", text).rstrip()
    if re.search(r"[A-Za-z]{3}", text) and (" " in text or "cent" in text or "deg" in text):
        text = _rewritten(text, _SPOKEN)
    return text


def as_number(text: str) -> str:
    """With the spellings that have one meaning only where a number is wanted."""
    if not re.search(r"[^-+*/^\d.,%() ]", text):
        return text
    if re.search(r"\b(?:[A-Za-z]{3,}|in|to|of)\b(?!\()", text):
        text = _rewritten(text, _SPOKEN_NUMBERS)
    for pattern, plain in _NUMBER_SIGNS:
        text = re.sub(pattern, plain, text)
    return text


def with_letter_signs(text: str, symbols: Collection[str]) -> str:
    """`6 x 7` and `10C3`, unless the letter is a symbol."""
    if re.search("[xXCPc]", text):
        for letter, pattern, plain in _LETTER_SIGNS:
            text = text if letter in symbols else re.sub(pattern, plain, text)
    return text


def _rewritten(text: str, rules: list[tuple[str, str]]) -> str:
    for pattern, plain in rules:
        text = re.sub(pattern, plain, text, flags=_FLAGS)
    return text


def links(text: str, asides: bool = False) -> list[str]:
    """The pieces of a chain such as `P(X = 1) = 9/13 ≈ 0.69`, or with `asides`, `9/13 (0.69)`."""
    pieces, depth, start = [], 0, 0
    for found in _LINK.finditer(text):
        sign = found[0]
        depth += (sign in "([{⦃") - (sign in ")]}⦄")
        ratio = sign == ":" and text[start : found.start()].strip()[-1:].isdigit()
        if not depth and sign not in ")]}⦄" and not ratio:
            pieces.append(text[start : found.start()])
            start = found.end()
    pieces.append(text[start:])
    if asides and (aside := _ASIDE.fullmatch(pieces[-1])):
        value, marked, again = aside.groups()
        notations = [re.sub(r"[-\d\s()]", "", each) for each in (value, again)]
        if marked or (notations[0] != notations[1] and notations[0]):  # not 2 (0.5) or 1/2 (3/4)
            pieces[-1:] = value, again
    *earlier, last = (_LEAD.sub("", piece.strip()) for piece in pieces)
    return [*filter(None, earlier), last]


def looks_like_label(piece: str) -> bool:
    """Such as `θ_MAP`, `P(ill|+)`, `dy/dx` or `posterior mean`: no sums outside brackets."""
    count = 1
    while count:
        piece, count = _BRACKETED.subn("□", piece)
    piece = re.sub(r"(?<=[a-z]{2})-(?=[a-z]{2})|\^?\*$", "", piece)
    return not _NOT_A_LABEL.search(piece)
