from datetime import timedelta

from trainer.study.config import save_setting
from trainer.study.exam import draft
from trainer.tui.screens.exam.mock import MockExamScreen
from trainer.tui.screens.home import HomeScreen

SUMS = """
- {id: a, type: math, vars: {n: 'randint(1, 9)'}, question: 'Seven, plus <<n>> times nothing?',
   answer: 7, hints: [A hint], solution: Nothing is added.}
"""
TAUGHT = """
- {id: a, type: text, question: Capital of Peru, answer: Lima, lesson: l/peru}
- {id: b, type: text, question: Capital of Chile, answer: Santiago, lesson: l/chile}
"""


def exam(count):
    return lambda progress: MockExamScreen(progress, count=count)


async def test_a_mock_exam_is_kept_marked_at_the_end_reopened_and_drilled(learner):
    async with learner(SUMS, exam(2)) as you:
        assert "2 questions · 2 points · 8 minutes" in you.sees
        await you.press("enter", "tab")
        await you.type("8")
        assert "Not quite" not in you.sees
        assert draft.unfinished(you.progress).responses == {"2": "8"}  # so a kill loses nothing
        assert you.progress.history("d/a") == []
    async with learner(SUMS, HomeScreen) as you:
        assert "Go back to your mock exam" in you.sees
        await you.type("\n\n7")
        await you.press("ctrl+s", "y")
        assert "1 of 2 points" in you.sees
        await you.press("enter")
        assert all(text in you.sees for text in ("Question 2", "Not quite   8", "Nothing is added"))
    async with learner(SUMS, HomeScreen) as you:
        await you.type("\nd7\n\n")
        assert "That is all" in you.sees
        await you.press("escape", "escape")
        assert draft.unfinished(you.progress) is None
        ratings = [event.rating for event in you.progress.history("d/a")]
        assert (ratings, you.progress.state("d/a").new) == ([3, 1, 3], True)


async def test_a_reopened_answer_shows_its_whole_picture_and_leads_to_the_next(learner):
    async with learner(screen=lambda progress: MockExamScreen(progress, ["coin/map"], 2)) as you:
        await you.press("enter", *"0.01", "ctrl+s", "y", "enter")
        assert all(text in you.sees for text in ("Solution", "your answer 0.01", "┬ θ"))
        await you.press("enter")
        assert "Question 2" in you.sees
        assert "your answer" not in you.sees


async def test_the_paper_is_handed_in_when_the_time_is_up(learner):
    async with learner(SUMS, exam(1)) as you:
        you.app.screen.exam.seconds_left = 0
        await you.press("enter")
        await you.settle()
        assert "0 of 1 point" in you.sees


async def test_the_learner_marks_what_the_marker_cannot(learner):
    async with learner("- {id: a, question: Why, answer: Because}", exam(1)) as you:
        await you.type("\nIt just is")
        await you.press("ctrl+s", "y")
        assert "1 answer for you to mark" in you.sees
        await you.press("enter", "y", "escape")
        assert "1 of 1 point" in you.sees


async def test_an_exam_date_is_set_from_home_and_cancelled(learner):
    async with learner(SUMS, HomeScreen) as you:
        await you.type("enever\n")
        assert "not a date" in you.told
        await you.press(*["backspace"] * 5)
        await you.type("in 11 days\n")
        assert all(text in you.sees for text in ("in 11 days", "a day", "Expected score"))
        await you.press("escape")
        assert "exam in 11 days" in you.sees
        await you.type("ex")
        assert "exam in" not in you.sees


async def test_on_the_day_of_the_exam_home_does_not_speak_of_tomorrow(learner):
    async with learner("- {id: c, type: text, question: 'Peru?', answer: Lima}", HomeScreen) as you:
        await you.type("ein 1 day\n\n\nLima\n\n\n")
        tomorrow = you.progress.clock() + timedelta(days=1)
        you.progress.clock = lambda: tomorrow
        await you.press("s", "escape")
        assert "Warm up with 1 card" in you.sees
        await you.type("\nLima\n\n\n")
        assert "You are warmed up" in you.sees
        assert "tomorrow" not in you.sees


async def test_enter_leads_from_a_piece_of_a_lesson_into_its_cards(learner, write_deck):
    steps = "[{id: peru, title: Peru, text: It is Lima.}, {id: chile, title: Chile}]"
    lesson = f"id: d\nlessons: [{{id: l, title: Capitals, steps: {steps}}}]\ncards:{TAUGHT}"
    async with learner(TAUGHT, HomeScreen) as you:
        write_deck(lesson)
        await you.press("s", "escape")
        assert "Step 1 of 2 in “Capitals”, then cards" in you.sees
        await you.press("enter")
        assert "It is Lima" in you.sees
        await you.type("\nLima\n\n")
        assert "Done with these cards" in you.sees
        assert "Study more" not in you.sees
        await you.press("escape")
        assert "Learn: Chile" in you.sees


async def test_a_learner_who_is_done_may_go_on_or_test_out(learner):
    save_setting("new_per_day", 0)
    async with learner(TAUGHT, HomeScreen) as you:
        assert "Done for today" in you.sees
        await you.press("m")
        assert "Capital of Peru" in you.sees
        await you.press("escape")
        await you.type("tLima\n\nSantiago\n\n")
        assert "You have tested out" in you.sees
