"""The learner's settings, from `config.toml`. Every fault in the file is reported at once."""

import re
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from trainer.errors import InputError, did_you_mean
from trainer.system.files import write_text
from trainer.system.folders import config_folder


class Config(Struct, frozen=True):
    retention: Annotated[float, Meta(ge=0.7, le=0.99)] = 0.9
    new_per_day: Annotated[int, Meta(ge=0, le=100_000)] = 20
    reviews_per_day: Annotated[int, Meta(ge=0, le=100_000)] = 200
    rollover_hour: Annotated[int, Meta(ge=0, le=23)] = 4
    leech_lapses: Annotated[int, Meta(ge=1, le=1000)] = 8
    parameters: tuple[float, ...] = ()
    theme: str = ""


WANTED = {
    "retention": "a number from 0.7 to 0.99, such as 0.9 for 90%",
    "new_per_day": "a whole number from 0 to 100000",
    "reviews_per_day": "a whole number from 0 to 100000",
    "rollover_hour": "a whole number from 0 to 23",
    "leech_lapses": "a whole number from 1 to 1000",
    "parameters": "the 21 numbers of FSRS-6, or the 19 of FSRS-5, with commas between them",
    "theme": "a name in quotes",
}

# The bounds of FSRS-6's parameters. The library would move a stray one within them in silence.
_LOWEST = (*[0.001] * 4, 1, *[0.001] * 3, 0, 0, *[0.001] * 4, 0, 0, 1, 0, 0, 0, 0.1)
_HIGHEST = (*[100] * 4, 10, 4, 4, 0.75, 4.5, 0.8, 3.5, 5, 0.25, 0.9, 4, 1, 6, 2, 2, 0.8, 0.8)
# A line of parameters as Anki shows them, with no brackets.
_PASTED = re.compile(r"^([ \t]*parameters[ \t]*=[ \t]*)(\d[\d.,\s]*\d),?", re.MULTILINE)


def config_path() -> Path:
    return config_folder() / "config.toml"


def load_config() -> Config:
    text = _text()
    return _parse(text) if text else Config()


def save_setting(key: str, value: str | float) -> None:
    """Change one setting, and leave the rest of the file as it was written."""
    line = f"{key} = {msgspec.json.encode(value).decode()}"
    up_to_any_comment = rf"(?m)^[ \t]*{key}[ \t]*=[^#\n]*[^#\s]"
    text, found = re.subn(up_to_any_comment, lambda _: line, _text(), count=1)
    if not found:
        text = f"{text.rstrip()}\n{line}\n".lstrip()
    _parse(text)
    write_text(config_path(), text)


def _text() -> str:
    try:
        # A line that is copied from a web page may hold non-breaking spaces.
        return config_path().read_text(encoding="utf-8-sig").replace("\xa0", " ")
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except UnicodeDecodeError:
        raise InputError(f"{config_path()}:1: this is not UTF-8 text. Save it as UTF-8.") from None


def _parse(text: str) -> Config:
    import tomllib  # most people have no config, and every start would pay for this

    try:
        written = tomllib.loads(_PASTED.sub(r"\1[\2]", text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        reason, _, place = str(error).partition(" (at ")
        line = re.search(r"line (\d+)", place)
        at = line[1] if line else len(text.splitlines())
        mend = "Write one setting to a line, as in `retention = 0.9`."
        raise InputError(f"{config_path()}:{at}: {reason}. {mend}") from None
    settings, problems = {}, []
    for key, value in written.items():
        try:
            settings[key] = _setting(key, value)
        except ValueError as error:
            # The key starts its line, perhaps in quotes or as a [table].
            found = re.search(rf"(?m)^[ \t\[\"']*{re.escape(key)}\b", text)
            at = text.count("\n", 0, found.start() if found else 0) + 1
            problems.append(f"{config_path()}:{at}: {error}")
    if problems:
        raise InputError("\n".join(problems))
    return Config(**settings)


def _setting(key: str, value: Any) -> Any:
    if key not in WANTED:
        mend = did_you_mean(key, WANTED) or f" The settings are {', '.join(WANTED)}."
        raise ValueError(f"unknown setting '{key}'.{mend}")
    if key == "parameters" and isinstance(value, str):
        value = value.replace(",", " ").split()
    try:
        value = getattr(msgspec.convert({key: value}, Config, strict=False), key)
    except msgspec.ValidationError:
        raise ValueError(f"{key} must be {WANTED[key]}.") from None
    return _fsrs_6(value) if key == "parameters" and value else value


def _fsrs_6(given: tuple[float, ...]) -> tuple[float, ...]:
    if len(given) not in (19, 21):
        raise ValueError(f"parameters must be {WANTED['parameters']}. There are {len(given)}.")
    given = (*given, 0, 0.5)[:21]  # FSRS-5 is FSRS-6 with these last two
    bounded = list(zip(given, _LOWEST, _HIGHEST, strict=True))
    faults = [
        f"number {place} is {value:g}, outside {low:g} to {high:g}"
        for place, (value, low, high) in enumerate(bounded, 1)
        if not low - 0.001 <= value <= high  # Anki may show a tiny one as 0.0000
    ]
    if faults:
        raise ValueError(f"in parameters, {'; '.join(faults)}. Copy them from Anki again.")
    return tuple(max(value, low) for value, low, _ in bounded)
