"""Whether two relations have the same solutions.

They are compared along lines parallel to each axis, at every cut and between the cuts. Where a side
is undefined, its relation does not hold. In one symbol that is the whole story. In several, the lines
pass through arbitrary points and then through landmarks, and if they meet no solution or boundary
the relations must be plain multiples of each other, or the question is left undecided.
"""

from collections.abc import Iterator
from itertools import islice, product

from trainer.maths.arithmetic import HOLDS
from trainer.maths.cuts import Line, edges, poles
from trainer.maths.domain import REAL
from trainer.maths.equivalence import agree_up_to
from trainer.maths.errors import TooLargeError, UndecidedError, UndefinedError
from trainer.maths.lowering import lowered
from trainer.maths.numeric import Evaluator, OutOfBudgetError
from trainer.maths.points import scattered
from trainer.maths.precise import Number, Point, as_fraction
from trainer.maths.rationals import EXACT
from trainer.maths.tree import (
    INTERVALS,
    LOGIC,
    RELATIONS,
    Node,
    apply,
    infinite_sign,
    minus,
    names,
    number,
    walk,
)

_LANDMARK_LINES = 40


def membership(item: Node, where: Node) -> Node:
    """The statement that the item lies in a set or an interval."""
    op, args = where.op, where.args
    if op in ("union", "intersect"):
        return Node("or" if op == "union" else "and", tuple(membership(item, arg) for arg in args))
    if op == "without":
        return apply("and", membership(item, args[0]), apply("not", membership(item, args[1])))
    if op == "{}":
        return Node("or", tuple(apply("=", item, arg) for arg in args))
    if op not in INTERVALS or len(args) != 2:
        raise UndefinedError("a set or an interval is needed")
    above = apply("<" if op[0] == "(" else "<=", args[0], item)
    return apply("and", above, apply("<" if op[1] == ")" else "<=", item, args[1]))


def _normal(statement: Node) -> Node:
    """Only `and`, `or`, `not`, and signs on one lowered expression that is compared with zero."""
    op, args = statement.op, statement.args
    if op == "in":
        return _normal(membership(*args))
    if op in LOGIC:
        return Node("and" if op == "chain" else op, tuple(map(_normal, args)))
    if op not in RELATIONS:
        raise UndefinedError("each part must be an equation or an inequality")
    left, right = reversed(args) if op[0] == ">" else args
    if infinite_sign(left) or infinite_sign(right):
        left, right = number(infinite_sign(left)), number(infinite_sign(right))
    return apply(op.replace(">", "<"), lowered(minus(left, right)))


def _atoms(*statements: Node) -> list[Node]:
    return [node for each in statements for node in walk(each) if node.op in RELATIONS]


def same_solutions(key: Node, response: Node, evaluator: Evaluator) -> bool:
    key, response = _normal(key), _normal(response)
    if key == response:
        return True
    search = _Search(key, response, evaluator)
    if search.finds_difference():
        return False
    if search.is_convincing() or _multiples(key, response, evaluator):
        return True
    raise search.obstacle or UndecidedError("its solutions cannot be compared with the key's")


def _multiples(key: Node, response: Node, evaluator: Evaluator) -> bool:
    """Whether they are built alike from relations whose sides differ only by a constant factor."""
    if key.op != response.op:
        return False
    if key.op in RELATIONS:
        how = "factor" if key.op[0] == "<" else "multiple"
        return agree_up_to(how, key.args[0], response.args[0], names(key, response), evaluator)
    return all(
        any(_multiples(a, b, evaluator) for b in others)
        for parts, others in ((key.args, response.args), (response.args, key.args))
        for a in parts
    )


class _Search:
    def __init__(self, key: Node, response: Node, evaluator: Evaluator) -> None:
        self.sides, self.evaluator = (key, response), evaluator
        self.symbols = sorted(names(key, response))
        self.zeros = list(dict.fromkeys(atom.args[0] for atom in _atoms(key, response)))
        self.bends = [
            *(pole for zero in self.zeros for pole in poles(zero)),
            *(edge for zero in self.zeros for edge in reversed(edges(zero, evaluator.domains))),
        ]
        self.landmarks: dict[str, dict[Number, None]] = {name: {} for name in self.symbols}
        self.outcomes: set[bool] = set()
        """What the relations were found to be, on the lines through arbitrary points."""
        self.obstacle: Exception | None = None

    def finds_difference(self) -> bool:
        domains = self.evaluator.domains
        points = [scattered(index, self.symbols, domains) for index in range(16)]
        if any(self.differs_at(point) for point in points[:2]):
            return True
        if len(self.symbols) <= 1:
            return any(self.differs_along(name, points[0]) for name in self.symbols)
        count = 8 if len(self.symbols) == 2 else 4
        for index, base in enumerate(points):
            if index >= count and len(self.outcomes) == 2:
                break
            if any(self.differs_along(name, base) for name in self.symbols):
                return True
        lines = islice(self.landmark_lines(points[0]), _LANDMARK_LINES)
        return any(self.differs_along(name, base, special=True) for name, base in lines) or any(
            self.differs_at(point, special=True) for point in self.corners(points[0])
        )

    def marks(self, name: str) -> list[Number]:
        """The symbol's special values: simple cuts first, since they recur on every line."""
        domain = self.evaluator.domains.get(name, REAL)
        exact = (x for x in (*self.landmarks[name], 0) if type(x) in EXACT and domain.holds(x))
        return sorted(dict.fromkeys(exact), key=lambda x: x.denominator)[:4]

    def landmark_lines(self, base: Point) -> Iterator[tuple[str, Point]]:
        for name in self.symbols:
            others = [other for other in self.symbols if other != name]
            marks = [
                [x for x in self.marks(o) if x.denominator < 1000] or [base[o]] for o in others
            ]
            for values in islice(product(*marks), _LANDMARK_LINES // len(self.symbols)):
                yield name, dict(zip(others, values, strict=True))

    def corners(self, base: Point) -> Iterator[Point]:
        """Where the boundaries cross, if they are flat: the solution of a linear system."""
        atoms = [atom.args[0] for atom in _atoms(*self.sides) if atom.op == "="]
        for side in self.sides:
            for node in walk(side):
                equations = [a.args[0] for a in node.args if node.op == "and" and a.op == "="]
                if len(equations) > 1 and len(atoms) > 1:
                    yield from _linear_solution(equations, base, self.evaluator)

    def differs_along(self, name: str, base: Point, special: bool = False) -> bool:
        line = Line(name, base, self.evaluator, refine=True)
        cuts = line.cuts([*self.bends, *self.zeros])
        self.landmarks[name] |= dict.fromkeys(x for x in (*cuts, *line.turns) if not special)
        ends = [end for end in line.domain[:2] if end is not None]
        inside = [x for x in (*cuts, *ends) if x.imag or line.domain.holds(as_fraction(x))]
        places = (*inside, *line.stretches(cuts))
        return any(self.differs_at(line.at(x), special) for x in places)

    def differs_at(self, point: Point, special: bool = False) -> bool:
        """A landmark may be a lone hole in one curve, which says nothing of the rest."""
        try:
            key, response = (self.holds(side, point) for side in self.sides)
        except OutOfBudgetError:
            raise
        except (TooLargeError, UndecidedError) as error:
            self.obstacle = error
            return False
        if special:
            return None not in (key, response) and key != response
        self.outcomes.add(bool(key))
        return bool(key) != bool(response)

    def holds(self, statement: Node, point: Point) -> bool | None:
        """None where it is undefined."""
        op = statement.op
        if op in RELATIONS:
            try:
                value = self.evaluator.value(statement.args[0], point)
            except TooLargeError:
                raise
            except UndefinedError:
                return None
            return None if value.imag and op[0] == "<" else HOLDS[op](value, 0)
        parts = [self.holds(arg, point) for arg in statement.args]
        if op == "not":
            return None if parts[0] is None else not parts[0]
        return op == "or" if (op == "or") in parts else None if None in parts else op == "and"

    def is_convincing(self) -> bool:
        if self.obstacle or not self.symbols:
            return False
        if len(self.symbols) == 1:
            return len(self.outcomes) == 2 or all(a.op != "=" for a in _atoms(*self.sides))
        systems = [
            n for side in self.sides for n in walk(side) if n.op == "and" and _equations(n) > 1
        ]
        if not systems:
            return len(self.outcomes) == 2
        base = scattered(0, self.symbols, self.evaluator.domains)
        return systems == list(self.sides) and all(
            _equations(system) == len(system.args)
            and any(_linear_solution([a.args[0] for a in system.args], base, self.evaluator))
            for system in systems
        )


def _equations(node: Node) -> int:
    return sum(atom.op == "=" for atom in _atoms(node))


def _linear_solution(zeros: list[Node], base: Point, evaluator: Evaluator) -> Iterator[Point]:
    """The one point where the expressions are all zero, if they are linear and rational."""
    origin = dict.fromkeys(base, 0)
    try:
        rows = []
        for zero in zeros:
            constant = evaluator.value(zero, origin)
            row = [evaluator.value(zero, origin | {name: 1}) - constant for name in base]
            flat = constant + sum(c * x for c, x in zip(row, base.values(), strict=True))
            if type(flat) not in EXACT or flat != evaluator.value(zero, base):
                return
            rows.append([*row, constant])
    except (UndefinedError, TypeError):
        return
    from sympy import Matrix

    reduced, pivots = Matrix(rows).rref()
    if pivots == tuple(range(len(base))):
        from trainer.maths.symbolic import value_of

        yield {name: value_of(-reduced[index, -1]) for index, name in enumerate(base)}
