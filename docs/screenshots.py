"""Remake docs/pictures by driving the real screens: `python docs/screenshots.py`."""

import asyncio
import os
import re
import tempfile
from datetime import timedelta
from pathlib import Path
from random import Random

from trainer.deck.catalogue import Catalogue
from trainer.marking.verdict import Verdict
from trainer.study.event import local_now
from trainer.study.progress import Progress
from trainer.study.review import Review
from trainer.study.turn import draw
from trainer.tui.app import TrainerApp
from trainer.tui.home import HomeScreen
from trainer.tui.study import StudyScreen

PICTURES = Path(__file__).parent / "pictures"
SIZE = (96, 30)
DAYS = 60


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


async def photograph(app: TrainerApp, name: str, keys=lambda screen: "") -> None:
    async with app.run_test(size=SIZE) as pilot:
        await app.caught_up()
        await pilot.press(*keys(app.screen))
        await app.caught_up()
        await pilot.pause(0.5)
        picture = app.export_screenshot(simplify=True)
    picture = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", picture, flags=re.DOTALL)
    (PICTURES / f"{name}.svg").write_text(picture, encoding="utf-8")


def ignore_the_prior(screen: StudyScreen) -> list[str]:
    drawn = screen.question.face.drawn
    return [*f"{drawn['k']}/{drawn['n']}", "enter"]


async def main() -> None:
    with Progress(Catalogue()) as progress:
        review = Review(progress, ["coin/map"], Random())
        await photograph(
            TrainerApp(lambda: StudyScreen(progress, review)), "review", ignore_the_prior
        )
        review.undo()
        simulate(progress, Random(1))
        await photograph(TrainerApp(lambda: HomeScreen(progress)), "home")
        await photograph(TrainerApp(lambda: HomeScreen(progress)), "statistics", lambda _: "s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRAINER_HOME"] = home
        PICTURES.mkdir(exist_ok=True)
        asyncio.run(main())
