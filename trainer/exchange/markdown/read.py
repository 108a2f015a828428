"""Cards in Markdown notes, as Obsidian, Logseq, hashcards and repeater write them."""

import re
from collections.abc import Container, Iterator
from contextlib import suppress
from datetime import date, datetime
from operator import attrgetter
from time import time

from trainer.display.latex.macros import definitions_in
from trainer.exchange.history import EARLIEST, MAX_DAYS, CardHistory, due_seed
from trainer.exchange.links import Links
from trainer.exchange.literals import protected, restored
from trainer.exchange.markdown import outline
from trainer.exchange.markdown.embeds import Embeds
from trainer.exchange.markdown.lines import NoteLine, front_matter, joined, lines_of
from trainer.exchange.markdown.syntax import FoundCard, Scanner
from trainer.exchange.markup import as_list_if_bulleted, from_html
from trainer.exchange.media import kind_of
from trainer.exchange.note import Content, ImportSource, Note, siblings, tags_from
from trainer.exchange.pictures import source_of
from trainer.system.text import read_text

_TAG = r"#(?:(?!\d+\b)[\w/-]+|\[\[[^][\n]+\]\])"
_ONLY_TAGS = re.compile(rf"(?:(?i:tags):+)?(?:\s*{_TAG},?)++\s*")
_LAST_TAGS = re.compile(rf"(?<![ \t])(?:[ \t]+{_TAG}){{1,30}}[ \t]*\Z")
_FIRST_OR_LAST_TAGS = re.compile(rf"\A(?:{_TAG}[ \t]+)+|{_LAST_TAGS.pattern}")
_DECK_TAG = re.compile(r"(?<!\S)#flashcards(?:/[\w/-]*)?(?!\S) ?", re.IGNORECASE)
_SCHEDULE = re.compile(r"(\d{4}-\d\d-\d\d)[^,!]*,(\d{1,5})[.\d]*,(\d{1,4})")
_ASKS = re.compile(r"[?？؟][\W_]*(?:\([^()]*\)[\W_]*)?\Z")
_FSRS = re.compile(r"fsrs,([^,]*),([\d.]+),([\d.]+),([\d.]+)(?:,[^,]*){4},([\dTZ:.+-]*\w)?")
_EXTENSION = re.compile(
    r"""(?P<embed>!?) \[\[ (?P<target>[^][|\n]+?) (?:\\?\|(?P<label>[^][\n]*))? \]\]
    | (?P<html> <img\b[^<>]*\bsrc=[^<>]*> | <(?P<script>su[bp])>[^<>]*</(?P=script)> )
    | <(?P<tag>b|strong|i|em|u|mark|span|font|kbd|code|div|p|s|del) (?:[ ][^<>]*)? >
        (?P<styled> (?:(?!</?(?P=tag)\b).)++ ) </(?P=tag)>
    | (?P<break> <br[ ]?/?>[ ]?\n? )
    | (?P<soft> (?<=[^\s|\\]) [ ]?\n (?![ \t]*(?:[-*+][ ]|\d+[.)][ ]|[|\n]|$)) )""",
    re.VERBOSE | re.DOTALL,
)
_FENCES = tuple(map(protected, ("```", "~~~", "$$")))
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*", "code": "`", "s": "~~", "del": "~~"}


def read_notes(reading: ImportSource) -> Iterator[Note]:
    text, links = reading.text().replace("\xa0", " "), Links(reading)
    if reading.file.stem.endswith(".excalidraw"):
        return
    matter, start = front_matter(text)
    name, own_tags = _properties(matter)
    lines = list(lines_of(text[start:], text.count("\n", 0, start) + 1))
    context = _Context((name,) if name else reading.deck, own_tags)
    tagged = [line for line in lines if _names_tags(line.text)]
    cards = list(_cards(_emptied(lines, {line.number for line in tagged}), reading))
    if tagged and cards and tagged[0].number > cards[-1].number:
        context.take(joined(tagged))  # at the foot, they are for the whole note
    tagged.reverse()
    shared = reading.root / "macros.tex"  # where hashcards keeps them
    macros = definitions_in((read_text(shared, str(shared)) if shared.is_file() else "") + text)
    embeds = Embeds(reading, text)
    for done, card in enumerate(cards):
        reading.advance(done, len(cards))
        while tagged and tagged[-1].number < card.number:
            context.take(tagged.pop().text)
        note = _note(card, context, links, embeds, reading.place(card.number))
        note.macros = macros
        yield note


def _names_tags(line: str) -> bool:
    return bool(_ONLY_TAGS.fullmatch(line) or (line.startswith("# ") and _DECK_TAG.search(line)))


def _emptied(lines: list[NoteLine], numbers: Container[int]) -> list[NoteLine]:
    return [NoteLine(line.number, "") if line.number in numbers else line for line in lines]


def _cards(lines: list[NoteLine], reading: ImportSource) -> Iterator[FoundCard]:
    properties = outline.properties(lines)
    in_outline = list(outline.outline_cards(lines, properties))
    taken = {lines[at].number for _, positions in in_outline for at in positions}
    for number in sorted(properties.keys() - taken):
        reading.report.leave_out("a property such as author::", reading.place(number))
    cards = Scanner(reading).cards(_emptied(lines, {*properties, *taken}))
    cards += (card for card, _ in in_outline)
    for card in sorted(cards, key=attrgetter("number")):
        if card.front.strip() and (card.cloze or card.back.strip()):
            yield card
        else:
            side = "answer" if card.front.strip() else "question"
            reading.report.leave_out(f"a card that has no {side}", reading.place(card.number))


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
        deck = self.deck
        if named := _DECK_TAG.search(text):
            deck = tuple(filter(None, named[0].strip().split("/")[1:])) or self.usual
        return deck, tags_from([*tags, *re.findall(_TAG, _DECK_TAG.sub("", text))])


def _properties(matter: str) -> tuple[str, list[str]]:
    """The deck's name in hashcards' TOML, and the tags in Obsidian's YAML."""
    name = re.search(r"""(?m)^name *= *(["'])(.+)\1""", matter)
    listed = re.search(r"(?mi)^tags? *[:=](.*(?:\n[ \t]*- .*)*)", matter)
    return name[2] if name else "", re.findall(r"\w[\w/-]*", listed[1]) if listed else []


def _note(card: FoundCard, context: _Context, links: Links, embeds: Embeds, place: str) -> Note:
    sides, words, footnotes, missing = [], [], [], []
    for side, tags_on in (card.front, _FIRST_OR_LAST_TAGS), (card.back, _LAST_TAGS):
        words += _DECK_TAG.findall(side)
        side = _DECK_TAG.sub("", side)
        bare = tags_on.sub("", side)
        if bare.strip() and not _ONLY_TAGS.fullmatch(side):
            words += tags_on.findall(side)
            side = bare
        side = embeds.filled(side)
        footnotes += embeds.footnotes(side)
        missing += embeds.missing(side)
        text = links.relinked(restored(_as_plain_markdown(side, links))).strip()
        sides.append(text if "\n" in text else as_list_if_bulleted(text))
    deck, tags = context.within(" ".join(words), context.tags)
    content: Content
    if card.cloze:
        content = {"type": "cloze", "question": sides[0], "solution": sides[1], "tags": tags}
    else:
        both = card.reversed and not _ASKS.search(sides[0][-200:])
        content = {"question": sides[0], "answer": sides[1], "reversed": both, "tags": tags}
    if footnotes:
        content["solution"] = "\n\n".join([content.get("solution", ""), *footnotes]).strip()
    entries = re.split("!(?!-)", card.schedule.removeprefix("<!--SR:").removeprefix("!"))
    histories = (
        zip(siblings(content), map(_history, entries), strict=False) if card.schedule else ()
    )
    lost = [f"the contents of {restored(name)}" for name in missing]
    return Note(content, lost, place, deck, histories=dict(histories))


def _history(entry: str) -> CardHistory:
    """From one sibling's part of Obsidian's comment, as either of its schedulers writes it."""
    with suppress(ValueError, OverflowError):
        if (found := _FSRS.match(entry)) and _is_a_due_day(found[1]) and float(found[3]) > 0:
            due, days, stability, difficulty, seen = found.groups()
            memory = {"stability": min(float(stability), MAX_DAYS), "difficulty": float(difficulty)}
            at = None
            if seen:
                at = int(
                    max(min(datetime.fromisoformat(seen).timestamp(), time()) * 1000, EARLIEST)
                )
            day = datetime.fromisoformat(due).astimezone().date()
            return CardHistory(others=[due_seed(day, float(days), 2.5, at, memory)])
        if (found := _SCHEDULE.match(entry)) and _is_a_due_day(found[1]):
            day, ease = date.fromisoformat(found[1]), int(found[3]) / 100
            return CardHistory(others=[due_seed(day, int(found[2]), ease, None, {})])
    return CardHistory()


def _is_a_due_day(text: str) -> bool:
    return "2000-01-01" < text < "2200"  # Obsidian gives the first to a card never reviewed


def _as_plain_markdown(side: str, links: Links) -> str:
    """Without wiki links and HTML, and with each line break shown as one, as Obsidian shows it."""

    def plain(found: re.Match[str]) -> str:
        match found.lastgroup:
            case "soft":
                opens = found.string.startswith(_FENCES, found.end())
                closes = found.string.endswith(_FENCES, 0, found.start())
                return found[0] if opens or closes else "  \n"
            case "break":
                return " " if side.lstrip().startswith("|") else "  \n"
            case "html":
                html = restored(found[0])
                source, label = source_of(html) if html.startswith("<img") else ("", "")
                return f"![{label}](<{source}>)" if source else from_html(html, links.embed)
            case "styled":
                mark, inner = _EMPHASIS.get(found["tag"]), _EXTENSION.sub(plain, found["styled"])
                return f"{mark}{inner.strip()}{mark}" if mark else inner
        if found["embed"] and kind_of(found["target"]):
            return f"![](<{found['target']}>)"
        return found["label"] or found["target"]

    return _EXTENSION.sub(plain, side)
