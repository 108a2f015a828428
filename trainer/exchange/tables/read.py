"""CSV and TSV of front, back and tags, from Anki, Quizlet, a spreadsheet or `trainer export`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from trainer.exchange.anki import deletions
from trainer.exchange.anki.faces import Faces
from trainer.exchange.anki.template import Sides
from trainer.exchange.links import Links
from trainer.exchange.markup import text_as_html
from trainer.exchange.note import ImportSource, Note, digest, tags_from
from trainer.system.tables import Row, lines_of, rows_of

OUR_COLUMNS = ("front", "back", "tags", "type", "card")
"""Under this header, which `trainer export` writes, the text is Markdown already."""

_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_SETTING = re.compile(
    r'(?i)[,;\s]*?"?(?:#(separator|html|tags|deck|notetype|columns|if matches|\w+ column):|(sep)=)'
    r"(.*)\n?"
)
_HEADINGS = {
    "front": ("front", "question", "term", "word", "prompt", "q"),
    "back": ("back", "answer", "definition", "meaning", "translation", "a"),
    "tags": ("tags", "tag"),
    "deck": ("deck",),
    "guid": ("guid",),
}
_ROLE_OF = {word: role for role, words in _HEADINGS.items() for word in words}
_HTML = re.compile(
    r"(?i)<br ?/?>|<img [^<>]*src=|</(?:b|i|u|p|div|span|em|strong|su[bp]|li)>|&nbsp;"
)
_PARTED = re.compile(r"\S\n +\S.*|\d\n\d+\b.*")
"""The last character of one cell and, on a new line, a next cell that seems to go on from it."""
_CLOZE = Sides("{{cloze:front}}", "{{back}}")


def read_table(reading: ImportSource) -> Iterator[Note]:
    text, settings, first_line = reading.text(), {}, 1
    while setting := _SETTING.match(text):
        settings[(setting[1] or "separator").lower()] = _unpadded(setting[3])
        text, first_line = text[setting.end() :], first_line + setting[0].count("\n")
    separator, lines = _separator(text, settings.get("separator", "")), list(lines_of(text))
    rows = list(_split(text, separator, first_line))
    header = next((index for index, (_, row) in enumerate(rows[:10]) if _is_header(row)), None)
    if header is not None and all(sum(map(bool, row)) < 2 for _, row in rows[:header]):
        names, rows = [cell.strip().lower() for cell in rows[header][1]], rows[header + 1 :]
        roles = [name if name in OUR_COLUMNS else _ROLE_OF.get(name, "") for name in names]
        usual, may_be_parted = len(roles), False
    else:
        widths = {len(row) for _, row in rows} - {1} or {2}
        roles = _roles(settings, max(widths))
        is_declared = separator == "\t" or any(name.endswith(" column") for name in settings)
        usual, may_be_parted = max(widths) if is_declared else min(widths), not is_declared
    if "html" not in settings:
        settings["html"] = str(bool(_HTML.search(text)))
    table = _Table(reading, settings, ours=set(OUR_COLUMNS) <= set(roles))
    for done, (line, row) in enumerate(rows):
        reading.advance(done, len(rows))
        cells: dict[str, str] = {}
        typed = lines[line - first_line]
        is_wide = any(map(str.strip, row[usual:]))
        if is_wide or (may_be_parted and _ends_in_text(typed, separator)):
            row = _whole(row, usual if is_wide else 2, typed, separator)
            reason = "a comma may have parted its text, so check its back and its tags"
            reading.report.remark(reason, reading.place(line))
        for role, cell in zip([*roles, *[""] * len(row)], row, strict=False):
            cells[role] = f"{cells[role]}\n{cell}".strip() if role in cells else cell.strip()
        yield from table.notes(cells, reading.place(line))


def _unpadded(setting: str) -> str:
    """A spreadsheet pads a line such as `#separator:Comma` with empty cells, and may quote it."""
    return setting.strip(" ").rstrip(',;\t"') or setting.strip(" ")[:1]


def _ends_in_text(line: str, separator: str) -> bool:
    """Whether what would be a row's tags reads as the rest of its back."""
    cells = line.rstrip("\n").split(separator)
    if len(cells) < 3 or '"' in line or cells[1][:1] == " ":
        return False
    return bool(_PARTED.fullmatch(f"{cells[1][-1:]}\n{cells[2]}"))


def _whole(row: list[str], width: int, line: str, separator: str) -> list[str]:
    """A row with those cells beyond a width joined again that a comma in its text has parted.

    That is a comma before a space, as in `Washington, D.C.`, or within a number, as in `1,000`.
    """
    typed = line.rstrip("\n").split(separator)
    if len(row) <= width or [each.strip() for each in typed] != [each.strip() for each in row]:
        return row  # some cells were quoted, so its commas are all meant
    is_spaced = all(cell[:1] == " " for cell in typed[1:])
    for at in reversed(range(width if is_spaced else 1, len(typed))):
        if len(typed) > width and _PARTED.fullmatch(f"{typed[at - 1][-1:]}\n{typed[at]}"):
            typed[at - 1] += separator + typed.pop(at)
    return typed


def _separator(text: str, given: str) -> str:
    """By default the one that splits most rows alike. A tab is never punctuation, so it wins."""

    def agreement(separator: str) -> int:
        widths = [len(row) for _, row in islice(_split(text[:100_000], separator, 1), 200)]
        split = [width for width in widths if width > 1]
        if separator == "\t" and 2 * len(split) >= len(widths):
            return 10**6
        return len(split) + max(Counter(split).values(), default=0)

    return _SEPARATORS.get(given.lower(), given[:1].strip('"')) or max("\t;,", key=agreement)


def _split(text: str, separator: str, first_line: int) -> Iterator[Row]:
    """Without the empty rows."""
    return (row for row in rows_of(text, separator, first_line) if any(map(str.strip, row[1])))


def _is_header(row: list[str]) -> bool:
    return {"front", "back"} <= {_ROLE_OF.get(cell.strip().lower()) for cell in row}


def _roles(settings: dict[str, str], width: int) -> list[str]:
    """Anki numbers its special columns, and the rest are a note's fields."""
    special = {
        value: name.removesuffix(" column")
        for name, value in settings.items()
        if name.endswith(" column")
    }
    fields = iter(["front", "back"] if special else ["front", "back", "tags"])
    return [special.get(str(index + 1)) or next(fields, "") for index in range(width)]


class _Table:
    def __init__(self, reading: ImportSource, settings: dict[str, str], ours: bool) -> None:
        self.reading, self.settings, self.ours = reading, settings, ours
        self.html = settings["html"].lower().startswith("true")
        self.links = Links(reading)

    def notes(self, cells: dict[str, str], place: str) -> Iterator[Note]:
        note = self._as_exported(cells) if self.ours else self._converted(cells)
        content = note.content
        if not content["question"] or content.get("answer") == "":
            side = "back" if content["question"] else "front"
            self.reading.report.leave_out(f"a row that has no {side}", place)
            return
        words = f"{self.settings.get('tags', '')} {cells.get('tags', '')}"
        content["tags"] = tags_from(re.split("[,;]" if re.search("[,;]", words) else " ", words))
        deck = cells.get("deck") or self.settings.get("deck")
        guid = cells.get("guid") or (cells.get("card") if self.ours else "")
        note.deck = tuple(deck.split("::")) if deck else self.reading.deck
        note.place, note.key = place, digest(guid) if guid else ""
        yield note

    def _as_exported(self, cells: dict[str, str]) -> Note:
        front, back = (self.links.relinked(cells.get(side, "")) for side in ("front", "back"))
        if cells.get("type") == "cloze":
            return Note({"type": "cloze", "question": front, "solution": back})
        card_type = "text" if cells.get("type") == "text" else ""
        return Note({"type": card_type, "question": front, "answer": back})

    def _converted(self, cells: dict[str, str]) -> Note:
        front, back, rest = cells.get("front", ""), cells.get("back", ""), cells.get("", "")
        kind = (cells.get("notetype") or self.settings.get("notetype", "")).lower()
        reverse = "reversed" in kind and ("optional" not in kind or bool(rest))
        rest = "" if "optional" in kind else rest
        if numbers := deletions.numbers(front):
            fields = {"front": self._html(front), "back": self._html(f"{back}\n{rest}".strip())}
            if converted := Faces(fields, self.links).cloze(_CLOZE, {}, numbers):
                return converted
        note = Faces({}, self.links).from_html(*map(self._html, (front, back, rest)))
        note.content["reversed"] = reverse
        return note

    def _html(self, text: str) -> str:
        return text.replace("\n", "<br>") if self.html else text_as_html(text)
