"""Whether a value carries on a chain, on the same line or on the next."""

from trainer.marking.kinds.by_kind import matcher_for
from trainer.marking.kinds.contents import members
from trainer.marking.kinds.ranges import ends
from trainer.marking.kinds.rounding import Fit, decimal_of, rounded_decimals
from trainer.marking.kinds.shape import is_constant, shape_of
from trainer.marking.reading.line import Link
from trainer.marking.reading.statements import as_statement
from trainer.marking.working.algebra import Algebra
from trainer.marking.working.claims.expressions import Comparison
from trainer.marking.working.claims.numbers import number_finding
from trainer.marking.working.claims.statements import deduced, is_about_numbers, is_one_value
from trainer.marking.working.finding import FOLLOWS, NEW_FACT, UNDECIDED, Finding
from trainer.marking.working.history import History
from trainer.marking.working.moves.fair import REWRITING, Expression, MoveResult
from trainer.maths.errors import UndefinedError
from trainer.maths.rules import Rules
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import Node, apply, names, signs_chosen, substituted


def link_finding(value: Node, link: Link, history: History, algebra: Algebra) -> Finding:
    """This adds the value to the history's chain."""
    chain, last = history.chain, history.chain.values[-1]
    if not (is_one_value(last) and is_one_value(value)):
        found = UNDECIDED if link == "∝" else collection_finding(last, value, algebra)
    elif not (is_constant(last) and is_constant(value)):
        found = _rewriting(last, value, link, history, algebra)
    elif link == "∝":
        found = FOLLOWS if algebra.setting.rules.up_to else UNDECIDED
    else:
        found = _calculation(value, link, history, algebra)

    is_unbroken = found.status == "follows" and link != "∝"
    history.chain = chain._replace(values=(*chain.values, value) if is_unbroken else (value,))
    if link == "∝":
        history.chain = history.chain._replace(left=None)
    elif chain.left:
        restated = as_statement(apply("=", chain.left, value))
        if is_about_numbers(restated) and names(restated):
            history.add_statement(restated, found.status)
    return found


def _calculation(value: Node, link: Link, history: History, algebra: Algebra) -> Finding:
    chain = history.chain
    found = number_finding(list(filter(is_constant, chain.values)), value, link, algebra)
    is_rounded = rounded_decimals(chain.values[-1]) and rounded_decimals(value)
    if found.status == "wrong" and chain.left and is_rounded and decimal_of(value):
        # A calculator may have kept the figures that `x = 1.609/2 = 0.8047` leaves out.
        claim = apply("=", chain.left, value)
        if deduced(claim, link, history.statements, algebra).status == "follows":
            return FOLLOWS
    return found


def _rewriting(last: Node, value: Node, link: Link, history: History, algebra: Algebra) -> Finding:
    """The value is the same expression, perhaps with numbers put in for some of its letters."""
    is_latest = bool(history.expressions) and history.expressions[-1].value == last
    source = history.expressions[-1] if is_latest else Expression(last)
    if is_latest and names(value):
        rewritten = source._replace(value=value, scale_free=source.scale_free or link == "∝")
        history.expressions = (*history.expressions[:-1], rewritten)

    comparison = Comparison(value, link, source.wording.variable, algebra)
    result = MoveResult(REWRITING, source, last)
    if found := comparison.against(result):
        return found
    if not names(last):
        return NEW_FACT  # The value is being named, as in `7 = RHS`.
    gone, values, setting = names(last) - names(value), history.values(), algebra.setting
    if gone and gone <= values.keys():
        filled = substituted(last, {name: values[name] for name in gone})
        if is_constant(filled) and is_constant(value):
            return number_finding([filled], value, link, algebra)
        result = MoveResult(REWRITING, source._replace(value=filled), filled)
        return comparison.against(result) or comparison.blame([result])
    # The numbers of a named formula, or of one in the learner's own letters, may go unstated.
    if gone and (history.chain.name or (setting.key and gone - {*setting.wanted.symbols})):
        return NEW_FACT
    return comparison.blame([result])


def collection_finding(left: Node, right: Node, algebra: Algebra) -> Finding:
    """For two lists, sets, distributions or values with a ±."""
    if algebra.setting.wanted.kind == "range" and len(ends(left)) == len(ends(right)) == 2:
        left, right = (Node("{}", tuple(ends(each))) for each in (left, right))
    elif any(len(signs_chosen(each)) > 1 for each in (left, right)):
        lists = [members(each) or signs_chosen(each) for each in (left, right)]
        if len(lists[0]) != len(lists[1]):
            return UNDECIDED  # One sign may have been chosen.
        left, right = (Node("{}", tuple(each)) for each in lists)
    elif shape_of(left) != shape_of(right) or left.op == "or" or names(left) != names(right):
        return UNDECIDED
    matcher = matcher_for(Rules(), algebra.evaluator)
    try:
        if max(matcher.item(left, right, True), matcher.item(right, left, True)) >= Fit.COARSE:
            return FOLLOWS
    except UndefinedError:
        return UNDECIDED
    return Finding("wrong", f"{text_of(left)} is not {text_of(right)}.")
