"""Text that a note hides, by `==highlight==` or `[brackets]`, written as our cloze deletions."""

import re
from itertools import count

from trainer.exchange.literals import protected, restored
from trainer.exchange.markdown.lines import with_literals_protected

HIGHLIGHT = re.compile(
    r"""(?<!=)==(?![\s=]) (?:(?P<number>\d{1,3});;)? (?P<text>(?:(?!==|;;|&&|\|\|).)++)
    (?:;;(?P<hint>(?:(?!==).)*+))? (?<!\s)==(?!=)
    (?:\^\[(?P<tip>[^][]*)\])? (?:\[\^(?P<group>\d{1,3})\])?  # the same two, written after it""",
    re.VERBOSE,
)
BRACED = re.compile(r"\{\{c\d+::")
_BRACKETED = re.compile(r"(?<![\\!\[])\[(?!\s*\])(?P<text>(?:\\.|[^][\\])++)\](?!\])")
_NO_BLANK = re.compile(
    r"(`++)[^`]*+\1|!\[[^][]*\]\([^()\n]*\)|\[[^][]*\]\((?=https?:|[^()\s]*\.\w{2,4}\))[^()\n]*\)"
    r"|\\(?:sqrt\[[^][]*\]|(?:left|[bB]igg?l?)\[|(?:right|[bB]igg?r?)\])"
)
"""Code, a picture, a link, and the brackets that belong to a LaTeX command."""
_BRACKET_ESCAPE = re.compile(r"(?<!\\)\\(?=[][])")


def highlighted(text: str) -> str:
    """Empty if nothing is hidden."""
    return text if BRACED.search(text) else _cloze(text, HIGHLIGHT)


def bracketed(text: str) -> str:
    """As in hashcards, brackets hide text in a formula too, and `\\[` is a bracket.

    In code they count only if nothing else is hidden.
    """
    if BRACED.search(text):
        return text
    typed = restored(text)
    outside_code = _NO_BLANK.sub(lambda found: protected(found[0]), typed)
    question = _cloze(outside_code, _BRACKETED) or highlighted(text) or _cloze(typed, _BRACKETED)
    return with_literals_protected(restored(_BRACKET_ESCAPE.sub("", question)))


def deletion(number: int, hidden: str, hint: str | None) -> str:
    return f"{{{{c{number}::{hidden}::{hint}}}}}" if hint else f"{{{{c{number}::{hidden}}}}}"


def _cloze(text: str, blank: re.Pattern[str]) -> str:
    places = count(1)

    def written(found: re.Match[str]) -> str:
        given, place = found.groupdict(), next(places)
        number = int(given.get("number") or given.get("group") or place)
        return deletion(number, _escaped(found["text"]), given.get("hint") or given.get("tip"))

    question, blanks = blank.subn(written, text)
    return question if blanks else ""


def _escaped(hidden: str) -> str:
    """So that nothing in it starts a hint or ends the deletion."""
    is_balanced = hidden.count("{") == hidden.count("}")
    awkward = r"(?<=:):|\\$" if is_balanced else r"(?<=:):|\\$|(?<!\\)[{}]"
    return re.sub(awkward, r"\\\g<0>", hidden)
