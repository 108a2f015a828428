"""The named distributions. Every property is a formula in the parameters and `x`."""

from typing import NamedTuple


class Family(NamedTuple):
    usage: str
    summary: str
    also: str
    labels: str
    """What a response may call each parameter, in order, with `|` between the parameters."""
    valid: str
    support: str = ""
    pdf: str = ""
    cdf: str = ""
    mean: str = ""
    variance: str = ""
    mode: str = ""


_WHOLE = "x = floor(x) and "
_FAMILIES = [
    Family(
        "Beta(a, b)",
        "On (0, 1)",
        "",
        "a alpha | b beta",
        "a > 0 and b > 0",
        "0 <= x <= 1",
        "x^(a - 1)*(1 - x)^(b - 1)/B(a, b)",
        "sum(binomial(a + b - 1, j)*x^j*(1 - x)^(a + b - 1 - j), j, a, a + b - 1)",
        "a/(a + b)",
        "a*b/((a + b)^2*(a + b + 1))",
        "if(a < 1 <= b, 0, if(b < 1 <= a, 1, if(a < 1, 1/0, (a - 1)/(a + b - 2))))",
    ),
    Family(
        "N(m, v)",
        "Normal, with mean m and variance v",
        "Normal Gaussian Norm",
        "m mu mean loc | v var variance",
        "v > 0",
        "true",
        "exp(-(x - m)^2/(2*v))/sqrt(2*pi*v)",
        "Phi((x - m)/sqrt(v))",
        "m",
        "v",
        "m",
    ),
    Family(
        "Gamma(a, b)",
        "With shape a and rate b",
        "Ga",
        "a alpha k shape | b beta lambda rate",
        "a > 0 and b > 0",
        "x >= 0",
        "b^a*x^(a - 1)*exp(-b*x)/gamma(a)",
        "1 - exp(-b*x)*sum((b*x)^j/j!, j, 0, a - 1)",
        "a/b",
        "a/b^2",
        "if(a < 1, 0, (a - 1)/b)",
    ),
    Family(
        "Exponential(r)",
        "With rate r",
        "Expo",
        "r lambda rate",
        "r > 0",
        "x >= 0",
        "r*exp(-r*x)",
        "1 - exp(-r*x)",
        "1/r",
        "1/r^2",
        "0",
    ),
    Family(
        "Uniform(a, b)",
        "On (a, b)",
        "U Unif",
        "a min | b max",
        "a < b",
        "a <= x <= b",
        "if(a <= x <= b, 1/(b - a), 0)",
        "min(1, max(0, (x - a)/(b - a)))",
        "(a + b)/2",
        "(b - a)^2/12",
    ),
    Family(
        "Laplace(m, b)",
        "With centre m and scale b",
        "",
        "m mu mean | b scale",
        "b > 0",
        "true",
        "exp(-abs(x - m)/b)/(2*b)",
        "(1 + sign(x - m)*(1 - exp(-abs(x - m)/b)))/2",
        "m",
        "2*b^2",
        "m",
    ),
    Family(
        "Bernoulli(p)",
        "1 with probability p, otherwise 0",
        "Bern Ber",
        "p theta",
        "0 <= p <= 1",
        "x = 0 or x = 1",
        "p^x*(1 - p)^(1 - x)",
        "if(x < 1, 1 - p, 1)",
        "p",
        "p*(1 - p)",
        "round(p)",
    ),
    Family(
        "Binomial(n, p)",
        "Successes in n trials",
        "Bin Binom",
        "n | p theta",
        "n >= 0 and 0 <= p <= 1",
        _WHOLE + "0 <= x <= n",
        "binomial(n, x)*p^x*(1 - p)^(n - x)",
        "sum(binomial(n, j)*p^j*(1 - p)^(n - j), j, 0, min(n, floor(x)))",
        "n*p",
        "n*p*(1 - p)",
        "min(n, floor((n + 1)*p))",
    ),
    Family(
        "Geometric(p)",
        "Trials up to and including the first success",
        "Geom Geo",
        "p theta",
        "0 < p <= 1",
        _WHOLE + "x >= 1",
        "p*(1 - p)^(x - 1)",
        "1 - (1 - p)^floor(x)",
        "1/p",
        "(1 - p)/p^2",
        "1",
    ),
    Family(
        "Poisson(r)",
        "Counts with mean r",
        "Pois Poi Po",
        "r lambda mu mean rate",
        "r > 0",
        _WHOLE + "x >= 0",
        "r^x*exp(-r)/x!",
        "exp(-r)*sum(r^j/j!, j, 0, floor(x))",
        "r",
        "r",
        "floor(r)",
    ),
    Family("Dirichlet(a, b, …)", "On shares that add up to 1", "Dir", "", "a > 0 and b > 0"),
]
FAMILIES = {family.usage.partition("(")[0]: family for family in _FAMILIES}
