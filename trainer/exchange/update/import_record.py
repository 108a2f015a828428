"""What earlier imports into a folder wrote, kept there in a hidden file.

It is what tells the user's edits from the source's, and which card a changed note became.
"""

from pathlib import Path

import msgspec
from msgspec import Struct

from trainer.errors import InputError
from trainer.exchange.note import Content, siblings

FILE = ".imported.json"
VERSION = 1


class ImportedNote(Struct, omit_defaults=True):
    name: str
    """`deck/id`."""
    content: Content
    """As its source last had it, but for keys that are still in conflict."""
    source: str = ""
    """The file of a note that is recognised by its text."""
    checked: bool = False
    """Whether it was checked against its source, which 0.1.0 did not do."""


class ImportRecord(Struct):
    version: int = VERSION
    decks: dict[str, str] = {}
    """Title to id."""
    notes: dict[str, ImportedNote] = {}
    """By key."""
    cards: dict[str, list[str]] = {}
    """For each history's key, the names that its card has had."""
    suspended: set[str] = set()
    """The cards that an import suspended, by their history's key or else their name."""

    def siblings(self, key: str) -> list[str]:
        """Those that the note with this key had when it was last imported."""
        return siblings(self.notes[key].content) if key in self.notes else []


class _Stamp(Struct):
    version: int


def read_import_record(folder: Path) -> ImportRecord:
    file = folder / FILE
    try:
        stored = file.read_bytes()
        if msgspec.json.decode(stored, type=_Stamp).version > VERSION:
            raise InputError(f"{file}: a newer trainer wrote this. Upgrade to import here.")
        return msgspec.json.decode(stored, type=ImportRecord)
    except FileNotFoundError:
        return ImportRecord()
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(
            f"{file}: this record of earlier imports is damaged ({error}). Delete it and import "
            "again: every card that differs from its source will then count as your edit."
        ) from None
