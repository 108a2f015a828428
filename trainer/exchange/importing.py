"""Importing files into a folder of decks: all is read and merged before anything changes."""

import re
import signal
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache, partial
from operator import itemgetter
from pathlib import Path

import msgspec

from trainer.deck.model.giveaway import blank_gives_away, cognates, gives_away
from trainer.exchange import sources
from trainer.exchange.history import CardHistory
from trainer.exchange.media import Media
from trainer.exchange.note import (
    GIVEAWAY,
    Content,
    ImportReport,
    ImportSource,
    Note,
    excerpt,
    siblings,
)
from trainer.exchange.update import import_record
from trainer.exchange.update.deck_folder import DeckFolder, Written
from trainer.exchange.update.events import NewEvents
from trainer.exchange.update.identity import recognise
from trainer.exchange.update.import_record import ImportedNote, read_import_record
from trainer.exchange.update.merge import merge
from trainer.study.log.row import Row
from trainer.study.scheduling.progress import Progress
from trainer.system.files import replacing

GONE = "no longer in its source, and kept until you delete it"
SUSPENDED = ", so it is suspended"
MISREAD = "an earlier version read it as a card, which it is not" + SUSPENDED
LOST = "part of a card, which its source shows"
CONFLICT = "a conflict between the source and your own edit, which is kept"
COGNATE = "its two sides are the same word, so it is taken for a cognate"
NEEDING_ATTENTION = LOST, CONFLICT, SUSPENDED
"""The endings of the reasons under which every place is listed, however many there are."""

Advance = Callable[[str, int, int], None]
"""Takes the name of a stage, and how much of how much of it is done. Each starts from 0."""


class Import:
    """Call `read`, then `save`. `scratch` is an empty folder on the same disk as `output`."""

    def __init__(self, output: Path, scratch: Path) -> None:
        self.report = ImportReport()
        self.decks: set[str] = set()
        self._imported = read_import_record(output)
        self._folder = DeckFolder(output, self._imported.decks)
        self._media = Media(output, scratch)
        self._histories: list[tuple[str, CardHistory]] = []
        self._sides: dict[tuple[str, ...], list[tuple[str, str]]] = defaultdict(list)
        """Those of each deck's notes."""
        self._cognates_in = cache(lambda deck: cognates(self._sides[deck]))
        self._remarks: list[tuple[str, Written, str, str]] = []
        """A reason, a card, its key and what to say, held until saving has settled the lines."""

    def read(self, paths: Sequence[Path], encoding: str | None, advance: Advance) -> None:
        notes, readings = [], {}
        for file, root in dict(sources.files_in(paths)).items():
            step = partial(advance, f"Reading {file.name}")
            reading = ImportSource(
                file, root, encoding, self._media, self.report, self._imported.siblings, step
            )
            notes += sources.notes_in(reading, was_named=file in paths)
            readings[reading.source] = reading
        notes = sources.distinct(notes, self.report)
        recognise([note for note in notes if note.source], self._imported)
        for note in notes:
            self._sides[note.deck].append(note.sides)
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
                progress.store.append_rows(self._log_rows(progress, advance))
                record = msgspec.json.encode(self._imported).decode()
                files[self._folder.path / import_record.FILE] = record
                for file, text in reversed(files.items()):  # the last one entered is moved first
                    drafts.enter_context(replacing(file)).write_text(text, "utf-8", newline="")
                for interruption in (signal.SIGINT, signal.SIGTERM):
                    signal.signal(interruption, signal.SIG_IGN)
            self._media.commit()
        self.report.counts["media"] = len(self._media)
        for reason, card, key, text in sorted(self._remarks, key=lambda each: each[1].file):
            self.report.remark(reason, f"{card.place(key)}: {card.name}: {text}")

    def _take(self, note: Note) -> None:
        folder, record = self._folder, self._imported.notes.get(note.key)
        record = record or ImportedNote(f"{folder.deck_for(note.deck)}/{note.key}", {})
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
            self.report.leave_out(LOST, f"{note.place}: {name} lacks {lost}")
        for sibling in siblings(note.content):
            self.report.counts[outcome] += 1
            history = note.histories.get(sibling) or CardHistory()
            if reason := _unanswerable(note, content, sibling):
                if not note.unanswerable and note.sides in self._cognates_in(note.deck):
                    reason = COGNATE
                else:
                    reason, history.suspended = reason + SUSPENDED, history.suspended or 0
                self.report.remark(reason, f"{note.place}: {_named(name, sibling)}")
            self._histories.append((_named(record.name, sibling), history))

    def _leave(self, record: ImportedNote, reading: ImportSource) -> None:
        """A card that its file no longer has. If its text is still there, it never was one."""
        if not (card := self._folder.cards.get(record.name)):
            return
        reason = GONE
        if not record.checked and _stands_in(record.content, reading.text()):
            reason = MISREAD
            for sibling in siblings(record.content):
                self._histories.append((_named(record.name, sibling), CardHistory(suspended=0)))
        record.checked = True
        self._remarks.append((reason, card, "id", excerpt(record.content["question"])))

    def _update(self, note: Note, record: ImportedNote, card: Written) -> Content:
        """Gives the keys that it changes."""
        if note.content == record.content:
            return {}
        changes, conflicts = merge(record.content, note.content, card.content)
        merged = {key: value for key, value in (card.content | changes).items() if value}
        if changes and sources.faults_of(merged):
            changes, conflicts = {}, [*conflicts, *changes]
        for key in conflicts:
            now = excerpt(str(note.content[key]), 200) if key in note.content else "none"
            self._remarks.append((CONFLICT, card, key, f"the source's {key} is now {now}"))
        unsettled = {key: record.content[key] for key in conflicts if key in record.content}
        record.content = note.content | unsettled
        if changes:
            self._folder.edit(card, changes)
        return changes

    def _log_rows(self, progress: Progress, advance: Advance) -> Iterator[Row]:
        new = NewEvents(progress, self._imported, self.report.counts)
        waiting, total = self._histories, len(self._histories)
        waiting.sort(key=itemgetter(0), reverse=True)  # they leave in the order of the log's index
        while waiting:
            advance("Adding reviews", total - len(waiting), total)
            yield from new.rows(*waiting.pop())


def _named(entry: str, sibling: str) -> str:
    return f"{entry}#{sibling}" if sibling else entry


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
