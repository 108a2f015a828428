import json
import signal
import time

import pytest
from click.testing import CliRunner

from trainer.cli import main
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.study.scheduling.progress import Progress

DAY = 86_400_000


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The command, in this process. It must end with `status` and raise nothing."""
    monkeypatch.chdir(tmp_path)
    handlers = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        for each, handler in handlers.items():
            signal.signal(each, handler)
        assert result.exit_code == status, result.output
        return result.output

    return invoke


class Imported:
    """The folder `out`, and what the product makes of it."""

    def __init__(self, run, folder):
        self.run, self.folder = run, folder / "out"

    def __call__(self, *files, status=0):
        return self.run("import", *files, "-o", "out", status=status)

    def text(self, text, name="notes.md"):
        file = self.folder.parent / name
        file.parent.mkdir(exist_ok=True)
        file.write_text(text, encoding="utf-8", newline="")
        return self(name)

    @property
    def cards(self):
        catalogue = Catalogue([self.folder])
        assert catalogue.problems() == []
        return list(catalogue.cards())

    @property
    def pairs(self):
        return [(card.question, card.answer) for card in self.cards]

    @property
    def stats(self):
        return json.loads(self.run("stats", "--json", "--decks", "out"))

    def state(self, card):
        with Progress(Catalogue([self.folder])) as progress:
            return progress.state(card.name)

    def states(self):
        """By question."""
        cards = self.cards
        with Progress(Catalogue([self.folder])) as progress:
            return {card.question: progress.state(card.name) for card in cards}

    def edit(self, old, new):
        [file] = [each for each in self.folder.glob("*.yaml") if old in each.read_text("utf-8")]
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
        return file

    def snapshot(self):
        return {file: file.is_file() and file.read_bytes() for file in self.folder.rglob("*")}


@pytest.fixture
def imported(run, tmp_path):
    return Imported(run, tmp_path)


class Anki:
    """A collection of the real Anki core."""

    def __init__(self, folder):
        from anki.collection import Collection

        self.folder = folder
        (folder / "anki").mkdir()
        self.col = Collection(str(folder / "anki" / "collection.anki2"))
        self._time = int(time.time() * 1000) - 400 * DAY

    def add(self, *fields, kind="Basic", deck="Deck", tags=()):
        note = self.col.new_note(self.col.models.by_name(kind))
        note.fields[: len(fields)], note.tags = fields, list(tags)
        self.col.add_note(note, self.col.decks.id(deck))
        return note

    def note_type(self, name, fields, *templates, cloze=False, css=""):
        models = self.col.models
        model = models.new(name) | {"type": int(cloze), "css": css}
        for field in fields:
            models.add_field(model, models.new_field(field))
        for number, (front, back) in enumerate(templates):
            models.add_template(
                model, models.new_template(f"T{number}") | {"qfmt": front, "afmt": back}
            )
        models.add(model)

    def change(self, note, *fields):
        note.fields[: len(fields)] = fields
        self.col.update_note(note)

    def log(self, card, *ratings):
        for rating in ratings:
            self._time += DAY
            row = self._time, card.id, rating
            self.col.db.execute("INSERT INTO revlog VALUES (?, ?, -1, ?, 3, 1, 2500, 900, 1)", *row)

    def export(self, legacy=False, limit=None):
        from anki.collection import ExportAnkiPackageOptions

        path = self.folder / "deck.apkg"
        options = ExportAnkiPackageOptions(with_scheduling=True, with_media=True, legacy=legacy)
        self.col.export_anki_package(out_path=str(path), options=options, limit=limit)
        return path


@pytest.fixture
def anki(tmp_path):
    anki = Anki(tmp_path)
    yield anki
    anki.col.close()
