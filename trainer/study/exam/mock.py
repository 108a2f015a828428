"""A mock exam: choosing its cards, and logging the marks of its answers.

It leaves the schedule alone. Its answers are logged as attempts, which count towards `chance`.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from trainer.deck.model.card import Card, family_of
from trainer.deck.variants.face import Face
from trainer.errors import InputError
from trainer.marking.verdict import Verdict
from trainer.study.exam.draft import MockExam
from trainer.study.log.event import Rating
from trainer.study.queue.practice import suited
from trainer.study.queue.showing import logged_answer, proposed_rating
from trainer.study.scheduling.chances import CardChance, named
from trainer.study.scheduling.progress import Progress

PROBLEM_SHARE = 0.8
MOST_REPEATS = 3
"""A generator is asked more often than this only if the paper cannot be filled otherwise."""
MOST_WEIGHED = 2000
PROBLEM_MINUTES = 3
PART_MINUTES = 1


class MarkedQuestion(NamedTuple):
    number: int
    card: Card
    face: Face
    responses: list[str]
    verdicts: list[Verdict]

    @property
    def points(self) -> float:
        marks = zip(self.face.prompts, self.verdicts, strict=True)
        return sum(prompt.points * (verdict.score or 0) for prompt, verdict in marks)

    @property
    def possible(self) -> float:
        return sum(prompt.points for prompt in self.face.prompts)

    @property
    def undecided(self) -> bool:
        return any(verdict.status == "review" for verdict in self.verdicts)

    @property
    def missed(self) -> bool:
        return any(verdict.status not in ("correct", "review") for verdict in self.verdicts)


def choose_cards(progress: Progress, filters: Sequence[str], count: int, rng: Random) -> list[Card]:
    """Mostly generators, each card as likely as its points. Only a generator is asked twice.

    With no filters, the paper covers the planned exam, if there is one.
    """
    catalogue, plan = progress.catalogue, progress.plan()
    filters = filters or list(filter(catalogue.matches, plan.filters if plan else ()))
    pool = suited(progress, filters, "typed")
    cards = named(progress, rng.sample(pool, min(len(pool), MOST_WEIGHED)))
    # Sorting by these keys draws without replacement, in proportion to the points.
    cards.sort(key=lambda card: rng.expovariate(card.points or 1e-9))
    families: dict[str, CardChance] = {}
    for card in cards:
        families.setdefault(family_of(card.name), card)
    problems = [card.name for card in families.values() if card.generator]
    facts = [card.name for card in families.values() if not card.generator]
    wanted = min(round(PROBLEM_SHARE * count), MOST_REPEATS * len(problems))
    facts = facts[: count - wanted]
    names = facts + (problems * count)[: count - len(facts)]
    if not names:
        raise InputError("There are no cards to set an exam from.")
    rng.shuffle(names)
    return [catalogue.card(name) for name in names]


def minutes_for(cards: Sequence[Card]) -> int:
    return sum(PROBLEM_MINUTES * card.generator + PART_MINUTES * len(card.asked) for card in cards)


def log_marks(progress: Progress, exam: MockExam, marked: Sequence[MarkedQuestion]) -> None:
    """Each question is logged once, however often this is called.

    One that was left blank is a miss only if its card has been studied.
    """
    events = []
    for question in marked:
        name, face = question.card.name, question.face
        if question.undecided or (not any(question.responses) and progress.state(name).new):
            continue
        parts = zip(face.prompts, question.responses, question.verdicts, strict=True)
        answers = [logged_answer(prompt.part, typed, verdict) for prompt, typed, verdict in parts]
        rating: Rating = min(map(proposed_rating, question.verdicts))
        id, now = f"{exam.id}-{question.number}", progress.clock()
        fields = {"rating": rating, "seed": face.seed, "drawn": face.drawn, "answers": answers}
        events.append(progress.event("attempt", name, now, id, **fields))
    progress.add(events)
