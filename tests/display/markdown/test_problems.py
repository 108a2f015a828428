import pytest

from trainer.display.markdown.problems import latex_problems


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (r"$\thetaa$", r"unknown LaTeX command '\thetaa'. Did you mean '\theta'?"),
        (r"- $$\farc12$$", r"Did you mean '\frac'?"),
        (r"$\frac{1}{2$", "a '{' is never closed in '\\frac{1}{2'."),
        ("$x}$", "'}' has nothing to close"),
        (r"$\frac{1}$", r"'\frac' is missing an argument"),
        ("$x^$", "'^' is missing an argument"),
        (r"$\left( x$", r"'\left' has no '\right'"),
        (r"$\begin{cases} x$", r"'\begin{cases}' has no '\end{cases}'"),
        (r"$\begin{pmatirx} x \end{pmatirx}$", "Did you mean 'pmatrix'?"),
        (r"Find $\theta.", r"the formula at '$\theta.' is never closed"),
        ("Find $x + 1", "is never closed"),
        ("Find $2^n", "is never closed"),
        ("$$x\n\ny", "is never closed"),
        (r"Find \(x", "is never closed"),
        (r"Find \theta.", r"'\theta' is outside a formula"),
        ("$" + "{" * 99 + "$", "nested over 50 levels"),
        ("$" + "x" * 5001 + "$", "over 5,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_problem_is_named_once(text, said):
    [problem] = latex_problems(text)
    assert said in problem


@pytest.mark.parametrize(
    "text",
    [
        "plain",
        r"$5 or $10, \$x, and $9/13$ on $[0, 1)$",
        r"`$\nope` in C:\Users and $HOME",
        "```sh\necho $$ $a\n\n\\theta\n```",
        "> $$\n> a\n> - b\n> $$",
    ],
)
def test_sound_text_has_no_problems(text):
    assert latex_problems(text) == []
