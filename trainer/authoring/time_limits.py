"""The limits on the time that `check` and `preview` give to one formula and to one card.

They count processor time, so that a busy machine does not make a sound deck look endless.
"""

import signal
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from trainer.deck.model.card import Card
from trainer.deck.problem import DeckError, Place, Problem
from trainer.maths.errors import FormulaError, UndecidedError, UndefinedError

T = TypeVar("T")
LIMIT = 5
"""Seconds that one formula may take: more than its budget of work, which is the same anywhere."""
CARD_LIMIT = 10
"""Seconds that all the variants of a card may take."""
BACKSTOP = 45
"""Seconds after which a worker that cannot be interrupted is replaced."""


class _Interruption(BaseException):
    """Not an `Exception`, which SymPy might swallow."""


class Allowance:
    """One card's allowance of time."""

    def __init__(self, card: Card) -> None:
        self._timed = card.has_formulas
        self._end = time.process_time() + CARD_LIMIT
        self._next_look = 0.0
        self.ran_out = False

    def each(self, items: Iterable[T]) -> Iterator[T]:
        """Within `limited`, a fresh limit for each item. Once time is out, the first item alone."""
        for item in items:
            yield item
            if self._timed and time.monotonic() > self._next_look:  # which needs no system call
                self._next_look = time.monotonic() + 0.05
                self.ran_out = time.process_time() > self._end
                _alarm(LIMIT)
            if self.ran_out:
                return


def faults_of(error: DeckError) -> tuple[Problem, ...]:
    """Its problems, unless it came of a formula's whole budget of work: that ends the trial."""
    if any(problem.overwork for problem in error.problems):
        raise error
    return error.problems


@contextmanager
def limited(card: Card, place: Place = ()) -> Iterator[None]:
    """Stop work that outlasts `LIMIT`, blaming a place, as for any fault that has none yet."""
    if not card.has_formulas:  # which may be in any thread, where there are no signals
        yield
        return
    try:
        try:
            _alarm(LIMIT)
            yield
        finally:
            _alarm(0)
    except (FormulaError, UndefinedError, UndecidedError) as error:
        reason = str(error).removesuffix(".")
        raise DeckError(card.problem(f"{reason}, in {card.family}.", *place)) from None
    except (_Interruption, MemoryError, RecursionError) as cause:
        cost = f"more than {LIMIT} seconds" if type(cause) is _Interruption else "too much memory"
        message = f"this takes {cost} in {card.family}. Use smaller numbers, or a closed form."
        raise DeckError(card.problem(message, *place)) from None


def _alarm(seconds: float) -> None:
    """It rings each second from then on, since a generator that is closing may swallow one ring."""
    if sys.platform != "win32":
        if signal.getsignal(signal.SIGPROF) is not _interrupt:
            signal.signal(signal.SIGPROF, _interrupt)
        signal.setitimer(signal.ITIMER_PROF, seconds, 1)


def _interrupt(*_: object) -> None:
    raise _Interruption
