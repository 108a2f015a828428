import sys
from pathlib import Path

import pytest

from tests.tui.terminal import Terminal
from trainer.classroom.hand_in.in_progress import SheetInProgress, read_line
from trainer.classroom.hand_in.sheet_data import read_sheet
from trainer.errors import InputError

COMMAND = Path(sys.executable).with_name("trainer")


def test_a_sheet_is_answered_across_a_kill_and_graded(
    assign, deck, grading_of_files, results_of, tmp_path
):
    folder, assignment = assign("id\ns1\n", ["d/mode", "d/pick", "d/why"])
    [label] = [k for k, text in assignment.dealt["s1"][1].choices[""].items() if text == "Beta"]
    command = COMMAND, "sit", folder.students / "s1.html", "-o", tmp_path / "out.json"
    with Terminal(*command) as terminal:
        terminal.wait_for("Question 1")
        terminal.send("9 over 13")
        terminal.wait_for("Read as")
        terminal.send("\x15" + "9/13\r\r")
        terminal.wait_for("Question 2")
    assert not (tmp_path / "out.json").exists()
    with Terminal(*command) as terminal:
        terminal.wait_for("Question 2")
        terminal.send(f"{label}\x13")
        terminal.wait_for("Not answered: 3.")
        terminal.send("y")
        terminal.wait_for("Give this file")
    results = results_of(grading_of_files(tmp_path / "out.json", assignment))
    assert [each.status for each in results] == ["correct", "correct", "blank"]


@pytest.mark.parametrize(
    ("line", "reading"), [("14/2", "14/2"), ("2x=14", "2*x = 14"), ("(7", "cannot be read")]
)
def test_a_line_is_read_back_from_the_sheet_alone(assign, line, reading):
    sheet = read_sheet(assign("id\ns1\n", ["d/solve"])[0].students / "s1.html")
    assert reading in read_line(sheet.notations["1"], line)


def test_another_file_is_never_overwritten(assign):
    sheet = assign("id\ns1\n")[0].students / "s1.html"
    with pytest.raises(InputError, match="was kept"):
        SheetInProgress(read_sheet(sheet), sheet).earlier_responses()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('id="sheet"', "", "not a sheet"),
        ('"version": 1', '"version": 2', "newer trainer"),
        ('"boxes"', '"box', "damaged"),
        ('"file_name": "', '"file_name": "../', "damaged"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_cause(assign, old, new, cause):
    sheet = assign("id\ns1\n")[0].students / "s1.html"
    sheet.write_text(sheet.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        read_sheet(sheet)
