import math
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from trainer import compare
from trainer.maths.errors import FormulaError
from trainer.maths.evaluate.convert import exact_text, latex, literal
from trainer.maths.formula import compile_formula
from trainer.maths.functions import FUNCTIONS

VALUES = {"n": 10, "k": 7, "xs": (3, 1, 2, 2), "A": ((1, 2), (3, 4)), "mode": Fraction(9, 13)}
SYMBOLS = {"theta": "(0, 1)", "x": "real", "y": "real", "t": "positive"}
RESULTS = r"""
(k + 2)/(n + 3) -> 9/13
0.008 -> 1/125
2n k(n - k) -> 420
5% + 2^-1 -> 11/20
8^(2/3) + (-8)^(1/3) -> 2
sqrt(8) -> 2*sqrt(2)
log(8, 2) + log10(1000) -> 6
round(2.345, 2) -> 47/20
round(-2.5) -> -3
round(pi, 2) -> 157/50
mod(-1, 3) + gcd(12, 18) + lcm(4, 6) + n mod 3 -> 21
binomial(n, k) + 3! + gamma(4) + nPr(4, 2) -> 144
B(3, 2) -> 1/12
B(1/2, 1/2) -> pi
0 < k < n and not (k = 8 or n != 10) -> true
sqrt(2) + sqrt(3) = sqrt(5 + 2sqrt(6)) -> true
pi > 3.1416 -> false
k in [1, 7] and k in (0, 8) and "a" != "b" -> true
if(k > n, 1/0, 'it"s') -> 'it"s'
["a", "b"][2] -> "b"
A[2][1] + sort(xs)[4] + position(xs, 2) + count(xs, 2) + len(xs) -> 15
each(i^2, i, range(1, 3)) -> [1, 4, 9]
[sum(xs), prod(xs), max(xs)] -> [8, 12, 3]
[mean(xs), variance(xs), median(xs), mode(xs)] -> [2, 1/2, 2, 2]
dot(xs, xs) -> 18
sum(j^2, j, 1, 4) + prod(j, j, 1, 4) -> 54
sum(1/2^j, j, 1, inf) -> 1
[distinct(9/13, 0.7), distinct(9/13, 0.694)] -> [true, false]
distinct(0.125, 0.12) or distinct(0.999, 1) -> false
[apart_by(1, 0, 2, 4), apart_by(1, 0, 4, 1)] -> [true, false]
Beta(k + 3, n - k + 2) -> Beta(10, 5)
mode = mode(Beta(10, 5)) -> true
pdf(Binomial(3, 1/2), 1) + pdf(Binomial(3, 1/2), 4) -> 3/8
[cdf(Binomial(3, 1/2), 1), cdf(Beta(2, 1), 1/2)] -> [1/2, 1/4]
[cdf(Beta(2, 1), 2), cdf(N(3, 4), 3)] -> [1, 1/2]
theta^(k + 2)*(1 - θ)^4 -> theta^9*(1 - theta)^4
2(x + 1) -> 2*(x + 1)
expand(2(x + 1)^2) -> 2*x^2 + 4*x + 2
factor(2x^2 - 2) -> 2*(x - 1)*(x + 1)
simplify(sin(x)^2 + cos(x)^2) -> 1
apart(2/(x^2 - 1), x) -> 1/(x - 1) - 1/(x + 1)
diff(x^3, x, 2) -> 6*x
diff(x e^x, x) = (x + 1)exp(x) -> true
integrate(exp(-t), t, 0, inf) + integrate(x^2, x, 0, 1) -> 4/3
limit(sin(x)/x, x, 0) + limit(abs(x)/x, x, 0, -1) -> 0
taylor(exp(x), x, 0, 2) -> x^2/2 + x + 1
subs(x^2 + y, x, 3) -> y + 9
solve(9/theta = 4/(1 - theta), theta) -> 9/13
solve(t^2 = 4, t) -> 2
solve(x^2 - 4, x) -> {-2, 2}
roots(x^2, x) -> {0}
solve([x + y = 3, x - y = 1], [x, y]) -> (2, 1)
solve(x^2 < 4, x) -> -2 < x and x < 2
argmax(theta^9*(1 - theta)^4, theta) -> 9/13
argmax(9log(theta) + 4log(1 - theta), theta) -> 9/13
argmax((1 - theta)^4, theta) -> 0
argmin((x - 3)^2/2 + abs(x), x) -> 2
argmin((x - 1/2)^2/2 + abs(x), x) -> 0
argmax(-(x - y)^2, x) -> y
[det(A), trace(A), rank(A), norm([3, 4])] -> [-2, 5, 2, 5]
A*inverse(A) = identity(2) -> true
A^2 - 2transpose(A) -> [[5, 4], [11, 14]]
A*[1, 1] -> [3, 7]
eigenvalues([[2, 1], [1, 2]]) -> {1, 3}
cross([1, 0, 0], [0, 1, 0]) -> [0, 0, 1]
x = ±k -> x = 7 or x = -7
0 < x <= k -> 0 < x <= 7
[0, 1) union (k, inf) -> [0, 1) union (7, inf)
(1 + i)^2 = 2i -> true
"""


def value(source, below=None):
    return compile_formula(source, VALUES, SYMBOLS).evaluate(VALUES, below)


@pytest.mark.parametrize("line", RESULTS.strip().splitlines())
def test_a_formula_gives_its_value_as_text_that_reads_back(line):
    source, expected = line.split(" -> ")
    result = value(source)
    assert literal(result) == expected
    assert value(expected) == result
    assert latex(result)
    if not isinstance(result, bool | str) and "true" not in expected:
        assert compare(expected, exact_text(result)).status == "correct"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("kk + 1", "unknown name 'kk'. Did you mean 'k'?"),
        ("nk", "unknown name 'nk'"),
        ("1/2n", "two meanings. Write 1/2*n or 1/(2*n)"),
        ("randint(1)", "Write randint(low, high)"),
        ("1/(n - 10)", "division by zero"),
        ("x/0", "division by zero"),
        ("sqrt(-1)", "no real square root"),
        ("asin(2)", "no real value"),
        ("log(0)", "positive number"),
        ("xs[0]", "run from 1 to 4"),
        ("xs + 1", "a list and a number"),
        ("'a' * 2", "a number or an expression is needed"),
        ("if(1, 2, 3)", "a condition is needed"),
        ("Beta(0, 1)", "needs a > 0"),
        ("mode(Beta(1, 1))", "division by zero"),
        ("inverse([[1, 2], [2, 4]])", "no inverse"),
        ("diff(x^2, n)", "a symbol is needed"),
        ("integrate(x^x, x)", "no closed form"),
        ("limit(1/x, x, 0)", "two sides differ"),
        ("argmax(x^2, x)", "no single best point"),
        ("randint(1, 2)", "only `vars` may do"),
        ("9^9^9^9", "too large"),
        ("(2x)^(10^12)", "too large"),
        ("sqrt(2)^(10^12)", "too large"),
        ("exp(10^12 log(2))", "too large"),
        ("gamma(10^9 + 1/2)", "too large"),
        ("subs(x^x^x, x, 99)", "too large"),
        ("range(1, 10^9)", "may hold 10,000"),
        ("each(range(1, 200), j, range(1, 200))", "may hold 10,000"),
        ("sum(sum(sum(1, a, 1, 9999), b, 1, 9999), c, 1, 9999)", "too much work"),
    ],
)
def test_a_fault_is_named(source, message):
    with pytest.raises(FormulaError) as raised:
        value(source)
    assert message in str(raised.value)


def test_endless_calculus_is_stopped(monkeypatch):
    monkeypatch.setattr("trainer.maths.evaluate.symbolic.MAX_CALLS", 20_000)
    with pytest.raises(FormulaError, match="too much work"):
        value("expand((x + y + t + 1)^60)")


@pytest.mark.parametrize(
    ("source", "asked", "expected"),
    [
        ("randint(-2, k)", [10], 7),
        ("randstep(0.1, 0.55, 0.1)", [5], Fraction(1, 2)),
        ("choice('a', 'b')", [2], "b"),
        ("choice(xs)", [4], 2),
        ("randints(2, 1, 6)", [6, 6], (6, 6)),
        ("sample(range(1, 5), 2)", [5, 4], (5, 4)),
        ("shuffle([1, 2, 3])", [3, 2, 1], (3, 2, 1)),
    ],
)
def test_a_draw_takes_all_its_chance_from_below(source, asked, expected):
    calls = []
    assert value(source, lambda n: calls.append(n) or n - 1) == expected
    assert calls == asked
    assert compile_formula(source, VALUES, {}).draws


def test_a_formula_knows_its_names_and_a_variable_shadows_a_constant():
    formula = compile_formula("e*gamma + sum(j*x, j, 1, 2)", ["e", "gamma", "unused"], SYMBOLS)
    assert (formula.names, formula.draws) == ({"e", "gamma", "x"}, False)
    assert exact_text(formula.evaluate({"e": 2, "gamma": 3})) == "3*x + 6"


@pytest.mark.parametrize(
    ("family", "low", "high"),
    [
        ("Beta(3, 2)", 0, 1),
        ("N(1, 4)", -30, 30),
        ("Gamma(3, 2)", 0, 40),
        ("Exponential(2)", 0, 30),
        ("Uniform(1, 3)", 1, 3),
        ("Laplace(1, 2)", -60, 60),
        ("Bernoulli(0.7)", 0, None),
        ("Binomial(9, 0.35)", 0, None),
        ("Geometric(0.6)", 1, None),
        ("Poisson(2.5)", 0, None),
    ],
)
def test_a_distributions_properties_agree_with_sums_over_its_density(family, low, high):
    if high is None:
        xs = np.arange(low, 40)
        masses = np.array([float(value(f"pdf({family}, {x})")) for x in xs])
    else:
        step = (high - low) / 6000
        xs = low + step * (np.arange(6000) + 0.5)
        density = compile_formula(f"pdf({family}, x)", (), SYMBOLS)
        masses = step * np.array(density.sample({}, "x", xs.tolist()))
    mean = masses @ xs
    expected = {"mean({})": mean, "variance({})": masses @ (xs - mean) ** 2}
    expected |= {"cdf({}, 1.5)": masses[xs < 1.5].sum(), "1": masses.sum()}
    expected |= {} if "Uniform" in family else {"mode({})": xs[masses.argmax()]}
    for source, number in expected.items():
        assert float(value(source.format(family))) == pytest.approx(number, abs=0.011), source


def test_a_curve_is_nan_where_undefined_and_survives_huge_factors():
    def sample(source, *xs):
        return compile_formula(source, (), SYMBOLS).sample({}, "x", xs)

    np.testing.assert_allclose(sample("log(x)", -1.0, 0.0, math.e), [np.nan, np.nan, 1])
    np.testing.assert_allclose(sample("if(x < 0, 2, x)", -1.0, 3.0), [2, 3])
    peak = math.exp(math.lgamma(1800) - 2 * math.lgamma(900) - 1798 * math.log(2))
    np.testing.assert_allclose(sample("pdf(Beta(900, 900), x)", 0.5), [peak])


@pytest.mark.parametrize("name", [n for n, f in FUNCTIONS.items() if f.sympy and f.fewest == 1])
def test_the_marker_and_sympy_agree_on_each_function(name):
    point = "17/10" if name in ("acosh", "asec", "acsc", "acoth") else "3/10"
    expected = f"{float(value(f'{name}({point})')):.11e}"
    assert compare(f"{name}({point})", expected).status == "correct"


def test_rational_formulas_do_not_load_sympy():
    script = (
        "import sys; from trainer.maths.formula import compile_formula as c;"
        "c('diff(x, x)', (), {'x': '(0, 1)'});"
        "c('mode(Beta(10, 5)) + sqrt(4)', (), {}).evaluate({});"
        "assert not {'sympy', 'mpmath', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_reference_lists_every_function_as_the_table_has_it():
    page = (Path(__file__).parents[2] / "docs" / "formulas.md").read_text(encoding="utf-8")
    rows = dict(
        re.findall(r"^\| `(\w+\(.*\))` \| (.*?) \|$", page.partition("## Functions")[2], re.M)
    )
    assert rows == {function.usage: function.summary for function in FUNCTIONS.values()}
