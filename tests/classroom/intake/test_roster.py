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


def test_canvass_test_student_is_left_out_and_changes_nobodys_id(roster_of):
    ids, [note] = roster_of(
        "Student,ID,SIS User ID,SIS Login ID,Quiz (1)\n,,,,Manual Posting\nPoints Possible,,,,10\n"
        f'"One, Student",501,S001,one,9\n"Studierende, Test",999,,{"0a" * 20},\n'
    )
    assert ids == ["S001"]
    assert "class.csv:5: left out" in note


def test_no_row_is_dropped_in_silence(roster_of):
    assert roster_of("identifier,github_id,name\ns1,101,\ns2,102,Student Two\n") == (
        ["s1", "s2"],
        [],
    )
    ids, [note] = roster_of("seat,name\n1,\n2,Student Two\n")
    assert ids == ["Student Two"]
    assert "class.csv:2: left out '1'" in note


@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("option", [None, "cp1252"])
def test_each_file_is_decoded_on_its_own(tmp_path, saved, option):
    (tmp_path / "class.csv").write_bytes("id,name\n1,Élève ÷\n".encode(saved))
    assert read_roster(tmp_path / "class.csv", option)[0].students[0].name == "Élève ÷"
