"""Anki's card templates, filled in as data. A field's text is never read as a template."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from trainer.exchange.markup import from_html, without_scripts, without_tags

MAX_HTML = 20_000_000
"""Where filling stops, since a template can repeat a field without limit."""

_TOKEN = re.compile(r"\{\{\s*+([#^/]?)([^{}]*+)\}\}")
_DIVIDER = re.compile(r"""<hr\b[^<>]*\bid\s*=\s*["']?answer[^<>]*>""", re.IGNORECASE)
_SPEECH = re.compile(r"\[anki:tts[^][]*\](?:(?!\[/?anki:tts).)*+\[/anki:tts\]", re.DOTALL)
_LOGO = re.compile(r"""<img\b[^<>]*\bsrc=["']?_[^<>{]*>""", re.IGNORECASE)
_BARE_LINK = re.compile(r"<a\b[^<>]*>\s*</a>", re.IGNORECASE)
_BLANK = re.compile(r"(?:\s|\u200b|</?(?:br|div) ?/?>)*+", re.IGNORECASE)
_READING = re.compile(r" ?(?<![^ >\]])([^ >\[\]]++)\[(?!sound:)([^][]+)\]")
_RUBY = {"furigana": r"\1(\2)", "kana": r"\2", "kanji": r"\1"}


class Token(NamedTuple):
    sign: str
    """`#`, `^` or `/` for a condition, empty for a field and `=` for text."""
    name: str
    filters: tuple[str, ...] = ()


class Filled(NamedTuple):
    html: str
    shown: list[str]
    """The fields that it shows and that are not empty."""
    typed: str
    """The field whose text the learner types."""
    hints: list[str]


class Sides:
    """A card's two templates. The back leaves out what only repeats the front."""

    def __init__(self, front: str, back: str) -> None:
        self.asks, self.tells = (
            list(dict.fromkeys(token.name for token in _tokens(side) if not token.sign))
            for side in (front, back)
        )
        """The fields that each side uses, even if only in a script or for speech."""
        self.uses_special = bool(re.search("Tags|Type|Card|Deck|Subdeck", front + back))
        self.scripted = bool(re.search("(?i)<script|tts", front))
        front, back = _undecorated(front), _undecorated(back)
        self.front = _tokens(front)
        above, *below = _DIVIDER.split(back.removeprefix(front), 1)
        repeats = {token for token in self.front if not token.sign} | {Token("", "FrontSide")}
        if below and all(token.sign or token in repeats for token in _tokens(above)):
            above = ""
        self.back = [
            token
            for token in _tokens("<br>".join([above, *below]))
            if not ("cloze" in token.filters and token in repeats)
        ]
        if Token("", "FrontSide") in _tokens(back):  # which reveals what was to be typed
            typed = [token for token in self.front if token.filters == ("type",)]
            shown = {token.name for token in self.back if not token.sign}
            self.back[:0] = [token for token in typed if token.name not in shown]
        fixed = "".join(token.name for token in self.front if token.sign == "=")
        self.wording = from_html(fixed, lambda *_: "")
        """What the front says without any field."""
        self.clozes = [token.name for token in self.front if "cloze" in token.filters]
        self.per_cloze = any(
            token.sign in ("#", "^") and re.fullmatch(r"c\d+", token.name)
            for token in self.front + self.back
        )


def _undecorated(template: str) -> str:
    """Without scripts, speech, logos and the row of tags that shared decks put on every card."""
    template = _BARE_LINK.sub("", _LOGO.sub("", _SPEECH.sub("", without_scripts(template))))
    untagged = re.sub(r"\{\{(?:[\w:]*:)?Tags\}\}", "", template)
    return (untagged if re.search(r"\{\{[^#^/]", untagged) else template).strip()


def is_blank(html: str) -> bool:
    return bool(_BLANK.fullmatch(html))


def fill(
    tokens: list[Token], fields: Mapping[str, str], clozes: Mapping[str, str], front: bool
) -> Filled:
    """`clozes` has what the `cloze` filter makes of each field."""
    pieces, shown, typed, hints = [], [], "", []
    size, skipping = 0, ""
    for sign, name, filters in tokens:
        if skipping:
            skipping = "" if (sign, name) == ("/", skipping) else skipping
        elif sign == "=":
            pieces.append(name)
        elif sign:
            skipping = name if sign == ("#" if is_blank(fields.get(name, "")) else "^") else ""
        elif size < MAX_HTML and not is_blank(fields.get(name, "")):
            html = _filtered((clozes if "cloze" in filters else fields).get(name, ""), filters)
            size += len(html)
            if front and "type" in filters:
                typed = "" if "cloze" in filters else name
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
        elif name.startswith(("tts", "cloze-only")):
            return ""
    return html


def _tokens(template: str) -> list[Token]:
    tokens = []
    pieces = _TOKEN.split(template)
    for text, sign, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        *filters, name = (word.strip() for word in body.split(":"))
        kept = tuple(word for word in filters if word not in ("", "edit", "nc"))
        tokens += [Token("=", text), Token(sign, name, kept)]
    return [*tokens, Token("=", pieces[-1])]
