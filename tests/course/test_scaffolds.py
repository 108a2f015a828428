"""Every step of every scaffold, derived a second way."""

from itertools import combinations
from statistics import NormalDist

import pytest
import sympy as sp

from tests.course.derivations import (
    DERIVATIONS,
    area,
    belief,
    chance_of,
    crowd,
    exponents,
    flips,
    gaussian,
    inputs,
    joint,
    log_bell,
    log_likelihood,
    logarithm,
    mu,
    peak,
    poisson,
    posterior,
    rate,
    share,
    theta,
    w,
)
from trainer.deck.variants.generator import Generator
from trainer.marking.mark import mark


def slope(shape):
    return sp.diff(shape, theta) / shape


def beta(shape):
    """The Beta distribution of that shape, from its mean and variance."""
    mean = area(theta * shape) / area(shape)
    total = mean * (1 - mean) / (area(theta**2 * shape) / area(shape) - mean**2) - 1
    return mean * total, (1 - mean) * total


def named(shape):
    return "Beta({}, {})".format(*beta(shape))


def shares(v, *results):
    return [number / 10**12 for number in crowd(v, *results)]


def precisions(v, n=None):
    """The curvatures of the log-likelihood and the log-prior."""
    one_point, prior = log_bell(mu, 0, v.var), log_bell(mu, 0, v.var0)
    return [-(n or v.n) * sp.diff(one_point, mu, 2), -sp.diff(prior, mu, 2)]


def gap(v):
    return v.xbar - peak(gaussian(v, sp.Symbol("n"), mu0=0), mu)


def gamma_parameters(v):
    return [poisson(v).coeff(sp.log(rate)) + 1, -poisson(v).coeff(rate)]


# The steps of each scaffold but its last, which asks what the card asks.
STEPS = {
    "bayes/apply": lambda v: [v.prior * v.likelihood],
    "bayes/total-probability": lambda v: [p * r for p, r in zip(v.priors, v.rates, strict=True)],
    "bayes/map-of-three": joint,
    "bayes/posterior-of-four": lambda v: [max(joint(v)), sum(joint(v))],
    "diagnosis/positive": lambda v: [*shares(v, True), 1 - sum(shares(v, False))],
    "diagnosis/odds": lambda v: shares(v, True),
    "diagnosis/negative": lambda v: shares(v, False)[::-1],
    "diagnosis/second-positive": lambda v: shares(v, True, True),
    "diagnosis/flip": lambda v: [
        f"p*{v.sensitivity}",
        f"{v.false_positive} - p*{v.false_positive}",
    ],
    "coin/likelihood": lambda v: [flips(v.n, v.k), len([*combinations(range(v.n), v.k)])],
    "coin/prior-density": lambda v: [belief(v), area(belief(v))],
    "coin/unnormalised": lambda v: [flips(v.n, v.k), belief(v) / area(belief(v))],
    "coin/posterior": lambda v: beta(posterior(v)),
    "coin/log-posterior": lambda v: [posterior(v)],
    "coin/slope": lambda v: [
        slope(theta ** exponents(v)[0]),
        slope((1 - theta) ** exponents(v)[1]),
    ],
    "coin/working": lambda v: [posterior(v), logarithm(posterior(v)), slope(posterior(v))],
    "coin/map": exponents,
    "coin/posterior-mean": lambda v: [named(posterior(v))],
    "coin/data-weight": lambda v: [sp.degree(belief(v), theta)],
    "coin/boundary": lambda v: [posterior(v)],
    "coin/two-batches": lambda v: [
        named(posterior(v)),
        named(posterior(v) * flips(v.more, v.extra)),
    ],
    "gaussian/slope": lambda v: [
        sp.diff(log_likelihood(v), mu),
        sp.diff(log_bell(mu, v.mu0, v.var0), mu),
    ],
    "gaussian/working": lambda v: [sp.expand(gaussian(v)), sp.diff(gaussian(v), mu)],
    "gaussian/map": precisions,
    "gaussian/formula": lambda v: precisions(v, sp.Symbol("n")),
    "gaussian/raw-data": lambda v: [
        peak(sum((x - mu) ** 2 for x in v.readings), mu),
        *precisions(v),
    ],
    "gaussian/posterior": lambda v: [-sp.diff(gaussian(v), mu, 2), peak(gaussian(v), mu)],
    "gaussian/shrinkage": precisions,
    "gaussian/least-n": lambda v: [gap(v), sp.solve(gap(v) - v.margin)[0]],
    "regularisation/ridge-strength": lambda v: [
        -sp.expand(log_bell(w, 0, spread**2)).coeff(w, 2) for spread in (v.sigma, v.tau)
    ],
    "regularisation/ridge-slope": lambda v: [
        v.var / v.var0,
        sp.Matrix(v.xs).dot(v.ys),
        sp.Matrix(v.xs).norm() ** 2,
    ],
    "regularisation/lasso": lambda v: [sp.solve(v.n * w / v.var - 1 / v.b)[0]],
    "regularisation/logistic": lambda v: [
        -sp.log(1 / (1 + sp.exp(-w * v.x))),
        -log_bell(w, 0, v.var0),
    ],
    "conjugacy/gamma-posterior": gamma_parameters,
    "conjugacy/poisson-map": lambda v: [
        sum(v.counts),
        "Gamma({}, {})".format(*gamma_parameters(v)),
    ],
    "conjugacy/add-one": lambda v: [
        (flips(v.n, v.k) * theta).as_powers_dict()[theta],
        sp.degree(flips(v.n, v.k) * theta**v.words, theta),
    ],
    "conjugacy/fisher-flips": lambda v: [
        -sp.diff(logarithm(flips(1, v.bias)), theta, 2).subs(theta, v.bias)
    ],
    "posterior/median": lambda v: [beta(flips(v.k, v.k) * theta ** (v.a - 1))[0]],
    "posterior/interval": lambda v: [
        v.spread,
        round(NormalDist(0, float(v.spread)).inv_cdf(0.975), 2),
    ],
    "posterior/predictive": lambda v: [
        named(posterior(v)),
        chance_of(v, theta),
        chance_of(v, theta**2) / chance_of(v, theta),
    ],
    "posterior/bayes-factor": lambda v: [
        flips(v.n, v.k).subs(theta, t) for t in (v.bias, sp.S.Half)
    ],
    "posterior/update-odds": lambda v: [
        sp.solve(w / (1 + w) - chance)[0]
        for chance in (v.prior, share(v.prior * v.ratio, 1 - v.prior))
    ],
    "posterior/moved-peak": lambda v: [belief(v) / sp.diff(sp.log(theta / (1 - theta)), theta)],
}


def test_every_scaffold_has_a_derivation(course):
    assert {name for name, each in course.items() if each.card.scaffold} == set(STEPS)


@pytest.mark.parametrize("name", STEPS)
def test_a_scaffold_leads_to_the_key_of_its_card(course, name):
    generator = Generator(course[name].card.in_steps())
    for seed in range(2):
        variant = generator.draw(seed)
        given = inputs(generator, variant)
        derived = [*STEPS[name](given), DERIVATIONS[name](given)]
        for step, response in zip(generator.card.parts, derived, strict=True):
            assert mark(variant, str(response), step.id).status == "correct", (step.id, response)
