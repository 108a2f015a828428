"""Loading any number of cards a piece of a file at a time, so that they are never all in memory."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import tee
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from trainer.deck.catalogue.load import load_deck, load_document, load_run
from trainer.deck.model.deck import Deck, DeckHeading
from trainer.deck.problem import DeckError
from trainer.deck.yaml.document import without_garbage_collection
from trainer.deck.yaml.pieces import BadCutError, DeckPiece, cut

T = TypeVar("T")

LONG_READ = 3_000_000
"""The bytes from which it pays to start workers, and to show progress."""
PIECE_SECONDS = 600
MOST_WORKERS = 4
"""Any more would only wait for the one process that takes in their results."""


class Loaded(NamedTuple, Generic[T]):
    deck: Deck
    """The piece, without its cards."""
    kept: T
    """What was made of its cards."""
    starts_file: bool
    """A file that was badly cut starts again, and then its earlier pieces no longer count."""
    id_lines: dict[str, int]


class _Job(NamedTuple):
    piece: DeckPiece
    heading: DeckHeading | None
    size: int
    """Its share of the file's bytes."""


def load_many(
    files: Sequence[str],
    keep: Callable[[Deck], T],
    report: Callable[[int, int], None] | None = None,
    in_workers: bool = False,
) -> Iterator[Loaded[T]]:
    """Each file's pieces, in order. `report` is told how much of a long read is done, of how much.

    `keep` is given each piece as a deck. With `in_workers` it may run in another process.
    """
    total, done = sum(map(_size, files)), 0
    is_long = total >= LONG_READ
    to_read_whole: set[str] = set()
    jobs = (job for file in files for job in _jobs(file, to_read_whole))
    id_lines: dict[str, int] = {}
    for job, loaded in _results(jobs, keep, in_workers and is_long):
        if loaded and loaded.starts_file:
            id_lines = {}
        elif loaded and not id_lines.keys().isdisjoint(loaded.id_lines):
            loaded = _load(keep, job, id_lines)  # this time it can report the repeated ids
        if loaded is None:
            to_read_whole.add(job.piece.file)
            continue
        id_lines.update(loaded.id_lines)
        yield loaded
        done += job.size
        if report and is_long:
            report(done, total)
    for file in sorted(to_read_whole):
        deck = load_deck(file)
        yield Loaded(_without_cards(deck), keep(deck), True, {})


def _size(file: str) -> int:
    with suppress(OSError):
        return Path(file).stat().st_size
    return 0


def _jobs(file: str, to_read_whole: set[str]) -> Iterator[_Job]:
    try:
        first, *runs = cut(file)
        heading = load_document(first.parse(), {}).heading if runs else None
    except (DeckError, BadCutError):
        to_read_whole.add(file)
    else:
        bytes_each = _size(file) / sum(len(piece.text) or 1 for piece in (first, *runs))
        for piece in (first, *runs):
            yield _Job(piece, heading, math.ceil(len(piece.text) * bytes_each))


def _results(
    jobs: Iterable[_Job], keep: Callable[[Deck], T], in_workers: bool
) -> Iterator[tuple[_Job, Loaded[T] | None]]:
    if not in_workers:
        yield from ((job, _load(keep, job, {})) for job in jobs)
        return
    from trainer.system.workers import Workers, cores, in_order

    jobs, to_send = tee(jobs)
    with Workers(min(cores(), MOST_WORKERS), [__name__]) as workers:
        results = in_order(
            ([job] for job in to_send),
            lambda chunk: workers.submit(_load, keep, chunk[0], {}, seconds=PIECE_SECONDS),
            lambda job, _: _load(keep, job, {}),
        )
        yield from zip(jobs, results, strict=True)


def _load(keep: Callable[[Deck], T], job: _Job, earlier: dict[str, int]) -> Loaded[T] | None:
    """None if the piece cannot be parsed on its own."""
    piece, id_lines = job.piece, dict(earlier)
    with without_garbage_collection():
        try:
            document = piece.parse()
        except (DeckError, BadCutError):
            return None
        if piece.is_run:
            deck = load_run(document, job.heading, id_lines)
        else:
            deck = load_document(document, id_lines)
        loaded = Loaded(_without_cards(deck), keep(deck), not piece.is_run, id_lines)
        del document, deck  # or the next collection would search them
    return loaded


def _without_cards(deck: Deck) -> Deck:
    return replace(deck, cards=[], faulty=[])
