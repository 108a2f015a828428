"""What a learner did with one turn, the rating that it earns, and the sum of several turns."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from trainer.deck.variants.face import Face, Prompt
from trainer.marking.verdict import CheckedLine, Verdict
from trainer.study.log.event import Answer, Event, Rating
from trainer.study.queue.turn import Turn

MAX_RESPONSE = 10_000


class Marked(Struct, frozen=True):
    """The first attempt at one part."""

    answer: Answer
    points: float
    rating: Rating | None
    """None while a flash part waits for the learner's own."""
    score: float


class Showing(Struct, frozen=True):
    """What one undo takes back: a turn's answers, or the putting aside of its card."""

    turn: Turn
    began: datetime
    face: Face | None = None
    parts: list[Marked] = []
    retries: list[Answer] = []
    rating: Rating | None = None
    event: Event | None = None


class Summary(NamedTuple):
    cards: int
    answers: int
    """A card that came back counts each time."""
    correct: int
    seconds: float
    points: float
    possible: float
    mistakes: Counter[tuple[str, str]]
    """By card and mistake, slips in working included."""
    missed: list[str]


def proposed_rating(verdict: Verdict, hints: int = 0) -> Rating:
    if verdict.status == "correct":
        return Rating.HARD if hints else Rating.GOOD
    return Rating.HARD if verdict.status == "partial" or verdict.typo else Rating.AGAIN


def logged_answer(
    part: str | None,
    response: str,
    verdict: Verdict | None,
    hints: int = 0,
    mended: Sequence[CheckedLine] = (),
) -> Answer:
    response = response[:MAX_RESPONSE].encode(errors="replace").decode()
    lines = [*mended, *verdict.steps] if verdict else mended
    slips = list(dict.fromkeys(line.mistake for line in lines if line.mistake))
    status, mistake = (verdict.status, verdict.mistake) if verdict else (None, None)
    return Answer(part, response, status, mistake, hints + len(mended), slips)


def marked(prompt: Prompt, answer: Answer, verdict: Verdict | None) -> Marked:
    if not verdict:
        return Marked(answer, prompt.points, None, 0)
    return Marked(answer, prompt.points, proposed_rating(verdict, answer.hints), verdict.score or 0)


def summarise(done: Sequence[Showing]) -> Summary:
    parts = [(shown.turn.card.name, part) for shown in done for part in shown.parts]
    missed = [shown.turn.card.name for shown in done if shown.rating == Rating.AGAIN]
    return Summary(
        cards=len({shown.turn.card.name for shown in done}),
        answers=len(done),
        correct=len(done) - len(missed),
        seconds=sum(shown.event.seconds for shown in done if shown.event),
        points=sum(part.score * part.points for _, part in parts),
        possible=sum(part.points for _, part in parts),
        mistakes=Counter((name, each) for name, part in parts for each in part.answer.named),
        missed=list(dict.fromkeys(missed)),
    )
