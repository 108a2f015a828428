"""What people write around a value: markup, lead-in words and closing words."""

import re
from typing import NamedTuple

from trainer.maths.syntax.normalise import respelt
from trainer.maths.syntax.respelling import Respelling

VERBS = r"is|are|gets?|got|gives|comes\ to|makes|takes|leaves|have|found|calculated|can\ be"
"""Those that say what a value is. Other words before one may change it, as "exceeds" does."""

_FLAGS = re.IGNORECASE | re.VERBOSE
_LEAD = re.compile(
    rf"""(?:
      (?: either(?=\ [-\w]) | i\ (?:think|{VERBS}) | it'?s | it\ is
        | exactly | equals | equal\ to | proportional\ to
        | approx(?:imately)?\.? | about | around | roughly | circa | ca\.
        | (?:the\ |my\ )?(?:final\ )?(?:answer|ans|result|solutions?|roots|probability|odds|value)
          (?:\ is|\ are)?(?!\ (?:of|that|for|at)\b)  # `The value of x` is a label.
      ) (?![\w(]) (?:[\s:,]|\.\ )*
      | (?:the\ |an?\ )?\d\d(?:\.\d)?\ ?%\ (?:ci|(?:confidence|credible)\ interval)(?:\ is\b)?[\s:]*
      | [=≈~∝:]\s*
    )+""",
    _FLAGS,
)
"""Any run of words that only lead up to the value, such as `I think the answer is about`."""
_PRECISION = r"d\.?\ ?p|s\.?\ ?f|sig\.?\ ?figs?|decimal\ places?|significant\ (?:figures?|digits?)"
_ROUNDED = rf"""(?:(?:rounded\ |correct\ )?to\ )?(?<![\d.])\d\d?\ ?(?:{_PRECISION})\.?  # to 2 d.p.
    | approx(?:imately)?\.? | rounded"""
_CLOSING = re.compile(
    rf"""(?: (?<!\.)\. | [,;?✓✔✅] | ,?\ (?:is\ the\ answer|i\ think|only)
      | (?<=[\w%)}}°]) (?:,?\ \(?|\(|(?<=[\d%)]))  # After a value and any space or bracket:
        (?:(?P<rounded>{_ROUNDED})|exactly|simplified) \)?
    )$""",
    _FLAGS,
)
_NO_VALUE = re.compile(
    r"""(?: (?:the\ )?(?:limit|integral|derivative|sum|it)(?:\ is|:)?\s  # the limit is
      | (?:lim[^=]*|[a-z])\ ?=\ ?  # L =
    )?
    (?:dne | d\.n\.e | does(?:\ not|n'?t)\ exist | undefined | not\ defined | no\ limit)
    (?:,?\ \(?(?:since|because|as)\ .* | \ \((?!or\ )[a-z\ ]+\))?  # any reason""",
    _FLAGS,
)
_ENDS_MATHS = "0123456789}"
_PRICE = re.compile(r"[$£¥]\d")
_MARKUP = Respelling(
    (r"(?<!\S)(\*\*|`+)(?=\S)([^`]+?)(?<=\S)\1(?![\w(])", r"\2"),  # It is **9/13**.
    (r"""^([`"'*]|__) *(.+?) *\1$""", r"\2"),  # "9/13"
    (r"\b(?:np|numpy|math|sp|sympy)\.(?=[a-z])", ""),  # np.sqrt(2)
    (r"\bpi\(\)", "pi"),  # from a spreadsheet
    (r"\b(?:should|must|would|will|has to) be\b", "is"),
    flags=re.IGNORECASE,
    only_if=r"""\*\*|`|\.[a-z]|\(\)|^["'*_]| be """,
)


class Unwrapped(NamedTuple):
    opening: str
    """The sign that opens the line, if one does."""
    text: str
    is_rounded: bool


def unwrapped(typed: str) -> Unwrapped:
    """`= **0.69** (2 d.p.).` opens with `=`, has the text `0.69`, and says that it is rounded."""
    if _PRICE.search(typed) and typed.count("$") < 2:  # A price has no three decimals.
        typed = re.sub(r"(?<=\d),(?=\d{3}\b)", "", typed)
    whole = _MARKUP(" ".join(respelt(typed).split()))
    text, is_rounded = without_lead(whole), False
    is_sign = whole.startswith(("=", "≈", "~", "∝", "proportional"))
    opening = whole.removesuffix(text) if is_sign else ""
    while text and text[-1] not in _ENDS_MATHS and (closing := _CLOSING.search(text)):
        text, is_rounded = text[: closing.start()].rstrip(), is_rounded or bool(closing["rounded"])
    return Unwrapped(opening, text, is_rounded)


def without_lead(text: str) -> str:
    lead = _LEAD.match(text)
    return text[lead.end() :] if lead else text


def says_no_value(text: str) -> bool:
    """As `DNE`, `lim = undefined` and `the limit does not exist` do."""
    return bool(_NO_VALUE.fullmatch(text))
