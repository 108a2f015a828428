"""Limits on processor time, so that a busy machine does not make a sound deck look endless."""

import signal
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from trainer.deck.card import Card
from trainer.deck.problem import DeckError, Place

T = TypeVar("T")
LIMIT = 3
"""Seconds that one formula may take."""
BACKSTOP = 20
"""Seconds by the clock after which a worker that cannot be interrupted is replaced."""


class _Interruption(BaseException):
    """Not an `Exception`, which SymPy might swallow."""


def within(seconds: float, items: Iterable[T], at_least: int = 1) -> Iterator[T]:
    """The items, until the time spent on them runs out. The first, which loads SymPy, is free."""
    end = 0.0
    for count, item in enumerate(items, 1):
        yield item
        if count == 1:
            end = time.process_time() + seconds
        elif count >= at_least and time.process_time() > end:
            return


@contextmanager
def limited(card: Card, place: Place = (), extra: float = 0) -> Iterator[None]:
    """Stop work that outlasts `LIMIT` plus `extra`, blaming a place. For a worker only."""
    if not card.has_formulas:
        yield
        return
    try:
        _alarm(LIMIT + extra)
        yield
    except (_Interruption, MemoryError, RecursionError) as cause:
        cost = f"more than {LIMIT} seconds" if type(cause) is _Interruption else "too much memory"
        message = f"this takes {cost} in {card.family}. Use smaller numbers, or a closed form."
        raise DeckError(card.problem(message, *place)) from None
    finally:
        _alarm(0)


def _alarm(seconds: float) -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, _interrupt)
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _interrupt(*_: object) -> None:
    raise _Interruption
