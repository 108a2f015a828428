"""Self-contained HTML pages. They hold no script, fetch nothing, and keep all text as text."""

from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape, unescape
from itertools import pairwise
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from trainer.display.markdown import parser
from trainer.display.text import printable

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def text(anything: object) -> str:
    return escape(printable(str(anything)))


def page(title: str, body: str) -> str:
    """More may be added at the end, since HTML needs no closing tag."""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{text(title)}</title>
<style>
{_style()}</style>
{body}
"""


def article(title: str, aside: str, body: str, kind: str = "") -> str:
    """One printed document. `title` and `kind` are text; the others are HTML."""
    return f"""<article>
<header><div><p class="kind">{text(kind)}</p><h1>{text(title)}</h1></div><p>{aside}</p></header>
{body}
</article>"""


def table(rows: Sequence[Sequence[str]], words: int = 1) -> str:
    """Of HTML, the header first. Columns after the first `words` are set to the right."""

    def row(tag: str, cells: Sequence[str]) -> str:
        kinds = [*[""] * words, *[' class="figure"'] * len(cells)]
        marked = (f"<{tag}{kind}>{cell}</{tag}>" for kind, cell in zip(kinds, cells, strict=False))
        return f"<tr>{''.join(marked)}</tr>\n"

    body = "".join(row("td", cells) for cells in rows[1:])
    return f"<table><thead>{row('th', rows[0])}</thead>{body}</table>"


@lru_cache(4096)
def markdown(source: str) -> str:
    return _Renderer().render(parser().parse(printable(source)), parser().options, {})


@lru_cache(4096)
def line(source: str) -> str:
    """Markdown that is only a phrase, such as a choice."""
    if "\n" in source.strip():
        return markdown(source)
    return _Renderer().render(parser().parseInline(printable(source)), parser().options, {})


@cache
def _style() -> str:
    return Path(__file__).with_name("page.css").read_text(encoding="utf-8")


@lru_cache(8192)
def _mathml(latex: str, display: str) -> str:
    try:
        root = convert_to_element(latex, display=display)
    except Exception:  # the library has no base class for its errors
        return f"<code>{text(latex)}</code>"
    root.attrib.pop("xmlns", None)
    for element in root.iter():  # the library leaves its text half escaped, and allows links
        element.text = element.text and unescape(element.text)
        element.attrib = {k: unescape(v) for k, v in element.items() if k not in ("href", "style")}
        if element.tag == "mover" and len(element) == 2 and element[1].tag == "mo":
            element.set("accent", "true")  # or a hat floats far above its letter
        for before, sign in pairwise(element):
            if (
                sign.text == "&#x02212;"
                and before.tag == "mo"
                and unescape(before.text or "") in "(=≈,<>["
            ):
                sign.set("form", "prefix")  # or -4 is spaced like a subtraction
    return tostring(root, encoding="unicode")


class _Renderer(RendererHTML):
    def math_inline(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return _mathml(tokens[at].content, "inline")

    def math_block(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return _mathml(tokens[at].content, "block")

    math_inline_double = math_block

    def image(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        """A placeholder for `images.with_images`."""
        target, description = tokens[at].attrs["src"], tokens[at].content or "picture"
        return f'<em data-image="{text(target)}">[{text(description)}]</em>'

    def link_open(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        """A deck's own file is not there to follow, and its name may give the answer away."""
        target = str(tokens[at].attrs["href"])
        return f'<a href="{text(target)}">' if target.startswith(("http:", "https:")) else "<a>"
