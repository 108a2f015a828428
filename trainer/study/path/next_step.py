"""What to do next: what is due, then the next piece of a lesson, then that piece's cards."""

from collections.abc import Sequence
from typing import NamedTuple

from trainer.deck.model.lesson import Lesson
from trainer.study.path.catching_up import CatchUp, catch_up
from trainer.study.path.reading import LessonProgress
from trainer.study.queue import pacing
from trainer.study.queue.today import Candidate, Selection, Today
from trainer.study.scheduling.chances import selected
from trainer.study.scheduling.conditions import IN_EVERY_DECK, UNSEEN
from trainer.study.scheduling.plan import Plan
from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.state_cache import json_list

MOST_POLISHED = 10
WORTHWHILE = 1 / 3600
"""A review is offered if it adds to the expected score at the rate of a point an hour."""
_POLISH_FROM = 200
"""How many of the cards most at risk are weighed."""


class Study(NamedTuple):
    today: Today
    catching_up: CatchUp | None = None


class Read(NamedTuple):
    lesson: Lesson
    steps: range


class Polish(NamedTuple):
    """Reviews that are not due, in an exam's last days."""

    cards: list[str]


class Rest(NamedTuple):
    catching_up: CatchUp | None = None


NextStep = Study | Read | Polish | Rest


def next_step(progress: Progress, filters: Sequence[str] = (), extra: int = 0) -> NextStep:
    """`extra` raises the limits of the day, for a learner who wants to go on."""
    reading, selection = LessonProgress(progress), Selection(progress, filters)
    plan = progress.plan()
    today = selection.today(extra=extra, taught=reading.taught)
    if not (plan or filters) and (catching_up := catch_up(progress)):
        room = max(catching_up.left_today - len(today.again), 0) + extra
        share = Today(today.again, today.due[:room], [], [])
        return Study(share, catching_up) if share.cards else Rest(catching_up)
    if today.cards:
        return Study(today)
    if today.untaught:
        return _piece(progress, reading, selection, today.untaught)
    if plan and not filters and plan.last_new_day < progress.today() < plan.day:
        cards = _most_worthwhile(progress, plan)
        return Polish(cards) if cards else Rest()
    return Rest()


def _piece(
    progress: Progress, reading: LessonProgress, selection: Selection, waiting: list[Candidate]
) -> Read:
    """The first lesson that is ready, up to the first step that has cards waiting."""
    needs = [need for card in waiting if (need := reading.needed(card.lesson))]
    prerequisites = selection.prerequisites()
    ready = (each for each, _ in needs if not prerequisites.unmet("", json_list(each.requires)))
    lesson = next(ready, needs[0][0])
    end = min(end for each, end in needs if each is lesson)
    query = f"""SELECT 1 FROM {IN_EVERY_DECK} AND {UNSEEN}
        AND lesson IN (SELECT value FROM json_each(:lessons)) LIMIT 1"""
    later = [lesson.id, *(f"{lesson.id}/{step.id}" for step in lesson.steps[end:])]
    more_to_come = progress.query(query, lessons=json_list(later))
    steps = range(reading.read(lesson), end if more_to_come else len(lesson.steps))
    return Read(lesson, steps)


def _most_worthwhile(progress: Progress, plan: Plan) -> list[str]:
    """Of the cards not seen today, those whose review adds most to the expected score."""
    at_risk = f"""SELECT name FROM {IN_EVERY_DECK} AND planned AND due > :today
        AND last_day < :today AND buried_until <= :today
        ORDER BY (last_day - :exam) / stability LIMIT {_POLISH_FROM}"""
    gains = pacing.gains(progress, plan, selected(progress, at_risk, exam=plan.day))
    best = sorted(gains, key=lambda name: -gains[name])[:MOST_POLISHED]
    return [name for name in best if gains[name] >= WORTHWHILE]
