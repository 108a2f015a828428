"""Calling a function of the table, by what its row says."""

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module

from trainer.maths.distributions import FAMILIES
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.values import Compound, Value, items_of
from trainer.maths.functions import FUNCTIONS
from trainer.maths.library import statistics
from trainer.maths.rationals import EXACT

NEEDS = {
    "draws": ("below",),
    "sampling": ("below", "evaluate"),
    "statistics": ("evaluate",),
    "calculus": ("domains",),
}
"""What the functions of a module take before their values."""


def call(evaluate: statistics.Evaluate, name: str, args: tuple[Value, ...]) -> Value:
    """A function that has no module of its own, such as any that learners may type."""
    function = FUNCTIONS[name]
    if name in FAMILIES:
        return statistics.distribution(evaluate, name, args)
    if "…" in function.usage and len(args) == 1 and isinstance(args[0], tuple | Compound):
        args = items_of(args[0])
    if not args:
        raise UndefinedError(f"{name} needs at least one value")
    if function.exact and all(type(arg) in EXACT for arg in args):
        result = function.exact(*args)
        if result is not None:
            return result
    if function.sympy or function.special:
        from trainer.maths.evaluate import symbolic

        if function.special:
            return symbolic.special_call(name, args)
        return symbolic.call(function.sympy, args)
    if not function.means:
        raise UndefinedError(f"{name} needs whole numbers")
    return evaluate(function.means, dict(zip(function.parameters, (*args, 0), strict=False)))


@lru_cache
def library_function(name: str) -> Callable[..., Value]:
    """Loaded on first use, since some modules need SymPy, which most cards never do.

    A function that shares its name with a built-in has an underscore after it.
    """
    module = import_module(f"trainer.maths.library.{FUNCTIONS[name].module}")
    found: Callable[..., Value] = getattr(module, f"{name}_", None) or getattr(module, name)
    return found
