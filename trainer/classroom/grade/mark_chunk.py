"""What a worker does with a chunk of answers. Both ends are JSON, which is quick to pass."""

import re
from functools import lru_cache

from msgspec import Struct, json

from trainer.classroom.answer_row import AnswerRow
from trainer.classroom.dealt import Dealt, unpacked, variant_of
from trainer.classroom.intake.damage import mark_cell, undated
from trainer.classroom.intake.typed import PICTURE
from trainer.classroom.result import Outcome, Result, values_in, values_text
from trainer.classroom.unseen_text import visible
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

_EASY_TO_READ = re.compile(r"-?\d+|-?\d{1,3}[/.]\d{1,3}")
_HARD_CONSTANT = re.compile(r"\d{4}|erf")


class Task(Struct, array_like=True, gc=False):
    answer: AnswerRow
    dealt: Dealt
    earlier: dict[str, str] = {}
    """The student's responses to the parts that this one may follow from."""

    def result(self, status: Outcome, feedback: str) -> Result:
        row, dealt = self.answer, self.dealt
        result = Result(row.student, row.card, row.part or None, dealt.seed, row.response, status)
        result.feedback, result.values = feedback, dealt.values
        result.counts, result.line = bool(row.counts), row.line
        return result


_TASKS = json.Decoder(list[Task], strict=False)  # the store gives 0 and 1 for False and True


def grade_chunk(cards: dict[str, bytes], tasks: bytes) -> bytes:
    """Each stage is done for all of a card's answers in turn, which keeps its code in the cache.

    That is an eighth faster than taking each answer through every stage.
    """
    generators = {name: unpacked(card) for name, card in cards.items()}
    markings = [_Marking(task, generators) for task in _TASKS.decode(tasks)]
    by_card = sorted(markings, key=lambda marking: marking.row.card)
    for stage in (_Marking.draw, _Marking.judge, _Marking.describe):
        for marking in by_card:
            try:
                if marking.result is None:
                    stage(marking)
            except InputError as error:
                marking.result = marking.task.result("error", str(error))
            except Exception as error:  # a fault of ours, which must not cost the other rows
                failure = f"The marker failed on this answer ({type(error).__name__})."
                marking.result = marking.task.result("review", failure)
    return json.encode([marking.result for marking in markings])


@lru_cache(1024)
def _verdict(variant: Variant, part: str, response: str, *earlier: tuple[str, str]) -> Verdict:
    """Students who share a variant often share a response, which is then marked once."""
    return mark(variant, response, part, dict(earlier))


class _Marking:
    """One task on its way to a result. A stage that raises `InputError` makes that an `error`."""

    def __init__(self, task: Task, generators: dict[str, Generator]) -> None:
        self.task, self.row, self._generators = task, task.answer, generators
        self.result: Result | None = None

    def draw(self) -> None:
        row = self.row
        if row.fault:
            raise InputError(row.fault)
        self.variant = variant_of(self._generators[row.card], self.task.dealt)
        self.part = self.variant.card.part(row.part)
        if row.drawn_before and self.variant.card.generator:
            self._check_unchanged(values_in(row.drawn_before), self.variant.drawn())

    def judge(self) -> None:
        """The marker's verdict, allowing for what the response went through on its way here."""
        row, part = self.row, self.part
        on_sheet = self.task.dealt.choices.get(row.part)
        if on_sheet and on_sheet != self.variant.choices(part):
            verdict = self._after_an_edit(on_sheet)
        else:
            verdict = mark_cell(self._mark, part, row.response, row.converted)
        if verdict.status == "invalid" and part.choices:
            as_printed = {visible(text): text for text in self.variant.choices(part).values()}
            verdict = self._mark(as_printed.get(row.response.strip(), row.response))
        if self.task.earlier and verdict.status in ("incorrect", "partial", "invalid"):
            verdict = self._after_a_date() or verdict
        if verdict.status == "incorrect" and PICTURE in row.response:
            verdict = Verdict("review", None, "See the picture on the course site.", row.response)
        self.verdict = verdict

    def describe(self) -> None:
        variant, part, verdict = self.variant, self.part, self.verdict
        result = self.task.result(verdict.status, verdict.feedback)
        result.score, result.out_of, result.proved = verdict.score, part.points, verdict.proved
        result.mistake, result.read_as = verdict.mistake, verdict.read_as
        result.expected, result.values = variant.expected(part), variant.drawn()
        if verdict.score is None:
            result.suggestion = self._suggestion()
        else:
            result.points = round(verdict.score * part.points, 9)
        if len(verdict.steps) > 1 or (verdict.steps and verdict.steps[0].mistake):
            result.steps = verdict.steps
        if not _EASY_TO_READ.fullmatch(result.expected) and part.traits.formula:
            key = variant.key(part)
            is_number = is_scalar(key) and not names(tree_of(key))
            if is_number or _HARD_CONSTANT.search(result.expected):
                result.readable = readable_key(variant, part).plain
        self.result = result

    def _mark(self, response: str) -> Verdict:
        return _verdict(self.variant, self.row.part, response, *self.task.earlier.items())

    def _suggestion(self) -> float | None:
        if self.part.traits.prose:
            return suggested_score(self.variant, self.part, self.row.response)
        return max((self._mark(each).score or 0 for each in self.verdict.readings), default=None)

    def _check_unchanged(self, before: dict[str, str], now: dict[str, str]) -> None:
        """The error keeps the earlier values, so grading once more does not make it go away."""
        shared = before.keys() & now.keys()
        agree = all(_unspaced(before[name]) == _unspaced(now[name]) for name in shared)
        if before and not (shared and agree):
            seed = self.task.dealt.seed
            self.task.dealt = Dealt(seed, before)
            raise InputError(
                f"seed {seed} of {self.row.card} drew {values_text(before)[:200]}, and now draws"
                f" {values_text(now)[:200] or 'nothing'}. Undo the edit to its `vars`."
            )

    def _after_a_date(self) -> Verdict | None:
        """This part may follow from an earlier one that a spreadsheet made a date."""
        row, earlier = self.row, self.task.earlier
        for id, text in earlier.items():
            for reading in undated(text.strip()):
                if mark(self.variant, row.response, row.part, earlier | {id: reading}).score == 1:
                    cause = f"This follows from the answer to '{id}', if that was {reading}."
                    return Verdict("review", None, cause, row.response)
        return None

    def _after_an_edit(self, on_sheet: dict[str, str]) -> Verdict:
        """The card's choices have changed, so labels mean what they meant on the sheet."""
        response = self.row.response
        labels = set(re.findall(r"\w+", response.lower())) - {"and"}
        is_written_out = set(response.strip().split("\n")) <= set(on_sheet.values())
        if labels and labels <= on_sheet.keys() and not is_written_out:
            response = "\n".join(text for label, text in on_sheet.items() if label in labels)
        verdict = mark(self.variant, response, self.row.part)
        if verdict.status == "invalid":
            cause = "The choices have been edited since the sheet was made."
            return Verdict("review", None, cause, response)
        return verdict


def _unspaced(value: str) -> str:
    return "".join(value.split())
