import pytest

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.variants.scene import step_cards
from trainer.tui.screens.learn.lesson import LessonScreen
from trainer.tui.screens.learn.lessons import LessonsScreen


def lesson(name, step=None, **options):
    def screen(progress):
        if step:
            progress.set_lesson_step(name, step)
        return LessonScreen(progress, progress.catalogue.lesson(name), **options)

    return screen


@pytest.mark.parametrize(
    "name",
    ["positive-test", "coin", "gaussian", "penalties", "conjugacy", "more-than-a-peak", "tools"],
)
async def test_every_step_fits_80_by_24_and_the_last_offers_the_cards(learner, name):
    async with learner(screen=lesson(name)) as person:
        cards, screen = step_cards(Catalogue().lesson(name)), person.app.screen
        for number, card in enumerate(cards, 1):
            assert f"{number} of {len(cards)}" in person.sees
            if card.question:
                await person.press("ctrl+g")
            assert screen.panes.picture_pane.display == bool(card.picture)
            assert not screen.panes.question_pane.max_scroll_y, card.name
            assert "PgDn" not in person.sees, card.name
            await person.press("enter")
        assert "That is the whole lesson" in person.sees
        assert person.progress.lesson_step(name) == ""
        await person.press("enter")
        assert person.app.screen.turn.card.deck in screen.lesson.cards
        assert person.told == ""


async def test_the_exact_map_and_mle_follow_the_sliders(learner):
    async with learner(screen=lesson("coin", "summary")) as person:
        assert "MAP 9/19" in person.sees
        await person.press("right", "down", "right", "down", "right", "down", "shift+right")
        assert "MAP 11/31" in person.sees  # 8 heads in 11 flips under Beta(4, 18)
        assert "MLE 8/11" in person.sees
        await person.press("down", "shift+left")
        assert "MLE 1 " in person.sees  # one flip cannot have 8 heads


async def test_the_base_rate_flips_the_verdict_at_3_in_101(learner):
    async with learner(screen=lesson("positive-test", "base-rate")) as person:
        assert "49/235" in person.sees
        await person.press(*["right"] * 4)
        assert "base rate 2.5%" in person.sees
        assert "MAP says healthy" in person.sees
        await person.press("right")
        assert "MAP says ill" in person.sees


async def test_a_question_names_the_slip_marks_it_and_leaves_the_schedule_alone(learner):
    async with learner(screen=lesson("coin", "root")) as person:
        assert "9/13" not in person.sees
        await person.type("7/10\n")
        assert "That is the MLE" in person.sees
        assert "9/13" not in person.sees
        await person.press("ctrl+g")
        assert "★ your answer 0.7" in person.sees
        assert person.progress.history("coin/root") == []


async def test_a_lesson_opens_where_the_learner_stopped(learner):
    async with learner(screen=lesson("positive-test", "given")) as person:
        await person.press("enter", "enter", "shift+tab")
    async with learner(screen=LessonsScreen) as person:
        assert "at step 3 of" in person.sees
        await person.press("enter")
        assert "Four terms" in person.sees
        await person.press("home", "escape")
        assert "at step 1 of" in person.sees


async def test_a_missed_card_is_one_key_from_its_step_and_the_learner_keeps_their_place(learner):
    async with learner(filters=["coin/map"]) as person:
        person.progress.set_lesson_step("coin", "prior")
        await person.type("0.001\n")
        await person.press("ctrl+g", "ctrl+l")
        assert "In general the MAP is" in person.sees
        await person.press(*["enter"] * 7)
        assert "your answer 0.001" in person.sees
        await person.press("ctrl+l", "shift+tab", "escape")
        assert "your answer 0.001" in person.sees
        assert person.progress.lesson_step("coin") == "prior"


async def test_a_step_that_cannot_be_drawn_says_why_and_can_be_passed(learner, home):
    (home / "decks").mkdir()
    (home / "decks" / "l.yaml").write_text(
        "id: l\nlessons:\n- id: l\n  title: L\n  steps:\n"
        "  - {title: One, vars: {n: 0}, text: <<1 / n>>}\n  - {title: Two, text: '[b]Sound'}\n"
    )
    async with learner(screen=lesson("l")) as person:
        assert "zero" in person.sees
        await person.press("enter")
        assert "[b]Sound" in person.sees
        await person.press("enter")
        assert "That is the whole lesson" in person.sees


def test_an_unknown_lesson_is_answered_with_the_nearest(trainer):
    result = trainer("learn", "positive")
    assert result.returncode == 1
    assert "positive-test" in result.stderr


async def test_the_picture_fills_what_the_question_and_the_terminal_leave(learner, home):
    (home / "decks").mkdir()
    (home / "decks" / "l.yaml").write_text(
        "id: l\nlessons:\n- id: l\n  title: L\n  steps:\n"
        "  - {title: T, vars: {n: 2}, sliders: [{name: n, to: 5}], question: Q, answer: A,\n"
        "     picture: {show: always, curves: [{formula: x^n}]}}\n"
    )
    async with learner(screen=lesson("l")) as person:
        screen = person.app.screen
        assert screen.panes.picture.region.bottom == screen.panes.region.bottom
        await person.press("enter")
        assert screen.sliders.region.bottom == screen.panes.region.bottom
        await person.pilot.resize_terminal(60, 28)
        await person.settle()
        assert screen.sliders.region.bottom == screen.panes.region.bottom
        assert "─ x" in person.sees.replace("┬", "─")
