"""Results sorted for a person to read. Identical answers stand once, and similar ones together."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from trainer.classroom.dealt import Dealt, generator_for, variant_of
from trainer.classroom.grade.decisions import Subject, subject, undecided
from trainer.classroom.question import Question
from trainer.classroom.result import Result
from trainer.deck.model.card import Card
from trainer.deck.variants.face import Prompt, face
from trainer.deck.variants.figure import Figure, figure, with_choices
from trainer.marking.cards.flash import stems

NEIGHBOURS = 300
"""How far along to look for the next most similar answer, which keeps the time linear."""
MAX_WORDS = 1000
"""Answers are compared by this many of the words that the class used most."""


@dataclass(eq=False)
class MarkingCase:
    """One response to one question, with the marker's result for each student who gave it."""

    question: Question
    card: Card
    results: list[Result]

    @property
    def students(self) -> list[str]:
        return [result.student for result in self.results]

    @property
    def needs_a_person(self) -> bool:
        return any(result.status in ("review", "invalid") for result in self.results)


def cases_of(question: Question, card: Card, results: Iterable[Result]) -> list[MarkingCase]:
    """Those that need a person come first, and then the rest from the commonest down."""
    alike: dict[Subject, list[Result]] = {}
    for result in results:
        alike.setdefault(subject(card, undecided(card, result, "response")), []).append(result)
    cases = [MarkingCase(question, card, each) for each in alike.values()]
    settled = [case for case in cases if not case.needs_a_person]
    settled.sort(key=lambda case: -len(case.results))
    return _chained(case for case in cases if case.needs_a_person) + settled


def _chained(cases: Iterable[MarkingCase]) -> list[MarkingCase]:
    """From the likeliest to be right, each is followed by the one left that is most like it."""
    stemmed = [(sorted(set(stems(case.results[0].response))), case) for case in cases]
    stemmed.sort(key=lambda each: (-(each[1].results[0].suggestion or 0), each[0]))
    # A set of words is held as the bits of a number, which compare ten times as fast.
    commonest = Counter(word for words, _ in stemmed for word in words).most_common(MAX_WORDS)
    bits = {word: 1 << at for at, (word, _) in enumerate(commonest)}
    left = [(sum(bits.get(word, 0) for word in words), case) for words, case in stemmed]
    chain = [left.pop(0)] if left else []
    while left:
        last = chain[-1][0]
        likeness = [
            (last & words).bit_count() / ((last | words).bit_count() or 1)
            for words, _ in left[:NEIGHBOURS]
        ]
        chain.append(left.pop(likeness.index(max(likeness))))
    return [case for _, case in chain]


def asked_of(card: Card, result: Result) -> tuple[Prompt, Figure | None]:
    """What a student was asked, with any introduction before it, and the card's picture."""
    variant = variant_of(generator_for(card), Dealt(result.seed, result.values))
    shown = face(variant)
    prompt = next(each for each in shown.prompts if each.part == result.part)
    question = f"{shown.introduction}\n\n{prompt.question}".strip()
    return replace(prompt, question=question), with_choices(figure(variant), prompt.figure)
