"""The files to import, read into notes that a deck can hold."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import msgspec

from trainer.deck.catalogue.structure import MAX_TEXT, misfits
from trainer.deck.model.card import WrittenCard
from trainer.display.latex.macros import definitions_in
from trainer.display.markdown.maths_plugin import with_macros_expanded
from trainer.errors import InputError
from trainer.exchange.anki.read import read_package
from trainer.exchange.literals import cleaned
from trainer.exchange.losses import lost_in_tables
from trainer.exchange.markdown.read import read_notes
from trainer.exchange.note import Content, ImportReport, ImportSource, Note
from trainer.exchange.tables.read import read_table


def _read_text(reading: ImportSource) -> Iterator[Note]:
    """Anki and Quizlet give their tables this ending, and so do people their notes."""
    text = reading.text()
    is_notes = not text.startswith("#separator") and re.search(r"(?m)\s:::?\s|^Q: |^\?\??$", text)
    is_table = 2 * len(re.findall(r"(?m)^\S[^\t\n]*\t", text)) > text.count("\n")
    return read_notes(reading) if is_notes and not is_table else read_table(reading)


FORMATS: dict[str, Callable[[ImportSource], Iterator[Note]]] = {
    ".apkg": read_package,
    ".colpkg": read_package,
    ".md": read_notes,
    ".markdown": read_notes,
    ".csv": read_table,
    ".tsv": read_table,
    ".txt": _read_text,
}

_PASSED_OVER = re.compile(r"(?:^|/)(?:\.|logseq/(?:bak|version-files)/)")
"""Hidden files, and the old copies that Logseq keeps."""


def files_in(paths: Sequence[Path]) -> Iterator[tuple[Path, Path]]:
    """Each file to read, and the folder that its deck's name starts from."""
    for path in paths:
        if path.is_dir():
            for file in sorted(path.rglob("*")):
                hidden = _PASSED_OVER.search(file.relative_to(path).as_posix())
                if file.suffix.lower() in FORMATS and file.is_file() and not hidden:
                    yield file, path
        elif not path.is_file():
            raise InputError(f"{path}: there is no such file.")
        elif path.suffix.lower() in FORMATS:
            yield path, path.parent
        else:
            kinds = ", ".join(FORMATS)
            raise InputError(f"{path}: only these kinds of file can be imported: {kinds}.")


def notes_in(reading: ImportSource, was_named: bool) -> list[Note]:
    """An unreadable text file among a folder's is left out. Any other stops the import."""
    reader, report = FORMATS[reading.file.suffix.lower()], reading.report
    sound, source, note = [], reading.source, None
    try:
        for note in reader(reading):
            note.source = "" if note.key else source
            _finish(note, report)
            has_sides = note.content.get("question", "").strip() and "answer" in note.content
            if not has_sides and (faults := faults_of(note.content)):
                report.leave_out(faults[0].removesuffix("."), note.place)
            else:
                sound.append(note)
    except InputError as error:
        if was_named or reader is read_package:
            raise
        report.leave_out("a file that cannot be read", error)
        return []
    if note is None:
        report.leave_out("a file in which no card was found", reading.file)
    return sound


def _finish(note: Note, report: ImportReport) -> None:
    """Drop its empty keys, write out its macros and cut what is too long."""
    content, macros = {}, note.macros
    for key, value in note.content.items():
        if value and isinstance(text := value, str):
            value = cleaned(with_macros_expanded(text, macros) if macros else text)
            macros += definitions_in(text)  # a deck's macros hold only on their own side
            if len(value) > MAX_TEXT:
                value = value[: MAX_TEXT - 1] + "…"
                report.leave_out(f"text that is cut at {MAX_TEXT:,} characters", note.place)
            note.lost += lost_in_tables(text)
        if value:
            content[key] = value
    note.content = content


def faults_of(content: Content) -> list[str]:
    """What would keep a card with these keys out of its deck."""
    keys = content.keys() & {"type", "question", "answer", "solution"}
    written = {"id": "card", "question": ""} | {key: content[key] for key in keys}
    try:
        card = msgspec.convert(written, WrittenCard)
    except msgspec.ValidationError as error:
        return [str(error)]
    return [message for _, message in misfits(card, content)]


def distinct(notes: list[Note], report: ImportReport) -> list[Note]:
    """Of two packages with one note, the later has its text, and both give their reviews."""
    kept: dict[object, Note] = {}
    for note in notes:
        identity = note.key or (note.deck, *note.sides)
        first = kept.setdefault(identity, note)
        if first is note:
            continue
        if not (note.key and note.histories):
            report.leave_out("a copy of an earlier card", note.place)
            continue
        first.content, first.lost = note.content, note.lost
        for sibling, history in note.histories.items():
            earlier = first.histories.get(sibling, history)
            history.reviews = sorted({*earlier.reviews, *history.reviews})
            first.histories[sibling] = history
    return list(kept.values())
