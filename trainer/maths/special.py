"""The distribution functions that have no closed form, to any precision.

Each takes balls and gives a ball that holds the true value, at python-flint's current precision.
The ball is not finite where the arguments are too wide, or lie outside the function's domain.
"""

import math
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeAlias

from flint import acb, arb, ctx

Ball: TypeAlias = Any
UNKNOWN = arb("nan")
_HALF = arb(0.5)
_GUARD_BITS = 24
_MAX_BITS = 20_000
_MAX_TERMS = 200_000
_MAX_SHAPE = 10**8
_MAX_NEWTON_STEPS = 200


def in_floats(name: str, *arguments: float) -> float:
    with ctx.workprec(64):
        result = globals()[name](*map(arb, arguments))
    return float(result) if result.is_finite() else math.nan


def _remembered(function: Callable[..., Ball]) -> Callable[..., Ball]:
    """Marking asks for one key's value several times, and a class shares a few critical values."""

    @lru_cache(maxsize=2048)
    def at_precision(_: int, *balls: tuple[Any, Any]) -> Ball:
        return function(*(arb(arb(middle), arb(radius)) for middle, radius in balls))

    @wraps(function)
    def looked_up(*balls: Ball) -> Ball:
        if not all(ball.is_finite() for ball in balls):
            return UNKNOWN
        exact = [(ball.mid().man_exp(), ball.rad().man_exp()) for ball in balls]
        return at_precision(ctx.prec, *exact)

    return looked_up


def normal_quantile(p: Ball) -> Ball:
    if not 0 < p < 1:
        return UNKNOWN
    return -arb(2).sqrt() * (2 * p).erfcinv()


@_remembered
def t_cdf(x: Ball, df: Ball) -> Ball:
    square = x * x
    if square < 1:  # Near the centre, df/(df + x²) would be too close to 1.
        within = beta_cdf(square / (df + square), _HALF, df / 2)
        return (1 + x.sgn() * within) / 2
    tail = beta_cdf(df / (df + square), df / 2, _HALF) / 2
    return tail if x < 0 else 1 - tail if x > 0 else UNKNOWN


@_remembered
def t_quantile(p: Ball, df: Ball) -> Ball:
    """If T is Student's, then df/(df + T²) is Beta(df/2, 1/2), and its odds are df/T²."""
    if p == _HALF:
        return arb(0)
    if p > _HALF:
        return -t_quantile(1 - p, df)
    return -(df * (-_beta_log_odds(2 * p, df / 2, _HALF)).exp()).sqrt()


@_remembered
def beta_cdf(x: Ball, a: Ball, b: Ball) -> Ball:
    if not _are_shapes(a, b):
        return UNKNOWN
    least = _accurately(_incomplete_beta, max(x.lower(), arb(0)), a.upper(), b.lower())
    return least.union(_accurately(_incomplete_beta, min(x.upper(), arb(1)), a.lower(), b.upper()))


@_remembered
def beta_quantile(p: Ball, a: Ball, b: Ball) -> Ball:
    return _share(_beta_log_odds(p, a, b))


@_remembered
def gamma_cdf(x: Ball, a: Ball) -> Ball:
    if not _are_shapes(a):
        return UNKNOWN
    least = _accurately(_lower_gamma, max(x.lower(), arb(0)), a.upper())
    return least.union(_accurately(_lower_gamma, max(x.upper(), arb(0)), a.lower()))


@_remembered
def gamma_tail(x: Ball, a: Ball) -> Ball:
    if not _are_shapes(a):
        return UNKNOWN
    least = _accurately(_upper_gamma, max(x.upper(), arb(0)), a.lower())
    return least.union(_accurately(_upper_gamma, max(x.lower(), arb(0)), a.upper()))


@_remembered
def gamma_quantile(p: Ball, a: Ball) -> Ball:
    if not (0 < p < 1 and _are_shapes(a)):
        return UNKNOWN

    def density(y: Ball) -> Ball:
        return (a * y - y.exp() - a.lgamma()).exp()

    if not p > _HALF:
        return _inverse(_lower_gamma, gamma_cdf, arb.exp, (a,), density, p, a.log()).exp()
    surprise = -(1 - p).log()
    beyond = (a + (2 * a * surprise).sqrt() + surprise).log()  # Bernstein's bound on the tail
    return _inverse(
        _upper_gamma, gamma_tail, arb.exp, (a,), lambda y: -density(y), 1 - p, beyond
    ).exp()


def _beta_log_odds(p: Ball, a: Ball, b: Ball) -> Ball:
    """The logarithm of x/(1 - x), where x is the quantile. It keeps its digits near both ends."""
    if not (0 < p < 1 and _are_shapes(a, b)):
        return UNKNOWN
    if p > _HALF:
        return -_beta_log_odds(1 - p, b, a)

    def density(y: Ball) -> Ball:
        return (a * y - (a + b) * y.exp().log1p() - _log_beta(a, b)).exp()

    return _inverse(_incomplete_beta, beta_cdf, _share, (a, b), density, p, (a / b).log())


def _inverse(
    at_point: Callable[..., Ball],
    on_balls: Callable[..., Ball],
    stretch: Callable[[Ball], Ball],
    shapes: tuple[Ball, ...],
    slope: Callable[[Ball], Ball],
    p: Ball,
    start: Ball,
) -> Ball:
    """The y at which a tail probability of `stretch(y)` is p.

    The logarithm of each such tail is concave in y, so Newton's method converges on it from any
    start. The result counts only once the probability is seen to pass p within the ball.
    """
    wanted, y, settled = ctx.prec, start.mid(), 0
    middles = [shape.mid() for shape in shapes]
    for _ in range(_MAX_NEWTON_STEPS):
        with ctx.workprec(min(max(64, 4 * settled), wanted) + _GUARD_BITS):
            chance = _accurately(at_point, stretch(y).mid(), *middles)
            step = ((chance / p.mid()).log() * chance / slope(y)).mid()
            y = (y - step).mid()
            if not y.is_finite():
                return UNKNOWN
            figures, power = abs(step).man_exp()
            settled = ctx.prec // 2 if step == 0 else -int(power + figures.bit_length())
            settled = min(settled, ctx.prec // 2)
        if 2 * settled >= wanted:
            break
    for lost in (12, 40, wanted // 2, wanted - 16):
        radius = (1 + abs(y)).upper() * arb(2) ** (lost - wanted)
        below, above = (on_balls(stretch(end), *shapes) for end in (y - radius, y + radius))
        if below < p < above or above < p < below:
            return arb(y, radius)
    return UNKNOWN


def _accurately(function: Callable[..., Ball], *exact: Ball) -> Ball:
    """With as many more bits as the function's own series cancels."""
    wanted = ctx.prec
    bits = wanted + _GUARD_BITS
    while bits < _MAX_BITS:
        with ctx.workprec(bits):
            result = function(*exact)
        if result.is_finite() and result.rel_accuracy_bits() >= wanted:
            return result
        bits *= 2
    return UNKNOWN


def _incomplete_beta(x: Ball, a: Ball, b: Ball) -> Ball:
    """From whichever end of (0, 1) gives the shorter series."""
    if x == 0 or x == 1:
        return x
    if _beta_terms(1 - x, b, a) < _beta_terms(x, a, b):
        return 1 - _beta_series(1 - x, b, a)
    return _beta_series(x, a, b)


def _beta_series(x: Ball, a: Ball, b: Ball) -> Ball:
    first = (a * x.log() + b * (-x).log1p() - _log_beta(a, b)).exp() / a
    return first * _series([a + b, 1], a + 1, x, _beta_terms(x, a, b))


def _beta_terms(x: Ball, a: Ball, b: Ball) -> float:
    """About how many terms count. They rise to a peak, and in the end fall as powers of x."""
    if not x < 1:
        return math.inf
    peak = (((a + b) * x - a) / (1 - x)).max(0)
    bend = (2 * ctx.prec * (a + peak) / (1 - x)).sqrt() if b > 1 else 0
    return float(peak + bend - ctx.prec / x.log()) + 2


def _lower_gamma(x: Ball, a: Ball) -> Ball:
    if x == 0:
        return x
    if _is_far_tail(x, a):
        return 1 - _upper_gamma(x, a)
    first = (a * x.log() - x - (a + 1).lgamma()).exp()
    terms = (x - a).max(0) + 2 * (ctx.prec * x).sqrt() + ctx.prec // 3
    return first * _series([1], a + 1, x, float(terms))


def _upper_gamma(x: Ball, a: Ball) -> Ball:
    return x.gamma_upper(a, regularized=1) if _is_far_tail(x, a) else 1 - _lower_gamma(x, a)


def _is_far_tail(x: Ball, a: Ball) -> bool:
    return bool(x > 2 * a + ctx.prec)


def _series(above: list[Ball], below: Ball, x: Ball, terms: float) -> Ball:
    """A hypergeometric series of positive terms, with a bound on those that are left out.

    python-flint's own incomplete beta and gamma functions take seconds for shapes in the thousands.
    """
    if not terms < _MAX_TERMS:
        return UNKNOWN
    return acb(x).hypgeom(above, [below], n=int(terms)).real


def _log_beta(a: Ball, b: Ball) -> Ball:
    return a.lgamma() + b.lgamma() - (a + b).lgamma()


def _share(log_odds: Ball) -> Ball:
    return 1 / (1 + (-log_odds).exp())


def _are_shapes(*shapes: Ball) -> bool:
    return all(0 < shape < _MAX_SHAPE for shape in shapes)
