import json
from concurrent.futures import Future

import pytest
from msgspec.structs import replace

from trainer.classroom.assign import handout
from trainer.classroom.assign.picks import picks_among
from trainer.classroom.assignment import AssignmentFolder
from trainer.classroom.grade.decisions import Decisions
from trainer.classroom.grade.grading import Grading
from trainer.classroom.intake.answers import Guidance
from trainer.classroom.intake.roster_file import read_roster
from trainer.classroom.intake.table import read_table
from trainer.classroom.reports.gradebook import Gradebook
from trainer.deck.catalogue.catalogue import Catalogue

DECK = """
id: d
cards:
  - id: mode
    type: math
    question: Find the mode of Beta(10, 5).
    answer: 9/13
    points: 2
    mistakes:
      - {id: mean, answer: 2/3, feedback: That is the mean.}
  - id: three-fifths
    type: math
    question: What is a little over three fifths?
    answer: 0.6012
  - id: sum
    type: math
    vars:
      a: randint(100, 999)
      b: randint(100, 999)
    question: What do <<a>> and <<b>> add up to?
    answer: a + b
    solution: It is <<a + b>>.
  - id: steps
    type: math
    vars:
      x: randint(7, 7)
      double: 2 x
    question: Start from <<x>>.
    parts:
      - {id: twice, question: Double it., answer: double}
      - {id: more, question: Add one., answer: double + 1}
  - id: why
    question: Why may the evidence be left out?
    answer: It is a constant.
    ideas: [it is a constant, the peak stays]
  - id: pick
    type: choice
    question: Which is a prior?
    choices: [Beta, Binomial, Bernoulli]
    answer: Beta
  - id: primes
    type: choice
    question: Which lists hold only primes?
    choices: ["2, 3", "5, 7", "-2"]
    answer: ["2, 3", "5, 7"]
  - id: solve
    type: math
    question: Solve $2(x - 3) = 8$.
    subject: x
    answer: 7
"""


class Here:
    """Runs jobs in this process, which is much quicker to start than a pool."""

    has_idle = True

    def submit(self, job, *arguments, seconds=None):
        done = Future()
        done.set_result(job(*arguments))
        return done


@pytest.fixture
def here():
    return Here()


@pytest.fixture
def deck(write_deck):
    return write_deck(DECK)


@pytest.fixture
def grading_of(deck, here, tmp_path):
    """The grading of a file, or of this text saved as one."""

    def read(content, name="answers.csv", roster=None, assignment=None, **guidance):
        path = content
        if isinstance(content, str):
            (path := tmp_path / name).write_text(content, encoding="utf-8", newline="")
        if roster:
            (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
            roster, _ = read_roster(tmp_path / "roster.csv", "utf-8-sig")
        table = read_table(path, path.name, "utf-8-sig")
        return Grading(table, Catalogue([deck]), assignment, roster, Guidance(**guidance), here)

    return read


@pytest.fixture
def results_of():
    def results(grading, decisions=None):
        chunks = grading.results(Decisions(decisions))
        return [result for chunk in chunks for result in chunk]

    return results


@pytest.fixture
def grade(grading_of, results_of):
    return lambda *arguments, **options: results_of(grading_of(*arguments, **options))


@pytest.fixture
def assign(deck, here, tmp_path):
    """Make or extend the assignment in `quiz`. `notes` then has what it said of changes."""

    def make(roster, filters=("d/sum", "d/pick"), picks=(), name="quiz", **headings):
        (tmp_path / "class.csv").write_text(roster, encoding="utf-8")
        students, _ = read_roster(tmp_path / "class.csv", "utf-8")
        folder, cards = AssignmentFolder(tmp_path / name), list(Catalogue([deck]).cards(filters))
        before = handout.open_assignment(folder, cards, "", [deck], picks_among(cards, picks))
        assignment = replace(handout.with_roster(before, students, cards, here), **headings)
        saved = handout.write_folder(folder, before, assignment, cards, here, int)
        make.notes = list(handout.notes_on_changes(before, saved))
        return folder, folder.load()

    return make


@pytest.fixture
def totals_of(results_of):
    """Each student's final total, or else their status."""

    def totals(grading):
        grading.store.keep(results_of(grading))
        return {
            each.student.id: each.points if each.status == "final" else each.status
            for each in Gradebook(grading, Decisions(None))
        }

    return totals


@pytest.fixture
def json_lines():
    return lambda text: [json.loads(line) for line in text.split("\n") if line]
