"""Other ways to write numbers, signs, sets and matrices, respelt as the parser reads them."""

import re
from collections.abc import Collection

from trainer.marking.reading.wanted import Wanted
from trainer.maths.syntax.respelling import LETTER, Respelling

spoken = Respelling(
    (r"\s*(?<![a-z])(?:per ?cent|pct)\b", "%"),
    (r"\bdivided by\b", "/"),
    (r"\b(?:times|multiplied by)\b", "*"),
    (r"(?<=%) of\b", "*"),
    (r"\bplus or minus\b", "±"),
    (r"\bplus\b", "+"),
    (r"\b(?:minus|negative)\b", "-"),
    (r"\bsquared\b", "^2"),
    (r"\bcubed\b", "^3"),
    (r"\bto the power(?: of)?\b", "^"),
    (r"\b(?:the )?(?:square )?root(?: of)?\b(?!\s*\([^()]*,)", "sqrt "),  # but not root(8, 3)
    (r"\b(?:is )?(?:(?:greater|more) than or equal to|at least)\b", ">="),
    (r"\b(?:is )?(?:less than or equal to|at most)\b", "<="),
    (r"\b(?:is )?(?:greater|more) than\b", ">"),
    (r"\b(?:is )?less than\b", "<"),
    (r"\b(?:cannot (?:be|equal)|is not equal to|does not equal)\b", "!="),
    (r"\bequals\b|\bis equal to\b", "="),
    (rf"\b(bar|hat)\(({LETTER}+)\)", r"\2\1"),  # bar(x)
    (rf"(?<={LETTER})[- ](bar|hat)\b", r"\1"),  # p-hat
    (r"\s*\bdeg(?:rees?)?\b", "°"),
    flags=re.IGNORECASE,
    only_if=r"(?<!\\f)[A-Za-z]{3} | [A-Za-z]{3}|cent|deg|bar|hat|% of",
)
"""With signs for words such as "times" and "at least"."""

_COUNTS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth"
_LARGE = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9}
_NUMBERS_IN_WORDS = Respelling(
    (r"(?:^|\ba )(?=half|third|quarter|fifth|tenth)", "1 "),
    *((rf"\b{word}\b", str(count)) for count, word in enumerate(_COUNTS.split())),
    *((rf"\b{word}[ -]([1-9])\b", rf"{tens}\g<1>") for tens, word in enumerate(_TENS.split(), 2)),
    *((rf"\b{word}\b", f"{tens}0") for tens, word in enumerate(_TENS.split(), 2)),
    *((rf"(?<=\d)[ -]{word}s?\b", f"/{parts}") for parts, word in enumerate(_PARTS.split(), 2)),
    (r"^(\d+) and (?=\d+/\d+$)", r"\1 "),  # 1 and 1/2
    (r"\ba (?=hundred|thousand|million|billion)", "1 "),
    *((rf"(?<![\w./^])([\d.]+) {word}\b", rf"\1e{power}") for word, power in _LARGE.items()),
    (r"^(?:an? )?(.*[\d%]) (?:chance|probability)$", r"\1"),
    (r"\b(out of|in|per) ([1-9]\d{0,2}),(?=\d{3}$)", r"\1 \2"),  # 1 in 10,000 has no decimal comma.
    (r"\b(?:out of|in|per)(?: every)?\b", ":"),
    (r"^(\d+) (?:to|of) (\d+)$|^([1-9][\d.]*) to (1)$", r"\1\3:\2\4"),  # but 0.6 to 1 is a range
    (r"(\.|\.\d*(\d)(?=\2))(\d) ?(?:recurring|repeating)$", r"\1(\3)..."),  # 0.3 or 0.166 recurring
    (r"\bof\b", "*"),
    flags=re.IGNORECASE,
    only_if=r"(?<!\\)\b(?:[A-Za-z]{3,}|in|to|of)\b(?!\()",  # a word that is no function
)
_PLAIN_ARITHMETIC = re.compile(r"(?:\\frac|[-+*/√{}()\d ]|(?<=[\d)}])[%^]|(?<=\d)[.,]\d)++")
"""Only digits and signs, which need no respelling."""
_NUMERALS = Respelling(
    (r"[£€¥]|^'", ""),  # A spreadsheet puts ' before a text.
    (r"^\(?[a-d]\) (?=[\d\\])", ""),  # (a) 9/13
    (r"^\[1\] (?=-?\d)", ""),  # from R
    (r"^(?:float(?:64)?|Decimal)\('?([-\d.e]+)'?\)$", r"\1"),  # from Python
    (r"^(?:Fraction|Rational)\((-?\d+), ?(\d+)\)$", r"\1/\2"),
    (r"(?<=\d)\*\^(?=-?\d+$)", "e"),  # 6.9*^-7, from Mathematica
    (r"^\^\{?(\d+)\}?/_(\d+)$|^(\d+)/(\d+)(?:th|rd|nd|st)s?$", r"\1\3/\2\4"),  # ^9/_13, 9/13ths
    (r"^\[([-\d./%]+)\]$", r"\1"),  # [0.69]
    (r"^%([\d.,]+)$", r"\1%"),  # %69
    (r"^(-?),(?=\d+$)", r"\g<1>0,"),  # ,5
    (r"^(-?\d+)[.,](\(\d+\))$", r"\1.\2..."),  # 0.(3)
    (r"^([\d.,]+) ?: ?1$", r"\1"),  # Odds of 3.8:1 may be rounded.
    (r"^\[\[ ?(\d+) ?\], \[ ?(\d+) ?\]\]$", r"binomial(\1, \2)"),  # typeset as a matrix
    (r"\bBeta(?=\()", "B"),  # Where a number is wanted it is the function.
    (r"(?<=\d)['_](?=\d{3}(?!\d))", ""),  # 2'976
    (r"(\.\d+|\d(?= ?E)) ?[eE] ?\{?([-+]?\d+)\}?$", r"\1e\2"),  # 3.75 E -1
)
_TIMES_AS_X = re.compile(r"(?<=[\d)%}])\s*[xX]\s*(?=[\d(.])")  # 6 x 7
_COUNTS_BY_LETTER = {
    "C": Respelling(
        (r"(?:\{\})?[\^_][({]?(\d+)[)} ]?\s*([CP]) ?_(\d+)", r"\1\2\3"),  # ¹⁰C₃
        (r"(?<![\d.^_])(\d+) ?n?Cr? ?(\d+)", r"binomial(\1, \2)"),  # 10C3 and 10 nCr 3
    ),
    "c": Respelling((r"^(\d+)c(\d+)$", r"binomial(\1, \2)")),
    "P": Respelling(
        (r"(?<![\d.^_])(\d+) ?n?Pr? ?(\d+)", r"nPr(\1, \2)"),  # 10P3
        (r"(?<![A-Za-z])P(?=\(\d+, ?\d+\))", "nPr"),  # P(10, 3)
    ),
}
_MAY_HAVE_LETTER_SIGN = re.compile(r"[xXCP]|\dc|\.[a-z(]")

NOTHING = re.compile(
    r"(?:the )?empty(?: set)?|none|(?:(?:\w+ ){0,2}has )?no (?:real )?(?:solutions?|roots?)",
    re.IGNORECASE,
)
EVERYTHING = re.compile(
    r"""(?:^|(?<=in\ ))R(?=$|,|\ and|\ *without|\ *-\ *[{⦃])  # x in R
    | ^(?:[a-z]\ can\ be\ )?(?:[Aa]ll|[Aa]ny|[Ee]very)\ (?:the\ )?  # all real numbers, any x
      (?:real(?:s|\ numbers?|\ values?|\ [a-z])?|[a-z])(?=$|\ without)
    """,
    re.VERBOSE,
)
_SET_BUILDER = re.compile(  # {x in R : x > 1}
    rf"[{{⦃]\s*{LETTER}\w*\s*(?:in\s*(?:R|\(-∞, ∞\))\s*)?(?:[|:]|such that)(?P<condition>.*)[}}⦄]"
)
_UNION = re.compile(r"(?<=[)\]}⦄])\s*[Uu]\s*(?=[(\[\]{⦃].*[,;}⦄])")  # (0, 1) U (2, 3)
_INTERVALS = Respelling(
    (r",? except (?:for )?(?:[a-z] ?= ?)?(.+)", r" without {\1}"),  # R except 2
    (f"(?x){EVERYTHING.pattern}", "(-∞, ∞)"),
    (r"(?<=[)\]])\s*[-\\]\s*(?=[{⦃])", " without "),  # (0, 2) - {1}
    (r"(^|union|in)\s*\]", r"\1 ("),  # ]0, 1]
    (r"\[\s*(?=$|union)", ") "),  # [0, 1[
)
_LOWER_AND_UPPER = re.compile(r"(?i)^lower[a-z ]*[=:] ?(.+?)(?:,| and) upper[a-z ]*[=:] ?(.+)")
_SOLUTIONS = Respelling(
    (r"(= ?-?[\d./]+) (?=[a-z] ?= ?-?[\d./]+(?: |$))", r"\1, "),  # x=2 y=-1
    (rf"(?<![\w.])({LETTER})([1-9])(?= ?=)", r"\1_\2"),  # x1 = 2, x2 = 3
    (r"^([^\W\d]+)_?[({]?1 ?[,/] ?_?2 ?[)}]?(?= ?=)", r"\1"),  # x_{1,2} = ±2
    only_if="=",
)


def in_keys_notation(text: str, wanted: Wanted) -> str:
    """The spellings that the kind of key settles, before the line is parted."""
    if "a" in wanted.symbols and not wanted.inverse_trigonometry:  # asin x is a sin x.
        text = re.sub(r"(?<![A-Za-z])a(?=sin|cos|tan|sec|cot)", "a ", text)
    if (slope := wanted.solved_for) and re.fullmatch("[a-z]'", slope):  # dy/dx is y'.
        text = re.sub(rf"^d{slope[0]} ?/ ?d[a-z]\b", slope, text)
    if wanted.kind in ("tuple", "matrix"):
        text = re.sub(r"<([^<>=]*)>", r"(\1)", text)  # the vector <1, 2>
    if wanted.kind == "range":
        return _LOWER_AND_UPPER.sub(r"(\1, \2)", text)
    if wanted.kind == "interval":  # The range of a function may be given as f(x) < 5.
        return re.sub(r"\b[fg]\([a-z]\)", "y", text)
    is_list = wanted.kind in ("tuple", "set") or (wanted.has_solutions and not wanted.one_value)
    return _SOLUTIONS(text) if is_list else text


def as_number(text: str) -> str:
    """With the spellings that have one meaning only where a number is wanted."""
    return text if _PLAIN_ARITHMETIC.fullmatch(text) else _NUMERALS(_NUMBERS_IN_WORDS(text))


def with_letter_signs(text: str, symbols: Collection[str]) -> str:
    """`a.b`, and unless the letter is a symbol, `6 x 7` and `10C3`."""
    if not _MAY_HAVE_LETTER_SIGN.search(text):
        return text
    text = re.sub(r"(?<=[a-z)])\.(?=[a-z(])", "*", text)
    product = _TIMES_AS_X.sub("*", text)
    if "x" not in symbols and not re.search(r"(?<![A-Za-z])x", product):  # unlike 2x(x + 1)
        text = product
    for letter, respelling in _COUNTS_BY_LETTER.items():
        if letter not in symbols:
            text = respelling(text)
    return text


def in_signs(text: str, wanted: Wanted) -> str:
    """Also without units of angle. A ° stays if the key is in radians, or beside a function."""
    text = spoken(text)
    if "rad" in text:
        text = re.sub(r" rad(?:ians?|s)?\b", "", text)
    if "°" in text and not wanted.radians and not re.search("sin|cos|tan|sec|cot|csc", text):
        return text.replace("°", "")
    return text


def as_set(text: str, may_be_interval: bool) -> str:
    if built := _SET_BUILDER.fullmatch(text):
        return built["condition"].strip()
    if NOTHING.fullmatch(text):
        return "{}"
    text = _UNION.sub(" union ", text)
    return _INTERVALS(text) if may_be_interval or " in " in text else text


def as_array(text: str, is_tuple: bool) -> str:
    """`[1 2; 3 4]`, `matrix([1, 2], [3, 4])` and `(1, 2)^T`."""
    text = re.sub(r"(?i)^(?:matrix|array|vector)\s*(?=\()", "", text)
    if is_tuple:
        return re.sub(r"(?<=[)\]])\^\(?T\)?$", "", text)
    if "," not in text:
        text = re.sub(r"(?<=[\w)\]])\s+(?=-?[\w(\[.])", ", ", text)
    return re.sub(r"\]\s*\[", "], [", text)
