import os
import sys
from random import Random

import psutil
import pytest

from trainer.errors import InputError
from trainer.study.queue.practice import Practice
from trainer.tui.screens.learn.study import StudyScreen

MAP = """
- id: map
  type: math
  question: Find the mode.
  answer: 9/13
  hints: [Add the exponents., Divide.]
  solution: Nine heads against four tails.
  mistakes: [{id: mle, answer: 7/10, feedback: That ignores the prior.}]
"""
CAPITAL = "- {id: capital, type: text, question: 'Capital of Peru?', answer: Lima}\n"
FLASH = "- {id: flash, question: Why logs, answer: Sums are easier., ideas: [sums, same peak]}\n"
PARTS = """
- id: parts
  type: math
  vars: {a: 'randint(7, 7)', double: 2 a, more: double + 1}
  question: Start from <<a>>.
  parts:
    - {id: one, question: Double it., answer: double, solution: 'So then comes <<more>>.'}
    - {id: two, question: Add one., answer: more}
"""


async def test_keys_typed_ahead_of_the_worker_answer_each_card_once(learner):
    async with learner(MAP + CAPITAL + FLASH) as you:
        await you.type("9/13\n\nLima\n\n\n4")
        assert [you.ratings(f"d/{id}") for id in ("map", "capital", "flash")] == [[3], [3], [4]]
        assert "Done for today" in you.sees
        assert "3 of 3" in you.sees


async def test_a_listed_mistake_is_named_and_a_key_overrides_the_rating(learner):
    async with learner(MAP) as you:
        await you.type("0.7\n\n")
        for text in ("Not quite", "That ignores the prior.", "9/13", "Nine heads", "1 Again"):
            assert text in you.sees
        assert "Correct" not in you.sees
        assert you.ratings("d/map") == [1]
        await you.press("2")
        assert you.ratings("d/map") == [2]


async def test_empty_unreadable_and_too_rough_answers_cost_nothing(learner):
    async with learner(MAP.replace("7/10", "1/10")) as you:
        await you.type("\n\n")
        assert "Ctrl+G to give up" in you.sees
        await you.type("9/+)\n0.7\n")
        assert you.progress.history("d/map") == []
        await you.type("0.692\n")
        assert "Correct" in you.sees
        assert you.ratings("d/map") == [3]


async def test_hints_come_one_at_a_time_and_make_the_rating_hard(learner):
    async with learner(MAP) as you:
        await you.press("tab")
        assert "Add the exponents." in you.sees
        assert "Divide." not in you.sees
        await you.press("tab", "tab", "tab")
        await you.type("9/13\n")
        assert you.ratings("d/map") == [2]


async def test_giving_up_shows_the_solution_and_undo_takes_it_back(learner):
    async with learner(MAP + CAPITAL) as you:
        await you.press("ctrl+g")
        assert "Nine heads" in you.sees
        assert you.ratings("d/map") == [1]
        await you.press("enter", "ctrl+z")
        assert "Find the mode." in you.sees
        assert you.ratings("d/map") == []


async def test_the_live_line_shows_how_an_answer_is_read(learner):
    async with learner(MAP) as you:
        await you.type("0,25")
        await you.app.screen.workers.wait_for_complete(
            [w for w in you.app.workers if w.group == "reading"]
        )
        await you.settle()
        assert "Read as  0.25" in you.sees


async def test_an_ambiguous_answer_shows_both_readings_and_asks(learner):
    async with learner("- {id: n, type: math, question: How many, answer: '1234'}") as you:
        await you.type("1,234\n\n")
        assert "1.234" in you.sees
        assert you.progress.history("d/n") == []
        await you.click("1234")
        await you.press("enter")
        assert "Correct" in you.sees


async def test_ticking_some_of_the_ideas_proposes_hard(learner):
    async with learner(FLASH) as you:
        assert "Sums are easier" not in you.sees
        await you.type("it makes sums\n")
        assert "Sums are easier" in you.sees
        assert you.ratings("d/flash") == []
        await you.press("a", "enter")
        assert you.ratings("d/flash") == [2]


async def test_ticking_none_of_the_ideas_proposes_again_and_all_of_them_good(learner):
    async with learner(FLASH) as you:
        await you.press("enter", "enter", "enter", "a", "b", "enter")
        assert you.ratings("d/flash") == [1, 3]


async def test_a_cloze_can_be_revealed_and_rated_by_mouse(learner):
    async with learner("- {id: z, type: cloze, question: 'Peru has {{c1::Lima}}.'}") as you:
        assert "Lima" not in you.sees
        await you.press("enter")
        assert "Peru has Lima." in you.sees
        await you.click("Easy")
        assert you.ratings("d/z#c1") == [4]


async def test_several_choices_are_picked_by_mouse(learner):
    card = """
    - {id: c, type: choice, question: Primes,
       choices: [two, 'five, too', six], answer: [two, 'five, too']}
    """
    async with learner(card) as you:
        await you.press("enter")
        assert you.progress.history("d/c") == []
        for choice in ("two", "six", "five, too", "six"):
            await you.click(choice)
        await you.press("enter")
        assert "Correct" in you.sees


async def test_a_wrong_part_is_followed_through_and_gives_nothing_away(learner):
    async with learner(PARTS) as you:
        await you.type("12\n\n\n")
        assert all(text in you.sees for text in ("Start from 7", "Not quite", "Add one."))
        assert "14" not in you.sees
        assert "15" not in you.sees
        await you.type("13\n")
        assert "follows correctly" in you.sees
        assert you.ratings("d/parts") == [1]


async def test_a_coin_problem_ends_with_its_picture_and_is_one_key_from_its_lesson(learner):
    async with learner(filters=["coin/map"], size=(120, 40)) as you:
        assert "posterior" not in you.sees.partition("╰")[2]
        await you.type("0.0123\n")
        await you.press("ctrl+g")
        assert "posterior" in you.sees
        assert "your answer 0.0123" in you.sees
        await you.press("ctrl+l")
        assert type(you.app.screen).__name__ == "LessonStepsScreen"


async def test_a_card_that_cannot_be_drawn_is_reported_with_its_line_and_skipped(learner):
    broken = "- {id: x, type: math, vars: {n: 'randint(0, 0)'}, question: Q, answer: 1/n}\n"
    async with learner(broken + CAPITAL) as you:
        assert "deck.yaml:3:" in you.told
        assert "Capital of Peru?" in you.sees


async def test_no_verdict_shows_until_the_review_is_saved(learner, monkeypatch):
    def refuse(*_, **__):
        raise InputError("The disk is full.")

    async with learner(CAPITAL) as you:
        with monkeypatch.context() as patch:
            patch.setattr(you.progress, "record", refuse)
            await you.type("Lima\n")
        assert "Correct" not in you.sees
        assert "The disk is full." in you.told
        await you.press("enter")
        assert you.ratings("d/capital") == [3]


async def test_brackets_in_decks_and_answers_stay_text(learner):
    async with learner(
        "- {id: e, type: text, question: 'E[x] [/b] [@click=app.quit]', answer: y}"
    ) as you:
        assert "E[x] [/b] [@click=app.quit]" in you.sees
        await you.type("[red]x[/]\n")
        assert "[red]x[/]" in you.sees


async def test_bury_and_suspend_move_on(learner):
    async with learner(CAPITAL + FLASH) as you:
        await you.press("ctrl+n", "ctrl+s")
        assert you.progress.state("d/capital").buried_until == you.progress.today() + 1
        assert you.progress.state("d/flash").suspended


async def test_practice_is_scored_and_leaves_the_schedule_alone(learner):
    async with learner(MAP, lambda p: StudyScreen(p, Practice(p))) as you:
        await you.type("9/13\n\n1/13\n")
        await you.press("escape")
        assert "1 of 2 (50%)" in you.sees
        assert you.progress.state("d/map").new


@pytest.mark.parametrize("typed", ["", "Lima\n"])
async def test_editing_opens_the_line_and_reloads_the_card(learner, monkeypatch, tmp_path, typed):
    editor = tmp_path / "editor.py"
    editor.write_text(
        "import pathlib, sys; file = pathlib.Path(sys.argv[2])\n"
        "file.write_text(file.read_text().replace('Peru', 'line ' + sys.argv[1]))"
    )
    monkeypatch.setenv("VISUAL", f"{sys.executable} {editor}")
    async with learner(CAPITAL) as you:
        monkeypatch.setattr(you.app, "suspend", you.app.batch_update)
        await you.type(typed)
        await you.press("ctrl+e")
        assert "Capital of line +3?" in you.sees
        assert ("Correct" in you.sees) == bool(typed)
        assert len(you.ratings("d/capital")) == bool(typed)


async def test_a_long_question_starts_at_its_top_and_survives_a_resize(learner):
    lines = "\\n\\n".join(f"Line {n}." for n in range(30))
    async with learner(f'- {{id: long, type: text, question: "{lines}", answer: end}}') as you:
        assert "Line 0." in you.sees
        await you.pilot.resize_terminal(40, 12)
        await you.type("end\n")
        await you.settle()
        assert "Correct" in you.sees


async def test_what_has_no_room_waits_behind_page_down_and_the_question_stays(learner):
    steps = "\\n\\n".join(f"Move {n}." for n in range(20))
    card = f"""
    - {{id: c, type: math, question: Find the peak., answer: 1/2, solution: "{steps}",
       picture: {{caption: The hill, curves: [{{formula: x (1 - x)}}]}}}}
    """
    async with learner(card) as you:
        await you.type("0.5\n")
        seen = [you.sees]
        while "PgDn" in you.sees:
            await you.press("pagedown")
            seen.append(you.sees)
        assert all("Find the peak." in each and "Correct   0.5" in each for each in seen)
        assert all(f"Move {n}." in "".join(seen) for n in range(20))
        assert ["The hill" in each for each in seen[-2:]] == [False, True]
        for _ in seen:
            await you.press("pageup")
        assert "Move 0." in you.sees
        await you.pilot.resize_terminal(120, 40)
        await you.settle()
        [beside] = [line for line in you.sees.split("\n") if "The hill" in line]
        assert beside.index("The hill") >= 60
        assert "Move 0." in you.sees


async def test_any_run_of_keys_leaves_the_screen_working_and_undo_empties_the_log(learner):
    keys = "enter enter enter enter 1 3 4 a b m tab up ctrl+g ctrl+z ctrl+n ctrl+s backspace"
    keys += " down ctrl+t ctrl+r pagedown"
    choice = "- {id: c, type: choice, question: Prime, choices: [two, six], answer: two}\n"
    parts = "[{id: p, question: P, answer: A}, {id: q, question: Q, answer: B}]"
    mixed = f"- {{id: m, question: Both, parts: {parts}}}\n"
    async with learner(MAP + CAPITAL + FLASH + PARTS + choice + mixed) as you:
        await you.press(*Random(3).choices(keys.split(), k=300))
        await you.press(*["ctrl+z"] * 150)
        assert sum(you.app.screen.sitting.left()) == 6
        assert [e for e in you.progress.catalogue.entries() if you.ratings(e.name)] == []


async def test_a_killed_worker_costs_neither_the_card_nor_the_answer(learner):
    async with learner(filters=["coin/map"]) as you:
        psutil.Process(await you.app.work(os.getpid)).kill()
        await you.type("0.001\n")
        assert "Not quite" in you.sees
        assert you.told == ""


@pytest.mark.parametrize("card", ["coin/likelihood", "diagnosis/odds", "gaussian/raw-data"])
async def test_a_tall_solution_and_its_picture_both_fit_the_smallest_terminal(learner, card):
    async with learner(filters=[card]) as you:
        await you.press("ctrl+g")
        assert you.app.screen.question.picture.region.height >= 2
        assert all(text in you.sees for text in ("Not answered", "Solution", "1 Again"))
        assert "PgDn" not in you.sees
