import pytest

from trainer.classroom.intake.roster_file import read_roster


@pytest.fixture
def roster_of(tmp_path):
    def read(text):
        (tmp_path / "class.csv").write_text(text)
        roster, notes = read_roster(tmp_path / "class.csv", "utf-8")
        return [student.id for student in roster.students], notes

    return read


@pytest.mark.parametrize(
    "stray",
    ["Total: 3 students", "Total,3", "Section B", "---,---", "Exported on 2 May"],
)
def test_a_stray_line_is_reported_and_is_no_student(roster_of, stray):
    ids, [note] = roster_of(f"id,name\n1,Student One\n{stray}\n2,Student Two\n3,\n4,Four\n")
    assert ids == ["1", "2", "3", "4"]
    assert "class.csv:3: left out" in note


def test_an_unusual_student_is_no_stray(roster_of):
    assert roster_of("student\ns1\ns2\nStudent Three\n=1+1\n") == (
        ["s1", "s2", "Student Three", "=1+1"],
        [],
    )
    assert roster_of("id,name\n1,Page\nA 7,Total Placeholder\n")[0] == ["1", "A 7"]


def test_identity_columns_are_kept_letter_for_letter(tmp_path):
    name = "O’Place\u200cholder"
    (tmp_path / "class.csv").write_text(f"id,name\n1,{name}\n", encoding="utf-8")
    roster, _ = read_roster(tmp_path / "class.csv", "utf-8")
    assert roster.students[0].cells == {"id": "1", "name": name}
