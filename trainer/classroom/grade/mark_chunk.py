"""What a worker does with a chunk of answers. Both ends are JSON, which is quick to pass."""

import re
from functools import lru_cache

from msgspec import Struct, json
from msgspec.structs import replace

from trainer.classroom.intake.damage import mark_cell, undated
from trainer.classroom.result import Result
from trainer.deck.model.card import Card, Part
from trainer.deck.variants.face import Prompt, face
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.variant import Variant
from trainer.errors import InputError
from trainer.marking.cards.flash import suggested_score
from trainer.marking.mark import mark
from trainer.marking.verdict import Verdict

_generators: dict[str, Generator] = {}


class Task(Struct, array_like=True, gc=False):
    line: int
    student: str
    card: str
    part: str | None
    seed: int | None
    response: str
    converted: bool
    counts: bool
    fault: str
    values: dict[str, str] = {}
    """An assignment's stored values."""
    choices: dict[str, str] = {}
    """The choices as they were labelled on the student's sheet."""
    earlier: dict[str, str] = {}

    def unmarked(self, feedback: str) -> Result:
        answer = self.student, self.card, self.part, self.seed, self.response
        result = Result(*answer, "error" if self.fault else "review")
        result.feedback, result.values = feedback, self.values
        result.counts, result.line = self.counts, self.line
        return result


_TASKS = json.Decoder(list[Task])


def generator_for(card: Card) -> Generator:
    """One for each card, for the life of the process."""
    known = _generators.get(card.name)
    if known is None or known.card != card:
        known = _generators[card.name] = Generator(card)
    return known


def variant_for(generator: Generator, seed: int | None, values: dict[str, str]) -> Variant:
    """The variant that had these stored values, or without them the seed's."""
    if values and (new := [name for name in generator.drawn if name not in values]):
        raise InputError(
            f"{generator.card.name} now draws '{new[0]}', which it did not when it was assigned."
            " Undo that edit."
        )
    return _drawn(
        generator, seed, *(pair for pair in values.items() if pair[0] in generator.variables)
    )


@lru_cache(1024)
def _drawn(generator: Generator, seed: int | None, *values: tuple[str, str]) -> Variant:
    return generator.draw(seed, dict(values))


def prompt_for(card: Card, seed: int | None, values: dict[str, str], part: str | None) -> Prompt:
    """What a student was asked, with any introduction before it."""
    shown = face(variant_for(generator_for(card), seed, values))
    prompt = next(each for each in shown.prompts if each.part == part)
    return replace(prompt, question=f"{shown.introduction}\n\n{prompt.question}".strip())


def grade_chunk(cards: list[Card], tasks: bytes) -> bytes:
    generators = {card.name: generator_for(card) for card in cards}
    results = []
    for task in _TASKS.decode(tasks):
        try:
            result = (
                task.unmarked(task.fault) if task.fault else _grade(generators[task.card], task)
            )
        except InputError as error:
            task.fault = str(error)
            result = task.unmarked(task.fault)
        except Exception as error:  # a fault of ours, which must not cost the other rows
            result = task.unmarked(f"The marker failed on this answer ({type(error).__name__}).")
        results.append(result)
    return json.encode(results)


def _grade(generator: Generator, task: Task) -> Result:
    variant = variant_for(generator, task.seed, task.values)
    part = variant.part(task.part)

    def marker(response: str) -> Verdict:
        return mark(variant, response, task.part, task.earlier)

    if task.choices and task.choices != variant.choices(part):
        verdict = _after_an_edit(variant, part, task)
    else:
        verdict = mark_cell(marker, part, task.response, task.converted)
    if task.earlier and verdict.status in ("incorrect", "partial", "invalid"):
        verdict = _after_a_date(variant, task) or verdict
    suggestion = None
    if verdict.status == "review" and part.traits.prose:
        suggestion = suggested_score(variant, part, task.response)
    elif verdict.status == "review" and verdict.readings:
        suggestion = max(marker(reading).score or 0 for reading in verdict.readings)
    return Result(
        task.student,
        task.card,
        task.part,
        task.seed,
        task.response,
        verdict.status,
        verdict.score,
        None if verdict.score is None else round(verdict.score * part.points, 9),
        verdict.mistake,
        verdict.feedback,
        variant.expected(part),
        verdict.read_as,
        variant.drawn(),
        part.points,
        suggestion,
        False,
        task.counts,
        task.line,
    )


def _after_a_date(variant: Variant, task: Task) -> Verdict | None:
    """This part may follow from an earlier one that a spreadsheet made a date."""
    for id, text in task.earlier.items():
        for reading in undated(text.strip()):
            if mark(variant, task.response, task.part, task.earlier | {id: reading}).score == 1:
                cause = f"This follows from the answer to '{id}', if that was {reading}."
                return Verdict("review", None, cause, task.response)
    return None


def _after_an_edit(variant: Variant, part: Part, task: Task) -> Verdict:
    """The card's choices have changed, so labels mean what they meant on the sheet."""
    labels = set(re.findall(r"\w+", task.response.lower())) - {"and"}
    shown = [text for label, text in task.choices.items() if label in labels]
    response = "\n".join(shown) if shown and len(shown) == len(labels) else task.response
    verdict = mark(variant, response, task.part)
    if verdict.status == "invalid":
        cause = "The choices have been edited since the sheet was made."
        return Verdict("review", None, cause, response)
    return verdict
