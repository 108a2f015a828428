import csv
import os
import re
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from openpyxl import load_workbook

from trainer.classroom.assign import handout
from trainer.classroom.assign.allocate import deal
from trainer.classroom.assignment import AssignmentFolder, page_name
from trainer.classroom.grade.decisions import Decisions
from trainer.classroom.overwrite_guard import refuse_if_handed_out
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
    assert "no column or row holds question 1, d/sum" in grading.notes[-1]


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
    folder = AssignmentFolder(tmp_path / "quiz")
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


def test_assigning_again_after_an_edit_relabels_the_choices_and_says_so(assign, deck, grade):
    assign("id\na\n", ["d/pick"])
    assign("id\na\nb\n", ["d/pick"])
    assert assign.notes == []
    deck.write_text(deck.read_text().replace("[Beta, Binomial, Bernoulli]", "[Zipf, Gamma, Beta]"))
    folder, assignment = assign("id\na\n", ["d/pick"])
    assert "The choices of d/pick have changed" in assign.notes[0]
    label = re.search(r"<b>(.)</b><div>Beta", (folder.students / "a.html").read_text())[1]
    assert grade(f"id,Q1\na,{label}\n", assignment=assignment)[0].status == "correct"


def test_a_late_student_goes_to_the_answers_tab_under_the_right_columns(assign):
    folder, _ = assign("id,name\n01,Student One\n")
    book = load_workbook(folder.workbook)
    book.create_sheet("Notes", 0).append(["Student", "Name", "Email", "Note"])
    book["Answers"].insert_cols(1)
    book.save(folder.workbook)
    assign("id,name\n02,Student Two\n")
    book = load_workbook(folder.workbook)
    assert book["Notes"].max_row == 1
    assert [cell.value for cell in book["Answers"][3][:3]] == [None, "02", "Student Two"]


def test_each_student_is_given_their_own_pick_and_marked_out_of_it(assign, grading_of, totals_of):
    pool = {"d/three-fifths": "0.6012", "d/pick": "Beta", "d/solve": "7"}
    roster = "id\n" + "".join(f"s{n}\n" for n in range(30))
    folder, assignment = assign(roster, ["d/mode", *pool], [(2, set(pool))])
    given = {id: [dealt is not None for dealt in hand] for id, hand in assignment.dealt.items()}
    assert {(own[0], sum(own)) for own in given.values()} == {(True, 3)}
    assert len(set(map(tuple, given.values()))) == 3
    assert ("Which is a prior" in (folder.students / "s0.html").read_text()) == given["s0"][2]
    keys = ["9/13", *pool.values()]
    own = ",".join(key if was else "" for key, was in zip(keys, given["s0"], strict=True))
    text = f"id,1,2,3,4\ns0,{own}\ns1,{','.join(keys)}\n"
    totals = totals_of(grading_of(text, assignment=assignment))
    assert (totals["s0"], totals["s1"], totals["s2"]) == (4, "pending", "missing")
    assert assign(roster + "late\n", ["d/mode", *pool])[1].dealt["s0"] == assignment.dealt["s0"]


@pytest.mark.parametrize(
    ("picks", "cause"),
    [
        ([(1, {"d/mode", "d/pick"})], "equal points"),
        ([(3, {"d/sum", "d/pick"})], "from a set of 2"),
        ([(1, {"d/sum", "d/pick"}), (1, {"d/sum"})], "in two sets"),
    ],
)
def test_an_unfair_or_impossible_pick_is_refused(assign, picks, cause):
    with pytest.raises(InputError, match=cause):
        assign("id\na\n", ["d/mode", "d/sum", "d/pick"], picks)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_the_instructors_folder_is_open_to_its_owner_alone(assign):
    folder, _ = assign("id\na\n")
    assert folder.instructor.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("output", ["quiz/students", "quiz/instructor/../students/x", "link/m.csv"])
def test_no_keys_are_written_where_any_assignment_is_handed_out(assign, tmp_path, output):
    (tmp_path / "link").symlink_to(assign("id\na\n")[0].students, target_is_directory=True)
    if not (tmp_path / "link").exists():
        pytest.skip("this system makes no symbolic links")
    with pytest.raises(InputError, match="for handing out"):
        refuse_if_handed_out([tmp_path / output])


def test_students_who_are_assigned_at_once_all_get_sheets(trainer, deck, tmp_path):
    def run(id):
        (tmp_path / f"{id}.csv").write_text(f"id\n{id}\n")
        options = "--due", "2027-01-15", "--instructions", "No **notes**.", "--pick", "1"
        return trainer("assign", "d/pick", f"--roster={id}.csv", "-oq", "--decks", deck, *options)

    with ThreadPoolExecutor(2) as threads:
        assert [each.returncode for each in threads.map(run, "ab")] == [0, 0]
    assert set(AssignmentFolder(tmp_path / "q").load().dealt) == {"a", "b"}
    sheet = (tmp_path / "q/students/a.html").read_text()
    assert "No <strong>notes</strong>." in sheet
    assert "Due Fri 15 January 2027, 23:59" in sheet


def test_a_choice_is_known_by_the_text_that_its_sheet_showed(assign, deck, grade):
    def edit(old, new):
        deck.write_text(deck.read_text().replace(old, new))

    edit(
        "[Beta, Binomial, Bernoulli]\n    answer: Beta",
        "[x, 1, 2, 7 <!--!-->]\n    answer: 7 <!--!-->",
    )
    _, assignment = assign("id\na\n", ["d/pick"])
    assert grade("id,Q1\na,7\n", assignment=assignment)[0].status == "correct"
    edit("[x, 1, 2,", "[y, 1, 2,")
    results = grade("id,Q1\na,1\na,2\n", assignment=assignment)
    assert [each.read_as for each in results] == ["1", "2"]


def test_this_version_gives_stored_sheets_the_fingerprints_that_they_had(trainer, tmp_path):
    """Otherwise, after an upgrade, adding a late student would void every file handed in."""
    shutil.copytree(Path(__file__).parents[3] / "docs/class", tmp_path, dirs_exist_ok=True)
    folder = AssignmentFolder(tmp_path / "week-1")
    before = folder.load().sheets
    again = trainer("assign", "quiz", "--decks=quiz.yaml", "--roster=roster.csv", "-oweek-1")
    assert (again.returncode, len(before), folder.load().sheets) == (0, 12, before)
