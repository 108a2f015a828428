"""Starting a deck file."""

import os
import re
from pathlib import Path

from trainer.authoring.edit.schema import schema_text
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.model.ids import words
from trainer.deck.yaml.writing import scalar
from trainer.errors import InputError
from trainer.system.files import write_text
from trainer.system.folders import user_decks

SCHEMA = "deck.schema.json"
MAX_NAME = 60
_HEADING = re.compile(r"^id: .*\ntitle: .*\n", re.MULTILINE)


def new_deck(name: str, template: str = "starter", folder: Path | None = None) -> Path:
    """`name` is an id or a title. The file goes among the user's decks unless `folder` is given."""
    name = " ".join(name.split())
    deck_id = name if re.fullmatch(r"\w[\w-]*", name) and name.islower() else "-".join(words(name))
    if not deck_id or len(deck_id) > MAX_NAME or re.search(r"[/\\]", name):
        raise InputError(f"A deck's name needs 1 to {MAX_NAME} letters or digits, and no / or \\.")
    file = (folder or user_decks()) / f"{deck_id}.yaml"
    if os.path.lexists(file):
        raise InputError(f"{file} is there already. Edit it, or choose another name.")
    if any(deck.id == deck_id for deck in Catalogue().decks()):
        mend = f"Choose another name, or add to it with `trainer add {deck_id}`."
        raise InputError(f"There is already a deck '{deck_id}'. {mend}")
    title = name if " " in name or not name.islower() else re.sub("[-_]", " ", name).capitalize()
    text = (Path(__file__).parent / "templates" / f"{template}.yaml").read_text(encoding="utf-8")
    heading = f"id: {scalar(deck_id)}\ntitle: {scalar(title)}\n"
    return start_file(file, _HEADING.sub(lambda _: heading, text, count=1))


def start_file(file: Path, text: str) -> Path:
    """With a first line that points editors to the schema, which is kept beside it."""
    write_text(file.with_name(SCHEMA), schema_text())
    write_text(file, f"# yaml-language-server: $schema={SCHEMA}\n{text}")
    return file
