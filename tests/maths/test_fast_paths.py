import random
from fractions import Fraction
from operator import add, mul, sub, truediv

import pytest

from trainer.maths.errors import FormulaError
from trainer.maths.formula import compile_formula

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
            found = formula.evaluate(VALUES)
            assert (found, type(found)) == (value, int if value.denominator == 1 else Fraction)
