"""Compiling a formula's tree to closures, one for each node."""

from collections import ChainMap
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from trainer.maths.domain import REAL, Domain, Domains
from trainer.maths.errors import (
    FormulaError,
    OverworkError,
    UndefinedError,
)
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.values import NO_VALUE, Compound, Value, bounded, items_of
from trainer.maths.functions import FUNCTIONS
from trainer.maths.library import arithmetic, comparison, lists
from trainer.maths.library.calls import NEEDS, call, library_function
from trainer.maths.library.comparison import truth
from trainer.maths.library.draws import Below
from trainer.maths.rationals import EXACT, whole
from trainer.maths.straight_line import Arithmetic, is_arithmetic
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.tokens import unknown_name
from trainer.maths.syntax.tree import COLLECTIONS, RELATIONS, Node, apply, names, signs_chosen, walk

MAX_STEPS = 300_000
ALGEBRA_STEPS = 1000
"""What one call of a function of algebra or calculus counts as."""
SYMBOLIC_WEIGHT = 30
"""How many times more a term of a series counts when its value is symbolic."""
Scope = Mapping[str, Value]


class Run(Struct, gc=False):
    """One evaluation's source of chance, and the work that it has done."""

    below: Below | None
    steps: int = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise OverworkError("this takes too much work. Use shorter lists")


Closure = Callable[[Scope, Run], Value]


@lru_cache
def _definition(source: str, parameters: tuple[str, ...]) -> Closure:
    return Compiler(parameters, {}).whole(parse(source, Dialect(parameters, deck=True))[0])


def by_definition(source: str, values: Scope) -> Value:
    """Evaluate a formula from one of our own tables."""
    return _definition(source, tuple(values))(values, Run(None))


def unknown_symbol(name: str, domain: Domain) -> Value:
    from trainer.maths.evaluate import symbolic

    return symbolic.symbol(name, domain)


def _constant(name: str) -> Value:
    from trainer.maths.evaluate import symbolic

    return symbolic.constant(name)


class Compiler:
    def __init__(self, variables: Collection[str], domains: Domains) -> None:
        self.variables, self.domains = variables, domains
        self.bound: list[str] = []
        """The names of the series that are around the node being compiled."""
        self.used: set[str] = set()
        self.draws = False

    def whole(self, tree: Node) -> Closure:
        """For a whole formula. One that is only arithmetic is first tried as a straight line."""
        general = self.compile(tree)
        if not (self.used and tree.args and is_arithmetic(tree, self.variables)):
            return general
        results = Arithmetic({"": tree}).results
        return lambda values, run: found[""] if (found := results(values)) else general(values, run)

    def compile(self, node: Node) -> Closure:
        op = node.op
        if op in ("number", "text"):
            value = node.value
            return lambda values, run: value
        if op in ("each", "sum", "prod") and len(node.args) > 1:
            return self.series(node)
        if op in RELATIONS and len(cases := signs_chosen(node)) > 1:
            return self.logic(Node("or", tuple(cases)))
        if op == "{}":
            node = Node(op, tuple(case for item in node.args for case in signs_chosen(item)))
        if method := _COMPILE_METHODS.get(op):
            return method(self, node)
        return self.operation(op, [self.compile(arg) for arg in node.args])

    def operation(self, op: str, steps: list[Closure]) -> Closure:
        domains = self.domains
        if op in RELATIONS:
            left, right = steps
            return lambda v, run: comparison.relate(op, left(v, run), right(v, run), domains)
        if op == "neg":
            (inner,) = steps
            return lambda v, run: arithmetic.negate(inner(v, run))
        if op in _OPERATIONS:
            operate = _OPERATIONS[op]
            return lambda v, run: operate([step(v, run) for step in steps])
        if op in COLLECTIONS:
            return lambda v, run: Compound(op, bounded(tuple([step(v, run) for step in steps])))
        if FUNCTIONS[op].module:
            return self.library_call(op, steps)
        return lambda v, run: call(by_definition, op, tuple([step(v, run) for step in steps]))

    def library_call(self, name: str, steps: list[Closure]) -> Closure:
        needs = NEEDS.get(FUNCTIONS[name].module, ())
        self.draws |= "below" in needs

        def call_library(values: Scope, run: Run) -> Value:
            args = [step(values, run) for step in steps]
            if "below" in needs and run.below is None:
                raise UndefinedError(f"{name} draws, which only `vars` may do")
            if needs:
                offered = {"below": run.below, "evaluate": by_definition, "domains": self.domains}
                result = library_function(name)(*[offered[need] for need in needs], *args)
            else:
                result = library_function(name)(*args)
            if "domains" in needs:
                run.spend(ALGEBRA_STEPS)
            if type(result) is tuple or type(args[0]) is tuple:
                run.spend(sum(len(each) for each in (*args, result) if type(each) is tuple))
            return result

        return call_library

    def draw(self, node: Node) -> Closure:
        """`choice` and `randint` among plain numbers, which are most draws, list them only once."""
        general = self.operation(node.op, [self.compile(arg) for arg in node.args])
        signed = [(-1, arg.args[0]) if arg.op == "neg" else (1, arg) for arg in node.args]
        options: Sequence[Value] = [sign * arg.value for sign, arg in signed if arg.op == "number"]
        if len(options) < len(signed):
            return general
        count = len(options)
        if node.op == "randint":
            low, high = options
            if not (type(low) is int and type(high) is int and low <= high):
                return general
            options, count = range(low, high + 1), high - low + 1
        return lambda v, run: options[run.below(count)] if run.below else general(v, run)

    def substitution(self, node: Node) -> Closure:
        """`subs`, by our own arithmetic, which keeps its limits on size."""
        steps = [self.compile(arg) for arg in node.args]

        def substitute(values: Scope, run: Run) -> Value:
            formula, symbol, value = (step(values, run) for step in steps)
            tree, replaced = tree_of(formula), tree_of(symbol)
            if replaced.op != "name":
                raise UndefinedError("a symbol is needed. List it in `symbols`")
            run.spend(ALGEBRA_STEPS)
            domains = {name: self.domains.get(name, REAL) for name in names(tree)}
            closure = Compiler([replaced.value], domains).compile(tree)
            return closure({replaced.value: value}, run)

        return substitute

    def name(self, node: Node) -> Closure:
        name = node.value
        if name not in self.bound:
            self.used.add(name)
        if name in self.bound or name in self.variables:
            return lambda values, run: values[name]
        if name not in self.domains:
            raise FormulaError(unknown_name(name, (*self.bound, *self.variables, *self.domains)))
        domain = self.domains[name]
        return lambda values, run: unknown_symbol(name, domain)

    def constant(self, node: Node) -> Closure:
        if node.value in self.bound:
            return self.name(node)
        if node.value in ("true", "false"):
            return lambda values, run: node.value == "true"
        if node.value == NO_VALUE.op:
            return lambda values, run: NO_VALUE
        return lambda values, run: _constant(node.value)

    def application(self, node: Node) -> Closure:
        """An arbitrary function of its arguments."""
        from trainer.maths.evaluate import symbolic

        name, steps = node.args[0].value, [self.compile(arg) for arg in node.args[1:]]
        return lambda v, run: symbolic.applied(name, [step(v, run) for step in steps])

    def product(self, node: Node) -> Closure:
        factors = [self.compile(arg) for arg in node.args if arg.op != "inv"]
        divisors = [self.compile(arg.args[0]) for arg in node.args if arg.op == "inv"]
        return lambda v, run: arithmetic.multiply(
            [factor(v, run) for factor in factors], [divisor(v, run) for divisor in divisors]
        )

    def logic(self, node: Node) -> Closure:
        """`and`, `or` and chains of relations. Conditions on symbols stay in the result."""
        op = node.op
        steps = [self.compile(arg) for arg in node.args]
        decisive = op == "or"  # one true settles an `or`, and one false settles the others

        def decide(values: Scope, run: Run) -> Value:
            unsettled = []
            for step in steps:
                value = step(values, run)
                if value is decisive:
                    return value
                if type(value) is not bool:
                    unsettled.append(truth(value))
            if len(unsettled) > 1:
                linked = op != "chain" or len(unsettled) == len(steps)
                return Compound(op if linked else "and", bounded(tuple(unsettled)))
            return unsettled[0] if unsettled else not decisive

        return decide

    def conditional(self, node: Node) -> Closure:
        condition, then, otherwise = map(self.compile, node.args)

        def choose(values: Scope, run: Run) -> Value:
            holds = truth(condition(values, run))
            if type(holds) is bool:
                return (then if holds else otherwise)(values, run)
            from trainer.maths.evaluate import symbolic

            return symbolic.piecewise(holds, then(values, run), otherwise(values, run))

        return choose

    def membership(self, node: Node) -> Closure:
        item, where = node.args
        if where.op in ("()", "[)", "(]") and len(where.args) == 2:
            low = apply("<" if where.op[0] == "(" else "<=", where.args[0], item)
            high = apply("<" if where.op[1] == ")" else "<=", item, where.args[1])
            return self.logic(apply("chain", low, high))
        count = self.compile(apply("count", where, item))
        return lambda values, run: count(values, run) > 0

    def series(self, node: Node) -> Closure:
        """`each`, `sum` and `prod`, which bind a name of their own."""
        op, (term, index, *limits) = node.op, node.args
        if index.op not in ("name", "constant") or len(limits) != (1 if op == "each" else 2):
            example = "each(k^2, k, [1, 2, 3])" if op == "each" else f"{op}(k^2, k, 1, 10)"
            raise FormulaError(f"{op} needs a formula, a name and its values. Write {example}")
        name = index.value
        ends = [self.compile(limit) for limit in limits]
        size = len(list(walk(term)))
        self.bound.append(name)
        body = self.compile(term)
        self.bound.pop()

        def repeat(values: Scope, run: Run) -> Value:
            def at(item: Value) -> Value:
                result = body(ChainMap({name: item}, values), run)  # type: ignore[arg-type]
                is_plain = type(result) in (*EXACT, bool, str, tuple)
                run.spend(size if is_plain else size * SYMBOLIC_WEIGHT)
                return result

            found = [end(values, run) for end in ends]
            if op == "each":
                return bounded(tuple(map(at, items_of(found[0]))))
            if not all(type(end) in EXACT for end in found):
                from trainer.maths.library import calculus

                return calculus.series(op, at, *found)
            terms = list(map(at, lists.range_(*map(whole, found))))
            return arithmetic.add(terms) if op == "sum" else arithmetic.multiply(terms)

        return repeat

    def stray_plus_minus(self, node: Node) -> Closure:
        raise FormulaError("± needs an equation or a set around it. Write x = ±2 or {±2}")


def _item(args: list[Value]) -> Value:
    value = args[0]
    for index in args[1:]:
        items = value.items if isinstance(value, Compound) else items_of(value)
        if not 1 <= whole(index) <= len(items):
            raise UndefinedError(f"there is no item {index}. The items run from 1 to {len(items)}")
        value = items[index - 1]
    return value


def _logical_not(args: list[Value]) -> Value:
    return not args[0] if type(truth(args[0])) is bool else Compound("not", bounded(tuple(args)))


_OPERATIONS: dict[str, Callable[[list[Value]], Value]] = {
    "add": arithmetic.add,
    "inv": lambda args: arithmetic.divide(1, args[0]),
    "pow": lambda args: arithmetic.power(*args),
    "percent": lambda args: arithmetic.divide(args[0], 100),
    "[]": lambda args: bounded(tuple(args)),
    "{}": lambda args: comparison.set_of(bounded(tuple(args))),
    "index": _item,
    "not": _logical_not,
}
_COMPILE_METHODS: dict[str, Callable[[Compiler, Node], Closure]] = {
    "name": Compiler.name,
    "constant": Compiler.constant,
    "applied": Compiler.application,
    "mul": Compiler.product,
    "if": Compiler.conditional,
    "in": Compiler.membership,
    "pm": Compiler.stray_plus_minus,
    "choice": Compiler.draw,
    "randint": Compiler.draw,
    "subs": Compiler.substitution,
    **dict.fromkeys(("and", "or", "chain"), Compiler.logic),
}
