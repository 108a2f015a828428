"""Exports of course sites, as their exporters lay them out."""

import zipfile
from datetime import UTC, datetime

import pytest

from trainer.classroom.intake.sites import SITES
from trainer.classroom.intake.times import read_times
from trainer.classroom.intake.typed import as_typed
from trainer.errors import InputError

ROSTER = "id,name,email\nS1,Student One,one@example.org\nS2,Student Two,two@example.org\n"
MODE, PRIMES = '"7: Find the mode of Beta(10, 5)."', "8: Which lists hold only primes?"
CANVAS = f"name,id,sis_id,section_id,submitted,attempt,{MODE},2.0,{PRIMES},1.0,n correct,score\n"
MOODLE = "Last name,First name,Email address,Status,Completed,Grade/3.00,Response 1,Response 2\n"
ONE = "One,Student,one@example.org"


@pytest.fixture
def graded(assign, grading_of, totals_of):
    def totals(text, cards=("d/mode", "d/primes"), **headings):
        grading = grading_of(text, assignment=assign(ROSTER, cards, **headings)[1])
        found = totals_of(grading)
        totals.notes = [note for note in grading.notes if "matched" not in note]
        totals.remarks = "\n".join(grading.remarks())
        return found["S1"], found["S2"]

    return totals


@pytest.mark.parametrize("order", [1, -1])
def test_canvass_latest_attempt_counts_whole_wherever_it_stands(graded, order):
    rows = [
        'Student One,501,S1,3,,10,,0,"2\\, 3,5\\, 7",1,1,1\n',
        "Test Student,999,,3,,1,1,0,,0,0,0\n",
        "Student One,501,S1,3,,9,9/13,2,-2,0,1,2\n",
    ]
    assert graded(CANVAS + "".join(rows[::order])) == (1, "missing")
    assert "S1 made 2 attempts" in graded.remarks
    assert "unknown" not in graded.remarks


def test_new_quizzes_own_columns_pass_without_remark(graded):
    item = "ItemID,ItemType,{},EarnedPoints,Status"
    header = ",".join(item.format(each) for each in (MODE.replace("7: ", ""), PRIMES[3:]))
    text = (
        f"Name,ID,SISID,SectionIDs,ElapsedTime,Attempt,{header},NoResponse,OverallScore\n"
        'Student One,501,S1,3,00:04,1,1,essay,<p>9/13</p>,0,Waiting,2,multi,"2, 3,5, 7",1,,0,1\n'
    )
    assert (graded(text), graded.notes) == ((3, "missing"), [])


@pytest.mark.parametrize(
    ("html", "typed"),
    [
        ("<p>2x&nbsp;&lt; 3</p>\n<p>x &lt; 1.5<br></p>", "2x < 3\nx < 1.5"),
        ("<div>x<sup>2</sup> + e<sup>-x</sup> <s>1</s></div>", "x^2 + e^{-x}"),
        ('<p><img data-equation-content="\\frac{1}{4}"></p>', "\\frac{1}{4}"),
        ('<p><img src="scan.png"></p>', "[picture]"),
        ("a<b and c>d", "a<b and c>d"),
    ],
)
def test_an_editors_html_is_read_as_what_was_typed(html, typed):
    assert as_typed(html, SITES[0], has_choices=False) == typed


@pytest.mark.parametrize(
    ("rows", "total"),
    [
        (["-,-,-,-,-"], "missing"),
        (["'-,'-,'-,'-,'-"], "missing"),
        (["In progress,-,-,-,-"], "missing"),
        (["Finished,x,0,-,-"], 0),
        (["Finished,x,0,9/13,'-2", "Never submitted,-,-,1,-"], 2),
        (["In progress,-,-,1,5", "Finished,x,0,9/13,-"], 2),
        (['Finished,x,0,-,"2, 3\n; 5, 7\n"'], 1),
        (["In progress,-,-,9/13,-"], "pending"),
        (["Finished,x,0,1,-", "Finished,x,0,9/13,-"], 2),
        (["Finished,6 May 2026 1:00 PM,0,9/13,-", "Finished,6 May 2026 9:00 AM,0,1,-"], 2),
    ],
)
def test_only_a_finished_moodle_attempt_gives_a_total(graded, rows, total):
    assert graded(MOODLE + "".join(f"{ONE},{row}\n" for row in rows))[0] == total


@pytest.mark.parametrize(
    ("header", "status"),
    [
        ("Nachname,Vorname,E-Mail-Adresse,Status,Antwort 1,Antwort 2", "Beendet"),
        ("Nom de famille,Prénom,Adresse de courriel,État,Réponse 1,Réponse 2", "Terminée"),
        ("Apellido(s),Nombre,Dirección de correo,Estado,Respuesta 1,Respuesta 2", "Finalizado"),
    ],
)
def test_moodles_translated_headings_are_read(graded, header, status):
    assert graded(f"{header}\n{ONE},{status},9/13,-\n") == (2, "missing")


def test_headings_in_another_language_are_refused_with_the_mend(graded):
    with pytest.raises(InputError, match="set to English"):
        graded("Nazwisko,Imię,Adres,Odpowiedź 1\nOne,S,one@example.org,9/13\n")


@pytest.mark.parametrize(
    ("headings", "cells", "total"),
    [
        ("Response 1,Response 2,Response 3", "14,15,9/13", 3),
        ("Q1,Q2,Q3", "14,15,9/13", 3),
        ("Q1a,Q1b,Q2", "14,15,9/13", 3),
        ("Response 1,Response 2", "14,15", None),
        ("Response 1,Response 2,Response 3,Response 4", "yes,14,15,9/13", None),
    ],
)
def test_numbers_count_the_parts_or_are_not_trusted(graded, headings, cells, total):
    text, cards = f"id,{headings}\nS1,{cells}\n", ["d/steps", "d/mode"]
    if total == 3:
        assert graded(text, cards)[0] == 3
    else:
        with pytest.raises(InputError, match=r"could mean two things|which is which"):
            graded(text, cards)


@pytest.mark.parametrize("own", ["Your name", "Name2", "Please type your full name below"])
def test_an_anonymous_forms_own_question_names_the_student(graded, own):
    header = f"ID,Start time,Completion time,Email,Name,{own},Points - {own},Q1,Q2\n"
    assert graded(f"{header}2,,,anonymous,,student one,,9/13,-2\n") == (2, "missing")


def test_a_sorted_form_is_put_back_in_order_and_late_work_is_flagged(graded):
    rows = "2027/01/15 5:30:00 PM GMT+1,S1,9/13,\n2027/01/15 9:00:00 AM GMT+1,S1,1,\n"
    rows += "2027/01/15 4:30:00 PM GMT+1,S2,9/13,\n"
    due = datetime(2027, 1, 15, 16, tzinfo=UTC)
    assert graded(f"Timestamp,id,Q1,Q2\n{rows}", due=due) == (2, 2)
    assert "late, and graded as usual: S1 (2027-01-15 16:30)." in graded.remarks


@pytest.mark.parametrize(
    "cell",
    [
        "2026-10-05 14:05:00",
        "10/5/26 14:05",
        "5/10/2026 2:05 p.m.",
        "5 October 2026  2:05 PM",
        "mardi 5 octobre 2026, 14:05",
        "Oct 5, 2026 2:05pm",
    ],
)
def test_a_time_is_read_in_any_usual_spelling(cell):
    near = datetime(2026, 10, 6, tzinfo=UTC)
    assert read_times([cell, "-"], near) == [datetime(2026, 10, 5, 14, 5).astimezone(), None]


@pytest.mark.parametrize(
    ("columns", "cells", "totals"),
    [
        ("id,name", "S2,Student One", ("pending", "pending")),
        ("student,name", "S2,Student One", ("pending", "pending")),
        ("id,first name,last name", "S2,One,Student", ("pending", "pending")),
        ("id,name", "S1,Somebody Else", ("pending", 0)),
        ("id,name", "S1,Sibling One", ("pending", 0)),
        ("id,name", "S9,Student One", ("pending", 0)),
        ("student,name", "S9,Student One", ("pending", 0)),
        ("email,name", "one@other.example,Student One", ("pending", 0)),
        ("id,email", "S1,two@example.org", ("pending", "pending")),
        ("id,email", "S1,who@other.example", ("pending", 0)),
        ("id,email,name", "S1,who@other.example,Student One", (2, 0)),
        ("id,name", 'S1,"ONE, Stüdent"', (2, 0)),
        ("id,name", "S1,S. One", (2, 0)),
        ("id,name", "S1,", (2, 0)),
    ],
)
def test_a_row_counts_only_when_its_cells_agree_on_one_student(graded, columns, cells, totals):
    own = {"id": "S2", "student": "S2", "email": "two@example.org"}
    other = ",".join(own.get(column, "") for column in columns.split(","))
    assert graded(f"{columns},Q1,Q2\n{other},1,\n{cells},9/13,\n") == totals


def test_a_row_in_doubt_never_replaces_a_students_own_answer(assign, grading_of, results_of):
    text = "student,name,card,response\nS2,Student Two,d/mode,1\nS2,Student One,d/mode,9/13\n"
    own, doubtful = results_of(grading_of(text, assignment=assign(ROSTER, ["d/mode"])[1]))
    assert (own.counts, doubtful.counts, doubtful.status) == (True, False, "error")


def test_one_id_under_two_names_waits_even_with_no_roster(grading_of, totals_of):
    text = "id,name,d/mode\n1,First Person,9/13\n1,Someone Else,1\n"
    assert totals_of(grading_of(text)) == {"1": "pending"}


def test_a_zipped_table_is_graded_and_two_are_refused(grade, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "form.csv.zip", "w") as archive:
        archive.writestr("form.csv", "id,d/mode\ns,9/13\n")
        archive.writestr("__MACOSX/._form.csv", "")
    assert grade(path)[0].status == "correct"
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("other.csv", "id,d/mode\ns,1\n")
    with pytest.raises(InputError, match=r"form\.csv, other\.csv"):
        grade(path)


@pytest.mark.parametrize(
    ("column", "later", "earlier"),
    [("Attempt", "10", "9"), ("Timestamp", "2026-10-06 09:00", "2026-10-05 10:00")],
)
def test_with_one_answer_a_row_the_latest_counts_wherever_it_stands(graded, column, later, earlier):
    text = f"id,card,response,{column}\nS1,d/mode,9/13,{later}\nS1,d/mode,1,{earlier}\n"
    assert graded(text, ["d/mode"]) == (2, "missing")
    assert "first on line" not in graded.remarks


def test_a_question_that_no_row_answers_is_not_a_zero_for_everyone(graded):
    assert graded("id,card,response\nS1,d/mode,9/13\n") == ("pending", "missing")
    assert "no column or row holds question 2" in graded.notes[0]


@pytest.mark.parametrize(
    "html", ["<p><math><mfrac><mn>9</mn><mn>13</mn></mfrac></math></p>", "<p>1<img></p>"]
)
def test_what_the_editor_holds_as_no_text_waits_for_a_person(graded, html):
    assert graded(f"{CANVAS}Student One,501,S1,3,,1,{html},0,,0,0,0\n")[0] == "pending"


def test_a_translated_forms_row_number_is_no_students_id(grade):
    text = "ID;Startzeit;Fertigstellungszeit;Name;d/mode\n2;;;Student One;9/13\n"
    [result] = grade(text, roster="id,name\n1,Student One\n2,Student Two\n")
    assert (result.student, result.status) == ("1", "correct")


def test_a_held_total_is_uploaded_only_once_it_is_released(assign, trainer, tmp_path):
    folder, _ = assign(ROSTER, ["d/mode", "d/primes"])
    (tmp_path / "a.csv").write_text(f"{MOODLE}{ONE},In progress,-,-,9/13,-\n")

    def uploaded(*options):
        run = trainer("grade", "a.csv", "--assignment", folder.root, "--reports", "r", *options)
        return (tmp_path / "r/upload.csv").read_text().splitlines()[1:], run.stderr

    rows, said = uploaded("--release", "S2")
    assert rows == []
    assert "held, with no total: S1" in said
    assert "--release S2: no total is held" in said
    assert uploaded("--release", "s1")[0] == ["S1,Student One,one@example.org,2"]


def test_the_option_that_a_message_quotes_gives_a_doubtful_row_to_its_student(
    assign, trainer, tmp_path
):
    folder, _ = assign(ROSTER, ["d/mode"])
    (tmp_path / "a.csv").write_text("id,name,Q1\nS2,Student Two,1\nS2,Student One $(x)!,9/13\n")
    grade = "grade", "a.csv", "--assignment", folder.root, "--reports", "r"
    assert '--credit "s2 student one x=ID"' in trainer(*grade).stderr
    run = trainer(*grade, "--credit", "s2 student one x=s1", "--credit", "Nobody=S2")
    assert (tmp_path / "r/upload.csv").read_text().splitlines()[1:] == [
        "S1,Student One,one@example.org,2",
        "S2,Student Two,two@example.org,0",
    ]
    assert run.returncode == 0
    assert '--credit "nobody": no row says that' in run.stderr


def test_every_row_of_a_stranger_is_credited_and_only_to_someone_on_the_roster(grade):
    text = "id,card,response\nS11,d/mode,9/13\nS2,d/mode,1\nS11,d/solve,7\n"
    results = grade(text, roster=ROSTER, credits={"S11": "S1"})
    assert [each.student for each in results] == ["S1", "S2", "S1"]
    with pytest.raises(InputError, match="'S3' is not the id"):
        grade(text, roster=ROSTER, credits={"S11": "S3"})
