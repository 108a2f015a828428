"""Cards in Markdown notes, as Obsidian's spaced repetition, hashcards and repeater write them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from trainer.exchange.links import Links
from trainer.exchange.markdown import syntax
from trainer.exchange.markdown.lines import Line, lines_of
from trainer.exchange.media import kind_of
from trainer.exchange.note import (
    Content,
    History,
    ImportSource,
    Note,
    Schedule,
    siblings,
    tags_from,
)

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n((?![QC]:)[\w\"' -]+[:=].*?)\n\1[ \t]*(?:\n|\Z)", re.S
)
_TAG = r"#(?!\d+\b)[\w/-]+"
_ONLY_TAGS = re.compile(rf"(?:(?i:tags):+)?(?:\s*{_TAG},?)++\s*")
_TAGS_AT_ENDS = re.compile(rf"\A(?:{_TAG}[ \t]+)+|(?<![ \t])(?:[ \t]+{_TAG}){{1,30}}[ \t]*\Z")
_DECK_TAG = re.compile(r"(?<!\S)#flashcards(?:/[\w/-]*)?(?!\S) ?", re.IGNORECASE)
_SCHEDULE = re.compile(r"(\d{4}-\d\d-\d\d)[^,!]*,(\d{1,5})[.\d]*,(\d{1,4})")
_ASKS = re.compile(r"[?？؟][\W_]*(?:\([^()]*\)[\W_]*)?\Z")
_FIELD = re.compile(r"[ \t-]*+([\w -]*\w):: ")
_USUAL_FIELDS = re.compile(
    r"(?i)alias(?:es)?|author|card-.*|collapsed|created|date|id|links?|modified|parent|related"
    r"|source|status|title|topics?|type|up|updated|url"
)
_NEVER_REVIEWED = "2000-01-01"
_EXTENSION = re.compile(r"(!?)\[\[([^][|\n]+)(?:\|([^][\n]*))?\]\]|<br ?/?> ?\n?")


def read_notes(reading: ImportSource) -> Iterator[Note]:
    text, links = reading.text().replace("\xa0", " "), Links(reading)
    matter = _FRONT_MATTER.match(text)
    start = matter.end() if matter else 0
    name, own_tags = _properties(matter[2]) if matter else ("", [])
    lines = list(lines_of(text[start:], text.count("\n", 0, start) + 1))
    context = _Context((name,) if name else reading.deck, own_tags)
    tagged: list[Line] = []
    for index, line in enumerate(lines):
        if _ONLY_TAGS.fullmatch(line.mask) or (
            line.mask[:2] == "# " and _DECK_TAG.search(line.mask)
        ):
            tagged.append(line)
            lines[index] = Line(line.number, "", "")
    _drop_fields(lines, reading)
    cards = list(syntax.cards(lines, lambda number: f"{reading.file}:{number}", reading.report))
    if tagged and cards and tagged[0].number > cards[-1].front.number:
        context.take(" ".join(line.mask for line in tagged))  # at the foot, they are for it all
    tagged.reverse()
    for done, card in enumerate(cards):
        reading.advance(done, len(cards))
        while tagged and tagged[-1].number < card.front.number:
            context.take(tagged.pop().mask)
        yield _note(card, context, links, f"{reading.file}:{card.front.number}")


def _drop_fields(lines: list[Line], reading: ImportSource) -> None:
    """`author:: Darwin` is Dataview's or Logseq's, unless the note writes cards that way too."""
    keys = {i: found[1] for i, line in enumerate(lines) if (found := _FIELD.match(line.mask))}
    if all(map(_USUAL_FIELDS.fullmatch, keys.values())):
        for index in keys:
            number = lines[index].number
            reading.report.leave_out("a property such as author::", f"{reading.file}:{number}")
            lines[index] = Line(number, "", "")


class _Context:
    """The deck and tags that hold for the cards that follow."""

    def __init__(self, deck: tuple[str, ...], tags: list[str]) -> None:
        self.usual = self.deck = deck
        self.always: list[str] = []
        self.take(" ".join(f"#{tag}" for tag in tags))
        self.always = self.tags

    def take(self, text: str) -> None:
        self.deck, self.tags = self.within(text, self.always)

    def within(self, text: str, tags: list[str]) -> tuple[tuple[str, ...], list[str]]:
        named = _DECK_TAG.search(text)
        deck = (
            tuple(filter(None, named[0].strip().split("/")[1:])) or self.usual
            if named
            else self.deck
        )
        return deck, tags_from([*tags, *re.findall(_TAG, _DECK_TAG.sub("", text))])


def _properties(matter: str) -> tuple[str, list[str]]:
    """The deck's name in hashcards' TOML, and the tags in Obsidian's YAML."""
    name = re.search(r"""(?m)^name *= *(["'])(.+)\1""", matter)
    listed = re.search(r"(?mi)^tags? *[:=](.*(?:\n[ \t]*- .*)*)", matter)
    return name[2] if name else "", re.findall(r"\w[\w/-]*", listed[1]) if listed else []


def _note(card: syntax.Found, context: _Context, links: Links, place: str) -> Note:
    sides, words = [], []
    for side in (card.front, card.back):
        words += _DECK_TAG.findall(side.mask)
        side = side.without(_DECK_TAG)
        if (bare := side.without(_TAGS_AT_ENDS)).text.strip() and not _ONLY_TAGS.fullmatch(
            side.mask
        ):
            words += _TAGS_AT_ENDS.findall(side.mask)
            side = bare
        sides.append(links.relinked(_without_extensions(side)).strip())
    deck, tags = context.within(" ".join(words), context.tags)
    content: Content
    if card.cloze:
        content = {"type": "cloze", "question": sides[0], "solution": sides[1], "tags": tags}
    else:
        both = card.reversed and not _ASKS.search(sides[0][-200:])
        content = {"question": sides[0], "answer": sides[1], "reversed": both, "tags": tags}
    histories = {}
    for sibling, (due, days, ease) in zip(
        siblings(content), _SCHEDULE.findall(card.comment), strict=False
    ):
        with suppress(ValueError):
            if _NEVER_REVIEWED < due < "2200":
                schedule = Schedule(date.fromisoformat(due), max(1, int(days)), int(ease) / 100)
                histories[sibling] = History(schedule=schedule)
    return Note(place, deck, content, histories=histories)


def _without_extensions(side: Line) -> str:
    """Obsidian's wiki links and `<br>`, as plain Markdown."""

    def plain(found: re.Match[str]) -> str:
        if side.mask[found.start()] != found[0][0]:
            return found[0]
        if not found[2]:
            return " " if side.mask.lstrip().startswith("|") else "  \n"
        if found[1] and kind_of(found[2]):
            return f"![](<{found[2]}>)"
        return found[3] or found[2]

    return _EXTENSION.sub(plain, side.text)
