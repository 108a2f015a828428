"""Importing and exporting, beside Anki's own core opening the same package."""

import os
import random
import resource
import subprocess
import time
from contextlib import contextmanager
from statistics import median

from anki.collection import (
    AddNoteRequest,
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageOptions,
    ImportAnkiPackageRequest,
)

from tests.benchmarks.measure import COMMAND, Measurement, process
from trainer.exchange.losses import lost
from trainer.exchange.markup import from_html

DAY = 86_400_000
WORDS = "prior evidence coin cell enzyme treaty river verb noun theorem signal market café".split()  # noqa: SIM905


def sentence(chance):
    return " ".join(chance.choices(WORDS, k=chance.randint(3, 9)))


def marked_up_sentence(chance):
    """Nearly half of its words have markup of their own, so few fields share a layout."""
    forms = ["%s"] * 12 + ["%s,", "%s.", "(%s)", "%s<br>", "%s&nbsp;", "%s<sup>2</sup>"]
    forms += ["<b>%s</b>", "<i>%s</i>", "<u>%s</u>", '<font color="#ff0000">%s</font>']
    return " ".join(chance.choice(forms) % word for word in sentence(chance).split())


def build_package(folder, notes, sentence=sentence):
    """Every field is HTML, and there are ten reviews a note."""
    chance, col = random.Random(notes), Collection(str(folder / "source.anki2"))
    kinds = ["Basic"] * 7 + ["Basic (and reversed card)", "Cloze", "Cloze"]
    requests = []
    for number in range(notes):
        kind = kinds[number % 10]
        note = col.new_note(col.models.by_name(kind))
        asked = f"{{{{c1::{number}}}}} {{{{c2::y}}}}" if kind == "Cloze" else f"no. {number}"
        note.fields[0] = f"<div>{sentence(chance)} <b>{asked}</b>&nbsp;\\(x_{{{number}}}\\)?</div>"
        note.fields[1] = (
            f'<span style="color: rgb(0, 0, 9)">{sentence(chance)}</span><br>'
            f"<ul><li>{sentence(chance)}</li><li><i>{number}</i> &amp; 2 * 3</li></ul>"
        )
        note.tags = chance.sample(WORDS, 2)
        requests.append(AddNoteRequest(note, col.decks.id(f"Course::Unit {number % 12}")))
    col.add_notes(requests)
    cards, start = col.db.list("SELECT id FROM cards"), int(time.time() * 1000) - 900 * DAY
    times = chance.sample(range(start, start + 899 * DAY), 10 * notes)
    rows = [(at, chance.choice(cards), chance.choice([1, 2, 3, 3, 3, 4])) for at in times]
    insert = "INSERT INTO revlog VALUES (?, ?, -1, ?, 9, 3, 2500, 900, 1)"
    col.db.transact(lambda: col.db.executemany(insert, rows))
    col.db.execute("UPDATE cards SET type = 2, queue = 2, ivl = 9, due = id % 30, factor = 2500")
    package = folder / "deck.apkg"
    options = ExportAnkiPackageOptions(with_scheduling=True, with_media=True, legacy=False)
    col.export_anki_package(out_path=str(package), options=options, limit=None)
    col.close()
    return package


@contextmanager
def one_core():
    """For this process and those that it starts, where the system allows it."""
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    if cores:
        os.sched_setaffinity(0, [min(cores)])
    try:
        yield
    finally:
        if cores:
            os.sched_setaffinity(0, cores)


def anki_seconds(folder, package):
    """Processor time, without that of starting Python, loading Anki or making a collection."""
    col = Collection(str(folder / "peer.anki2"))
    options = ImportAnkiPackageOptions(with_scheduling=True)
    start = time.process_time()
    col.import_anki_package(ImportAnkiPackageRequest(package_path=str(package), options=options))
    seconds = time.process_time() - start
    col.close()
    return seconds


def our_seconds(folder, package):
    """Processor time of the whole of both commands, from an empty store and no cache."""
    env, out = os.environ | {"TRAINER_HOME": str(folder / "home")}, folder / "out"
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    for arguments in ["import", package, "-o", out], ["stats", "--decks", out]:
        subprocess.run([COMMAND, *arguments], env=env, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def beside_anki(folder, package, size):
    """The median of three runs of each, in turn."""
    ours, theirs = [], []
    with one_core():
        for attempt in "abc":
            (folder / attempt).mkdir()
            theirs.append(anki_seconds(folder / attempt, package))
            ours.append(our_seconds(folder / attempt, package))
    what = "import .apkg and the first stats, in processor time on one core"
    return Measurement(what, size, median(ours), None, "Anki's core", median(theirs))


def source_check(notes):
    """Part of every import's time. It is set beside the conversion that it checks."""
    chance = random.Random(notes)
    sides = [
        f"<div>{sentence(chance)} <b>{n}</b>&nbsp;\\(x_{n}\\)?</div>" for n in range(2 * notes)
    ]

    def embed(source, label):
        return label

    start = time.process_time()
    texts = [from_html(side, embed) for side in sides]
    converted = time.process_time()
    assert not any(lost(side, text, embed) for side, text in zip(sides, texts, strict=True))
    return time.process_time() - converted, None, "converting them", converted - start


def measure(folder, notes):
    def once(*arguments):
        return process(COMMAND, *arguments, repeat=1, env={"TRAINER_HOME": str(folder / "home")})

    package, out = build_package(folder, notes), folder / "out"
    size = f"{notes:,} notes, {10 * notes:,} reviews"
    yield beside_anki(folder, package, size)
    yield Measurement("import .apkg", size, *once("import", package, "-o", out))
    yield Measurement("import .apkg again", size, *once("import", package, "-o", out))
    chance, size = random.Random(0), f"{notes:,} notes"
    yield Measurement("checking cards against their source", size, *source_check(notes))
    for name, line in ("notes.md", "{} {}? ::: $x$ {}\n\n"), ("words.csv", "{} {},<b>{}</b>\n"):
        lines = (line.format(sentence(chance), n, sentence(chance)) for n in range(notes))
        (folder / name).write_text("".join(lines), encoding="utf-8")
        figures = once("import", folder / name, "-o", folder / name.replace(".", "-"))
        yield Measurement(f"import {(folder / name).suffix}", size, *figures)
    for wording in ("Is {} even?", "Is {} really even?"):
        lines = (f"{wording.format(2 * n)}::yes\n" for n in range(notes))
        (folder / "even.md").write_text("".join(lines), encoding="utf-8")
        figures = once("import", folder / "even.md", "-o", folder / "even")
    yield Measurement("import .md again, with every question reworded", size, *figures)
    for suffix in (".apkg", ".csv"):
        figures = once("export", "--decks", out, "-o", folder / f"ours{suffix}")
        yield Measurement(f"export {suffix}", size, *figures)


def run(folder):
    for notes in (200, 10_000, 50_000):
        (folder / str(notes)).mkdir()
        yield from measure(folder / str(notes), notes)
    package = build_package(folder, 10_000, marked_up_sentence)
    yield beside_anki(folder, package, "10,000 notes of irregular HTML")
