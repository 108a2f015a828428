import zipfile
from datetime import datetime, time

import pytest
from openpyxl import Workbook, load_workbook

from trainer.classroom.intake import workbook
from trainer.classroom.reports.marks import marks_file
from trainer.errors import InputError


@pytest.fixture
def saved(tmp_path):
    def save(value, style="General", card="d/mode", student="s"):
        book = Workbook()
        book.active.append(["Marks for week 1"])
        sheet = book.create_sheet("Answers")
        sheet.append(["Student", "Card", "Response"])
        sheet.append([student, card, value, "handed in late"])
        sheet["C2"].number_format = style
        book.save(tmp_path / "answers.xlsx")
        return tmp_path / "answers.xlsx"

    return save


@pytest.mark.parametrize(
    ("value", "style", "card", "response", "status"),
    [
        (0.692, "0.00%", "d/mode", "69.2%", "correct"),
        (0.69, "General", "d/mode", "0.69", "correct"),
        (9 / 13, "# ??/??", "d/mode", "9/13", "correct"),
        ("=9/13", "General", "d/mode", "=9/13", "correct"),
        ("=A1/B1", "General", "d/mode", "=A1/B1", "review"),
        (0.6, "General", "d/three-fifths", "0.6", "review"),
        ("0.6", "@", "d/three-fifths", "0.6", "invalid"),
        (0.5, "General", "d/three-fifths", "0.5", "incorrect"),
        (692, "General", "d/mode", "692", "review"),
        (512, "General", "d/mode", "512", "incorrect"),
        (1.23456789012346e19, "General", "d/mode", "12345678901234600000", "review"),
        (time(3, 1), "h:mm", "d/mode", "03:01:00", "review"),
        (datetime(2013, 9, 1), "mmm-yy", "d/mode", "Sep-13", "review"),
        (datetime(2027, 9, 13), "d-mmm", "d/mode", "2027-09-13", "review"),
    ],
)
def test_a_cell_is_read_as_it_was_typed(grade, saved, value, style, card, response, status):
    [result] = grade(saved(value, style, card))
    assert (result.response, result.status) == (response, status)


@pytest.mark.parametrize(
    "date", ["13-Sep", "Sep-13", "9/13/2027", "13/09/27", "13.09.2027", "2027-09-13 00:00:00"]
)
def test_a_fraction_made_a_date_is_for_review_with_both_readings(grade, date):
    [result] = grade(f"student,card,response\ns,d/mode,{date}\n")
    assert (result.status, result.score, result.suggestion) == ("review", None, 1)
    assert "9/13 (correct)" in result.feedback
    assert "13/9 (incorrect)" in result.feedback


def test_a_part_that_may_follow_from_a_date_is_for_review_too(grade):
    rows = "s,d/steps,twice,1,13-Sep\ns,d/steps,more,1,22/13\n"
    assert [each.status for each in grade(f"student,card,part,seed,response\n{rows}")] == [
        "review"
    ] * 2


def test_an_id_that_lost_its_zeros_is_found_on_the_roster(grade, saved):
    [result] = grade(saved("9/13", student=7123), roster="id,name\n007123,Student 01\n")
    assert result.student == "007123"


def test_an_id_that_could_be_two_students_is_an_error(grade, saved):
    [result] = grade(saved("9/13", student=7), roster="id\n07\n007\n")
    assert result.status == "error"
    assert "07 or 007" in result.feedback


def test_a_workbook_that_unpacks_too_far_is_refused(grade, saved, monkeypatch):
    with zipfile.ZipFile(path := saved("1"), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 2**21)
    monkeypatch.setattr(workbook, "MAX_UNPACKED", 2**20)
    with pytest.raises(InputError, match="unpacks to over 1 MB"):
        grade(path)


def test_students_text_stays_text_in_every_format(grade, tmp_path, json_lines):
    responses = ["=1+1", "7/10", "@A1", "\x1b[2J"]
    results = grade("student,card,response\n" + "".join(f"007,d/why,{r}\n" for r in responses))
    for format in ("xlsx", "csv", "jsonl", "table"):
        with marks_file(tmp_path / f"m.{format}", format) as write:
            write(results)
    cells = load_workbook(tmp_path / "m.xlsx").active["E"][1:]
    assert [cell.value for cell in cells[:3]] == responses[:3]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    assert ",'=1+1," in (tmp_path / "m.csv").read_text()
    assert "\x1b" not in (tmp_path / "m.csv").read_text() + (tmp_path / "m.table").read_text()
    assert [row["response"] for row in json_lines((tmp_path / "m.jsonl").read_text())] == responses
