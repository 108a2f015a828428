"""What a worker does with a chunk of answers. Both ends are JSON, which is quick to pass."""

import re

from msgspec import DecodeError, Struct, json

from trainer.classroom.answer_row import AnswerRow
from trainer.classroom.dealt import Dealt, generator_for, variant_of
from trainer.classroom.intake.damage import mark_cell, undated
from trainer.classroom.intake.typed import PICTURE
from trainer.classroom.result import Outcome, Result, values_text
from trainer.classroom.unseen_text import visible
from trainer.deck.model.card import Card, Part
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


class Task(Struct, array_like=True, gc=False):
    answer: AnswerRow
    dealt: Dealt
    earlier: dict[str, str] = {}
    """The student's responses to the parts that this one may follow from."""

    def unmarked(self, feedback: str) -> Result:
        result = self.result("error" if self.answer.fault else "review")
        result.feedback, result.values = feedback, self.dealt.values
        return result

    def result(self, status: Outcome) -> Result:
        row = self.answer
        return Result(
            row.student,
            row.card,
            row.part or None,
            self.dealt.seed,
            row.response,
            status,
            counts=bool(row.counts),
            line=row.line,
        )


_TASKS = json.Decoder(list[Task], strict=False)  # the store gives 0 and 1 for False and True


def grade_chunk(cards: list[Card], tasks: bytes) -> bytes:
    generators = {card.name: generator_for(card) for card in cards}
    results = []
    for task in _TASKS.decode(tasks):
        row = task.answer
        try:
            result = task.unmarked(row.fault) if row.fault else _grade(generators[row.card], task)
        except InputError as error:
            row.fault = str(error)
            result = task.unmarked(row.fault)
        except Exception as error:  # a fault of ours, which must not cost the other rows
            result = task.unmarked(f"The marker failed on this answer ({type(error).__name__}).")
        results.append(result)
    return json.encode(results)


def _grade(generator: Generator, task: Task) -> Result:
    variant = variant_of(generator, task.dealt)
    part, drawn = variant.part(task.answer.part), variant.drawn()
    if task.answer.drawn_before and variant.card.generator:
        _check_unchanged(task, drawn)
    verdict = _verdict(variant, part, task)
    result = task.result(verdict.status)
    result.score, result.out_of, result.proved = verdict.score, part.points, verdict.proved
    result.mistake, result.feedback = verdict.mistake, verdict.feedback
    result.expected, result.read_as, result.values = variant.expected(part), verdict.read_as, drawn
    if verdict.score is not None:
        result.points = round(verdict.score * part.points, 9)
    if verdict.status == "review":
        result.suggestion = _suggestion(variant, part, task, verdict)
    if len(verdict.steps) > 1 or (verdict.steps and verdict.steps[0].mistake):
        result.steps = verdict.steps
    if not _PLAIN.fullmatch(result.expected) and part.traits.formula:
        result.readable = _readable(variant, part, result.expected)
    return result


def _verdict(variant: Variant, part: Part, task: Task) -> Verdict:
    """The marker's, allowing for what the response may have been through on its way here."""
    row = task.answer

    def marker(response: str) -> Verdict:
        return mark(variant, response, row.part, task.earlier)

    on_sheet = task.dealt.choices.get(row.part)
    if on_sheet and on_sheet != variant.choices(part):
        verdict = _after_an_edit(variant, row, on_sheet)
    else:
        verdict = mark_cell(marker, part, row.response, row.converted)
    if verdict.status == "correct":
        return verdict
    if verdict.status == "invalid" and part.choices:
        as_printed = {visible(text): text for text in variant.choices(part).values()}
        verdict = marker(as_printed.get(row.response.strip(), row.response))
    if task.earlier and verdict.status in ("incorrect", "partial", "invalid"):
        verdict = _after_a_date(variant, task) or verdict
    if verdict.status == "incorrect" and PICTURE in row.response:
        verdict = Verdict("review", None, "See the picture on the course site.", row.response)
    return verdict


def _suggestion(variant: Variant, part: Part, task: Task, verdict: Verdict) -> float | None:
    row = task.answer
    if part.traits.prose:
        return suggested_score(variant, part, row.response)
    readings = (mark(variant, each, row.part, task.earlier) for each in verdict.readings)
    return max((reading.score or 0 for reading in readings), default=None)


def _readable(variant: Variant, part: Part, expected: str) -> str:
    key = variant.key(part)
    is_number = is_scalar(key) and not names(tree_of(key))
    return readable_key(variant, part).plain if is_number or _LONG_NUMBER.search(expected) else ""


def _check_unchanged(task: Task, drawn: dict[str, str]) -> None:
    """The error keeps the earlier values, so that grading once more does not make it go away."""
    before = _values_in(task.answer.drawn_before)
    differing = (
        name for name in before.keys() & drawn.keys() if _bare(before[name]) != _bare(drawn[name])
    )
    if before and (any(differing) or before.keys().isdisjoint(drawn)):
        task.dealt = Dealt(task.dealt.seed, before)
        raise InputError(
            f"seed {task.dealt.seed} of {task.answer.card} drew {values_text(before)[:200]}, and"
            f" now draws {values_text(drawn)[:200] or 'nothing'}. Undo the edit to its `vars`."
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
    row = task.answer
    for id, text in task.earlier.items():
        for reading in undated(text.strip()):
            if mark(variant, row.response, row.part, task.earlier | {id: reading}).score == 1:
                cause = f"This follows from the answer to '{id}', if that was {reading}."
                return Verdict("review", None, cause, row.response)
    return None


def _after_an_edit(variant: Variant, row: AnswerRow, on_sheet: dict[str, str]) -> Verdict:
    """The card's choices have changed, so labels mean what they meant on the sheet."""
    labels = set(re.findall(r"\w+", row.response.lower())) - {"and"}
    shown = [text for label, text in on_sheet.items() if label in labels]
    is_text = set(row.response.strip().split("\n")) <= set(on_sheet.values())
    by_label = shown and len(shown) == len(labels) and not is_text
    response = "\n".join(shown) if by_label else row.response
    verdict = mark(variant, response, row.part)
    if verdict.status == "invalid":
        cause = "The choices have been edited since the sheet was made."
        return Verdict("review", None, cause, response)
    return verdict
