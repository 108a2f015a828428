"""The pictures, drawings, sounds and videos in a piece of HTML."""

import re
from base64 import b64encode
from html import escape, unescape

SOUND = r"\[sound:(?:(?!\[sound:).){1,300}?\.\w{3,4}\]"
DRAWING = r"<svg\b(?:(?!</?svg\b).|<svg\b(?:(?!</?svg\b).)*+</svg>)*+</svg>"
_MEDIA = r"""<(?:img|audio|video|source|embed|object|iframe)\b(?:"[^"]*"|=\s*'[^']*'|[^<>"])*+>"""
PICTURE = f"{DRAWING}|{_MEDIA}|{SOUND}"
_ANY_PICTURE = re.compile(rf"{PICTURE}|<[^<>]*\burl\([^<>]*>", re.DOTALL | re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""(?<![\w-])(src|data|alt)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""", re.I)


def pictures(html: str) -> list[str]:
    """The source of each picture, drawing, sound and video."""
    low = html.lower()
    if not ("src" in low or "<svg" in low or "data" in low or "[sound:" in low or "url(" in low):
        return []
    return [source for tag in _ANY_PICTURE.findall(html) if (source := source_of(tag)[0])]


def source_of(tag: str) -> tuple[str, str]:
    """A picture's source and label. A drawing's source holds the drawing."""
    if tag[0] == "[":
        return unescape(tag[len("[sound:") : -1]), ""
    if tag[:4].lower() == "<svg":
        return f"data:image/svg+xml;base64,{b64encode(_as_file(tag).encode()).decode()}", ""
    given = {name.lower(): value.strip("\"'") for name, value in _ATTRIBUTE.findall(tag)}
    background = "".join(re.findall(r"""url\(['"]?([^'"()]*)""", unescape(tag))[:1])
    source = given.get("src") or given.get("data") or background
    return unescape(source), unescape(given.get("alt", ""))


def _as_file(drawing: str) -> str:
    """On its own a drawing is XML, which needs its namespaces and knows few entities."""
    drawing = re.sub(r"&\w+;", lambda entity: escape(unescape(entity[0])), drawing)
    opening = drawing.partition(">")[0]
    for name, path in ("xmlns", "2000/svg"), ("xmlns:xlink", "1999/xlink"):
        if f"{name}=" not in opening:
            drawing = f'<svg {name}="http://www.w3.org/{path}"{drawing[4:]}'
    return drawing
