"""Converting a long source's notes on every core, with the result that one core would give.

Workers start from the last note and this process from the first, so it never waits for them to
start. Only this process saves pictures. A worker guesses where each will be saved, and a note with
a wrong guess is converted again here.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from typing import TypeVar

from trainer.exchange.links import Links
from trainer.exchange.media import Media
from trainer.system.workers import OverrunError, Workers, chunked, cores

T = TypeVar("T")
Item = TypeVar("Item")
MANY_NOTES = 2000
CHUNK = 250
CHUNK_SECONDS = 600
MOST_WORKERS = 3

Guessed = dict[int, tuple[T, dict[str, str]]]
"""By place in a chunk: what a worker made of a note, and the path it guessed for each picture."""


@contextmanager
def converting(
    convert: Callable[[Item, Links], T], items: Iterable[Item], count: int, links: Links
) -> Iterator[Iterator[tuple[Item, T]]]:
    """Yields each item with its result, in order. There are about `count` of them."""
    with ExitStack() as stack:
        spare = min(cores() - 1, MOST_WORKERS) if count >= MANY_NOTES else 0
        workers = stack.enter_context(Workers(spare, [convert.__module__])) if spare else None
        chunks = list(chunked(items, CHUNK))
        jobs = [
            workers.submit(_in_a_worker, convert, chunk, seconds=CHUNK_SECONDS) if workers else None
            for chunk in reversed(chunks)
        ]
        yield (pair for chunk in chunks for pair in _results(convert, chunk, jobs.pop(), links))


def _results(
    convert: Callable[[Item, Links], T],
    chunk: list[Item],
    job: Future[Guessed[T]] | None,
    links: Links,
) -> Iterator[tuple[Item, T]]:
    guessed: Guessed[T] = {}
    if job and not job.cancel():
        with suppress(OverrunError):
            guessed = job.result()
    for at, item in enumerate(chunk):
        if at in guessed and all(links.path(name) == path for name, path in guessed[at][1].items()):
            yield item, guessed[at][0]
        else:
            yield item, convert(item, links)


def _in_a_worker(convert: Callable[[Item, Links], T], chunk: list[Item]) -> Guessed[T]:
    guessed = {}
    for at, item in enumerate(chunk):
        links = _Guesses()
        with suppress(_NeedsFilesError):
            guessed[at] = convert(item, links), links.paths
    return guessed


class _NeedsFilesError(Exception):
    """A picture must be measured or drawn on, which no guess can stand for."""


class _Guesses(Links):
    def __init__(self) -> None:
        self.paths: dict[str, str] = {}

    @property
    def media(self) -> Media:
        raise _NeedsFilesError

    def path(self, source: str) -> str:
        return self.paths.setdefault(source, f"media/{source}")
