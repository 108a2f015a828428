"""What stands before the values of a chain: a name for them, and formulas that are only quoted.

A label is a name: words, a notation such as `P(A|B)`, a symbol, or a function or a power of one.
"""

import re

from trainer.marking.kinds.shape import RELATIONAL
from trainer.marking.reading.brackets import outside_brackets
from trainer.marking.reading.distributions import family_named
from trainer.marking.reading.line import Label
from trainer.marking.reading.links import Side
from trainer.marking.reading.spellings import as_number, spoken, with_letter_signs
from trainer.marking.reading.wanted import Wanted
from trainer.marking.reading.words import DESCRIPTION, has_words, is_doubted
from trainer.maths.errors import UnreadableError
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.normalise import GREEK
from trainer.maths.syntax.parser import parse_plain
from trainer.maths.syntax.respelling import LETTER, Respelling
from trainer.maths.syntax.tree import SEQUENCES, SET_OPERATIONS, Node, infinite_sign, names, symbol

DERIVATIVE_OF = re.compile(
    rf"""(?: [d∂]\ ?/\ ?\(?[d∂]\ ?{LETTER}+?\b\)?  # d/dx
      | \\frac\ ?\{{[d∂]\}}\{{[d∂]\ ?{LETTER}+\ ?\}}  # the same in LaTeX
    ) (?:\ of)? \ ? (?P<operand>.*)""",
    re.VERBOSE,
)
_ONE_LETTER = rf"(?<!{LETTER}){LETTER}"
_CALL = re.compile(rf"{_ONE_LETTER}(?:'*|\^\(?-1\)?)[(\[]")  # f(x), f'(x) and f^-1(x)
_POINT = re.compile(rf"\({LETTER}\w*(?:, ?{LETTER}\w*)+\)")  # (x, y)
_MOVE = re.compile(
    rf"""[d∂]\ ?(?:ln|log|\(|\^|{LETTER}\().*/\ ?[d∂]{LETTER}+(?:\^\(?2\)?)?  # dlogL/dθ
    | -\ ?(?:log|ln)\ ?\(?(?:[LpPf]|[a-z]{{4,}})(?:\([^()]*\))?\)?  # -log p(θ)
    """,
    re.VERBOSE,
)
_NOTATION = re.compile(
    rf"""(?<!{LETTER}) (?:Pr|E|Var|Cov|[fgh]'*) \ ?[(\[]  # E[X]
    | (?<!{LETTER}) P (?!\(1\ ?[-+]|\(\d+,\ ?\d+\)) \ ?[(\[]  # P(A), but not P(1 + r)^n or P(6, 3)
    | {LETTER}\([^()|]*\|[^()|]*\)  # p(θ|D)
    """,
    re.VERBOSE,
)
_TERM = re.compile(r"\w+ ?[(\[]□*[)\]](?:\^\(?2\)?)?")  # P(□) and E[□]^2
_STAR = r"\^?(?:\*|\\star)$"
_WITHOUT_FALSE_SIGNS = Respelling(
    (r"(?<=[a-z]{3} )negative\b", ""),  # false negative
    (rf"\bnegative (?!{'|'.join(GREEK.values())})(?=(?:log.)?[a-z]{{4}})", ""),  # negative slope
    (r"^\d+(?:st|nd|rd|th|%) (?!of )(?=[A-Za-z]{2})", ""),  # 95th percentile
    (r"(?i)^(?:at (?:least|most)|(?:more|less|fewer) than) (?=\d|\w\w)", "some "),  # at least one
    (r"(?<=[a-z]{2})(?:-(?=[a-z]{2})|,)|(?<=\b\w)-(?=[a-z]{4})", ""),  # half-life, z-score
    (rf"{_STAR}|\^-1\b", ""),  # θ*, f^-1
    (r" at \w ?= ?-?[\w.]+$", ""),  # slope at x = 1
)
"""Takes out of a name whatever only looks like arithmetic."""
_ARITHMETIC = re.compile(
    r"""[-+*<>=,;±!]
    | ^\W*\d | ^[(\[]  # It starts with a number or a bracket,
    | \d\.\d | [/√]\ ?\d | \d[/%]  # holds a decimal, a fraction, a root or a percentage,
    | [^\w)\]}'|.?\s]$  # or ends in a sign.
    """,
    re.VERBOSE,
)
_ARITHMETIC_IN_DESCRIPTION = re.compile(r"[+*=]| - |\d/")  # mean of x + 1
_NUMBER_IN_BRACKETS = re.compile(
    r"""(?:√|\\frac\ ?(?:\{[^{}]*\})?)\ ?\{[\d. ]+\}  # \sqrt{2} and \frac{θ}{2}
    | \ [(\[]-?\d*[./]\d  # θ (0.5)
    """,
    re.VERBOSE,
)


def split_label(sides: list[Side], wanted: Wanted) -> tuple[Label | None, list[Side]]:
    """The name that a chain gives its value, first or last, and the sides that are left."""
    first, *rest = sides
    if label := as_label(first.text, wanted) or _formula_as_label(first.text, rest, wanted):
        return label, rest
    closing = as_label(rest[-1].text, wanted) if rest[-1].text.isidentifier() else None
    if closing and closing.symbol:  # A word may deny the value, as in `9/13 is unlikely`.
        return closing, [Side(rest[-1].link, first.text), *rest[:-1]]
    return None, sides


def as_label(text: str, wanted: Wanted) -> Label | None:
    """None for a value, or for the side of an equation that is still to be solved."""
    if derivative := DERIVATIVE_OF.fullmatch(text):
        operand = derivative["operand"]
        is_unknown = re.search(rf"{_ONE_LETTER}\({LETTER}+\)$", operand)  # as f(x) is
        return Label(text, operand=None if is_unknown else _algebra(operand, wanted))
    if _MOVE.fullmatch(text):
        return Label(text)
    if wanted.kind == "tuple" and _POINT.fullmatch(text):
        return None if wanted.variables else Label(text)
    is_number_in_words = len(text) > 2 and re.fullmatch(r"\d[^A-Za-z]*", as_number(spoken(text)))
    if is_number_in_words or not may_be_name(text):
        return None
    solved = wanted.solved_for
    if solved and re.fullmatch(rf"(?:{re.escape(solved)}|f)\({LETTER}\)", text):  # y(x) is y.
        return Label(text, symbol(solved))
    tree = _algebra(re.sub(_STAR, "", text), wanted)
    return _algebra_as_label(text, tree, wanted) if tree else Label(text)


def may_be_name(text: str) -> bool:
    """Such as `θ_MAP`, `P(ill|+)` or `posterior mean`: no doubt, and no arithmetic on show."""
    if text.startswith(("∫", "\\int", "lim", "Σ", "∑", "\\sum")):
        return True
    name, *description = DESCRIPTION.split(_WITHOUT_FALSE_SIGNS(outside_brackets(text)), 1)
    if _ARITHMETIC.search(spoken(name)) or _ARITHMETIC_IN_DESCRIPTION.search("".join(description)):
        return False
    return not is_doubted(text) and not _NUMBER_IN_BRACKETS.search(text)


def _algebra_as_label(text: str, tree: Node, wanted: Wanted) -> Label | None:
    """For text that also reads as algebra, as `σ^2`, `L(θ)` and `2x` do."""
    if tree.op == "constant":
        return None if infinite_sign(tree) else Label(text)
    if not names(tree) or (wanted.kind == "distribution" and family_named(text)):
        return None
    if tree.op in SET_OPERATIONS and all(map(is_name, tree.args)):
        return Label(text)
    if not is_name(tree):
        return None
    if wanted.kind in RELATIONAL:
        return Label(text, tree)
    is_call = _CALL.search(text) and names(tree) - wanted.variables
    if is_call or tree.op == "applied":  # such as L(θ), whose rules are not known
        return Label(text)
    return Label(text, tree) if names(tree).isdisjoint(wanted.variables) else None


def is_name(tree: Node) -> bool:
    """A symbol, or a function or a power of one. `f(x + 1)` is a name, and `x(x + 1)` is not."""
    if not tree.args or tree.op == "applied":
        return tree.op != "number"
    if tree.op == "pow":
        return is_name(tree.args[0]) and not names(tree.args[1]) and bool(names(tree))
    if tree.op != "mul":
        return len(tree.args) == 1 and tree.op != "neg" and is_name(tree.args[0])
    first, *rest = tree.args
    return is_name(first) and all(is_name(factor) or _is_argument(factor, first) for factor in rest)


def _is_argument(factor: Node, function: Node) -> bool:
    """`y(x - 1)` is a product, though `f(x - 1)`, `F(x - 1)` and `y(x + h)` are not."""
    is_variable = function.op == "name" and re.fullmatch("[a-ek-z]", function.value)
    if is_variable and factor.op == "add" and "h" not in names(factor):
        return False
    return factor.op != "inv" and names(function).isdisjoint(names(factor))


def _formula_as_label(text: str, rest: list[Side], wanted: Wanted) -> Label | None:
    """`(a - 1)/(a + b - 2) = 9/13` quotes a formula, which is no equation to solve."""
    if not re.search(LETTER, text):
        return None
    if _is_notation(text, wanted):
        # `1 - P(A) = 3/4` is still to be solved, unless its numbers are then put in.
        is_quoted = len(rest) > 1 or not re.search(r"\w", _TERM.sub("", outside_brackets(text)))
        return Label(text) if is_quoted and not is_doubted(text) else None
    tree, value = _algebra(text, wanted), _algebra(rest[-1].text, wanted)
    if tree is None or value is None or names(value) or wanted.kind in RELATIONAL:
        return None
    is_quoted = len(names(tree)) > 1 and names(tree).isdisjoint(wanted.known)
    return Label(text, tree) if is_quoted and tree.op not in ("add", *SEQUENCES) else None


def quoted_formulas(label: Label, sides: list[Side], wanted: Wanted) -> tuple[Node | str, ...]:
    """Those of the first sides after a label that are passed over."""
    formulas: list[Node | str] = []
    for side in sides[:-1]:
        formula = _quoted_formula(side.text, label, sides[-1].text, wanted)
        if formula is None:
            return tuple(formulas)
        formulas.append(formula)
    last = sides[-1].text
    is_rule = re.search(r"[A-Zp] ?[(\[]", last) and _is_notation(last, wanted)  # P(D|θ)P(θ)
    return (*formulas, last) if is_rule and wanted.kind not in RELATIONAL else tuple(formulas)


def _quoted_formula(text: str, label: Label, last: str, wanted: Wanted) -> Node | str | None:
    """Another name, or a formula in a letter that neither the card nor the last side has."""
    if _is_notation(text, wanted):
        return text
    tree = _algebra(text, wanted)
    if tree is None:
        is_in_words = not re.search(r"\d", text) and not is_doubted(text)
        return text if is_in_words or as_label(text, wanted) else None
    if tree.op == "name" and tree.value == wanted.subject:
        return tree
    if last == "0" and not label.symbol:  # `dL/dθ = 2θ - 1 = 0` sets it to zero.
        return None
    arguments = re.findall(rf"(?<=[(d]){LETTER}(?=[)|])", label.text)  # the x of f(x)
    in_play = filter(None, (_algebra(each, wanted) for each in (last, *arguments)))
    return tree if names(tree) - {*wanted.known, *names(*in_play)} else None


def _is_notation(text: str, wanted: Wanted) -> bool:
    """Whether it holds something like `P(A|B)` or `E[X]`, which is no product of letters."""
    if re.fullmatch(r"\[.+\] ?_.+\^.+", text):  # an antiderivative between its limits
        return True
    functions = {each[0].rstrip("([' ") for each in _NOTATION.finditer(text)}
    return bool(functions.difference(wanted.known))


def _algebra(text: str, wanted: Wanted) -> Node | None:
    """The text as a tree, unless it is words or a notation."""
    if has_words(text, wanted.known) or _is_notation(text, wanted):
        return None
    return usual_tree(text, wanted)


def usual_tree(text: str, wanted: Wanted) -> Node | None:
    """None if it cannot be read. Any other meaning counts only once it is read as a value."""
    dialect = Dialect(wanted.known, commas="outer", functions=wanted.functions)
    try:
        return parse_plain(with_letter_signs(text, wanted.symbols), dialect)[0]
    except UnreadableError:
        return None
