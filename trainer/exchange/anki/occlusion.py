"""Anki's image occlusion, drawn as an SVG file that lays masks over the picture beside it."""

import re
from urllib.parse import quote

_SHAPE = re.compile(r"\{\{c([\d,]{1,30})::image-occlusion:(rect|ellipse|polygon):([^{}]*)\}\}")
_NUMBER = r"-?\d{0,6}\.?\d{1,20}"


def is_occlusion(text: str) -> bool:
    return "::image-occlusion:" in text


def masked(picture: str, shapes: str, number: int) -> str:
    """Red covers what is asked. Anki measures shapes as shares of the picture's sides."""
    masks = []
    for numbers, shape, settings in _SHAPE.findall(shapes):
        asked = str(number) in numbers.split(",")
        if asked or "oi=1" in settings:
            masks.append(f'<{_outline(shape, settings)} fill="{"#e55" if asked else "#fe9"}"/>')
    stretched = 'preserveAspectRatio="none"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="960" height="720" viewBox="0 0 1 1" '
        f'{stretched}><image href="{quote(picture)}" width="1" height="1" {stretched}/>'
        f"{''.join(masks)}</svg>\n"
    )


def _outline(shape: str, settings: str) -> str:
    if shape == "polygon":
        return f'polygon points="{" ".join(re.findall(f"{_NUMBER},{_NUMBER}", settings))}"'
    given = dict(re.findall(rf"\b([a-z]{{2,6}})=({_NUMBER})", settings))
    names = ("left", "top", "width", "height", "rx", "ry")
    x, y, width, height, rx, ry = (float(given.get(name, 0)) for name in names)
    if shape == "rect":
        return f'rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    rx, ry = rx or width / 2, ry or height / 2
    return f'ellipse cx="{x + rx:g}" cy="{y + ry:g}" rx="{rx:g}" ry="{ry:g}"'
