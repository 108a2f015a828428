"""A cell of a site's export, back as the student typed it."""

import re

from trainer.classroom.intake.sites import Site

PICTURE = "[picture]"
"""Stands for what a student put in a site's editor that is not text."""
_GUARDED = re.compile(r"'[-=+@]")
_HTML = re.compile(r"\s*<(p|div|span|ul|ol|pre|h\d|img|table|math|strong|em|b|i)\b[^<>]*>", re.I)
_ENTITY = re.compile(r"&(lt|gt|amp|nbsp|quot|#\d+);")
_BLOCKS = ["p", "div", "br", "li", "tr", "pre", "h1", "h2", "h3", "h4"]
_SCRIPTS = {"sup": "^", "sub": "_"}


def as_typed(cell: str, site: Site, has_choices: bool) -> str:
    if site.guards_signs and _GUARDED.match(cell):
        cell = cell[1:]
    if site.unanswered and cell.strip() == site.unanswered:
        return ""
    if has_choices and site.between_choices and re.search(site.between_choices, cell):
        cell = "\n".join(map(str.strip, re.split(site.between_choices, cell)))
    is_latex = not has_choices and re.search(r"\\[A-Za-z]", cell)  # where \, is a thin space
    if site.escapes_commas and "\\," in cell and not is_latex:
        cell = cell.replace("\\,", ",")
    if site.html and (_HTML.match(cell) or _ENTITY.search(cell)):
        return _text_of(cell)
    return cell


def _text_of(html: str) -> str:
    """Paragraphs become lines, and the editor's formulas become their LaTeX."""
    from bs4 import BeautifulSoup

    page = BeautifulSoup(html, "html.parser")
    for struck in page.select("s, del, strike, script, style, .hidden-readable"):
        struck.extract()
    for image in page.select("img, math"):  # as text, MathML's 1 over 4 would be 14
        image.replace_with(str(image.get("data-equation-content") or PICTURE))
    for script in page.select(", ".join(_SCRIPTS)):
        text = script.get_text()
        script.replace_with(_SCRIPTS[script.name] + (text if len(text) == 1 else f"{{{text}}}"))
    for block in page.select(", ".join(_BLOCKS)):
        block.insert_before("\n")
        block.insert_after("\n")
    for cell in page.select("td, th"):
        cell.append(" ")
    lines = (" ".join(line.split()) for line in page.get_text().splitlines())
    return "\n".join(filter(None, lines))
