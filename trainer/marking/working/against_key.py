"""Holding a line against the key, where the earlier lines cannot settle it."""

from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.kinds.rounding import agrees_to
from trainer.marking.kinds.shape import RELATIONAL, SCALARS, is_constant
from trainer.marking.reading.line import Line
from trainer.marking.working.arithmetic import Arithmetic
from trainer.marking.working.chain import is_about_numbers
from trainer.marking.working.equations import holds_if_rounded
from trainer.marking.working.finding import FOLLOWS, Finding, Setting
from trainer.marking.working.solution_sets import is_equation
from trainer.marking.working.solving import roots, size
from trainer.maths.equivalence.expressions import decide
from trainer.maths.equivalence.relations import implies
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.syntax.tree import Node, apply, names, substituted


def key_finding(statement: Node, setting: Setting) -> Finding | None:
    """None if the key says nothing of the statement's letters."""
    fits = _fits_key(statement, setting)
    if fits is None:
        return None
    if fits:
        return FOLLOWS
    solved = stated_solutions(setting.key) if setting.key else ()
    if any(holds_if_rounded(statement, solution) for solution in solved):
        return Finding("wrong", slip="lost-root")
    return Finding("wrong", "The right answer does not satisfy it.")


def _fits_key(statement: Node, setting: Setting) -> bool | None:
    """Whether the statement is true of the key. None if the key says nothing of its letters."""
    key, wanted, letters = setting.key, setting.wanted, names(statement)
    if key is None or setting.rules.up_to or setting.imaginary or not letters:
        return None
    if wanted.kind in RELATIONAL and not stated_solutions(key):
        comparable = letters == names(key) and is_equation(statement) == is_equation(key)
        return implies(key, statement, setting.evaluator()).same if comparable else None
    if not is_equation(statement):
        return None
    if wanted.kind in RELATIONAL:
        solved = stated_solutions(key)
    elif wanted.kind in SCALARS and is_constant(key):
        solved = [{wanted.subject or min(letters): key}]
    elif wanted.kind in SCALARS and wanted.subject:
        return _fits_formula(statement, wanted.subject, key, setting)
    else:
        return None
    if not all(letters <= solution.keys() for solution in solved):
        return None
    if all(holds_if_rounded(statement, solution) for solution in solved):
        return True
    # Without a subject the letter may be a step on the way, and a key may itself be rounded.
    if (wanted.kind in SCALARS and not wanted.subject) or setting.rules.tolerance is not None:
        return None
    name = min(letters)
    found = roots(statement, name) if len(letters) == len(solved) == 1 else None
    near = (agrees_to(setting.rules.digits, size(solved[0][name]), size(r)) for r in found or ())
    return None if any(near) else False


def stands_for_key(line: Line, setting: Setting) -> bool:
    """Whether a calculation or an equation in rounded decimals comes to the key."""
    key, values = setting.key, line.values
    if key is None or not is_constant(key) or not values or setting.imaginary:
        return False
    try:
        if all(map(is_constant, values)):
            return any(Arithmetic(setting).stands_for(value, key) for value in values)
        equation = apply("=", values[0], values[-1])
        has_sides = len(values) == 2 and not line.label and is_about_numbers(equation)
        return has_sides and bool(_fits_key(equation, setting))
    except (UndecidedError, UndefinedError):
        return False


def _fits_formula(statement: Node, subject: str, key: Node, setting: Setting) -> bool | None:
    if statement.op != "=" or names(statement) != {subject, *names(key)}:
        return None
    left, right = substituted(statement, {subject: key}).args
    return decide(left, right, setting.evaluator()).same
