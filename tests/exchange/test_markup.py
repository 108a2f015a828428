import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.display.markdown.render import plain
from trainer.exchange.layouts import converted
from trainer.exchange.losses import lost
from trainer.exchange.markup import from_html, text_as_html
from trainer.system.cells import guarded, unguarded

MATHML = (
    "<math><semantics><msup><mi>x</mi><mn>3</mn></msup>"
    '<annotation encoding="application/x-tex">x^3</annotation></semantics></math>'
)


def markdown(html):
    return from_html(html, lambda source, _: f"![]({source})")


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("a <b>b</b><br>c<div>d</div>", "a **b**  \nc\n\nd"),
        ("<ul><li>a_b & c</li><li>2 * 3 = 6 - 0</li></ul>", "- a_b & c\n- 2 * 3 = 6 - 0"),
        (r"\(a_1 * b_2 &lt;&nbsp;c\) \[x<br>\\ y\]", r"$a_1 * b_2 < c$ $$x \\ y$$"),
        (r"[$]a[/$] [$$]b[/$$] [latex]So $c_1$[/latex]", "$a$ $$b$$ So $c_1$"),
        (r"[$]x % y[/$] [latex]\textcolor{red}{a b} \note{so on}[/latex]", "$x$ a b so on"),
        (r"[latex]\sout{not so}[/latex] [latex]x = y or z[/latex]", "~~not so~~ x = y or z"),
        (r"[latex]\frac12[/latex]", r"$$\frac12$$"),
        ('<anki-mathjax block="true">a</anki-mathjax>', "$$a$$"),
        ("$5 or $10", "$5 or $10"),
        (r"$5 or \(x\)", r"\$5 or $x$"),
        ("$HOME/bin:$PATH", r"\$HOME/bin:\$PATH"),
        (r"\(2\)3", r"\(2\)3"),
        (r"<code>\(a_b\) *$x$*</code>", r"`\(a_b\) *$x$*`"),
        ("<pre>a\n\n\n  b &lt; $c</pre>", "```\na\n\n  b < $c\n```"),
        ("x<sup>2</sup> H<sub>2</sub>O e<sup>a+b</sup> 1<sup>st</sup>", "x² H₂O e^(a+b) 1st"),
        ("a<b>, b:</b>c", "a, **b**:c"),
        ("if a:<br>&nbsp; &nbsp;b", "if a:  \n&nbsp;&nbsp;&nbsp;b"),
        ("<table><tr><td><pre>1\n2</pre><td><pre>a\n b</pre></table>", "```\na\n b\n```"),
        (r"[latex]\emph{So} $a \\ \textbf{b}$[/latex]", r"*So* $a \\ \textbf{b}$"),
        ('<div style="white-space: pre"><div>a:</div><div>  b</div></div>', "a:\n\n&nbsp;&nbsp;b"),
        ("<![if !supportLists]>·<![endif]> a<o:p></o:p>", "· a"),
        (f'So {MATHML}<span class="katex-html"><span>x</span><span>3</span></span>', "So $x^3$"),
        (
            f'<span class="mwe-math-mathml-inline" style="display: none">{MATHML}</span>'
            '<img src="a.svg" class="mwe-math-fallback-image-inline">',
            "$x^3$",
        ),
        ("<ul><li>7</li></ul>", "* 7"),
        ("<blockquote>7</blockquote>", "7"),
        (r"[latex]What is a \textit{prime} number?[/latex]", "What is a *prime* number?"),
        (r"[latex]% week 2<br>5\% of G\"odel's~work[/latex]", "5% of Gödel's work"),
        (
            r"[latex]\begin{enumerate}\item $a$ \begin{itemize}\item b\end{itemize}\item c[/latex]",
            "1. $a$\n   - b\n2. c",
        ),
        (r"[latex]So \begin{align}a&=b\end{align}[/latex]", r"So $$\begin{align}a&=b\end{align}$$"),
        (
            r"[latex]\begin{tabular}{ll}a & b\\ c & d\end{tabular}[/latex]",
            "| a | b |\n| --- | --- |\n| c | d |",
        ),
        (
            '<a href="https://example.org/c.png"><img src="https://example.org/c.png"></a>',
            "![](https://example.org/c.png)",
        ),
        ('a<img src=b.png style="display: none"><img hidden src=c.png>', "a"),
        ("[sound:a.mp3]<img alt='>' src=b.png>", "![](a.mp3)![](b.png)"),
    ],
)
def test_html_becomes_the_markdown_that_a_person_would_write(html, expected):
    assert markdown(html) == expected


@given(st.lists(st.sampled_from([*"ab1 *_#<>&[]()!-+=.|~:;{}\n", "amp", "\\a"]), max_size=14))
def test_text_shows_as_it_was_typed(pieces):
    text = "".join(pieces)
    assert plain(markdown(text_as_html(text))).split() == text.split()


@given(st.text("'=+-@\t 1.a"))
def test_a_guarded_cell_is_no_formula_and_reads_back(text):
    cell = guarded(text)
    assert unguarded(cell) == text
    if cell.lstrip().startswith(tuple("=+-@")):
        float(cell)


@pytest.mark.parametrize(
    ("html", "text", "missing"),
    [
        ("What is <b>17</b>?", "Whatis 7?", ["What", "is", "17"]),
        (r"\(x - 1.5\)", "$x 1 5$", ["-", "1.5"]),
        ("<img src=a.png><svg><text>b</text></svg>", "b", ["a.png", "a drawing"]),
        ("pre<span>fix</span> x<sup>2</sup> <p hidden>no<img src=a.png></p>", "prefix x²", []),
    ],
)
def test_the_check_finds_what_a_conversion_lost(html, text, missing):
    assert lost(html, text, lambda source, _: f"![]({source})") == missing


def test_words_put_back_into_a_layout_read_as_the_whole_would():
    chance = random.Random(3)
    words = [
        "a b",
        "17",
        "<div>2. x</div>",
        "c, d.",
        "{0}",
        "e/f (g)",
        "* h",
        "",
        " ",
        "&nbsp;",
        "<br>",
        "é",
    ]
    words += [r"\(x_{1}\)", r"\( y\,\)", "_", "&lt;i", "$", "(j", "k:", "ʬ0ʬ", "- 3", "&amp; l"]
    layouts = [f"<{tag}>%s</{tag}>%s" for tag in ("b", "i", "div", "p", "span", "code", "sup", "s")]
    layouts += ["<ol><li>%s</li><li>%s</li></ol>", "<p hidden>%s</p>%s", "%s %s", "%s%s"]
    layouts += ["<ol type=a><li>%s</li></ol>%s"]

    def html(depth):
        if not depth:
            return chance.choice(words)
        return chance.choice(layouts) % (html(depth - 1), html(chance.randrange(depth)))

    fields = [html(chance.randint(1, 3)) for _ in range(600)]
    fields.append("<table><tfoot><tr><td>last</td></tr></tfoot><caption>first</caption></table>")
    for field in fields:
        whole = markdown(field)
        assert converted(field, None) == (whole, lost(field, whole, None)), field
