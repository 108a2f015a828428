"""Text in a card that no student is meant to see, and that a sheet's source would give away."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

T = TypeVar("T")

_CODE = r"(?P<code>(?P<ticks>`{1,3})(?!`).*?(?P=ticks))"
_COMMENT = r"<!--(?:(?!<!--).)*?-->"
_DEFINITION = r"^ {0,3}\[[^\]\n]*\]: *"  # [name]:
_DEFINED_COMMENT = _DEFINITION + r"(?:#|<>)[^\n]*"  # [note]: # (the key is 3)
_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"  # up to three deep
_PHANTOM = r"(?P<phantom>\\[hv]?phantom) *" + _BRACED
_UNSEEN = re.compile(f"{_CODE}|{_COMMENT}|{_DEFINED_COMMENT}|{_PHANTOM}", re.DOTALL | re.MULTILINE)

_MATHS = r"(?P<maths>\$[^$]*\$)"
_TARGET = r"\((?!https?:)(?:<[^>\n]*>|[^()\n]|\([^()\n]*\))*\)"  # (tree.png) or (<a tree.png>)
_LINK = r"(?P<image>!?)\[(?P<words>[^\]\n]*)\]" + _TARGET
_DEFINED_FILE = _DEFINITION + r"(?!https?:)\S+\.\w{2,4}\b[^\n]*"  # [tree]: tree.png
_FILE = re.compile(f"{_CODE}|{_MATHS}|{_LINK}|{_DEFINED_FILE}", re.DOTALL | re.MULTILINE)


def visible(text: str) -> str:
    """Without the author's comments, or what a LaTeX phantom keeps room for."""
    if "-->" not in text and "]:" not in text and "phantom" not in text:
        return text

    def kept(found: re.Match[str]) -> str:
        return found["code"] or (f"{found['phantom']}{{00}}" if found["phantom"] else "")

    return _UNSEEN.sub(kept, text).strip(" ")


def without_file_names(text: str) -> str:
    """For the terminal, which has no copy of a deck's files. Their names may hold an answer."""

    def kept(found: re.Match[str]) -> str:
        if found["image"]:
            return f"*[{found['words'] or 'picture'}: open the sheet in a browser to see it]*"
        return found["code"] or found["maths"] or found["words"] or ""

    return _FILE.sub(kept, text) if "]" in text else text


def everywhere(change: Callable[[str], str], data: T) -> T:
    """The data with every text in it changed, so that no field is ever overlooked."""

    def changed(value: Any) -> Any:
        if isinstance(value, str):
            return change(value)
        if isinstance(value, Struct):
            return replace(value, **changed(asdict(value)))
        if isinstance(value, dict):
            return {key: changed(each) for key, each in value.items()}
        if isinstance(value, list) and value and not isinstance(value[0], float):
            return [changed(each) for each in value]
        return value

    result: T = changed(data)
    return result
