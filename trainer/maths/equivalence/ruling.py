"""What came of comparing two expressions or two relations."""

from typing import NamedTuple

from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.evaluate.points import Point


class Ruling(NamedTuple):
    same: bool
    proved: bool = False
    """Whether exact arithmetic, a counterexample or a proof decided it, and not sampling."""
    point: Point | None = None
    """Where the two differ, if one point shows it."""

    def noted_by(self, evaluator: Evaluator) -> bool:
        """Whether they are the same. The evaluator remembers if that rests on sampling."""
        evaluator.proved = evaluator.proved and self.proved
        return self.same


PROVED, SAMPLED = Ruling(True, proved=True), Ruling(True)


def refuted_at(point: Point | None) -> Ruling:
    return Ruling(False, proved=True, point=point)
