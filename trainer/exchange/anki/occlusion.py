"""Image occlusion, drawn as an SVG file that lays masks over the picture beside it."""

import re
from urllib.parse import quote

from trainer.exchange.media import Media
from trainer.exchange.note import digest

_SHAPE = re.compile(r"\{\{c([\d,]{1,30})::image-occlusion:(rect|ellipse|polygon):([^{}]*)\}\}")
_NUMBER = r"-?\d{0,6}\.?\d{1,20}"
_WHOLE = 'width="1" height="1" preserveAspectRatio="none"'


def is_occlusion(text: str) -> bool:
    return "::image-occlusion:" in text


def masks(shapes: str, number: int, revealed: bool) -> str:
    """Red marks what is asked. Anki measures shapes as shares of the picture's sides."""
    asked = 'fill="#e55" fill-opacity="0.2"' if revealed else 'fill="#e55"'
    others, own = [], []
    for numbers, shape, settings in _SHAPE.findall(shapes):
        if str(number) in numbers.split(","):
            own.append(f"<{_outline(shape, settings)} {asked}/>")
        elif "oi=1" in settings:
            others.append(f'<{_outline(shape, settings)} fill="#fe9"/>')
    return "".join(others + own)


def layer(picture: str) -> str:
    return f'<image href="{quote(picture.removeprefix("media/"))}" {_WHOLE}/>'


def masked(media: Media, picture: str, masks: str) -> str:
    """The path of the drawing, which keeps the picture's shape and fills the window."""
    width, height = media.size(picture)
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}">'
        f'<g transform="scale({width:g} {height:g})">{layer(picture)}{masks}</g></svg>\n'
    )
    return media.save(f"masked-{digest(drawing)}.svg", [drawing.encode()])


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
