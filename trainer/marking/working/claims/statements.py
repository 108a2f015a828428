"""Where an equation, a system or an inequality comes from.

It is tried against the earlier statements, and then as an earlier expression set to zero.
"""

from collections.abc import Sequence

from trainer.marking.kinds.contents import is_region
from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.reading.line import Link
from trainer.marking.working.algebra import Algebra
from trainer.marking.working.claims.against_key import key_finding
from trainer.marking.working.claims.equations import Deduction, Givens
from trainer.marking.working.claims.inequalities import by_solution_sets, is_equation
from trainer.marking.working.claims.lookalikes import WrittenEquation
from trainer.marking.working.claims.zeros import zero_finding
from trainer.marking.working.finding import FOLLOWS, NEW_FACT, UNDECIDED, Finding
from trainer.marking.working.history import History, Statement
from trainer.marking.working.moves.wrong import wrong_moves
from trainer.marking.working.solving import NO_SOLUTION
from trainer.maths.distributions import FAMILIES
from trainer.maths.equivalence.statements import atoms, subject_of
from trainer.maths.errors import UndecidedError
from trainer.maths.syntax.tree import (
    COLLECTIONS,
    LOGIC,
    RELATIONS,
    STATEMENTS,
    Node,
    apply,
    names,
    substituted,
    walk,
)

_NOT_ONE_VALUE = {"pm", *COLLECTIONS, *STATEMENTS, *FAMILIES}
_LOOK_BACK = 3
"""How many earlier equations of a system are searched for a slip."""


def is_one_value(tree: Node) -> bool:
    """Whether it is one number or expression, and not a collection, a statement or a ±."""
    return all(node.op not in _NOT_ONE_VALUE for node in walk(tree))


def is_about_numbers(statement: Node) -> bool:
    """Whether each of its relations is between numbers, and not sets or distributions."""
    if statement.op in RELATIONS:
        return all(map(is_one_value, statement.args))
    if statement.op == "in":
        return is_one_value(statement.args[0]) and is_region(statement.args[1])
    return statement.op in LOGIC and all(map(is_about_numbers, statement.args))


def state(claim: Node, link: Link, history: History, algebra: Algebra) -> Finding:
    """Check the statement, and add it to the history."""
    if not is_about_numbers(claim):
        return UNDECIDED
    if not names(claim) and claim != NO_SOLUTION:
        return FOLLOWS if algebra.holds(claim, {}) else Finding("wrong", "It is not true.")
    found = deduced(claim, link, history.statements, algebra)
    if found.status == "unchecked" and history.expressions and is_equation(claim):
        zeroed = zero_finding(claim, link, history, algebra)
        found = found if zeroed == NEW_FACT else zeroed
    history.add_statement(claim, found.status)
    history.ends_in_statement = True
    return found


def deduced(claim: Node, link: Link, earlier: Sequence[Statement], algebra: Algebra) -> Finding:
    """Whether it follows from the earlier statements."""
    try:
        return _deduced(claim, link, earlier, algebra)
    except UndecidedError:
        return UNDECIDED


def _deduced(claim: Node, link: Link, earlier: Sequence[Statement], algebra: Algebra) -> Finding:
    letters = names(claim) or names(*(each.tree for each in earlier[-1:]))
    related = _connected(earlier, letters)
    alike = [each for each in related if is_equation(each.tree) == is_equation(claim)]
    if not alike or not letters <= names(*(each.tree for each in alike)):
        return _of_another_kind(claim, link, related[-1].tree, algebra) if related else NEW_FACT
    previous = next(each.tree for each in reversed(alike) if names(each.tree) & letters)
    if not is_equation(claim) or algebra.setting.imaginary:
        given = [each.tree for each in related if each.is_premise]
        return by_solution_sets(previous, claim, given, algebra)

    conditions = [each.tree for each in related if not is_equation(each.tree)]
    conditions += [condition for each in alike for condition in each.conditions]
    premises = _premises(letters, alike, previous)
    sources = [previous]
    if len(atoms(*premises)) > 1 and len(names(*premises)) > 1:  # a system
        sources = _in_letters(letters, [each.tree for each in alike])[:_LOOK_BACK] or sources
    deduction = Deduction(claim, link, Givens(premises, sources[0], conditions), algebra)
    found = deduction.finding()
    if found.status != "wrong":
        return found
    if not found.slip and claim.op != "and" and names(claim):
        moves = (move for source in sources for move in wrong_moves(source))
        found = found.naming(WrittenEquation(claim, names(*sources), algebra).slip(moves))
    is_new = deduction.is_underdetermined and _may_be_new(claim, deduction.givens, found, algebra)
    return NEW_FACT if is_new else found


def _premises(letters: set[str], equations: list[Statement], previous: Node) -> list[Node]:
    """Those that settle the letters. For one letter, the latest in just that letter does."""
    premises = [each.tree for each in equations if each.is_premise]
    if not letters | names(previous) <= names(*premises):
        return [previous]
    in_the_letter = [each for each in premises if len(letters) == 1 and names(each) == letters]
    return in_the_letter[-1:] or premises


def _of_another_kind(claim: Node, link: Link, last: Node, algebra: Algebra) -> Finding:
    """An equation after an inequality, or the other way about, may be a new fact."""
    if names(last) != names(claim):
        return NEW_FACT
    if algebra.compare_solutions(last, claim).same:
        return FOLLOWS
    if last.op in RELATIONS and is_equation(claim):
        equal = apply("=", *last.args)
        if Deduction(claim, link, Givens([equal], equal), algebra).finding().status == "follows":
            return Finding("follows", "This is where the two sides are equal.")
    return NEW_FACT


def _may_be_new(claim: Node, givens: Givens, found: Finding, algebra: Algebra) -> bool:
    """Whether it may be the next equation of a system, or a value that is given to a letter."""
    previous, setting = givens.previous, algebra.setting
    if key_finding(claim, algebra) == FOLLOWS:
        return True
    in_columns = all(map(_is_in_columns, (claim, previous)))
    may_be_system = len(atoms(*givens.premises)) > 1 or setting.eliminates or setting.key
    if may_be_system and (found.slip is None or in_columns):
        return True
    if names(claim) != names(previous):
        return found.slip is None or (found.slip != "lost-root" and bool(stated_solutions(claim)))
    return in_columns and found.slip in ("sign", None)  # as `x - y = 1` is after `x + y = 1`


def _is_in_columns(equation: Node) -> bool:
    """Whether it is written as those of a linear system are, like `2x + 3y = 6`."""
    is_sum = equation.op == "=" and equation.args[0].op == "add" and not names(equation.args[1])
    return is_sum and all(node.op != "pow" for node in walk(equation))


def _connected(earlier: Sequence[Statement], letters: set[str]) -> list[Statement]:
    """The statements that share a letter with these, or with one that does."""
    earlier = [each for each in earlier if not _only_defines(each, earlier, letters)]
    letters, count = set(letters), 0
    while count != len(letters):
        count = len(letters)
        letters.update(*(names(each.tree) for each in earlier if names(each.tree) & letters))
    return [each for each in earlier if names(each.tree) & letters]


def _only_defines(statement: Statement, earlier: Sequence[Statement], letters: set[str]) -> bool:
    """As `L = θ^7` does while nothing else is said of L. Solving it would only cost work."""
    solved = subject_of(statement.tree) if statement.tree.op == "=" else None
    others = (each.tree for each in earlier if each is not statement)
    return solved is not None and solved[0] not in letters | names(*others)


def _in_letters(letters: set[str], statements: list[Node]) -> list[Node]:
    """The equations that are in just these letters, the latest first, once others are substituted.

    After `y = x + 1`, the equation `x^2 + y^2 = 13` is one in x.
    """
    equations = [x for each in statements for x in (each.args if each.op == "and" else [each])]
    solved = filter(None, (subject_of(each) for each in equations if each.op == "="))
    others = {name: value for name, value in solved if name not in letters}
    definitions = list(others.items())
    filled = [substituted(x, others) for x in equations if subject_of(x) not in definitions]
    if names(statements[-1]) == letters:
        filled.append(statements[-1])
    return list(dict.fromkeys(each for each in reversed(filled) if names(each) == letters))
