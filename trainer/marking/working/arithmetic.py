"""Whether each number of a chain is true of those before it, with rounding allowed for."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from trainer.marking.counterexample import shown
from trainer.marking.kinds.rounding import (
    calculation_fit,
    decimal_of,
    is_true_rounding,
)
from trainer.marking.kinds.shape import is_constant
from trainer.marking.reading.line import Link
from trainer.marking.working.finding import Setting
from trainer.marking.working.wrong_moves import WrongMove, wrong_moves
from trainer.maths.equivalence.expressions import agree, has_i
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.floats import as_float
from trainer.maths.evaluate.numeric import approximate
from trainer.maths.rationals import EXACT
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import Node


class Arithmetic:
    """Compares constants. `earlier` holds the values for which a calculation may stand."""

    def __init__(self, setting: Setting, earlier: Iterable[Node] = ()) -> None:
        self.evaluator, self.digits = setting.evaluator(), setting.rules.digits
        key = setting.key
        self.earlier = (
            [*earlier, key] if key and is_constant(key) and not has_i(key) else list(earlier)
        )

    def first_false(
        self, values: Sequence[Node], links: Sequence[Link]
    ) -> tuple[Node, Node] | None:
        """The first value that is not true of the most exact one before it, after that one."""
        source, sources = values[0], [values[0]]
        for link, value in zip(links[1:], values[1:], strict=True):
            if not self.is_true_of(sources, value, link):
                return source, value
            if _fineness(value) >= _fineness(source):
                source = value
                sources.append(value)
        return None

    def is_true_of(self, sources: Sequence[Node], value: Node, link: Link) -> bool:
        """`sources` are the calculations so far, which all stand for one value."""
        latest = sources[-1]
        if any(self.are_equal(source, value) for source in reversed(sources)):
            return True
        if has_i(latest, value):
            return False
        meant = [*sources, *(each for each in self.earlier if self.stands_for(latest, each))]
        return any(
            self.are_equal(each, value)
            or is_true_rounding(approximate(each), value, link == "≈")
            or self.stands_for(value, each)
            for each in meant
        ) or (len(sources) == 1 and is_true_rounding(approximate(value), latest, link == "≈"))

    def are_equal(self, left: Node, right: Node) -> bool:
        one, other = self.evaluator.constant(left), self.evaluator.constant(right)
        if type(one) in EXACT and type(other) in EXACT:
            return bool(one == other)
        return agree(left, right, self.evaluator)

    def stands_for(self, calculation: Node, value: Node) -> bool:
        if decimal_of(calculation):
            return False
        return bool(calculation_fit(approximate(value), calculation, self.digits, approximate))

    def slip(self, source: Node, value: Node) -> WrongMove | None:
        """The wrong move that makes the value of the calculation before it."""
        for move in wrong_moves(source) if source.args else ():
            with suppress(UndefinedError):
                wrong = move.result
                if self.are_equal(wrong, value) or is_true_rounding(approximate(wrong), value):
                    return move
        return None

    def difference(self, source: Node, value: Node) -> str:
        """Such as "9*7 is 63, not 60."."""
        if decimal_of(source):
            return f"{text_of(source)} is not {text_of(value)}."
        worth, typed = self.evaluator.constant(source), decimal_of(value)
        text = shown(worth)
        if (typed and not worth.imag) or text == text_of(source):
            figures = typed.figures + 1 if typed else 0
            text = f"{as_float(worth):.{min(max(figures, 5), 15)}g}"
        return f"{text_of(source)} is {text}, not {text_of(value)}."


def _fineness(value: Node) -> float:
    """A calculation is finer than any lone decimal, and 0.692 is finer than 0.69."""
    typed = decimal_of(value)
    return -typed.place if typed else float("inf")
