"""Which claims one line makes, going by its label, its signs and the lines before it.

A line is a statement, or a chain of values. A chain's first value may come from earlier lines,
and each later value comes from the one before it, unless the sign between them is an equation's.
"""

from copy import copy
from itertools import pairwise

from trainer.marking.kinds.rounding import decimal_of
from trainer.marking.kinds.shape import is_constant
from trainer.marking.reading.line import Line, Link
from trainer.marking.reading.statements import as_statement
from trainer.marking.working.algebra import Algebra
from trainer.marking.working.claims.against_key import key_finding
from trainer.marking.working.claims.expressions import expression_finding, value_at_point
from trainer.marking.working.claims.links import link_finding
from trainer.marking.working.claims.numbers import number_finding
from trainer.marking.working.claims.statements import (
    deduced,
    is_about_numbers,
    is_one_value,
    state,
)
from trainer.marking.working.claims.zeros import zero_slope
from trainer.marking.working.finding import NEW_FACT, Finding, worst
from trainer.marking.working.history import Chain, History
from trainer.marking.working.moves.named import wording_of
from trainer.marking.working.solving import NO_SOLUTION
from trainer.maths.errors import UndefinedError
from trainer.maths.syntax.normalise import undecorated
from trainer.maths.syntax.tree import Node, apply, names, symbol

_SIDE_CALCULATION = Finding("follows", "The arithmetic is right.")


def line_finding(line: Line, history: History, algebra: Algebra) -> Finding:
    """This adds the line to the history."""
    says_no_solution = line.values[-1] == Node("{}") and history.statements
    if line.is_statement or says_no_solution:
        history.chain = Chain()
        claim = NO_SOLUTION if says_no_solution else line.values[0]
        return _keyed(state(claim, "=", history, algebra), claim, line, algebra)
    return _ChainCheck(line, history, algebra).finding()


def _keyed(found: Finding, claim: Node, line: Line, algebra: Algebra) -> Finding:
    """The key decides what the earlier lines cannot. The answer itself is judged elsewhere."""
    is_answer = algebra.setting.is_last and line.gives_value
    if found.status != "unchecked" or is_answer or not is_about_numbers(claim):
        return found
    return key_finding(claim, algebra) or found


class _ChainCheck:
    """It adds to `history` as it goes, while `before` keeps what the earlier lines said."""

    def __init__(self, line: Line, history: History, algebra: Algebra) -> None:
        self.line, self.history, self.algebra = line, history, algebra
        self.before, self.setting, self.wording = copy(history), algebra.setting, wording_of(line)
        self.continues = line.continues and bool(history.chain.values)

    def finding(self) -> Finding:
        line, history = self.line, self.history
        right_side_at = self.right_side_at()
        from_earlier: list[Finding] = []
        own_links: list[Finding] = []
        for index, (link, value) in enumerate(zip(line.links, line.values, strict=True)):
            if index == right_side_at:
                from_earlier.append(self.equation(history.chain.values[-1], value, link))
            elif index or self.continues:
                found = link_finding(value, link, history, self.algebra)
                (own_links if index else from_earlier).append(found)
            else:
                history.chain, history.opening_line = Chain((value,), self.wording.name), line
                if line.label or right_side_at is None:
                    from_earlier.append(self.opening(value, link))
        if history.chain.name and is_constant(line.values[-1]):
            numbers = tuple(filter(is_constant, history.chain.values))
            history.numbers = {**history.numbers, history.chain.name: numbers}

        links = worst(*own_links)
        if links.status == "wrong" and self.is_contradiction():
            history.chain = Chain()
            return Finding("follows", "There is no solution.")
        if from_earlier == [NEW_FACT] and own_links and right_side_at is None:
            from_earlier = [_SIDE_CALCULATION]
        return worst(*from_earlier, links)._replace(own_links=links.status)

    def right_side_at(self) -> int | None:
        """The position of the value that is the right side of an equation, if one is.

        It is the first that differs from the one before, on a line that may be an equation.
        """
        values, links = self.line.values, self.line.links
        if self.continues:  # Only a derivative is set to zero on a line of its own.
            is_set_to_zero = values[-1].value == 0 and self.follows_derivative()
            return len(values) - 1 if is_set_to_zero else None
        if not self.may_be_equation():
            return None
        for index, (left, right) in enumerate(pairwise(values), 1):
            if links[index] != "∝" and names(left, right) and not self.is_identity(left, right):
                return index
        return None

    def may_be_equation(self) -> bool:
        line, wanted = self.line, self.setting.wanted
        if line.label and names(line.values[-1]):
            return False
        if wanted.kind != "expression" or self.setting.key is None:
            return True
        return line.values[-1].value == 0 or not names(*line.values) <= {*wanted.variables}

    def is_identity(self, left: Node, right: Node) -> bool:
        try:
            return (
                is_one_value(left) and is_one_value(right) and self.algebra.are_equal(left, right)
            )
        except UndefinedError:
            return False

    def follows_derivative(self) -> bool:
        return bool(self.before.expressions) and self.before.expressions[-1].is_derivative

    def is_contradiction(self) -> bool:
        """Whether a false line such as `2 = 5` is what an equation with no solution comes to."""
        is_bare = not (self.line.label or self.line.letters or self.continues)
        if not (is_bare and self.before.ends_in_statement):
            return False
        return deduced(NO_SOLUTION, "=", self.before.statements, self.algebra).status == "follows"

    def equation(self, left: Node, right: Node, link: Link) -> Finding:
        self.history.chain = self.history.chain._replace(left=left, values=(right,))
        claim = as_statement(apply("=", left, right))
        found = state(claim, link, self.history, self.algebra)
        return _keyed(found, claim, self.line, self.algebra)

    def opening(self, value: Node, link: Link) -> Finding:
        """The check of a chain's first value against the earlier lines."""
        if found := value_at_point(self.wording, value, link, self.before, self.algebra):
            return found
        side = self.side()
        if side and link != "∝" and self.is_unknown(side):
            return self.solution(side, must_follow=self.is_variant(side)) or NEW_FACT
        if not is_one_value(value):
            may_solve = self.before.ends_in_statement and not (self.line.label or names(value))
            return (self.unlabelled_solution() if may_solve else None) or NEW_FACT
        found = self.number(value, link) if is_constant(value) else self.expression(value)
        is_moved = self.wording.names_a_move and self.before.expressions
        if side and link != "∝" and not is_moved:
            return self.definition(side, value, found)
        return found

    def side(self) -> Node | None:
        """The label as the side of an equation. `θ_MAP` and `θ̂` are θ once that is in play."""
        label, letters = self.line.label, self.before.letters()
        if self.wording.order and self.wording.variable:
            return None  # `dy/dx` is no quotient.
        if label and label.symbol and label.symbol not in letters:
            plain = undecorated(label.symbol)
            if plain in letters and plain not in names(*self.line.values):
                return symbol(plain)
        return label.side if label else None

    def is_variant(self, side: Node) -> bool:
        """Whether it may be another quantity than θ, as `θ_MLE` may on the way to the answer."""
        label = self.line.label
        return bool(label and side != label.side and "_" in label.text and not self.setting.is_last)

    def is_unknown(self, side: Node) -> bool:
        """Whether a label is something being solved for, and not just a name for the value."""
        first, before, wording = self.line.values[0], self.before, self.wording
        if names(side) & names(*self.line.values):
            return True
        if names(*self.line.values) and is_one_value(first):
            latest = before.expressions[-1].wording.name if before.expressions else ""
            if wording.name == latest and not before.ends_in_statement:
                return False  # It rewrites that expression.
            if wording.names_a_move and any(each.wording.name for each in before.expressions):
                return False  # As `ln y` does, it takes the logarithm of one.
        return not names(side).isdisjoint({*before.letters(), self.setting.wanted.subject})

    def expression(self, value: Node) -> Finding:
        found, expression = expression_finding(self.line, self.wording, self.before, self.algebra)
        if names(value):
            self.history.add_expression(expression)
        return found

    def definition(self, side: Node, value: Node, found: Finding) -> Finding:
        """`y = 2x` names an expression, and is also an equation that later lines may use."""
        statement = apply("=", side, value)
        if not is_about_numbers(statement):
            return found
        self.history.chain = self.history.chain._replace(left=side)
        is_in_play = names(side) <= self.before.letters()
        self.history.add_statement(statement, found.status if is_in_play else "given")
        self.history.ends_in_statement = not names(value)
        return _keyed(found, statement, self.line, self.algebra)

    def number(self, value: Node, link: Link) -> Finding:
        line, before, wording = self.line, self.before, self.wording
        if wording.name in before.numbers:
            return number_finding(before.numbers[wording.name], value, link, self.algebra)
        if before.expressions and line.label and value.value == 0 and not wording.point:
            names_slope = wording.order > 0 or (self.follows_derivative() and not line.label.side)
            return zero_slope(self.history, self.algebra) if names_slope else NEW_FACT
        is_bare = not (line.label or before.ends_in_statement)
        if before.expressions and (is_bare or wording.order > 0):
            return self.value_of_expression(value)
        if line.label:
            return NEW_FACT
        if before.ends_in_statement and (found := self.unlabelled_solution()):
            return found
        return self.next_calculation(value, link)

    def next_calculation(self, value: Node, link: Link) -> Finding:
        """A bare number after a chain of numbers may carry it on, or may start another."""
        earlier, opening = self.before.chain.values, self.before.opening_line
        if not (earlier and opening and all(map(is_constant, earlier))):
            return NEW_FACT
        found = number_finding(earlier, value, link, self.algebra)
        is_worked_out = len(earlier) > 1 and decimal_of(earlier[-1])
        is_finished = opening.label or self.before.chain.left or is_worked_out
        # Under a key, one calculation after another may each be a part of the answer.
        carries_on = self.setting.key is None or opening.gives_lone_number or found.slip
        is_blamed = carries_on and not is_finished and len(self.line.values) == 1
        return found if found.status == "follows" or is_blamed else NEW_FACT

    def value_of_expression(self, value: Node) -> Finding:
        """A number after an expression is its value, its derivative, or a root of it."""
        found = self.expression(value)
        if found.status == "follows":
            return found
        if any(each.wording.name == self.wording.name != "" for each in self.before.expressions):
            return NEW_FACT  # `dy/dx = 12` after `dy/dx = 3x^2` poses a problem.
        if not self.line.label and (solved := self.unlabelled_solution()):
            return solved
        return found if self.setting.key is None and not self.before.values() else NEW_FACT

    def unlabelled_solution(self) -> Finding | None:
        """`3` after `2x = 6`. Unless it is the answer for x, it may be some other quantity."""
        line, before = self.line, self.before
        ends = before.ends_in_statement
        unknowns = names(before.statements[-1].tree if ends else before.expressions[-1].value)
        if len(unknowns) != 1:
            return None
        is_for_subject = self.setting.is_last and self.setting.wanted.subject in unknowns
        is_answer = is_for_subject and len(line.values) == 1 and line.gives_lone_number
        return self.solution(symbol(min(unknowns)), must_follow=not is_answer)

    def solution(self, unknown: Node, must_follow: bool) -> Finding | None:
        """Take the first value as the unknown's. None if it must follow to be so, and does not."""
        value, link = self.line.values[0], self.line.links[0]
        claim = as_statement(apply("=", unknown, value))
        if must_follow and state(claim, link, copy(self.history), self.algebra).status != "follows":
            return None
        return self.equation(unknown, value, link)
