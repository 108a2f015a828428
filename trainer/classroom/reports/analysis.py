"""How a class did: the spread of its totals, and what each question showed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import correlation, fmean, median
from typing import Literal, get_args

from trainer.classroom.question import Question, has_deck_feedback
from trainer.classroom.reports.gradebook import Gradebook, Standing
from trainer.classroom.result import Result
from trainer.deck.model.card import Card
from trainer.display.text import shortened
from trainer.marking.cards.text import tidied
from trainer.marking.working.slips import SLIPS

BANDS = 10
FEWEST_TO_CORRELATE = 5
COMMONEST = 3
LONGEST_RESPONSE = 120
_NUMBER = re.compile(r"[\d.]+")
_RESPONSES = ("Wrong response", "Unreadable response")
_UNNAMED_SLIP = "a line that does not follow, for no single reason"
Trouble = Literal["Named mistake", "Slip in the working", "Wrong response", "Unreadable response"]


@dataclass
class Tally:
    """Something that went wrong on one question, as it was for the first student to do it."""

    question: Question
    name: str
    remark: str = ""
    is_markdown: bool = False
    """Whether the remark is the deck's own. Any other may quote a student."""
    students: int = 0


class ItemAnalysis:
    def __init__(self, question: Question, card: Card) -> None:
        self.question, self.card, self.pending = question, card, 0
        self.scores: list[float] = []
        self._rests: list[float] = []
        """The same students' points on the other questions."""
        self._tallies: defaultdict[Trouble, dict[str, Tally]] = defaultdict(dict)

    def add(self, result: Result, total: float) -> None:
        if result.waits or result.score is None:
            self.pending += 1
        else:
            self.scores.append(round(result.score, 6))
            self._rests.append(round(total - (result.points or 0), 6))
        line = result.first_wrong_line
        if line:
            slip = line.mistake or "other"
            self._count("Slip in the working", slip, slip, SLIPS.get(slip, _UNNAMED_SLIP))
        if result.mistake and not (line and line.mistake == result.mistake):
            tally = self._count("Named mistake", result.mistake, result.mistake)
            if not (tally.remark or result.by_hand):
                tally.remark = result.feedback
                tally.is_markdown = has_deck_feedback(self.card, result)
        is_prose = self.card.part(result.part).traits.prose
        if result.status == "invalid" or (result.status == "review" and not (is_prose or line)):
            reason = _NUMBER.sub("", result.feedback)  # Each student may have their own numbers.
            self._count("Unreadable response", reason, self._answer(result), result.feedback)
        elif result.status in ("incorrect", "partial") and result.response.strip():
            answer = self._answer(result)
            self._count("Wrong response", answer, answer)

    def _count(self, trouble: Trouble, key: str, name: str, remark: str = "") -> Tally:
        tally = self._tallies[trouble].setdefault(key, Tally(self.question, name, remark))
        tally.students += 1
        return tally

    def tallies(self, trouble: Trouble) -> list[Tally]:
        """The commonest first. Responses are too many to list them all."""
        found = sorted(self._tallies[trouble].values(), key=lambda tally: -tally.students)
        if trouble == "Wrong response" and self.card.generator:  # Each slip gives another number.
            found = [tally for tally in found if tally.students > 1]
        return found[:COMMONEST] if trouble in _RESPONSES else found

    def _answer(self, result: Result) -> str:
        """A choice by its text, since labels differ, and working by its last line."""
        traits = self.card.part(result.part).traits
        answer = (traits.has_choices and result.read_as) or result.response
        if traits.formula:
            answer = answer.strip().rpartition("\n")[2]
        return shortened(tidied(answer[:1000]), LONGEST_RESPONSE)

    @property
    def facility(self) -> float | None:
        return fmean(self.scores) if self.scores else None

    @property
    def discrimination(self) -> float | None:
        """The correlation of its score with the rest; None when either never varies."""
        both_vary = len(set(self.scores)) > 1 and len(set(self._rests)) > 1
        if len(self.scores) < FEWEST_TO_CORRELATE or not both_vary:
            return None
        return correlation(self.scores, self._rests)

    @property
    def doubtful(self) -> bool:
        """Hardly anyone got it right, or the stronger students did worse: signs of a wrong key."""
        enough = len(self.scores) >= max(FEWEST_TO_CORRELATE, self.pending)
        return enough and ((self.facility or 0) < 0.1 or (self.discrimination or 0) < -0.3)


class Analysis:
    """Missing students are left out. A pending answer is left out of its question's figures."""

    def __init__(self, gradebook: Gradebook) -> None:
        self.title, self.out_of = gradebook.title, gradebook.out_of
        self.items = [
            ItemAnalysis(each, gradebook.cards[each.card]) for each in gradebook.questions
        ]
        self.statuses: Counter[str] = Counter()
        self.totals: list[float] = []

    def add(self, standing: Standing) -> None:
        self.statuses[standing.status] += 1
        if not standing.missing:
            self.totals.append(standing.points)
        for item, result in zip(self.items, standing.results, strict=True):
            if result:
                item.add(result, standing.points)

    def headline(self) -> dict[str, str]:
        figures = {"Handed in": f"{len(self.totals)} of {self.statuses.total()}"}
        if self.totals:
            figures["Mean"] = f"{fmean(self.totals):.1f} of {self.out_of:g}"
            figures["Median"] = f"{median(self.totals):g}"
            figures["Range"] = f"{min(self.totals):g} to {max(self.totals):g}"
        return figures

    def caveat(self) -> str:
        pending = self.statuses["pending"]
        return f"Not final. Totals that wait for a mark: {pending}." if pending else ""

    def distribution(self) -> dict[str, int]:
        """How many students are in each tenth of the points. Full marks are in the last."""
        shares = (round(total / (self.out_of or 1) * BANDS, 6) for total in self.totals)
        counts = Counter(min(int(share), BANDS - 1) for share in shares)
        labels = [f"{10 * at}–{10 * at + 9}%" for at in range(BANDS - 1)] + ["90–100%"]
        return {label: counts[band] for band, label in enumerate(labels)}

    def tallies(self) -> Iterator[tuple[Trouble, list[Tally]]]:
        """Responses stay with their question. Mistakes and slips are ranked over the whole quiz."""
        for trouble in get_args(Trouble):
            found = [tally for item in self.items for tally in item.tallies(trouble)]
            if trouble not in _RESPONSES:
                found.sort(key=lambda tally: -tally.students)
            if found:
                yield trouble, found
