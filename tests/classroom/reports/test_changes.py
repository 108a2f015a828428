import pytest

from trainer.classroom.reports.changes import Changes
from trainer.classroom.reports.marks import format_for, marks_file

HEADER = "student,card,response\n"


@pytest.mark.parametrize("name", ["old.csv", "old.jsonl", "old.xlsx"])
def test_every_changed_mark_is_found_with_its_cause(grade, deck, tmp_path, name):
    same = "007,d/mode,5/13\nb,d/mode,-1/2\n"
    with marks_file(tmp_path / name, format_for(tmp_path / name)) as write:
        write(grade(HEADER + same + "C,d/pick,Beta\nd,d/pick,Beta\ne,d/pick,Binomial\n"))
    deck.write_text(deck.read_text().replace("answer: 9/13", "answer: 5/13"))
    changes = Changes(tmp_path / name)
    changes.keep(grade(HEADER + same + "c,d/pick,Beta\ne,d/pick,Beta\n007,d/pick,Beta\n"))
    changes.compare()
    assert [(each.student, each.was, each.now, each.why) for each in changes] == [
        ("007", "incorrect (0)", "correct (2)", "The key was 9/13, and is now 5/13."),
        ("e", "incorrect (0)", "correct (1)", "The response was 'Binomial'."),
        ("007", "missing", "correct (1)", "It is a new answer."),
        ("d", "correct (1)", "missing", "It is no longer in the file."),
    ]
    assert (changes.count, changes.students) == (4, 3)
