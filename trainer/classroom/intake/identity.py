"""What a row says of its student, and whether two spellings are one name."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from trainer.classroom.intake import headings
from trainer.classroom.intake.damage import label
from trainer.classroom.intake.headings import positions
from trainer.classroom.intake.sites import column_for, site_of

Cells = Sequence[str] | dict[int, str]
_NOTHING = ("", "-", "'-", "anonymous")


class Identity(Struct, frozen=True):
    ids: tuple[str, ...]
    """Ids, logins and emails, the likeliest first."""
    names: tuple[str, ...] = ()
    either: str = ""
    """From a column headed `student`, which may hold an id or a name."""

    def __str__(self) -> str:
        return self.either or next(iter(self.ids + self.names), "")

    @property
    def in_full(self) -> str:
        return ", ".join(filter(None, (self.either, *self.ids, *self.names)))[:200]


class IdentityColumns:
    def __init__(self, header: Sequence[str], ignored: Sequence[int] = ()) -> None:
        site = site_of(header)
        left_out = {*ignored, column_for(site.row_number, header)}
        header = ["" if at in left_out else heading for at, heading in enumerate(header)]
        self.student = positions(header, ["student"])[:1]
        self.ids = positions(header, headings.IDS)
        self.emails = positions(header, headings.EMAILS)
        self.accounts = positions(header, headings.ACCOUNTS)
        self._whole_names = positions(header, headings.NAMES)
        self._halves = [
            *positions(header, headings.FIRST_NAMES)[:1],
            *positions(header, headings.LAST_NAMES)[:1],
        ]
        self.all = self.student + self.ids + self.emails + self.accounts
        self.all += self._whole_names + self._halves
        self._test_student = site.test_student
        self._official_id = column_for(site.official_id, header)

    def name(self, cells: Cells) -> str:
        identity = self.identity(cells)
        return next(iter(identity.names), identity.either)

    def identity(self, cells: Cells) -> Identity:
        names = [*_given(cells, self._whole_names), " ".join(_given(cells, self._halves))]
        return Identity(
            _given(cells, self.ids + self.emails + self.accounts),
            tuple(filter(None, names)),
            "".join(_given(cells, self.student)),
        )

    def is_test_student(self, cells: Cells) -> bool:
        if not self._test_student:
            return False
        if self._official_id is not None and _given(cells, [self._official_id]):
            return False
        pattern = re.compile(self._test_student, re.IGNORECASE)
        return any(map(pattern.fullmatch, _given(cells, self.all)))


def _given(cells: Cells, places: Sequence[int]) -> tuple[str, ...]:
    texts = (label(cells[at]) for at in places)
    return tuple([text for text in texts if text.casefold() not in _NOTHING])


def name_words(name: str) -> list[str]:
    """Without case or accents, and in the same order for `Last, First` as for `First Last`."""
    last, _, first = name[:200].casefold().partition(",")
    letters = unicodedata.normalize("NFKD", f"{first} {last}")
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def shared_words(one: str, other: str) -> int:
    """How many words of one name are in the other, whole, shortened or slightly misspelt."""
    ours, theirs = name_words(one), name_words(other)
    if "".join(ours) == "".join(theirs):
        return max(len(ours), len(theirs))
    return sum(any(_alike(word, each) for each in theirs) for word in ours)


def could_be_one_name(one: str, other: str) -> bool:
    """Whether the shorter name has nothing that the longer lacks. An initial stands for a word."""
    shorter, longer = sorted((one, other), key=lambda name: len(name_words(name)))
    starts = {word[0] for word in name_words(longer)}
    initials = [word for word in name_words(shorter) if word.isalpha() and word in starts]
    shared = shared_words(shorter, longer)
    return shared > 0 and shared + len(initials) >= len(name_words(shorter))


def _alike(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) < 3 or not longer.isalpha():
        return one == other
    return longer.startswith(shorter) or SequenceMatcher(None, one, other).ratio() >= 0.8
