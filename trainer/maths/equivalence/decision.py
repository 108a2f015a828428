"""What came of comparing two expressions or two relations."""

from collections.abc import Callable
from typing import NamedTuple

from trainer.maths.errors import UndecidedError
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.evaluate.points import Point


class Decision(NamedTuple):
    same: bool | None
    """None if it could not be decided."""
    proved: bool = False
    """Whether exact arithmetic, a counterexample or a proof decided it, and not sampling."""
    point: Point | None = None
    """Where the two differ, if one point shows it."""
    doubt: str = ""
    """Why it could not be decided, as a lower-case clause."""


PROVED, SAMPLED = Decision(True, proved=True), Decision(True)


def refuted_at(point: Point | None) -> Decision:
    return Decision(False, proved=True, point=point)


def or_undecided(deciding: Callable[[], Decision]) -> Decision:
    try:
        return deciding()
    except UndecidedError as error:
        return Decision(None, doubt=str(error))


def settled(decision: Decision, evaluator: Evaluator) -> bool:
    """The decision as a yes or a no. The evaluator remembers if it rests on sampling."""
    if decision.same is None:
        raise UndecidedError(decision.doubt)
    evaluator.proved = evaluator.proved and decision.proved
    return decision.same
