"""Text that a note hides, by `==highlight==` or `[brackets]`, written as our cloze deletions."""

import re

from trainer.exchange.markdown.lines import HIDDEN, Line, masked

HIGHLIGHT = re.compile(
    r"(?<!=)==(?![\s=])(?:(?P<number>\d{1,3});;)?(?P<text>(?:(?!==|;;).)++)"
    r"(?:;;(?P<hint>(?:(?!==).)*+))?"
    r"(?<!\s)==(?!=)(?:\^\[(?P<tip>[^][]*)\])?(?:\[\^(?P<group>\d{1,3})\])?"
)
_BRACKETED = re.compile(r"(?<![\\!\[])\[(?!\s*\])(?P<text>(?:\\.|[^][\\])++)\](?!\])")
_NO_BLANK = re.compile(
    r"(`++)[^`]*+\1|!\[[^][]*\]\([^()\n]*\)|\[[^][]*\]\((?=https?:|[^()\s]*\.\w{2,4}\))[^()\n]*\)"
    r"|\\(?:sqrt\[[^][]*\]|(?:left|[bB]igg?l?)\[|(?:right|[bB]igg?r?)\])"
)
"""Code, a picture, a link, and the brackets that belong to a LaTeX command."""
_BRACKET_ESCAPE = re.compile(r"(?<!\\)\\(?=[][])")
BRACED = re.compile(r"\{\{c\d+::")


def highlighted(text: Line) -> Line | None:
    return _cloze(text, HIGHLIGHT)


def bracketed(text: Line) -> Line | None:
    """As in hashcards, brackets hide text in a formula too, and `\\[` is a bracket.

    In code they count only if nothing else is hidden.
    """
    if BRACED.search(text.mask):
        return text
    literal = Line(text.number, text.text, _NO_BLANK.sub(lambda m: HIDDEN * len(m[0]), text.text))
    with_code = Line(text.number, text.text, text.text)
    found = _cloze(literal, _BRACKETED) or highlighted(text) or _cloze(with_code, _BRACKETED)
    if not found:
        return None
    question = found.without(_BRACKET_ESCAPE).text
    return Line(text.number, question, masked(question))


def _cloze(text: Line, hidden: re.Pattern[str]) -> Line | None:
    if BRACED.search(text.mask):
        return text
    pieces, at = [], 0
    for count, found in enumerate(hidden.finditer(text.mask), 1):
        given = {
            name: text.text[slice(*found.span(name))] for name in found.groupdict() if found[name]
        }
        hint = given.get("hint") or given.get("tip")
        opening = f"{{{{c{int(given.get('number') or given.get('group') or count)}::"
        closing = f"{f'::{hint}' if hint else ''}}}}}"
        inner = _escaped(text.cut(*found.span("text")))
        pieces += [text.cut(at, found.start()), Line(0, opening, opening), inner]
        pieces.append(Line(0, closing, closing))
        at = found.end()
    if not pieces:
        return None
    pieces.append(text.cut(at))
    return Line(text.number, "".join(p.text for p in pieces), "".join(p.mask for p in pieces))


def _escaped(hidden: Line) -> Line:
    """So that nothing in it starts a hint or ends the deletion."""
    balanced = hidden.mask.count("{") == hidden.mask.count("}")
    text, mask = hidden.text, hidden.mask
    awkward = r"(?<=:):|\\$" if balanced else r"(?<=:):|\\$|(?<!\\)[{}]"
    for at in reversed([found.start() for found in re.finditer(awkward, mask)]):
        text, mask = f"{text[:at]}\\{text[at:]}", f"{mask[:at]}\\{mask[at:]}"
    return Line(hidden.number, text, mask)
