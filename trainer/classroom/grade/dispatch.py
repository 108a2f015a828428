"""Sharing tasks out among the workers, and giving their results back in order."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future

from msgspec import json

from trainer.classroom.dealt import packed
from trainer.classroom.grade.mark_chunk import Task, grade_chunk
from trainer.classroom.result import Result
from trainer.deck.model.card import Card
from trainer.system.workers import SECONDS, OverrunError, Workers, chunked, in_order

CHUNK = 250
FEWEST_CHUNKS = 8
"""A short file is cut into smaller chunks, so that it is shared out too."""
MAX_EARLY_CHUNKS = 200
_RESULTS = json.Decoder(list[Result])


class Dispatch:
    """Workers need not wait for the end of the file, since it seldom changes a task."""

    def __init__(self, workers: Workers, cards: Mapping[str, Card]) -> None:
        self._workers, self._cards = workers, cards
        self._early: dict[tuple[int, str, str], tuple[list[Task], Future[bytes]]] = {}
        """The chunks that were started early, by where each begins."""

    @property
    def has_room(self) -> bool:
        return self._workers.has_idle and len(self._early) < MAX_EARLY_CHUNKS

    def start_early(self, tasks: list[Task]) -> None:
        """The work is used if `results` comes to a chunk of just these tasks."""
        self._early[_beginning(tasks)] = tasks, self._submit(tasks)

    def results(self, tasks: Iterable[Task], count: int) -> Iterator[Result]:
        size = min(CHUNK, count // FEWEST_CHUNKS + 8)
        for chunk in in_order(chunked(tasks, size), self._submit, _lost):
            yield from _RESULTS.decode(chunk)

    def _submit(self, tasks: list[Task]) -> Future[bytes]:
        early = self._early.pop(_beginning(tasks), None)
        if early and early[0] == tasks:
            return early[1]
        names = {task.answer.card for task in tasks if not task.answer.fault}
        cards = {name: packed(self._cards[name]) for name in names}
        seconds = SECONDS + len(tasks) // 50  # room for a whole chunk of slow algebra
        return self._workers.submit(grade_chunk, cards, json.encode(tasks), seconds=seconds)


def _beginning(tasks: list[Task]) -> tuple[int, str, str]:
    first = tasks[0].answer
    return first.line, first.student, first.card


def _lost(task: Task, error: OverrunError) -> bytes:
    if task.answer.fault:
        return json.encode([task.result("error", task.answer.fault)])
    return json.encode([task.result("review", f"Not marked: {error}.")])
