"""Self-contained HTML pages. They fetch nothing, run only our script, and keep text as text."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, LiteralString

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

from trainer.display.html.mathml import mathml
from trainer.display.markdown.render import parser
from trainer.display.text import printable

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'"

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{}">
<title>{}</title>
<style>
{}</style>
{}
"""
_ARTICLE = """<article>
<header><div><p class="kind">{}</p><h1>{}</h1></div><p>{}</p></header>
{}
</article>"""


def html(template: LiteralString, *values: object) -> Markup:
    """The template with each `{}` filled. A value is escaped unless it is `Markup` already."""
    return Markup(template.format(*map(text, values)))  # `Markup.format` takes ten times as long


def text(value: object) -> Markup:
    return value if isinstance(value, Markup) else escape(printable(str(value)))


def joined(pieces: Iterable[str], separator: LiteralString = "") -> Markup:
    return Markup(separator.join(map(text, pieces)))


def page(title: str, body: str, style: str = "", script: str = "") -> Markup:
    """More may be added at the end, since HTML needs no closing tag.

    `style` and `script` are the program's own. The page's policy lets no other script run.
    """
    policy, styles = _POLICY, _style() + Markup(style)
    if script:
        policy += f"; script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
        body = text(body) + Markup(f"<script>{script}</script>")
    return html(_PAGE, Markup(policy), title, styles, body)


def running_head(name: str, left: str, right: str, body: Markup) -> Markup:
    """In print, the body starts a page, and each of its pages has this heading and a number.

    Only some browsers print in the margins, so `left` also stands beside every question.
    `name` is a plain word that no other such body in the same page has.
    """

    def quoted(words: str) -> str:
        safe = (c if c.isalnum() else f"\\{ord(c):06x}" for c in printable(words[:80]))
        return f'"{"".join(safe)}"'

    margins = f"@top-left {{ content: {quoted(left)} }} @top-right {{ content: {quoted(right)} }}"
    whose = f"--whose: {quoted(left)}"
    rule = Markup(f"<style>@page {name} {{ {margins} }} .{name} {{ {whose} }}</style>")
    return html('{0}<div class="running {1}" style="page: {1}">{2}</div>\n', rule, name, body)


def article(title: str, aside: str, body: str, kind: str = "") -> Markup:
    """One printed document."""
    return html(_ARTICLE, kind, title, aside, body)


def table(rows: Sequence[Sequence[str]], words: int = 1) -> Markup:
    """The header comes first. Columns after the first `words` are set to the right."""

    def row(tag: str, cells: Sequence[str]) -> Markup:
        left = (html("<{0}>{1}</{0}>", tag, cell) for cell in cells[:words])
        right = (html('<{0} class="figure">{1}</{0}>', tag, cell) for cell in cells[words:])
        return html("<tr>{}{}</tr>\n", joined(left), joined(right))

    body = joined(row("td", cells) for cells in rows[1:])
    return html("<table><thead>{}</thead>{}</table>", row("th", rows[0]), body)


@lru_cache(4096)
def markdown(source: str) -> Markup:
    return Markup(_RENDERER.render(parser().parse(printable(source)), parser().options, {}))


@lru_cache(4096)
def line(source: str) -> Markup:
    """Markdown that is only a phrase, such as a choice."""
    if "\n" in source.strip():
        return markdown(source)
    tokens = parser().parseInline(printable(source))
    return Markup(_RENDERER.render(tokens, parser().options, {}))


@cache
def _style() -> Markup:
    return Markup(Path(__file__).with_name("page.css").read_text(encoding="utf-8"))


class _Renderer(RendererHTML):
    def math_inline(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return str(mathml(tokens[at].content, display=False))

    def math_block(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return str(mathml(tokens[at].content, display=True))

    math_inline_double = math_block

    def image(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        """A placeholder for `images.with_images`."""
        target, description = tokens[at].attrs["src"], tokens[at].content or "picture"
        return f'<em data-image="{text(target)}">[{text(description)}]</em>'

    def link_open(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        """A deck's own file is not there to follow, and its name may give the answer away."""
        target = str(tokens[at].attrs["href"])
        return f'<a href="{text(target)}">' if target.startswith(("http:", "https:")) else "<a>"


_RENDERER = _Renderer()
