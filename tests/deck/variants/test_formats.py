import pytest

from trainer.deck.problem import DeckError
from trainer.display.html.page import markdown

CARD = """
vars: {xs: '[1, 2, 3]', ys: '[2.5, 3, 10.25]', tiny: 1.602e-19}
question: q
answer: a
"""


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (
            '<<[["x", xs], ["y", ys]] | rows>>',
            ["| x | 1 | 2 | 3 |", "| --- | --: | --: | --: |", "| y | 2.50 | 3.00 | 10.25 |"],
        ),
        (
            '<<[["a|b", xs[1]], ["y", ys]] | columns 1>>',
            [r"| a\|b | y |", "| --: | --: |", "| 1.0 | 2.5 |", "|  | 3.0 |", "|  | 10.3 |"],
        ),
    ],
)
def test_lists_are_set_as_a_table(generator_of, text, rows):
    filled = generator_of(CARD).draw(0).fill(f"Data: {text} Go on.")
    assert filled.split("\n\n")[1].splitlines() == rows
    assert "<table" in markdown(filled)


@pytest.mark.parametrize("text", ["<<xs | rows>>", "<<3 | columns>>", "$<<[xs, ys] | rows>>$"])
def test_a_table_needs_lists_and_its_own_paragraph(generator_of, text):
    with pytest.raises(DeckError, match=r"list of lists|dollar"):
        generator_of(CARD).draw(0).fill(text)


def test_scientific_notation(generator_of):
    filled = generator_of(CARD).draw(0).fill("<<tiny | scientific>>, $<<9996 | scientific 2>>$")
    assert filled == r"$1.60 \times 10^{-19}$, $1.0 \times 10^{4}$"
