"""Labels, sentences, chains, lists, units and hedges, from the file beside this one."""

from pathlib import Path

from trainer import compare

ROWS = Path(__file__).with_name("students.txt").read_text(encoding="utf-8").splitlines()


def misjudged(sign):
    for row in (row for row in ROWS if row.startswith(sign)):
        _, key, listed, response = (cell.strip() for cell in row.split("|", 3))
        options = dict(option.split("=") for option in listed.split(",") if option)
        status = compare(key, response.replace("¶", "\n"), **options).status
        if (status == "correct") != (sign == "+"):
            yield f"{row} is {status}"


def test_right_responses_are_correct():
    assert not list(misjudged("+"))


def test_wrong_or_hedged_responses_are_never_correct():
    assert not list(misjudged("-"))
