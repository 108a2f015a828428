"""Whether a number is true of those before it in a chain, with rounding allowed for."""

from collections.abc import Sequence

from trainer.marking.counterexample import shown
from trainer.marking.kinds.rounding import calculation_fit, decimal_of, is_true_rounding
from trainer.marking.kinds.shape import is_constant
from trainer.marking.reading.line import Link
from trainer.marking.working.algebra import Algebra
from trainer.marking.working.finding import FOLLOWS, Finding
from trainer.marking.working.moves.wrong import slip_giving, wrong_moves
from trainer.maths.equivalence.expressions import has_i
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.floats import as_float
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import Node


def number_finding(chain: Sequence[Node], value: Node, link: Link, algebra: Algebra) -> Finding:
    sources = _without_roundings(chain)
    source = sources[-1]
    try:
        if _is_true_of(sources, value, link, algebra):
            return FOLLOWS
    except UndefinedError as error:
        return Finding("wrong", f"It has no value: {error}.")

    def gives_value(result: Node) -> bool:
        return algebra.are_equal(result, value) or is_true_rounding(algebra.value(result), value)

    slip = slip_giving(wrong_moves(source), gives_value, algebra) if source.args else None
    return Finding("wrong", _difference(source, value, algebra)).naming(slip)


def stands_for(calculation: Node, value: Node, algebra: Algebra) -> bool:
    """Whether a calculation in decimals, such as 5.0278/0.8611, comes to the value."""
    if decimal_of(calculation):
        return False
    digits = algebra.setting.rules.digits
    return bool(calculation_fit(algebra.value(value), calculation, digits, algebra.value))


def _without_roundings(chain: Sequence[Node]) -> list[Node]:
    """Each value is held against the most exact before it, so 0.649 = 0.65 = 0.7 is false."""
    kept = [chain[0]]
    for value in chain[1:]:
        if _fineness(value) >= _fineness(kept[-1]):
            kept.append(value)
    return kept


def _fineness(value: Node) -> float:
    """A calculation is finer than any lone decimal, and 0.692 is finer than 0.69."""
    typed = decimal_of(value)
    return -typed.place if typed else float("inf")


def _is_true_of(sources: Sequence[Node], value: Node, link: Link, algebra: Algebra) -> bool:
    """`sources` are the calculations so far, which all stand for one value."""
    latest, key = sources[-1], algebra.setting.key
    if any(algebra.are_equal(source, value) for source in reversed(sources)):
        return True
    is_scaled = latest.op == "mul" and any(factor.value == 100 for factor in latest.args)
    if is_scaled and value.op == "percent" and _is_true_of(sources, value.args[0], link, algebra):
        return True  # as in `1/4 × 100 = 25%`
    if has_i(latest, value):
        return False
    if len(sources) == 1 and is_true_rounding(algebra.value(value), latest, link == "≈"):
        return True  # The rounding may come first, as in `0.69 = 9/13`.
    if key and is_constant(key) and not has_i(key) and stands_for(latest, key, algebra):
        sources = [*sources, key]
    return any(
        algebra.are_equal(source, value)
        or is_true_rounding(algebra.value(source), value, link == "≈")
        or stands_for(value, source, algebra)
        for source in sources
    )


def _difference(source: Node, value: Node, algebra: Algebra) -> str:
    """Such as "9*7 is 63, not 60."."""
    if decimal_of(source):
        return f"{text_of(source)} is not {text_of(value)}."
    worth, typed = algebra.evaluator.constant(source), decimal_of(value)
    text = shown(worth)
    if (typed and not worth.imag) or text == text_of(source):
        figures = typed.figures + 1 if typed else 0
        text = f"{as_float(worth):.{min(max(figures, 5), 15)}g}"
    return f"{text_of(source)} is {text}, not {text_of(value)}."
