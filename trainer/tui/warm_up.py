"""Jobs that have the worker load what it will need, while the learner is still reading."""

from importlib import import_module


def load(*modules: str) -> None:
    for module in modules:
        import_module(module)


def rehearse_marking() -> None:
    """A proof and a slip in working load SymPy, and all else that the marker loads late."""
    from trainer.marking.compare import compare

    load("trainer.marking.mark", "sympy")
    compare("x^2 + 2x", "x(x + 2)")
    compare("3", "2(x + 1) = 8\n2x + 1 = 8\nx = 3.5")


def load_units() -> None:
    from trainer.marking.units.grammar import meanings

    meanings("m")
