"""Reading JSON that this program wrote, perhaps in a later release, and that people may edit."""

from typing import TypeVar

from msgspec import DecodeError, Struct, json

from trainer.errors import InputError

T = TypeVar("T")


class _Versioned(Struct):
    version: int = 0


def read_versioned(content: bytes | str, kind: type[T], version: int, name: str, remedy: str) -> T:
    """`version` is the latest that is known. A `ValueError` from `__post_init__` is damage too."""
    try:
        if json.decode(content, type=_Versioned, strict=False).version > version:
            raise InputError(f"{name}: a newer trainer wrote this. Upgrade to read it.")
        return json.decode(content, type=kind, strict=False)
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{name}: this is damaged: {str(error)[:200]}. {remedy}".strip()) from None
