"""Trying a card on many variants, as a class of learners would. Formulas need a worker."""

from collections.abc import Iterable, Iterator
from itertools import chain, product, zip_longest

from msgspec.structs import replace

from trainer.authoring.check.lint import bad_latex, lint
from trainer.authoring.check.mistakes import mistake_problems
from trainer.authoring.check.sampling import MAX_FAULTS, Sample, sample
from trainer.authoring.check.variant_checks import VariantCheck, part_id, variant_checks
from trainer.authoring.time_limits import CARD_LIMIT, Allowance, faults_of, limited
from trainer.deck.model import cloze
from trainer.deck.model.card import Card, Example
from trainer.deck.model.contents import texts_in
from trainer.deck.model.lesson import Lesson, Step
from trainer.deck.problem import DeckError, Problem
from trainer.deck.variants.generator import MAX_DRAWS, Generator
from trainer.deck.variants.readable_key import readable_key
from trainer.deck.variants.scene import scene, step_cards
from trainer.deck.variants.variant import Variant
from trainer.display.text import counted
from trainer.errors import InputError
from trainer.marking.mark import mark

FEW_VARIANTS = 10
RARE = 1 / 50
_ENDS = {"lowest": -(10**30), "highest": 10**30}
"""Moves that take any slider to its ends."""


def card_problems(card: Card, linted: bool = True) -> list[Problem]:
    found: dict[tuple[int, str], Problem] = {}
    try:
        generator = Generator(card)
        for problem in chain(lint(generator) if linted else (), _problems(generator)):
            found.setdefault(_cause(problem), problem)
        for problem in card_problems(card.in_steps(), linted=False) if card.scaffold else ():
            found.setdefault(_cause(problem), problem)
    except DeckError as error:
        found |= {_cause(problem): problem for problem in error.problems}
    return list(found.values())


def _cause(problem: Problem) -> tuple[int, str]:
    """The same for one fault, whatever the values and whichever formula ran into it."""
    return problem.line, problem.without_values or problem.message


def _problems(generator: Generator) -> Iterator[Problem]:
    card, allowance = generator.card, Allowance(generator.card)
    drawn = sample(generator, allowance)
    yield from drawn.faults
    if not allowance.ran_out:
        yield from _space(generator, drawn)
    variants = [each for each in chain(*zip_longest(drawn.variants, drawn.edges)) if each]
    known: set[tuple[int, str]] = set()
    for check in variant_checks(generator):
        with limited(card, check.place):
            tried = variants[: check.most] + drawn.suspects
            found = _first_fault(check, allowance.each(tried), known)
        yield from found
    for part in card.asked if drawn.variants else ():
        for index in range(len(part.mistakes)):
            yield from mistake_problems(drawn.variants, part, index, allowance)
    for index, example in enumerate(card.examples):
        with limited(card, ("examples", index)):
            messages = list(_example_faults(generator, example))
        yield from (card.problem(message, "examples", index) for message in messages)
    if allowance.ran_out:
        message = (
            f"the variants of {card.family} take more than {CARD_LIMIT} seconds, so not all were "
            "tried. Use a closed form, and prove it under `assert`."
        )
        yield card.problem(message, warning=True)


def _first_fault(
    check: VariantCheck, variants: Iterable[Variant], known: set[tuple[int, str]]
) -> list[Problem]:
    """The first that is not `known`. A check that only ever meets known ones is given up."""
    sound = False
    for count, variant in enumerate(variants, 1):
        try:
            check.run(variant)
            sound = True
        except DeckError as error:
            if new := [each for each in faults_of(error) if _cause(each) not in known]:
                known.update(map(_cause, new))
                return new
            if not sound and count >= MAX_FAULTS:
                break
    return []


def _space(generator: Generator, drawn: Sample) -> Iterator[Problem]:
    """Whether `require` leaves enough to draw from."""
    card, met = generator.card, len(drawn.variants)
    draws = met + drawn.unmet.total()
    if met < RARE * draws and not drawn.faults:
        [(strictest, _)] = drawn.unmet.most_common(1)
        often = (
            f"rarely met, in {met} of {draws:,} draws" if met else f"never met in {draws:,} draws"
        )
        message = f"`require` of {card.family} is {often}. Loosen this condition, or narrow `vars`."
        can_fail = (1 - met / draws) ** MAX_DRAWS > 1e-6
        yield card.problem(message, "require", strictest, warning=not can_fail)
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
            part = card.part(asked or (card.parts[-1].id if card.parts else None))
            verdict = mark(variant, response, part_id(card, part))
            if verdict.status != "correct":
                whose = f"{card.family}, part '{part.id}'," if card.parts else card.family
                said = f"this example of {whose} expects {response}"
                free = [name for name in generator.drawn if name not in example.given]
                why = f"`given` leaves out {', '.join(free)}." if free else verdict.feedback
                key = variant.expected(part)
                if part.traits.formula:
                    key = readable_key(variant, part).plain
                yield f"{said}, but the key is {key}. {why}".strip()
    except DeckError as error:
        yield from (problem.message for problem in error.problems)
    except InputError as error:
        yield str(error)


def step_problems(lesson: Lesson) -> list[Problem]:
    """Each step is tried as a card, and then with its sliders at their ends."""
    cards = step_cards(lesson)
    # A step's variables may serve only its text and sliders, which lint does not see.
    problems = [problem for card in cards for problem in card_problems(card, linted=False)]
    is_sound = all(problem.warning for problem in problems)
    for card, step in zip(cards, lesson.steps, strict=True):
        problems += _slider_problems(card, step) if is_sound else []
        beyond_card = ((at, text) for at, text in texts_in(step) if at[0] in ("text", "sliders"))
        problems += bad_latex(card, beyond_card)
    return problems


def _slider_problems(card: Card, step: Step) -> list[Problem]:
    """Draw the step as it opens and at every corner of its sliders, as far as its first fault."""
    for corner in dict.fromkeys([(), *product(_ENDS, repeat=len(step.sliders))]):
        try:
            scene(card, step, moves={index: _ENDS[end] for index, end in enumerate(corner)})
        except DeckError as error:
            ends = [f"{s.name} at its {end}" for s, end in zip(step.sliders, corner, strict=False)]
            where = f" This is with {', '.join(ends)}." if ends else ""
            return [replace(each, message=each.message + where) for each in error.problems]
    return []
