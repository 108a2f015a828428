"""The named distributions, one row each. Every property is a formula in the parameters and `x`.

Above the centre, a `special_cdf` is 1 minus the upper tail. Then `1 - cdf(…)` cancels exactly, and
the smallest p-value keeps its digits.
"""

from typing import NamedTuple


class Parameter(NamedTuple):
    name: str
    labels: str = ""
    """What a response may call it, as in `N(mean=0, var=4)`."""
    square_of: str = ""
    """Labels for its square root, as `sd` is for a variance."""
    inverse_of: str = ""
    """Labels for its reciprocal, as `scale` is for a rate."""


class Family(NamedTuple):
    name: str
    parameters: list[Parameter]
    summary: str
    valid: str
    """The condition on the parameters."""
    any_number: bool = False
    """Whether it takes any number of further parameters."""
    also: str = ""
    """Other names, for formulas and responses."""
    typed_as: str = ""
    """Names that mean it only where a distribution is the answer, as `exp` does."""
    latex: str = ""
    special_case_of: str = ""
    """The family that gives this one when its first parameter is 1."""
    low: str = ""
    high: str = ""
    """The ends of the support, which belong to it. An end that is left out is infinite."""
    whole: bool = False
    pdf: str = ""
    cdf: str = ""
    closed_when: str = "true"
    """The condition under which `cdf`, which is a closed form, holds."""
    special_cdf: str = ""
    """For where there is no closed form, or it is too long."""
    quantile: str = ""
    """The value whose cdf is `x`. That of a distribution on whole numbers is found by search."""
    mean: str = ""
    variance: str = ""
    mode: str = ""

    @property
    def usage(self) -> str:
        names = ", ".join(parameter.name for parameter in self.parameters)
        return f"{self.name}({names}, …)" if self.any_number else f"{self.name}({names})"


_FAMILIES = [
    Family(
        "Beta",
        [Parameter("a", "a alpha"), Parameter("b", "b beta")],
        "On (0, 1)",
        typed_as="β be b",
        valid="a > 0 and b > 0",
        low="0",
        high="1",
        pdf="x^(a - 1)*(1 - x)^(b - 1)/B(a, b)",
        cdf="sum(binomial(a + b - 1, j)*x^j*(1 - x)^(a + b - 1 - j), j, a, a + b - 1)",
        closed_when="a = floor(a) and b = floor(b)",
        special_cdf="if(x > a/(a + b), 1 - beta_cdf(1 - x, b, a), beta_cdf(x, a, b))",
        quantile="beta_quantile(x, a, b)",
        mean="a/(a + b)",
        variance="a*b/((a + b)^2*(a + b + 1))",
        mode="if(a < 1 <= b, 0, if(b < 1 <= a, 1, if(a < 1, 1/0, (a - 1)/(a + b - 2))))",
    ),
    Family(
        "N",
        [
            Parameter("m", "m mu mean loc"),
            Parameter(
                "v", "v var variance", square_of="sigma sd std s scale", inverse_of="precision"
            ),
        ],
        "Normal, with mean m and variance v",
        also="Normal Gaussian Norm",
        valid="v > 0",
        latex="\\mathcal{N}",
        pdf="exp(-(x - m)^2/(2*v))/sqrt(2*pi*v)",
        cdf="Phi((x - m)/sqrt(v))",
        quantile="m + sqrt(v)*normal_quantile(x)",
        mean="m",
        variance="v",
        mode="m",
    ),
    Family(
        "Gamma",
        [
            Parameter("a", "a alpha k shape"),
            Parameter("b", "b beta lambda rate", inverse_of="scale theta"),
        ],
        "With shape a and rate b",
        also="Ga",
        typed_as="γ",
        valid="a > 0 and b > 0",
        low="0",
        pdf="b^a*x^(a - 1)*exp(-b*x)/gamma(a)",
        cdf="1 - exp(-b*x)*sum((b*x)^j/j!, j, 0, a - 1)",
        closed_when="a = floor(a)",
        special_cdf="if(b*x > a, 1 - gamma_tail(b*x, a), gamma_cdf(b*x, a))",
        quantile="gamma_quantile(x, a)/b",
        mean="a/b",
        variance="a/b^2",
        mode="if(a < 1, 0, (a - 1)/b)",
    ),
    Family(
        "Exponential",
        [Parameter("r", "r lambda rate", inverse_of="scale theta")],
        "With rate r",
        also="Expo",
        typed_as="exp",
        valid="r > 0",
        low="0",
        special_case_of="Gamma",
        pdf="r*exp(-r*x)",
        cdf="1 - exp(-r*x)",
        quantile="-log(1 - x)/r",
        mean="1/r",
        variance="1/r^2",
        mode="0",
    ),
    Family(
        "Uniform",
        [Parameter("a", "a min"), Parameter("b", "b max")],
        "On (a, b)",
        also="U Unif",
        valid="a < b",
        low="a",
        high="b",
        pdf="if(a <= x <= b, 1/(b - a), 0)",
        cdf="min(1, max(0, (x - a)/(b - a)))",
        quantile="a + (b - a)*x",
        mean="(a + b)/2",
        variance="(b - a)^2/12",
    ),
    Family(
        "Laplace",
        [Parameter("m", "m mu mean"), Parameter("b", "b scale")],
        "With centre m and scale b",
        valid="b > 0",
        pdf="exp(-abs(x - m)/b)/(2*b)",
        cdf="(1 + sign(x - m)*(1 - exp(-abs(x - m)/b)))/2",
        quantile="m - b*sign(2*x - 1)*log(1 - abs(2*x - 1))",
        mean="m",
        variance="2*b^2",
        mode="m",
    ),
    Family(
        "StudentT",
        [Parameter("df", "df nu")],
        "Student's t, with df degrees of freedom",
        typed_as="t",
        valid="df > 0",
        latex="t",
        pdf="(1 + x^2/df)^(-(df + 1)/2)/(sqrt(df)*B(1/2, df/2))",
        special_cdf="if(x = 0, 1/2, if(x > 0, 1 - t_cdf(-x, df), t_cdf(x, df)))",
        quantile="t_quantile(x, df)",
        mean="if(df > 1, 0, 1/0)",
        variance="if(df > 2, df/(df - 2), 1/0)",
        mode="0",
    ),
    Family(
        "ChiSquared",
        [Parameter("df", "df nu k")],
        "χ², with df degrees of freedom",
        typed_as="chisq chisquare",
        valid="df > 0",
        latex="\\chi^2",
        low="0",
        pdf="x^(df/2 - 1)*exp(-x/2)/(2^(df/2)*gamma(df/2))",
        special_cdf="if(x > df, 1 - gamma_tail(x/2, df/2), gamma_cdf(x/2, df/2))",
        quantile="2*gamma_quantile(x, df/2)",
        mean="df",
        variance="2*df",
        mode="max(0, df - 2)",
    ),
    Family(
        "FisherF",
        [Parameter("d1", "d1 df1"), Parameter("d2", "d2 df2")],
        "F, with d1 degrees of freedom above and d2 below",
        typed_as="f",
        valid="d1 > 0 and d2 > 0",
        latex="F",
        low="0",
        pdf="(d1/d2)^(d1/2)*x^(d1/2 - 1)*(1 + d1*x/d2)^(-(d1 + d2)/2)/B(d1/2, d2/2)",
        special_cdf="if(x > 1, 1 - beta_cdf(d2/(d1*x + d2), d2/2, d1/2),"
        " beta_cdf(d1*x/(d1*x + d2), d1/2, d2/2))",
        quantile="d2*beta_quantile(x, d1/2, d2/2)/(d1*beta_quantile(1 - x, d2/2, d1/2))",
        mean="if(d2 > 2, d2/(d2 - 2), 1/0)",
        variance="if(d2 > 4, 2*d2^2*(d1 + d2 - 2)/(d1*(d2 - 2)^2*(d2 - 4)), 1/0)",
        mode="max(0, d2*(d1 - 2)/(d1*(d2 + 2)))",
    ),
    Family(
        "Bernoulli",
        [Parameter("p", "p theta")],
        "1 with probability p, otherwise 0",
        also="Bern Ber",
        valid="0 <= p <= 1",
        low="0",
        high="1",
        whole=True,
        special_case_of="Binomial",
        pdf="p^x*(1 - p)^(1 - x)",
        cdf="if(x < 1, 1 - p, 1)",
        mean="p",
        variance="p*(1 - p)",
        mode="round(p)",
    ),
    Family(
        "Binomial",
        [Parameter("n", "n"), Parameter("p", "p theta")],
        "Successes in n trials",
        also="Bin Binom",
        valid="n >= 0 and 0 <= p <= 1",
        low="0",
        high="n",
        whole=True,
        pdf="binomial(n, x)*p^x*(1 - p)^(n - x)",
        cdf="sum(binomial(n, j)*p^j*(1 - p)^(n - j), j, 0, min(n, floor(x)))",
        special_cdf="if(x >= n, 1, if(x > n*p, 1 - beta_cdf(p, floor(x) + 1, n - floor(x)),"
        " beta_cdf(1 - p, n - floor(x), floor(x) + 1)))",
        mean="n*p",
        variance="n*p*(1 - p)",
        mode="min(n, floor((n + 1)*p))",
    ),
    Family(
        "Geometric",
        [Parameter("p", "p theta")],
        "Trials up to and including the first success",
        also="Geom Geo",
        valid="0 < p <= 1",
        low="1",
        whole=True,
        pdf="p*(1 - p)^(x - 1)",
        cdf="1 - (1 - p)^floor(x)",
        mean="1/p",
        variance="(1 - p)/p^2",
        mode="1",
    ),
    Family(
        "Poisson",
        [Parameter("r", "r lambda mu mean rate")],
        "Counts with mean r",
        also="Pois Poi Po",
        valid="r > 0",
        low="0",
        whole=True,
        pdf="r^x*exp(-r)/x!",
        cdf="exp(-r)*sum(r^j/j!, j, 0, floor(x))",
        special_cdf="if(x > r, 1 - gamma_cdf(r, floor(x) + 1), gamma_tail(r, floor(x) + 1))",
        mean="r",
        variance="r",
        mode="floor(r)",
    ),
    Family(
        "Dirichlet",
        [Parameter("a"), Parameter("b")],
        "On shares that add up to 1",
        also="Dir",
        valid="a > 0 and b > 0",
        any_number=True,
    ),
]
FAMILIES = {family.name: family for family in _FAMILIES}
