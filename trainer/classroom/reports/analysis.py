"""How a class did: the spread of its totals, and what each question showed."""

from array import array
from collections import Counter
from collections.abc import MutableSequence
from dataclasses import dataclass, field

import numpy as np

from trainer.classroom.question import Question
from trainer.classroom.reports.gradebook import Gradebook

BANDS = 10
FEWEST_TO_CORRELATE = 5


@dataclass
class Item:
    question: Question
    scores: MutableSequence[float] = field(default_factory=lambda: array("d"))
    rests: MutableSequence[float] = field(default_factory=lambda: array("d"))
    """The same students' points on the other questions."""
    pending: int = 0
    mistakes: Counter[str] = field(default_factory=Counter)
    comments: dict[str, str] = field(default_factory=dict)
    """Each mistake's feedback, as the first student to make it was given it."""

    @property
    def facility(self) -> float | None:
        return float(np.mean(self.scores)) if self.scores else None

    @property
    def discrimination(self) -> float | None:
        """The correlation of its score with the rest; None when either never varies."""
        pairs = np.round([self.scores, self.rests], 6)
        if len(self.scores) < FEWEST_TO_CORRELATE or not np.ptp(pairs, axis=1).all():
            return None
        return float(np.corrcoef(pairs)[0, 1])

    @property
    def doubtful(self) -> bool:
        """Hardly anyone got it right, or the stronger students did worse: signs of a wrong key."""
        enough = len(self.scores) >= FEWEST_TO_CORRELATE
        return enough and ((self.facility or 0) < 0.1 or (self.discrimination or 0) < -0.3)


class Analysis:
    """Missing students are left out. A pending answer is left out of its question's figures."""

    def __init__(self, gradebook: Gradebook) -> None:
        self.title, self.out_of = gradebook.title, gradebook.out_of
        self.items = [Item(question) for question in gradebook.questions]
        self.statuses: Counter[str] = Counter()
        self.totals: list[float] = []
        for standing in gradebook:
            self.statuses[standing.status] += 1
            if not standing.missing:
                self.totals.append(standing.points)
            for item, result in zip(self.items, standing.results, strict=True):
                if result and result.score is not None:
                    item.scores.append(result.score)
                    item.rests.append(standing.points - (result.points or 0))
                elif result:
                    item.pending += 1
                if result and result.mistake:
                    item.mistakes[result.mistake] += 1
                    item.comments.setdefault(result.mistake, result.feedback)

    def headline(self) -> dict[str, str]:
        figures = {"Handed in": f"{len(self.totals)} of {self.statuses.total()}"}
        if self.totals:
            figures["Mean"] = f"{np.mean(self.totals):.1f} of {self.out_of:g}"
            figures["Median"] = f"{np.median(self.totals):g}"
            figures["Range"] = f"{min(self.totals):g} to {max(self.totals):g}"
        return figures

    def caveat(self) -> str:
        pending = self.statuses["pending"]
        return f"Not final. Totals that wait for a mark: {pending}." if pending else ""

    def distribution(self) -> dict[str, int]:
        """How many students are in each tenth of the points. Full marks are in the last."""
        shares = np.round(np.array(self.totals) / (self.out_of or 1) * BANDS, 6)
        counts, _ = np.histogram(shares, bins=np.arange(BANDS + 1))
        labels = [f"{10 * at}–{10 * at + 9}%" for at in range(BANDS - 1)] + ["90–100%"]
        return dict(zip(labels, counts.tolist(), strict=True))

    def mistakes(self) -> list[tuple[Item, str, int]]:
        """The commonest first."""
        made = [(item, id, count) for item in self.items for id, count in item.mistakes.items()]
        return sorted(made, key=lambda each: -each[2])
