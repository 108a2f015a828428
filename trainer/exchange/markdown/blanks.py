"""Text that a note hides, by `==highlight==` or `[brackets]`, written as our cloze deletions."""

import re

from trainer.exchange.markdown.lines import Line

HIGHLIGHT = re.compile(
    r"(?<!=)==(?![\s=])(?:(?P<number>\d{1,3});;)?(?P<text>(?:(?!==|;;).)++)"
    r"(?:;;(?P<hint>(?:(?!==).)*+))?"
    r"(?<!\s)==(?!=)(?:\^\[(?P<tip>[^][]*)\])?(?:\[\^(?P<group>\d{1,3})\])?"
)
_BRACKETED = re.compile(r"(?<![\\!\[])\[(?P<text>[^][\n]*[^][\s][^][\n]*)\](?![\]\0])")
BRACED = re.compile(r"\{\{c\d+::")


def highlighted(text: Line) -> Line | None:
    return _cloze(text, HIGHLIGHT)


def bracketed(text: Line) -> Line | None:
    """Brackets in a formula or in code count only if nothing else is hidden."""
    unmasked = Line(text.number, text.text, text.text)
    return _cloze(text, _BRACKETED) or highlighted(text) or _cloze(unmasked, _BRACKETED)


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
