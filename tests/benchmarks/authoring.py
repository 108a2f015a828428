"""`check`, `preview`, `new`, `add` and `schema`, and the time from a save to the live preview."""

import asyncio
import shutil
import statistics
import time

from tests.benchmarks.measure import COMMAND, Measurement, process
from trainer.deck.yaml.writing import deck_yaml
from trainer.display.text import counted
from trainer.system.folders import bundled_decks, cache_folder


def plain_deck(folder, count):
    """One card in five holds LaTeX."""
    cards = [
        {
            "id": f"card-{i}",
            "question": f"What is worth knowing about topic number {i}?",
            "answer": rf"That $\frac{{x^{{{i}}}}}{{2}}$ grows." if i % 5 == 0 else f"Fact {i}.",
            "tags": [f"week-{i % 12}"],
        }
        for i in range(count)
    ]
    file = folder / f"plain-{count}.yaml"
    file.write_text(deck_yaml({"id": "plain", "cards": cards}), encoding="utf-8")
    return file


def generator_deck(folder, count):
    cards = [
        {
            "id": f"card-{i}",
            "type": "math",
            "vars": {"a": f"randint(1, {50 + i})", "b": "randint(2, 90)", "share": "a / (a + b)"},
            "require": ["distinct(share, a / b)"],
            "question": "What share is <<a>> of <<a + b>>?",
            "answer": "share",
            "mistakes": [{"id": "odds", "answer": "a / b"}],
        }
        for i in range(count)
    ]
    file = folder / f"generators-{count}.yaml"
    file.write_text(deck_yaml({"id": "shares", "cards": cards}), encoding="utf-8")
    return file


async def save_to_preview(file):
    from trainer.system.workers import Workers
    from trainer.tui.app import TrainerApp
    from trainer.tui.screens.cards.watch import WatchScreen

    text, taken = file.read_text(encoding="utf-8"), []
    with Workers(2) as workers:
        screen = WatchScreen(file, "map", 0, {})
        app = TrainerApp(lambda: screen, workers)
        async with app.run_test() as pilot:
            await app.caught_up()
            for edit in range(9):
                await asyncio.sleep(0.7)
                file.write_text(text.replace("heads in", f"heads{edit} in"), encoding="utf-8")
                start = time.perf_counter()
                while f"heads{edit}" not in screen.question.face.prompts[0].question:
                    await asyncio.sleep(0.005)
                await pilot.pause()
                taken.append(time.perf_counter() - start)
    return statistics.median(taken)


def first_check(path):
    """With no cache, so that every file is parsed."""
    shutil.rmtree(cache_folder(), ignore_errors=True)
    return process(COMMAND, "check", path, repeat=1)


def run(folder):
    yield Measurement("`check`", "the bundled course", *first_check(bundled_decks()))
    for count in (100, 10_000, 100_000):
        file = plain_deck(folder, count)
        size = f"{count:,} plain cards"
        yield Measurement("`check`", size, *first_check(file))
        yield Measurement("`check` again", size, *process(COMMAND, "check", file))
    for count in (1, 10, 100):
        file = generator_deck(folder, count)
        yield Measurement("`check`", counted(count, "generator"), *first_check(file))
    listed = ("list", "--decks", plain_deck(folder, 10_000))
    yield Measurement("`list`", "10,000 cards", *process(COMMAND, *listed))
    add = ("add", plain_deck(folder, 10_000), "-q", "Why?", "-a", "Because.")
    yield Measurement("`add`", "to 10,000 cards", *process(COMMAND, *add))
    yield Measurement("`new`", "", *process(COMMAND, "new", "mine", repeat=1))
    yield Measurement("`--help`", "", *process(COMMAND, "--help"))
    yield Measurement("`schema`", "", *process(COMMAND, "schema"))
    yield Measurement("`preview`", "with a picture", *process(COMMAND, "preview", "coin/map"))
    for count in (1000, 10_000):
        many = ("preview", "coin/map", "--json", "--count", count)
        yield Measurement("`preview --json`", f"{count:,} variants", *process(COMMAND, *many))
    watched = folder / "coin.yaml"
    watched.write_bytes((bundled_decks() / "coin.yaml").read_bytes())
    yield Measurement(
        "Save to live preview", "the coin deck", asyncio.run(save_to_preview(watched))
    )
