import math
from random import Random

import pytest

from trainer.maths.evaluate.bounds import bounds
from trainer.maths.evaluate.convert import exact_text, latex
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.formula import compile_formula
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse

CURVES = {
    "sin(3x) - cos(x)^2": lambda x: math.sin(3 * x) - math.cos(x) ** 2,
    "x^3/(x^2 + 1) - abs(x - 1)": lambda x: x**3 / (x**2 + 1) - abs(x - 1),
    "log(x) + sqrt(x) + x^(-2)": lambda x: math.log(x) + math.sqrt(x) + x**-2,
    "2^x*acos(x/9) - max(x, 1)": lambda x: 2**x * math.acos(x / 9) - max(x, 1),
    "tan(x)": math.tan,
}


@pytest.mark.parametrize("text", CURVES)
def test_bounds_hold_every_value_in_the_box(text):
    tree, chance, bounded = lowered(parse(text, Dialect())[0]), Random(1), 0
    for _ in range(200):
        low = chance.uniform(-8, 8)
        high = low + chance.choice((0, 0.1, 4))
        if found := bounds(tree, {"x": (low, high)}):
            bounded += 1
            for x in (low, high, *(chance.uniform(low, high) for _ in range(8))):
                assert found[0] <= CURVES[text](x) <= found[1]
    assert bounded > 50


def test_a_sum_that_is_no_polynomial_starts_with_an_added_term():
    key = compile_formula("7/t - 5/(1 - t) - 1", (), {"t": "(0, 1)"}).evaluate({})
    assert exact_text(key).startswith("7/t - ")
    assert latex(key).startswith(r"\frac{7}{t} - ")
