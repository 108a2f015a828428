"""Model-labelled responses and derivations, from the files beside this one."""

import json
import re
from pathlib import Path

import pytest

from trainer import check_working, compare


def rows(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


@pytest.mark.parametrize("row", rows("cases.txt"))
def test_working_earns_its_status_and_its_steps(row):
    key, option, status, pattern, lines = (cell.strip() for cell in row.split("|", 4))
    options = dict([option.split("=")]) if option else {}
    text = lines.replace("¶", "\n")
    if key:
        verdict = compare(key, text, **options)
        assert verdict.status != "correct" if status == "refused" else verdict.status == status
        steps = verdict.steps
    else:
        steps = check_working(text, **options)
    found = "".join(step.status[0] for step in steps).replace("g", "f")
    assert re.fullmatch(pattern.replace("?", "[fu]") or ".+", found), steps


@pytest.mark.parametrize("row", rows("derivations.txt"))
def test_a_derivation_follows_up_to_its_slip(row):
    key, option, wrong, slips, new_facts, lines = (cell.strip() for cell in row.split("|", 5))
    options = dict([option.split("=")]) if option else {}
    text = lines.replace("¶", "\n")
    verdict = compare(key, text, **options) if key else None
    steps = verdict.steps if key else check_working(text, **options)
    assert len(steps) == len(text.splitlines())
    for number, step in enumerate(steps, 1):
        if str(number) == wrong:
            assert step.status == "wrong"
            assert not slips or step.mistake in slips.split(",")
        elif (wrong and number > int(wrong)) or str(number) in new_facts.split(","):
            assert step.status != "wrong", step
        else:
            assert step.status in ("given", "follows"), step
    if key:
        assert (verdict.status == "correct") == (not wrong)


def test_answers_as_people_write_them():
    for case in map(json.loads, rows("written.jsonl")):
        verdict = compare(case["answer"], case["response"], **case["options"])
        assert (verdict.status == "correct") == case["accept"], case


def test_the_first_wrong_line_is_found_and_its_slip_is_named():
    for case in map(json.loads, rows("working.jsonl")):
        steps = check_working("\n".join(case["lines"]), symbols=case.get("symbols"))
        wrong = case["first_wrong"]
        right = steps[1:wrong]
        assert all(step.status == "follows" for step in right), case
        if wrong is not None:
            assert steps[wrong].status == "wrong", case
            assert steps[wrong].mistake in case.get("mistakes", [steps[wrong].mistake]), case
