"""What stands before a value: a name for it, and words about the move that gave it."""

import re
from collections.abc import Collection
from functools import lru_cache

from trainer.marking.reading.lines import outside_brackets
from trainer.marking.reading.phrases import spoken
from trainer.maths.errors import UnreadableError
from trainer.maths.syntax.normalise import GREEK
from trainer.maths.syntax.tokens import tokens
from trainer.maths.syntax.tree import Node, names

_SHORT_WORDS = "an as at be by if is it of on to we the set let for get now use logs"
_DOUBT = re.compile(
    r"\b(?:not|never|neither|nor|cannot|isnt|aint|dont|doubt|wrong|incorrect|impossible|or|either"
    r"|maybe|perhaps|possibly|but|except|unless|unlike|twice|double)\b|n't|\bhalf\b(?![- ]\w{3})"
    r"|\b(?:no|false|than|least|most|above|below|under|over|and)$",
    re.IGNORECASE,
)
_DESCRIPTION = re.compile(r"(?<=\w) (?:of|that|with|for|when|given) ")
_ARITHMETIC = re.compile(r"[-+*<>=,;±!]|^\W*\d|^[(\[]|\d\.\d|[/√] ?\d|\d[/%]|[^\w)\]}'|.?\s]$")
_SPELLING = re.compile(
    r"(?<=[a-z]{2})(?:-(?=[a-z]{2})|,)|(?<=\b\w)-(?=[a-z]{4})|\^?(?:\*|\\star)$|\^-1\b"
    r"| at \w ?= ?-?[\w.]+$"
)
_ADJECTIVE = re.compile(
    rf"(?<=[a-z]{{3}} )negative\b|\bnegative (?!{'|'.join(GREEK.values())})(?=[a-z]{{4}})"
    r"|^\d+(?:st|nd|rd|th|%) (?!of )(?=[A-Za-z]{2})"
)
"""Words that look like arithmetic, as in `false negative rate` and `95th percentile`."""
_HIDDEN_VALUE = re.compile(r"(?:√|\\frac ?(?:\{[^{}]*\})?) ?\{[\d. ]+\}| [(\[]-?\d*[./]\d")
_OPERATOR = re.compile(
    r"(?:[d∂] ?/ ?\(?[d∂] ?([^\W\d]+?)\b\)?|\\frac ?\{[d∂]\}\{[d∂] ?([^\W\d]+) ?\})(?: of)?(.*)"
)
_MOVE = re.compile(
    r"[d∂] ?(?:ln|log|\(|\^|[^\W\d]\().*/ ?[d∂][^\W\d]+(?:\^\(?2\)?)?"
    r"|- ?(?:log|ln) ?\(?(?:[LpPf]|[a-z]{4,})(?:\([^()]*\))?\)?"
)
_REASON = re.compile(
    r",? \(?(?:since|because|as) (?!well|.* or )"
    r"| \| ?[-+*/:][^|=≈()]+$"
    r"| \([^()]*\d (?:is )?(?:rejected|extraneous)\)$"
)
_NOTATION = re.compile(r"(?<![^\W\d])(?:P|Pr|E|Var|Cov|[fgh]'*) ?[(\[]|[^\W\d]\([^()|]*\|[^()|]*\)")


@lru_cache(maxsize=4096)
def _is_word(run: str, symbols: tuple[str, ...]) -> bool:
    """Whether letters are English, unlike `xy`, `theta` and `sinx`."""
    if run in symbols or all(letter in symbols for letter in run):
        return False
    if run.lower() in _SHORT_WORDS.split():
        return True
    try:
        found = tokens(run, symbols, deck=False)
    except UnreadableError:
        return True
    letters = [each for each in found if len(each.text) == 1 and each.text not in symbols]
    return len(letters) >= 3 and bool(re.search("[aeiou]", run, re.IGNORECASE))


def has_words(text: str, symbols: tuple[str, ...]) -> bool:
    runs = re.findall(r"(?<![\w\\])[A-Za-z]{2,}", outside_brackets(text))
    return any(_is_word(run, symbols) for run in runs)


def is_sentence(ending: str, text: str, symbols: tuple[str, ...]) -> bool:
    """Whether a line is only words, such as `Now take logs`, although they parse as letters."""
    is_plain = re.fullmatch(r"[A-Za-z ,']+", text) and spoken(ending) == ending
    return bool(is_plain) and has_words(ending, symbols)


def is_doubted(text: str) -> bool:
    """As `it is not` is. A word that only describes the quantity casts no doubt on its value."""
    inside = re.findall(r" [(\[](\w+) ?[-\d.\\)\]]", text)
    head = _DESCRIPTION.split(outside_brackets(text))[0]
    return any(_DOUBT.search(words) for words in (head, *inside))


def may_be_name(text: str) -> bool:
    """Such as `θ_MAP`, `P(ill|+)` or `posterior mean`: no doubt, and no arithmetic on show."""
    if text.startswith(("∫", "\\int", "lim", "Σ", "∑", "\\sum")):
        return True
    words = _SPELLING.sub("", _ADJECTIVE.sub("", outside_brackets(text)))
    head, *description = _DESCRIPTION.split(words, maxsplit=1)
    if _ARITHMETIC.search(spoken(head)) or re.search(r"[+*=]| - |\d/", "".join(description)):
        return False
    return not is_doubted(text) and not _HIDDEN_VALUE.search(text)


def is_name(tree: Node) -> bool:
    """A symbol, or a function or a power of one. `f(x + 1)` is a name, and `x(x + 1)` is not."""
    if not tree.args or tree.op == "applied":
        return tree.op != "number"
    if tree.op == "pow":
        return is_name(tree.args[0]) and not names(tree.args[1]) and bool(names(tree))
    if tree.op != "mul":
        return len(tree.args) == 1 and tree.op != "neg" and is_name(tree.args[0])
    first, *rest = tree.args
    return is_name(first) and all(is_name(factor) or _is_argument(factor, first) for factor in rest)


def _is_argument(factor: Node, function: Node) -> bool:
    """`y(x - 1)` is a product, though `f(x - 1)`, `F(x - 1)` and `y(x + h)` are not."""
    is_variable = function.op == "name" and re.fullmatch("[a-ek-z]", function.value)
    if is_variable and factor.op == "add" and "h" not in names(factor):
        return False
    return factor.op != "inv" and names(function).isdisjoint(names(factor))


def is_notation(text: str, symbols: Collection[str]) -> bool:
    """Whether it holds something like `P(A|B)` or `E[X]`, which is no product of letters."""
    if re.fullmatch(r"\[.+\] ?_.+\^.+", text):  # an antiderivative between its limits
        return True
    found = (each[0].rstrip("([' ") for each in _NOTATION.finditer(text))
    return any(name not in symbols for name in found) and not re.search(r"P\(\d+, ?\d+\)", text)


def names_a_move(text: str) -> bool:
    """As `dlogL/dθ` and `-log p(θ)` do."""
    return bool(_MOVE.fullmatch(text))


def differentiated(text: str) -> tuple[str, str] | None:
    """The x and the rest of `d/dx (x^2 + 1)`."""
    found = _OPERATOR.fullmatch(text)
    return (found[1] or found[2], found[3].strip()) if found else None


def leading_words(text: str, symbols: tuple[str, ...]) -> tuple[str, str]:
    """`We get 2x + 1` and `At x = 2, y = 5`, as their words and their maths."""
    if found := re.fullmatch(r"((?i:at|when) \w ?= ?-?[\w./]+), (.+)", text):
        return found[1], found[2]
    end = 0
    for found in re.finditer(r"([A-Za-z][A-Za-z'-]*|0(?=,))([,.]? )|.", text):
        if not found[1]:
            break
        ends_a_phrase = end and found[2] != " "
        if ends_a_phrase or _is_word(re.sub("['-]", "", found[1]), symbols):
            end = found.end()
    return text[:end].strip(", "), text[end:]


def without_reason(text: str, symbols: tuple[str, ...]) -> str:
    """Without the end of `x = 3, since x > 0`, `2x = 6 | :2` or `2x = 6 (divide by 2)`."""
    if found := _REASON.search(text):
        return text[: found.start()]
    found = re.search(r" [(\[]([A-Za-z]{3,}\b[^()\[\]]*)[)\]]$", text)
    if found and _is_word(re.split(r"\W", found[1])[0], symbols):
        gives_a_value = re.match(r"about|approx|rough", found[1]) or _DOUBT.search(found[1])
        return text if gives_a_value else text[: found.start()]
    return text
