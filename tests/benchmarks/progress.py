"""Opening, studying and statistics on a usual collection, a large one and a very large one."""

import os
import random
import time
from datetime import timedelta

from tests.benchmarks.measure import COMMAND, Measurement, percentile, process, timings
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.marking.verdict import Verdict
from trainer.study import statistics
from trainer.study.config import save_setting
from trainer.study.log.event import Answer, Rating, local_now
from trainer.study.log.store import store_path
from trainer.study.queue.practice import Practice
from trainer.study.queue.review import Review
from trainer.study.queue.slips import mistakes
from trainer.study.queue.turn import draw
from trainer.study.scheduling.progress import Progress

SIZES = [(1_000, 10_000), (10_000, 100_000), (100_000, 1_000_000)]
DECK_SIZE = 2_000
SLIP = [Answer(response="41", status="incorrect", mistake="off-by-one")]


def build_collection(folder, cards, reviews):
    """Write `text` cards, all answered by 42, and log reviews of them in TRAINER_HOME.

    A tenth of the cards stay new. Returns the folder of decks, to pass to `--decks`.
    """
    decks, names = folder / "decks", []
    decks.mkdir(parents=True)
    for start in range(0, cards, DECK_SIZE):
        deck = f"deck-{start // DECK_SIZE:02}"
        numbers = range(start, min(start + DECK_SIZE, cards))
        entries = (
            f"  - id: c{n}\n    type: text\n    tags: [topic-{n % 40}]\n"
            f"    question: Question {n} asks what six times seven is.\n    answer: 42\n"
            for n in numbers
        )
        (decks / f"{deck}.yaml").write_text(f"id: {deck}\ncards:\n{''.join(entries)}")
        names += (f"{deck}/c{n}" for n in numbers[: len(numbers) * 9 // 10])
    with Progress(Catalogue([decks])) as progress:
        progress.add(_events(progress, names, reviews))
    return decks


def _history(cards, reviews):
    """Each review's card number, moment and rating, card by card."""
    rng, now = random.Random(5), local_now()
    for card in range(cards):
        count = reviews // cards + (card < reviews % cards)
        gaps = [rng.randint(0, 2 + 6 * step) for step in range(count)]
        moment = now - timedelta(days=sum(gaps) + 2 + rng.expovariate(1 / 40))
        for gap in gaps:
            moment += timedelta(days=gap, seconds=60)
            yield card, moment, rng.choices(list(Rating), (12, 10, 73, 5))[0]


def _events(progress, names, reviews):
    for card, moment, rating in _history(len(names), reviews):
        answers = SLIP if rating == Rating.AGAIN else []
        yield progress.event("review", names[card], moment, rating=rating, answers=answers)


def _every_statistic(progress):
    figures = "overview deck_counts calendar forecast retention mastery leeches"
    return [mistakes(progress), *(getattr(statistics, each)(progress) for each in figures.split())]


def _anki_statistics(folder, cards, reviews):
    """Seconds for Anki's core to work out its graphs from the same history."""
    from anki.collection import Collection

    collection = Collection(str(folder / "collection.anki2"))
    reviewed = sorted(
        (int(moment.timestamp() * 1000), card + 1, int(rating))
        for card, moment, rating in _history(cards * 9 // 10, reviews)
    )

    def fill():
        collection.db.executemany(
            "INSERT INTO cards VALUES (?, ?, 1, 0, 0, 0, 2, 2, ?, 30, 2500, 10, 1, 0, 0, 0, 0, '')",
            ((card + 1, card + 1, card % 200) for card in range(cards)),
        )
        insert = "INSERT OR IGNORE INTO revlog VALUES (?, ?, 0, ?, 30, 12, 2500, 6000, 1)"
        collection.db.executemany(insert, reviewed)

    collection.db.transact(fill)  # or each row is a commit
    seconds = min(timings(lambda: collection._backend.graphs(search="", days=0), 3))
    collection.close()
    return seconds


def _first_card(decks):
    with Progress(Catalogue([decks])) as progress:
        draw(Review(progress).next())


def _turns(progress):
    """Seconds from a verdict to the next card's text. The first answer starts the day's backup."""
    review, taken = Review(progress), []
    face = draw(review.next())
    while len(taken) < 200:
        start = time.perf_counter()
        review.answer(face, "42", Verdict("correct", 1))
        review.intervals()
        review.more()
        face = draw(review.next())
        taken.append(time.perf_counter() - start)
        time.sleep(0.01)
    return taken


def _measure(folder, cards, reviews):
    size = f"{cards:,} cards, {reviews:,} reviews"
    os.environ["TRAINER_HOME"] = str(folder / "home")
    decks = build_collection(folder, cards, reviews)
    yield Measurement(
        "Open and queue the first card", size, min(timings(lambda: _first_card(decks)))
    )
    for options in (["--json"], []):
        command = ["stats", *options]
        measured = process(COMMAND, *command, "--decks", decks, repeat=5)
        yield Measurement(f"`trainer {' '.join(command)}`", size, *measured)
    with Progress(Catalogue([decks])) as progress:
        ours = min(timings(lambda: _every_statistic(progress), 3))
        peer = _anki_statistics(folder, cards, reviews)
        yield Measurement("Every statistic", size, ours, peer="Anki's core", peer_seconds=peer)
        yield Measurement(
            "Start practice", size, min(timings(lambda: Practice(progress).next(), 3))
        )
        yield Measurement(
            "Save and queue the next card, p99", size, percentile(_turns(progress), 0.99)
        )
    with (decks / "deck-00.yaml").open("a") as deck:
        deck.write("  - {id: added, question: New?, answer: Yes}\n")

    def once(what, *arguments, **options):
        return Measurement(what, size, *process(COMMAND, *arguments, repeat=1, **options))

    log, using = folder / "log.jsonl", ("--decks", decks)
    yield once("`trainer stats` after adding a card", "stats", *using)
    yield once("`trainer log removed`", "log", "removed", *using)
    yield once("`trainer log export`", "log", "export", "-o", log)
    if reviews <= 100_000:  # at a million, each of these takes a quarter of a minute or more
        elsewhere = {"TRAINER_HOME": str(folder / "other")}
        yield once("`trainer log merge`, all new", "log", "merge", log, *using, env=elsewhere)
        save_setting("retention", 0.85)
        yield once("`trainer stats` after changing `retention`", "stats", *using)
        store_path().write_bytes(b"")
        yield once("`trainer log restore`", "log", "restore")


def run(folder):
    for cards, reviews in SIZES:
        yield from _measure(folder / str(cards), cards, reviews)
