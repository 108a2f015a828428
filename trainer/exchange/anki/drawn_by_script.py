"""What Anki leaves to a script, done here as HTML: masks, a list of options, a painted map.

Masks become an SVG file that lays them over the picture beside it.
"""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from trainer.exchange.links import Links
from trainer.exchange.markup import without_tags
from trainer.exchange.note import digest
from trainer.exchange.pictures import DRAWING, PICTURE, pictures, source_of

HtmlSides = tuple[str, str]
"""A front and a back."""

_SHAPE = re.compile(r"\{\{c([\d,]{1,30})::image-occlusion:(rect|ellipse|polygon):([^{}]*)\}\}")
_NUMBER = r"-?\d{0,6}\.?\d{1,20}"


def is_occlusion(text: str) -> bool:
    return "::image-occlusion:" in text


def occlusion(shapes: str, number: int, asked: str, told: str, links: Links) -> HtmlSides:
    """Anki's own image occlusion. `asked` and `told` are the sides without their masks."""
    red = 'fill="#e55"'
    front = _masked(asked, _masks(shapes, number, red), links)
    back = _masked(told, _masks(shapes, number, f'{red} fill-opacity="0.2"'), links)
    return f"{front}<p>What is under the red mask?</p>", back


def enhanced_occlusion(fields: Mapping[str, str], links: Links) -> HtmlSides:
    """The masks of this add-on are pictures, which its styles lay over the image."""

    def side(mask: str, *names: str) -> str:
        paths = filter(None, map(links.path, pictures(fields.get(mask, ""))))
        return _masked(one_below_another(fields, names), "".join(map(_layer, paths)), links)

    front = side("Question Mask", "Header", "Image", "Footer")
    back = side("Answer Mask", "Image", "Remarks", "Sources", "Extra 1", "Extra 2")
    return f"{front}<p>What is under the red mask?</p>", back


def multiple_choice(fields: Mapping[str, str]) -> HtmlSides:
    """This add-on's `Answers` has a 1 for each right option, and a 0 for each wrong one."""
    marks = re.findall("[01]", without_tags(fields["Answers"]))
    options = [name for name in fields if re.fullmatch(r"Q_\d+", name) and fields[name]]
    right = [f"Q_{number}" for number, mark in enumerate(marks, 1) if mark == "1"]
    listed = "".join(f"<li>{fields[name]}</li>" for name in options)
    front = f"{one_below_another(fields, ['Title', 'Question'])}<ul>{listed}</ul>"
    return front, one_below_another(fields, right) or "None of them."


def one_below_another(fields: Mapping[str, str], names: Iterable[str]) -> str:
    return "".join(f"<div>{fields[name]}</div>" for name in names if fields.get(name))


def drawings_with(html: str, id: str) -> list[str]:
    """The drawings that have a part with this id."""
    if "<svg" not in html or not re.fullmatch(r"[\w .:-]+", id):
        return []
    drawings = re.findall(DRAWING, html, re.DOTALL)
    return [each for each in drawings if f'id="{id}"' in each or f"id='{id}'" in each]


def painted(html: str, id: str) -> str:
    """With the part of a drawing that has this id in red."""
    style = f'<style>[id="{id}"], [id="{id}"] * {{fill: red !important}}</style></svg>'
    return html.replace("</svg>", style)


def _masked(html: str, masks: str, links: Links) -> str:
    """With masks over its first picture. They are measured as shares of the picture's sides."""
    for tag in re.findall(PICTURE, html):
        if path := links.path(source_of(tag)[0]):
            width, height = links.media.size(path)
            drawing = (
                f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}">'
                f'<g transform="scale({width:g} {height:g})">{_layer(path)}{masks}</g></svg>\n'
            )
            name = f"masked-{digest(drawing)}.svg"
            links.add(name, drawing.encode())
            return html.replace(tag, f'<img src="{name}">')
    return html


def _layer(path: str) -> str:
    address = quote(path.removeprefix("media/"))
    return f'<image href="{address}" width="1" height="1" preserveAspectRatio="none"/>'


def _masks(shapes: str, number: int, fill: str) -> str:
    """The shapes of this card with that fill, over those of any others that it keeps hidden."""
    others, own = [], []
    for numbers, shape, settings in _SHAPE.findall(shapes):
        if str(number) in numbers.split(","):
            own.append(f"<{_outline(shape, settings)} {fill}/>")
        elif "oi=1" in settings:
            others.append(f'<{_outline(shape, settings)} fill="#fe9"/>')
    return "".join(others + own)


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
