import pytest
from textual import events
from textual.keys import key_to_character

from trainer.classroom.grade.decisions import Decisions
from trainer.classroom.grade.hand_marking import HandMarking, Target, score_for
from trainer.classroom.reports.gradebook import Gradebook
from trainer.errors import InputError
from trainer.marking.cards.flash import suggested_score
from trainer.tui.app import TrainerApp
from trainer.tui.screens.marking.screen import MarkingScreen

ANSWERS = """student,card,response
a,d/why,A constant so the peak stays
b,d/why,Nobody [bold]knows[/]
c,d/why,a constant so the  peak stays.
d,d/why,It is a constant factor
e,d/why,Nobody really knows
"""


@pytest.fixture
def marked(grading_of, results_of, here, tmp_path):
    """Press keys in a new sitting, then grade again."""

    async def press(*keys, answers=ANSWERS):
        grading, file = grading_of(answers), tmp_path / "decisions.jsonl"
        work = HandMarking(grading, results_of(grading), Decisions(file))
        app = TrainerApp(lambda: MarkingScreen(work), here)
        async with app.run_test() as pilot:
            for key in keys:
                app.post_message(events.Key(key, key_to_character(key)))
            for _ in range(2):
                await pilot.pause()
                await app.caught_up()
            lines = app.screen._compositor.render_strips()
            press.sees = "\n".join(strip.text for strip in lines)
        grading = grading_of(answers)
        grading.store.keep(results := results_of(grading, file))
        standings = Gradebook(grading, Decisions(file))
        press.totals = [(each.points, each.out_of, each.status) for each in standings]
        return results

    return press


def test_identical_answers_come_once_and_similar_ones_together(grading_of, results_of):
    grading = grading_of(ANSWERS)
    [pile] = HandMarking(grading, results_of(grading), Decisions(None)).waiting
    assert [case.students for case in pile.cases] == [["a", "c"], ["d"], ["b"], ["e"]]
    assert [case.results[0].suggestion for case in pile.cases] == [1, 0.5, 0, 0]


async def test_marks_are_saved_undone_and_resumed(marked):
    first = await marked("y", "y", "n", "u", "u", "h")
    assert [each.score for each in first] == [1, None, 1, 0.5, None]
    second = await marked("c", "n", "o", "enter", "n")
    assert [each.score for each in second] == [1, 0, 1, 0.5, None]
    assert (second[1].status, second[1].feedback, second[1].by_hand) == ("incorrect", "no", True)


MARKED = """student,d/mode,d/pick
ann,2/3,Beta
bob,2/3,Binomial
cy,9/13,Beta
di,((,Beta
"""


async def test_an_unreadable_response_holds_its_total_until_a_person_marks_it(marked):
    results = await marked(answers=MARKED)
    assert (results[6].status, marked.totals[3]) == ("invalid", (1, 3, "pending"))
    await marked("s", *"1.5", "enter", answers=MARKED)
    assert marked.totals[3] == (2.5, 3, "final")


async def test_an_appeal_changes_one_students_mark_with_a_comment(marked):
    keys = ["slash", *"bob", "enter", "s", *"25", "percent_sign", "enter", "c", *"ok", "enter"]
    ann, _, bob, *_ = await marked(*keys, answers=MARKED)
    assert (bob.status, bob.points, bob.feedback, bob.by_hand) == ("partial", 0.5, "ok", True)
    assert (ann.points, ann.feedback, ann.by_hand) == (0, "That is the mean.", False)
    assert "bob alone" in marked.sees
    _, _, bob, *_ = await marked("slash", *"bob", "enter", "x", answers=MARKED)
    assert (bob.points, bob.feedback) == (0, "That is the mean. ok")


async def test_a_mark_for_everyone_who_gave_a_response_replaces_an_appeal(marked):
    await marked("slash", *"bob", "enter", "h", answers=MARKED)
    results = await marked("slash", *"mode", "enter", "down", "y", answers=MARKED)
    assert [each.points for each in results[:6:2]] == [2, 2, 2]
    results = await marked("slash", "1", "enter", "down", "n", "u", answers=MARKED)
    assert [each.points for each in results[:6:2]] == [2, 2, 2]


async def test_a_question_is_dropped_or_given_to_everyone_and_brought_back(marked):
    await marked("d", answers=MARKED)
    assert marked.totals == [(1, 1, "final"), (0, 1, "final"), (1, 1, "final"), (1, 1, "final")]
    await marked("d", "g", answers=MARKED)
    assert marked.totals == [(3, 3, "final"), (2, 3, "final"), (3, 3, "final"), (3, 3, "final")]
    await marked("g", answers=MARKED)
    assert marked.totals == [(1, 3, "final"), (0, 3, "final"), (3, 3, "final"), (1, 3, "pending")]


async def test_a_comment_names_its_readers_and_can_go_to_one(marked):
    await marked("c")
    assert "read by all 2 who gave this response: a, c" in marked.sees
    results = await marked("c", *"hi", "tab", "tab", "enter", "tab", "tab", "y")
    assert [(each.score, each.feedback) for each in results[:3:2]] == [
        (1, "Marked by hand."),
        (1, "hi"),
    ]


async def test_a_right_answer_after_a_wrong_line_is_shown_with_that_line_marked(marked):
    await marked(answers='student,d/solve\nann,"2(x - 3) = 8\n2x - 3 = 8\nx = 7"\n')
    assert "2 ✗ 2x - 3 = 8" in marked.sees
    assert "Line 2 does not follow" in marked.sees


def test_a_question_that_the_file_lacks_can_be_dropped(assign, grading_of, results_of, tmp_path):
    grading = grading_of("id,Q2\na,Beta\n", assignment=assign("id\na\n")[1])
    grading.store.keep(results := results_of(grading))
    work = HandMarking(grading, results, Decisions(tmp_path / "decisions.jsonl"))
    [case] = work.find("sum")[0].cases
    work.toggle_dropped(Target(case, case.results[0], "question"))
    [standing] = Gradebook(grading, work.decisions)
    assert (standing.points, standing.out_of, standing.status) == (1, 1, "final")


def test_a_label_is_decided_as_the_choice_that_it_stood_for(grading_of, results_of, tmp_path):
    text = "student,card,seed,response\n" + "".join(f"s{n},d/pick,{n},a\n" for n in range(9))
    grading = grading_of(text)
    [pile] = HandMarking(grading, results_of(grading), Decisions(None)).questions
    assert len(pile.cases) == 3
    assert all(len({each.status for each in case.results}) == 1 for case in pile.cases)


@pytest.mark.parametrize(("typed", "score"), [("1,5", 0.75), ("1/2", 0.25), ("40 %", 0.4)])
def test_a_score_is_typed_as_points_or_a_share(typed, score):
    assert score_for(typed, 2) == score


@pytest.mark.parametrize("typed", ["3", "-1", "101%", "nan", "1/0", ""])
def test_a_score_out_of_range_is_refused(typed):
    with pytest.raises(InputError, match="from 0 to 2"):
        score_for(typed, 2)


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
    work = HandMarking(grading, [result], Decisions(file))
    work.give(Target(work.waiting[0].cases[0], result, "response"), 1)
    assert results_of(grading_of(text), file)[0].points == 2
    deck.write_text(deck.read_text().replace("answer: 9/13", "answer: 10/13"))
    assert results_of(grading_of(text), file)[0].status == "review"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"version": 3, "card": "d/why", "response": "x", "score": 1}', "newer trainer"),
        ('{"version": 1, "card": "d/why", "response": "x", "score": 5}', "from 0 to 1"),
        ('{"card": "d/why", "resp', "decisions.jsonl:1: "),
    ],
)
def test_a_faulty_decision_is_reported_with_its_line(tmp_path, line, cause):
    (file := tmp_path / "decisions.jsonl").write_text(line)
    with pytest.raises(InputError, match=cause):
        Decisions(file)


def test_a_mark_on_a_part_that_has_since_gone_is_passed_over(grading_of, results_of, tmp_path):
    line = '{"version": 2, "card": "d/mode", "part": "gone", "response": "1", "score": 1}\n'
    (file := tmp_path / "decisions.jsonl").write_text(line)
    [result] = results_of(grading_of("student,card,response\ns,d/mode,1\n"), file)
    assert (result.status, result.by_hand) == ("incorrect", False)
