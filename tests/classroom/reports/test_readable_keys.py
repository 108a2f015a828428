DECK = """
id: d
cards:
  - id: interval
    type: math
    kind: range
    vars: {xs: '[1.5, 2.25, choice([4])]', h: 'quantile(StudentT(2), 0.975)'}
    question: Give mean ± t for <<xs>>.
    answer: (mean(xs) - h, mean(xs) + h)
  - {id: t, type: math, question: 'Critical value?', answer: 'quantile(StudentT(9), 0.975)'}
"""


def test_the_listing_has_decimals_for_keys_and_samples(trainer, write_deck):
    answers = "student,card,seed,response\nann,d/interval,1,1 to 2\nann,d/t,,2\n"
    listing = trainer("grade", "-", "--decks", write_deck(DECK), stdin=answers).stdout
    for text in ("≈ (-1.72, 6.89)", "xs = [1.5, 2.25, 4]", "≈ 2.26"):
        assert text in listing
