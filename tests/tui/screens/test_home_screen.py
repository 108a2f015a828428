from datetime import date

import pytest

from trainer.study.config import load_config
from trainer.study.log.database import DamagedStoreError
from trainer.tui.charts import by_day, calendar
from trainer.tui.screens.home import HomeScreen
from trainer.tui.themes import DARK, LIGHT

CARDS = """
- {id: peru, type: text, tags: ['[b]andes'], question: Capital of Peru, answer: Lima,
   mistakes: [{id: old-capital, answer: Cusco}]}
- {id: chile, type: text, question: Capital of Chile, answer: Santiago}
"""


async def test_a_newcomer_presses_enter_and_comes_back_to_fresh_counts(learner):
    async with learner(CARDS, HomeScreen) as you:
        assert "Welcome" in you.sees
        await you.type("\nLima\n")
        await you.press("escape", "escape")
        assert "Study 1 new card" in you.sees
        assert "1 review today" in you.sees


async def test_the_browser_finds_a_card_shows_its_history_and_suspends_it(learner):
    async with learner(CARDS, HomeScreen, size=(80, 40)) as you:
        await you.type("\nCusco\n")
        await you.press("escape", "escape")
        await you.type("bperu\n")
        assert all(text in you.sees for text in ("Lima", "Again", "Cusco", "old capital"))
        await you.press("escape", "ctrl+s")
        assert "suspended" in you.sees
        assert "d/chile" not in you.sees
        await you.press("ctrl+s", "escape", "s")
        assert all(text in you.sees for text in ("Old capital", "[b]andes", "Capital of Peru"))


async def test_a_new_deck_takes_a_card_and_is_listed(learner):
    async with learner(screen=HomeScreen) as you:
        await you.type("nOrganic chemistry\n")
        assert "Organic chemistry" in you.sees
        await you.type("aBenzene?\nC6H6\n")
        card = you.progress.catalogue.card("organic-chemistry/benzene")
        assert card.answer == "C6H6"


async def test_deck_problems_are_announced_and_listed(learner):
    async with learner(CARDS + "- {id: bad, qestion: '[/x]'}", HomeScreen) as you:
        assert "deck problem" in you.sees
        await you.press("f2")
        assert "deck.yaml:7" in you.sees


async def test_help_lists_the_keys_and_the_theme_is_remembered(learner):
    async with learner(CARDS, HomeScreen) as you:
        await you.press("f1")
        assert "Start a deck from a template" in you.sees
        await you.app.switch_theme()
        await you.settle()
        assert load_config().theme == "light"


@pytest.mark.parametrize("key", ["e", "t", "p", "l", "b", "s", "n", "a", "f1", "f2", "enter"])
async def test_every_screen_survives_a_tiny_terminal(learner, key):
    async with learner(CARDS, HomeScreen) as you:
        await you.press(key)
        await you.pilot.resize_terminal(12, 5)
        await you.pilot.resize_terminal(80, 24)
        await you.press("escape")
        assert "All decks" in you.sees


def test_the_calendar_puts_a_day_in_its_weekday_row():
    wednesday = date(2026, 3, 11).toordinal()
    rows = calendar({wednesday - 7: 8, wednesday - 1: 1}, wednesday, 2).plain.split("\n")
    assert rows[1:5] == ["M   · ", "    ▪ ", "W ■ · ", "  · · "]


def test_the_forecast_is_scaled_to_its_busiest_day():
    rows = by_day([6, 3, 0] + [0] * 25, 6, 28, "").plain.split("\n")[:-1]
    assert [row[:3] for row in rows] == ["█  "] * 3 + ["██ "] * 3


async def test_the_browser_shows_the_history_of_a_removed_card(learner):
    async with learner(CARDS, HomeScreen) as you:
        await you.type("\nCusco\n")
    async with learner("- {id: other, question: Q, answer: A}", HomeScreen) as you:
        await you.press("b", "ctrl+r")
        assert all(text in you.sees for text in ("d/peru", "1 review", "Again", "Cusco"))


async def test_a_filtered_review_does_not_end_the_day_while_other_cards_wait(learner):
    async with learner(CARDS, filters=["d/peru"]) as you:
        await you.type("Lima\n\n")
        assert "Done with these cards." in you.sees
        assert "Study 1 new card" in you.sees


async def test_a_warning_takes_the_colour_of_the_theme_and_follows_it(learner):
    async with learner(filters=["coin/map"]) as you:
        await you.press("enter")
        for palette in (DARK, LIGHT):
            note = you.app.screen.query_one("#note").content_region
            assert you.app.screen.get_style_at(*note.offset).color.triplet.hex == palette.yellow
            await you.app.switch_theme()
            await you.settle()


async def test_a_worker_that_cannot_start_is_a_message_and_not_a_crash(learner, monkeypatch):
    def refuse(*_, **__):
        raise OSError("no space left")

    monkeypatch.setattr("trainer.system.workers.Workers.submit", refuse)
    async with learner(filters=["coin/map"]) as you:
        you.app.warm_up("sympy")
        assert "cannot start: no space left" in you.told


@pytest.mark.parametrize("keys", [["s"], ["b", "down"], ["b", "ctrl+r", "down"], ["p", "enter"]])
async def test_a_store_that_turns_out_damaged_is_a_message_and_not_a_crash(
    learner, monkeypatch, tmp_path, keys
):
    def damaged(*_, **__):
        raise DamagedStoreError(tmp_path)

    async with learner(CARDS, HomeScreen, size=(200, 24)) as you:
        monkeypatch.setattr("trainer.study.log.store.Store.rows", damaged)
        await you.press(*keys)
        assert str(tmp_path)[:20] in you.told + you.sees
        assert you.app.is_running


async def test_a_click_chooses_a_deck_and_a_second_one_opens_it(learner):
    async with learner(screen=HomeScreen) as you:
        await you.click("Base rates")
        assert "Next in this deck" in you.sees
        await you.click("Base rates")
        assert "An illness affects" in you.sees
