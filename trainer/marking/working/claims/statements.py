"""Where an equation, a system or an inequality comes from.

It is tried against the earlier statements, then as an earlier expression set to zero, and then
against the key.
"""

from collections.abc import Iterator, Sequence

from trainer.marking.kinds.contents import is_region
from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.reading.line import Link
from trainer.marking.working.algebra import Algebra
from trainer.marking.working.claims.equations import KEEPS, Deduction, Problem
from trainer.marking.working.claims.inequalities import by_solution_sets, is_equation
from trainer.marking.working.claims.lookalikes import WrittenEquation
from trainer.marking.working.claims.rounding import NO_SOLUTION
from trainer.marking.working.finding import FOLLOWS, NEW_FACT, UNDECIDED, Finding
from trainer.marking.working.history import History, Statement, values_in
from trainer.marking.working.moves.fair import (
    DERIVATIVE,
    LOG_DERIVATIVE,
    REWRITING,
    Outcome,
    outcomes,
    products,
    variables_of,
)
from trainer.marking.working.moves.wrong import WrongMove, wrong_moves
from trainer.marking.working.solving import arbitrary_values, solution_text
from trainer.maths.distributions import FAMILIES
from trainer.maths.equivalence.statements import atoms, subject_of
from trainer.maths.errors import UndecidedError
from trainer.maths.syntax.tree import (
    COLLECTIONS,
    LOGIC,
    RELATIONS,
    STATEMENTS,
    ZERO,
    E,
    Node,
    apply,
    names,
    substituted,
    walk,
)

_NOT_SCALAR = {"pm", *COLLECTIONS, *STATEMENTS, *FAMILIES}
_LOOK_BACK = 3
"""How many earlier equations of a system are searched for a slip."""


def is_scalar(tree: Node) -> bool:
    """Whether it is one number or expression, and not a collection, a statement or a ±."""
    return all(node.op not in _NOT_SCALAR for node in walk(tree))


def is_about_numbers(statement: Node) -> bool:
    """Whether each of its relations is between numbers, and not sets or distributions."""
    if statement.op in RELATIONS:
        return all(map(is_scalar, statement.args))
    if statement.op == "in":
        return is_scalar(statement.args[0]) and is_region(statement.args[1])
    return statement.op in LOGIC and all(map(is_about_numbers, statement.args))


def state(claim: Node, link: Link, history: History, algebra: Algebra) -> Finding:
    """Check the statement, and add it to the history."""
    if not is_about_numbers(claim):
        return UNDECIDED
    if not names(claim) and claim != NO_SOLUTION:
        return FOLLOWS if algebra.holds(claim, {}) else Finding("wrong", "It is not true.")
    found = deduced(claim, link, history.statements, algebra)
    if found.status == "unchecked" and history.expressions and is_equation(claim):
        zeroed = _set_to_zero(claim, link, history, algebra)
        found = found if zeroed == NEW_FACT else zeroed
    history.add_statement(claim, found.status)
    history.ends_in_statement = True
    return found


def deduced(claim: Node, link: Link, earlier: Sequence[Statement], algebra: Algebra) -> Finding:
    """Whether it follows from the earlier statements."""
    values = values_in([each.tree for each in earlier if each.is_premise])
    if not names(claim) <= values.keys():  # Unless it is about those very numbers, put them in.
        claim = substituted(claim, values)
        filled = (each._replace(tree=substituted(each.tree, values)) for each in earlier)
        earlier = [each for each in filled if names(each.tree)]
    letters = names(claim) or names(*(each.tree for each in earlier[-1:]))
    related = _connected(earlier, letters)
    alike = [each for each in related if is_equation(each.tree) == is_equation(claim)]
    if not alike or not letters <= names(*(each.tree for each in alike)):
        return _of_another_kind(claim, link, related[-1].tree, algebra) if related else NEW_FACT
    previous = next(each.tree for each in reversed(alike) if names(each.tree) & letters)
    if not is_equation(claim) or algebra.setting.imaginary:
        given = [each.tree for each in related if each.is_premise]
        return by_solution_sets(previous, claim, given, algebra)

    premises = [each.tree for each in alike if each.is_premise]
    if not letters | names(previous) <= names(*premises):
        premises = [previous]
    in_our_letter = [each for each in premises if len(letters) == 1 and names(each) == letters]
    premises = in_our_letter[-1:] or premises
    sources = [previous]
    if len(atoms(*premises)) > 1 and len(names(*premises)) > 1:
        sources = _in_letters(letters, [each.tree for each in alike])[:_LOOK_BACK] or sources
    conditions = [each.tree for each in related if not is_equation(each.tree)]
    conditions += [apply("not", each.spare) for each in alike if each.spare]
    return _equation(claim, link, Problem(premises, sources[0], conditions), sources, algebra)


def _of_another_kind(claim: Node, link: Link, last: Node, algebra: Algebra) -> Finding:
    """An equation after an inequality, or the other way about, may be a new fact."""
    if names(last) != names(claim):
        return NEW_FACT
    if algebra.compare_solutions(last, claim).same:
        return FOLLOWS
    if last.op in RELATIONS and is_equation(claim):
        equal = apply("=", *last.args)
        if _equation(claim, link, Problem([equal], equal), [], algebra).status == "follows":
            return Finding("follows", "This is where the two sides are equal.")
    return NEW_FACT


def _equation(
    claim: Node, link: Link, problem: Problem, sources: list[Node], algebra: Algebra
) -> Finding:
    deduction = Deduction(claim, link, problem, algebra)
    try:
        found = deduction.finding()
    except UndecidedError:
        system = Node("and", tuple(problem.premises))
        if len(names(system)) > 1 and len(system.args) > 1 and algebra.implies(system, claim):
            return FOLLOWS
        return _unlisted(claim, problem.previous, deduction.unknown, algebra)
    if found.status != "wrong":
        return found
    if sources and not found.slip and claim.op != "and" and names(claim):
        moves = (move for source in sources for move in wrong_moves(source))
        found = found.naming(WrittenEquation(claim, names(*sources), algebra).slip(moves))
    if deduction.is_underdetermined and _may_be_new(claim, problem, found, algebra):
        return NEW_FACT
    return found


def _unlisted(claim: Node, previous: Node, unknown: str, algebra: Algebra) -> Finding:
    """Equations whose solutions cannot be listed may still be shown to have the same ones."""
    others = names(previous) - {unknown}
    if not others or "and" in (claim.op, previous.op) or names(claim) != names(previous):
        return by_solution_sets(previous, claim, (), algebra)
    for pins in arbitrary_values(others, algebra.setting):
        if not algebra.compare_solutions(*(substituted(x, pins) for x in (previous, claim))).same:
            return UNDECIDED
    return KEEPS


def _may_be_new(claim: Node, problem: Problem, found: Finding, algebra: Algebra) -> bool:
    """Whether it may be the next equation of a system, or a value that is given to a letter."""
    previous, setting = problem.previous, algebra.setting
    if len(problem.premises) > 1 or previous.op == "and" != claim.op:
        return True
    if found.slip is None and (setting.eliminates or setting.key):
        return True
    if names(claim) != names(previous):
        return found.slip is None or (found.slip != "lost-root" and bool(stated_solutions(claim)))
    # `x - y = 1` looks like a slip in the sign of `x + y = 1`.
    in_columns = all(
        each.op == "=" and each.args[0].op == "add" and not names(each.args[1])
        for each in (claim, previous)
    )
    is_linear = all(node.op != "pow" for node in walk(previous))
    return in_columns and is_linear and found.slip in ("sign", None)


def _connected(earlier: Sequence[Statement], letters: set[str]) -> list[Statement]:
    """The statements that share a letter with these, or with one that does."""
    earlier = [each for each in earlier if not _only_defines(each, earlier, letters)]
    letters, count = set(letters), 0
    while count != len(letters):
        count = len(letters)
        letters.update(*(names(each.tree) for each in earlier if names(each.tree) & letters))
    return [each for each in earlier if names(each.tree) & letters]


def _only_defines(statement: Statement, earlier: Sequence[Statement], letters: set[str]) -> bool:
    """As `y = 2x` does, while nothing else is said of y."""
    solved = subject_of(statement.tree) if statement.tree.op == "=" else None
    if not solved or solved[0] in letters:
        return False
    return not any(solved[0] in names(each.tree) for each in earlier if each is not statement)


def _in_letters(letters: set[str], statements: list[Node]) -> list[Node]:
    """The equations that are in just these letters, the latest first, once others are substituted.

    After `y = x + 1`, the equation `x^2 + y^2 = 13` is one in x.
    """
    equations = [x for each in statements for x in (each.args if each.op == "and" else [each])]
    solved = filter(None, (subject_of(each) for each in equations if each.op == "="))
    others = {name: value for name, value in solved if name not in letters}
    rest = [each for each in equations if subject_of(each) not in [*others.items()]]
    filled = [substituted(each, others) for each in rest]
    if names(statements[-1]) == letters:
        filled.append(statements[-1])
    return list(dict.fromkeys(each for each in reversed(filled) if names(each) == letters))


def zero_slope(history: History, algebra: Algebra) -> Finding:
    """For a line such as `dy/dx = 0`. This adds the equation that it stands for to the history."""
    latest = history.expressions[-1]
    move = REWRITING if latest.is_derivative else DERIVATIVE
    for slope in outcomes([latest], [move], latest.wording.variable, algebra):
        history.statements = (*history.statements, _is_zero(slope))
        return Finding("follows", "By setting the derivative to zero.")
    return NEW_FACT


def _set_to_zero(claim: Node, link: Link, history: History, algebra: Algebra) -> Finding:
    """Whether the claim says that an expression or its derivative is zero.

    If it does, that equation is added to the history, as the problem that later lines solve.
    """
    latest = history.expressions[-1]
    variable = latest.wording.variable
    if names(claim).isdisjoint(variables_of(latest.value, variable, algebra)) or claim.op == "and":
        return NEW_FACT
    moves = [LOG_DERIVATIVE, DERIVATIVE, REWRITING]
    if latest.is_derivative:
        moves = [REWRITING]
    elif not any(node.op in ("log", "exp") or node == E for node in walk(latest.value)):
        moves = [REWRITING, LOG_DERIVATIVE, DERIVATIVE]  # It needs no derivative, so is quickest.
    sources = [latest, *products(history.expressions)]
    written = WrittenEquation(claim, names(*(each.value for each in sources)), algebra)
    tried: list[tuple[Outcome, Finding]] = []
    for outcome in outcomes(sources, moves, variable, algebra):
        premise = _is_zero(outcome)
        if not names(claim) <= names(premise.tree):
            continue
        if link != "≈" and not any(written.may_solve(premise.tree)):
            values = solution_text(written.solutions[0], algebra)
            found = Finding("wrong", f"{values} fits this line, but not the one before.")
        else:
            conditions = [apply("not", premise.spare)] if premise.spare else []
            problem = Problem([premise.tree], premise.tree, conditions)
            found = _equation(claim, link, problem, [], algebra)
        if found.status == "follows":
            history.statements = (*history.statements, premise)
            moved = "" if outcome.move == REWRITING else f"{outcome.move.words} and "
            return Finding("follows", f"By {moved}setting to zero.")
        tried.append((outcome, found))
    if any(found == UNDECIDED for _, found in tried):
        return UNDECIDED

    # `x = 3` may give x a value, and `x^2 + 1 = 5` may pose a problem.
    poses = claim.op == "=" and any(not names(side) and side.value != 0 for side in claim.args)
    if not latest.is_derivative and (poses or stated_solutions(claim)):
        return NEW_FACT
    wrong = [each for each in tried if each[0].source is latest and each[1].status == "wrong"]
    for outcome, found in wrong:
        if found.slip:
            return found
        if slip := written.slip(_wrongly_zero(outcome, algebra)):
            return found.naming(slip)
    return next((found for each, found in wrong if names(each.value) == names(claim)), NEW_FACT)


def _is_zero(outcome: Outcome) -> Statement:
    """A likelihood has no peak where it is zero, so those solutions may be dropped."""
    source = outcome.source
    is_likelihood = source.scale_free or source.wording.names_a_likelihood
    has_spare = outcome.move == DERIVATIVE and is_likelihood and not source.is_logarithm
    spare = apply("=", source.value, ZERO) if has_spare else None
    return Statement(apply("=", outcome.value, ZERO), is_premise=True, spare=spare)


def _wrongly_zero(outcome: Outcome, algebra: Algebra) -> Iterator[WrongMove]:
    """The slip may be in the move, or in solving the equation."""
    for slip, result in outcome.wrong_moves(algebra):
        yield WrongMove(slip, apply("=", result, ZERO))
    yield from wrong_moves(apply("=", outcome.value, ZERO))
