"""The LaTeX commands that take arguments and build a node: a function and a table entry each."""

from __future__ import annotations

import unicodedata

from trainer.display.latex import vocabulary
from trainer.display.latex.reader import Reader, Structure
from trainer.display.latex.tree import (
    Accent,
    Array,
    Atom,
    AtomKind,
    Binomial,
    Boxed,
    Captioned,
    Fenced,
    Fraction,
    Group,
    Node,
    Root,
    Row,
    Scripts,
    kind,
)
from trainer.errors import did_you_mean

_SPACE = Atom(" ", "space")
_KINDS: dict[str, AtomKind] = {"mathbin": "binary", "mathrel": "relation", "mathpunct": "comma"}
_NAME_PARTS = ("function", "word", "space")
_ARROWS = {"xrightarrow": "→", "xleftarrow": "←", "xRightarrow": "⇒", "xleftrightarrow": "↔"}
_ARROWS |= {"xLeftarrow": "⇐", "xLeftrightarrow": "⇔", "xmapsto": "↦", "xlongequal": "="}
_ARROWS |= {"xrightleftharpoons": "⇌", "xhookrightarrow": "↪", "xtwoheadrightarrow": "↠"}
_BRACKETS = {"abs": "||", "norm": "‖‖", "bra": "⟨|", "ket": "|⟩", "braket": "⟨⟩", "set": "{}"}
_BRACKETS |= {name.title(): _BRACKETS[name] for name in ("bra", "ket", "braket", "set")}
_SETTINGS = dict.fromkeys(["colorbox", "href", "class", "style", "cssId", "enclose", "raisebox"], 1)
_SETTINGS |= {"bbox": 0, "fcolorbox": 2}
"""How many settings each of these commands takes before its contents."""


def _argument(reader: Reader, name: str) -> Row:
    return reader.argument(f"\\{name}")


def _fraction(reader: Reader, name: str) -> Node:
    return Fraction(_argument(reader, name), _argument(reader, name))


def _binomial(reader: Reader, name: str) -> Node:
    return Binomial(_argument(reader, name), _argument(reader, name))


def _general_fraction(reader: Reader, name: str) -> Node:
    left, right = (_spelt(_argument(reader, name)).strip(".") for _ in range(2))
    thickness, _size = reader.verbatim(), reader.verbatim()
    top, bottom = _argument(reader, name), _argument(reader, name)
    ruled = not thickness or thickness.lstrip("0.")[:1].isdigit()
    body = Fraction(top, bottom) if ruled else Array(((top,), (bottom,)), "lines", "c")
    return _fenced(left, (body,), right) if left or right else body


def _fenced(left: str, body: Row, right: str) -> Node:
    match left, body, right:
        case "(", (Array(((top,), (bottom,)), "lines"),), ")":
            return Binomial(top, bottom)
    return Fenced(left, body, right)


def _root(reader: Reader, name: str) -> Node:
    degree = reader.optional()
    return Root(_argument(reader, name), degree)


def _delimiter(reader: Reader, name: str) -> str:
    token = reader.peek()
    atom = vocabulary.SYMBOLS.get(token[1:]) if token[1:] else vocabulary.CHARACTERS.get(token)
    if not atom:
        reader.complain(f"'\\{name}' needs a bracket or '.' after it")
        return ""
    reader.take()
    return {".": "", "<": "⟨", ">": "⟩"}.get(atom.text, atom.text)


def _left(reader: Reader, name: str) -> Node:
    left, body = _delimiter(reader, name), reader.row(r"\right")
    if reader.accept(r"\right"):
        return _fenced(left, body, _delimiter(reader, "right"))
    reader.complain(r"'\left' has no '\right'")
    return Fenced(left, body, "")


def _middle(reader: Reader, name: str) -> Node:
    text = _delimiter(reader, name)
    return Atom(text, "slash" if text == "/" else "relation")


def _size(reader: Reader, name: str) -> None:
    """Brackets grow with their contents, so a size says nothing; `\\big.` is no bracket at all."""
    reader.accept(".")


def _environment(reader: Reader, _: str) -> Node:
    name = reader.verbatim()
    known = vocabulary.ENVIRONMENTS.get(name.rstrip("*"))
    layout, columns, left, right = known or ("matrix", "l", "", "")
    rules = set()
    reader.match(r"\[[tbc]\]")
    if name.startswith(("alignat", "alignedat")):
        reader.verbatim()
    if name in ("array", "subarray"):
        spec = [letter for letter in reader.verbatim() if letter in "lcr|"]
        columns = "".join(spec).replace("|", "") or columns
        rules = {at - spec[:at].count("|") for at, letter in enumerate(spec) if letter == "|"}
    table = Array(reader.cells(r"\end"), layout, columns, frozenset(rules))
    if not reader.accept(r"\end") or reader.verbatim() != name:
        reader.complain(f"'\\begin{{{name}}}' has no '\\end{{{name}}}'")
    if not known:
        nearest = did_you_mean(name, vocabulary.ENVIRONMENTS)
        reader.problems.append(f"unknown LaTeX environment '{name}'.{nearest}")
        begin, end = (Atom(f"\\{word}{{{name}}}", "word") for word in ("begin", "end"))
        return Group((begin, table, end))
    return Fenced(left, (table,), right) if left or right else table


def _substack(reader: Reader, name: str) -> Node:
    if not reader.accept("{"):
        return Group(_argument(reader, name))
    table = Array(reader.cells("}"), "lines", "c")
    if not reader.accept("}"):
        reader.complain("a '{' is never closed")
    return table


def _spelt(row: Row) -> str:
    return "".join(node.text for node in row if isinstance(node, Atom))


def _operator(reader: Reader, name: str) -> Node:
    limits = reader.accept("*") or name == "mathop"
    row = reader.argument(f"\\{name}", "upright")
    if not row or not all(isinstance(node, Atom) for node in row):
        return Group(row)
    text = _spelt(row)
    if name in _KINDS:
        return Atom(text, _KINDS[name])
    return Atom(text, "function", limits or text.replace(" ", "") in ("argmax", "argmin"))


def _stacked(reader: Reader, name: str) -> Node:
    label, body = _argument(reader, name), _argument(reader, name)
    over = name != "underset"
    if len(body) > 1 and all(isinstance(n, Atom) and n.kind in _NAME_PARTS for n in body):
        body = (Atom(_spelt(body), "function"),)  # \arg\,\max
    if len(body) != 1 or kind(base := body[0]) in ("symbol", "number"):
        return Captioned(body, label, over, brace=False)
    if isinstance(base, Atom) and base.kind in ("word", "sign"):
        base = base._replace(kind="function" if base.kind == "word" else "relation")
    return Scripts(base, () if over else label, label if over else (), limits=True)


def _arrow(reader: Reader, name: str) -> Node:
    below = reader.optional()
    return Scripts(Atom(_ARROWS[name], "relation"), below, _argument(reader, name), limits=True)


def _not(reader: Reader, name: str) -> Node:
    row = _argument(reader, name)
    if len(row) == 1 and isinstance(atom := row[0], Atom) and atom.kind in ("relation", "sign"):
        struck = "∤" if atom.text == "|" else unicodedata.normalize("NFC", atom.text + "\u0338")
        return atom._replace(text=struck)
    return Accent(row, "cancel")


def _modulus(reader: Reader, name: str) -> Node:
    word = (Atom("mod", "word"), _SPACE) if name == "pmod" else ()
    body = (*word, *_argument(reader, name))
    return Group((_SPACE, Fenced("(", body, ")")))


def _tag(reader: Reader, name: str) -> Node:
    reader.accept("*")
    return Group((vocabulary.SYMBOLS["quad"], Fenced("(", _argument(reader, name), ")")))


def _blank(reader: Reader, name: str) -> Node:
    reader.accept("*")
    if not reader.match(r"\s*-?[\d.]+\s*[a-z]{2}"):
        _argument(reader, name)
    return _SPACE


def _brace(reader: Reader, name: str) -> Node:
    return Captioned(_argument(reader, name), (), name.startswith("over"), brace=True)


def _accent(reader: Reader, name: str) -> Node:
    return Accent(_argument(reader, name), name)


def _boxed(reader: Reader, name: str) -> Node:
    return Boxed(_argument(reader, name))


def _between_brackets(reader: Reader, name: str) -> Node:
    return Fenced(_BRACKETS[name][0], _argument(reader, name), _BRACKETS[name][1])


def _chemistry(reader: Reader, name: str) -> Node:
    from trainer.display.latex import chemistry  # most launches do without its patterns

    source = reader.verbatim()
    latex = chemistry.equation(source) if name == "ce" else chemistry.quantity(source)
    reader.insert(f"{{{latex}}}")
    return Group(_argument(reader, name))


def _last_argument(reader: Reader, name: str) -> Node:
    """The first is a colour, an address or a class, of which a terminal shows nothing."""
    for _ in range(_SETTINGS[name]):
        reader.verbatim()
    reader.match(r"\[[^][]*\]")
    return Group(_argument(reader, name))


STRUCTURES: dict[str, Structure] = {
    **dict.fromkeys(["frac", "dfrac", "tfrac", "cfrac", "nicefrac", "sfrac"], _fraction),
    **dict.fromkeys(["binom", "dbinom", "tbinom"], _binomial),
    **dict.fromkeys(["operatorname", "mathop", *_KINDS], _operator),
    **dict.fromkeys(["overset", "underset", "stackrel"], _stacked),
    **dict.fromkeys(["overbrace", "underbrace", "overbracket", "underbracket"], _brace),
    **dict.fromkeys(
        ["hspace", "phantom", "hphantom", "kern", "mkern", "mspace", "hskip", "mskip"], _blank
    ),
    **dict.fromkeys(["boxed", "fbox"], _boxed),
    **dict.fromkeys(_BRACKETS, _between_brackets),
    **dict.fromkeys(_SETTINGS, _last_argument),
    **dict.fromkeys(["ce", "pu"], _chemistry),
    **dict.fromkeys(vocabulary.ACCENTS, _accent),
    **dict.fromkeys(vocabulary.SIZES, _size),
    **dict.fromkeys(_ARROWS, _arrow),
    "genfrac": _general_fraction,
    "sqrt": _root,
    "left": _left,
    "middle": _middle,
    "begin": _environment,
    "substack": _substack,
    "not": _not,
    "pmod": _modulus,
    "pod": _modulus,
    "tag": _tag,
}
