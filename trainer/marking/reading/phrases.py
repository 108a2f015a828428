"""What people write around a value: lead-in words, markup, and signs or numbers put in words."""

import re
from collections.abc import Collection

from trainer.maths.syntax.normalise import respelt

_FLAGS = re.IGNORECASE
_LEAD = re.compile(
    r"^(?:(?:so|thus|hence|therefore|either(?= \w ?=)|i think|i get|i got|it'?s|it is|exactly"
    r"|equals|equal to"
    r"|(?:the |my )?(?:final )?(?:answer|ans|result|solutions?|roots|probability|odds|value)"
    r"(?: is| are)?(?! (?:of|that|for|at)\b)"
    r"|approx(?:imately)?\.?|about|around|roughly|circa|ca\.|proportional to)(?![\w(])[\s:,]*"
    r"|(?:the |an? )?\d\d(?:\.\d)? ?% (?:ci|(?:confidence|credible) interval)(?: is\b)?[\s:]*"
    r"|[=≈~∝]\s*)+",
    _FLAGS,
)
_PRECISION = r"d\.? ?p|s\.? ?f|sig\.? ?figs?|decimal places?|significant (?:figures?|digits?)"
_TRAIL = re.compile(
    r"(?:(?<!\.)\.|[,;?✓✔✅]|,? (?:is the answer|i think)|(?<=[\d%)]),? ?\(?"
    rf"(?:(?:(?:rounded |correct )?to )?(?<![\d.])\d\d? ?(?:{_PRECISION})\.?"
    r"|approx(?:imately)?\.?|rounded|exactly|simplified)\)?)$",
    _FLAGS,
)
_NO_VALUE = re.compile(
    r"(?:(?:the )?(?:limit|integral|derivative|sum|it)(?: is|:)? |(?:lim[^=]*|[a-z]) ?= ?)?"
    r"(?:dne|d\.n\.e|does(?: not|n'?t) exist|undefined|not defined|no limit)"
    r"(?:,? \(?(?:since|because|as) .*| \((?!or )[a-z ]+\))?",
    _FLAGS,
)
_WRAPPED = re.compile(r"""([`"'*]|__)(.+)\1""")
_MARKUP = [
    (r"(?<!\S)(\*\*|`+)(?=\S)([^`]+?)(?<=\S)\1(?![\w(])", r"\2"),
    (r"\b(?:np|numpy|math|sp|sympy)\.(?=[a-z])", ""),
    (r"\bpi\(\)", "pi"),
]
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
    (r"\b(?:is )?(?:greater|more) than or equal to\b|\b(?:is )?at least\b", ">="),
    (r"\b(?:is )?less than or equal to\b|\b(?:is )?at most\b", "<="),
    (r"\b(?:is )?(?:greater|more) than\b", ">"),
    (r"\b(?:is )?less than\b", "<"),
    (r"\bequals\b|\bis equal to\b", "="),
    (r"\b(bar|hat)\(([^\W\d]+)\)", r"\2\1"),
    (r"(?<=[^\W\d])[- ](bar|hat)\b", r"\1"),
    (r"\s*\bdeg(?:rees?)?\b", "°"),
]
_COUNTS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth"
_LARGE = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9}
_SPOKEN_NUMBERS = [
    (r"(?:^|\ba )(?=half|third|quarter|fifth|tenth)", "1 "),
    *((rf"\b{word}\b", str(count)) for count, word in enumerate(_COUNTS.split())),
    *((rf"\b{word}[ -]([1-9])\b", rf"{tens}\g<1>") for tens, word in enumerate(_TENS.split(), 2)),
    *((rf"\b{word}\b", f"{tens}0") for tens, word in enumerate(_TENS.split(), 2)),
    *((rf"(?<=\d)[ -]{word}s?\b", f"/{parts}") for parts, word in enumerate(_PARTS.split(), 2)),
    (r"^(\d+) and (?=\d+/\d+$)", r"\1 "),
    (r"\ba (?=hundred|thousand|million|billion)", "1 "),
    *((rf"(?<![\w./^])([\d.]+) {word}\b", rf"\1e{power}") for word, power in _LARGE.items()),
    (r"^(?:an? )?(.*[\d%]) (?:chance|probability)$", r"\1"),
    (r"\b(out of|in|per) ([1-9]\d{0,2}),(?=\d{3}$)", r"\1 \2"),
    (r"\b(?:out of|in|per)(?: every)?\b", ":"),
    (r"^(\d+) (?:to|of) (\d+)$|^([1-9][\d.]*) to (1)$", r"\1\3:\2\4"),  # 0.6 to 1 is a range
    (r"(\.|\.\d*(\d)(?=\2))(\d) ?(?:recurring|repeating)$", r"\1(\3)..."),
    (r"\bof\b", "*"),
]
_NUMBER_SIGNS = [
    (r"[£€¥]|^'|^\(?[a-d]\) (?=[\d\\])|^\[1\] (?=-?\d)", ""),
    (r"^(?:float(?:64)?|Decimal)\('?([-\d.e]+)'?\)$", r"\1"),
    (r"^(?:Fraction|Rational)\((-?\d+), ?(\d+)\)$", r"\1/\2"),
    (r"^\^\{?(\d+)\}?/_(\d+)$|^(\d+)/(\d+)(?:th|rd|nd|st)s?$", r"\1\3/\2\4"),
    (r"^\[([-\d./%]+)\]$", r"\1"),
    (r"^%([\d.,]+)$", r"\1%"),
    (r"^(-?),(?=\d+$)", r"\g<1>0,"),
    (r"^(-?\d+)[.,](\(\d+\))$", r"\1.\2..."),
    (r"(?<=\d)\*\^(?=-?\d+$)", "e"),
    (r"^([\d.,]+) ?: ?1$", r"\1"),  # odds of 3.8:1 may be rounded
    (r"^\[\[ ?(\d+) ?\], \[ ?(\d+) ?\]\]$", r"binomial(\1, \2)"),
    (r"\bBeta(?=\()", "B"),
    (r"(?<=\d)['_](?=\d{3}(?!\d))", ""),
    (r"(\.\d+|\d(?= ?E)) ?[eE] ?\{?([-+]?\d+)\}?$", r"\1e\2"),
]
_LETTER_SIGNS = [
    ("x", r"(?<=[\d)%}])\s*[xX]\s*(?=[\d(.])", "*"),
    ("C", r"(?:\{\})?[\^_][({]?(\d+)[)} ]?\s*([CP]) ?_(\d+)", r"\1\2\3"),
    ("C", r"(?<![\d.^_])(\d+) ?n?Cr? ?(\d+)", r"binomial(\1, \2)"),
    ("c", r"^(\d+)c(\d+)$", r"binomial(\1, \2)"),
    ("P", r"(?<![\d.^_])(\d+) ?n?Pr? ?(\d+)", r"nPr(\1, \2)"),
    ("P", r"(?<![A-Za-z])P(?=\(\d+, ?\d+\))", "nPr"),
]


def bare(text: str) -> tuple[str, str]:
    """The sign that opens a line, and the rest, without quotes, lead-in words or a full stop."""
    if re.search(r"[$£¥]\d", text) and text.count("$") < 2:  # a price has no three decimals
        text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    text = " ".join(respelt(text).split())
    if re.search(r"\*\*|`|\.[a-z]|\(\)", text):
        text = _rewritten(text, _MARKUP)
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[2].strip()
    rest = without_lead(text)
    lead = text[: len(text) - len(rest)]
    for _ in range(2):
        rest = _TRAIL.sub("", rest).rstrip()
    return lead if lead.startswith(("=", "≈", "~", "∝", "proportional")) else "", rest


def says_no_value(text: str) -> bool:
    """As `DNE`, `lim = undefined` and `the limit does not exist` do."""
    return bool(_NO_VALUE.fullmatch(text))


def says_it_is_rounded(text: str) -> bool:
    return bool(re.search(rf"(?:\d ?(?:{_PRECISION})|approx\w*|rounded)\W*$", text, _FLAGS))


def spoken(text: str) -> str:
    """With signs for words such as "times" and "at least"."""
    if re.search(r"(?<![\\A-Za-z])[A-Za-z]{3}", text) and re.search(" |cent|deg|bar|hat", text):
        return _rewritten(text, _SPOKEN)
    return text


def without_lead(text: str) -> str:
    return _LEAD.sub("", text)


def as_number(text: str) -> str:
    """With the spellings that have one meaning only where a number is wanted."""
    if re.fullmatch(r"-?\d[-+/\d.,% ]*", text):
        return text
    if re.search(r"(?<!\\)\b(?:[A-Za-z]{3,}|in|to|of)\b(?!\()", text):
        text = _rewritten(text, _SPOKEN_NUMBERS)
    for pattern, plain in _NUMBER_SIGNS:
        text = re.sub(pattern, plain, text)
    return text


def with_letter_signs(text: str, symbols: Collection[str]) -> str:
    """`a.b`, and unless the letter is a symbol, `6 x 7` and `10C3`."""
    if "." in text:
        text = re.sub(r"(?<=[a-z)])\.(?=[a-z(])", "*", text)
    if re.search("[xXCPc]", text):
        for letter, pattern, plain in _LETTER_SIGNS:
            signed = text if letter in symbols else re.sub(pattern, plain, text)
            if letter != "x" or not re.search(r"(?<![A-Za-z])x", signed):  # as in 2x(x + 1)
                text = signed
    return text


def _rewritten(text: str, rules: list[tuple[str, str]]) -> str:
    for pattern, plain in rules:
        text = re.sub(pattern, plain, text, flags=_FLAGS)
    return text
