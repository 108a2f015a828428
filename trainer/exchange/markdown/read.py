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
from trainer.exchange.markdown.lines import NoteLine, front_matter, joined, lines_of
from trainer.exchange.markdown.syntax import FoundCard, Scanner
from trainer.exchange.markup import as_list_if_bulleted, from_html
from trainer.exchange.media import kind_of
from trainer.exchange.note import ImportSource, Note, siblings, tags_from
from trainer.system.text import read_text

_TAG = r"#(?:(?!\d+\b)[\w/-]+|\[\[[^][\n]+\]\])"
_ONLY_TAGS = re.compile(rf"(?:(?i:tags):+)?(?:\s*{_TAG},?)++\s*")
_LAST_TAGS = re.compile(rf"(?<![ \t])(?:[ \t]+{_TAG}){{1,30}}[ \t]*\Z")
_FIRST_OR_LAST_TAGS = re.compile(rf"\A(?:{_TAG}[ \t]+)+|{_LAST_TAGS.pattern}")
_DECK_TAG = re.compile(r"(?<!\S)#flashcards(?:/[\w/-]*)?(?!\S) ?", re.IGNORECASE)
_SCHEDULE = re.compile(r"(\d{4}-\d\d-\d\d)[^,!]*,(\d{1,5})[.\d]*,(\d{1,4})")
_ASKS = re.compile(r"[?？؟][\W_]*(?:\([^()]*\)[\W_]*)?\Z")
_FSRS = re.compile(r"fsrs,([^,]*),([\d.]+),([\d.]+),([\d.]+)(?:,[^,]*){4},([\dTZ:.+-]*\w)?")
_WIKI_LINK = re.compile(r"(?P<embed>!?)\[\[(?P<target>[^][|\n]+?)(?:\\?\|(?P<label>[^][\n]*))?\]\]")
_FROM_ELSEWHERE = re.compile(r"!\[\[([^][|\n]+)|\(\(([\da-f-]{36})\)\)|(\[\^\w+\])(?!:)")
"""An embedded note, a block of Logseq's or a footnote."""
_HTML = re.compile(
    r"(?s)<img\b[^<>]*\bsrc=[^<>]*>|<(b|strong|i|em|u|mark|span|font|kbd|code|div|p|s|del|su[bp])"
    r"(?: [^<>]*)?>(?:(?!</?\1\b).)++</\1>"
)
_SOFT_BREAK = re.compile(r"(?<=[^\s|\\]) ?\n(?![ \t]*(?:[-*+] |\d+[.)] |[|\n]|$))")
"""A line's end that Markdown would show as a space."""
_FENCES = tuple(map(protected, ("```", "~~~", "$$")))


def read_notes(reading: ImportSource) -> Iterator[Note]:
    text, links = reading.text().replace("\xa0", " "), Links(reading)
    if reading.file.stem.endswith(".excalidraw"):
        return
    matter, start = front_matter(text)
    name, for_all = _properties(matter)
    lines = list(lines_of(text[start:], text.count("\n", 0, start) + 1))
    tagged = [line for line in reversed(lines) if _names_tags(line.text)]
    cards = list(_cards(_emptied(lines, {line.number for line in tagged}), reading))
    above, usual = "", (name,) if name else reading.deck
    deck = _deck_named(for_all, usual) or usual
    if tagged and cards and tagged[-1].number > cards[-1].number:
        tagged = [NoteLine(0, joined(reversed(tagged)))]  # at the foot, they are for the whole note
    shared = reading.root / "macros.tex"  # where hashcards keeps them
    macros = definitions_in((read_text(shared, str(shared)) if shared.is_file() else "") + text)
    for done, card in enumerate(cards):
        reading.advance(done, len(cards))
        while tagged and tagged[-1].number < card.number:
            above = tagged.pop().text
            deck = _deck_named(above, usual) or deck
        own = _take_tags(card)
        note = _note(card, links)
        note.place, note.macros = reading.place(card.number), macros
        note.deck = _deck_named(own, usual) or deck
        tags = re.findall(_TAG, _DECK_TAG.sub("", f"{for_all} {above} {own}"))
        note.content["tags"] = tags_from(tags)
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


def _deck_named(tags: str, usual: tuple[str, ...]) -> tuple[str, ...] | None:
    """`#flashcards` alone names the usual one."""
    named = _DECK_TAG.search(tags)
    return (tuple(filter(None, named[0].strip().split("/")[1:])) or usual) if named else None


def _properties(matter: str) -> tuple[str, str]:
    """The deck's name in hashcards' TOML, and the tags in Obsidian's YAML."""
    name = re.search(r"""(?m)^name *= *(["'])(.+)\1""", matter)
    listed = re.search(r"(?mi)^tags? *[:=](.*(?:\n[ \t]*- .*)*)", matter)
    tags = re.findall(r"\w[\w/-]*", listed[1]) if listed else []
    return name[2] if name else "", " ".join(f"#{tag}" for tag in tags)


def _take_tags(card: FoundCard) -> str:
    """Take them off its ends, unless they are all that a side has."""
    sides, tags = [], _DECK_TAG.findall(f"{card.front} {card.back}")
    for side, at_ends in (card.front, _FIRST_OR_LAST_TAGS), (card.back, _LAST_TAGS):
        side = _DECK_TAG.sub("", side)
        if not _ONLY_TAGS.fullmatch(side):
            tags += at_ends.findall(side)
            side = at_ends.sub("", side)
        sides.append(side)
    card.front, card.back = sides
    return " ".join(tags)


def _note(card: FoundCard, links: Links) -> Note:
    front, back = (_as_plain_markdown(side, links) for side in (card.front, card.back))
    both_ways = card.reversed and not _ASKS.search(front[-200:])
    note = Note({"question": front, "answer": back, "reversed": both_ways})
    if card.cloze:
        note.content = {"type": "cloze", "question": front, "solution": back}
    names = map("".join, _FROM_ELSEWHERE.findall(f"{card.front} {card.back}"))
    note.lost = [f"the contents of {restored(name)}" for name in names if not kind_of(name)]
    if card.schedule:
        entries = re.split("!(?!-)", card.schedule.removeprefix("<!--SR:").removeprefix("!"))
        note.histories = dict(zip(siblings(note.content), map(_history, entries), strict=False))
    return note


def _history(entry: str) -> CardHistory:
    """From one sibling's part of Obsidian's comment, as either of its schedulers writes it."""
    with suppress(ValueError, OverflowError):
        if (found := _FSRS.match(entry)) and _is_a_due_day(found[1]) and float(found[3]) > 0:
            due, days, stability, difficulty, seen = found.groups()
            memory = {"stability": min(float(stability), MAX_DAYS)}
            memory["difficulty"] = min(float(difficulty), 10)
            at = int(datetime.fromisoformat(seen).timestamp() * 1000) if seen else None
            at = at if at and EARLIEST < at < time() * 1000 else None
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

    def unlinked(link: re.Match[str]) -> str:
        is_picture = link["embed"] and kind_of(link["target"])
        return f"![](<{link['target']}>)" if is_picture else link["label"] or link["target"]

    def converted(html: re.Match[str]) -> str:
        """A picture is left for `relinked`, which must meet each once."""
        text = restored(html[0]) if "<img" in html[0] else html[0]
        return from_html(text, lambda source, label: f"![{label}](<{source}>)")

    def hardened(end: re.Match[str]) -> str:
        is_before_block = end.string.startswith(_FENCES, end.end())
        return end[0] if is_before_block or end.string.endswith(_FENCES, 0, end.start()) else "  \n"

    side = _HTML.sub(converted, _SOFT_BREAK.sub(hardened, _WIKI_LINK.sub(unlinked, side)))
    side = re.sub(r"<br ?/?> *\n?", " " if side.lstrip().startswith("|") else "  \n", side)
    text = links.relinked(restored(side)).strip()
    return text if "\n" in text else as_list_if_bulleted(text)
