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
from trainer.deck.variants.draw_figure import figure
from trainer.deck.variants.face import Prompt, face
from trainer.deck.variants.figure import Figure, with_choices
from trainer.marking.cards.flash import stems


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
    return _by_likeness([case for case in cases if case.needs_a_person]) + settled


def _by_likeness(cases: list[MarkingCase]) -> list[MarkingCase]:
    """From the likeliest to be right, with those that share the commonest words side by side."""
    words = {case: set(stems(case.results[0].response)) for case in cases}
    uses = Counter(word for own in words.values() for word in own)

    def place(case: MarkingCase) -> tuple[float, list[tuple[int, str]]]:
        commonest_first = sorted((-uses[word], word) for word in words[case])
        return -(case.results[0].suggestion or 0), commonest_first

    return sorted(cases, key=place)


def asked_of(card: Card, result: Result) -> tuple[Prompt, Figure | None]:
    """What a student was asked, with any introduction before it, and the card's picture."""
    variant = variant_of(generator_for(card), Dealt(result.seed, result.values))
    shown = face(variant)
    prompt = next(each for each in shown.prompts if each.part == result.part)
    question = f"{shown.introduction}\n\n{prompt.question}".strip()
    return replace(prompt, question=question), with_choices(figure(variant), prompt.figure)
