"""Anki's card templates, filled in as data. A field's text is never read as a template."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec import Struct

from trainer.display.latex.macros import definitions_in
from trainer.exchange.anki import deletions
from trainer.exchange.anki.collection import AnkiNote, NoteType
from trainer.exchange.anki.styles import hiding_selectors
from trainer.exchange.literals import cleaned
from trainer.exchange.markup import UNSEEN, without_tags

MAX_HTML = 20_000_000
"""Where filling stops, since a template can repeat a field without limit."""

DIVIDER = re.compile(r"""(?i)<hr\b[^<>]*\bid\s*=\s*["']?answer[^<>]*>""")
_BRACED = re.compile(r"\{\{+\s*+([#^/]?)([^{}]*+)\}\}")
_OTHER_DELIMITERS = "{{=<% %>=}}"
_SCRIPT_OR_VOICE = re.compile(
    r"(?is)<script\b.*?(?:</script\s*>|\Z)|\{\{tts[^{}]*\}\}"
    r"|\[anki:tts[^][]*\](?:(?!\[/?anki:tts).)*+\[/anki:tts\]"
)
_DECORATION = re.compile(
    r"""<button\b (?:(?!</?button|\{\{).)*+ </button>  # a button that shows no field
    # A template's own pictures have names that start with `_`. One that is a link is a logo.
    | <a\b[^<>]*> \s* <img\b[^<>{]*\bsrc=["']?_[^<>{]*> \s* </a>
    | <img\b[^<>{]*\bsrc=["']?_[^<>{"']*(?:logo|icon)[^<>{]*>""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_WORDS_IN_STYLE = re.compile(r"""(?<![\w-])content\s*:\s*["'][^"'\\]*[^\W\d_]""")
_BLANK = re.compile(r"(?:\s|</?(?:br|div) ?/?>)*+", re.IGNORECASE | re.ASCII)
_WITH_READING = re.compile(r" ?(?<![^ >\]])([^ >\[\]]++)\[(?!sound:)([^][]+)\]")
"""A word and its reading, as in `日本[にほん]`."""
_READING_FILTERS = {"furigana": r"\1(\2)", "kana": r"\2", "kanji": r"\1"}


class TemplatePiece(NamedTuple):
    sign: str
    """`#`, `^` or `/` for a condition, empty for a field, and `=` for text."""
    name: str
    """The field's name, or the text."""
    filters: tuple[str, ...] = ()


class Filled(Struct):
    html: str
    shown: list[str] = []
    """The fields that it shows and that are not empty."""
    hints: list[str] = []
    typed: TemplatePiece | None = None
    """The field whose text the learner types."""


class ReadNoteType:
    """A note type whose templates have been read, once for all its notes."""

    def __init__(self, kind: NoteType) -> None:
        self.name, self.cloze = kind.name, kind.cloze
        self._field_names = [field.name.strip() for field in kind.flds]
        self.template_names = [each.name for each in kind.tmpls]
        self.sides = [Sides(cleaned(t.qfmt), cleaned(t.afmt), kind.css) for t in kind.tmpls]
        templates = "".join(each.qfmt + each.afmt for each in kind.tmpls)
        self.uses_special = bool(re.search("Tags|Type|Card|Deck|Subdeck", templates))
        self.macros = definitions_in(cleaned(kind.preamble + templates))

    def named_fields(self, note: AnkiNote) -> dict[str, str]:
        """Any that the note has beyond its type's are named by their numbers."""
        values, names = note.flds.split("\x1f"), self._field_names
        if len(values) > len(names):
            names = names + [str(index + 1) for index in range(len(names), len(values))]
        return dict(zip(names, map(cleaned, values), strict=False))


class Sides:
    """A card's two templates. The back leaves out a copy of the front that it starts with."""

    def __init__(self, front: str, back: str, css: str = "") -> None:
        front, back = _with_usual_delimiters(front), _with_usual_delimiters(back)
        self.asks, self.tells = _fields_in(front), _fields_in(back)
        """The fields that each side uses in any way."""
        above = _fields_in(DIVIDER.split(back)[0])
        self.tells_above_divider = not {*self.asks, "FrontSide"}.issuperset(above)
        self.front_scripts = _fields_in(" ".join(_SCRIPT_OR_VOICE.findall(front)))
        self.back_scripts = _fields_in(" ".join(_SCRIPT_OR_VOICE.findall(back)))
        """The fields that each side gives to a script or a voice."""
        self.scripted = bool(_SCRIPT_OR_VOICE.search(front))
        ornaments = _SCRIPT_OR_VOICE, _DECORATION, _WORDS_IN_STYLE
        self.decorated = any(each.search(css + front + back) for each in ornaments)
        css += "".join(re.findall(r"(?is)<style[^<>]*>([^<]*)", front))
        self.hiding = hiding_selectors(css, front)
        self.reveals = bool(re.search(r"(?i)<style|<script|class=", back)) and "FrontSide" in back
        """Whether the back may show what the front hides."""
        front, back = _undecorated(front), _undecorated(back)
        back = _without_copy(back, front)
        if re.search(r"display\s*:\s*(?:block|flex|grid|inline-)", css):  # it may set spans apart
            front, back = (side.replace("</span><span", "</span> <span") for side in (front, back))
        self.front = _pieces(front)
        asked = [piece for piece in self.front if "cloze" in piece.filters]
        self.back = [piece for piece in _pieces(back) if piece not in asked]
        self.clozes = [piece.name for piece in asked]
        self.differs_by_deletion = bool(re.search(r"\{\{\s*[#^]\s*c\d+\s*\}\}", front + back))


def _with_usual_delimiters(template: str) -> str:
    if not template.lstrip().startswith(_OTHER_DELIMITERS):
        return template
    template = template.lstrip().removeprefix(_OTHER_DELIMITERS)
    return re.sub("<%([^%]*)%>", r"{{\1}}", template.replace("{", "&#123;"))


def _fields_in(template: str) -> list[str]:
    return list(dict.fromkeys(piece.name for piece in _pieces(template) if not piece.sign))


def _undecorated(template: str) -> str:
    """Without scripts, speech, logos, buttons and the row of tags, which the card has as tags."""
    template = _DECORATION.sub("", _SCRIPT_OR_VOICE.sub("", re.sub(f"(?is){UNSEEN}", "", template)))
    untagged = re.sub(r"\{\{(?:[\w:]*:)?Tags\}\}", "", template)
    return (untagged if _fields_in(untagged) else template).strip()


def _without_copy(back: str, front: str) -> str:
    """Without the front at its start, however that is spaced, unless it goes on as a sentence."""
    unspaced = "".join(front.split())
    if not "".join(back.split()).startswith(unspaced):
        return back
    rest = re.sub(rf"\A(?:\s*\S){{{len(unspaced)}}}", "", back)
    return back if re.match(r"[^<\n]*\w", rest) else rest


def _pieces(template: str) -> list[TemplatePiece]:
    pieces, end = [], 0
    for found in _BRACED.finditer(template):
        *filters, name = (word.strip() for word in found[2].split(":"))
        kept = tuple(word for word in filters if word not in ("", "edit"))
        pieces.append(TemplatePiece("=", template[end : found.start()]))
        pieces.append(TemplatePiece(found[1], name, kept))
        end = found.end()
    pieces.append(TemplatePiece("=", template[end:]))
    return [piece for piece in pieces if piece != TemplatePiece("=", "")]


def is_blank(html: str) -> bool:
    return bool(_BLANK.fullmatch(html))


def fill(
    pieces: list[TemplatePiece], fields: Mapping[str, str], numbers: Collection[int], is_front: bool
) -> Filled:
    """The deletions with these `numbers` are marked."""
    side = Filled("")
    parts, size = [], 0
    skipped = 0  # the conditions that are open, from the first that failed
    for piece in pieces:
        sign, name, filters = piece
        if skipped:
            skipped += {"#": 1, "^": 1, "/": -1}.get(sign, 0)
        elif sign == "=":
            parts.append(name)
        elif sign:
            failing_sign = "#" if is_blank(fields.get(name, "")) else "^"
            skipped = int(sign == failing_sign)
        elif (html := fields.get(name)) and size < MAX_HTML and not is_blank(html):
            if filters:
                html = _filtered(html, filters, numbers)
            size += len(html)
            if is_front and "type" in filters:
                side.typed = None if "cloze" in filters else piece
            elif is_front and "hint" in filters:
                side.hints.append(html)
            elif html:
                parts.append(html)
                side.shown.append(name)
    side.html = "".join(parts)
    return side


def _filtered(html: str, filters: tuple[str, ...], numbers: Collection[int]) -> str:
    """Filters that add-ons supply change nothing, as in an Anki without them."""
    if "cloze" in filters and numbers:
        html = deletions.marked(html, numbers)
    for name in reversed(filters):
        if name in _READING_FILTERS:
            html = _WITH_READING.sub(_READING_FILTERS[name], html.replace("&nbsp;", " "))
        elif name == "text":
            html = without_tags(html)
        elif name == "cloze-only":
            return ""
    return html
