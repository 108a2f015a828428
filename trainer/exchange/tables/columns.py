"""What each column of a table holds: `front`, `back`, `tags`, `deck` and so on.

A column that has none of these roles is named by the empty string.
"""

import re
from locale import locale_alias

OUR_COLUMNS = ("front", "back", "tags", "type", "card")
"""Under this header, which `trainer export` writes, the text is Markdown already."""

_HEADINGS = {
    "front": "front question term word prompt q vorderseite frage recto anverso pregunta",
    "back": "back answer definition meaning translation a rückseite antwort verso réponse reverso "
    "respuesta",
    "tags": "tag",
    "deck": "deck",
    "guid": "guid",
}
_ROLE_OF = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_OPTION = re.compile(r"(?:(?:option|choice) ?([a-h1-8])|([a-h]))")


def headed(header: list[str]) -> list[str] | None:
    """If this row is a header. A column of a question's options has its label, such as `(B)`."""
    names = [cell.strip().lower() for cell in header]
    if set(OUR_COLUMNS) <= set(names):
        return names
    roles = [_ROLE_OF.get(name.removesuffix("s").removesuffix(". body"), "") for name in names]
    options = [_OPTION.fullmatch(name) for name in names]
    for at, option in enumerate(options):
        if option and len(options) - options.count(None) > 1:
            roles[at] = f"({(option[1] or option[2]).upper()})"
    return roles if {"front", "back"} <= set(roles) else None


def unheaded(rows: list[list[str]], settings: dict[str, str]) -> list[str]:
    """Anki numbers its special columns. A third column has tags, unless it has sentences."""
    special = {
        number: name.removesuffix(" column")
        for name, number in settings.items()
        if name.endswith(" column")
    }
    third = [row[2].strip() for row in rows if len(row) > 2 and row[2]]
    sentences = sum("。" in cell or (" " in cell and cell[-1] in ".!?") for cell in third)
    has_sentences = 2 * sentences > len(third)
    others = iter(["front", "back"] if special or has_sentences else ["front", "back", "tags"])
    width = max([2, *map(len, rows)])
    return [special.get(str(number)) or next(others, "") for number in range(1, width + 1)]


def names_languages(row: list[str]) -> bool:
    """Whether it starts as `Spanish,English` does."""
    names = [cell.strip().lower() for cell in row[:2]]
    return sum(len(name) > 3 and name in locale_alias and name.isalpha() for name in names) == 2
