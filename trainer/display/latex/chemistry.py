"""The notation of mhchem's `\\ce` and `\\pu`, written as ordinary LaTeX."""

import re

from trainer.display.latex.lettering import lowered, raised

_ARROWS = {
    "->": "rightarrow",
    "<-": "leftarrow",
    "<->": "leftrightarrow",
    "<-->": "rightleftarrows",
}
_ARROWS |= dict.fromkeys(["<=>", "<=>>", "<<=>"], "rightleftharpoons")
_SIGNS = {"+": "+", "=": "=", "-": "-", "v": r"\downarrow", "^": r"\uparrow"}
_PIECE = re.compile(
    r"""(?P<arrow> <=>> | <<=> | <--> | <=> | <-> | -> | <- )
        (?:\[(?P<above>[^][]*)\])? (?:\[(?P<below>[^][]*)\])?  # ->[heat][catalyst]
    | (?P<species> (?: \$[^$]*\$ | \{[^{}]*\} | (?!->|<[-=<])\S )+ )  # up to a space or an arrow
    """,
    re.VERBOSE,
)
_PART = re.compile(
    r"""\$ (?P<maths>[^$]*) \$
    | (?P<command> \\[a-zA-Z]+ (?:\{[^{}]*\})* )
    | (?P<script> [_^] (?: \{[^{}]*\} | \d*[-+]+ | [\d.]+ | \w ) )  # the ^2- of SO4^2-
    | (?P<index> (?<=[A-Za-z)\]}]) \d+ )  # the 2 of H2O
    | (?P<charge> (?<=[\w)\]}]) [-+]+ (?=$|[)\],]|\((?:aq|[slg])\)) )  # the + of Na+(aq)
    | \{[^{}]*\} | \d+(?:[./]\d+)? | .""",
    re.VERBOSE,
)
_BONDS = {"-": "−", "#": "≡", "*": "·", ".": "·"}


def equation(source: str) -> str:
    """Such as `2H2 + O2 -> 2H2O`."""
    pieces, after_species = [], False
    for found in _PIECE.finditer(source):
        is_species = bool(found["species"]) and found[0] not in _SIGNS
        if found["arrow"]:
            pieces.append(_arrow(found))
        elif is_species:
            pieces.append((r"\," if after_species else "") + _species(found[0]))
        else:
            pieces.append(_SIGNS[found[0]])
        after_species = is_species
    return " ".join(pieces)


def quantity(source: str) -> str:
    """Such as `1.2e3 kJ mol-1`."""
    source = re.sub(r"(?<=\d)[eE]([-+]?\d+)", r"×10^{\1}", source)
    source = re.sub(r"(?<=[a-zA-Z])\^?(-?\d+)", r"^{\1}", source.replace("//", "/"))
    units = re.sub(r"(?<![\\a-zA-Z])[a-zA-Z]+", r"\\mathrm{\g<0>}", source)
    return r"\,".join(units.split())


def _arrow(found: re.Match[str]) -> str:
    arrow = f"\\{_ARROWS[found['arrow']]}"
    for command, label in ("overset", found["above"]), ("underset", found["below"]):
        if label:
            arrow = f"\\{command}{{{equation(label)}}}{{{arrow}}}"
    return arrow


def _species(source: str) -> str:
    """As far as it can be, it is one word, so that no space is set within it."""

    def latex(part: re.Match[str]) -> str:
        match part.lastgroup:
            case "script":
                return _script(part[0][0], part[0][1:].strip("{}"))
            case "index":
                return _script("_", part[0])
            case "charge":
                return _script("^", part[0])
            case "maths" | "command":
                return f"{{{part[part.lastgroup]} }}"
        return rf"\text{{{_BONDS.get(part[0], part[0].strip('{}'))}}}"

    return re.sub(r"(?<! )\}\\text\{", "", _PART.sub(latex, source))


def _script(sign: str, text: str) -> str:
    if set(text) <= set("0123456789+-n"):
        shifted = raised if sign == "^" else lowered
        return rf"\text{{{shifted(text.replace('-', '−'))}}}"
    return f"{{}}{sign}{{{text} }}"
