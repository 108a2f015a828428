"""Checking a line against the key, where the earlier lines cannot show whether it follows."""

from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.kinds.rounding import agrees_to
from trainer.marking.kinds.shape import RELATIONAL, SCALARS, is_constant
from trainer.marking.working.algebra import Algebra, Solution
from trainer.marking.working.claims.decimals import fits
from trainer.marking.working.claims.inequalities import is_equation
from trainer.marking.working.finding import FOLLOWS, Finding
from trainer.marking.working.solving import NO_SOLUTION
from trainer.maths.errors import UndecidedError
from trainer.maths.syntax.tree import Node, names, substituted

_FAILS = Finding("wrong", "The right answer does not satisfy it.")


def key_finding(claim: Node, algebra: Algebra) -> Finding | None:
    """None if the key says nothing of the claim's letters, or if that cannot be told."""
    try:
        return _finding(claim, algebra)
    except UndecidedError:
        return None


def _finding(claim: Node, algebra: Algebra) -> Finding | None:
    setting, letters = algebra.setting, names(claim)
    key, kind, subject = setting.key, setting.wanted.kind, setting.wanted.subject
    if key is None or setting.rules.up_to or setting.imaginary or not letters:
        return None
    if kind in RELATIONAL and not stated_solutions(key):
        if letters != names(key) or is_equation(claim) != is_equation(key):
            return None
        return FOLLOWS if algebra.implies(key, claim) else _FAILS
    if not is_equation(claim):
        return None
    if kind in RELATIONAL:
        return _at_solutions(claim, stated_solutions(key), algebra)
    if kind in SCALARS and is_constant(key):
        found = _at_solutions(claim, [{subject or min(letters): key}], algebra)
        # Without a subject, a letter that is not the key may be a step on the way.
        return found if subject or found == FOLLOWS else None
    if kind in SCALARS and subject and claim.op == "=" and letters == {subject, *names(key)}:
        return FOLLOWS if algebra.are_equal(*substituted(claim, {subject: key}).args) else _FAILS
    return None


def _at_solutions(claim: Node, solutions: list[Solution], algebra: Algebra) -> Finding | None:
    letters, rules, value = names(claim), algebra.setting.rules, algebra.value
    if not all(letters <= solution.keys() for solution in solutions):
        return None
    kept = [fits(claim, solution, "=", NO_SOLUTION, algebra) for solution in solutions]
    if all(kept):
        return FOLLOWS
    if rules.tolerance is not None:
        return None
    if len(letters) == len(solutions) == 1:  # The key may itself be rounded.
        key, roots = value(solutions[0][min(letters)]), algebra.roots(claim, min(letters))
        if any(agrees_to(rules.digits, key, value(root)) for root in roots or ()):
            return None
    return Finding("wrong", slip="lost-root") if any(kept) else _FAILS
