"""Recognising a note that has no id in its source, so that an edit keeps its progress.

It is the same note if it has the same question and answer, or comes from the same file and keeps
one of them. Where that cannot be told, it is a new note: a lost history is better than a wrong one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from trainer.deck.model import cloze
from trainer.deck.model.ids import fresh_id
from trainer.exchange.note import Content, Note, digest
from trainer.exchange.update.import_record import ImportRecord

MAX_RIVALS = 30
_STOCK_ANSWER = re.compile(r"(?i)\W*(?:yes|no|true|false|none|[a-e]|\d?\d)?\W*")


class _Text(NamedTuple):
    source: str
    question: str
    answer: str
    whole: str


def recognise(notes: list[Note], imported: ImportRecord) -> None:
    """Give each note the key of the record that it continues, or a new one."""
    new = {index: _text(note.source, note.content) for index, note in enumerate(notes)}
    old = {
        key: _text(each.source, each.content) for key, each in imported.notes.items() if each.source
    }
    files = _continued_files(list(old.values()), list(new.values()))
    old = {
        key: text._replace(source=files[text.source])
        for key, text in old.items()
        if text.source in files
    }
    for key, text in old.items():
        imported.notes[key].source = text.source
    answers = Counter((text.source, text.answer) for text in old.values())

    def same_answer(before: _Text, now: _Text) -> float:
        telling = answers[now.source, now.answer] == 1 and not _STOCK_ANSWER.fullmatch(now.answer)
        return _likeness(before.question, now.question) - (0 if telling else 0.75)

    rules: list[tuple[Callable[[_Text], Hashable], Callable[[_Text, _Text], float]]] = [
        (lambda text: text, lambda *_: 0),
        (lambda text: (text.question, text.answer), lambda *_: 0),
        (lambda text: (text.source, text.whole), lambda *_: 0),
        (lambda text: (text.source, text.question), lambda a, b: _likeness(a.answer, b.answer)),
        (lambda text: (text.source, text.answer), same_answer),
    ]
    for shared, score in rules:
        groups: dict[Hashable, tuple[list[str], list[int]]] = defaultdict(lambda: ([], []))
        for key, text in old.items():
            groups[shared(text)][0].append(key)
        for index, text in new.items():
            groups[shared(text)][1].append(index)
        for keys, indices in groups.values():
            pairs = [(key, i) for key in keys[:MAX_RIVALS] for i in indices[:MAX_RIVALS]]
            for cost, index, key in sorted((-score(old[k], new[i]), i, k) for k, i in pairs):
                if cost <= 0 and key in old and index in new:
                    notes[index].key = key
                    _keep_numbers(notes[index], imported.notes[key].content)
                    del old[key], new[index]
    taken = set(imported.notes)
    for index, text in new.items():
        stem, salt = fresh_id(notes[index].content["question"], (), "card"), text.question
        while (key := f"{stem}-{digest(salt, 5)}") in taken:
            salt = digest(salt + text.answer + text.source)
        notes[index].key = key
        taken.add(key)


def _text(source: str, content: Content) -> _Text:
    question, answer = content.get("question", ""), content.get("answer", "")
    if content.get("type") != "cloze":
        return _Text(source, question, answer, f"{question}\n{answer}")
    hidden = "\n".join(cloze.hidden(question, ""))
    return _Text(source, cloze.front(question, ""), hidden, cloze.whole(question))


def _continued_files(old: list[_Text], new: list[_Text]) -> dict[str, str]:
    """The present path of each earlier file that is here again, perhaps moved or as a copy."""
    files = {text.source: text.source for text in new}
    holder = {text.whole: text.source for text in new}
    by_name = {Path(source).name: source for source in files}
    found: dict[str, Counter[str | None]] = defaultdict(Counter)
    for text in old:
        if text.source not in files:
            found[text.source][holder.get(text.whole)] += 1
    for source, counts in found.items():
        total, namesake = counts.total(), by_name.get(Path(source).name)
        if namesake and (5 * counts[namesake] >= total or not Path(source).exists()):
            files[source] = namesake
        for now, count in counts.items():
            if now and 2 * count >= total:
                files[source] = now
    return files


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:200], other[:200]).ratio()


def _keep_numbers(note: Note, before: Content) -> None:
    """A new highlight must not shift the later ones onto each other's progress."""
    question = note.content["question"]
    if note.content.get("type") != "cloze" or question == before["question"]:
        return
    then, now = (
        {sibling: cloze.hidden(text, sibling) for sibling in cloze.siblings(text)[:200]}
        for text in (before["question"], question)
    )
    free, names = dict(then), {}
    for sibling, hidden in now.items():
        if match := next((old for old in free if free[old] == hidden), None):
            names[sibling] = match
            del free[match]
    spare = max((int(sibling[1:]) for sibling in then), default=0)
    for sibling in now:
        if sibling not in names:
            edited = free and len(now) == len(then)
            spare += not edited
            names[sibling] = next(iter(free)) if edited else f"c{spare}"
            free.pop(names[sibling], None)
    note.content["question"] = re.sub(
        r"(?<=\{\{)c\d+(?=::)", lambda found: names.get(found[0], found[0]), question
    )
    note.histories = {names.get(name, name): each for name, each in note.histories.items()}
