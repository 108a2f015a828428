"""The pieces of a card's formulas that could be undefined, such as each divisor.

They hold no symbol, so they are quick enough to work out on thousands of draws. A piece that breaks
proves nothing, since it may be guarded: it only picks a variant for a proper trial.
"""

from collections.abc import Iterator

from trainer.authoring.check.lint import formulas_of
from trainer.deck.variants.generator import Generator
from trainer.maths.errors import FormulaError
from trainer.maths.formula import Formula
from trainer.maths.syntax.tree import RELATIONS, Node, names

_SAFE = {"name", "number", "constant", "text", "add", "neg", "mul", "percent", "[]", "()", "{}"}
_SAFE |= RELATIONS | {"and", "or", "not", "chain", "abs", "min", "max", "distinct"}


def risky_terms(generator: Generator) -> list[Formula]:
    plain = generator.free_of_symbols()
    found: dict[Node, Formula] = {}
    for place, formula in formulas_of(generator):
        passed_over = "mistakes" in place and place[-1] == "answer"
        if formula.draws or passed_over or place[0] == "assert":
            continue
        for piece in _pieces(formula.tree, plain):
            try:
                found[piece] = Formula(formula.source, piece, plain, {})
            except FormulaError:  # such as a ± without its equation
                continue
    return list(found.values())


def _pieces(node: Node, plain: set[str]) -> Iterator[Node]:
    is_whole_power = node.op == "pow" and type(node.args[1].value) is int
    if node.op in _SAFE or is_whole_power or not names(node) <= plain:
        for arg in node.args:
            yield from _pieces(arg, plain)
    elif names(node):
        yield node
