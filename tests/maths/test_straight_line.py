import random
from fractions import Fraction
from operator import add, mul, sub, truediv

import pytest

from trainer.maths.errors import FormulaError
from trainer.maths.formula import compile_formula
from trainer.maths.straight_line import Arithmetic

VALUES = {"a": 3, "b": Fraction(-2, 7), "c": 0, "d": 7**400}
OPERATIONS = {"+": add, "-": sub, "*": mul, "/": truediv}


def calculation(chance, depth):
    """Its text, and its value by Python's own fractions, or None if it divides by zero."""
    if not depth:
        text = chance.choice([*VALUES, "2", "0.25"])
        return text, Fraction(VALUES.get(text, text))
    sign = chance.choice([*OPERATIONS])
    (left, x), (right, y) = (calculation(chance, chance.randrange(depth)) for _ in range(2))
    undefined = x is None or y is None or (sign == "/" and not y)
    return f"({left} {sign} {right})", None if undefined else OPERATIONS[sign](x, y)


def test_arithmetic_agrees_with_pythons_fractions():
    chance = random.Random(0)
    for _ in range(400):
        text, value = calculation(chance, 4)
        formula = compile_formula(text, VALUES, {})
        if value is None:
            with pytest.raises(FormulaError, match="zero"):
                formula.evaluate(VALUES)
        else:
            for _ in range(2):  # The first time finds out that b is not whole.
                found = formula.evaluate(VALUES)
                assert (found, type(found)) == (value, int if value.denominator == 1 else Fraction)


def arithmetic(**sources):
    known = [*VALUES, *sources]
    return Arithmetic({n: compile_formula(text, known, {}).tree for n, text in sources.items()})


def test_later_formulas_use_earlier_ones_and_functions():
    together = arithmetic(x="a/4", y="sqrt(a + 1) x^2 - binomial(a, 2)")
    assert together.results(VALUES) == {"x": Fraction(3, 4), "y": Fraction(-15, 8)}


def test_an_input_may_be_whole_in_one_draw_and_not_in_the_next():
    half = arithmetic(x="a/2")
    found = [half.results({"a": a}) for a in (4, Fraction(1, 3), Fraction(1, 3), 4)]
    assert found == [{"x": 2}, {}, {"x": Fraction(1, 6)}, {"x": 2}]


@pytest.mark.parametrize(
    "text", ["1/(1/c)", "(1/c)^0", "sqrt(a)", "d + 1", "a^99", "a*" * 200 + "a"]
)
def test_what_is_undefined_irrational_or_long_has_no_result(text):
    assert arithmetic(x="a + 1", y=text).results(VALUES) == {}


def test_a_truth_value_is_not_a_number():
    assert arithmetic(x="a + 1").results({"a": True}) == {}
