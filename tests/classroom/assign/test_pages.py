import re
from base64 import b64encode

import pytest

from trainer.classroom.assign.sheet import pages_for
from trainer.classroom.assignment import Assignment, Dealt
from trainer.classroom.intake.roster import Roster, Student
from trainer.errors import InputError

PICTURED = """
type: math
question: Where is the peak?
answer: 1/4
picture:
  show: SHOW
  heights: [0, 1]
  curves: [{formula: 1 - abs(x - 1/4), label: <tent>, shade: [0, 0.5], tangent: 0.5}]
  people: [{value: 30, label: ill}, {value: 1970, label: well, colour: muted}]
  bars: [{value: 3}, {value: -1}]
  table: [[h, p], [one, $1/2$]]
"""
STEPS = r"""
type: math
vars:
  n: randint(1, 9)
  big: 1000 n + 77
question: Start from <<n>>.
parts:
  - {id: same, question: Copy it., answer: n}
  - {id: big, question: Enlarge <<n>>., answer: big}
  - {id: half, question: 'Halve <<big>>, or $<< big | thousands>>$ \<< <<n / 8 | percent 1>>', answer: big / 2}
"""  # noqa: E501


@pytest.fixture
def pages(generator_of):
    def make(card, **values):
        assignment = Assignment(2, "T", "secret", [], ["d/c"], Roster([], []), {})
        hands = [(Student("s", "", {}), [Dealt(1, values)])]
        [made] = pages_for(assignment, [generator_of(card).card], hands)
        return made.sheet, made.key

    return make


def test_a_picture_that_comes_with_the_question_is_drawn(pages):
    sheet, _ = pages(PICTURED.replace("SHOW", "always"))
    curve = re.search(r'd="M([\d, ]{1000,})"', sheet)[1].split()
    points = [tuple(map(int, point.split(","))) for point in curve]
    assert min(points, key=lambda point: point[1])[0] == points[-1][0] / 4
    crowd = re.search('<p class="crowd">.*?</p>', sheet)[0]
    assert (crowd.count("■"), crowd.count("○")) == (15, 985)
    for shown in ("&lt;tent&gt;", "One symbol stands for 2.", "<td>one</td>", "width: 56.2%"):
        assert shown in sheet


def test_a_picture_of_the_answer_stays_off_the_sheet(pages):
    assert "<figure" not in pages(PICTURED.replace("SHOW", "after"))[0]


def test_an_image_is_copied_in_without_its_name(pages, tmp_path):
    (tmp_path / "in paris.png").write_bytes(b"\x89PNG")
    question = "Where? ![view](<in paris.png>) [hear](paris.mp3)"
    sheet, key = pages(f"question: '{question}'\nanswer: '![map](gone.png)'")
    assert f'<img src="data:image/png;base64,{b64encode(b"%cPNG" % 0x89).decode()}"' in sheet
    assert "paris" not in sheet
    assert "<em>[map]</em>" in key


@pytest.mark.parametrize("target", ["gone.png", "../outside.png", "deck.yaml"])
def test_a_question_whose_image_cannot_be_had_is_refused(pages, tmp_path, target):
    (tmp_path.parent / "outside.png").write_bytes(b"\x89PNG")
    with pytest.raises(InputError, match=f"without '{target}'"):
        pages(f"question: Where? ![]({target})\nanswer: Here")


def test_a_later_part_does_not_show_an_earlier_key(pages):
    sheet, key = pages(STEPS, n="3")
    assert not re.search(r"3.{0,3}077", sheet)
    assert "Enlarge 3." in sheet
    assert "Halve [your answer to (b)], or " in sheet
    assert "&lt;&lt; 37.5%" in sheet
    assert "3077" in key


def test_an_authors_comment_stays_off_the_sheet(pages):
    sheet, _ = pages("question: Is `<!-- x -->` shown? <!-- say no -->\nanswer: No")
    assert "&lt;!-- x --&gt;" in sheet
    assert "say no" not in sheet
