"""The chance that a learner solves a generator's next problem at the first attempt.

FSRS was fitted on facts, and predicts varied problems worse than a constant does. This is a
logistic regression instead. Its weights were fitted on schoolchildren's first attempt of each day
at each skill, in Algebra I 2005-2006 (KDD Cup 2010, PSLC DataShop) and ASSISTments 2017, as
prepared by Gervet and others (2020). On learners held out in five folds:

    Data          Attempts  Log loss  Mean chance  Share right
    Algebra I        9,238     0.567        0.650        0.648
    ASSISTments      4,888     0.627        0.396        0.398
"""

from math import exp, log, log1p

from trainer.study.log.event import Answer, Rating
from trainer.study.scheduling.state import State

INTERCEPT = -0.019
PER_RIGHT = 0.749
PER_WRONG = -0.507
LATEST = 0.228
PER_DAY = -0.061
FORM = 0.469

MASTERED = 0.8
"""From this chance on, FSRS schedules a generator."""
UNSURE_INTERVAL = 3
"""The longest that a generator waits until then."""
REPEAT = 0.25
"""The weight of a later problem on the same day, when the solution is fresh. It was not fitted."""


def form(rights: float, wrongs: float) -> float:
    """A learner's log odds over all their generators. It starts from two right and two wrong."""
    return log((rights + 2) / (wrongs + 2))


def chance(state: State, learners_form: float, day: int) -> float:
    days = max(day - (state.tried_day or state.last_day or day), 0)
    log_odds = (
        INTERCEPT
        + PER_RIGHT * log1p(state.rights)
        + PER_WRONG * log1p(state.wrongs)
        + LATEST * state.latest
        + PER_DAY * log1p(days)
        + FORM * learners_form
    )
    return 1 / (1 + exp(-log_odds))


def result(rating: int | None, answers: list[Answer]) -> bool | None:
    """Whether a turn was right without help. None if it was left before that could be known."""
    if rating and rating != Rating.HARD:
        return rating > Rating.HARD
    if any(answer.hints or answer.status not in ("correct", None) for answer in answers):
        return False
    return True if rating else None


def count(state: State, right: bool | None, day: int) -> None:
    """Add the `result` of a first attempt to the card's record."""
    if right is None:
        return
    weight = REPEAT if day == state.tried_day else 1
    state.rights += weight * right
    state.wrongs += weight * (not right)
    state.latest += weight * (right - state.latest)
    state.tried_day = day
