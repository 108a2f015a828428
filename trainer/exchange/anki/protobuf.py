"""The few fields that are needed from Anki's protocol buffers. Damage raises `ValueError`."""

from collections.abc import Iterator

_VARINT, _DELIMITED = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}


def fields(message: bytes) -> Iterator[tuple[int, int | bytes]]:
    at = 0
    while at < len(message):
        tag, at = _varint(message, at)
        if tag & 7 == _VARINT:
            value, at = _varint(message, at)
            yield tag >> 3, value
            continue
        size = _FIXED_SIZES.get(tag & 7)
        if tag & 7 == _DELIMITED:
            size, at = _varint(message, at)
        if size is None or at + size > len(message):
            raise ValueError("a record is cut short")
        yield tag >> 3, message[at : at + size]
        at += size


def text(message: bytes, field: int) -> str:
    value = dict(fields(message)).get(field)
    return value.decode(errors="replace") if isinstance(value, bytes) else ""


def number(message: bytes, field: int, default: int = 0) -> int:
    value = dict(fields(message)).get(field)
    return value if isinstance(value, int) else default


def _varint(message: bytes, at: int) -> tuple[int, int]:
    value = 0
    for index, byte in enumerate(message[at : at + 10]):
        value |= (byte & 127) << 7 * index
        if byte < 128:
            return value, at + index + 1
    raise ValueError("a record is cut short")
