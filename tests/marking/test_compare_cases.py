"""Model-labelled keys and responses, from the files in `cases/`.

A line `key :: options` starts a group. Each indented line gives a status, or a status and a
mistake's id, and then the responses that earn it, with ` :: ` between them.
"""

import json
from pathlib import Path

import pytest

from trainer import compare

FOLDER = Path(__file__).with_name("cases")


def groups():
    for path in sorted(FOLDER.glob("*.txt")):
        for block in path.read_text(encoding="utf-8").strip().replace("\n  ", "\t").split("\n"):
            if block and not block.startswith("#"):
                head, *lines = block.split("\t")
                yield pytest.param(head, lines, id=f"{path.stem}: {head}")


@pytest.mark.parametrize(("head", "lines"), list(groups()))
def test_each_response_earns_its_status(head, lines):
    key, _, options = head.partition(" :: ")
    wrong = []
    for line in lines:
        expected, _, responses = line.partition(" ")
        for response in responses.split(" :: "):
            verdict = compare(key, response, **json.loads(options or "{}"))
            if expected not in (verdict.status, f"{verdict.status}/{verdict.mistake}"):
                wrong.append(
                    f"{response} is {verdict.status}: {verdict.read_as} {verdict.feedback}"
                )
    assert lines
    assert not wrong, "\n".join(wrong)


def test_probability_answers_as_people_type_them():
    cases = map(json.loads, (FOLDER / "typed.jsonl").read_text(encoding="utf-8").splitlines())
    for case in cases:
        verdict = compare(case["answer"], case["response"], **case["options"])
        assert (verdict.status == "correct") == case["accept"], case
