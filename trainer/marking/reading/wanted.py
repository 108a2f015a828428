"""What reading knows of the key: its kind and its symbols, and never its value."""

from msgspec import Struct

from trainer.marking.kinds.contents import solutions
from trainer.marking.kinds.shape import kind_of
from trainer.maths.answer_kinds import AnswerKind
from trainer.maths.equivalence.statements import subject_of
from trainer.maths.errors import FormulaError
from trainer.maths.evaluate.read_domain import constants_among, functions_among
from trainer.maths.evaluate.values import is_no_value
from trainer.maths.rules import Rules
from trainer.maths.syntax.tree import PI, I, Node, walk

_TRIGONOMETRY = ("sin", "cos", "tan", "sec", "cot", "csc")


class Wanted(Struct, frozen=True):
    kind: AnswerKind
    symbols: tuple[str, ...] = ()
    """Those that are declared or in the key."""
    variables: frozenset[str] = frozenset()
    """Those that are in the key, so cannot be a label."""
    subject: str | None = None
    """The symbol asked for: the card's, or the one to which the key gives numbers."""
    solved_for: str | None = None
    """The y of the key `y = 2x`."""
    one_value: bool = False
    """Whether an equation is wanted that gives a symbol one value."""
    has_solutions: bool = False
    """Whether an equation is wanted that gives its symbols numbers."""
    imaginary: bool = False
    radians: bool = False
    inverse_trigonometry: bool = False
    functions: tuple[str, ...] = ()
    has_unit: bool = False
    has_constants: bool = False
    """Whether a response may bring in letters of its own, as arbitrary constants."""

    @property
    def known(self) -> tuple[str, ...]:
        return (*self.symbols, self.subject) if self.subject else self.symbols


def wanted_by(key: Node, rules: Rules) -> Wanted:
    declared, has_unit = tuple(rules.symbols), bool(rules.unit)
    if key.op == "number" and not (declared or rules.kind):  # most keys
        return Wanted("number", subject=rules.subject, has_unit=has_unit)
    kind = "number" if is_no_value(key) else kind_of(key, rules.kind)
    nodes = list(walk(key))
    variables = frozenset(node.value for node in nodes if node.op == "name")
    if key.op != "number" and rules.variable and rules.variable not in (*declared, *variables):
        raise FormulaError(f"the key has no symbol '{rules.variable}' to be its `variable`")
    applied = {node.args[0].value.rstrip("'") for node in nodes if node.op == "applied"}
    found = solutions(key) if kind == "equation" else []
    unknowns = {name for solution in found for name in solution}
    solved = subject_of(key) if key.op == "=" else None
    inverse = any(node.op[0] == "a" and node.op[1:4] in _TRIGONOMETRY for node in nodes)
    angles = inverse or PI in nodes
    return Wanted(
        kind,
        (*declared, *sorted(variables)),
        variables,
        subject=rules.subject or (min(unknowns) if len(unknowns) == 1 else None),
        solved_for=solved[0] if solved else None,
        one_value=len(found) == len(unknowns) == 1,
        has_solutions=bool(found),
        imaginary=I in nodes,
        has_unit=has_unit,
        has_constants=bool(constants_among(rules.symbols)),
        radians=angles,
        inverse_trigonometry=inverse,
        functions=(*functions_among(rules.symbols), *sorted(applied)),
    )
