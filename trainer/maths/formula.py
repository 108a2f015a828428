"""An author's formula, compiled once and evaluated exactly."""

from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from trainer.maths.compiler import Compiler, Run, Scope, unknown_symbol
from trainer.maths.domain import COMPLEX, REAL, Domains, is_locus
from trainer.maths.errors import (
    FormulaError,
    FormulaOverworkError,
    OverworkError,
    UndecidedError,
    UndefinedError,
    UnreadableError,
)
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.floats import curve
from trainer.maths.evaluate.read_domain import functions_among, parse_domains
from trainer.maths.evaluate.values import Value
from trainer.maths.functions import FUNCTIONS
from trainer.maths.library.draws import Below
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import RELATIONS, Node, names

_POINTWISE = {"add", "neg", "mul", "inv", "pow", "percent"}
_POINTWISE |= {name for name, function in FUNCTIONS.items() if function.bare and name != "mod"}
"""Operations that a curve can take in floats, a point at a time."""


class Formula:
    def __init__(
        self, source: str, tree: Node, variables: Collection[str], domains: Domains
    ) -> None:
        self.source, self.tree = source, tree
        self._variables, self._domains = variables, domains
        compiler = Compiler(variables, domains)
        self._closure = compiler.whole(tree)
        self.names = frozenset(compiler.used)
        self.draws = compiler.draws

    def evaluate(self, values: Scope, below: Below | None = None) -> Value:
        """`below(n)` gives a whole number from 0 to n - 1, and is the only source of chance."""
        try:
            return self._closure(values, Run(below))
        except OverworkError as error:
            raise FormulaOverworkError(str(error)) from None
        except (UndefinedError, UndecidedError) as error:
            raise FormulaError(str(error)) from None

    def sample(self, values: Scope, variable: str, xs: Iterable[float]) -> list[float]:
        """The formula at each x, with NaN where it has no value."""
        try:
            return curve(self.graph(values, variable), variable, list(xs))
        except (UndefinedError, UndecidedError) as error:
            raise FormulaError(str(error)) from None

    def graph(self, values: Scope, variable: str) -> Node:
        """As a tree in one symbol. Only a part that needs algebra goes through SymPy."""

        def filled(node: Node) -> Node:
            if node.op == "name" and node.value == variable:
                return node
            if node.op in _POINTWISE or node.op in ("number", "constant"):
                return Node(node.op, tuple(map(filled, node.args)), node.value)
            known = values
            if variable in names(node):
                unknown = unknown_symbol(variable, self._domains.get(variable, REAL))
                known = ChainMap({variable: unknown}, values)  # type: ignore[arg-type]
            return tree_of(Formula("", node, self._variables, self._domains).evaluate(known))

        return filled(self.tree)


def compile_formula(source: str, variables: Collection[str], symbols: Mapping[str, str]) -> Formula:
    known = (*variables, *symbols)
    try:
        dialect = Dialect(known, deck=True, functions=functions_among(symbols))
        tree, doubts = parse(source, dialect)
        if doubts:
            other, _ = parse(source, replace(dialect, other=doubts))
            raise FormulaError(f"this has two meanings. Write {text_of(tree)} or {text_of(other)}")
    except UnreadableError as error:
        raise FormulaError(str(error)) from None
    if tree.op == ",":
        raise FormulaError("a list needs brackets. Write [a, b], (a, b) or {a, b}")
    domains = parse_domains(symbols)
    if "z" in domains and tree.op in RELATIONS and is_locus(tree, domains):
        domains = {**domains, "z": COMPLEX}
    return Formula(source, tree, variables, domains)
