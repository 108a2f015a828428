"""The log as JSON Lines: a header that states the version, then one event to a line."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import IO, Literal

import msgspec

from trainer.errors import InputError
from trainer.study.log.event import Event
from trainer.study.log.row import row_of
from trainer.study.log.store import Store

VERSION = 1
MAX_LINE_BYTES = 2**22
BATCH = 1000
_UNREADABLE = msgspec.DecodeError, UnicodeDecodeError, RecursionError


class _Header(msgspec.Struct):
    format: Literal["trainer-log"]
    version: int


def write_log(store: Store, out: IO[bytes]) -> int:
    """Write every event, superseded ones included, and count them."""
    encode, count = msgspec.json.Encoder().encode, 0
    out.write(encode(_Header("trainer-log", VERSION)) + b"\n")
    for event in store.events("events ORDER BY seq"):
        out.write(encode(event) + b"\n")
        count += 1
    return count


def merge_log(store: Store, file: IO[bytes], name: str) -> int:
    """Add the events that are new, all or none, and count them.

    The whole file is read first, so that other windows wait only while the events are written.
    """
    from tempfile import TemporaryFile

    rows, sizes = map(row_of, read_log(file, name)), []
    with TemporaryFile() as checked:
        while batch := list(islice(rows, BATCH)):
            sizes.append(checked.write(msgspec.msgpack.encode(batch)))
        checked.seek(0)
        batches = (msgspec.msgpack.decode(checked.read(size)) for size in sizes)
        return store.append_rows(chain.from_iterable(batches))


def read_log(file: IO[bytes], name: str) -> Iterator[Event]:
    """Logs that have been joined end to end read as one."""
    raw_lines = iter(partial(file.readline, MAX_LINE_BYTES), b"")
    numbered = enumerate((raw.removeprefix(BOM_UTF8).strip() for raw in raw_lines), 1)
    number, first = next((each for each in numbered if each[1]), (1, b""))
    if not _is_header(first, f"{name}:{number}"):
        raise InputError(
            f"{name}:1: this is not a log as `trainer log export` writes it, in UTF-8."
        )
    decode = msgspec.json.Decoder(Event).decode
    for number, line in numbered:
        try:
            yield decode(line)
        except _UNREADABLE as error:
            if line and not _is_header(line, f"{name}:{number}"):
                mend = "Nothing was merged. Export the log again, or delete this line."
                raise InputError(f"{name}:{number}: not an event: {error}. {mend}") from None


def _is_header(line: bytes, place: str) -> bool:
    try:
        header = msgspec.json.decode(line, type=_Header)
    except _UNREADABLE:
        return False
    if header.version > VERSION:
        raise InputError(f"{place}: this log was written by a newer trainer. Upgrade to merge it.")
    return True
