"""The answers left for review, in a queue for each question. Identical answers stand once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from trainer.classroom.grade.decisions import Subject, subject
from trainer.classroom.question import Question
from trainer.classroom.result import Result
from trainer.deck.model.card import Card
from trainer.marking.cards.flash import stems

NEIGHBOURS = 300
"""How far along to look for the next most similar answer, which keeps the time linear."""


@dataclass
class Case:
    """One answer to decide."""

    result: Result
    students: list[str] = field(default_factory=list)


@dataclass
class ReviewQueue:
    question: Question
    card: Card
    cases: list[Case]


def review_queues(
    results: Iterable[Result], questions: Iterable[Question], cards: Mapping[str, Card]
) -> list[ReviewQueue]:
    found: dict[str, dict[Subject, Case]] = {}
    for result in results:
        if result.status == "review":
            cases = found.setdefault(result.question, {})
            case = cases.setdefault(subject(cards[result.card], result), Case(result))
            case.students.append(result.student)
    return [
        ReviewQueue(question, cards[question.card], _chained(found[question.name].values()))
        for question in questions
        if question.name in found
    ]


def _chained(cases: Iterable[Case]) -> list[Case]:
    """From the likeliest to be right, each is followed by the one left that is most like it."""
    left = [({*stems(case.result.response)}, case) for case in cases]
    left.sort(key=lambda each: (-(each[1].result.suggestion or 0), sorted(each[0])))
    chain = [left.pop(0)]
    while left:
        last = chain[-1][0]
        alike = [len(last & words) / (len(last | words) or 1) for words, _ in left[:NEIGHBOURS]]
        chain.append(left.pop(alike.index(max(alike))))
    return [case for _, case in chain]
