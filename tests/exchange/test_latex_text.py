from trainer.exchange.latex_text import latex_as_html


def test_a_fraction_of_words_keeps_its_bar():
    html = latex_as_html(r"The share is \frac{number of heads}{all the flips} here")
    assert r"\(\frac{\text{number of heads}}{\text{all the flips}}\)" in html
