"""Distributions and sample statistics, against SciPy and NumPy."""

from fractions import Fraction

import numpy as np
import pytest
from flint import arb, ctx
from scipy import stats

from trainer.deck.variants.rng import seeded
from trainer.maths import special
from trainer.maths.errors import FormulaError
from trainer.maths.evaluate.convert import as_rational
from trainer.maths.formula import compile_formula

CONTINUOUS = {
    "N(100, 225)": stats.norm(100, 15),
    "StudentT(1)": stats.t(1),
    "StudentT(18)": stats.t(18),
    "StudentT(17.3)": stats.t(17.3),
    "StudentT(400)": stats.t(400),
    "ChiSquared(1)": stats.chi2(1),
    "ChiSquared(8)": stats.chi2(8),
    "ChiSquared(301)": stats.chi2(301),
    "FisherF(1, 5)": stats.f(1, 5),
    "FisherF(4, 37)": stats.f(4, 37),
    "Beta(0.5, 0.5)": stats.beta(0.5, 0.5),
    "Beta(90.5, 40)": stats.beta(90.5, 40),
    "Gamma(2.5, 4)": stats.gamma(2.5, scale=1 / 4),
    "Exponential(3)": stats.expon(scale=1 / 3),
    "Uniform(2, 7)": stats.uniform(2, 5),
    "Laplace(1, 2)": stats.laplace(1, 2),
}
DISCRETE = {
    "Bernoulli(0.3)": stats.bernoulli(0.3),
    "Binomial(20, 0.35)": stats.binom(20, 0.35),
    "Binomial(10000, 0.31)": stats.binom(10000, 0.31),
    "Geometric(0.2)": stats.geom(0.2),
    "Poisson(4.5)": stats.poisson(4.5),
}


def value(source, seed=""):
    return compile_formula(source, (), {}).evaluate({}, seeded(seed))


def near(source, expected):
    return float(as_rational(value(source))) == pytest.approx(expected, rel=1e-9, abs=0)


@pytest.mark.parametrize(("name", "theirs"), CONTINUOUS.items())
def test_quantiles_and_their_tails(name, theirs):
    for p in (1e-12, 0.025, 0.4):
        assert near(f"quantile({name}, {p})", theirs.ppf(p))
        if "FisherF" in name and p < 0.01:  # SciPy subtracts this p from 1, and loses its digits.
            continue
        assert near(f"quantile({name}, 1 - {p})", theirs.isf(p))
    for x in (float(f"{theirs.ppf(p):.4g}") for p in (0.02, 0.45, 0.9)):
        assert near(f"cdf({name}, {x})", theirs.cdf(x))
        assert near(f"1 - cdf({name}, {x})", theirs.sf(x))
        assert near(f"pdf({name}, {x})", theirs.pdf(x))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("1 - cdf(N(0, 1), 30)", stats.norm.sf(30)),
        ("1 - cdf(StudentT(200), 60)", stats.t.sf(60, 200)),
        ("cdf(StudentT(10^6), -30)", stats.t.cdf(-30, 10**6)),
        ("1 - cdf(ChiSquared(3), 1200)", stats.chi2.sf(1200, 3)),
        ("cdf(ChiSquared(300), 10)", stats.chi2.cdf(10, 300)),
        ("1 - cdf(FisherF(6, 90), 5000)", stats.f.sf(5000, 6, 90)),
        ("1 - cdf(Binomial(10000, 0.31), 4500)", stats.binom.sf(4500, 10000, 0.31)),
        ("cdf(Poisson(20000), 17000)", stats.poisson.cdf(17000, 20000)),
        ("cdf(Beta(5000, 7000), 0.3512)", stats.beta.cdf(0.3512, 5000, 7000)),
        ("quantile(N(0, 1), 1e-250)", stats.norm.ppf(1e-250)),
        ("quantile(StudentT(9), 1e-100)", stats.t.ppf(1e-100, 9)),
        ("quantile(ChiSquared(7), 1 - 1e-60)", stats.chi2.isf(1e-60, 7)),
    ],
)
def test_far_into_the_tails(source, expected):
    assert near(source, expected)


@pytest.mark.parametrize(("name", "theirs"), DISCRETE.items())
def test_quantiles_on_whole_numbers(name, theirs):
    for p in (0.025, 0.5, 0.99):
        assert value(f"quantile({name}, {p})") == theirs.ppf(p)


@pytest.mark.parametrize("name", ["StudentT(18)", "ChiSquared(8)", "FisherF(4, 37)"])
def test_moments(name):
    assert near(f"mean({name})", CONTINUOUS[name].mean())
    assert near(f"sd({name})", CONTINUOUS[name].std())


def test_a_ball_holds_the_true_value_at_any_precision():
    with ctx.workprec(2000):
        found = special.t_quantile(arb(39) / 40, arb(1))
        assert found.overlaps((arb.pi() * 19 / 40).tan())
        assert found.rel_accuracy_bits() > 1900


def test_a_closed_form_stays_exact():
    assert value("cdf(Beta(2, 2), 0.25)") == Fraction(5, 32)
    assert value("quantile(StudentT(7), 0.5)") == 0
    assert value("quantile(Binomial(2, 0.5), 0.75)") == 1


def test_a_value_with_no_closed_form_serves_in_further_formulas():
    critical = "quantile(StudentT(9), 0.975)"
    assert value(f"round(10 + {critical} * 3/sqrt(10), 3)") == Fraction("12.146")
    assert value(f"2.262 < {critical} < 2.263 and max({critical}, 3) = 3") is True
    assert near(f"cdf(StudentT(9), {critical})", 0.975)


def test_sample_statistics():
    xs, ys = [2.5, 3, 7.25, 1, 9, 4], [1, 4, 6, 0.5, 12, 3]
    assert near(f"sd({xs})", np.std(xs))
    assert near(f"sample_sd({xs})", np.std(xs, ddof=1))
    assert near(f"sample_variance({xs})", np.var(xs, ddof=1))
    assert near(f"sample_covariance({xs}, {ys})", np.cov(xs, ys)[0, 1])
    assert near(f"correlation({xs}, {ys})", stats.pearsonr(xs, ys).statistic)
    assert near(f"quantile({xs}, 0.25)", np.quantile(xs, 0.25))


@pytest.mark.parametrize(("name", "theirs"), (CONTINUOUS | DISCRETE).items())
def test_a_draw_is_the_rounded_quantile_of_the_seeds_number(name, theirs):
    below = seeded("s")
    expected = [round(theirs.ppf((below(2**20) + 0.5) / 2**20), 3) for _ in range(10)]
    assert [float(x) for x in value(f"draw({name}, 10, 3)", "s")] == expected


def test_draws_have_three_figures_of_their_spread():
    places = {(x * 10).denominator for x in value("draw(N(100, 225), 30)")}
    assert places == {1}
    assert any(x.denominator > 1 for x in value("draw(N(100, 225), 30)"))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("choice(N(100, 225))", r"draw\(N"),
        ("sample(Binomial(9, 0.5), 2)", r"draw\(Binomial"),
        ("shuffle(Uniform(1, 5))", r"draw\(Uniform"),
        ("max(Beta(1, 5))", r"draw\(Beta"),
        ("draw([1, 2])", "a distribution is needed"),
        ("draw(Dirichlet(1, 2))", "has no quantile"),
        ("quantile(N(0, 1), 1)", "no high end"),
        ("quantile(N(0, 1), 95)", "from 0 to 1"),
        ("sample_sd([3])", "two values"),
        ("correlation([1, 2], [1, 2, 3])", "same length"),
        ("correlation([1, 1], [1, 2])", "division by zero"),
        ("cdf(StudentT(10^12), 1.5)", "cannot be worked out"),
    ],
)
def test_what_has_no_value_is_an_error(source, message):
    with pytest.raises(FormulaError, match=message):
        value(source)
