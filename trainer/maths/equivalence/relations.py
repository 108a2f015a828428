"""Whether two relations have the same solutions. Where a side is undefined, it does not hold.

They are compared along lines parallel to each axis, at every cut and between the cuts. In one
symbol that is the whole story. In several, the lines pass through arbitrary points and then through
landmarks. If they meet no boundary, the relations must be multiples of each other, or the question
is left undecided. Lines do not meet the solutions of a system, so that is first reduced.
"""

from collections.abc import Iterator
from itertools import islice, product

from trainer.maths.domain import REAL
from trainer.maths.equivalence.breakpoints import Line, divides, edges, poles
from trainer.maths.equivalence.decision import Decision, or_undecided
from trainer.maths.equivalence.expressions import agree, agree_up_to
from trainer.maths.equivalence.statements import atoms, holds, normal, subject_of
from trainer.maths.equivalence.systems import has_system, reduced
from trainer.maths.errors import TooLargeError, UndecidedError
from trainer.maths.evaluate.numeric import Evaluator, OutOfBudgetError
from trainer.maths.evaluate.points import scattered
from trainer.maths.evaluate.precise import Number, Point, as_fraction
from trainer.maths.rationals import EXACT
from trainer.maths.syntax.tree import RELATIONS, Node, apply, names, walk

_LANDMARK_LINES, _CROSSINGS = 40, 20


def decide_relations(key: Node, response: Node, evaluator: Evaluator) -> Decision:
    return or_undecided(lambda: Decision(same_solutions(key, response, evaluator)))


def implies(premise: Node, claim: Node, evaluator: Evaluator) -> Decision:
    """Whether every solution of the premise is one of the claim."""
    return decide_relations(premise, apply("and", premise, claim), evaluator)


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
    if not alike and len(search.symbols) > 1 and (has_system(key) or has_system(response)):
        return _same_systems(key, response, evaluator)
    if search.finds_difference():
        return False
    return alike or search.is_convincing() or search.same_complex_roots()


def _same_systems(key: Node, response: Node, evaluator: Evaluator) -> bool:
    """Each must hold on the solutions of the other."""
    searches = []
    for pair in ((key, response), (response, key)):
        for premise, claim in reduced(*pair, evaluator):
            searches.append(_Search(premise, apply("and", premise, claim), evaluator))
            if searches[-1].finds_difference():
                return False
    if any(True in each.outcomes for each in searches) and all(map(_Search.is_complete, searches)):
        return True
    raise _UndecidedSolutionsError


class _UndecidedSolutionsError(UndecidedError):
    def __init__(self) -> None:
        super().__init__("its solutions cannot be compared with the key's")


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
        self.earlier_doubts = evaluator.doubts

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
        if not self.symbols:
            return self.differs_at({})
        if len(self.symbols) == 1:
            return self.differs_along(self.symbols[0], self.bases[0])
        for index, base in enumerate(self.bases):
            if index >= (6 if len(self.symbols) == 2 else 4) and len(self.outcomes) == 2:
                break
            if any(self.differs_along(name, base) for name in self.symbols):
                return True
        if self.edges or len(self.zeros) > 2:
            for crossed, base in self.crossings[:_CROSSINGS]:
                if any(self.differs_along(name, base) for name in self.symbols if name != crossed):
                    return True
        lines = self.landmark_lines()
        return any(self.differs_along(name, base, special=True) for name, base in lines)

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

    def is_sound(self) -> bool:
        if self.obstacle:
            raise self.obstacle
        return self.evaluator.doubts == self.earlier_doubts

    def is_convincing(self) -> bool:
        """Whether finding no difference shows that there is none."""
        if not self.symbols or not self.is_sound():
            return False
        equations = any(atom.op == "=" for atom in atoms(*self.sides))
        alone = len(self.symbols) == 1
        return len(self.outcomes) == 2 or (alone and (True in self.outcomes or not equations))

    def is_complete(self) -> bool:
        """Whether the solutions of the first side, if it has any, were met."""
        premise = self.sides[0]
        if len(self.symbols) <= 1 or True in self.outcomes:
            return self.is_sound()
        fixed = (part for part in premise.args if not names(part))
        return any(not holds(part, {}, self.evaluator) for part in fixed)

    def same_complex_roots(self) -> bool:
        """x² = -1 and x² = -2 both lack real solutions, but one is no way to write the other."""
        plain = {"=", "number", "name", "add", "neg", "mul", "inv", "pow"}
        ops = {node.op for side in self.sides for node in walk(side)}
        if len(self.symbols) != 1 or self.edges or not ops <= plain or self.evaluator.imaginary:
            raise _UndecidedSolutionsError
        wider = Evaluator({}, imaginary=True)
        wider.left = self.evaluator.left
        search = _Search(*self.sides, wider)
        try:
            return not search.finds_difference() and search.is_sound()
        finally:
            self.evaluator.left = wider.left
