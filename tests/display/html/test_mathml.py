from xml.etree import ElementTree

import pytest

from trainer.display.html.mathml import mathml
from trainer.display.latex.vocabulary import ACCENTS, SYMBOLS


def tree(source):
    return ElementTree.fromstring(str(mathml(source, display=True)))


def test_every_symbol_is_the_one_that_the_terminal_shows():
    for name, atom in SYMBOLS.items():
        if atom.kind != "space":
            assert "".join(tree(f"\\{name}").itertext()) == atom.text


@pytest.mark.parametrize("accent", ACCENTS)
def test_every_accent_is_set(accent):
    assert mathml(f"\\{accent} x", display=False) != mathml("x", display=False)


@pytest.mark.parametrize(
    ("source", "tag", "children"),
    [
        (r"\frac{a+b}{2}", "mfrac", ["a+b", "2"]),
        (r"\sqrt[3]{x}", "mroot", ["x", "3"]),
        ("x_i^2", "msubsup", ["x", "i", "2"]),
        (r"\sum_{i=1}^n", "munderover", ["∑", "i=1", "n"]),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "mtable", ["12", "34"]),
    ],
)
def test_structures_keep_their_parts(source, tag, children):
    assert ["".join(child.itertext()) for child in tree(source).find(f".//{tag}")] == children


def test_text_stays_text():
    assert "".join(tree(r"\text{<script>&amp;}").itertext()) == "<script>&amp;"
