"""Remake docs/pictures by driving the real screens: `python docs/screenshots.py`."""

import asyncio
import html
import os
import re
import tempfile
from datetime import timedelta
from functools import partial
from pathlib import Path
from random import Random

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.marking.verdict import Verdict
from trainer.study.log.event import local_now
from trainer.study.queue.review import Review
from trainer.study.queue.turn import draw
from trainer.study.scheduling.progress import Progress
from trainer.tui.app import TrainerApp
from trainer.tui.screens.home import HomeScreen
from trainer.tui.screens.learn.lesson import LessonScreen
from trainer.tui.screens.learn.study import StudyScreen

PICTURES = Path(__file__).parent / "pictures"
SEED = 6
SIZE = (96, 30)
DAYS = 60
ACCENTS = {"\u0302": "\u02c6", "\u0304": "\u02c9"}
"""Combining marks, which browsers' fonts misplace, and the same marks standing alone."""
TEXT = re.compile(
    r'<text (class="[^"]*") x="([^"]*)" y="([^"]*)" textLength="([^"]*)"[^>]*>([^<]*)'
)


def simulate(progress: Progress, rng: Random) -> None:
    """Two months of a learner who studies daily and is right four times in five."""
    now = local_now()
    for days_ago in range(DAYS, 0, -1):
        progress.clock = lambda then=now - timedelta(days_ago): then
        review = Review(progress, rng=rng)
        for _ in range(rng.choice([3, 5, 8, 12])):
            if turn := review.next():
                face, right = draw(turn), rng.random() < 0.8
                for _ in face.prompts:
                    review.answer(face, "", Verdict("correct" if right else "incorrect", right))
    progress.clock = local_now


def place_accents(found: re.Match[str]) -> str:
    """Draw each accent by itself, over the cell of its letter."""
    style, x, y, length, text = found.groups()
    text = html.unescape(text)
    if not ACCENTS.keys() & text:
        return found[0]
    cell, letters, accents = float(length) / len(text), "", ""
    for character in text:
        if character in ACCENTS:
            left = float(x) + cell * (len(letters) - 1)
            accents += f'<text {style} x="{left:g}" y="{y}" dy="-4">{ACCENTS[character]}</text>'
        else:
            letters += character
    place = f'x="{x}" y="{y}" textLength="{cell * len(letters):g}"'
    return f"{accents}<text {style} {place}>{html.escape(letters)}"


async def photograph(app: TrainerApp, name: str, keys=lambda screen: "", size=SIZE) -> None:
    async with app.run_test(size=size) as pilot:
        await app.caught_up()
        await pilot.press(*keys(app.screen))
        await app.caught_up()
        await pilot.pause(0.5)
        picture = app.export_screenshot(simplify=True)
    picture = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", picture, flags=re.DOTALL)
    (PICTURES / f"{name}.svg").write_text(TEXT.sub(place_accents, picture), encoding="utf-8")


def slip_on_a_bracket(screen: StudyScreen) -> list[str]:
    """The coin's derivation, as far as a bracket that is multiplied out wrongly."""
    k, n, a, b = (int(screen.question.face.drawn[name]) for name in "knab")
    heads, tails = k + a - 1, n - k + b - 1
    lines = [
        f"θ^{k} (1 - θ)^{n - k} θ^{a - 1} (1 - θ)^{b - 1}",
        f"θ^{heads} (1 - θ)^{tails}",
        f"{heads} ln θ + {tails} ln(1 - θ)",
        f"{heads}/θ - {tails}/(1 - θ) = 0",
        f"{heads}(1 - θ) = {tails}θ",
        f"{heads} - θ = {tails}θ",
    ]
    return [key for line in lines for key in (*line, "enter")]


async def main() -> None:
    with Progress(Catalogue()) as progress:
        review = Review(progress, ["coin/working"], Random(SEED))
        studying = TrainerApp(lambda: StudyScreen(progress, review))
        await photograph(studying, "review", slip_on_a_bracket, size=(88, 19))
        lesson = partial(LessonScreen, progress, progress.catalogue.lesson("coin"), step="summary")
        await photograph(TrainerApp(lesson), "lesson", size=(116, 28))
        simulate(progress, Random(1))
        await photograph(TrainerApp(lambda: HomeScreen(progress)), "home", size=(96, 39))
        await photograph(TrainerApp(lambda: HomeScreen(progress)), "statistics", lambda _: "s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRAINER_HOME"] = home
        PICTURES.mkdir(exist_ok=True)
        asyncio.run(main())
