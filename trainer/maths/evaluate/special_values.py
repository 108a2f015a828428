"""The special functions as SymPy's, so that their values can be used in further formulas."""

from collections.abc import Callable
from typing import Any

import sympy
from flint import arb, ctx
from mpmath.libmp import from_man_exp

from trainer.maths import special
from trainer.maths.functions import FUNCTIONS

_GUARD_BITS = 30


class Special(sympy.Function):  # type: ignore[misc]
    """A real number that stays unevaluated until some precision is asked of it."""

    is_real = True

    def _eval_evalf(self, prec: int) -> Any:
        if not self.is_number:
            return None
        function: Callable[..., Any] = getattr(special, type(self).__name__)
        # Few precisions are used, so that `special` mostly has the answer already.
        for bits in (320, 1280, 5120):
            if bits < prec + _GUARD_BITS:
                continue
            with ctx.workprec(bits):
                ball = function(*(_ball(arg, bits) for arg in self.args))
            if ball.is_finite() and ball.rel_accuracy_bits() >= prec:
                figures, power = ball.mid().man_exp()
                return sympy.Float(from_man_exp(int(figures), int(power)), precision=prec)
        return None


def _ball(value: Any, bits: int) -> Any:
    if value.is_Rational:
        return arb(int(value.p)) / int(value.q)
    near = value.evalf(bits // 3 + 10)
    return arb(near) * arb(1, (1, -bits)) if near.is_Float else arb("nan")


SPECIAL = {name: type(name, (Special,), {}) for name, row in FUNCTIONS.items() if row.special}
