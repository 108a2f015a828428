"""Recognising a note that has no id in its source, so that an edit keeps its progress.

First each note is paired with an earlier one that has its question, its answer or both. Then each
file is judged as a whole, since another set of cards may have taken an old file's name. Where a
pair is in doubt the note is a new one: a second card is better than an overwritten one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from difflib import SequenceMatcher
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from trainer.deck.model import cloze
from trainer.deck.model.ids import fresh_id
from trainer.exchange.note import Content, Note, digest
from trainer.exchange.update.import_record import ImportRecord

MAX_RIVALS = 50
_NAME_OR_NUMBER = re.compile(r"(?<=[^.?!:] )[*_\"“]*[A-Z]\w*|\d+")
_STOCK_ANSWER = re.compile(r"(?i)\W*(?:yes|no|true|false|none|[a-e]|\d?\d)?\W*")


class _Text(NamedTuple):
    source: str
    question: str
    answer: str
    whole: str


class _Change(Enum):
    NONE = auto()
    REWORDED = auto()
    NEW_QUESTION = auto()
    """The answer is as it was, and the question is nothing like it."""
    NEW_ANSWER = auto()


class _Pair(NamedTuple):
    key: str
    position: int
    change: _Change


def recognise(notes: list[Note], imported: ImportRecord) -> None:
    """Give each note the key of the record that it continues, or a new one."""
    old = {
        key: _text(each.source, each.content) for key, each in imported.notes.items() if each.source
    }
    new = {index: _text(note.source, note.content) for index, note in enumerate(notes) if old}
    by_files: dict[tuple[str, str], list[_Pair]] = defaultdict(list)
    for pair in _pairs(dict(old), dict(new)):
        by_files[old[pair.key].source, new[pair.position].source].append(pair)
    old_sizes, new_sizes = (Counter(text.source for text in each.values()) for each in (old, new))
    moved, replaced = {}, set()
    for (then, now), pairs in by_files.items():
        sizes = old_sizes[then], new_sizes[now]
        has_left = then in new_sizes or not Path(then).exists()
        believed = _believed(Counter(pair.change for pair in pairs), sizes, then == now, has_left)
        if _Change.REWORDED in believed and then not in new_sizes:
            moved[then] = now
        elif then == now and _Change.REWORDED not in believed:
            replaced.add(then)
        for key, index, change in pairs:
            if change in believed:
                notes[index].key = key
                _keep_numbers(notes[index], imported.notes[key].content)
    continued = {note.key for note in notes}
    for key, record in imported.notes.items():
        if record.source in replaced and key not in continued:
            record.source += " (replaced)"  # so that no later edit is taken for one of these
        record.source = moved.get(record.source, record.source)
    _name_the_new(notes, set(imported.notes))


def _believed(
    changes: Counter[_Change], sizes: tuple[int, int], same_path: bool, has_left: bool
) -> set[_Change]:
    """The kinds of pair to believe between an earlier file and a present one.

    `sizes` counts their cards. `has_left` says that the earlier file no longer holds these.
    """
    same, reworded = changes[_Change.NONE], changes[_Change.REWORDED]
    rewritten = max(changes[_Change.NEW_QUESTION], changes[_Change.NEW_ANSWER])
    if same_path and sizes[0] == 1:
        return set(_Change)
    if not has_left:  # this may be a copy of it
        return {_Change.NONE, _Change.REWORDED} if 2 * same >= sizes[0] else set()
    if 3 * (same + reworded) < min(sizes) or rewritten > max(1, same, reworded / 4):
        return {_Change.NONE}
    return set(_Change)


def _pairs(old: dict[str, _Text], new: dict[int, _Text]) -> Iterator[_Pair]:
    """The surest first, and within one file before across files. Empties its arguments."""
    answers = Counter((text.source, text.answer) for text in old.values())
    shared: list[tuple[Callable[[_Text], Hashable], str]] = [
        (lambda text: text, ""),
        (lambda text: (text.source, text.whole), ""),
        (lambda text: (text.source, text.question), "answer"),
        (lambda text: text.whole, ""),
        (lambda text: (text.source, text.answer), "question"),
        (lambda text: text.question, "answer"),
        (lambda text: text.answer, "question"),
    ]
    for common, side in shared:
        groups: dict[Hashable, tuple[dict[str, _Text], dict[int, _Text]]] = {}
        for index, text in new.items():
            groups.setdefault(common(text), ({}, {}))[1][index] = text
        for key, text in old.items():
            if group := groups.get(common(text)):
                group[0][key] = text
        for before, now in groups.values():
            if not (first := next(iter(before.values()), None)):
                continue
            if side:
                is_telling = side == "answer" or (
                    answers[first.source, first.answer] == 1
                    and not _STOCK_ANSWER.fullmatch(first.answer)
                )
                found = _edited(before, now, side, is_telling)
            else:
                found = [_Pair(*both, _Change.NONE) for both in zip(before, now, strict=False)]
            for pair in found:
                del old[pair.key], new[pair.position]
                yield pair


def _edited(
    before: dict[str, _Text], now: dict[int, _Text], side: str, is_telling: bool
) -> list[_Pair]:
    """Pairs among cards that differ in one side. `is_telling` says that the other marks a card."""
    old = {key: _words(getattr(text, side)) for key, text in before.items()}
    new = {index: _words(getattr(text, side)) for index, text in now.items()}
    if is_telling and len(old) == len(new) == 1:
        [(key, then)], [(index, words)] = old.items(), new.items()
        if side == "question" and _has_other_subject(before[key].question, now[index].question):
            return []
        is_close = _is_reworded(then, words) or (
            side == "question" and 2 * len(then & words) >= len(then | words)
        )
        rewritten = _Change.NEW_ANSWER if side == "answer" else _Change.NEW_QUESTION
        return [_Pair(key, index, _Change.REWORDED if is_close else rewritten)]
    texts = (*before.values(), *now.values()) if side == "question" else ()
    return list(_reworded(old, new, {name for text in texts for name in _names(text.question)}))


def _names(question: str) -> set[str]:
    """Its names and numbers."""
    return _words(" ".join(_NAME_OR_NUMBER.findall(question)))


def _has_other_subject(then: str, now: str) -> bool:
    """Whether names or numbers gave way to others, as in "Who wrote Hamlet?" and "… Macbeth?"."""
    gone, come = _names(then) - _words(now), _names(now) - _words(then)
    return bool(gone and come) and not _is_reworded(gone, come)


def _reworded(
    old: dict[str, set[str]], new: dict[int, set[str]], names: set[str]
) -> Iterator[_Pair]:
    """The pairs that are each other's closest, once words changed throughout are set aside.

    One of the `names` is never taken for another respelt, since Austria is not Australia.
    """
    uses, new_uses = (Counter(w for words in each.values() for w in words) for each in (old, new))
    throughout = {
        word
        for word in uses + new_uses
        if max(uses[word], new_uses[word]) >= 3 + 2 * min(uses[word], new_uses[word])
    }
    holders: dict[str, set[str]] = defaultdict(set)
    for key, words in old.items():
        words -= throughout
        for word in words:
            holders[word].add(key)
    scored = []
    for index, words in new.items():
        words -= throughout
        rivals = set(old) if len(old) <= MAX_RIVALS else _holding_the_rarest(words, holders)
        close = [
            key
            for key in rivals
            if _is_reworded(old[key], words)
            and not (names & (old[key] - words) and names & (words - old[key]))
        ]
        scored += [(len(old[key] ^ words), key, index) for key in close]
    distances: dict[str | int, list[int]] = defaultdict(list)
    for distance, key, index in sorted(scored):
        distances[key].append(distance)
        distances[index].append(distance)
    for distance, key, index in scored:
        nearest = distances[key][:2] + distances[index][:2]
        if sum(each <= distance for each in nearest) == 2:
            yield _Pair(key, index, _Change.REWORDED)


def _holding_the_rarest(words: set[str], holders: dict[str, set[str]]) -> set[str]:
    rarest = sorted(filter(None, map(holders.get, sorted(words))), key=len)
    found: set[str] = set()
    for keys in rarest:
        found = found & keys or found or keys
        if len(found) <= MAX_RIVALS:
            return found
    return set()


def _is_reworded(one: set[str], other: set[str]) -> bool:
    """Whether words were only added, only taken away or respelt. A number is never respelt."""
    gone, come = (" ".join(sorted(each))[:200] for each in (one - other, other - one))
    if not (gone and come):
        return bool(one and other)
    if re.findall(r"\d+", gone) != re.findall(r"\d+", come):
        return False
    return SequenceMatcher(None, gone, come).ratio() > 0.75


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+|[-+=<>]", text.casefold()))


def _text(source: str, content: Content) -> _Text:
    question, answer = (" ".join(content.get(key, "").split()) for key in ("question", "answer"))
    if content.get("type") != "cloze":
        return _Text(source, question, answer, f"{question}\n{answer}")
    hidden = "\n".join(cloze.hidden(question, ""))
    whole = re.sub(r"[][\\]", "", cloze.whole(question))  # brackets may have become a blank
    return _Text(source, cloze.front(question, ""), hidden, whole)


def _name_the_new(notes: list[Note], taken: set[str]) -> None:
    for note in notes:
        if not note.key:
            question = note.content["question"]
            salt = cloze.front(question, "") if note.content.get("type") == "cloze" else question
            stem = fresh_id(question, (), "card")
            while (key := f"{stem}-{digest(salt, 5)}") in taken:
                salt = digest(salt + str(note.content.get("answer", question)) + note.source)
            note.key = key
            taken.add(key)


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
