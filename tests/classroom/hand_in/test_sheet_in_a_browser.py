"""The sheet in Chromium, as a student on a phone with no network uses it."""

import shutil
import subprocess

import pytest

from trainer.classroom.hand_in.in_progress import SheetInProgress
from trainer.classroom.hand_in.sheet_data import read_sheet

NAME = """Student "</script><img src=x onerror=alert(1)>' }"""
ROSTER = 'id,name\ns1,"{}"\ns2,Student Two\n'.format(NAME.replace('"', '""'))
CARDS = ["d/solve", "d/primes", "d/why", "d/steps", "d/sum", "d/mode"]
MARKUP = "</textarea><b>θ</b> & ![](x.png)"


@pytest.fixture
def page():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on the PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 360, "height": 720}, offline=True)
        faults = []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        yield page
        browser.close()
    assert faults == []


def test_a_sheet_is_typed_reloaded_saved_graded_and_printed(
    assign, page, grading_of_files, results_of, tmp_path
):
    folder, assignment = assign(ROSTER, CARDS)
    page.goto((folder.students / "s1.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert NAME in page.inner_text("header")
    page.get_by_label("Question 1: Working").press_sequentially("2x - 6 = 8\n2x = 14\n")
    page.get_by_label("Question 1: Answer").press_sequentially("7\n")
    for choice in ("2, 3", "5, 7"):
        page.locator("form").get_by_text(choice).click()
    page.get_by_label("Question 3: Answer").fill(MARKUP)
    page.reload()
    assert page.get_by_label("Question 3: Answer").input_value() == MARKUP
    assert page.inner_text("#state") == "Not answered: 4a, 4b, 5, 6."
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(file := tmp_path / "in" / download.value.suggested_filename)

    results = results_of(grading_of_files(file.parent, assignment))
    assert [each.response for each in results[:3:2]] == ["2x - 6 = 8\n2x = 14\n7", MARKUP]
    assert [each.status for each in results[:4]] == ["correct", "correct", "review", "blank"]
    sheet = read_sheet(folder.students / "s1.html")
    assert SheetInProgress(sheet, file).earlier_responses()["3"] == MARKUP

    page.goto((folder.students / "s2.html").as_uri())
    assert page.get_by_label("Question 3: Answer").input_value() == ""
    if shutil.which("pdftotext"):
        page.goto(folder.all_sheets.as_uri())
        printed = subprocess.run(["pdftotext", "-", "-"], input=page.pdf(), capture_output=True)
        pages = printed.stdout.decode().split("\f")[:-1]
        half = len(pages) // 2
        assert half > 1
        assert ["(s1)" in each for each in pages] == [True] * half + [False] * half
        assert all("Student Two (s2)" in each for each in pages[half:])
        assert all(f"Page {number}" in each for number, each in enumerate(pages, 1))
