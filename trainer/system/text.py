"""Reading a text file, in whichever encoding its author's program saved it."""

from pathlib import Path

from trainer.errors import InputError


def read_text(path: Path, name: str, encoding: str | None = None) -> str:
    """`name` is what a message calls the file. Line endings stay as they are."""
    from bs4 import UnicodeDammit

    likely = [each for each in (encoding, "utf-8", "cp1252") if each]
    text = UnicodeDammit(path.read_bytes(), user_encodings=likely).unicode_markup or ""
    if "\0\0" in text or 4 * text.count("\0") > len(text):
        raise InputError(
            f"{name}: this is not text that can be read. Save it as UTF-8, or name its encoding,"
            " such as --encoding utf-16-le."
        )
    return text
