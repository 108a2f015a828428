"""How a class did: the spread of its totals, and what each question showed."""

import re
from collections import Counter
from dataclasses import dataclass, field
from statistics import correlation, fmean, median

from trainer.classroom.question import Question, has_deck_feedback, part_of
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


@dataclass
class ItemAnalysis:
    question: Question
    card: Card
    scores: list[float] = field(default_factory=list)
    rests: list[float] = field(default_factory=list)
    """The same students' points on the other questions."""
    pending: int = 0
    mistakes: Counter[str] = field(default_factory=Counter)
    comments: dict[str, str] = field(default_factory=dict)
    """Each mistake's feedback, as the first student to make it was given it."""
    from_deck: set[str] = field(default_factory=set)
    """The mistakes whose feedback is Markdown."""
    slips: Counter[str] = field(default_factory=Counter)
    """By the name of the slip on each first wrong line of working."""
    wrong: Counter[str] = field(default_factory=Counter)
    unreadable: Counter[str] = field(default_factory=Counter)
    """By the reason without its numbers, since each student may have numbers of their own."""
    examples: dict[str, tuple[str, str]] = field(default_factory=dict)
    """For each of those reasons, the first response, and the reason in full."""

    def add(self, result: Result, total: float) -> None:
        if result.waits or result.score is None:
            self.pending += 1
        else:
            self.scores.append(round(result.score, 6))
            self.rests.append(round(total - (result.points or 0), 6))
        line = result.first_wrong_line
        if line:
            self.slips[line.mistake or ""] += 1
        if result.mistake and not (line and line.mistake == result.mistake):
            self.mistakes[result.mistake] += 1
            if not result.by_hand and result.mistake not in self.comments:
                self.comments[result.mistake] = result.feedback
                if has_deck_feedback(self.card, result):
                    self.from_deck.add(result.mistake)
        is_prose = part_of(self.card, result.part).traits.prose
        if result.status == "invalid" or (result.status == "review" and not (is_prose or line)):
            reason = _NUMBER.sub("", result.feedback)
            self.unreadable[reason] += 1
            self.examples.setdefault(reason, (self._answer(result), result.feedback))
        elif result.status in ("incorrect", "partial") and result.response.strip():
            self.wrong[self._answer(result)] += 1

    def _answer(self, result: Result) -> str:
        """A choice by its text, since labels differ, and working by its last line."""
        traits = part_of(self.card, result.part).traits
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
        both_vary = len(set(self.scores)) > 1 and len(set(self.rests)) > 1
        if len(self.scores) < FEWEST_TO_CORRELATE or not both_vary:
            return None
        return correlation(self.scores, self.rests)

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

    def slips(self) -> list[tuple[ItemAnalysis, str, str, int]]:
        """The commonest first: each slip's name, its meaning, and how many made it."""
        unnamed = "a line that does not follow, for no single reason"
        made = [
            (item, name or "other", SLIPS.get(name, unnamed), count)
            for item in self.items
            for name, count in item.slips.items()
        ]
        return sorted(made, key=lambda each: -each[3])

    def responses(self) -> list[tuple[ItemAnalysis, str, str, int]]:
        """Each question's commonest wrong and unreadable ones: the response, why, and how many."""
        found = []
        for item in self.items:
            wrong = item.wrong.most_common(COMMONEST)
            if item.card.generator:  # where every slip gives another number
                wrong = [(text, count) for text, count in wrong if count > 1]
            found += [(item, text, "wrong", count) for text, count in wrong]
            for reason, count in item.unreadable.most_common(COMMONEST):
                text, why = item.examples[reason]
                found.append((item, text, f"unreadable: {why}", count))
        return found

    def mistakes(self) -> list[tuple[ItemAnalysis, str, int]]:
        """The commonest first."""
        made = [(item, id, count) for item in self.items for id, count in item.mistakes.items()]
        return sorted(made, key=lambda each: -each[2])
