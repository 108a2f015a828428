"""Reading deck files into the index a piece at a time, so that few cards are in memory at once."""

import math
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import tee
from pathlib import Path
from typing import NamedTuple

from trainer.deck.catalogue.load import load_deck, load_document, load_run
from trainer.deck.catalogue.rows import IndexedFile, IndexRows, OnProgress, drop_files, index_rows
from trainer.deck.model.deck import DeckHeading
from trainer.deck.problem import DeckError
from trainer.deck.yaml.document import without_garbage_collection
from trainer.deck.yaml.pieces import BadCutError, DeckPiece, cut

LONG_READ = 3_000_000
"""The bytes from which it pays to start workers, and to show progress."""
PIECE_SECONDS = 600
MOST_WORKERS = 4
"""Any more would only wait for the one process that takes in their results."""


class _Job(NamedTuple):
    piece: DeckPiece
    heading: DeckHeading | None
    size: int
    """Its share of the file's bytes."""


_Loaded = tuple[IndexRows, dict[str, int]]
"""A piece's rows, and the line of each of its ids."""


def read_files(db: sqlite3.Connection, files: Sequence[str], report: OnProgress | None) -> None:
    """A file that cannot be read in pieces is read whole in the end, and replaces any that were."""
    total, done = sum(map(_size, files)), 0
    is_long = total >= LONG_READ
    to_read_whole: set[str] = set()
    jobs = (job for file in files for job in _jobs(file, to_read_whole))
    indexed: dict[str, IndexedFile] = {}
    id_lines: dict[str, int] = {}
    for job, loaded in _in_workers(jobs) if is_long else ((job, _load(job, {})) for job in jobs):
        file = job.piece.file
        if not job.piece.is_run:
            indexed[file], id_lines = IndexedFile(db, file), {}
        if loaded and not id_lines.keys().isdisjoint(loaded[1]):
            loaded = _load(job, id_lines)  # this time it can report the repeated ids
        if loaded:
            indexed[file].add(loaded[0])
            id_lines |= loaded[1]
        else:
            to_read_whole.add(file)
        done += job.size
        if report and is_long:
            report(done, total)
    drop_files(db, sorted(to_read_whole))
    for file in sorted(to_read_whole):
        indexed[file] = IndexedFile(db, file)
        indexed[file].add(index_rows(load_deck(file)))
    for each in indexed.values():
        each.finish()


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


def _in_workers(jobs: Iterable[_Job]) -> Iterator[tuple[_Job, _Loaded | None]]:
    from trainer.system.workers import Workers, cores, in_order

    jobs, to_send = tee(jobs)
    with Workers(min(cores(), MOST_WORKERS), [__name__]) as workers:
        results = in_order(
            ([job] for job in to_send),
            lambda chunk: workers.submit(_load, chunk[0], {}, seconds=PIECE_SECONDS),
            lambda job, _: _load(job, {}),
        )
        yield from zip(jobs, results, strict=True)


@without_garbage_collection()
def _load(job: _Job, earlier: dict[str, int]) -> _Loaded | None:
    """None if the piece cannot be parsed on its own."""
    try:
        document, id_lines = job.piece.parse(), dict(earlier)
    except (DeckError, BadCutError):
        return None
    if job.piece.is_run:
        return index_rows(load_run(document, job.heading, id_lines)), id_lines
    return index_rows(load_document(document, id_lines)), id_lines
