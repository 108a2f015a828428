import pytest

from trainer.classroom.grade.decisions import Decisions
from trainer.classroom.grade.review_queue import review_queues
from trainer.errors import InputError
from trainer.marking.cards.flash import suggested_score
from trainer.tui.app import TrainerApp
from trainer.tui.screens.marking import MarkingScreen

ANSWERS = """student,card,response
a,d/why,A constant so the peak stays
b,d/why,Nobody [bold]knows[/]
c,d/why,a constant so the  peak stays.
d,d/why,It is a constant factor
e,d/why,Nobody really knows
"""


@pytest.fixture
def marked(grading_of, results_of, tmp_path):
    """Press keys in a new sitting, then grade again."""

    async def press(*keys):
        grading, file = grading_of(ANSWERS), tmp_path / "decisions.jsonl"
        work = review_queues(results_of(grading), grading.questions, grading.cards)
        app = TrainerApp(lambda: MarkingScreen(work, Decisions(file)))
        async with app.run_test() as pilot:
            await pilot.press(*keys)
            await app.caught_up()
        return results_of(grading_of(ANSWERS), file)

    return press


def test_identical_answers_come_once_and_similar_ones_together(grading_of, results_of):
    grading = grading_of(ANSWERS)
    [pile] = review_queues(results_of(grading), grading.questions, grading.cards)
    assert [case.students for case in pile.cases] == [["a", "c"], ["d"], ["b"], ["e"]]
    assert [case.result.suggestion for case in pile.cases] == [1, 0.5, 0, 0]


async def test_marks_are_saved_undone_and_resumed(marked):
    first = await marked("y", "y", "n", "u", "u", "h")
    assert [each.score for each in first] == [1, None, 1, 0.5, None]
    second = await marked("c", "n", "o", "enter", "n")
    assert [each.score for each in second] == [1, 0, 1, 0.5, None]
    assert (second[1].status, second[1].feedback, second[1].by_hand) == ("incorrect", "no", True)


async def test_holding_enter_accepts_no_suggestion(marked):
    assert {each.status for each in await marked(*["enter"] * 6)} == {"review"}


@pytest.mark.parametrize(
    ("response", "suggestion"),
    [
        ("The data give 7 and 3, and the peak doesn't move.", 1),
        ("The data give 7 and 3, and the peak does move.", 0.5),
        ("The data never give 7 and 3, and the peak does not move.", 0.5),
        ("The data give 3 and 7, and the peak does not move.", 0.5),
        ("The data give 7 and 4, and the peak does not move.", 0.5),
        ("data give 7 3 peak not move prior posterior", 0),
        ("No idea", 0),
    ],
)
def test_right_is_suggested_only_when_every_idea_is_stated(generator_of, response, suggestion):
    card = "question: Why?\nanswer: It is so.\nideas: [data give 7 and 3, the peak does not move]"
    variant = generator_of(card).draw()
    assert suggested_score(variant, variant.card, response) == suggestion


def test_a_decision_on_maths_lapses_when_the_key_changes(grading_of, results_of, deck, tmp_path):
    text, file = "student,card,response\ns,d/mode,13-Sep\n", tmp_path / "decisions.jsonl"
    [result] = results_of(grading := grading_of(text))
    Decisions(file).record(grading.cards["d/mode"], result, 1)
    assert results_of(grading_of(text), file)[0].points == 2
    deck.write_text(deck.read_text().replace("answer: 9/13", "answer: 10/13"))
    assert results_of(grading_of(text), file)[0].status == "review"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"version": 2, "card": "d/why", "response": "x", "score": 1}', "newer trainer"),
        ('{"version": 1, "card": "d/why", "response": "x", "score": 5}', "from 0 to 1"),
        ('{"card": "d/why", "resp', "decisions.jsonl:1: "),
    ],
)
def test_a_faulty_decision_is_reported_with_its_line(tmp_path, line, cause):
    (file := tmp_path / "decisions.jsonl").write_text(line)
    with pytest.raises(InputError, match=cause):
        Decisions(file)
