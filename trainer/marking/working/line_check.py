"""One line's check. It is a statement, an expression or a calculation, and may be several."""

from msgspec.structs import replace

from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.kinds.rounding import decimal_of
from trainer.marking.kinds.shape import is_constant, shape_of
from trainer.marking.reading.line import Line, Link
from trainer.marking.reading.statements import as_statement
from trainer.marking.working.against_key import key_finding
from trainer.marking.working.arithmetic import Arithmetic
from trainer.marking.working.chain import (
    check_chain,
    is_about_numbers,
    is_scalar,
    link_finding,
    numbers_finding,
)
from trainer.marking.working.expression_lines import (
    expression_finding,
    name_of,
    set_to_zero,
    words_of,
    zero_slope,
)
from trainer.marking.working.expressions import DERIVATIVE, moves_named
from trainer.marking.working.finding import FOLLOWS, NEW_FACT, UNDECIDED, Finding, Setting, worse
from trainer.marking.working.history import History
from trainer.marking.working.solving import NO_SOLUTION, holds_at, roots, size
from trainer.marking.working.statements import Deduction, Statement
from trainer.maths.syntax.normalise import undecorated
from trainer.maths.syntax.tree import ZERO, Node, apply, names, number, substituted, symbol

_SIDE_CALCULATION = Finding("follows", "The arithmetic is right.")


class LineCheck:
    """`finding` also moves `history` on to take in the line."""

    def __init__(self, line: Line, history: History, is_last: bool, setting: Setting) -> None:
        self.line, self.before, self.is_last, self.setting = line, history, is_last, setting
        self.history = replace(history, last=line, left_side=None)

    def finding(self) -> Finding:
        line, before = self.line, self.before
        if line.is_statement:
            return self.statement(line.values[0], "=")
        if line.values[-1] == Node("{}") and before.statements:
            return self.statement(NO_SOLUTION, "=")
        if line.continues and before.last and not before.last.is_statement:
            return self.continuation(before.last)
        values, links = line.values, line.links
        found, equation_at = check_chain(
            values, links, self.may_solve(), self.meant(), self.setting
        )
        if found.status == "wrong" and self.is_contradiction():
            return Finding("follows", "There is no solution.")
        head = self.head() if equation_at is None else self.equation_in_chain(equation_at)
        if head.kind == "new" and len(values) > 1 and equation_at is None:
            head = _SIDE_CALCULATION
        return worse(found, head)._replace(own_links=found.status)

    def is_contradiction(self) -> bool:
        """Whether a false line such as `2 = 5` is what an equation with no solution comes to."""
        if self.line.letters or not self.before.ends_in_statement:
            return False
        previous = self.before.statements[-1].tree
        return len(names(previous)) == 1 and roots(previous, min(names(previous))) == ()

    def may_solve(self) -> bool:
        """Whether the line can be an equation, and not only a chain of equal values."""
        line, wanted = self.line, self.setting.wanted
        if line.label and names(line.values[-1]):
            return False
        if wanted.kind != "expression" or self.setting.key is None:
            return True
        return not names(*line.values) <= {*wanted.variables} or line.values[-1].value == 0

    def meant(self) -> list[Node]:
        """The earlier values for which a calculation in decimals may stand."""
        return [number(value) for value in self.before.roundings.values()]

    def equation_in_chain(self, at: int) -> Finding:
        """Such as `2x = 3 + 5 = 8`, or `f'(x) = 2x - 4 = 0`, whose start is a move of its own."""
        values, link = self.line.values, self.line.links[at]
        start = self.expression(values[0], values[at - 1]) if self.line.label else FOLLOWS
        found = self.equation(values[at - 1], values[at:], link)
        if start.kind == "new":
            return found if found.status == "wrong" else start
        return worse(start, found)

    def head(self) -> Finding:
        """The check of the chain's first value against the earlier lines."""
        line, side = self.line, self.side()
        first, link = line.values[0], line.links[0]
        if side and self.is_equation(side):
            history, found = self.history, self.equation(side, line.values, link)
            is_variant = line.label and side != line.label.side and "_" in line.label.text
            if found.status == "wrong" and is_variant and not self.is_last:  # as θ_MLE may be
                self.history = history
                return NEW_FACT
            return found
        if not is_scalar(first):
            found = self.collection()
        elif is_constant(first):
            found = self.calculation()
        else:
            found = self.expression(first, line.values[-1])
        is_moved = moves_named(words_of(self.line)) and self.before.quantities
        if side and link != "∝" and is_scalar(first) and not is_moved:
            return self.definition(side, found)
        return found

    def side(self) -> Node | None:
        """The label as the side of an equation. `θ_MAP` and `θ̂` are θ once that is in play."""
        label, letters = self.line.label, self.before.letters()
        if not label or not label.side:
            return None
        if label.symbol and label.symbol not in letters:
            plain = undecorated(label.symbol)
            if plain in letters and not names(*self.line.values) & {plain}:
                return symbol(plain)
        return label.side

    def is_equation(self, side: Node) -> bool:
        """Whether a labelled line says something of unknowns, and does not just name a value."""
        values, before = self.line.values, self.before
        if self.line.links[0] == "∝":
            return False
        if names(side) & names(*values):
            return True
        names_a_move = bool(moves_named(words_of(self.line)))
        if names(*values) and is_scalar(values[0]):
            renames = any(each.name == name_of(self.line) for each in before.quantities[-1:])
            if renames and not before.ends_in_statement:
                return False
            if names_a_move and any(each.name for each in before.quantities):
                return False
        elif (
            side.op == "name"
            and moves_named(words_of(self.line))
            and side.value not in before.letters()
        ):
            return False
        return not names(side).isdisjoint({*before.letters(), self.setting.wanted.subject})

    def definition(self, side: Node, found: Finding) -> Finding:
        """`y = 2x` names an expression, and is also an equation that later lines may use."""
        statement = apply("=", side, self.line.values[-1])
        if not is_about_numbers(statement):
            return found
        if found.status != "follows" and names(side) <= self.before.letters():
            deduced = self.deduction(statement, "=").finding(self.before.statements)
            found = deduced if deduced.status == "follows" else found
        restates = found.status == "follows" and names(side) <= self.before.letters()
        history = (
            self.history.without(names(statement)) if found.status == "wrong" else self.history
        )
        history = history.with_statement(Statement(statement, is_premise=not restates))
        self.history = replace(
            history, left_side=side, ends_in_statement=not names(statement.args[1])
        )
        return self.keyed(statement, found)

    def equation(self, side: Node, values: tuple[Node, ...], link: Link) -> Finding:
        """The first value must follow. The last is the one that later lines work from."""
        first = as_statement(apply("=", side, values[0]))
        last = as_statement(apply("=", side, values[-1]))
        found = self.statement(first, link)
        if last != first and is_about_numbers(first) and is_about_numbers(last):
            self.restate(last)
        self.history = replace(self.history, left_side=side)
        return found

    def restate(self, statement: Node) -> None:
        """Take in a statement that is the latest one with its right side worked out."""
        roundings = dict(self.history.roundings)
        earlier = [s for each in self.history.statements[-1:] for s in stated_solutions(each.tree)]
        pairs = zip(earlier, stated_solutions(statement), strict=False)
        for exact, rounded in pairs if not self.setting.imaginary else ():
            for one, other in zip(exact.values(), rounded.values(), strict=False):
                if size(one) != size(other):
                    roundings[size(other)] = roundings.get(size(one), size(one))
        history = self.history.with_statement(Statement(statement, is_premise=False))
        self.history = replace(history, roundings=roundings)

    def deduction(self, claim: Node, link: Link) -> Deduction:
        return Deduction(claim, link, self.is_last, dict(self.history.roundings), self.setting)

    def statement(self, claim: Node, link: Link) -> Finding:
        history, deduction = self.history, self.deduction(claim, link)
        if not is_about_numbers(claim):
            return UNDECIDED
        if not names(claim) and claim != NO_SOLUTION:
            return FOLLOWS if holds_at(claim, {}) else Finding("wrong", "It is not true.")
        found = deduction.finding(history.statements) if history.statements else NEW_FACT
        if found.status == "unchecked" and history.quantities:
            deduction = self.deduction(claim, link)
            zeroed, premise = set_to_zero(deduction, history.quantities, self.setting)
            if premise:
                history = history.with_statement(premise)
            found = found if zeroed.kind == "new" else zeroed
        is_premise = found.status != "follows"
        found = self.keyed(claim, found)
        if found.status == "wrong":
            history = history.without(names(claim))
        history = history.with_statement(Statement(claim, is_premise))
        self.history = replace(history, roundings=deduction.roundings)
        return found

    def keyed(self, claim: Node, found: Finding) -> Finding:
        """The key decides what the earlier lines cannot. It judges the answer itself elsewhere."""
        if found.status != "unchecked" or (self.is_last and self.line.gives_value):
            return found
        return key_finding(claim, self.setting) or found

    def expression(self, first: Node, last: Node) -> Finding:
        found, quantity = expression_finding(self.line, first, self.before, self.setting)
        scale_free = quantity.scale_free or "∝" in self.line.links
        quantity = quantity._replace(value=last, name=name_of(self.line), scale_free=scale_free)
        if names(last):
            self.history = self.history.with_quantity(quantity)
        return found

    def calculation(self) -> Finding:
        """For a chain that starts with a number."""
        line, before, name = self.line, self.before, name_of(self.line)
        values, link = line.values, line.links[0] or "="
        if name:
            self.history = replace(
                self.history, named_numbers={**before.named_numbers, name: values}
            )
            if earlier := before.named_numbers.get(name):
                return self.numbers(earlier, values[0], link)
        claims_a_move = DERIVATIVE in moves_named(words_of(self.line))
        if before.quantities and (claims_a_move or not (name or before.ends_in_statement)):
            return self.value_of_expression()
        if line.label:
            return NEW_FACT
        if before.ends_in_statement and (found := self.unlabelled_solution()):
            return found
        last = before.last
        if last is None or not all(map(is_constant, last.values)):
            return NEW_FACT
        found = self.numbers(last.values, values[0], link)
        is_open = not last.label and (len(last.values) == 1 or not decimal_of(last.values[-1]))
        # Under a key, one calculation after another may each be a part of the answer.
        is_claimed = self.setting.key is None or last.gives_lone_number or found.slip
        if found.status == "follows" or (is_open and is_claimed and len(values) == 1):
            return found
        return NEW_FACT

    def numbers(self, earlier: tuple[Node, ...], value: Node, link: Link) -> Finding:
        """A value is held against the last of the earlier ones, and against the most exact."""
        arithmetic = Arithmetic(self.setting, self.meant())
        found = numbers_finding((earlier[-1], value), ("", link), arithmetic)
        if found.status == "wrong" and len(earlier) > 1:
            sources = [each for each in earlier if not decimal_of(each)] or [earlier[0]]
            return FOLLOWS if arithmetic.is_true_of(sources, value, link) else found
        return found

    def value_of_expression(self) -> Finding:
        """A number after an expression is its value, its derivative, or where it is zero."""
        value, latest = self.line.values[0], self.before.quantities[-1]
        found = self.expression(value, value)
        if found.status == "follows":
            return found
        if self.line.label and value.value == 0 and (premise := zero_slope(latest, self.setting)):
            self.history = self.history.with_statement(premise)
            return Finding("follows", "By setting the derivative to zero.")
        has_one_unknown = not self.line.label and len(names(latest.value)) == 1
        if has_one_unknown and (solved := self.unlabelled_solution(min(names(latest.value)))):
            return solved
        return found if self.setting.key is None and not self.before.values() else NEW_FACT

    def unlabelled_solution(self, name: str | None = None) -> Finding | None:
        """`3` after `2x = 6`. Unless x is the subject, it may be some other quantity."""
        unknowns = {name} if name else names(self.before.statements[-1].tree)
        if len(unknowns) != 1:
            return None
        history = self.history
        found = self.equation(symbol(min(unknowns)), self.line.values, self.line.links[0] or "=")
        is_subject = self.setting.wanted.subject in unknowns and len(self.line.values) == 1
        is_answer = self.is_last and is_subject and self.line.gives_lone_number
        if found.status == "follows" or is_answer:
            return found
        self.history = history
        return None

    def collection(self) -> Finding:
        """For a list, a set, a distribution and the like."""
        value, last = self.line.values[0], self.before.last
        if self.before.ends_in_statement and not self.line.label and not names(value):
            return self.unlabelled_solution() or NEW_FACT
        if last and shape_of(last.values[-1]) == shape_of(value):
            found = link_finding(last.values[-1], value, "=", self.setting)
            return found if found.status == "follows" else NEW_FACT
        return NEW_FACT

    def continuation(self, last: Line) -> Finding:
        """A line that opens with a sign lengthens the chain of the line before."""
        line, before = self.line, self.before
        tail, first, link = last.values[-1], line.values[0], line.links[0]
        is_slope = bool(before.quantities) and before.quantities[-1].is_derivative
        may_solve = is_slope and line.values[-1].value == 0
        found, at = check_chain(line.values, line.links, may_solve, self.meant(), self.setting)
        if is_constant(tail) and is_constant(first):
            run = tuple(value for value in last.values if is_constant(value))
            head = self.numbers(run, first, link)
        elif is_slope and first.value == 0:
            head, at = FOLLOWS, 0
        elif before.quantities and before.quantities[-1].value == tail and is_scalar(first):
            worked_out = line.values[at - 1] if at else line.values[-1]
            head = self.substitution(last) or self.expression(first, worked_out)
        else:
            head = link_finding(tail, first, link, self.setting)
        joined = replace(
            last, values=(*last.values, *line.values), links=(*last.links, *line.links)
        )
        self.history = replace(self.history, last=joined, left_side=before.left_side)
        if at is not None:
            self.statement(apply("=", (tail, *line.values)[at], ZERO), "=")
        elif before.left_side and link != "∝":
            statement = as_statement(apply("=", before.left_side, line.values[-1]))
            if not is_about_numbers(statement):
                return UNDECIDED
            if head.status == "follows":
                self.restate(statement)
            else:
                history = self.history.without(names(statement))
                self.history = history.with_statement(Statement(statement, is_premise=True))
            self.history = replace(self.history, ends_in_statement=before.ends_in_statement)
        if is_constant(line.values[-1]) and (name := name_of(last)):
            run = tuple(filter(is_constant, joined.values))
            self.history = replace(self.history, named_numbers={**before.named_numbers, name: run})
        return worse(found, head)._replace(own_links=found.status)

    def substitution(self, last: Line) -> Finding | None:
        """`= 9/13` after a formula puts numbers in for letters, which may not have been stated."""
        formula, first, values = last.values[-1], self.line.values[0], self.before.values()
        gone = names(formula) - names(first)
        if not gone or link_finding(formula, first, "=", self.setting).status == "follows":
            return None
        if gone <= values.keys():
            filled = substituted(formula, {name: values[name] for name in gone})
            links: tuple[Link, ...] = ("", self.line.links[0])
            found = check_chain((filled, first), links, False, (), self.setting).finding
        elif last.label or (self.setting.key and gone - {*self.setting.wanted.symbols}):
            found = NEW_FACT
        else:
            return None
        if names(first):
            quantity = self.before.quantities[-1]._replace(value=self.line.values[-1])
            self.history = self.history.with_quantity(quantity)
        return found
