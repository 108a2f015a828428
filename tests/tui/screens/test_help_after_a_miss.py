from random import Random

from trainer.study.log.event import Rating

AREA = """
- {id: times, type: math, question: Multiply 3 by 4., answer: '12'}
- id: area
  type: math
  requires: [d/times]
  vars: {w: 'randint(11, 999)', h: '2 w', area: w h}
  question: A field is <<w>> wide and twice as long. Find its area.
  answer: area
  solution: Width times length.
  mistakes: [{id: added, answer: '1', feedback: That adds the sides.}]
  scaffold:
    - {id: length, question: 'How long is it?', answer: h}
    - {id: product, question: Multiply the sides., answer: area}
"""
PLAIN = "- {id: c, type: math, question: Halve 9., answer: 9/2, solution: Four and a half.}"


def width(you):
    return int(you.app.screen.question.face.drawn["w"])


async def test_a_second_try_has_no_key_in_view_and_does_not_mend_the_rating(learner):
    async with learner(PLAIN) as you:
        await you.type("5.5\n")
        assert "Try once more" in you.sees
        assert "4.5" not in you.sees
        assert "Four and a half" not in you.sees
        await you.type("4.5\n")
        assert "Correct on the second try" in you.sees
        [review] = you.progress.history("d/c")
        assert review.rating == Rating.AGAIN
        assert [each.response for each in review.answers + review.retries] == ["5.5", "4.5"]


async def test_a_near_spelling_does_not_give_the_word_away(learner):
    async with learner("- {id: t, type: text, question: Q, answer: likelihood}") as you:
        await you.type("likelyhod\n")
        assert "Try once more" in you.sees
        assert "the answer is" not in you.sees
        await you.press("ctrl+g")
        assert "Answer    likelihood" in you.sees


async def test_two_misses_lead_to_the_steps_and_then_to_the_prerequisite(learner):
    async with learner(AREA, filters=["d/area"]) as you:
        w = width(you)
        await you.type("1\n")
        assert "That adds the sides." in you.sees
        await you.type("2\n")
        assert "in steps" in you.sees
        assert str(2 * w * w) not in you.sees
        await you.type("\n3\n")
        assert all(text in you.sees for text in (f"is {w} wide", "Step 1 of 2", f" {2 * w} "))
        await you.type(f"\n{2 * w * w}\n")
        assert "Width times length." in you.sees
        assert you.ratings("d/area") == [Rating.AGAIN]
        assert "builds on: Multiply 3 by 4." in you.sees
        await you.press("ctrl+r")
        assert you.app.screen.turn.card.name == "d/times"


async def test_one_key_shows_the_solution_at_any_point(learner):
    async with learner(AREA, filters=["d/area"]) as you:
        key = str(2 * width(you) ** 2)
        for typed in ("", "1\n", "1\n2\n", "1\n2\n\n", "1\n2\n\n3\n"):
            await you.type(typed)
            assert key not in you.sees
            await you.press("ctrl+g")
            assert key in you.sees  # and undo has kept the numbers
            assert you.ratings("d/area") == [Rating.AGAIN]
            await you.press("ctrl+z")


async def test_asking_for_the_steps_at_once_is_a_miss(learner):
    async with learner(AREA, filters=["d/area"]) as you:
        await you.press("ctrl+t")
        assert "How long is it?" in you.sees
        assert you.ratings("d/area") == [Rating.AGAIN]


async def test_a_choice_of_two_and_a_typo_get_no_second_try(learner):
    cards = """
    - {id: c, type: choice, question: Prime, choices: [two, six], answer: two}
    - {id: t, type: text, question: Capital of Australia, answer: Canberra}
    """
    async with learner(cards) as you:
        await you.click("six")
        await you.type("\n\nCanbera\n")
        assert "Nearly" in you.sees
        assert (you.ratings("d/c"), you.ratings("d/t")) == ([Rating.AGAIN], [Rating.HARD])


async def test_the_summary_gives_questions_and_no_ids(learner):
    async with learner(AREA, filters=["d/area"]) as you:
        await you.type("1\n")
        await you.press("escape")
        assert "A field is w wide and twice as long. Find its area." in you.sees
        assert "Added" in you.sees
        assert "d/area" not in you.sees
        await you.press("d")
        assert "drilling" in you.sees
        assert "Find its area." in you.sees


async def test_any_run_of_keys_rates_a_problem_at_most_once(learner):
    keys = "enter enter enter 1 7 up down ctrl+g ctrl+t ctrl+z backspace pagedown"
    async with learner(AREA, filters=["d/area"]) as you:
        await you.press(*Random(5).choices(keys.split(), k=250))
        reviews = [each for each in you.progress.history("d/area") if each.kind == "review"]
        assert len({each.seed for each in reviews}) == len(reviews) > 0
        assert all(len(each.answers) == 1 for each in reviews)
        assert you.told in ("", "Undid your answer.")
