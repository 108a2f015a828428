"""Reading a text file, in whichever encoding its author's program saved it."""

from pathlib import Path

from trainer.errors import InputError


def read_text(path: Path, name: str, encoding: str | None = None) -> str:
    """`name` is what a message calls the file. Line endings stay as they are."""
    return decoded(path.read_bytes(), name, encoding)


def decoded(data: bytes, name: str, encoding: str | None = None) -> str:
    """One `--encoding` serves all of a command's files, so text that is plainly UTF-8 stays so."""
    from bs4 import UnicodeDammit

    may_be_utf8 = not data.isascii() and b"\0" not in data
    likely = ("utf-8", encoding, "cp1252") if may_be_utf8 else (encoding, "utf-8", "cp1252")
    text = UnicodeDammit(data, user_encodings=[*filter(None, likely)]).unicode_markup or ""
    if "\0\0" in text or 4 * text.count("\0") > len(text):
        raise InputError(
            f"{name}: this is not text that can be read. Save it as UTF-8, or name its encoding,"
            " such as --encoding utf-16-le."
        )
    return text
