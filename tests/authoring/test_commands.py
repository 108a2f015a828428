import json
from fractions import Fraction
from pathlib import Path

import jsonschema
import pytest
import yaml

from trainer.authoring.check.check_decks import check
from trainer.authoring.edit.new import new_deck
from trainer.authoring.edit.schema import schema_text
from trainer.authoring.edit.templates import TEMPLATES
from trainer.system.folders import bundled_decks

COIN = r"""
    id: c
    cards:
      - id: map
        type: math
        vars:
          n: randint(5, 40)
          k: randint(1, n - 1)
          a: randint(2, 8)
          b: randint(2, 8)
          mode: (k + a - 1) / (n + a + b - 2)
        require:
          - abs(mode - k/n) > 1/100
        question: <<k>> heads in <<n>> flips, prior Beta(<<a>>, <<b>>). Find $\hat\theta$.
        answer: mode
        mistakes:
          - {id: ignored-prior, answer: k / n, feedback: The prior moves it.}
        solution: The posterior is Beta(<<k + a>>, <<n - k + b>>).
        picture:
          bars: [{label: heads, value: k}]
        examples:
          - {given: {n: 10, k: 7, a: 3, b: 2}, answer: 9/13}
      - id: two
        question: Two things.
        parts:
          - {id: sum, type: math, question: Add 1 and 1., answer: 2}
          - {id: pick, type: choice, question: Pick., choices: [left, right], answer: right}
"""
WORKED = [word for pair in ("n=10", "k=7", "a=3", "b=2") for word in ("--set", pair)]


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_preview_gives_exact_text_for_each_seed(trainer, write_deck):
    arguments = ("preview", "c/map", "--json", "--decks", write_deck(COIN))
    shown = records(trainer(*arguments, "--count", 50))
    assert [each["seed"] for each in shown] == list(range(50))
    assert records(trainer(*arguments, "--seed", 7)) == [shown[7]]
    for each in shown:
        n, k, a, b = (int(each["values"][name]) for name in "nkab")
        assert each["answer"] == each["values"]["mode"] == str(Fraction(k + a - 1, n + a + b - 2))
        assert each["question"].startswith(f"{k} heads in {n} flips")


def test_preview_of_parts_has_every_question_choice_and_answer(trainer, write_deck):
    _, shown = records(trainer("preview", write_deck(COIN), "--json"))
    assert shown["answer"] == {"sum": "2", "pick": "right"}
    assert all(text in shown["question"] for text in ("Two things.", "Add 1", "Pick.", ") left"))


def test_preview_shows_the_key_mistakes_solution_and_picture(trainer, write_deck):
    shown = trainer("preview", "c/map", *WORKED, "--decks", write_deck(COIN)).stdout
    for text in ("7 heads in 10", "θ̂", "9/13", "7/10 = 0.7  ignored-prior", "Beta(10, 5)", "█"):
        assert text in shown


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["c/mop"], 1, "Did you mean 'c/map'?"),
        (["c/map", "--set", "kk=1"], 1, "Did you mean 'k'?"),
        (["c/map", "--set", "n"], 2, "NAME=VALUE"),
        (["gone.yaml"], 1, "no such file"),
        ([], 2, "Name a CARD"),
    ],
)
def test_preview_says_what_is_wrong(trainer, write_deck, arguments, status, message):
    result = trainer("preview", *arguments, "--decks", write_deck(COIN))
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr


def test_a_sound_deck_passes_in_silence(trainer, write_deck):
    result = trainer("check", write_deck(COIN))
    assert (result.returncode, result.stdout) == (0, "")
    assert result.stderr == "Checked 2 cards in 1 file: no problems.\n"


def test_one_run_reports_every_problem_in_nested_folders(trainer, write_deck):
    write_deck("id: d\ncards:\n  - {id: a, question: $\\thata$, answer: A}", "all/a.yaml")
    write_deck(
        """
        id: d
        cards:
          - {id: a, question: Q, answer: A}
          - {id: b, qestion: Q, answer: A}
          - {id: ноль, type: math, question: Q, answer: 1/0}
          - {id: e, question: Q, answer: A, lesson: coins}
        lessons:
          - id: l
            title: T
            cards: [dd]
            steps:
              - title: S
                vars: {n: 2}
                text: <<1/n>>
                sliders: [{name: n, to: 5}]
        """,
        "all/语/b.yml",
    )
    result = trainer("check", "all", "--json")
    found = [(Path(it["file"]).as_posix(), it["line"], it["severity"]) for it in records(result)]
    errors = [("all/语/b.yml", line, "error") for line in (3, 4, 5, 14)]
    warnings = [("all/a.yaml", 3, "warning"), *(("all/语/b.yml", n, "warning") for n in (6, 10))]
    assert (result.returncode, found) == (1, sorted(errors + warnings))


def test_warnings_alone_exit_0(trainer, write_deck):
    write_deck("id: d\ncards:\n  - {id: a, question: Q, answer: $\\thata$, reversed: true}")
    result = trainer("check", "deck.yaml")
    assert result.returncode == 0
    [line] = result.stdout.splitlines()
    assert line.startswith("deck.yaml:3: warning: ")


def test_every_template_makes_a_deck_without_problems(home):
    files = [new_deck(f"my {template}", template) for template in TEMPLATES]
    assert check(files).problems == []


def test_the_schema_accepts_real_decks_and_rejects_a_misspelt_key():
    schema = jsonschema.Draft202012Validator(json.loads(schema_text()))
    schema.check_schema(schema.schema)
    templates = [new_deck(f"my {template}", template) for template in TEMPLATES]
    for file in [*templates, *Path(bundled_decks()).rglob("*.yaml")]:
        schema.validate(yaml.load(file.read_text(encoding="utf-8"), yaml.CSafeLoader))
    assert not schema.is_valid({"id": "d", "cards": [{"id": "a", "question": "Q", "anser": "A"}]})


def test_one_run_finds_the_faults_behind_an_unknown_key(write_deck):
    deck = write_deck(
        "id: d\ncards:\n- id: c\n  type: maths\n  hnits: x\n  vars: {n: 'randint(0, 20)'}\n"
        "  question: |\n    <<n>>\n    <<nn>> <<mm>>\n    $\\fraq{1}{2}$\n  answer: 1 / n\n"
    )
    found = [(problem.line, problem.message) for problem in check([deck]).problems]
    wanted = [(4, "'math'"), (5, "'hints'"), (9, "'mm'"), (9, "'nn'"), (10, "fraq"), (11, "n = 0")]
    assert [line for line, _ in found] == [line for line, _ in wanted]
    assert all(words in message for (_, message), (_, words) in zip(found, wanted, strict=True))


def test_previewing_a_file_that_cannot_be_read_fails(trainer, write_deck):
    result = trainer("preview", write_deck("```yaml\nid: d\n"))
    assert result.returncode != 0
    assert "Markdown fence" in result.stderr
    assert "has no card to show" in result.stderr
