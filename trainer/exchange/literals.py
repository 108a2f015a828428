"""Protecting code and maths from whatever searches or converts the text around them.

Each byte of a protected stretch becomes a private-use character, which is no letter, space or
sign. The change can be undone, so nothing needs to remember what stood there.
"""

import re

_FIRST = 0x10FE00
_PROTECTING = [chr(_FIRST + byte) for byte in range(256)]
_RESTORING = {_FIRST + byte: byte for byte in range(256)}

PROTECTED = f"[{_PROTECTING[0]}-{_PROTECTING[-1]}]"
"""The pattern of one protected character. Text that has been `cleaned` holds none."""

_STRETCH = re.compile(f"{PROTECTED}{PROTECTED}*")  # searched for more quickly than with `+`
_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_UNWANTED = re.compile(
    r"\x1b\[[\d;]*[a-zA-Z]|"  # a terminal's colour code, whole
    f"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffe\uffff]|{PROTECTED}"
)


def protected(text: str) -> str:
    return text.encode().decode("latin-1").translate(_PROTECTING)


def restored(text: str) -> str:
    """With every protected stretch as it was."""
    return _STRETCH.sub(_original, text)


def _original(stretch: re.Match[str]) -> str:
    return stretch[0].translate(_RESTORING).encode("latin-1").decode(errors="replace")


def cleaned(text: str) -> str:
    """Without control codes, which no deck may hold, or the characters that serve as marks here."""
    if text.replace("\n", "").isprintable():
        return text
    return _UNWANTED.sub("", _LINE_BREAK.sub("\n", text))
