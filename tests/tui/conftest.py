from contextlib import asynccontextmanager
from random import Random
from textwrap import dedent, indent

import pytest
from textual import events
from textual.keys import _character_to_key, key_to_character

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.study.queue.review import Review
from trainer.study.scheduling.progress import Progress
from trainer.system.workers import Workers
from trainer.tui.app import TrainerApp
from trainer.tui.screens.learn.study import StudyScreen
from trainer.tui.screens.statistics import StatisticsScreen


class Learner:
    """Presses keys with no pause between them, and reads the screen as text."""

    def __init__(self, pilot, progress):
        self.pilot, self.app, self.progress = pilot, pilot.app, progress

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, key_to_character(key)))
        await self.settle()

    async def type(self, text):
        """A newline is Enter."""
        for character in text:
            key = "enter" if character == "\n" else character
            key = _character_to_key(key) if len(key) == 1 else key
            self.app.post_message(events.Key(key, character))
        await self.settle()

    async def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.sees.split("\n")) if text in line)
        await self.pilot.click(offset=(line.index(text), y))
        await self.settle()

    async def settle(self):
        for _ in range(2):
            await self.pilot.pause(0)
            await self.app.caught_up()
        while any(isinstance(worker.node, StatisticsScreen) for worker in self.app.workers):
            await self.pilot.pause(0)
        await self.pilot.pause(0.02)

    @property
    def sees(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def told(self):
        return "\n".join(each.message for each in self.app._notifications)

    def ratings(self, card):
        return [event.rating for event in self.progress.history(card) if event.kind == "review"]


@pytest.fixture(scope="session")
def worker():
    with Workers() as pool:
        yield pool


@pytest.fixture
def learner(write_deck, worker):
    """Open a screen, by default a review, on the deck `d` with these cards, or on the course."""

    @asynccontextmanager
    async def open_screen(cards=None, screen=None, filters=(), size=(80, 24)):
        decks = [write_deck(f"id: d\ncards:\n{indent(dedent(cards), '  ')}")] if cards else []
        screen = screen or (lambda p: StudyScreen(p, Review(p, filters, Random(1))))
        with Progress(Catalogue(decks)) as progress:
            async with TrainerApp(lambda: screen(progress), worker).run_test(size=size) as pilot:
                person = Learner(pilot, progress)
                await person.settle()
                yield person

    return open_screen
