from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.marking.verdict import Verdict
from trainer.study.config import Config
from trainer.study.queue.review import Review
from trainer.study.queue.turn import draw
from trainer.study.scheduling.progress import Progress

VERDICTS = {
    "right": Verdict("correct", 1),
    "half": Verdict("partial", 0.5),
    "wrong": Verdict("incorrect", 0),
    "slip": Verdict("incorrect", 0, mistake="slip"),
}


class Learner:
    """Somebody with a folder of decks and a clock that the test moves."""

    def __init__(self, folder):
        self.decks = folder / "decks"
        self.decks.mkdir()
        self.now = datetime(2026, 3, 2, 12, tzinfo=UTC)
        self.opened = []

    def write(self, deck, *cards, heading="", file=None):
        """A card is its id and any other keys. It is a `text` card unless they say otherwise."""
        plain = ", type: text, question: Q, answer: A"
        entries = (f"  - {{id: {c}{'' if 'question' in c else plain}}}\n" for c in cards)
        text = f"id: {deck}\n{heading}\ncards:\n{''.join(entries)}"
        (self.decks / f"{file or deck}.yaml").write_text(text)

    def open(self, **settings):
        config = Config(**settings) if settings else None
        self.opened.append(Progress(Catalogue([self.decks]), config, lambda: self.now))
        return self.opened[-1]

    def review(self, *filters, **settings):
        return Review(self.open(**settings), filters, Random(1))

    def wait(self, days=0, **more):
        self.now += timedelta(days, **more)

    def answer(self, sitting, how="right", hints=0):
        """Answer every part of the next card, and return its name."""
        face = draw(sitting.next())
        for _ in face.prompts:
            sitting.answer(face, how, VERDICTS[how], hints)
        self.wait(seconds=5)
        return face.card

    def finish(self, sitting):
        names = []
        while sitting.next():
            names.append(self.answer(sitting))
        return names

    def close(self):
        while self.opened:
            self.opened.pop().close()


@pytest.fixture
def learner(tmp_path):
    learner = Learner(tmp_path)
    yield learner
    learner.close()
