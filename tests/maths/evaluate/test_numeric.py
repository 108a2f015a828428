import math

import mpmath
import pytest

from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.floats import curve
from trainer.maths.evaluate.numeric import Evaluator, approximate
from trainer.maths.functions import FUNCTIONS, Function
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.tree import apply, number, symbol


def value(text):
    return Evaluator({}).constant(parse(text, Dialect())[0])


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("1 - Phi(30)", lambda: mpmath.ncdf(-30)),
        ("1 - cos(10^-80)", lambda: mpmath.mpf(10) ** -160 / 2),
        ("sin(10^100)", lambda: mpmath.sin(mpmath.mpf(10) ** 100)),
        ("(-2)^(1/3)", lambda: -mpmath.cbrt(2)),
        ("binomial(1/2, 3)", lambda: mpmath.mpf(1) / 16),
    ],
)
def test_fifty_figures_survive_cancellation(text, wanted):
    with mpmath.workdps(200):
        assert abs(mpmath.mpf(value(text)) / wanted() - 1) < mpmath.mpf(10) ** -50


def test_a_whole_number_in_disguise_is_not_rounded_down():
    assert value("floor(log(1000)/log(10))") == 3
    assert value("floor(3 - e^-300)") == 2


@pytest.mark.parametrize("text", ["1/sin(pi)", "tan(pi/2)", "sqrt(1 - pi)", "asin(sqrt(2))"])
def test_what_has_no_real_value_is_undefined(text):
    with pytest.raises(UndefinedError):
        value(text)


def test_one_row_is_enough_for_a_function_that_sympy_and_flint_share(monkeypatch):
    monkeypatch.setitem(FUNCTIONS, "zeta", Function("zeta(x)", "", "zeta"))
    assert float(approximate(apply("zeta", number(2)))) == pytest.approx(math.pi**2 / 6)
    assert curve(apply("zeta", symbol("x")), "x", [4.0]) == [pytest.approx(math.pi**4 / 90)]
