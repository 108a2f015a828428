"""Display formulas, each beside the picture it should make."""

from textwrap import dedent

from trainer.display.latex.formula import in_two_dimensions


def sets_as(source, picture, width=80):
    shown = "\n".join(line.plain for line in in_two_dimensions(source, width))
    assert shown == dedent(picture).strip("\n")


def test_fractions_stack_and_names_drop_a_line():
    sets_as(
        r"\hat\theta_{\text{MAP}} = \frac{k+1}{n} = -\frac{9}{13}",
        """
                k + 1       9
        θ̂    = ─────── = − ──
         MAP      n        13
        """,
    )


def test_sums_and_integrals_carry_their_limits():
    sets_as(
        r"\sum_{i=1}^n x_i \le \int_0^\infty f\,dx",
        """
         n       ⌠∞
         ∑  xᵢ ≤ ⎮  f dx
        i=1      ⌡0
        """,
    )


def test_a_pasted_argmax_and_binomial_look_like_typed_ones():
    picture = """
                ⎛n⎞
        arg max ⎜ ⎟ (1−θ)³
           θ    ⎝k⎠
        """
    sets_as(r"\arg\max_\theta \binom nk (1-\theta)^3", picture)
    sets_as(
        r"\underset{\theta }{\arg\,\max}\left(\genfrac{}{}{0ex}{}{n}{k}\right)(1-\theta {)}^3",
        picture,
    )


def test_roots_and_plain_brackets_grow():
    sets_as(
        r"\sqrt[3]{\frac ab} + (\frac1n)^n",
        """
         ┌──
         │ a   ⎛1⎞n
        3│ ─ + ⎜─⎟
        ╲│ b   ⎝n⎠
        """,
    )


def test_an_exponent_with_no_small_characters_is_raised():
    sets_as(
        r"e^{-x^2/2}",
        """
         −x²/2
        e
        """,
    )


def test_braces_point_at_their_labels():
    sets_as(
        r"\underbrace{a+b}_{\text{data}} \cdot \overbrace{c+d}^{\text{prior}}",
        """
                prior
                ╭─┴─╮
        a + b · c + d
        ╰─┬─╯
         data
        """,
    )


def test_matrices_have_columns_and_rules():
    sets_as(
        r"\left[\begin{array}{rr|r}1&-2&5\\30&4&6\end{array}\right]",
        """
        ⎡  1  −2 │ 5 ⎤
        ⎢        │   ⎥
        ⎣ 30   4 │ 6 ⎦
        """,
    )


def test_an_array_can_be_a_ruled_table():
    sets_as(
        r"\begin{array}{c|cc} x & 0 & 1 \\ \hline P & q & p \end{array}",
        """
        x │ 0  1
        ──┼─────
        P │ q  p
        """,
    )


def test_cases_hang_on_a_brace():
    sets_as(
        r"|x| = \begin{cases} x & \text{if } x \ge 0 \\ -x & \text{otherwise} \end{cases}",
        """
              ⎧ x    if x ≥ 0
        |x| = ⎨
              ⎩ −x   otherwise
        """,
    )


def test_aligned_lines_meet_at_the_ampersand():
    sets_as(
        r"\begin{aligned} f(x) &= a \\ &\quad + b \\ y &= -c \end{aligned}",
        """
        f(x) = a
               + b
           y = −c
        """,
    )


def test_a_chain_too_wide_breaks_under_its_first_relation():
    sets_as(
        "y = a + b + c = d + e + f",
        """
        y = a + b + c
          = d + e + f
        """,
        width=20,
    )


def test_a_step_too_wide_breaks_before_an_operator():
    sets_as(
        "y = aaaa + bbbb + cccc + dddd",
        """
        y = aaaa + bbbb
            + cccc + dddd
        """,
        width=20,
    )


def test_what_cannot_be_broken_to_fit_is_left_to_the_one_line_printer():
    assert in_two_dimensions(r"\frac{a+b+c+d+e+f}{2}", 12) == []
