import csv
import os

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
