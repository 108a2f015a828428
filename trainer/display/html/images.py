"""A deck's images, copied into a page. Only those under the deck's own folder are ever read."""

import re
from base64 import b64encode
from functools import lru_cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from markupsafe import Markup

from trainer.deck.model.card import Card
from trainer.deck.problem import DeckError
from trainer.system.files import file_inside

MAX_BYTES = 5 * 2**20
_KINDS = {".jpg": "jpeg", ".svg": "svg+xml"} | {
    f".{kind}": kind for kind in ("png", "jpeg", "gif", "webp", "avif", "bmp")
}
_PLACEHOLDER = re.compile(r'<em data-image="([^"]*)">\[([^<]*)\]</em>')


def with_images(html: Markup, card: Card, needed: bool) -> Markup:
    """A missing image is an error if it is `needed`. Otherwise its description is shown."""

    def image(found: re.Match[str]) -> str:
        target, description = unquote(unescape(found[1])), found[2]
        if content := _content(card.file, target):
            return f'<img src="{content}" alt="{description}">'
        if not needed:
            return f"<em>[{description}]</em>"
        raise DeckError(
            card.problem(
                f"{card.name} cannot be answered on paper without '{target}'. Make that an"
                f" image file of up to {MAX_BYTES >> 20} MB under the deck's folder."
            )
        )

    return Markup(_PLACEHOLDER.sub(image, str(html)))


@lru_cache(16)
def _content(deck: str, target: str) -> str:
    file = file_inside(Path(deck).parent, target)
    kind = file and _KINDS.get(file.suffix.lower())
    if not (file and kind) or file.stat().st_size > MAX_BYTES:
        return ""
    return f"data:image/{kind};base64,{b64encode(file.read_bytes()).decode()}"
