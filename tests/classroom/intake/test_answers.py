import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.classroom.intake.table import read_table
from trainer.errors import InputError

HEADER = "student,card,part,seed,response\n"


def statuses(results):
    return [result.status for result in results]


@pytest.mark.parametrize(
    "text",
    [
        'student,card,response\n007,d/mode,"0,692"\n008,d/mode,2/3\n',
        "\ufeffStudent;Card;Response\r\n007;d/mode;0,692\r\n008;d/mode;2/3\r\n",
        "Quiz 1, week 2\n\nSTUDENT\tCARD\tRESPONSE\n\n007\td/mode\t0,692\n\t\t\n008\tD/Mode\t2/3",
        'sep=;\nresponse;Room;card;student\n0,692;B;d/mode;="007"\n2/3;B;d/mode;008\n',
        'student, card, response\r007, d/mode, "0,692"\rstudent,card,response\r008, d/mode, 2/3\r',
        '{"student": "007", "card": "d/mode", "response": "0,692"}\n\n'
        '{"Card": "d/mode", "Student": "008", "Response": "2/3", "seed": null}\n',
    ],
)
def test_every_way_of_saving_a_file_gives_the_same_marks(grade, text):
    marks = [(each.student, each.card, each.points, each.mistake) for each in grade(text)]
    assert marks == [("007", "d/mode", 2, None), ("008", "d/mode", 0, "mean")]


@settings(max_examples=40)
@given(
    cells=st.lists(st.text('a1,;\t"\n =θ'), min_size=1, max_size=5), mark=st.sampled_from(",;\t")
)
def test_any_properly_quoted_text_is_read_back_exactly(tmp_path_factory, cells, mark):
    text = io.StringIO()
    rows = [["student", "card", "response"], *(["s", "c", cell] for cell in cells)]
    csv.writer(text, delimiter=mark, quoting=csv.QUOTE_ALL).writerows(rows)
    (path := tmp_path_factory.mktemp("t") / "a.csv").write_bytes(text.getvalue().encode())
    assert [row[2] for _, row in read_table(path, "a.csv", "utf-8").rows] == cells


def test_a_json_number_keeps_its_last_zero(grade):
    [result] = grade('{"student": 7, "card": "d/three-fifths", "response": 0.60}')
    assert (result.student, result.response, result.status) == ("7", "0.60", "correct")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("s,d/sum,,,5", "has no seed"),
        ("s,d/sum,,x,5", "not a whole number"),
        ("s,d/mdoe,,,5", "Did you mean 'd/mode'"),
        ("s,d/steps,,1,5", "has the parts twice, more"),
        ("s,d/mode,b,,5", "has no parts"),
        (",d/mode,,,5", "names no student"),
        ("s,d/mode,,,0,692", "quotation marks"),
    ],
)
def test_a_faulty_row_is_an_error_and_the_next_is_graded(grade, row, cause):
    faulty, sound = grade(f"{HEADER}{row}\nt,d/mode,,,9/13\n")
    assert (faulty.status, faulty.score, faulty.line) == ("error", None, 2)
    assert cause in faulty.feedback
    assert sound.status == "correct"


@pytest.mark.parametrize(
    "text",
    [
        "student,card,response,\ns,d/mode,0,692\n",
        "student,card,response,comment\ns,d/mode,0,692\n",
        "student,card,response,room\ns,d/mode,0,692,\n",
        "student,d/mode,d/why\ns,0,692,\n",
    ],
)
def test_a_decimal_comma_that_spills_is_never_marked_as_zero(grade, text):
    assert set(statuses(grade(text))) == {"error"}


def test_a_stray_quotation_mark_swallows_no_other_row(grade):
    results = grade('student,card,response\na,d/why,"It is\nb,d/mode,9/13\nc,d/mode,2/3\n')
    assert [(each.student, each.line) for each in results] == [("a", 2), ("b", 3), ("c", 4)]


def test_a_broken_line_of_json_costs_that_line(grade):
    good = json.dumps({"student": "s", "card": "d/mode", "response": "9/13"})
    assert statuses(grade(f"{good}\n{good[:20]}\n[1]\n{good}")) == [
        "correct",
        "error",
        "error",
        "correct",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n1,2\n", "no header"),
        (b"student,card\ns,d/mode\n", "no 'response' column"),
        (b"card,response\nd/mode,1\n", "no 'student' column"),
        (b"PK\x03\x04 and no more", "not a sound .xlsx"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(grade, tmp_path, content, cause):
    (path := tmp_path / "answers.csv").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        grade(path)


def test_every_repeat_is_marked_and_the_last_that_is_not_blank_counts(grading_of, results_of):
    grading = grading_of("student,card,response\ns,d/mode,2/3\nS,d/mode,9/13\ns,d/mode,\n")
    marks = [(each.status, each.counts) for each in results_of(grading)]
    assert marks == [("incorrect", False), ("correct", True), ("blank", False)]
    [note] = grading.remarks()
    assert note.startswith("answers.csv:3: S answered d/mode more than once")


def test_follow_through_finds_the_students_own_part_wherever_it_stands(grade):
    filler = "".join(f"f{n},d/mode,,,1\n" for n in range(300))
    rows = f"a,d/steps,more,1,16\nb,d/steps,more,1,16\n{filler}a,d/steps,twice,1,15\n"
    results = grade(HEADER + rows + "b,d/steps,twice,2,15\n")
    assert statuses(results[:2] + results[-2:]) == ["correct", *["incorrect"] * 3]


def test_follow_through_keeps_two_attempts_apart(grade):
    pairs = [("twice", 15), ("more", 16), ("twice", 14), ("more", 16)]
    results = grade(HEADER + "".join(f"s,d/steps,{part},1,{n}\n" for part, n in pairs))
    assert statuses(results) == ["incorrect", "correct", "correct", "incorrect"]


def test_results_show_the_values_used(grade):
    [result] = grade(f"{HEADER}s,d/sum,,12.0,1\n")
    assert result.seed == 12
    assert int(result.expected) == int(result.values["a"]) + int(result.values["b"])


def test_a_total_or_the_header_again_is_no_answer(grade):
    text = "Student ID (8 digits),card,response\n01,d/mode,1\nSTUDENT ID (8 DIGITS),Card,Response\n"
    assert [each.student for each in grade(text + "Total: 1\n")] == ["01"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student,card,response,Response\na,d/mode,1,2\n", "two columns"),
        ("student,card,response\n".encode("utf-16-le").decode(), "--encoding"),
    ],
)
def test_a_file_that_cannot_be_read_for_certain_is_refused(grade, text, cause):
    with pytest.raises(InputError, match=cause):
        grade(text)


def test_work_begun_while_the_file_is_read_is_used_unless_a_later_row_changes_it(
    grading_of, results_of, here, monkeypatch
):
    jobs, submit = [], here.submit
    monkeypatch.setattr(here, "submit", lambda *job, seconds: jobs.append(job) or submit(*job))
    rows = "".join(f"s{n},d/mode,9/13\n" for n in range(2750))
    grading = grading_of(f"student,card,response\n{rows}s2300,d/mode,2/3\n")
    early = len(jobs)
    results = results_of(grading)
    assert [each.student for each in results if not each.counts] == ["s2300"]
    assert (early, len(jobs)) == (4, 12 + 1)  # Only the chunk with s2300 is marked twice.
