import json
import zipfile
from datetime import UTC, datetime

import pytest

from trainer.classroom.hand_in.answer_file import MAX_BYTES, write_answers
from trainer.classroom.hand_in.sheet_data import read_sheet
from trainer.errors import InputError

ROSTER = """Student,ID,SIS User ID
"One, Student",501,S1
"Two, Élève",502,S2
"""
CARDS = ["d/mode", "d/pick"]
RIGHT = {"1": "9/13"}


@pytest.fixture
def saved(tmp_path):
    """The bytes of a student's answer file, with any of its fields changed."""

    def save(folder, student, responses=RIGHT, **changes):
        write_answers(tmp_path / "x", read_sheet(folder.students / f"{student}.html"), responses)
        return json.dumps(json.loads((tmp_path / "x").read_text()) | changes).encode()

    return save


@pytest.fixture(params=["folder", "zip"])
def graded(request, grading_of_files, totals_of, tmp_path):
    def totals(assignment, files, older=False):
        path = tmp_path / "download"
        if request.param == "zip":
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, content in files.items():
                    archive.writestr(name, content)
        for name, content in files.items() if request.param == "folder" else ():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(content)
        grading = grading_of_files(path, assignment, older)
        found = totals_of(grading)
        totals.remarks = list(grading.remarks())
        return found["S1"], found["S2"]

    return totals


def test_files_are_graded_under_any_sites_names_and_late_work_is_flagged(assign, saved, graded):
    folder, assignment = assign(ROSTER, CARDS, due=datetime(2027, 1, 15, tzinfo=UTC))
    [label] = [k for k, text in assignment.dealt["S2"][1].choices[""].items() if text == "Beta"]
    files = {
        "onestudent_LATE_501_77_answers-1.json": saved(folder, "S1", saved="2027-01-01T00:00:00Z"),
        "Élève Two_88_assignsubmission_file_/a.json": saved(
            folder, "S2", {"1": "9/13", "2": label}, saved="2027-01-15T00:01:00Z"
        )
        .decode()
        .encode("utf-16"),
        "__MACOSX/._a.json": b"\0",
        ".DS_Store": b"\0",
    }
    assert graded(assignment, files) == (2, 3)
    [late] = graded.remarks
    assert "S1 (marked late by the course site), S2 (2027-01-15 00:01)" in late


def test_each_bad_file_is_named_and_the_rest_are_graded(assign, saved, graded):
    folder, assignment = assign(ROSTER, CARDS)
    other, _ = assign(ROSTER, CARDS, name="other")
    bad = {
        "another assignment": saved(other, "S2"),
        "damaged": saved(folder, "S2")[:-9],
        "Expected `str`": saved(folder, "S2", {"1": 9}),
        "too large": saved(folder, "S2", {"1": "9" * MAX_BYTES}),
        "newer trainer": saved(folder, "S2", version=2),
        "not saved from any sheet of S2": saved(folder, "S1").replace(b'"S1"', b'"S2"'),
        "given no sheet": saved(folder, "S2").replace(b'"S2"', b'"../x"'),
        "no question now": saved(folder, "S2", {"9": "1"}),
        "is the sheet": (folder.students / "S2.html").read_bytes(),
        "no answer file": b"%PDF-1.7",
        "is empty": b"",
    }
    files = {f"{at:02}.json": content for at, content in enumerate(bad.values())}
    assert graded(assignment, files | {"good.json": saved(folder, "S1")}) == (2, "pending")
    *remarks, held = graded.remarks
    assert "held, with no total" in held
    for name, cause, remark in zip(files, bad, remarks, strict=True):
        assert name in remark
        assert cause in remark


@pytest.mark.parametrize(
    "name", ["twoeleve_502_9_a.json", "Élève Two_9_assignsubmission_file_a.json"]
)
def test_a_file_from_someone_elses_sheet_counts_for_neither(assign, saved, graded, name):
    folder, assignment = assign(ROSTER, CARDS)
    assert graded(assignment, {name: saved(folder, "S1")}) == ("pending", "pending")
    assert "S2 handed this in" in graded.remarks[0]


@pytest.mark.parametrize(("time", "total"), [("08:00", 2), ("10:00", 0), ("09:00", "pending")])
def test_of_two_files_the_later_counts(assign, saved, graded, time, total):
    folder, assignment = assign(ROSTER, CARDS)
    files = {
        "a.json": saved(folder, "S1", saved="2027-01-01T09:00:00Z"),
        "a (1).json": saved(folder, "S1", {"1": "1"}, saved=f"2027-01-01T{time}:00Z"),
    }
    assert graded(assignment, files)[0] == total
    assert "this is a duplicate" in graded.remarks[0]


def test_saving_the_same_answers_again_does_not_make_them_late(assign, saved, graded):
    folder, assignment = assign(ROSTER, CARDS, due=datetime(2027, 1, 15, tzinfo=UTC))
    files = {
        f"{day}.json": saved(folder, "S1", saved=f"2027-01-{day}T09:00:00Z") for day in (14, 16)
    }
    assert graded(assignment, files)[0] == 2
    assert not any("late," in remark for remark in graded.remarks)


def test_an_older_sheet_is_graded_only_on_request_and_by_its_own_labels(
    assign, saved, graded, deck
):
    folder, old = assign(ROSTER, CARDS)
    [label] = [k for k, text in old.dealt["S1"][1].choices[""].items() if text == "Beta"]
    files = {"a.json": saved(folder, "S1", {"2": label})}
    assert graded(assign(ROSTER, CARDS, instructions="New")[1], files)[0] == 1
    deck.write_text(deck.read_text().replace("[Beta, Binomial, Bernoulli]", "[Zipf, Gamma, Beta]"))
    _, assignment = assign(ROSTER, CARDS)
    assert graded(assignment, files)[0] == "pending"
    assert "older sheet" in graded.remarks[0]
    assert graded(assignment, files, older=True)[0] == 1


def test_answer_files_need_their_assignment(assign, saved, grading_of_files, tmp_path):
    (file := tmp_path / "a.json").write_bytes(saved(assign(ROSTER, CARDS)[0], "S1"))
    with pytest.raises(InputError, match="--assignment"):
        grading_of_files(file, None)


def test_a_folder_with_only_a_table_is_refused_with_the_mend(grading_of_files, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "form.csv").touch()
    with pytest.raises(InputError, match=r"no answer files .* name it: .*form\.csv"):
        grading_of_files(folder, None)


def test_the_command_grades_a_folder_and_never_writes_over_one_of_its_files(
    assign, saved, trainer, tmp_path
):
    (file := tmp_path / "in/a.json").parent.mkdir()
    file.write_bytes(content := saved(assign(ROSTER, CARDS)[0], "S1"))
    (tmp_path / "in/scan.pdf").write_bytes(b"%PDF")
    run = trainer("grade", "in", "--assignment", "quiz", "--reports", "in/out")
    assert run.returncode == 1
    assert "scan.pdf: this is no answer file" in run.stderr
    assert "501,S1,2\n" in (tmp_path / "in/out/upload.csv").read_text()
    assert "an input" in trainer("grade", "in", "--assignment", "quiz", "-o", file).stderr
    assert file.read_bytes() == content
