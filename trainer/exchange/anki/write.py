"""An Anki package. Its notes' GUIDs come from the cards' names, so Anki updates them in place."""

import itertools
import json
import re
import sqlite3
import time
import zipfile
from collections.abc import Sequence
from contextlib import closing, suppress
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import genanki
from markdown_it.renderer import RendererHTML

from trainer.deck.model import cloze
from trainer.display.markdown.blocks import is_one_line, parser
from trainer.exchange.flat_cards import FlatCard
from trainer.exchange.media import kind_of, self_contained
from trainer.exchange.note import digest, tags_from
from trainer.system.files import file_inside, write_text
from trainer.system.folders import cache_folder

_CSS = ".card { font: 20px/1.4 sans-serif; max-width: 40em; margin: 1em auto; padding: 0 1em }"
_HINT = "{{hint:Hint}}"
_SOLUTION = "{{#Solution}}<div>{{Solution}}</div>{{/Solution}}"


def _model(name: str, fields: str, *templates: tuple[str, str], kind: int = 0) -> Any:
    return genanki.Model(
        int(digest(name, 10), 16),
        name,
        [{"name": field} for field in fields.split()],
        [
            {"name": f"Card {number}", "qfmt": front, "afmt": back + _SOLUTION}
            for number, (front, back) in enumerate(templates, 1)
        ],
        _CSS,
        kind,
    )


def _asking(front: str, back: str) -> tuple[str, str]:
    """One note type serves flash and text cards, so that a change of type updates the note."""
    typed = "{{#Typed}}{{type:" + back + "}}{{/Typed}}"
    shown = "{{^Typed}}{{" + back + "}}{{/Typed}}"
    return "{{" + front + "}}" + typed, "{{" + front + "}}<hr id=answer>" + typed + shown


_FORWARD, _BACKWARD = _asking("Front", "Back"), _asking("Back", "Front")
_BASIC = _model(
    "trainer",
    "Front Back Solution Hint Reversed Typed",
    (_FORWARD[0] + _HINT, _FORWARD[1]),
    ("{{#Reversed}}" + _BACKWARD[0] + "{{/Reversed}}", _BACKWARD[1]),
)
_CLOZE = _model(
    "trainer cloze", "Text Solution Hint", ("{{cloze:Text}}" + _HINT, "{{cloze:Text}}"), kind=1
)
_PLAIN = re.compile(r"(?:(?!\d+[.)])[^\W_](?:[^\W_]|[ ,.;?!'()/-])*+(?<! ))?")  # needs no parser
_OPEN, _COLONS, _SOUND, _CLOSE = "\ufdd6\ufdd7\ufdd8\ufdd9"
_MARKS = {_OPEN: "{{", _COLONS: "::", _SOUND: "[sound:", _CLOSE: "}}"}
"""Noncharacters stand for the Anki syntax that is meant, while a field is rendered."""
_ANKI_SYNTAX = re.compile(
    r":(?=:)|(?<=:):|\{(?=\{c\d)|\[(?=sound:|/?latex\]|/?\$\$?\]|/?anki:|\[type:)"
)
"""Text that Anki would take for its own syntax, and so is written as an entity."""


def write_package(cards: Sequence[FlatCard], file: Path, titles: dict[str, str]) -> list[str]:
    """`titles` has each deck's. Gives a message for each picture or sound that is not found."""
    html, decks = _Html(), {}
    for position, card in enumerate(cards):
        if card.source.deck not in decks:
            title = titles[card.source.deck].replace(" / ", "::")
            decks[card.source.deck] = genanki.Deck(int(digest(card.source.deck, 10), 16), title)
        decks[card.source.deck].add_note(_note(card, html, position))
    with closing(sqlite3.connect(":memory:")) as db:
        now = _stamp()
        ids = itertools.count(now * 1000 - 3 * len(cards))
        genanki.Package(list(decks.values())).write_to_db(db.cursor(), now, ids)
        db.commit()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as package:
            package.writestr("collection.anki2", db.serialize())
            package.writestr("media", json.dumps(dict(enumerate(html.media))))
            for index, path in enumerate(html.media.values()):
                if path.suffix == ".svg":
                    package.writestr(str(index), self_contained(path))
                else:
                    package.write(path, str(index), zipfile.ZIP_STORED)
    return html.missing


def _stamp() -> int:
    """Anki updates a note only from a later second, so no two exports may share one."""
    last = cache_folder() / "last-export"
    now = int(time.time())
    with suppress(OSError, ValueError):
        now = max(now, min(int(last.read_text()) + 1, now + 60))
    with suppress(OSError):
        write_text(last, str(now))
    return now


def _note(card: FlatCard, html: "_Html", position: int) -> Any:
    def field(text: str) -> str:
        return html.of(text, Path(card.source.file).parent)

    rest = [field(card.solution), "<br>".join(map(field, card.hints))]
    if card.type == "cloze":
        model, fields = _CLOZE, [field(_marked(card.front)), *rest]
    else:
        asked = card.back + card.front if card.source.reversed else card.back
        typed = card.type == "text" and not re.search(r"[$\n]|!\[", asked)
        flags = ["y" if flag else "" for flag in (card.source.reversed, typed)]
        model, fields = _BASIC, [field(card.front) or "…", field(card.back), *rest, *flags]
    guid = genanki.guid_for(card.name)
    note = genanki.Note(model, fields, tags=tags_from(card.source.tags), guid=guid, due=position)
    numbers = [1, 2] if card.source.reversed else [1]
    if card.type == "cloze":
        numbers = [int(name[1:]) for name in cloze.siblings(card.front)] or [1]
    note.cards = [genanki.Card(max(number - 1, 0)) for number in numbers]
    return note


def _marked(text: str, depth: int = 0) -> str:
    """Anki ends a deletion's text at the first `}}` or `::`, so its true parts are marked."""
    outermost = cloze.deletions(text, cloze.MAX_DEPTH - 1) if depth < cloze.MAX_DEPTH else ()
    for each in reversed(list(outermost)):
        parts = [each.sibling, _marked(each.text, depth + 1), *filter(None, [each.hint])]
        text = f"{text[: each.start]}{_OPEN}{_COLONS.join(parts)}{_CLOSE}{text[each.end :]}"
    return text


class _Html(RendererHTML):
    """Markdown as an Anki field, with MathJax's delimiters and Anki's flat list of media."""

    def __init__(self) -> None:
        super().__init__()
        self.media: dict[str, Path] = {}
        self.missing: list[str] = []

    def of(self, text: str, folder: Path) -> str:
        if _PLAIN.fullmatch(text):
            return text
        parse = parser().parseInline if is_one_line(text) else parser().parse
        html = self.render(parse(text.strip("\n")), parser().options, {"folder": folder}).strip()
        if html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1:
            html = html[3:-4]
        html = _ANKI_SYNTAX.sub(lambda found: f"&#{ord(found[0])};", html)
        if _OPEN in html:
            html = re.sub(rf"\}}(?=[}}{_CLOSE}])", "} ", html)
        for mark, syntax in _MARKS.items():
            html = html.replace(mark, syntax)
        return html

    def math_inline(self, tokens: Any, index: int, *_: Any) -> str:
        return rf"\({escape(tokens[index].content, quote=False)}\)"

    def math_block(self, tokens: Any, index: int, *_: Any) -> str:
        return rf"\[{escape(tokens[index].content, quote=False)}\]"

    math_inline_double = math_block

    def image(self, tokens: Any, idx: int, options: Any, env: Any) -> str:
        source, label = unquote(tokens[idx].attrs["src"]), escape(tokens[idx].content)
        if re.match("https?://", source):
            return f'<img src="{escape(tokens[idx].attrs["src"])}" alt="{label}">'
        file = file_inside(env["folder"], source)
        if not (file and kind_of(source)):
            self.missing.append(
                f"{env['folder'] / source}: no such picture or sound beside its deck."
            )
            return label
        name = re.sub(r'[][<>:"/?*^\\|&%#]', "_", file.name)
        if self.media.setdefault(name, file) != file:
            name = f"{digest(str(file), 6)}-{name}"
            self.media[name] = file
        is_picture = kind_of(name) == "picture"
        return f'<img src="{name}" alt="{label}">' if is_picture else f"{_SOUND}{name}]"
