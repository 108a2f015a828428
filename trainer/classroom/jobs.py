"""Keeping every worker busy on chunks of items, while results keep the items' order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import islice
from typing import TypeVar

from trainer.workers import OverrunError, cores

T = TypeVar("T")
R = TypeVar("R")


def in_order(
    items: Iterable[T],
    size: int,
    submit: Callable[[list[T]], Future[R]],
    lost: Callable[[T, OverrunError], R],
) -> Iterator[R]:
    """A chunk that overruns or kills its worker is retried item by item, so only one is lost."""
    waiting: deque[tuple[list[T], Future[R]]] = deque()
    rest = iter(items)
    while True:
        while len(waiting) < 4 * cores() and (chunk := list(islice(rest, size))):
            waiting.append((chunk, submit(chunk)))
        if not waiting:
            return
        chunk, job = waiting.popleft()
        try:
            yield job.result()
        except OverrunError:
            for item in chunk:
                try:
                    yield submit([item]).result()
                except OverrunError as error:
                    yield lost(item, error)
