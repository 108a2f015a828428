"""The manual's examples work. Each page runs from top to bottom in a scratch folder.

- In a `console` block each `$ ` line is a shell command that must exit 0, or 1 if it ends in
  `# exits 1`. The lines after it must appear in its output, in order; `…` stands for any text.
- A `yaml` block that starts with `# NAME.yaml` is saved as that file and must pass `trainer check`,
  or fail it if the name is followed by `(faulty)`.
- A `pycon` block is a doctest.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^( *)(`{3,})(\w*)\n(.*?)^\1\2$", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def shell(command, status):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        command,
        shell=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | {"PATH": path, "COLUMNS": "80", "PYTHONUNBUFFERED": "1"},
        timeout=120,
    )
    assert result.returncode == status, f"$ {command}\n{result.stdout}"
    assert "Traceback" not in result.stdout, f"$ {command}\n{result.stdout}"
    return result.stdout


def run_console(block):
    for command, shown in COMMAND.findall(block):
        output = shell(command, int(command.endswith("# exits 1")))
        rest = " ".join(output.split())
        for piece in re.split("[…\n]", shown):
            wanted = " ".join(piece.split())
            assert wanted in rest, f"$ {command}\ndoes not print: {wanted}\n\n{output}"
            rest = rest[rest.index(wanted) + len(wanted) :]


def save_deck(block):
    if named := re.match(r"# (\S+\.yaml)( \(faulty\))?", block):
        file = Path(named[1])
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(block, encoding="utf-8")
        shell(f"trainer check {file}", int(bool(named[2])))


def run_doctest(block, names):
    test = doctest.DocTestParser().get_doctest(block, names, "example", None, 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)
    names.update(test.globs)


@pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_examples_of_a_page_work(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    monkeypatch.chdir(tmp_path)
    names = {}
    for _, _, language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "console":
            run_console(dedent(block))
        elif language == "yaml":
            save_deck(dedent(block))
        elif language == "pycon":
            run_doctest(dedent(block), names)


def test_every_link_between_pages_leads_somewhere():
    for page in PAGES:
        prose = re.sub("`.*?`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
        for target in re.findall(r"\]\((?!\w+:)([^)#\s]+)", prose):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
