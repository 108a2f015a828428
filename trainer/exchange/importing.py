"""Importing files into a folder of decks: all is read and merged before anything changes."""

import re
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import msgspec

from trainer.deck.catalogue.structure import MAX_TEXT, misfits
from trainer.deck.model.card import WrittenCard
from trainer.deck.model.giveaway import blank_gives_away, gives_away
from trainer.display.latex.macros import definitions_in
from trainer.display.markdown.maths_plugin import with_macros_expanded
from trainer.errors import InputError
from trainer.exchange.anki.read import read_package
from trainer.exchange.losses import lost_in_tables
from trainer.exchange.markdown.read import read_notes
from trainer.exchange.markup import cleaned
from trainer.exchange.media import Media
from trainer.exchange.note import (
    GIVEAWAY,
    Content,
    History,
    ImportSource,
    Note,
    Report,
    excerpt,
    siblings,
)
from trainer.exchange.tables.read import read_table
from trainer.exchange.update import import_record
from trainer.exchange.update.deck_folder import Folder, Written
from trainer.exchange.update.events import new_events
from trainer.exchange.update.identity import recognise
from trainer.exchange.update.import_record import ImportedNote, read_import_record
from trainer.exchange.update.merge import merge
from trainer.study.log.event import Event
from trainer.study.scheduling.progress import Progress
from trainer.system.files import replacing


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

GONE = "no longer in its source, and kept until you delete it"
MISREAD = "an earlier version read it as a card, which it is not, so it is suspended"
LOST = "part of a card, which its source shows"
CONFLICT = "a conflict between the source and your own edit, which is kept"

Advance = Callable[[str, int, int], None]
"""Takes the name of a stage, and how much of how much of it is done. Each starts from 0."""


class Import:
    """Call `read`, then `save`. `scratch` is an empty folder on the same disk as `output`."""

    def __init__(self, output: Path, scratch: Path) -> None:
        self.report = Report()
        self.decks: set[str] = set()
        self._imported = read_import_record(output)
        self._folder = Folder(output, self._imported.decks)
        self._media = Media(output, scratch)
        self._histories: list[tuple[str, History]] = []
        self._to_see: list[tuple[str, Written, str, str]] = []
        """A reason, a card, its key and what to say, held until saving has settled the lines."""

    def read(self, paths: Sequence[Path], encoding: str | None, advance: Advance) -> None:
        notes, files, readings = [], dict(_files(paths)), {}
        for file, root in files.items():
            step = partial(advance, f"Reading {file.name}")
            reading = ImportSource(
                file, root, encoding, self._media, self.report, self._siblings, step
            )
            notes += self._read(reading, named=file in paths)
            readings[reading.source] = reading
        notes = list(self._distinct(notes))
        recognise([note for note in notes if note.source], self._imported)
        for done, note in enumerate(notes):
            advance("Merging", done, len(notes))
            self._take(note)
        keys = {note.key for note in notes}
        for key, record in self._imported.notes.items():
            if record.source in readings and key not in keys:
                self._leave(record, readings[record.source])

    def save(self, progress: Progress, advance: Advance) -> None:
        """Write everything. Ctrl+C either changes nothing or waits until all is written.

        The log is written first and the record last, so importing again finishes a killed import.
        """
        files = dict(self._folder.changed_files())
        with ExitStack() as drafts:
            with progress.store.transaction():
                progress.add(self._events(progress, advance))
                files[self._folder.path / import_record.FILE] = msgspec.json.encode(
                    self._imported
                ).decode()
                for file, text in reversed(files.items()):
                    drafts.enter_context(replacing(file)).write_text(text, "utf-8", newline="")
                for interruption in (signal.SIGINT, signal.SIGTERM):
                    signal.signal(interruption, signal.SIG_IGN)
            self._media.commit()
        self.report.counts["media"] = len(self._media)
        for reason, card, key, text in sorted(self._to_see, key=lambda each: each[1].file):
            self.report.remark(
                reason, f"{card.place(key)}: {card.name}: {text}", in_full=reason != GONE
            )

    def _read(self, reading: ImportSource, named: bool) -> list[Note]:
        """An unreadable text file among a folder's is left out. Any other stops the import."""
        reader = FORMATS[reading.file.suffix.lower()]
        notes, source, found = [], reading.source, False
        try:
            for note in reader(reading):
                note.source, found = "" if note.key else source, True
                if self._is_sound(note):
                    notes.append(note)
        except InputError as error:
            if named or reader is read_package:
                raise
            self.report.leave_out("a file that cannot be read", str(error))
            return []
        if not found:
            self.report.leave_out("a file in which no card was found", str(reading.file))
        return notes

    def _is_sound(self, note: Note) -> bool:
        content = note.content = {key: value for key, value in note.content.items() if value}
        macros = note.macros
        for key, text in content.items():
            if isinstance(text, str):
                content[key] = cleaned(with_macros_expanded(text, macros) if macros else text)
                macros += definitions_in(text)  # each side is set on its own here
                if len(text) > MAX_TEXT:
                    content[key] = content[key][: MAX_TEXT - 1] + "…"
                    self.report.leave_out(
                        f"text that is cut at {MAX_TEXT:,} characters", note.place
                    )
                note.lost += lost_in_tables(text)
        has_both_sides = content.get("question", "").strip() and "answer" in content
        faults = [] if has_both_sides else _faults(content)
        for fault in faults[:1]:
            self.report.leave_out(fault.removesuffix("."), note.place)
        return not faults

    def _distinct(self, notes: list[Note]) -> Iterator[Note]:
        """Of two packages with one note, the later has its text, and both give their reviews."""
        first: dict[object, Note] = {}
        for note in notes:
            text = (note.deck, note.content["question"], note.content.get("answer"))
            same = first.setdefault(note.key or text, note)
            if same is not note and note.key and note.histories:
                same.content, same.lost = note.content, note.lost
                for sibling, history in note.histories.items():
                    history.reviews = sorted(
                        {*history.reviews, *same.histories.get(sibling, history).reviews}
                    )
                    same.histories[sibling] = history
            elif same is not note:
                self.report.leave_out("a copy of an earlier card", note.place)
        return iter(first.values())

    def _siblings(self, key: str) -> list[str]:
        record = self._imported.notes.get(key)
        return siblings(record.content) if record else []

    def _take(self, note: Note) -> None:
        folder, record = self._folder, self._imported.notes.get(note.key)
        if record is None:
            title = " / ".join(
                filter(None, (" ".join(cleaned(part).split()) for part in note.deck))
            )
            deck = folder.deck_for(title[:200])
            record = ImportedNote(f"{deck}/{note.key}", {})
        deck = record.name.partition("/")[0]
        folder.require_readable(deck)
        content, outcome = note.content, "added"
        if card := folder.cards.get(record.name):
            changes = self._update(note, record, card)
            name, content = card.name, card.content | changes
            outcome = "updated" if changes else "unchanged"
        elif record.content and deck in folder.decks:
            self.report.leave_out("a card that you deleted from its deck", note.place)
            return
        else:
            name, record.content = folder.add(deck, {"id": note.key} | note.content), note.content
        record.source, record.checked = note.source, True
        self._imported.notes[note.key] = record
        self.decks.add(name.partition("/")[0])
        if note.lost:
            lost = excerpt(" ".join(dict.fromkeys(note.lost)), 300)
            self.report.leave_out(LOST, f"{note.place}: {name} lacks {lost}", in_full=True)
        for sibling in siblings(note.content):
            self.report.counts[outcome] += 1
            history = note.histories.get(sibling) or History()
            ending = f"#{sibling}" if sibling else ""
            if reason := _unanswerable(note, content, sibling):
                self.report.remark(
                    f"{reason}, so it is suspended", f"{note.place}: {name}{ending}", in_full=True
                )
                history.suspended = history.suspended or 0
            is_news = sibling in note.histories or history.suspended is not None
            if is_news or record.name + ending in self._imported.suspended:
                self._histories.append((record.name + ending, history))
                self.report.counts["review"] += len(history.reviews)

    def _leave(self, record: ImportedNote, reading: ImportSource) -> None:
        """A card that its file no longer has. If its text is still there, it never was one."""
        if not (card := self._folder.cards.get(record.name)):
            return
        reason, question = GONE, record.content["question"]
        if not record.checked and _stands_in(record.content, reading.text()):
            reason = MISREAD
            for sibling in siblings(record.content):
                name = f"{record.name}#{sibling}" if sibling else record.name
                self._histories.append((name, History(suspended=0)))
        record.checked = True
        self._to_see.append((reason, card, "id", excerpt(question)))

    def _update(self, note: Note, record: ImportedNote, card: Written) -> Content:
        """Gives the keys that it changes."""
        if note.content == record.content:
            return {}
        changes, conflicts = merge(record.content, note.content, card.content)
        merged = {key: value for key, value in (card.content | changes).items() if value}
        if changes and _faults(merged):
            changes, conflicts = {}, [*conflicts, *changes]
        for key in conflicts:
            now = excerpt(str(note.content[key]), 200) if key in note.content else "none"
            self._to_see.append((CONFLICT, card, key, f"the source's {key} is now {now}"))
        unsettled = {key: record.content[key] for key in conflicts if key in record.content}
        record.content = note.content | unsettled
        if changes:
            self._folder.edit(card, changes)
        return changes

    def _events(self, progress: Progress, advance: Advance) -> Iterator[Event]:
        for done, (name, history) in enumerate(self._histories):
            advance("Adding reviews", done, len(self._histories))
            events = list(new_events(progress, self._imported, name, history))
            new = [each.kind for each in events if each.kind == "undo" or not each.supersedes]
            self.report.counts["new review"] += new.count("review")
            self.report.counts["preview"] += new.count("undo")
            yield from events


def _files(paths: Sequence[Path]) -> Iterator[tuple[Path, Path]]:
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
            raise InputError(
                f"{path}: only these kinds of file can be imported: {', '.join(FORMATS)}."
            )


def _faults(content: Content) -> list[str]:
    """What would keep a card with these keys out of its deck."""
    own = {
        key: content[key] for key in ("type", "question", "answer", "solution") if key in content
    }
    try:
        card = msgspec.convert({"id": "card", "question": ""} | own, WrittenCard)
    except msgspec.ValidationError as error:
        return [str(error)]
    return [message for _, message in misfits(card, content)]


def _unanswerable(note: Note, content: Content, sibling: str) -> str:
    """Why a card should be suspended, if it should. `content` has the user's edits."""
    question, answer = str(content.get("question") or ""), str(content.get("answer") or "")
    if note.unanswerable and question == note.content["question"]:
        return note.unanswerable
    if sibling == "reverse":
        question, answer = answer, question
    if content.get("type") == "cloze":
        return GIVEAWAY if blank_gives_away(question, sibling) else ""
    return GIVEAWAY if gives_away(question, answer) else ""


def _stands_in(content: Content, text: str) -> bool:
    pieces = re.split(r"\{\{c\d+::|\}\}|\n", f"{content['question']}\n{content.get('answer', '')}")
    return all(piece.strip() in text for piece in pieces)
