"""Plain text for a terminal: anyone's text made safe, and counts in words."""

_CONTROLS = (*range(0x20), *range(0x7F, 0xA0))
_BIDI_OVERRIDES = (*range(0x202A, 0x202F), *range(0x2066, 0x206A))
_SURROGATES = range(0xD800, 0xE000)  # no encoding can write one
_HARMLESS = dict.fromkeys((*_CONTROLS, *_BIDI_OVERRIDES, *_SURROGATES), "�") | str.maketrans(
    {"\t": "\t", "\n": "\n", "\r": "\n", "\u2028": "\n", "\u2029": "\n"}
)


def printable(text: str) -> str:
    """The text with � for control codes and bidi overrides. Newlines stay; tabs become spaces."""
    if text.isprintable():
        return text
    return text.replace("\r\n", "\n").translate(_HARMLESS).expandtabs(4)


def one_line(text: str) -> str:
    """Printable, with one space for each run of spaces and line breaks."""
    return " ".join(printable(text).split())


def counted(count: float, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{round(count, 2):,.15g} {noun}s"


def shortened(text: str, length: int) -> str:
    """The first characters, with … if there were more."""
    return text if len(text) <= length else f"{text[:length]}…"
