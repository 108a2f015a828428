"""The real solutions of a system of equations, as numbers that can be compared and quoted."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from trainer.marking.counterexample import point_text, shown
from trainer.marking.working.algebra import GLANCE, Algebra, Setting, Solution, linear_parts
from trainer.marking.working.moves.patterns import without
from trainer.maths.errors import UndecidedError
from trainer.maths.evaluate.decimals import decimal_text, ending_decimal
from trainer.maths.evaluate.points import scattered
from trainer.maths.rationals import Rational
from trainer.maths.syntax.tree import ZERO, Node, apply, names, number, over, substituted, symbol

NO_SOLUTION = Node("or")
WHOLE_SETS = 3
_PRIMES = (3, 11, 7, 19, 5, 13, 29, 17, 23, 31)


def solution_text(solution: Solution, algebra: Algebra) -> str:
    """Such as "x = 1.5, y = 2/3"."""
    texts = {}
    for name, tree in sorted(solution.items()):
        value = ending_decimal(algebra.value(tree))
        texts[name] = decimal_text(value) if isinstance(value, Decimal) else shown(value, 5)
    return point_text({name: symbol(text) for name, text in texts.items()})


def arbitrary_values(letters: set[str], setting: Setting) -> Iterator[Solution]:
    """Sets of unrelated values: positive, negative and mixed, where the domains allow.

    They are whole where they can be, since a fraction in an exponent makes solving slow. Two sets
    of fractions come last, for an equation such as `x^2 + y^2 = 1`.
    """
    for turn, signs in enumerate(((1, 1), (-1, -1), (1, -1), (1, 1), (-1, 1))):
        inside, values = scattered(turn, sorted(letters), setting.domains), {}
        for place, name in enumerate(sorted(letters)):
            prime, sign = _PRIMES[(3 * turn + place) % len(_PRIMES)], signs[place % 2]
            liked: list[Rational] = [sign * prime, prime] if turn < WHOLE_SETS else []
            liked += [Fraction(2 * sign, prime), Fraction(2, prime)]
            values[name] = number(next(filter(setting.domain(name).holds, liked), inside[name]))
        yield values


class Solver:
    """Lists solutions. Where equations have letters to spare, it pins those to arbitrary values."""

    def __init__(self, unknown: str, arbitrary: Solution, algebra: Algebra) -> None:
        """The unknown is not pinned while another letter can be."""
        self.unknown, self.arbitrary, self.algebra = unknown, arbitrary, algebra
        self.pins: Solution = {}

    def solutions(self, statements: Sequence[Node]) -> list[Solution]:
        """Those that satisfy every statement. Raises `UndecidedError` if they cannot be listed."""
        return self.solved(statements, names(*statements))

    def solved(self, statements: Sequence[Node], letters: set[str]) -> list[Solution]:
        for index, each in enumerate(statements):
            others = without(statements, index)
            if each.op in ("and", "chain"):
                return self.solved([*each.args, *others], letters)
            if not names(each):
                return self.solved(others, letters) if self.algebra.holds(each, {}) else []
            if len(names(each)) == 1:
                name = min(names(each))
                if (roots := self.algebra.roots(each, name)) is not None:
                    return [x for root in roots for x in self.given(name, root, others, letters)]
        if not letters:
            return [{}]
        for index, each in enumerate(statements):
            others = without(statements, index)
            if each.op == "or" and len(names(each)) > 1:
                return [x for case in each.args for x in self.solved([case, *others], letters)]
            for name in self.in_order(names(each)) if others else ():
                if value := self.isolated(each, name):
                    return self.given(name, value, others, letters)
        if 0 < len(names(*statements)) <= len(statements):
            raise UndecidedError("its solutions cannot be listed")
        name = self.in_order(names(*statements) or letters)[0]
        self.pins[name] = self.arbitrary[name]
        return self.given(name, self.pins[name], statements, letters)

    def in_order(self, letters: set[str]) -> list[str]:
        return sorted(letters, key=lambda name: (name == self.unknown, name))

    def given(
        self, name: str, value: Node, statements: Sequence[Node], letters: set[str]
    ) -> list[Solution]:
        """The solutions in which the letter has this value, which may be in the other letters."""
        filled = [substituted(each, {name: value}) for each in statements]
        self.algebra.pay(GLANCE, *filled)
        rest = self.solved(filled, letters - {name})
        return [{**others, name: substituted(value, others)} for others in rest]

    def isolated(self, equation: Node, name: str) -> Node | None:
        """The letter in terms of the others, if the equation is `a·name + b = 0`.

        Either a or b must be a number other than 0, so that dividing by a loses no solution.
        """
        if not (parts := linear_parts(equation, name)):
            return None
        slope, height = parts
        for part in parts:
            fixed = substituted(part, self.arbitrary)
            if self.algebra.holds(apply("!=", fixed, ZERO), {}) and self.algebra.are_equal(
                part, fixed
            ):
                return apply("neg", over(height, fixed if part is slope else slope))
        return None
