"""What a worker does with a chunk of answers. Both ends are JSON, which is quick to pass."""

import re
from functools import lru_cache

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from trainer.classroom.intake.damage import mark_cell, undated
from trainer.classroom.intake.typed import PICTURE
from trainer.classroom.result import Result, values_text
from trainer.classroom.unseen_text import visible
from trainer.deck.model.card import Card, Part
from trainer.deck.variants.face import Prompt, face
from trainer.deck.variants.figure import Figure, figure, with_choices
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.readable_key import readable_key
from trainer.deck.variants.variant import Variant
from trainer.errors import InputError
from trainer.marking.cards.flash import suggested_score
from trainer.marking.mark import mark
from trainer.marking.verdict import Verdict
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.values import is_scalar
from trainer.maths.syntax.tree import names

_VALUE = re.compile(r"\b(\w+) *=(.*?)(?=[;,] *\w+ *=|$)", re.DOTALL)
_PLAIN = re.compile(r"-?\d+|-?\d{1,3}[/.]\d{1,3}")
"""A key that people read as easily as programs do."""
_LONG_NUMBER = re.compile(r"\d{4}|erf")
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
    drawn_before: str = ""
    """What its seed drew when the answer was given or last graded, if that is known."""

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


def asked_of(card: Card, result: Result) -> tuple[Prompt, Figure | None]:
    """What a student was asked, with any introduction before it, and the card's picture."""
    variant = variant_for(generator_for(card), result.seed, result.values)
    shown = face(variant)
    prompt = next(each for each in shown.prompts if each.part == result.part)
    question = f"{shown.introduction}\n\n{prompt.question}".strip()
    return replace(prompt, question=question), with_choices(figure(variant), prompt.figure)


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
    part, drawn = variant.part(task.part), variant.drawn()
    if task.drawn_before:
        _check_unchanged(task, drawn)

    def marker(response: str) -> Verdict:
        return mark(variant, response, task.part, task.earlier)

    if task.choices and task.choices != variant.choices(part):
        verdict = _after_an_edit(variant, part, task)
    else:
        verdict = mark_cell(marker, part, task.response, task.converted)
    if verdict.status == "invalid" and part.choices:
        as_printed = {visible(text): text for text in variant.choices(part).values()}
        verdict = marker(as_printed.get(task.response.strip(), task.response))
    if task.earlier and verdict.status in ("incorrect", "partial", "invalid"):
        verdict = _after_a_date(variant, task) or verdict
    if verdict.status == "incorrect" and PICTURE in task.response:
        verdict = Verdict("review", None, "See the picture on the course site.", task.response)
    expected, suggestion = variant.expected(part), None
    if verdict.status == "review" and part.traits.prose:
        suggestion = suggested_score(variant, part, task.response)
    elif verdict.status == "review" and verdict.readings:
        suggestion = max(marker(reading).score or 0 for reading in verdict.readings)
    is_plain = not part.traits.formula or _PLAIN.fullmatch(expected)
    is_working = len(verdict.steps) > 1 or any(step.mistake for step in verdict.steps)
    return Result(
        task.student,
        task.card,
        task.part,
        task.seed,
        task.response,
        verdict.status,
        verdict.score,
        points=None if verdict.score is None else round(verdict.score * part.points, 9),
        mistake=verdict.mistake,
        feedback=verdict.feedback,
        expected=expected,
        read_as=verdict.read_as,
        values=drawn,
        out_of=part.points,
        suggestion=suggestion,
        counts=task.counts,
        line=task.line,
        proved=verdict.proved,
        steps=verdict.steps if is_working else (),
        readable="" if is_plain else _readable(variant, part, expected),
    )


def _readable(variant: Variant, part: Part, expected: str) -> str:
    key = variant.key(part)
    is_number = is_scalar(key) and not names(tree_of(key))
    return readable_key(variant, part).plain if is_number or _LONG_NUMBER.search(expected) else ""


def _check_unchanged(task: Task, drawn: dict[str, str]) -> None:
    """The error keeps the earlier values, so that grading once more does not make it go away."""
    before = _values_in(task.drawn_before)
    differing = (
        name for name in before.keys() & drawn.keys() if _bare(before[name]) != _bare(drawn[name])
    )
    if before and (any(differing) or before.keys().isdisjoint(drawn)):
        task.values = before
        raise InputError(
            f"seed {task.seed} of {task.card} drew {values_text(before)[:200]}, and now draws"
            f" {values_text(drawn)[:200] or 'nothing'}. Undo the edit to its `vars`."
        )


def _values_in(text: str) -> dict[str, str]:
    """From `n = 10; k = 7` as results have it, or from a JSON object."""
    try:
        return {name: str(value) for name, value in json.decode(text, type=dict).items()}
    except (DecodeError, RecursionError):
        return {name: value.strip() for name, value in _VALUE.findall(text)}


def _bare(value: str) -> str:
    return "".join(value.split())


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
    is_text = set(task.response.strip().split("\n")) <= set(task.choices.values())
    by_label = shown and len(shown) == len(labels) and not is_text
    response = "\n".join(shown) if by_label else task.response
    verdict = mark(variant, response, task.part)
    if verdict.status == "invalid":
        cause = "The choices have been edited since the sheet was made."
        return Verdict("review", None, cause, response)
    return verdict
