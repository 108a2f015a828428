"""Formulas on one line: they look right, lose nothing and keep their value."""

import math
import random
import re
import unicodedata
from collections import Counter

import pytest

from trainer.display.latex.formula import in_two_dimensions, on_one_line, unbreakable
from trainer.display.latex.parse import parse
from trainer.display.latex.structures import STRUCTURES
from trainer.display.latex.vocabulary import COMMANDS
from trainer.display.markdown.problems import latex_problems
from trainer.display.markdown.render import plain


def flat(source):
    return on_one_line(source).plain


def examples(table):
    return [tuple(re.split(r"\s+⟶\s+", row.strip())) for row in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("source", "shown"),
    examples(r"""
    \hat\theta_{\text{MAP}}                  ⟶  θ̂ₘₐₚ
    \theta^9(1-\theta)^4                     ⟶  θ⁹(1−θ)⁴
    \theta^{k+a-1}                           ⟶  θᵏ⁺ᵃ⁻¹
    \bar x = \frac1n\sum_{i=1}^n x_i         ⟶  x̄ = (1/n) ∑ᵢ₌₁ⁿ xᵢ
    9\log\theta+4\log(1-\theta)              ⟶  9 log θ + 4 log(1−θ)
    \frac{P(D|h)P(h)}{P(D)}                  ⟶  P(D|h)P(h)/P(D)
    P(\text{ill}\mid +)                      ⟶  P(ill | +)
    P(A\cap B) + P(X=1|Y)                    ⟶  P(A ∩ B) + P(X = 1 | Y)
    \chi_{n-1}^2 + x_i^2                     ⟶  χ²ₙ₋₁ + xᵢ²
    x=-1, y\le-2                             ⟶  x = −1, y ≤ −2
    |x|-|y| \ne \|z\|                        ⟶  |x| − |y| ≠ ‖z‖
    \arg\max_\theta f_X(x)                   ⟶  arg max_θ f_X(x)
    \sigma_{\text{prior}}^2                  ⟶  σ²ₚᵣᵢₒᵣ
    \int_0^1 x\,dx = \int y dy               ⟶  ∫₀¹ x dx = ∫ y dy
    \frac{dy}{dx} + \frac{\partial^2 f}{\partial x^2}  ⟶  dy/dx + ∂²f/∂x²
    f''(x) := 90^\circ                       ⟶  f″(x) := 90°
    \neg p \land q \implies \exists x \not\in A  ⟶  ¬p ∧ q ⇒ ∃x ∉ A
    \mathbb{E}[X] \in \mathbb R^n            ⟶  E[X] ∈ ℝⁿ
    𝐱 + 𝔼 + 𝓝                                ⟶  x + E + N
    1{,}000 + 2,500 + 50%                    ⟶  1,000 + 2,500 + 50%
    [0, 1) \cup \{2\}                        ⟶  [0, 1) ∪ {2}
    \text{if $x>0$ then 5\%}                 ⟶  if x > 0 then 5%
    a \equiv b \pmod{7}                      ⟶  a ≡ b (mod 7)
    \begin{bmatrix}1&2\\3&4\end{bmatrix}     ⟶  [1, 2; 3, 4]
    \begin{cases}1&x>0\\0&\text{else}\end{cases}  ⟶  {1, x > 0; 0 else}
    \begin{aligned}a&=b\\&=c\\d&=e\end{aligned}   ⟶  a = b = c; d = e
    \underbrace{a+b}_{\text{sum}}            ⟶  [a+b]_sum
    \foo{a}{b} + \frac{1}{\baz}              ⟶  \foo{a}{b} + 1/(\baz)
    (1-\theta {)}^3                          ⟶  (1−θ)³
    {\hat{\theta }}_{\text{MAP}}             ⟶  θ̂ₘₐₚ
    \left(\genfrac{}{}{0ex}{}{10}{7}\right)  ⟶  C(10, 7)
    \underset{\theta}{\mathrm{argmax}}\,f    ⟶  argmax_θ f
    X\stackrel{d}{\to}Y                      ⟶  X →ᵈ Y
    \boxed{\color{red} x=1}                  ⟶  [x = 1]
    """),
)
def test_a_formula_is_set_as_a_person_would_type_it(source, shown):
    assert flat(source) == shown


@pytest.mark.parametrize(
    ("source", "shown"),
    examples(r"""
    \frac{a+b}{c}            ⟶  (a+b)/c
    \frac{a{-}b}{c}          ⟶  (a−b)/c
    \frac{a}{b}c             ⟶  (a/b)c
    \frac{a}{b}\,c           ⟶  (a/b) c
    \frac{1}{2x}             ⟶  1/(2x)
    \frac{1}{{xy}^2}         ⟶  1/(xy²)
    \frac{1}{p(1-p)}         ⟶  1/(p(1−p))
    \frac{a}{b}^2            ⟶  (a/b)²
    {a \over b}^2            ⟶  (a/b)²
    {x^2}^3                  ⟶  (x²)³
    2\frac{1}{2}             ⟶  2 1/2
    2\frac{1}{2}x            ⟶  (2 1/2)x
    2\frac{x}{3}             ⟶  2(x/3)
    x/\frac ab               ⟶  x/(a/b)
    x/-\frac ab              ⟶  x/−(a/b)
    e^{-x^2/2}               ⟶  e^(−x²/2)
    e^\pi x                  ⟶  e^π x
    x_{b+1}                  ⟶  x_(b+1)
    \frac{\sin x}{x}         ⟶  (sin x)/x
    \log\frac ab             ⟶  log(a/b)
    \frac12\,\mathrm{Var}(X) ⟶  (1/2) Var(X)
    \frac{\text{TP+FN}}{\text{all cases}}  ⟶  (TP+FN)/(all cases)
    \sqrt{2}x + \sqrt{2x}    ⟶  (√2)x + √(2x)
    2\sqrt[n]{x}             ⟶  2(ⁿ√x)
    \hat{ab}                 ⟶  hat(ab)
    \overbrace{a+b}^{2}      ⟶  [a+b]_2
    """),
)
def test_flattening_adds_the_brackets_that_keep_the_meaning(source, shown):
    assert flat(source) == shown


def test_bold_survives_as_a_style():
    text = on_one_line(r"\mathbf{x} + 1")
    assert [(text.plain[s.start : s.end], s.style) for s in text.spans] == [("x", "bold")]


def test_a_long_formula_may_break_only_after_its_relations():
    pieces = unbreakable(flat(r"P(X = 1) = a + b + c + d = e + f + g"), 40)
    assert pieces == ["P(X = 1) =", "a + b + c + d =", "e + f + g"]


VALUES = {"a": 1.3, "b": 0.7, "c": 2.1, "θ": 0.4}


def expression(rng, depth):
    """Random LaTeX with its value and how tightly it binds: 0 a sum, 1 a product, 2 a factor."""
    if depth == 0:
        name = rng.choice([*VALUES, "2", "3", "12"])
        return name.replace("θ", r"\theta "), VALUES.get(name) or int(name), 2

    def operand(binding):
        latex, value, binds = expression(rng, rng.randrange(depth))
        if binds < binding:
            latex = rng.choice(["(%s)", r"\left(%s\right)"]) % latex
        return latex, value

    form = rng.choice(["sum", "product", "slash", "fraction", "fraction", "power", "root", "minus"])
    if form == "sum":
        (left, x), (right, y), sign = operand(0), operand(1), rng.choice("+-")
        return left + sign + right, x + y if sign == "+" else x - y, 0
    if form == "product":
        (left, x), (right, y) = operand(1), operand(2)
        numeric = re.match(r"\{*\d|\\frac\{\d+\}\{\d+\}", right)
        times = r"\cdot " if numeric else rng.choice(["", r"\,", r"\times "])
        return left + times + right, x * y, 1
    if form == "slash":
        (left, x), (right, y) = operand(2), operand(2)
        return f"{left}/{right}", x / y, 0
    if form == "fraction":
        (top, x), (bottom, y) = operand(0), operand(0)
        return rf"\frac{{{top}}}{{{bottom}}}", x / y, 2
    if form == "power":
        (base, x), (exponent, y) = operand(2), operand(0)
        return f"{{{base}}}^{{{exponent}}}", math.pow(x, y), 2
    body, x = operand(0 if form == "root" else 1)
    return (rf"\sqrt{{{body}}}", math.sqrt(x), 2) if form == "root" else (f"-{body}", -x, 0)


class Calculator:
    """Reads one line with ordinary precedence, and refuses 1/2x and √2x as ambiguous."""

    def __init__(self, text):
        text = re.sub("[⁰¹²³⁺⁻⁽⁾ᵃᵇᶜ]+", lambda m: f"^({unicodedata.normalize('NFKC', m[0])})", text)
        self.tokens = [*re.findall(r"\d+|\S", text), "end"]

    def take(self, *options):
        return self.tokens.pop(0) if self.tokens[0] in options else None

    def at_factor(self):
        return self.tokens[0] in (*VALUES, "(", "√") or self.tokens[0].isdigit()

    def sum(self):
        value = self.product()
        while sign := self.take("+", "−"):
            value += self.product() * (1 if sign == "+" else -1)
        return value

    def product(self):
        value = self.factor()
        while (operator := self.take("·", "×", "/")) or self.at_factor():
            value = value / self.factor() if operator == "/" else value * self.factor()
            assert not (operator == "/" and self.at_factor())
        return value

    def factor(self):
        if self.take("−"):
            return -self.factor()
        if self.take("√"):
            bracketed, value = self.tokens[0] == "(", math.sqrt(self.atom())
            assert self.tokens[0] != "^" and (bracketed or not self.at_factor())
            return value
        value = self.atom()
        return math.pow(value, self.atom()) if self.take("^") else value

    def atom(self):
        if not self.take("("):
            token = self.tokens.pop(0)
            return VALUES.get(token) or int(token)
        value = self.sum()
        assert self.take(")")
        return value


def random_expressions(count):
    rng = random.Random(4)
    while count:
        try:
            latex, value, _ = expression(rng, 5)
        except (ArithmeticError, ValueError):
            continue
        count -= 1
        yield latex, value


def test_random_expressions_keep_their_value():
    for latex, value in random_expressions(2000):
        calculator = Calculator(flat(latex))
        assert calculator.sum() == pytest.approx(value, abs=1e-9), (latex, flat(latex))
        assert calculator.tokens == ["end"]


def letters(text):
    return Counter(c for c in unicodedata.normalize("NFKD", text) if c.isascii() and c.isalnum())


SOUP = [
    *"abxyQ0179{}{}{}^_^_()[]|&'+-=/,.!$ ",
    *r"""\frac \sqrt \binom \left( \right) \left. \right| \hat \overline \text \mathbf \underbrace
    \overset \underset \boxed \sum \int \over \choose \\ \not \operatorname \substack \limits
    \begin{pmatrix} \end{pmatrix} \begin{cases} \end{cases} \begin{aligned} \end{aligned}
    \xrightarrow \quad \, \middle \pmod \hline""".split(),  # noqa: SIM905
]


def test_every_letter_and_digit_survives_however_broken_the_formula():
    rng = random.Random(1)
    for _ in range(2500):
        tokens = rng.choices(SOUP, k=rng.randint(1, 14))
        source = " ".join(tokens)
        written = letters("".join(token for token in tokens if len(token) == 1))
        assert not written - letters(flat(source)), source
        width = rng.choice([12, 200])
        if lines := in_two_dimensions(source, width):
            assert not written - letters("".join(line.plain for line in lines)), source
            assert max(line.cell_len for line in lines) <= width, source


def test_no_command_raises_whatever_follows_it():
    for name in sorted({*COMMANDS, *STRUCTURES}):
        for rest in ("", "{}{}^2", "{a}{b}_c", "}"):
            source = f"x\\{name} {rest}"
            assert flat(source).startswith("x")
            assert in_two_dimensions(source, 80)


@pytest.mark.parametrize(
    "opener", ["{", "(", r"\frac{1}{", "x^{", r"\sqrt", r"\left(", r"\text{$", r"\begin{cases}"]
)
@pytest.mark.parametrize("depth", [24, 49, 300, 10_000])
def test_deep_nesting_is_set_or_shown_as_its_source(opener, depth):
    source = opener * depth + " Q"
    assert "Q" in flat(source)
    assert "Q" in "".join(line.plain for line in in_two_dimensions(source, 10**6))


def test_what_sympy_prints_is_all_understood():
    import sympy as s

    x, n, theta = s.symbols("x n theta_1")
    f = s.Function("f")
    printed = [
        s.Integral(s.exp(-(x**2) / 2) / s.sqrt(2 * s.pi), (x, -s.oo, s.oo)),
        s.Sum(s.binomial(n, x) / s.factorial(x), (x, 0, n)) + s.Product(x, (x, 1, n)),
        s.Limit(s.sin(x) ** 2 / s.log(x), x, 0) + f(x).diff(x, 2) + s.asin(x) + s.cbrt(theta),
        s.Piecewise((s.Abs(x), x > 0), (s.floor(x) + s.ceiling(x), True)),
        s.Matrix([[s.conjugate(x), s.re(x)], [s.gamma(x), s.Max(x, n)]]),
        s.Union(s.Interval.Lopen(0, 1), s.FiniteSet(2)),
        s.ConditionSet(x, s.Ne(f(x), 1), s.Reals - s.Integers),
        s.Implies(x & ~n, x ^ n),
        s.Tuple(s.zoo, s.nan, s.Mod(x, 2), s.Float("1e-30"), s.EmptySet, s.true, s.O(x)),
        s.Subs(f(x).diff(x), x, 0),
    ]
    assert [parse(s.latex(value)).problems for value in printed] == [[]] * len(printed)
    assert flat(s.latex(s.sin(x) ** 2 / (2 * s.log(x)))) == "sin²(x)/(2 log(x))"


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"\ce{2H2 + O2 -> 2H2O}", "2H₂ + O₂ → 2H₂O"),
        (r"\ce{SO4^2- + Ba^2+ <=> BaSO4 v}", "SO₄²⁻ + Ba²⁺ ⇌ BaSO₄ ↓"),
        (r"\ce{Na+(aq) + [Cu(NH3)4]^{2+}}", "Na⁺(aq) + [Cu(NH₃)₄]²⁺"),
        (r"\ce{CuSO4*5H2O}", "CuSO₄·5H₂O"),
        (r"\ce{^{14}C + CH3-CH=CH2}", "¹⁴C + CH₃−CH=CH₂"),
        (r"\pu{1.2e3 kJ mol-1}", "1.2 × 10³ kJ mol⁻¹"),
        (r"A \sube B \rArr \ket{\psi}", "A ⊆ B ⇒ |ψ⟩"),
        (r"\newcommand{\RR}{\mathbb{R}} \RR", "ℝ"),
        (r"\newcommand\n[2][2]{\|#2\|_#1} \n{x} + \n[1]{y}", "‖x‖₂ + ‖y‖₁"),
        (r"\def\a#1{#1^2} \DeclareMathOperator{\T}{Tr} \T\a x", "Tr x²"),
    ],
)
def test_chemistry_macros_and_mathjaxs_names_are_set(source, shown):
    assert (plain(f"${source}$"), latex_problems(f"${source}$")) == (shown, [])


def test_a_macro_holds_in_later_formulas_and_an_endless_one_is_a_problem():
    assert plain(r"$\def\E{\alpha}$ So $\E x$") == "So αx"
    assert latex_problems(r"$\def\a{\a\a}\a$")
