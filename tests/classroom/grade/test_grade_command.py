import csv
import os
import subprocess
import sys
from pathlib import Path

import pytest

from trainer.system.workers import Workers, chunked, in_order

ANSWERS = "student,card,response\na,d/mode,9/13\nb,d/sum,1\nc,d/why,Because\nd,d/mode,\n"


def test_a_file_is_graded_in_order_with_errors_on_standard_error(trainer, deck, json_lines):
    run = trainer("grade", "-", "--format", "jsonl", "--decks", deck, stdin=ANSWERS)
    marks = [(row["status"], row["score"], row["points"]) for row in json_lines(run.stdout)]
    assert marks == [
        ("correct", 1, 2),
        ("error", None, None),
        ("review", None, None),
        ("blank", 0, 0),
    ]
    assert run.returncode == 1
    assert "<stdin>:3: d/sum draws new numbers for each seed" in run.stderr


def test_any_number_of_workers_writes_the_same_file(trainer, deck, tmp_path):
    rows = "".join(f"s{n},d/sum,{n},{1000 + n % 200}\n" for n in range(1200))
    (tmp_path / "a.csv").write_text("student,card,seed,response\n" + rows)
    for count in (1, 3):
        run = trainer("grade", "a.csv", "-o", f"{count}.csv", "--workers", count, "--decks", deck)
        assert (run.returncode, run.stdout) == (0, "")
    assert (tmp_path / "1.csv").read_bytes() == (tmp_path / "3.csv").read_bytes()
    with (tmp_path / "3.csv").open() as file:
        assert [row["seed"] for row in csv.DictReader(file)] == [str(n) for n in range(1200)]


@pytest.mark.parametrize("output", ["link.csv", "deck.yaml"])
def test_an_input_is_never_overwritten(trainer, deck, tmp_path, output):
    (tmp_path / "a.csv").write_text(ANSWERS)
    (tmp_path / "link.csv").hardlink_to(tmp_path / "a.csv")
    before = (tmp_path / output).read_text()
    run = trainer("grade", "a.csv", "-o", output, "--decks", deck)
    assert (run.returncode, (tmp_path / output).read_text()) == (1, before)
    assert "an input" in run.stderr


def test_a_dead_worker_or_an_overrun_costs_one_item():
    def submit(chunk):
        if "dies" in chunk:
            return workers.submit(os._exit, 1)
        if "hangs" in chunk:
            return workers.submit(sum, range(10**12), seconds=0.2)
        return workers.submit(list, chunk)

    with Workers(2) as workers:
        chunks = in_order(
            chunked(["a", "dies", "b", "c", "hangs", "d", "e"], 3), submit, lambda *_: [None]
        )
        assert [item for chunk in chunks for item in chunk] == ["a", None, "b", "c", None, "d", "e"]


@pytest.mark.parametrize("values", ["a = 1; b = 2", '{""a"": 1, ""b"": 2}', "n=3"])
def test_a_seed_that_no_longer_draws_its_values_is_an_error(grade, values):
    [first] = grade("student,card,seed,response\ns,d/sum,4,1\n")
    drawn = f"a = {first.values['a']}; b = {first.values['b']}"
    rows = f's,d/sum,4,1,{drawn}\nt,d/sum,4,1,"{values}"\n'
    same, changed = grade(f"student,card,seed,response,values\n{rows}")
    assert (same.status, changed.status) == ("incorrect", "error")
    assert f"now draws {drawn}" in changed.feedback


def test_regrading_stops_at_changed_vars_and_removes_a_stale_page(trainer, deck, tmp_path):
    def regrade(student):
        (tmp_path / "a.csv").write_text(
            f"student,card,seed,response\ns,d/sum,4,1\n{student},d/mode,,1\n"
        )
        return trainer("grade", "a.csv", "--reports", "out", "--decks", deck)

    assert regrade("wrong").returncode == 0
    (tmp_path / "out/feedback/mine.html").write_text("Notes")
    deck.write_text(deck.read_text().replace("randint(100, 999)", "randint(1, 9)"))
    for _ in range(2):
        assert "a.csv:2: seed 4 of d/sum drew" in regrade("right").stderr
    pages = sorted(page.name for page in (tmp_path / "out/feedback").iterdir())
    assert pages == ["mine.html", "right.html", "s.html"]


@pytest.mark.skipif(os.name != "posix", reason="it limits the size of files")
def test_a_full_disk_under_a_workbook_gives_one_message(trainer, deck, tmp_path):
    (tmp_path / "a.csv").write_text("student,card,response\n" + "s,d/mode,1\n" * 2000)
    trainer("list", "--decks", deck)
    limited = [
        "sh",
        "-c",
        'ulimit -f 400; exec "$@"',
        "sh",
        Path(sys.executable).with_name("trainer"),
    ]
    run = subprocess.run(
        [*limited, "grade", "a.csv", "-o", "x.xlsx", "--decks", deck],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stderr) == (1, "x.xlsx: File too large.\n")
    assert not list(tmp_path.glob("*x.xlsx"))
