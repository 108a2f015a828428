"""The one table of functions, for responses, formulas and the reference page.

A function that learners may type has a rational rule (`exact`), a name in SymPy, and either a
definition in simpler functions (`means`) or a method of its name on FLINT's balls. One that is only
for authors names the `module` of `library` in which a function of its name stands. A `special`
function has no closed form: only authors may write it, and `special.py` has a function of its name.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from trainer.maths import rationals
from trainer.maths.distributions import FAMILIES
from trainer.maths.rationals import Rational


class Function(NamedTuple):
    usage: str
    """Such as `round(x, places?)`: `?` marks an optional value, and `…` any number more."""
    summary: str
    sympy: str = ""
    exact: Callable[..., Rational | None] | None = None
    means: str = ""
    also: str = ""
    """Other spellings."""
    module: str = ""
    special: bool = False

    @property
    def name(self) -> str:
        return self.usage.partition("(")[0]

    @property
    def parameters(self) -> list[str]:
        return self.usage[len(self.name) + 1 : -1].replace("?", "").split(", ")

    @property
    def fewest(self) -> int:
        return self.usage.count(",") + 1 - self.usage.count("?") - self.usage.count("…")

    @property
    def most(self) -> float:
        return math.inf if "…" in self.usage else self.usage.count(",") + 1

    @property
    def typed(self) -> bool:
        """Whether a response may use it."""
        return not (self.module or self.special)

    @property
    def bare(self) -> bool:
        """Whether it may go without brackets, as in `sin x`."""
        return self.usage.endswith(("(x)", "(x, base?)", "(x, modulus)")) and self.typed


def _trigonometric(name: str, summary: str, means: str = "", inverse: str = "") -> list[Function]:
    """A function and its inverse."""
    other = {"csc": "cosec", "csch": "cosech", "cot": "cotan"}.get(name, "")
    also = f"arc{name} ar{name}" if name.endswith("h") else f"arc{name}"
    if other:
        also += f" arc{other}"
    return [
        Function(f"{name}(x)", summary, name, means=means, also=other),
        Function(f"a{name}(x)", f"Inverse of {name}", f"a{name}", means=inverse, also=also),
    ]


def _author(module: str, *entries: tuple[str, str]) -> list[Function]:
    return [Function(usage, summary, module=module) for usage, summary in entries]


def _special(usage: str, summary: str, exact: Callable[..., int | None] | None = None) -> Function:
    return Function(usage, summary, exact=exact, special=True)


def _zero_at_half(p: Rational, *_: Rational) -> int | None:
    return 0 if 2 * p == 1 else None


_ROUND = "sign(x)*floor(abs(x)*10^places + 1/2)/10^places"
TOPICS = {
    "Numbers": [
        Function(
            "sqrt(x)", "Square root", exact=rationals.sqrt, means="x^(1/2)", also="squareroot"
        ),
        Function("cbrt(x)", "Cube root", means="x^(1/3)"),
        Function("root(x, n)", "The nth root", means="x^(1/n)", also="nthroot"),
        Function("exp(x)", "e to the power x", "exp"),
        Function(
            "log(x, base?)", "Logarithm; natural without a base", "log", rationals.log, also="ln"
        ),
        Function("log10(x)", "Logarithm to base 10", means="log(x, 10)", also="lg"),
        Function("log2(x)", "Logarithm to base 2", means="log(x, 2)"),
        Function("abs(x)", "Absolute value", "Abs", abs),
        Function("sign(x)", "-1, 0 or 1", "sign", lambda x: (x > 0) - (x < 0), also="sgn"),
        Function("floor(x)", "Round down", "floor", math.floor),
        Function("ceil(x)", "Round up", "ceiling", math.ceil, "-floor(-x)", "ceiling"),
        Function(
            "round(x, places?)", "Round; halves go away from 0", "", rationals.rounded, _ROUND
        ),
        Function(
            "mod(x, modulus)", "Remainder", "Mod", rationals.modulo, "x - modulus*floor(x/modulus)"
        ),
        Function("min(a, …)", "Least of the values, or of a list", "Min", lambda *xs: min(xs)),
        Function("max(a, …)", "Greatest of the values, or of a list", "Max", lambda *xs: max(xs)),
        Function("gcd(a, …)", "Greatest common divisor", "", rationals.gcd, also="hcf"),
        Function("lcm(a, …)", "Least common multiple", "", rationals.lcm),
        Function("re(z)", "Real part", "re", lambda z: z),
        Function("im(z)", "Imaginary part", "im", lambda z: 0),
        Function(
            "conj(z)", "Complex conjugate", "conjugate", means="2*re(z) - z", also="conjugate"
        ),
    ],
    "Counting and probability": [
        Function(
            "factorial(n)", "Also written n!", "factorial", rationals.factorial, "gamma(n + 1)"
        ),
        Function(
            "binomial(n, k)",
            "Ways to choose k of n",
            "binomial",
            rationals.binomial,
            also="C nCr ncr binom comb combin choose",
        ),
        Function("nPr(n, k)", "Ways to arrange k of n", means="binomial(n, k)*k!", also="npr perm"),
        Function(
            "gamma(z)",
            "The gamma function",
            "gamma",
            lambda z: rationals.factorial(z - 1),
            also="Γ",
        ),
        Function(
            "B(a, b)",
            "The beta function",
            "",
            rationals.beta,
            "gamma(a)*gamma(b)/gamma(a + b)",
            "beta",
        ),
        Function("erf(x)", "The error function", "erf"),
        Function("Phi(z)", "The cdf of N(0, 1)", means="(1 + erf(z/sqrt(2)))/2", also="Φ"),
    ],
    "Trigonometry": [
        *_trigonometric("sin", "Sine, of radians"),
        *_trigonometric("cos", "Cosine"),
        *_trigonometric("tan", "Tangent", "sin(x)/cos(x)"),
        *_trigonometric("sec", "Secant", "1/cos(x)", "acos(1/x)"),
        *_trigonometric("csc", "Cosecant", "1/sin(x)", "asin(1/x)"),
        *_trigonometric("cot", "Cotangent", "cos(x)/sin(x)", "atan(1/x)"),
        *_trigonometric("sinh", "Hyperbolic sine", "(exp(x) - exp(-x))/2"),
        *_trigonometric("cosh", "Hyperbolic cosine", "(exp(x) + exp(-x))/2"),
        *_trigonometric("tanh", "Hyperbolic tangent", "1 - 2/(exp(2*x) + 1)"),
        *_trigonometric("sech", "Hyperbolic secant", "1/cosh(x)", "acosh(1/x)"),
        *_trigonometric("csch", "Hyperbolic cosecant", "1/sinh(x)", "asinh(1/x)"),
        *_trigonometric("coth", "Hyperbolic cotangent", "1/tanh(x)", "atanh(1/x)"),
    ],
    "Distributions": [Function(f.usage, f.summary, also=f.also) for f in FAMILIES.values()],
    "Draws": [
        *_author(
            "draws",
            ("randint(low, high)", "A whole number, both ends included"),
            ("randints(n, low, high)", "A list of n whole numbers, which may repeat"),
            ("randstep(low, high, step)", "One of low, low + step, … up to high"),
            ("choice(a, …)", "One of the values, or one item of a list"),
            ("sample(list, n)", "n items from different places in the list"),
            ("shuffle(list)", "The list in a random order"),
        ),
        Function(
            "draw(distribution, n?, places?)",
            "A value from the distribution, or a list of n, as decimals",
            module="sampling",
        ),
    ],
    "Conditions": [
        Function("if(condition, a, b)", "a if the condition holds, otherwise b", module="formula"),
        *_author(
            "lists",
            ("distinct(a, …)", "Whether all differ, even when rounded to 2 significant figures"),
            ("is_prime(n)", "Whether n is a prime number"),
            ("apart_by(margin, a, …)", "Whether every two are more than the margin apart"),
        ),
    ],
    "Lists and statistics": [
        Function("each(formula, name, list)", "The formula for each item", module="formula"),
        *_author(
            "lists",
            ("range(low, high, step?)", "The list from low to high, both ends included"),
            ("len(list)", "How many items there are"),
            ("sort(list)", "The items in rising order"),
            ("position(list, value)", "Where the value first stands, from 1"),
            ("count(list, value)", "How many items equal the value"),
            (
                "sum(list, name?, low?, high?)",
                "The total of a list, or a series: sum(1/2^k, k, 1, inf)",
            ),
            ("prod(list, name?, low?, high?)", "The product of a list, or of a series"),
            ("dot(xs, ys)", "The sum of the products of matching items"),
            ("median(list)", "The middle value"),
        ),
        *_author(
            "statistics",
            ("mean(of)", "The mean of a list or a distribution"),
            ("variance(of)", "The variance of a list (divided by n) or a distribution"),
            ("sd(of)", "The square root of `variance`"),
            ("sample_variance(list)", "The variance divided by n - 1"),
            ("sample_sd(list)", "The square root of `sample_variance`"),
            ("sample_covariance(xs, ys)", "The covariance divided by n - 1"),
            ("correlation(xs, ys)", "Pearson's r"),
            ("mode(of)", "The commonest item of a list, or the peak of a distribution"),
            (
                "pdf(distribution, x)",
                "Density or probability; of a symbol, the formula on its support",
            ),
            ("cdf(distribution, x)", "The probability of x or less"),
            ("quantile(of, p)", "The least x whose cdf reaches p; of a list, R's default quantile"),
        ),
    ],
    "Special functions": [
        _special("normal_quantile(p)", "The inverse of Phi", _zero_at_half),
        _special("t_cdf(x, df)", "The cdf of StudentT(df)"),
        _special("t_quantile(p, df)", "Its inverse", _zero_at_half),
        _special("beta_cdf(x, a, b)", "The regularised incomplete beta function"),
        _special("beta_quantile(p, a, b)", "Its inverse"),
        _special("gamma_cdf(x, a)", "The regularised lower incomplete gamma function"),
        _special("gamma_tail(x, a)", "1 - gamma_cdf(x, a)"),
        _special("gamma_quantile(p, a)", "The inverse of gamma_cdf"),
    ],
    "Algebra and calculus": _author(
        "calculus",
        ("expand(f)", "Brackets multiplied out, and logarithms split"),
        ("factor(f)", "A product of factors"),
        ("simplify(f)", "A shorter form"),
        ("atan2(y, x)", "The angle of the point (x, y), above -π and up to π"),
        ("apart(f, symbol)", "Partial fractions"),
        ("subs(f, symbol, value)", "f with the value in place of the symbol"),
        ("diff(f, symbol, order?)", "Derivative"),
        ("integrate(f, symbol, low?, high?)", "Antiderivative, or definite integral"),
        ("limit(f, symbol, point, side?)", "Limit; side is 1 from above or -1 from below"),
        ("taylor(f, symbol, point, degree)", "Taylor polynomial"),
        (
            "solve(relation, symbol)",
            "The solution in the symbol's domain; a set if there is not just one",
        ),
        ("roots(relation, symbol)", "The set of solutions, however many there are"),
        (
            "argmax(f, symbol, low?, high?)",
            "Where f is greatest, by default in the symbol's domain",
        ),
        ("argmin(f, symbol, low?, high?)", "Where f is least"),
    ),
    "Matrices": _author(
        "matrices",
        ("det(A)", "Determinant"),
        ("inverse(A)", "Inverse"),
        ("transpose(A)", "Rows as columns"),
        ("trace(A)", "The sum of the diagonal"),
        ("rank(A)", "Rank"),
        ("rref(A)", "Reduced row echelon form"),
        ("eigenvalues(A)", "The set of eigenvalues"),
        ("identity(n)", "The n by n identity matrix"),
        ("cross(u, v)", "Cross product"),
        ("norm(v)", "The length of a vector"),
    ),
}
FUNCTIONS = {function.name: function for topic in TOPICS.values() for function in topic}
SPELLINGS = {word: name for name, f in FUNCTIONS.items() for word in (name, *f.also.split())}
