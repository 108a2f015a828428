"""CSV and TSV of front, back and tags, from Anki, Quizlet, a spreadsheet or `trainer export`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, zip_longest

from trainer.exchange.anki import deletions
from trainer.exchange.anki.faces import Faces
from trainer.exchange.anki.template import Sides
from trainer.exchange.links import Links
from trainer.exchange.markup import text_as_html
from trainer.exchange.note import ImportSource, Note, digest, tags_from
from trainer.exchange.tables import columns
from trainer.system.tables import Row, lines_of, rows_of

_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_SETTING = re.compile(
    r'(?i)[,;\s]*?"?(?:#(separator|html|tags|deck|notetype|columns|if matches|\w+ column):|(sep)=)'
    r"(.*)\n?"
)
"""A line such as `#html:true` above the rows, which a spreadsheet may have quoted."""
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
    settings.setdefault("html", str(bool(_HTML.search(text))))
    separator, lines = _separator(text, settings.get("separator", "")), list(lines_of(text))
    roles, rows = _under_any_header(list(_split(text, separator, first_line)), reading)
    # Unless the file says what its columns are, a comma in a cell's text may look like one more.
    is_sure = roles or separator == "\t" or any(name.endswith(" column") for name in settings)
    roles = roles or columns.unheaded([row for _, row in rows], settings)
    usual = len(roles) if is_sure else min({len(row) for _, row in rows} - {1}, default=2)
    links, deck = Links(reading), reading.deck
    for done, (line, row) in enumerate(rows):
        reading.advance(done, len(rows))
        typed, is_wide = lines[line - first_line], any(map(str.strip, row[usual:]))
        if is_wide or (not is_sure and _ends_in_text(typed, separator)):
            row = _whole(row, usual if is_wide else 2, typed, separator)
            reason = "a comma may have parted its text, so check its back and its tags"
            reading.report.remark(reason, reading.place(line))
        note = _note(_by_role(roles, row), settings, links)
        note.place, note.deck = reading.place(line), note.deck or deck
        if note.content["question"] and note.content.get("answer") != "":
            yield note
        else:
            side = "back" if note.content["question"] else "front"
            reading.report.leave_out(f"a row that has no {side}", note.place)


def _under_any_header(rows: list[Row], reading: ImportSource) -> tuple[list[str], list[Row]]:
    """The roles that a header gives the columns, and the rows below it. Titles may be above it."""
    for at, (line, row) in enumerate(rows[:10]):
        if roles := columns.headed(row):
            return roles, rows[at + 1 :]
        if sum(map(bool, row)) > 1:
            if columns.names_languages(row):
                reading.report.leave_out("a row that names the languages", reading.place(line))
                return [], rows[at + 1 :]
            break
    return [], rows


def _by_role(roles: list[str], row: list[str]) -> dict[str, str]:
    """Cells that share a role stand one below another, and options below their question."""
    cells = dict.fromkeys(roles, "")
    for role, cell in zip_longest(roles, row, fillvalue=""):
        if role.startswith("(") and cell.strip():
            role, cell = "front", f"{role} {cell}"
        cells[role] = f"{cells.get(role, '')}\n{cell}".strip()
    return cells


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


def _note(cells: dict[str, str], settings: dict[str, str], links: Links) -> Note:
    is_ours = cells.keys() >= set(columns.OUR_COLUMNS)
    note = _as_exported(cells, links) if is_ours else _converted(cells, settings, links)
    words = f"{settings.get('tags', '')} {cells.get('tags', '')}"
    note.content["tags"] = tags_from(re.split("[,;]" if re.search("[,;]", words) else " ", words))
    if deck := cells.get("deck") or settings.get("deck"):
        note.deck = tuple(deck.split("::"))
    if guid := cells.get("guid") or (is_ours and cells["card"]):
        note.key = digest(guid)
    return note


def _as_exported(cells: dict[str, str], links: Links) -> Note:
    front, back = links.relinked(cells["front"]), links.relinked(cells["back"])
    if cells["type"] == "cloze":
        return Note({"type": "cloze", "question": front, "solution": back})
    kind = "text" if cells["type"] == "text" else ""
    return Note({"type": kind, "question": front, "answer": back})


def _converted(cells: dict[str, str], settings: dict[str, str], links: Links) -> Note:
    def html(text: str) -> str:
        is_html = settings["html"].lower().startswith("true")
        return text.replace("\n", "<br>") if is_html else text_as_html(text)

    front, back, rest = (cells.get(role, "") for role in ("front", "back", ""))
    kind = (cells.get("notetype") or settings.get("notetype", "")).lower()
    is_reversed = "reversed" in kind
    if "optional" in kind:  # the third field says whether there is a reverse
        is_reversed, rest = is_reversed and bool(rest), ""
    if numbers := deletions.numbers(front):
        fields = {"front": html(front), "back": html(f"{back}\n{rest}".strip())}
        if note := Faces(fields, links).cloze(_CLOZE, {}, numbers):
            return note
    note = Faces({}, links).from_html(html(front), html(back), html(rest))
    note.content["reversed"] = is_reversed
    return note
