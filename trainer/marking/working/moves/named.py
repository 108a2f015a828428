"""Which move a line's words claim, and on what: `d/dθ ln L(θ)` differentiates the log of L."""

import re
from typing import NamedTuple

from trainer.marking.reading.line import Line
from trainer.maths.errors import UnreadableError
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.normalise import plain_name
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.tree import Node

_LETTERS = r"[^\W\d]+"
_SQUARED = r"\^\(?2\)?"
_LATEX_FRACTION = re.compile(r"\\frac ?\{([^{}]*)\} ?\{([^{}]*)\}")
_LEIBNIZ = re.compile(
    rf"[d∂](?P<twice>{_SQUARED})?(?P<top>[^/]*)/ ?\(?[d∂] ?(?P<variable>{_LETTERS})(?:{_SQUARED})?"
)
"""Such as `d/dx`, `dy/dx` and `d^2y/dx^2`."""
_PRIMES = re.compile(r"^\w{1,2}('+)")
_ARGUMENT = re.compile(r"(?<=[\w'])\((?P<argument>[^()|]*)(?:\|[^()]*)?\)")
"""The θ of `L(θ)` and of `p(θ|D)`, or the 2 of `f'(2)`."""
_AT_A_POINT = re.compile(rf"\b(?i:at|when) {_LETTERS} ?= ?(?P<argument>\S+)")
_INTEGRAL = re.compile(rf"(?:∫|\\int) ?(?P<integrand>[^_^].*?) ?d(?P<variable>{_LETTERS})$")
_LOGS = re.compile(r"(?<![a-z])(?i:logarithms?|logs?|ln)(?![a-z]{2})")
_DERIVATIVE = re.compile(r"(?i:derivative|deriv|differentiat\w+|gradient|slope)")
_FILLERS = re.compile(
    r"(?i:\b(?:tak\w+|the|of|it|natural|negative|second|now|and|wrt.*|with respect.*)\b)|[\W_]"
)


class Wording(NamedTuple):
    name: str = ""
    """The label, without spaces."""
    function: str = ""
    """What is left of the words without their move and their argument."""
    variable: str = ""
    """The θ of `d/dθ` or `L(θ)`, as its `plain_name`."""
    point: str = ""
    """The 2 of `f'(2)` or `at x = 2`."""
    order: int = 0
    """How many times the function is differentiated, or -1 for its integral."""
    says_logs: bool = False
    says_negative: bool = False
    operand: Node | None = None
    """The `x^2` of `d/dx (x^2)` or `∫x^2 dx`."""

    @property
    def names_a_move(self) -> bool:
        return self.order != 0 or self.says_logs

    @property
    def names_a_likelihood(self) -> bool:
        """Its peak is wanted, so its logarithm may stand in for it, and its zeros are no peaks."""
        return bool(re.search("(?i:likelihood|posterior)|^[LpP]$", self.function))


def wording_of(line: Line) -> Wording:
    if not line.label and not line.remark:
        return Wording()
    label = line.label.text if line.label else ""
    name, operand = "".join(label.split()), line.label.operand if line.label else None
    if operand and operand.op == "[]" and len(operand.args) == 1:
        operand = operand.args[0]
    if integral := _INTEGRAL.match(label):
        variable, operand = plain_name(integral["variable"]), parsed(integral["integrand"])
        return Wording(name, name, variable, order=-1, operand=operand)

    words = _LATEX_FRACTION.sub(r"\1/\2", f"{label} {line.remark}".strip())
    order, variable, point = 0, "", ""
    if leibniz := _LEIBNIZ.search(words):
        order, variable = 2 if leibniz["twice"] else 1, leibniz["variable"]
        words = words.replace(leibniz[0], f" {leibniz['top']} ").strip()
    elif primes := _PRIMES.match(words):
        order = len(primes[1])
    elif _DERIVATIVE.search(words):
        order = 2 if "second" in words.lower() else 1
    for pattern in (_ARGUMENT, _AT_A_POINT):
        if found := pattern.search(words):
            words = words.replace(found[0], "")
            if re.fullmatch(_LETTERS, found["argument"]) and pattern is _ARGUMENT:
                variable = variable or found["argument"]
            else:
                point = found["argument"]
    says_logs = bool(_LOGS.search(words))
    says_negative = says_logs and bool(re.search("^-|(?i:negative|minus)", words))
    function = _FILLERS.sub("", _DERIVATIVE.sub(" ", _LOGS.sub(" ", words)))
    return Wording(
        name, function, plain_name(variable), point, order, says_logs, says_negative, operand
    )


def parsed(text: str) -> Node | None:
    try:
        return parse(text, Dialect())[0]
    except UnreadableError:
        return None
