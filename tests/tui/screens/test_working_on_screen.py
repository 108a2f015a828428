from textual import events

from trainer.study.log.event import Rating

SOLVE = "- {id: c, type: math, subject: x, question: 'Solve 3(x + 4) = 21.', answer: '3'}"


def review(you):
    [event] = you.progress.history("d/c")
    return event


async def paste(you, *lines):
    you.app.post_message(events.Paste("\n".join(lines)))
    await you.press("enter")


async def test_true_lines_get_a_tick_and_cost_nothing(learner):
    async with learner(SOLVE) as you:
        await you.type("3(x+4)=21\n3*x+12=21\n")
        assert "2 ✓ 3x + 12 = 21" in you.sees
        assert "3   The next line" in you.sees
        await you.press("enter")
        assert "Carry on" in you.sees
        assert you.progress.history("d/c") == []
        await you.type("3\n")
        assert "1 ✓ 3(x+4) = 21" in you.sees
        assert review(you).rating == Rating.GOOD
        assert review(you).answers[0].response == "3(x+4)=21\n3*x+12=21\n3"


async def test_the_subject_stands_before_an_answer_and_never_before_working(learner):
    card = "- {id: c, type: math, subject: theta, question: 'Find the peak.', answer: 2/3}"
    async with learner(card) as you:
        await you.type("2/3")
        assert "θ = 2/3" in you.sees
        await you.press("ctrl+u")
        await you.type("theta^2 (1 - theta)")
        assert "│ theta^2" in you.sees


async def test_the_keys_say_when_the_solution_is_giving_up_and_always_how_to_leave(learner):
    async with learner(SOLVE, size=(60, 24)) as you:
        assert "Ctrl+G Give up" in you.sees
        await you.type("4\n")
        assert "Ctrl+G Solution" in you.sees
        assert "Esc Stop" in you.sees
        assert "Undo" not in you.sees


async def test_a_wrong_line_is_marked_at_once_and_mending_it_is_one_hint(learner):
    async with learner(SOLVE) as you:
        await you.type("3(x+4)=21\n3x+4=21\n\n")
        assert "2 ✗ 3x+4=21" in you.sees
        assert "Line 2 does not follow" in you.sees
        assert "whole bracket" in you.sees
        await you.press(*["backspace"] * 4)
        await you.type("12=21\n")
        assert "does not follow" not in you.sees
        await you.type("3\n")
        [answer] = review(you).answers
        assert (review(you).rating, answer.hints, answer.slips) == (Rating.HARD, 1, ["bracket"])


async def test_a_pasted_wrong_answer_is_a_miss_and_its_line_is_opened_for_the_second_try(learner):
    async with learner(SOLVE) as you:
        await paste(you, "3(x+4) = 21", "3x + 4 = 21", "x = 17/3")
        assert (review(you).rating, review(you).answers[0].slips) == (Rating.AGAIN, ["bracket"])
        assert you.sees.count("Line 2 does not follow") == 1
        await you.press("ctrl+u")
        await you.type("3x = 9\n")
        await you.press("ctrl+u")
        await you.type("3\n")
        assert "Correct on the second try" in you.sees
        assert review(you).rating == Rating.AGAIN


async def test_a_right_answer_after_a_wrong_line_waits_for_the_line_to_be_mended(learner):
    async with learner(SOLVE) as you:
        await paste(you, "3(x+4) = 21 so 3x + 4 = 21", "x = 3")
        assert you.progress.history("d/c") == []
        await you.press("ctrl+u")
        await you.type("3x = 9\n\n")
        assert review(you).rating == Rating.HARD


async def test_picking_a_reading_keeps_the_working_above_it(learner):
    async with learner(SOLVE.replace("'3'", "'1234'")) as you:
        await you.type("2x = 2468\nx = 1,234\na\n")
        [answer] = review(you).answers
        assert (answer.response, answer.status) == ("2x = 2468\n1234", "correct")


async def test_the_box_names_the_unit_and_a_missing_one_costs_nothing(learner):
    async with learner("- {id: c, type: math, question: Q, answer: '9.8', unit: m/s^2}") as you:
        assert "such as m/s²" in you.sees
        await you.type("9.8\n")
        assert you.progress.history("d/c") == []
        await you.type("980 cm/s^2\n")
        assert review(you).rating == Rating.GOOD


async def test_a_gained_solution_is_queried_once_at_no_cost(learner):
    card = "- {id: c, type: math, symbols: {x: real}, question: Solve., answer: x = 3}"
    async with learner(card) as you:
        await paste(you, "sqrt(x+6) = x", "x + 6 = x^2", "x = 3 or x = -2")
        assert "try each of your solutions" in you.sees
        await you.press("ctrl+u")
        await you.type("x = 3\n")
        assert review(you).rating == Rating.GOOD


async def test_a_side_calculation_is_marked_only_when_it_is_handed_in(learner):
    async with learner("- {id: c, type: math, question: Q, answer: 1/8}") as you:
        await you.type("P(A) = 0.5 * 0.5\n")
        assert "1 • " in you.sees
        assert you.progress.history("d/c") == []
        await you.press("enter")
        assert review(you).rating == Rating.AGAIN


async def test_long_working_keeps_the_question_the_line_in_hand_and_the_verdict_in_view(learner):
    async with learner(SOLVE) as you:
        await paste(you, *(f"{n}x = {3 * n}" for n in range(31, 1, -1)))
        assert all(text in you.sees for text in ("Solve 3(x + 4)", "The next line"))
        await you.press(*["up"] * 30)
        await you.settle()
        assert "31x = 93" in you.sees
        await you.type("\n3\n")
        await you.settle()
        assert all(text in you.sees for text in ("Solve 3(x + 4)", "2x = 6", "Correct"))
