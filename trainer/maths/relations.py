"""Whether two relations have the same solutions. Where a side is undefined, it does not hold.

They are compared along lines parallel to each axis, at every cut and between the cuts. In one
symbol that is the whole story. In several, the lines pass through arbitrary points and then through
landmarks. If they meet no boundary, the relations must be multiples of each other or linear
systems, or the question is left undecided.
"""

from collections.abc import Iterator
from itertools import islice, product
from operator import mul

from trainer.maths.arithmetic import code
from trainer.maths.cuts import Line, divides, edges, poles
from trainer.maths.domain import REAL
from trainer.maths.equivalence import agree, agree_up_to
from trainer.maths.errors import TooLargeError, UndecidedError, UndefinedError
from trainer.maths.numeric import Evaluator, OutOfBudgetError
from trainer.maths.points import scattered
from trainer.maths.precise import Number, Point, as_fraction
from trainer.maths.rationals import EXACT
from trainer.maths.statements import atoms, holds, normal, subject_of
from trainer.maths.tree import RELATIONS, Node, names, walk

_LANDMARK_LINES, _CROSSINGS = 40, 20


def same_solutions(key: Node, response: Node, evaluator: Evaluator) -> bool:
    is_graph = key.op == "=" and bool(subject_of(key)) and len(names(key)) > 1
    key, response = normal(key), normal(response)
    if key == response:
        return True
    search = _Search(key, response, evaluator)
    if any(map(search.differs_at, search.bases[:2])):
        return False
    alike = _multiples(key, response, evaluator)
    if alike and key.op in RELATIONS and search.are_defined_alike(but_for_holes=is_graph):
        return True
    if search.finds_difference():
        return False
    if alike or search.is_convincing():
        return True
    raise search.obstacle or UndecidedError("its solutions cannot be compared with the key's")


def _multiples(key: Node, response: Node, evaluator: Evaluator) -> bool:
    """Whether they are built alike from relations whose sides differ only by a constant factor."""
    if key.op != response.op:
        return False
    if key.op in RELATIONS:
        one, other = key.args[0], response.args[0]
        how = "factor" if key.op[0] == "<" else "multiple"
        return agree(one, other, evaluator) or agree_up_to(
            how, one, other, names(one, other), evaluator
        )
    return len(key.args) * len(response.args) <= 36 and all(
        any(_multiples(a, b, evaluator) for b in others)
        for parts, others in ((key.args, response.args), (response.args, key.args))
        for a in parts
    )


class _Search:
    def __init__(self, key: Node, response: Node, evaluator: Evaluator) -> None:
        self.sides, self.evaluator = (key, response), evaluator
        self.symbols = sorted(names(key, response))
        self.bases = [scattered(index, self.symbols, evaluator.domains) for index in range(16)]
        self.zeros = list(dict.fromkeys(atom.args[0] for atom in atoms(key, response)))
        self.edges = [edge for zero in self.zeros for edge in edges(zero, evaluator.domains)[::-1]]
        self.bends = [*(pole for zero in self.zeros for pole in poles(zero)), *self.edges]
        self.landmarks: dict[str, dict[Number, None]] = {name: {} for name in self.symbols}
        self.crossings: list[tuple[str, Point]] = []
        """A point in each stretch of the first lines: a curve may differ above only one of them."""
        self.outcomes: set[bool] = set()
        """What the relations were found to be, on the lines through arbitrary points."""
        self.obstacle: Exception | None = None

    def are_defined_alike(self, but_for_holes: bool) -> bool:
        """The graph of a function is the same curve with a hole in it."""
        if not self.edges and (but_for_holes or not any(map(divides, self.zeros))):
            return True
        for base in self.bases[: 1 if len(self.symbols) == 1 else 4]:
            for name in sorted(names(*self.bends)):
                line = Line(name, base, self.evaluator, refine=not but_for_holes)
                cuts = line.cuts(self.bends)
                places = line.stretches(cuts) + ([] if but_for_holes else self.inside(line, cuts))
                for x in places:
                    key, response = self.truths(line.at(x))
                    if (key is None) != (response is None):
                        return False
        return not self.obstacle

    def finds_difference(self) -> bool:
        if len(self.symbols) <= 1:
            return any(self.differs_along(name, self.bases[0]) for name in self.symbols)
        for index, base in enumerate(self.bases):
            if index >= (6 if len(self.symbols) == 2 else 4) and len(self.outcomes) == 2:
                break
            if any(self.differs_along(name, base) for name in self.symbols):
                return True
        if self.edges or len(self.zeros) > 2:
            for crossed, base in self.crossings[:_CROSSINGS]:
                if any(self.differs_along(name, base) for name in self.symbols if name != crossed):
                    return True
        corners = filter(None, map(self.corner, self.systems()))
        return any(self.differs_at(point, special=True) for point in corners) or any(
            self.differs_along(name, base, special=True) for name, base in self.landmark_lines()
        )

    def landmark_lines(self) -> Iterator[tuple[str, Point]]:
        for name in self.symbols:
            others = [other for other in self.symbols if other != name]
            choices = product(*map(self.marks, others))
            for values in islice(choices, _LANDMARK_LINES // len(self.symbols)):
                yield name, dict(zip(others, values, strict=True))

    def marks(self, name: str) -> list[Number]:
        """The symbol's cuts and turning points that are simple numbers, and so are no accident."""
        domain = self.evaluator.domains.get(name, REAL)
        found = (x for x in (*self.landmarks[name], 0) if type(x) in EXACT and domain.holds(x))
        simple = [x for x in dict.fromkeys(found) if x.denominator <= 1000]
        return simple[:5] or [self.bases[0][name]]

    def systems(self) -> list[Node]:
        """The parts that need several equations to hold at once, which lines will not meet."""
        parts = (node for side in self.sides for node in walk(side) if node.op == "and")
        return [part for part in parts if sum(atom.op == "=" for atom in atoms(part)) > 1]

    def corner(self, system: Node) -> Point | None:
        """The one solution of a system of linear equations with rational coefficients."""
        if any(part.op != "=" for part in system.args):
            return None
        origin, value = dict.fromkeys(self.symbols, 0), self.evaluator.value
        rows = []
        for zero in (equation.args[0] for equation in system.args):
            try:
                constant = value(zero, origin)
                heights = [value(zero, origin | {name: 1}) for name in origin]
                checks = [(value(zero, base), base.values()) for base in self.bases[:4]]
            except UndefinedError:
                return None
            if not all(type(number) in EXACT for number in (constant, *heights)):
                return None
            slopes = [height - constant for height in heights]
            if any(y != constant + sum(map(mul, slopes, xs)) for y, xs in checks):
                return None
            rows.append((*slopes, -constant))
        reduced = [row for row in code("matrices.rref")(tuple(rows)) if any(row)]
        if len(reduced) != len(origin) or any(row[i] != 1 for i, row in enumerate(reduced)):
            return None
        return {name: row[-1] for name, row in zip(origin, reduced, strict=True)}

    def inside(self, line: Line, cuts: list[Number]) -> list[Number]:
        ends = [end for end in line.domain[:2] if end is not None]
        return [x for x in (*cuts, *ends) if x.imag or line.domain.holds(as_fraction(x))]

    def differs_along(self, name: str, base: Point, special: bool = False) -> bool:
        line = Line(name, base, self.evaluator, refine=True)
        cuts = line.cuts([*self.bends, *self.zeros])
        if not special:
            self.landmarks[name] |= dict.fromkeys((*cuts, *line.turns))
        stretches = line.stretches(cuts)
        if base is self.bases[0] and cuts:
            self.crossings += ((name, line.at(x)) for x in stretches)
        places = (*self.inside(line, cuts), *stretches)
        return any(self.differs_at(line.at(x), special) for x in places)

    def differs_at(self, point: Point, special: bool = False) -> bool:
        """A special point may be a lone hole in one curve, which says nothing of the rest."""
        key, response = self.truths(point)
        if special:
            return None not in (key, response) and key != response
        self.outcomes.add(bool(key))
        return bool(key) != bool(response)

    def truths(self, point: Point) -> list[bool | None]:
        try:
            return [holds(side, point, self.evaluator) for side in self.sides]
        except OutOfBudgetError:
            raise
        except (TooLargeError, UndecidedError) as error:
            self.obstacle = error
            return [None, None]

    def is_convincing(self) -> bool:
        if self.obstacle or not self.symbols:
            return False
        if len(self.symbols) == 1:
            return len(self.outcomes) == 2 or all(atom.op != "=" for atom in atoms(*self.sides))
        if systems := self.systems():
            return systems == list(self.sides) and all(map(self.corner, systems))
        return len(self.outcomes) == 2
