"""What the headings of instructors' files mean, however they are spelt."""

import re
from collections.abc import Iterable, Sequence

IDS = (
    "student id",
    "studentid",
    "student number",
    "student no",
    "student id number",
    "matriculation number",
    "matric no",
    "candidate number",
    "registration number",
    "roll number",
    "id number",
    "sis user id",
    "sis id",
    "id",
    "user id",
    "sis login id",
    "login id",
    "login",
    "netid",
    "username",
    "user name",
)
EMAILS = ("email", "email address", "e mail", "e mail address", "student email")
NAMES = ("name", "student name", "full name")
FIRST_NAMES = ("first name", "firstname", "given name", "forename")
LAST_NAMES = ("last name", "lastname", "family name", "surname")
GROUPS = ("section", "group", "groups", "class", "institution", "department", "integration id")
IDENTITY = ("student", *IDS, *EMAILS, *NAMES, *FIRST_NAMES, *LAST_NAMES)
CARDS = ("card", "card name", "card id", "question")
RESPONSES = ("response", "answer")
NOTES = ("", "comment", "comments", "note", "notes", "remarks")

_SUMMARY = re.compile(
    r"points possible|(overall |class |grand |sub ?)?(totals?|average|count \d+)"
    r"( (number )?(of )?(students|enrolled))?( \d+)*( students)?|\d+ students( .*)?"
    r"|number of students.*|(exported|generated|printed|downloaded|end of) .*|page \d+( of \d+)?"
)
_KNOWN = frozenset((*IDENTITY, *CARDS, *RESPONSES, "part", "seed"))
_ASKING = re.compile(r"^(please )?(enter |type |what is )?your ")


def meaning(heading: str) -> str:
    """`Student_ID`, `What is your student ID?` and `Student ID (8 digits)` give `student id`."""
    before, _, hint = heading.partition("(")
    if hint.rstrip(" ?:*").endswith(")") and (short := meaning(before)) in IDENTITY:
        return short
    return _ASKING.sub("", " ".join(re.findall(r"[^\W_]+", heading[:200].casefold())))


def positions(header: Sequence[str], wanted: Iterable[str]) -> list[int]:
    """The columns that have these meanings, in the order of `wanted`."""
    meanings = [meaning(heading) for heading in header]
    return [at for each in wanted for at, found in enumerate(meanings) if found == each]


def is_summary(cell: str) -> bool:
    """Whether a row that starts so is about no student, as `Total: 30` is."""
    return bool(_SUMMARY.fullmatch(meaning(cell)))


def likeness(cells: Sequence[str]) -> tuple[int, int]:
    """How like a header a row is: its known headings, then its filled cells."""
    return len(_KNOWN.intersection(map(meaning, cells))), sum(map(bool, cells))
