from collections import Counter
from fractions import Fraction
from hashlib import blake2b

import pytest

from trainer.deck.model import cloze
from trainer.deck.problem import DeckError
from trainer.deck.variants.face import face
from trainer.deck.variants.rng import seeded
from trainer.marking.mark import mark

COIN = """
type: math
vars:
  n: randint(5, 40)
  k: randint(1, n - 1)
  share: k / n
require: [share > 1/2]
question: <<k>> of <<n>>
answer: share
"""
FEW_DRAWS = """
type: math
vars:
  a: randint(1, 4)
  b: randint(1, 4)
  extra: randint(1, 50)
  share: a / (a + b)
  total: share + extra
require: [share != 1/2]
question: <<a>>, <<b>> and <<extra>>
answer: total
"""


def test_a_seed_gives_the_digits_of_its_hash_for_ever(generator_of):
    number = int.from_bytes(blake2b(b"d/c\n7\n0", digest_size=32).digest())
    generator = generator_of(
        "vars: {x: 'randint(0, 99)', y: 'randint(0, 99)'}\nquestion: Q\nanswer: A"
    )
    assert generator.draw(7).drawn() == {"x": str(number % 100), "y": str(number // 100 % 100)}


def test_draws_are_even():
    below = seeded("any")
    counts = Counter(below(6) for _ in range(6000))
    assert sorted(counts) == list(range(6))
    assert all(900 < count < 1100 for count in counts.values())


def test_every_variant_meets_the_conditions_and_comes_back_from_its_drawn_values(generator_of):
    generator = generator_of(COIN)
    for seed in range(200):
        variant = generator.draw(seed)
        assert 2 * variant.values["k"] > variant.values["n"]
        assert generator.draw(given=variant.drawn()).all_values() == variant.all_values()


def test_rewording_and_renaming_keep_the_variants(generator_of):
    original, reworded = generator_of(COIN), generator_of(COIN.replace(" of ", " in "))
    renamed = generator_of(COIN + "was: [first]")
    renamed_twice = generator_of(COIN + "was: [first, second]")
    assert original.draw(3).drawn() == reworded.draw(3).drawn()
    assert renamed.draw(3).drawn() == renamed_twice.draw(3).drawn() != original.draw(3).drawn()


def test_given_values_waive_the_conditions(generator_of):
    assert generator_of(COIN).draw(given={"n": "10", "k": "1"}).values["share"] == Fraction(1, 10)


def test_a_condition_may_rule_out_a_division_by_zero(generator_of):
    generator = generator_of("""
        vars: {x: 'randint(0, 1)', y: 1 / x}
        require: [y > 0, x != 0]
        question: <<y>>
        answer: A
    """)
    assert {generator.draw(seed).values["y"] for seed in range(20)} == {1}


def test_an_undefined_key_names_its_line_and_the_values(generator_of):
    variant = generator_of(COIN.replace("answer: share", "answer: 1 / (n - k)")).draw(
        given={"n": "5", "k": "5"}
    )
    with pytest.raises(DeckError, match=r":11: division by zero .*d/c, when n = 5, k = 5"):
        face(variant)


def test_a_condition_that_is_never_met_is_an_error(generator_of):
    with pytest.raises(DeckError, match="no draw"):
        generator_of(COIN.replace("1/2", "1")).draw(0)


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("<<third>> and $<<third>>$", r"1/3 and $\frac{1}{3}$"),
        ("<<p>>, <<p | fraction>>, <<p | percent>>", "0.008, 1/125, 0.8%"),
        ("$<<p | percent>>$", r"$0.8\%$"),
        ("<<third | decimal>> <<third | decimal 1>> <<200 third | figures 2>>", "0.333 0.3 67"),
        ("<<1/8 | decimal 2>> <<10^6 | thousands>>", "0.13 1,000,000"),
        ("$x^<<12>>$", "$x^{12}$"),
        ("$<<m>>^2$", r"$\left(-3\right)^2$"),
        ("$<<third>>^2$", r"$\left(\frac{1}{3}\right)^2$"),
        ("$5 - <<m>>$", r"$5 - \left(-3\right)$"),
        ("$x + <<m>>y$", "$x - 3y$"),
        ("$2<<7>>$", r"$2\left(7\right)$"),
        ("$2<<x + 1>>$", r"$2\left(x + 1\right)$"),
        (r"$<<x + 1>>\sin x$", r"$\left(x + 1\right)\sin x$"),
        (r"$<<x + 1>> \le 2$", r"$x + 1 \le 2$"),
        (r"$a <<m>>$ and $\pi <<m>>$", r"$a \left(-3\right)$ and $\pi \left(-3\right)$"),
        (r"$x \le <<m>>$", r"$x \le -3$"),
        ("costs $<<5>> or $<<third>>", "costs $5 or $1/3"),
        (r"<<[1, 2]>> \<< <<if(m > 0, 'up', 'down')>>", "1, 2 << down"),
    ],
)
def test_a_value_is_written_to_suit_its_place(generator_of, text, filled):
    generator = generator_of(
        "symbols: {x: real}\nvars: {third: 1/3, p: 0.008, m: -3}\nquestion: Q\nanswer: A"
    )
    assert generator.draw().fill(text) == filled


def test_outside_a_generator_angle_brackets_are_text(generator_of):
    variant = generator_of("question: cout << a >> b\nanswer: A").draw()
    assert face(variant).prompts[0].question == "cout << a >> b"


def test_deletions_nest_and_hold_braces():
    text = r"{{c1::Paris {{c2::on the Seine}}::city}}, $x = {{c3::\frac{1}{\sqrt{y}}}}$"
    assert cloze.siblings(text) == ["c1", "c2", "c3"]
    assert cloze.front(text, "c1") == r"[city], $x = \frac{1}{\sqrt{y}}$"
    assert cloze.front(text, "c2") == r"Paris […], $x = \frac{1}{\sqrt{y}}$"
    assert cloze.front(text, "c3") == r"Paris on the Seine, $x = [\text{…}]$"
    assert cloze.hidden(text, "c1") == ["Paris on the Seine"]


@pytest.mark.parametrize(
    "formula",
    [
        "draw(N(0, 1), 600)",
        "[draw(N(0, 1), 300), randints(2, -5, 5), []]",
        "2 quantile(FisherF(3, randint(5, 9)), 0.95)",
    ],
)
def test_a_long_sample_or_a_quantile_is_stored_and_read_back(generator_of, formula):
    generator = generator_of(f"vars: {{x: '{formula}'}}\nquestion: q\nanswer: a")
    variant = generator.draw(1)
    assert generator.draw(2, variant.drawn()).values["x"] == variant.values["x"]


def test_a_draw_that_was_tested_before_gets_its_own_values(generator_of):
    generator = generator_of(FEW_DRAWS)
    for seed in range(200):
        values = generator.draw(seed).values
        a, b = values["a"], values["b"]
        assert a != b
        assert values["total"] == Fraction(a, a + b) + values["extra"]


@pytest.mark.parametrize(
    ("key", "unsolved", "kind"),
    [
        ("x = 2", "2x = 4", "equation"),
        ("x = ±2", "x^2 = 4", "equation"),
        ("x = 2 and y = 1", "x + y = 3 and x - y = 1", "equation"),
        ("x > 2", "2x > 4", "inequality"),
        ("1 < x < 2", "2 < 2x < 4", "inequality"),
        ("x != 1", "x - 1 != 0", "inequality"),
    ],
)
def test_a_key_that_is_a_solution_wants_the_solved_form(generator_of, key, unsolved, kind):
    card = f"type: math\nsymbols: [x, y]\nquestion: Solve it.\nanswer: {key}"
    variant = generator_of(card).draw()
    assert (mark(variant, key).status, mark(variant, unsolved).status) == ("correct", "invalid")
    assert mark(generator_of(f"{card}\nkind: {kind}").draw(), unsolved).status == "correct"
