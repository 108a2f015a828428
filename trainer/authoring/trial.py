"""Trying a card on many variants, as a class of learners would. Formulas need a worker."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, zip_longest

from trainer.authoring.lint import bad_latex
from trainer.authoring.mistakes import mistake_problems
from trainer.authoring.patience import limited, tried, within
from trainer.authoring.probes import Probe, part_id, probes
from trainer.authoring.sampling import Sample, sample
from trainer.deck import cloze
from trainer.deck.card import Card, Example
from trainer.deck.generator import MAX_DRAWS, Generator
from trainer.deck.lesson import Lesson
from trainer.deck.problem import DeckError, Problem
from trainer.deck.step import lesson_problems, step_cards, texts
from trainer.deck.variant import Variant
from trainer.display.text import counted
from trainer.errors import InputError
from trainer.marking.mark import mark

FEW_VARIANTS = 10
RARE = 1 / 50


def card_problems(card: Card, seconds: float) -> list[Problem]:
    """`seconds` is what each probe may spend, so a slow formula thins out only its own testing."""
    found: dict[tuple[int, str], Problem] = {}
    try:
        for problem in _problems(Generator(card), seconds):
            found.setdefault(_cause(problem), problem)
    except DeckError as error:
        found |= {_cause(problem): problem for problem in error.problems}
    return list(found.values())


def _cause(problem: Problem) -> tuple[int, str]:
    """The same for one fault, whatever the values and whichever formula ran into it."""
    return problem.line, problem.message.partition(", when ")[0]


def _problems(generator: Generator, seconds: float) -> Iterator[Problem]:
    card = generator.card
    drawn = sample(generator, max(0.1, seconds))
    yield from drawn.faults[:1]
    yield from _space(generator, drawn)
    variants = [each for each in chain(*zip_longest(drawn.variants, drawn.edges)) if each]
    known: set[tuple[int, str]] = set()
    for probe in probes(generator):
        yield from _first_fault(probe, variants, seconds, known)
    for part in card.asked if drawn.variants else ():
        for index in range(len(part.mistakes)):
            allowed = seconds / 5 if part.symbols else seconds
            yield from mistake_problems(drawn.variants, part, index, allowed)
    for index, example in enumerate(card.examples):
        with limited(card, ("examples", index)):
            messages = list(_example_faults(generator, example))
        yield from (card.problem(message, "examples", index) for message in messages)


def _first_fault(
    probe: Probe, variants: list[Variant], seconds: float, known: set[tuple[int, str]]
) -> list[Problem]:
    for variant in within(seconds * probe.share, variants, probe.at_least):
        outcome = tried(variant.card, probe.place, probe.run, variant)
        faults = outcome.problems if isinstance(outcome, DeckError) else ()
        if new := [each for each in faults if _cause(each) not in known]:
            known.update(map(_cause, new))
            return new
    return []


def _space(generator: Generator, drawn: Sample) -> Iterator[Problem]:
    """Whether `require` leaves enough to draw from."""
    card, met = generator.card, len(drawn.variants)
    draws = met + len(drawn.unmet)
    if met < RARE * draws and not drawn.faults:
        [(strictest, _)] = Counter(drawn.unmet).most_common(1)
        often = (
            f"rarely met, in {met} of {draws:,} draws" if met else f"never met in {draws:,} draws"
        )
        message = f"`require` of {card.family} is {often}. Loosen this condition, or narrow `vars`."
        unsure = not drawn.whole and draws < MAX_DRAWS
        can_fail = (1 - met / draws) ** MAX_DRAWS > 1e-6
        yield card.problem(message, "require", strictest, warning=unsure or not can_fail)
    distinct = len({tuple(variant.drawn().values()) for variant in drawn.variants[:100]})
    if generator.drawn and 0 < distinct < FEW_VARIANTS and (drawn.whole or met > 5 * distinct):
        message = (
            f"{card.family} has only {counted(distinct, 'distinct variant')}, "
            "few enough to learn by heart. Widen the ranges in `vars`."
        )
        yield card.problem(message, "vars", warning=True)


def _example_faults(generator: Generator, example: Example) -> Iterator[str]:
    card = generator.card
    if card.sibling and len(cloze.siblings(card.question)) > 1:
        return
    answers = example.answer if isinstance(example.answer, dict) else {"": example.answer}
    try:
        variant = generator.draw(0, example.given)
        for asked, response in answers.items():
            part = variant.part(asked or (card.parts[-1].id if card.parts else None))
            verdict = mark(variant, response, part_id(card, part))
            if verdict.status != "correct":
                whose = f"{card.family}, part '{part.id}'," if card.parts else card.family
                said = f"this example of {whose} expects {response}"
                free = [name for name in generator.drawn if name not in example.given]
                why = f"`given` leaves out {', '.join(free)}." if free else verdict.feedback
                yield f"{said}, but the key is {variant.expected(part)}. {why}".strip()
    except DeckError as error:
        yield from (problem.message for problem in error.problems)
    except InputError as error:
        yield str(error)


def step_problems(lesson: Lesson) -> list[Problem]:
    """Each step is tried as a card, and then with its sliders at their ends."""
    cards = step_cards(lesson)
    problems = [problem for card in cards for problem in card_problems(card, 1)]
    if all(problem.warning for problem in problems):
        problems += lesson_problems(lesson)
    for card, step in zip(cards, lesson.steps, strict=True):
        problems += bad_latex(card, texts(step))
    return problems
