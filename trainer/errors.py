"""The error that every layer raises for a problem that the user can mend."""

from collections.abc import Iterable


class InputError(Exception):
    """A fault in a file, an argument or the disk. Its message is shown as it is."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with its leading space, naming the closest known word; empty if none is close."""
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in known}
    closest = get_close_matches(word.casefold(), spellings, n=1)
    return f" Did you mean '{spellings[closest[0]]}'?" if closest else ""
