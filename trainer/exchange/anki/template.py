"""Anki's card templates, filled in as data. A field's text is never read as a template."""

import re
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from trainer.exchange.markup import HIDDEN, without_scripts, without_tags

MAX_HTML = 20_000_000
"""Where filling stops, since a template can repeat a field without limit."""

_TOKEN = re.compile(r"\{\{+\s*+([#^/]?)([^{}]*+)\}\}")
_OTHER_DELIMITERS = "{{=<% %>=}}"
_SCRIPT = re.compile(
    r"<script\b.*?(?:</script\s*>|\Z)|\{\{tts[^{}]*\}\}"
    r"|\[anki:tts[^][]*\](?:(?!\[/?anki:tts).)*+\[/anki:tts\]",
    re.DOTALL | re.IGNORECASE,
)
_DECORATION = re.compile(
    r"""<button\b (?:(?!</?button|\{\{).)*+ </button>
    | <a\b[^<>]*> \s* <img\b[^<>{]*\bsrc=["']?_[^<>{]*> \s* </a>
    | <img\b[^<>{]*\bsrc=["']?_[^<>{"']*(?:logo|icon)[^<>{]*>""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_WORDS_IN_STYLE = re.compile(r"""(?<![\w-])content\s*:\s*["'][^"'\\]*[^\W\d_]""")
_BLANK = re.compile(r"(?:\s|</?(?:br|div) ?/?>)*+", re.IGNORECASE | re.ASCII)
_READING = re.compile(r" ?(?<![^ >\]])([^ >\[\]]++)\[(?!sound:)([^][]+)\]")
_RUBY = {"furigana": r"\1(\2)", "kana": r"\2", "kanji": r"\1"}
_RULE = re.compile(r"@[^{};@]*+\{(?:[^{}]|\{[^{}]*+\})*+\}|(?<![^};])([^{};]++)\{([^{}]*+)\}")
"""A rule's selectors and body, or an at-rule, whose rules hold only at times."""
_CLASS_OR_ID = re.compile(r"""\s(class|id)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")


class Token(NamedTuple):
    sign: str
    """`#`, `^` or `/` for a condition, empty for a field and `=` for text."""
    name: str
    filters: tuple[str, ...] = ()


class Filled(NamedTuple):
    html: str
    shown: list[str]
    """The fields that it shows and that are not empty."""
    typed: Token | None
    """The field whose text the learner types."""
    hints: list[str]


class Sides:
    """A card's two templates. The back leaves out a copy of the front that it starts with."""

    def __init__(self, front: str, back: str, css: str = "") -> None:
        front, back = _with_usual_delimiters(front), _with_usual_delimiters(back)
        self.uses_special = bool(re.search("Tags|Type|Card|Deck|Subdeck", front + back))
        self.asks, self.tells = _fields_in(front), _fields_in(back)
        """The fields that each side uses in any way."""
        self.front_scripts, self.back_scripts = (
            _fields_in(" ".join(_SCRIPT.findall(side))) for side in (front, back)
        )
        """The fields that each side gives to a script or a voice."""
        self.scripted = bool(_SCRIPT.search(front))
        self.decorated = bool(
            _SCRIPT.search(front + back)
            or _DECORATION.search(front + back)
            or _WORDS_IN_STYLE.search(css + front + back)
        )
        css += "".join(re.findall(r"(?is)<style[^<>]*>([^<]*)", front))
        self.hiding = _hiding(css, front)
        self.reveals = bool(re.search(r"(?i)<style|<script|class=", back)) and "FrontSide" in back
        """Whether the back may show what the front hides."""
        front, back = _undecorated(front), _undecorated(back)
        if back.startswith(front) and not re.match(r"[^<\n]*\w", back[len(front) :]):
            back = back.removeprefix(front)  # but not the start of a sentence
        self.front = _tokens(front)
        asked = [token for token in self.front if "cloze" in token.filters]
        self.back = [token for token in _tokens(back) if token not in asked]
        self.clozes = [token.name for token in asked]
        self.per_cloze = any(
            token.sign in ("#", "^") and re.fullmatch(r"c\d+", token.name)
            for token in self.front + self.back
        )

    def styled(self, html: str) -> str:
        """With the `hidden` attribute on each element that the note type's styles hide."""
        return _CLASS_OR_ID.sub(partial(_hide, self.hiding), html) if self.hiding else html


def _with_usual_delimiters(template: str) -> str:
    if not template.lstrip().startswith(_OTHER_DELIMITERS):
        return template
    template = template.lstrip().removeprefix(_OTHER_DELIMITERS)
    return re.sub("<%([^%]*)%>", r"{{\1}}", template.replace("{", "&#123;"))


def _fields_in(template: str) -> list[str]:
    return list(dict.fromkeys(token.name for token in _tokens(template) if not token.sign))


def _undecorated(template: str) -> str:
    """Without scripts, speech, logos, buttons and the row of tags, which the card has as tags."""
    template = _DECORATION.sub("", _SCRIPT.sub("", without_scripts(template)))
    untagged = re.sub(r"\{\{(?:[\w:]*:)?Tags\}\}", "", template)
    return (untagged if re.search(r"\{\{[^#^/]", untagged) else template).strip()


def _hiding(css: str, template: str) -> set[str]:
    """Such as `.hidden` and `#extra`, alone or within the card or an element of the template."""
    hiding: set[str] = set()
    present = {".card", "#qa", "body"}.union(*map(_selectors, _CLASS_OR_ID.finditer(template)))
    for selectors, body in _RULE.findall(re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", css)):
        simple = []
        for selector in selectors.split(","):
            *outer, own = re.sub(r"(?<![\w.#-])\w+(?=[.#])|>", " ", selector).split() or [""]
            if present.issuperset(outer) and re.fullmatch(r"[.#][\w-]+", own):
                simple.append(own)
        if HIDDEN.search(body):
            hiding.update(simple)
        elif re.search(r"\b(?:display|visibility)\s*:", body):
            hiding.difference_update(simple)
    return hiding


def _selectors(attribute: re.Match[str]) -> set[str]:
    sign = "." if attribute[1] == "class" else "#"
    return {sign + name for name in attribute[2].strip("\"'").split()}


def _hide(hiding: set[str], attribute: re.Match[str]) -> str:
    return attribute[0] if hiding.isdisjoint(_selectors(attribute)) else f"{attribute[0]} hidden"


def is_blank(html: str) -> bool:
    return bool(_BLANK.fullmatch(html))


def fill(
    tokens: list[Token], fields: Mapping[str, str], clozes: Mapping[str, str], front: bool
) -> Filled:
    """`clozes` has what the `cloze` filter makes of each field."""
    pieces, shown, typed, hints = [], [], None, []
    size = skipping = 0  # `skipping` counts the open conditions from the first that failed
    for token in tokens:
        sign, name, filters = token
        if skipping:
            skipping += (sign in ("#", "^")) - (sign == "/")
        elif sign == "=":
            pieces.append(name)
        elif sign:
            skipping = int(sign == ("#" if is_blank(fields.get(name, "")) else "^"))
        elif size < MAX_HTML and not is_blank(html := fields.get(name, "")):
            if filters:
                html = _filtered(clozes.get(name, "") if "cloze" in filters else html, filters)
            size += len(html)
            if front and "type" in filters:
                typed = None if "cloze" in filters else token
            elif front and "hint" in filters:
                hints.append(html)
            elif html:
                pieces.append(html)
                shown.append(name)
    return Filled("".join(pieces), shown, typed, hints)


def _filtered(html: str, filters: tuple[str, ...]) -> str:
    """Filters that add-ons supply change nothing, as in an Anki without them."""
    for name in reversed(filters):
        if name in _RUBY:
            html = _READING.sub(_RUBY[name], html.replace("&nbsp;", " "))
        elif name == "text":
            html = without_tags(html)
        elif name == "cloze-only":
            return ""
    return html


def _tokens(template: str) -> list[Token]:
    tokens = []
    pieces = _TOKEN.split(template)
    for text, sign, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        *filters, name = (word.strip() for word in body.split(":"))
        kept = tuple(word for word in filters if word not in ("", "edit"))
        tokens += [Token("=", text), Token(sign, name, kept)]
    return [token for token in (*tokens, Token("=", pieces[-1])) if token.name or token.sign != "="]
