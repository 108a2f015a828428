import re
from base64 import b64encode

import pytest

from trainer.classroom.assign.sheet import pages_for
from trainer.classroom.assignment import Assignment
from trainer.classroom.dealt import Dealt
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


QUOTING = """
type: math
vars:
  ill: randint(101, 199)
  alarms: randint(401, 499)
  positive: ill + alarms
question: <<ill>> ill and <<alarms>> healthy people test positive. <!-- so <<positive>> -->
parts:
  - {id: count, question: How many?, answer: positive}
  - id: chance
    type: choice
    question: Of the <<alarms + ill>>, which?
    choices: ['<<ill>> of <<positive>> <!-- this one -->', '$1 / <<positive | thousands>>$']
    answer: <<ill>> of <<positive>> <!-- this one -->
"""


def test_an_earlier_key_is_hidden_under_any_formula_and_among_the_choices(pages):
    sheet, key = pages(QUOTING, ill="123", alarms="456")
    assert not re.search(r"\b579\b|this one", sheet)
    assert "123 of [your answer to (a)]" in sheet
    label = re.search(r"<b>(.)</b><div>123", sheet)[1]
    assert f"<b>{label}</b>&ensp;123 of 579" in key


def test_a_number_that_equals_an_earlier_key_by_chance_stays(pages):
    card = """
    type: math
    vars: {a: "randint(100, 999)", b: "randint(100, 999)"}
    question: Start from <<a>>.
    parts:
      - {id: x, question: Double it., answer: 2 a}
      - {id: y, question: Halve <<b>>., answer: b/2}
    """
    assert "Halve 400." in pages(card, a="200", b="400")[0]


def test_an_earlier_key_that_is_written_out_is_hidden(pages):
    card = """
    type: text
    parts:
      - {id: who, question: "Who wrote Emma?", answer: Austen}
      - {id: where, question: "Where was Austen born?", answer: Steventon}
    """
    assert "Austen" not in pages(card)[0]


@pytest.mark.parametrize(
    "keys",
    [
        "question: 'Find $\\underline{\\phantom{\\frac{SECRET}{2}}}$.'",
        'question: "Why?\\n\\n[//]: # (SECRET)"',
        'question: "Why? <!-- a\\n\\nSECRET -->"',
        "question: '[Listen](SECRET.mp3)'",
        "question: Why?\nhints: [SECRET]\nsolution: SECRET\nideas: [SECRET]",
        "question: Why?\npicture: {show: always, caption: '<!-- SECRET -->', bars: [{value: 1}]}",
    ],
)
def test_nothing_unseen_is_in_a_sheets_source(pages, keys):
    assert "SECRET" not in pages(f"answer: SECRET\n{keys}")[0]


def test_a_picture_keeps_no_more_figures_than_the_eye_can_read(pages):
    picture = "{show: always, curves: [{formula: 1/x}], markers: [{at: 9/13, label: peak}]}"
    sheet, _ = pages(f"type: math\nquestion: Where?\nanswer: 9/13\npicture: {picture}")
    assert '"value": 0.69,' in sheet
    assert not re.search(r"0\.6923|9/13", sheet)


def test_a_sheet_shows_the_subject_and_the_unit(pages):
    sheet, _ = pages("type: math\nquestion: How fast?\nanswer: 3\nsubject: v\nunit: m/s")
    assert re.search(r">v</mi>.{0,40} =</span><input", sheet)
    assert "with its unit (m/s)" in sheet


def test_a_sheet_sets_the_symbols_that_the_screen_does(pages):
    sheet, _ = pages(r"question: Find $\arg\max_t \Var(X)$ over $\R$." + "\nanswer: No")
    assert "\\" not in re.search("<math.*</math>", sheet)[0]
    assert "ℝ" in sheet


def test_a_key_labels_only_the_right_choice_though_it_holds_the_text_of_others(pages):
    choices = "choices: [red, blue, 'red; blue']\nshuffle: false\nanswer: 'red; blue'"
    _, key = pages(f"type: choice\nquestion: Which?\n{choices}")
    assert "<b>c</b>&ensp;red; blue" in key
