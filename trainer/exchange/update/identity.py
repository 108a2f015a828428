"""Recognising a note that has no id in its source, so that an edit keeps its progress.

First each note is paired with an earlier one that has its question, its answer or both. Then each
file is judged as a whole, since another set of cards may have taken an old file's name. Where a
pair is in doubt the note is a new one: a second card is better than an overwritten one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from enum import Enum, auto
from itertools import chain, count
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, TypeVar

from trainer.deck.model import cloze
from trainer.deck.model.ids import fresh_id
from trainer.exchange.note import Content, Note, digest
from trainer.exchange.update.import_record import ImportRecord

Key = TypeVar("Key")

MAX_RIVALS = 50
_PASSES = {
    ("source", "question", "answer"): "",
    ("source", "whole"): "",
    ("source", "question"): "answer",
    ("whole",): "",
    ("source", "answer"): "question",
    ("question",): "answer",
    ("answer",): "question",
}
"""What two cards have in common, surest first, and the side in which they may then differ."""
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
    """Takes the cards that it pairs out of its arguments."""
    answers = Counter((text.source, text.answer) for text in old.values())
    for common, side in _PASSES.items():
        old_groups, new_groups = _grouped(old, common), _grouped(new, common)
        for shared in filter(new_groups.__contains__, old_groups):
            before, now = old_groups[shared], new_groups[shared]
            key, index = next(iter(before)), next(iter(now))
            has_own_answer = answers[old[key].source, old[key].answer] == 1
            is_telling = side == "answer" or (
                has_own_answer and not _STOCK_ANSWER.fullmatch(old[key].answer)
            )
            if not side:
                found = [_Pair(*both, _Change.NONE) for both in zip(before, now, strict=False)]
            elif is_telling and len(before) == len(now) == 1:
                change = _change(side, old[key], new[index])
                found = [_Pair(key, index, change)] if change else []
            else:
                found = list(_reworded(side, before, now))
            for pair in found:
                del old[pair.key], new[pair.position]
                yield pair


def _grouped(texts: dict[Key, _Text], common: tuple[str, ...]) -> dict[object, dict[Key, _Text]]:
    groups: dict[object, dict[Key, _Text]] = defaultdict(dict)
    shared = attrgetter(*common)
    for key, text in texts.items():
        groups[shared(text)][key] = text
    return groups


def _change(side: str, then: _Text, now: _Text) -> _Change | None:
    """None if names or numbers gave way to others, as in "Who wrote Hamlet?" and "… Macbeth?"."""
    old, new = _words(getattr(then, side)), _words(getattr(now, side))
    if side == "answer":
        return _Change.REWORDED if _is_reworded(old, new) else _Change.NEW_ANSWER
    gone, come = _names(then) - new, _names(now) - old
    if gone and come and not _is_reworded(gone, come):
        return None
    is_close = _is_reworded(old, new) or 2 * len(old & new) >= len(old | new)
    return _Change.REWORDED if is_close else _Change.NEW_QUESTION


def _reworded(side: str, before: dict[str, _Text], now: dict[int, _Text]) -> Iterator[_Pair]:
    """The pairs that are each other's closest, once words changed throughout are set aside.

    A name is never taken for another respelt, since Austria is not Australia.
    """
    old = {key: _words(getattr(text, side)) for key, text in before.items()}
    new = {index: _words(getattr(text, side)) for index, text in now.items()}
    names = set().union(
        *map(_names, (*before.values(), *now.values()) if side == "question" else ())
    )
    uses, new_uses = Counter(chain(*old.values())), Counter(chain(*new.values()))
    most, least = uses | new_uses, uses & new_uses
    throughout = {word for word in most if most[word] >= 3 + 2 * least[word]}
    holders: dict[str, set[str]] = defaultdict(set)
    for key, words in old.items():
        words -= throughout
        for word in words:
            holders[word].add(key)
    close = []
    for index, words in new.items():
        words -= throughout
        for key in old if len(old) <= MAX_RIVALS else _holding_the_rarest(words, holders):
            has_other_name = names & (old[key] - words) and names & (words - old[key])
            if _is_reworded(old[key], words) and not has_other_name:
                close.append((len(old[key] ^ words), key, index))
    distances: dict[str | int, list[int]] = defaultdict(list)
    for distance, key, index in sorted(close):
        distances[key].append(distance)
        distances[index].append(distance)
    for distance, key, index in close:
        nearest = distances[key][:2] + distances[index][:2]
        if sum(each <= distance for each in nearest) == 2:  # it is the only one so near, both ways
            yield _Pair(key, index, _Change.REWORDED)


def _holding_the_rarest(words: set[str], holders: dict[str, set[str]]) -> set[str]:
    """The few old cards that are worth comparing with a new one."""
    found: set[str] = set()
    for keys in sorted(filter(None, map(holders.get, sorted(words))), key=len):
        found = found & keys or found or keys
        if len(found) <= MAX_RIVALS:
            return found
    return set()


def _names(text: _Text) -> set[str]:
    """Those in its question, and its numbers."""
    return _words(" ".join(_NAME_OR_NUMBER.findall(text.question)))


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
    # With as many blanks as before, the rest were edited. Otherwise they are new.
    edited = free if len(now) == len(then) else {}
    unused = (f"c{number}" for number in count(int([*then][-1][1:]) + 1 if then else 1))
    names |= zip([each for each in now if each not in names], chain(edited, unused), strict=False)
    note.content["question"] = re.sub(
        r"(?<=\{\{)c\d+(?=::)", lambda found: names.get(found[0], found[0]), question
    )
    note.histories = {names.get(name, name): each for name, each in note.histories.items()}
