import csv
import re

import pytest
from openpyxl import Workbook

from trainer.classroom.grade.decisions import Decisions
from trainer.classroom.reports.folder import Reports
from trainer.classroom.reports.marks import marks_file

RIGHT = "2(x - 3) = 8\r\n2x - 6 = 8\r\nx = 7"
SLIP = "2(x - 3) = 8\n2x - 3 = 8\n2x = 11\nx = 11/2"
MARKUP = "<b>((![](x.png)"
RESPONSES = {"a": RIGHT, "b": SLIP, "c": SLIP, "d": "11/2", "e": MARKUP}


@pytest.fixture(params=["csv", "xlsx"])
def reported(request, grading_of, results_of, here, tmp_path):
    rows = [["student", "d/solve"], *RESPONSES.items()]
    path = tmp_path / f"answers.{request.param}"
    if request.param == "csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    grading = grading_of(path)
    grading.store.keep(results := results_of(grading))
    return results, Reports(tmp_path / "out", grading, Decisions(None)).write(here, None)


def test_a_cell_of_several_lines_is_marked_line_by_line(reported, tmp_path):
    results, analysis = reported
    assert [each.status for each in results] == ["correct", *["incorrect"] * 3, "invalid"]
    with marks_file(tmp_path / "marks.csv", "csv") as write:
        write(results)
    with (tmp_path / "marks.csv").open(encoding="utf-8") as file:
        right, slip, *_ = csv.DictReader(file)
    assert (right["proved"], right["steps"]) == ("true", "given; follows; follows")
    assert slip["steps"].startswith("given; wrong (bracket)")

    page = (tmp_path / "out/feedback/b.html").read_text(encoding="utf-8")
    [wrong] = re.findall('<li class="wrong">.*?</li>', page)
    assert "2x - 3 = 8" in wrong
    assert page.count("Line 2 does not follow") == 1

    tallies = {
        topic: {each.name: each.students for each in own} for topic, own in analysis.tallies()
    }
    assert tallies == {
        "Slip in the working": {"bracket": 2},
        "Wrong response": {"x = 11/2": 2, "11/2": 1},
        "Unreadable response": {MARKUP: 1},
    }
    for name in ("report.html", "feedback/e.html"):
        page = (tmp_path / "out" / name).read_text(encoding="utf-8")
        assert "&lt;b&gt;((![](x.png)" in page
        assert "<img" not in page
