"""Equations and inequalities."""

from functools import partial

from trainer.marking.kinds.contents import Solution, is_region, solutions
from trainer.marking.kinds.matcher import Matcher, exactly, paired
from trainer.marking.kinds.rounding import Fit
from trainer.marking.kinds.shape import RELATIONAL, shape_of
from trainer.maths.answer_kinds import AnswerKind
from trainer.maths.distributions import FAMILIES
from trainer.maths.equivalence.relations import decide_relations
from trainer.maths.equivalence.statements import atoms, membership, subject_of
from trainer.maths.syntax.tree import Node, infinite_sign, names, symbol


def fit(matcher: Matcher, key: Node, response: Node, kind: AnswerKind) -> Fit | None:
    if shape_of(response) in RELATIONAL:
        if _has_distribution(response) and not _has_distribution(key):
            return Fit.WRONG
        return statement_fit(matcher, key, response)
    if kind == "inequality" and len(names(key)) == 1 and is_region(response):
        return statement_fit(matcher, key, membership(symbol(min(names(key))), response))
    return None


def statement_fit(matcher: Matcher, key: Node, response: Node) -> Fit:
    """Solved equations are compared value by value, so that each may be rounded."""
    wanted, given = solutions(key), solutions(response)
    if wanted and given:
        allowed = [each for each in wanted if _is_in_domain(matcher, each)]
        return paired(allowed or wanted, given, partial(_solution_fit, matcher))
    if not all(_is_in_domain(matcher, each) for each in given):
        return Fit.WRONG
    ours, theirs = (subject_of(each) if each.op == "=" else None for each in (key, response))
    is_loose = matcher.rules.up_to or matcher.rules.tolerance is not None
    if is_loose and ours and theirs and ours[0] == theirs[0]:
        return matcher.scalar(ours[1], theirs[1])
    return exactly(decide_relations(key, response, matcher.evaluator).noted_by(matcher.evaluator))


def _has_distribution(statement: Node) -> bool:
    """As `x = Beta(3, 2)` has, whose sides cannot be compared as numbers."""
    return any(side.op in FAMILIES for atom in atoms(statement) for side in atom.args)


def _is_in_domain(matcher: Matcher, solution: Solution) -> bool:
    domains = matcher.evaluator.domains
    return matcher.evaluator.imaginary or all(
        domains[name].holds(matcher.real(value))
        for name, value in solution.items()
        if name in domains and not infinite_sign(value)
    )


def _solution_fit(matcher: Matcher, key: Solution, response: Solution) -> Fit:
    if key.keys() != response.keys():
        return Fit.WRONG
    return matcher.in_order([*key.values()], [response[name] for name in key])
