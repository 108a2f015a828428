"""Every generator's key, derived a second way: by calculus from the model, or by counting."""

from fractions import Fraction
from itertools import count, product
from statistics import NormalDist
from types import SimpleNamespace

import sympy as sp
from sympy import stats

theta, mu, w, rate = sp.symbols("theta mu w rate")
DERIVATIONS = {}


def derives(name):
    return lambda derivation: DERIVATIONS.setdefault(name, derivation)


def peak(log_density, x):
    [root] = sp.solve(sp.together(sp.diff(log_density, x)).as_numer_denom()[0], x)
    return root


def area(polynomial):
    return sp.Poly(polynomial, theta).integrate().eval(1)


def flips(n, k):
    return theta**k * (1 - theta) ** (n - k)


def belief(v):
    return theta ** (v.a - 1) * (1 - theta) ** (v.b - 1)


def posterior(v):
    return flips(v.n, v.k) * belief(v)


def logarithm(shape):
    return sp.expand_log(sp.log(shape), force=True)


def mode(shape):
    return peak(logarithm(shape), theta)


def exponents(v):
    powers = posterior(v).as_powers_dict()
    return powers[theta], powers[1 - theta]


def gaussian(v, n=None, xbar=None, mu0=None):
    n, xbar = n or v.n, v.xbar if xbar is None else xbar
    mu0 = v.mu0 if mu0 is None else mu0
    return -n * (xbar - mu) ** 2 / (2 * v.var) - (mu - mu0) ** 2 / (2 * v.var0)


def log_bell(x, centre, variance):
    return logarithm(stats.density(stats.Normal("x", centre, sp.sqrt(variance)))(x))


def log_likelihood(v):
    """Of actual readings, spaced evenly around their mean."""
    readings = [v.xbar + i - (v.n - 1) / 2 for i in range(v.n)]
    return sum(log_bell(mu, x, v.var) for x in readings)


def chance_of(v, shape):
    """The average of a function of theta over the posterior."""
    return area(shape * posterior(v)) / area(posterior(v))


def crowd(v, *results):
    """Of 10^12 things, how many bad and how many good ones give these test results."""
    bad = 10**12 * v.prior
    good = 10**12 - bad
    for flagged in results:
        bad *= v.sensitivity if flagged else 1 - v.sensitivity
        good *= v.false_positive if flagged else 1 - v.false_positive
    assert bad.is_Integer and good.is_Integer
    return bad, good


def share(these, others):
    return these / (these + others)


def joint(v):
    return [prior * chance for prior, chance in zip(v.priors, v.chances, strict=True)]


def best(names, heights):
    return max(zip(heights, names, strict=True))[1]


def poisson(v):
    likelihood = sp.prod(rate**k * sp.exp(-rate) / sp.factorial(k) for k in v.counts)
    return logarithm(likelihood * rate ** (v.a - 1) * sp.exp(-v.b * rate))


FAULTS = ["battery", "starter", "fuel", "plugs", "wiring"]
DERIVATIONS |= {
    "bayes/apply": lambda v: share(v.prior * v.likelihood, (1 - v.prior) * v.otherwise),
    "bayes/total-probability": lambda v: (
        1 - sum(p * (1 - r) for p, r in zip(v.priors, v.rates, strict=True))
    ),
    "bayes/map-of-three": lambda v: best(["red", "green", "blue"], joint(v)),
    "bayes/posterior-of-four": lambda v: max(each / sum(joint(v)) for each in joint(v)),
    "bayes/map-and-ml": lambda v: [best(FAULTS, v.chances), best(FAULTS, joint(v))],
    "bayes/log-score": lambda v: sp.log(sp.exp(v.first) * sp.exp(v.second) * sp.exp(v.prior)),
    "coin/likelihood": lambda v: (
        flips(v.n, v.k) * sum(sum(run) == v.k for run in product((0, 1), repeat=int(v.n)))
    ),
    "coin/mle": lambda v: mode(flips(v.n, v.k)),
    "coin/prior-density": lambda v: belief(v) / area(belief(v)),
    "coin/prior-mode": lambda v: mode(belief(v)),
    "coin/unnormalised": lambda v: posterior(v) / area(posterior(v)),
    "coin/posterior": lambda v: "Beta({}, {})".format(*(power + 1 for power in exponents(v))),
    "coin/log-posterior": lambda v: sp.log(posterior(v) / area(posterior(v))),
    "coin/slope": lambda v: sp.diff(posterior(v), theta) / posterior(v),
    "coin/derivation": lambda v: [
        *exponents(v),
        logarithm(posterior(v)),
        sp.diff(logarithm(posterior(v)), theta),
        mode(posterior(v)),
    ],
    "coin/working": lambda v: mode(posterior(v)),
    "coin/map": lambda v: mode(posterior(v)),
    "coin/posterior-mean": lambda v: area(theta * posterior(v)) / area(posterior(v)),
    "coin/data-weight": lambda v: (
        mode(flips(v.n, v.n) * belief(v)) - mode(flips(v.n, 0) * belief(v))
    ),
    "coin/flat-prior": lambda v: mode(flips(v.n, v.k)),
    "coin/boundary": lambda v: max(
        (sp.Rational(i, 20) for i in range(21)), key=lambda t: posterior(v).subs(theta, t)
    ),
    "coin/two-batches": lambda v: mode(posterior(v) * flips(v.more, v.extra)),
    "gaussian/log-prior": lambda v: logarithm(
        sp.exp(-((mu - v.mu0) ** 2) / (2 * v.var0)) / sp.sqrt(2 * sp.pi * v.var0)
    ),
    "gaussian/slope": lambda v: sp.diff(gaussian(v), mu),
    "gaussian/log-likelihood": log_likelihood,
    "gaussian/working": lambda v: peak(log_likelihood(v) + log_bell(mu, v.mu0, v.var0), mu),
    "gaussian/map": lambda v: peak(gaussian(v), mu),
    "gaussian/formula": lambda v: peak(gaussian(v, *sp.symbols("n xbar")), mu),
    "gaussian/raw-data": lambda v: peak(
        -sum((x - mu) ** 2 for x in v.readings) / (2 * v.var) - (mu - v.mu0) ** 2 / (2 * v.var0), mu
    ),
    "gaussian/posterior": lambda v: (
        f"N({peak(gaussian(v), mu)}, {-1 / sp.diff(gaussian(v), mu, 2)})"
    ),
    "gaussian/shrinkage": lambda v: peak(gaussian(v, xbar=1, mu0=0), mu),
    "gaussian/prior-worth": lambda v: sp.solve(peak(gaussian(v, w, 1, 0), mu) - sp.S.Half, w)[0],
    "gaussian/limit": lambda v: sp.limit(peak(gaussian(v, w), mu), w, sp.oo),
    "diagnosis/counts": lambda v: [number / 10**7 for number in crowd(v, True)],
    "diagnosis/positive": lambda v: share(*crowd(v, True)),
    "diagnosis/odds": lambda v: "{1}:{0}".format(*crowd(v, True)),
    "diagnosis/negative": lambda v: 1 - share(*crowd(v, False)),
    "diagnosis/second-positive": lambda v: share(*crowd(v, True, True)),
    "diagnosis/flip": lambda v: sp.solve(v.sensitivity * w - v.false_positive * (1 - w), w)[0],
    "regularisation/ridge-strength": lambda v: (1 / (2 * v.tau**2)) / (1 / (2 * v.sigma**2)),
    "regularisation/ridge-slope": lambda v: peak(
        -sum((y - w * x) ** 2 for x, y in zip(v.xs, v.ys, strict=True)) / (2 * v.var)
        - w**2 / (2 * v.var0),
        w,
    ),
    "regularisation/logistic": lambda v: (
        -sp.log(sp.exp(-(w**2) / (2 * v.var0)) / (1 + sp.exp(-w * v.x)))
    ),
    "conjugacy/gamma-posterior": lambda v: (
        f"Gamma({poisson(v).coeff(sp.log(rate)) + 1}, {-poisson(v).coeff(rate)})"
    ),
    "conjugacy/poisson-map": lambda v: peak(poisson(v), rate),
    "conjugacy/add-one": lambda v: mode(flips(v.n, v.k) * theta * (1 - theta) ** (v.words - 1)),
    "conjugacy/fisher-flips": lambda v: (
        -sp.diff(logarithm(flips(v.n, v.n * v.bias)), theta, 2).subs(theta, v.bias)
    ),
    "conjugacy/poisson": lambda v: float(stats.density(stats.Poisson("x", v.rate))(v.k)),
    "conjugacy/gamma-mode": lambda v: peak(
        logarithm(stats.density(stats.Gamma("x", v.a, 1 / v.b))(rate)), rate
    ),
    "posterior/median": lambda v: median(flips(v.k, v.k) * theta ** (v.a - 1)),
    "posterior/interval": lambda v: round(
        NormalDist(float(v.centre), float(v.spread)).inv_cdf(0.5 + 0.475 * int(v.side)), 2
    ),
    "posterior/predictive": lambda v: chance_of(v, theta**2),
    "posterior/bayes-factor": lambda v: (
        flips(v.n, v.k).subs(theta, v.bias) / flips(v.n, v.k).subs(theta, sp.S.Half)
    ),
    "posterior/update-odds": lambda v: share(v.prior * v.ratio / 100, (1 - v.prior) / 100),
    "tools/powers": lambda v: sp.degree(theta**v.r * theta**v.s, theta),
    "tools/logs": lambda v: sp.log(sp.exp(v.first) ** v.r * sp.exp(v.second) ** v.s),
    "tools/derivative-of-logs": lambda v: sp.diff(logarithm(flips(v.r + v.s, v.r)) + v.c, theta),
    "tools/derivative-of-a-square": lambda v: sp.diff(sp.expand(-v.r * (v.c - mu) ** 2), mu),
    "tools/balance": lambda v: sp.solve(v.a / theta - v.b / (1 - theta), theta)[0],
    "tools/table": lambda v: share(v.both, v.only_cloud if v.asked == 1 else v.only_rain),
}


def median(shape):
    """By bisection on the area under a polynomial."""
    below = sp.Poly(shape / area(shape), theta).integrate()
    low, high = 0.0, 1.0
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if below.eval(middle) < 0.5 else (low, middle)
    return round(low, 5)


@derives("posterior/skew")
def skew(v):
    shape = belief(v)
    middles = {
        "mode": mode(shape),
        "median": median(shape),
        "mean": area(theta * shape) / area(shape),
    }
    return sorted(middles, key=middles.get)[["smallest", "in between", "largest"].index(v.asked)]


@derives("posterior/moved-peak")
def moved_peak(v):
    """The density over the log-odds w, by the change-of-variable rule."""
    bias = 1 / (1 + sp.exp(-w))
    rise = sp.diff(sp.log(belief(v).subs(theta, bias) * sp.diff(bias, w)), w)
    return sp.solve(sp.together(rise.subs(sp.exp(-w), (1 - theta) / theta)), theta)[0]


@derives("gaussian/least-n")
def least_n(v):
    estimate = peak(gaussian(v, w, mu0=0), mu)
    return next(n for n in count(1) if v.xbar - estimate.xreplace({w: n}) <= v.margin)


@derives("diagnosis/steps")
def steps(v):
    bad, good = (number / 10**12 for number in crowd(v, True))
    return [bad, good, bad + good, best([v.bad, v.good], [bad, good]), share(bad, good)]


@derives("diagnosis/verdicts")
def verdicts(v):
    bad, good = crowd(v, v.wording <= 2)
    likeliest = best([v.bad, v.good], [bad / v.prior, good / (1 - v.prior)])
    same = likeliest == best([v.bad, v.good], [bad, good])
    return [likeliest, "it is the same" if same else "it differs"]


@derives("regularisation/lasso")
def lasso(v):
    n, xbar, var, b = (Fraction(str(each)) for each in (v.n, v.xbar, v.var, v.b))
    grid = (Fraction(i, 40) for i in range(-280, 281))
    return min(grid, key=lambda m: n * (m - xbar) ** 2 / (2 * var) + abs(m) / b)


def exact(value):
    if isinstance(value, tuple):
        return [exact(item) for item in value]
    return sp.Rational(value) if isinstance(value, int | Fraction) else value


def inputs(generator, variant):
    """What the question states, and nothing that the card works out from it."""
    given = [*generator.drawn, *({"a", "b", "bad", "good"} & generator.variables.keys())]
    return SimpleNamespace(**{name: exact(variant.values[name]) for name in given})
