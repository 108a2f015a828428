"""Limits on processor time, so that a busy machine does not make a sound deck look endless."""

import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from trainer.deck.card import Card
from trainer.deck.problem import DeckError, Place

T = TypeVar("T")
LIMIT = 3
"""Seconds that one formula may take."""
AT_LEAST = 8
"""Variants that are tried even when time is short, unless they take `SLOW` seconds."""
SLOW = 0.7
BACKSTOP = 20
"""Seconds by the clock after which a worker that cannot be interrupted is replaced."""


class _Interruption(BaseException):
    """Not an `Exception`, which SymPy might swallow."""


def within(seconds: float, items: Iterable[T], at_least: int = 1) -> Iterator[T]:
    """The items, until the time spent on them runs out. The first, which loads SymPy, is free."""
    start = 0.0
    for count, item in enumerate(items, 1):
        yield item
        start = start or time.process_time()
        if time.process_time() - start >= (seconds if count >= at_least else max(seconds, SLOW)):
            return


def tried(card: Card, place: Place, work: Callable[..., T], *arguments: object) -> T | DeckError:
    """The result or the fault. A fault that was slow to come is raised, so it is met only once."""
    start = time.process_time()
    with limited(card, place):
        try:
            return work(*arguments)
        except DeckError as error:
            if time.process_time() - start > SLOW:
                raise
            return error


@contextmanager
def limited(card: Card, place: Place = ()) -> Iterator[None]:
    """Stop work that outlasts `LIMIT`, blaming a place."""
    if not card.has_formulas:  # which may be in any thread, where there are no signals
        yield
        return
    try:
        _alarm(LIMIT)
        yield
    except (_Interruption, MemoryError, RecursionError) as cause:
        cost = f"more than {LIMIT} seconds" if type(cause) is _Interruption else "too much memory"
        message = f"this takes {cost} in {card.family}. Use smaller numbers, or a closed form."
        raise DeckError(card.problem(message, *place)) from None
    finally:
        _alarm(0)


def _alarm(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(_timer(), seconds)


@cache
def _timer() -> int:
    def interrupt(*_: object) -> None:
        raise _Interruption

    signal.signal(signal.SIGPROF, interrupt)
    return signal.ITIMER_PROF
