"""The ways in which YAML reads something other than what an author meant, and their mends."""

import re
from typing import Any

QUOTE = "Put the value in 'single quotes', or on its own lines after a |."
SIGNS = '!"#'
"""In a file with none of these, `scalar` finds only a `(` that is cut off by a comma."""

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_UNREADABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_HARD_SPACE = re.compile(r"[ -]*(?:\w+:)?\xa0")  # in the margin, or just after a key
_ESCAPE = re.compile(r"\\\\|\\([abefrvLNP][A-Za-z]+|[nt][a-z]+)")
"""An escaped backslash, or else a word whose first letter YAML takes for an escape."""
_LIKE_A_BREAK = {  # LaTeX commands that start like the \n and \t which people do mean
    *("nabla", "ne", "neg", "neq", "ni", "nmid", "not", "notin", "nu", "tan", "tanh", "tau"),
    *("text", "textbf", "textit", "textrm", "tfrac", "therefore", "theta", "tilde", "times"),
    *("to", "top", "triangle"),
}
_PROSE = {"question", "answer", "solution", "feedback", "title", "text", "hints", "ideas"}
_PROSE |= {"accept", "choices"}


def _control_code(character: str) -> str:
    return f"a deck may not hold the control code U+{ord(character):04X}. Remove it."


def scalar(event: Any, source: list[str], key: str, in_flow: bool) -> tuple[str, bool] | None:
    """A message about one value, and whether it is only a warning."""
    if event.tag and event.tag != "tag:yaml.org,2002:str":
        return f"YAML reads a leading ! as a tag, and decks have none. {QUOTE}", False
    if event.style == '"':
        return _double_quoted(event, source)
    if event.style:
        return None
    text, end = event.value, event.end_mark
    if in_flow and is_split_at_comma(event, source):
        return f"YAML splits '{text}, …' at the comma. Put the whole item in quotes.", False
    if key in _PROSE and text and source[end.line].startswith(" #", end.column):
        mend = "Put it in quotes, or put two spaces before a real comment."
        return f"YAML cuts this text at the #. {mend}", True
    return None


def is_split_at_comma(event: Any, source: list[str]) -> bool:
    """Whether an unquoted item of a `[…]` or `{…}` ends at a comma inside its own brackets."""
    text, end = event.value, event.end_mark
    unclosed = not event.style and text.count("(") > text.count(")")
    return unclosed and source[end.line].startswith(",", end.column)


def _double_quoted(event: Any, source: list[str]) -> tuple[str, bool] | None:
    start, end = event.start_mark, event.end_mark
    lines = source[start.line : end.line + 1]
    lines[-1] = lines[-1][: end.column]
    typed = "\n".join(lines)[start.column :]
    for escape in _ESCAPE.finditer(typed):
        word = escape[1]
        if word and (word[0] not in "nt" or word in _LIKE_A_BREAK):
            return f"in double quotes YAML turns \\{word} into a control character. {QUOTE}", False
    found = _CONTROL.search(event.value)
    return (_control_code(found[0]), False) if found else None


def syntax(error: Any, source: list[str]) -> tuple[int, str]:
    """For libyaml's error, the line to mend, counted from 0, and what to do there."""
    for line, typed in enumerate(source):
        if found := _UNREADABLE.search(typed):
            return line, _control_code(found[0])
    problem, context = error.problem or "", error.context or ""
    began_earlier = "flow" in context or "simple key" in context or "end of stream" in problem
    mark = error.context_mark if began_earlier else error.problem_mark
    line = min(mark.line, len(source) - 1) if mark else 0
    if source[line].lstrip(" ").startswith("\t"):
        advice = "a tab indents this line. Use spaces."
    elif source[line].startswith("```"):
        advice = "this is a Markdown fence. Remove it, and the one that ends the deck."
    elif pasted := [n for n in (line - 1, line) if n >= 0 and _HARD_SPACE.match(source[n])]:
        line, advice = pasted[0], "this line has a non-breaking space. Type a plain one there."
    elif "escape" in problem or "hexdecimal" in problem:
        advice = f"in double quotes YAML reads a backslash as an escape. {QUOTE}"
    elif "end of stream" in problem:
        advice = "this quote is never closed."
    elif "flow" in context:
        advice = f"YAML reads a leading [ or {{ as a list or mapping, which is not closed. {QUOTE}"
    elif "mapping values" in problem:
        advice = f"YAML reads ': ' as the end of a key. Check the indentation. {QUOTE}"
    else:
        advice = f"this is not valid YAML: {problem}. Check the indentation. {QUOTE}"
    return line, advice
