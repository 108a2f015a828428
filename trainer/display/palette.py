"""How the roles look in a picture.

Colours are the terminal's named ones, which follow its theme. Symbols and strokes tell things
apart where colour cannot.
"""

from collections.abc import Sequence
from itertools import cycle, islice

from rich.style import Style

from trainer.deck.model.picture import Role

MUTED = Style(color="bright_black")
RESPONSE = Style(bold=True)
STYLES: dict[Role, Style] = {
    "data": Style(color="cyan"),
    "belief": Style(color="yellow"),
    "posterior": Style(color="magenta"),
    "other": Style(color="green"),
    "muted": MUTED,
}
_SYMBOLS: dict[Role, str] = dict(zip(STYLES, "■◆●▲○", strict=True))
_SPARE_SYMBOLS = "◇□△▼▽◈◎"
_STROKES = ("#", "####..", "#.", "##....", "###..#..", "#...", "##..", "#.#.....")


def symbols(roles: Sequence[Role]) -> list[str]:
    """A different symbol for each: its role's own, unless that is taken."""
    spare = iter(_SPARE_SYMBOLS)
    return [next(spare) if role in roles[:i] else _SYMBOLS[role] for i, role in enumerate(roles)]


def curve_symbols(count: int) -> list[str]:
    """A symbol to tell each curve apart, unlike any marker's. A lone curve needs no symbol."""
    return list("ox+*#=~^"[:count]) if count > 1 else [""] * count


def point_symbols(count: int) -> list[str]:
    """For the points of each plot of data in a picture."""
    return list(islice(cycle("•×+∘▵"), count))


def strokes(roles: Sequence[Role], colour: bool) -> list[str]:
    """For each curve, which of its dots are drawn. Of those that look alike, the last is solid."""
    return [
        _STROKES[sum(later == role or not colour for later in roles[index + 1 :])]
        for index, role in enumerate(roles)
    ]
