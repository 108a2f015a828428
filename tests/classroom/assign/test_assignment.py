import csv
import re
from collections import Counter

import pytest
from openpyxl import load_workbook

from trainer.classroom.assign import handout
from trainer.classroom.assign.allocate import deal
from trainer.classroom.assignment import Folder, page_name
from trainer.classroom.grade.decisions import Decisions
from trainer.classroom.intake.roster_file import read_roster
from trainer.classroom.reports.gradebook import Gradebook
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.display.html.page import markdown
from trainer.errors import InputError

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Old quiz (12)
    Points Possible,,,,,5
"01, Student",901,001,s1,A,4
"02, Student",902,002,s2,A,3
"03, Student",903,003,s3,A,3
"04, Student",904,004,s4,A,3
"""


@pytest.fixture
def assign(deck, here, tmp_path):
    def make(roster, filters=("d/sum", "d/pick")):
        (tmp_path / "class.csv").write_text(roster)
        students, _ = read_roster(tmp_path / "class.csv", "utf-8")
        folder, cards = Folder(tmp_path / "quiz"), list(Catalogue([deck]).cards(filters))
        before = handout.begun(folder, cards, "", [deck], [])
        assignment = handout.with_roster(before, students, cards, here)
        handout.write_folder(folder, before, assignment, cards, here, int)
        return folder, folder.load()

    return make


def total(dealt):
    return int(dealt.values["a"]) + int(dealt.values["b"])


def test_a_sheet_holds_no_key_seed_or_secret(assign):
    folder, assignment = assign("id\na\nb\n")
    dealt = assignment.dealt["a"][0]
    assert sorted(path.name for path in folder.students.iterdir()) == ["a.html", "b.html"]
    sheet = (folder.students / "a.html").read_text()
    assert f"What do {dealt.values['a']} and {dealt.values['b']} add" in sheet
    for hidden in ("It is", str(dealt.seed), assignment.secret, "http:", "https:", "randint"):
        assert hidden not in sheet
    assert f"It is {total(dealt)}." in (folder.keys / "a.html").read_text()


def test_a_late_student_changes_no_sheet_and_no_answer_already_typed(assign):
    folder, _ = assign("id\n01\n03\n")
    before = {path: path.read_bytes() for path in folder.students.iterdir()}
    book = load_workbook(folder.workbook)
    book.active["C2"] = "7/10"
    book.save(folder.workbook)
    _, assignment = assign("id\n2\n1\n")
    assert set(assignment.dealt) == {"01", "2", "03"}
    assert {path: path.read_bytes() for path in before} == before
    sheet = load_workbook(folder.workbook).active
    assert [cell.value for cell in sheet["A"]] == ["student", "01", "03", "2"]
    assert sheet["C2"].value == "7/10"
    assert {cell.number_format for row in sheet for cell in row} == {"@"}


def test_other_cards_are_refused_in_a_folder_that_is_in_use(assign):
    assign("id\na\n")
    with pytest.raises(InputError, match="other cards"):
        assign("id\na\n", ["d/mode"])


def test_numbers_are_shared_only_once_all_are_in_use(generator_of):
    card = generator_of("type: math\nvars:\n  n: randint(1, 20)\nquestion: <<n>>\nanswer: n").card
    first = deal(card, "secret", [f"a{n}" for n in range(15)], [])
    second = deal(card, "secret", [f"b{n}" for n in range(25)], first)
    numbers = [dealt.values["n"] for dealt in first + second]
    assert len(set(numbers[:20])) == 20
    assert set(Counter(numbers).values()) == {2}


def test_grading_uses_the_stored_values_and_labels_after_the_deck_is_edited(assign, deck, grade):
    _, assignment = assign("id\na\n")
    numbers, choices = assignment.dealt["a"]
    [label] = [label for label, text in choices.choices[""].items() if text == "Beta"]
    edited = deck.read_text().replace("randint(100, 999)", "randint(1, 5)")
    deck.write_text(
        edited.replace("[Beta, Binomial, Bernoulli]", "[Poisson, Binomial, Beta, Zipf]")
    )
    results = grade(f"id,Q1,2\na,{total(numbers)},{label}\nz,1,Beta\n", assignment=assignment)
    assert [each.status for each in results] == ["correct", "correct", "error", "correct"]


def test_no_total_is_final_while_a_question_has_no_column(assign, grading_of, results_of):
    grading = grading_of("id,Q2\na,Beta\n", assignment=assign("id\na\n")[1])
    grading.store.keep(results_of(grading))
    assert [(each.points, each.status) for each in Gradebook(grading, Decisions(None))] == [
        (1, "pending")
    ]
    assert "no column holds question 1, d/sum" in grading.notes[-1]


def test_ids_become_safe_and_distinct_file_names():
    names = [page_name(id) for id in ("../../x", "..", "a/b", "a\\b", "CON", "é", "è", "x" * 300)]
    assert len(set(names)) == len(names)
    assert all(re.fullmatch(r"\w[\w+-]{0,60}\.html", name) for name in names)
    assert "CON.html" not in names


def test_deck_text_cannot_put_markup_in_a_page():
    html = markdown(r"<img src=x> $\text{<script>x</script>} < \href{javascript:x}{y}$ ![a](//b/c)")
    assert "<math" in html
    assert not re.search("<script|<img|href=", html)


def test_from_a_roster_to_a_gradebook_and_a_corrected_key(trainer, deck, tmp_path):
    def rows(name):
        with (tmp_path / "out" / name).open() as file:
            return list(csv.reader(file))

    (tmp_path / "class.csv").write_text(CANVAS)
    deck.write_text(deck.read_text().replace("answer: a + b", "answer: a - b"))
    made = trainer("assign", "d/sum", "d/why", "--roster=class.csv", "-o", "quiz", "--decks", deck)
    assert made.returncode == 0
    folder = Folder(tmp_path / "quiz")
    right = total(folder.load().dealt["001"][0])
    book = load_workbook(folder.workbook)
    for row, answers in enumerate([(right, "It is a constant"), (5000, ""), (5000, "<b>Hm")], 2):
        book.active.cell(row, 3).value, book.active.cell(row, 4).value = answers
    book.save(folder.workbook)
    grade = ["grade", folder.workbook, "--assignment", "quiz", "--reports", "out"]
    assert "missing, with no answers: 004" in trainer(*grade).stderr

    assert "for handing out" in trainer(*grade[:-1], "quiz/students").stderr

    deck.write_text(deck.read_text().replace("answer: a - b", "answer: a + b"))
    again = trainer(*grade)
    assert "Facility" in again.stdout
    [change] = rows("changes.csv")[1:]
    assert change[:5] == ["001", "d/sum", str(right), "incorrect (0)", "correct (1)"]
    assert f"is now {right}" in change[5]
    assert [row[5:] for row in rows("gradebook.csv")[2:]] == [
        ["1", "1", "2", "2", "final"],
        ["0", "0", "0", "2", "final"],
        ["0", "pending", "", "2", "pending"],
        ["missing", "missing", "", "2", "missing"],
    ]
    assert rows("upload.csv")[:3] == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "quiz"],
        ["Points Possible", "", "", "", "", "2"],
        ["01, Student", "901", "001", "s1", "A", "2"],
    ]
    assert f"It is {right}." in (tmp_path / "out/feedback/001.html").read_text()
    assert "&lt;b&gt;Hm" in (tmp_path / "out/feedback/003.html").read_text()


def test_siblings_never_share_a_sheet(write_deck):
    deck = write_deck("id: d\ncards:\n  - {id: c, type: cloze, question: '{{c1::A}} {{c2::B}}'}")
    cards, [note] = handout.without_siblings(Catalogue([deck]).cards())
    assert [card.name for card in cards] == ["d/c#c1"]
    assert "d/c#c2" in note
