"""How each course site lays out its exports, one row each. Readers ask a row, never its name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from trainer.classroom.intake.headings import meaning


class Site(NamedTuple):
    """Patterns for headings are matched with the whole of a heading's `meaning`."""

    name: str
    signs: tuple[str, ...] = ()
    """A file is this site's when each of these matches one of its headings."""

    own: str = ""
    """The site's own columns, which hold no answer."""
    beside_questions: str = ""
    """Found in the heading, as written, of a column that the site adds to each question."""
    row_number: str = ""
    """A column that looks like a student's id, and only counts rows."""
    question_prefix: str = ""
    """Stands before a question's text in its heading. The next column holds its points."""
    numbers_every_box: bool = False
    """The site, and not the instructor, numbers the answers: each part takes a whole number."""

    unanswered: str = ""
    """Stands in a cell that has nothing in it."""
    guards_signs: bool = False
    """It puts an apostrophe before any cell that starts with a sign, a plain number included."""
    between_choices: str = ""
    """Parts the choices that were picked, where the marker could not tell by itself."""
    escapes_commas: bool = False
    """A comma that was typed has a backslash before it."""
    html: bool = False
    """An answer from its text editor is HTML."""

    whole_attempts: bool = False
    """A row is an attempt, which counts whole or not at all."""
    newest_first: bool = False
    attempt: str = "attempt"
    times: tuple[str, ...] = ("timestamp", "submitted")
    """When a row was handed in. The first of these that the file has is used."""
    status: str = ""
    finished: str = ""
    """The statuses of an attempt that was handed in."""

    test_student: str = ""
    """The name or the login of the site's stand-in for a student, who has no `official_id`."""
    official_id: str = "sis (user )?id"
    download: str = ""
    """The path of a student's file in a download of submissions: their `name`, and `late`."""


_CANVAS = Site(
    "Canvas",
    whole_attempts=True,
    newest_first=True,
    html=True,
    test_student="student, test|test student|[0-9a-f]{40}",
)

SITES = (
    _CANVAS._replace(
        name="Canvas's New Quizzes",
        signs=("itemid", "earnedpoints"),
        own="section(ids|names|sisids)|elapsedtime|itemid|itemtype|earnedpoints|noresponse"
        "|numberof(in)?correct|pointspossible|overallscore",
    ),
    _CANVAS._replace(
        name="Canvas's Classic Quizzes",
        signs=("n correct|sis id", "n correct|attempt|section id", r"\d+ .*\D.*"),
        own="n (in)?correct|section (sis )?id",
        question_prefix=r"\d+: ",
        between_choices=r"(?<!\\),",
        escapes_commas=True,
    ),
    Site(
        "Canvas's gradebook",
        signs=("student", "sis (user|login) id"),
        test_student=_CANVAS.test_student,
        download=r"(?P<name>[^_/ ]+)_(?P<late>(?i:late)_)?\d+_\d+_[^/]*",
    ),
    Site(
        "Moodle",
        signs=(r"response \d+",),
        own=r"right answer \d+|q \d+ \d+ \d+|note \d+ \d+",
        numbers_every_box=True,
        unanswered="-",
        guards_signs=True,
        between_choices=r"\n; ",
        whole_attempts=True,
        times=("completed", "started( on)?"),
        status="state|status",
        finished="finished|submitted|beendet|terminée?|finalizad[oa]|completato|beëindigd|afgerond",
        download=r"(?P<name>[^/]+?)_\d+_assignsubmission_.*",
    ),
    Site(
        "Microsoft Forms",
        signs=("(start|completion) time",),
        own="quiz feedback|(start|completion|last modified) time",
        beside_questions="^(points|feedback) - ",
        row_number="id",
        times=("completion time", "start time"),
    ),
    Site(
        "Google Forms",
        signs=("timestamp|.* score",),
        beside_questions=r"\[(score|feedback|punktzahl|puntuación|comentarios|commentaires)\]$",
    ),
)
ANY_OTHER = Site("")

_BOOKKEEPING = (
    r"timestamp|(total )?(score|points)|state|status|started( on)?|completed|time taken|duration"
    r"|submitted|attempt|seed|values|grade( posted time|( \d+)*)"
)


def site_of(header: Sequence[str]) -> Site:
    def fits(site: Site) -> bool:
        return all(column_for(sign, header) is not None for sign in site.signs)

    return next(filter(fits, SITES), ANY_OTHER)


def column_for(pattern: str, header: Sequence[str]) -> int | None:
    """The first column whose heading has this meaning."""
    found = (at for at, heading in enumerate(header) if re.fullmatch(pattern, meaning(heading)))
    return next(found, None) if pattern else None


def is_sites_own(site: Site, heading: str) -> bool:
    if site.beside_questions and re.search(site.beside_questions, heading.strip(), re.IGNORECASE):
        return True
    return bool(re.fullmatch(f"{_BOOKKEEPING}|{site.own or _BOOKKEEPING}", meaning(heading)))
