"""How far a learner has read in each lesson, and so which cards they have been taught."""

from collections import defaultdict
from functools import cached_property

from trainer.deck.model.lesson import Lesson
from trainer.study.scheduling.progress import Progress

FINISHED = ""
"""The place that is stored after the last step."""


def places(lesson: Lesson) -> list[str]:
    """What is stored for each step, so that a learner's place outlasts steps added above it."""
    return [step.id or step.title for step in lesson.steps]


class LessonProgress:
    """As things stood when it was first asked."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def read(self, lesson: Lesson) -> int:
        """How many steps lie before the furthest place reached. Turning back loses nothing."""
        stops = [*places(lesson), FINISHED]
        reached = self._reached[lesson.id]
        return max((index for index, place in enumerate(stops) if place in reached), default=0)

    def needed(self, name: str) -> tuple[Lesson, int] | None:
        """For a card's `lesson`: the lesson, and how many of its steps lead up to the card."""
        id, _, step = name.partition("/")
        if not id or not (lesson := self._lessons.get(id)):
            return None
        known = places(lesson)
        return lesson, known.index(step) + 1 if step in known else len(known)

    def taught(self, name: str) -> bool:
        needed = self.needed(name)
        return not needed or self.read(needed[0]) >= needed[1]

    @cached_property
    def _lessons(self) -> dict[str, Lesson]:
        return {lesson.id: lesson for lesson in self._progress.catalogue.lessons()}

    @cached_property
    def _reached(self) -> dict[str, set[str]]:
        reached = defaultdict(set)
        for lesson, place in self._progress.lesson_places():
            reached[lesson].add(place)
        return reached
