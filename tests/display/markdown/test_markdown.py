import io
import random
import subprocess
import sys

import pytest
from rich.cells import cell_len
from rich.console import Console
from textual.app import App
from textual.widgets import Static

from trainer.display.markdown import blocks
from trainer.display.markdown.render import Prose, inline, media, parser, plain
from trainer.display.text import printable


def shown(text, width=40):
    console = Console(width=width, file=io.StringIO())
    console.print(Prose(text))
    return [line.rstrip() for line in console.file.getvalue().splitlines()]


def test_paragraphs_are_refilled_and_hard_breaks_kept():
    assert shown("one\ntwo three four\n\nfive  \nsix", 13) == [
        *("one two three", "four", "", "five", "six")
    ]


def test_lists_and_quotes_hang_and_nest():
    text = "# Title\n9. one two three\n   - inner\n9. next\n\n> said\n>\n> - so\n\n---"
    assert shown(text, 14) == [
        *("Title", "", "9. one two", "   three", "   ◦ inner", "10. next", ""),
        *("│ said", "│", "│ • so", "", "─" * 14),
    ]


def test_code_keeps_its_spaces_and_dollars():
    assert shown("`$a$`\n```py\nif $x$:\n    y\n```") == ["$a$", "", "  if $x$:", "      y"]


def test_a_bar_in_a_formula_does_not_end_a_table_cell():
    head, _, row = shown("| what | value |\n|---|--:|\n| $P(A|B)$ | 1 |")
    assert (head, row) == ("what     value", "P(A|B)       1")


def test_links_show_their_address_and_images_a_placeholder():
    text = "[notes](a%20b.pdf) ![a coin](coin.png) ![](die.png)"
    assert plain(text) == "notes (a%20b.pdf) [image: a coin] [image: die.png]"
    assert media(text + " `[no](no.png)`") == ["a b.pdf", "coin.png", "die.png"]


def test_emphasis_becomes_styles():
    text = inline("*a* **b**\n\n~~c~~")
    assert text.plain == "a b c"
    assert [span.style for span in text.spans if span.style] == ["italic", "bold", "strike"]


@pytest.mark.parametrize(
    "text",
    [
        "E[x] = 1 and [bold]no[/bold]",
        "<b>raw</b> <script>x</script>",
        "[x]: y",
        "$5 or $10",
        "from $5-$10, or 5$ and 10$",
        "It costs $5. That one is $ 6.",
        "$1,000 = 10 × $100",
        "echo $HOME and $PATH",
        "42.",
        "> 0.5",
        "+",
        "2*3*4 is 24, a*b*c, x**2 + y**2 and (1-p)*(1-q)*r",
    ],
)
def test_text_that_is_not_markup_stays_as_it_is(text):
    assert plain(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$9/13$ or $0.5$", "9/13 or 0.5"),
        ("$5 buys $x_1$", "$5 buys x₁"),
        (r"\$5 and $\$6$", "$5 and $6"),
        ("$ x^2 $ and $ y $", "x² and y"),
        (r"\(a_1 * b_2 * c\) or \[x^2\]", "a₁ ∗ b₂ ∗ c or x²"),
        ("habl**o** the *n*th, **2*3*4**", "hablo the nth, 2*3*4"),
        ("the $n$th *of $a_1$*", "the nth of a₁"),
    ],
)
def test_formulas_are_told_from_money_and_emphasis(text, expected):
    assert plain(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        r"So $$\frac ab - c$$ it is",
        "So\n$$\n\\frac ab\n- c\n$$\nit is",
        "So\n\n\\[\\frac ab\n- c\\]\n\nit is",
        "So\n\\begin{equation}\n\\frac ab - c\n\\end{equation}\nit is",
    ],
)
def test_display_maths_stands_apart_however_it_is_written(text):
    assert shown(text) == ["So", "", "    a", "    ─ − c", "    b", "", "it is"]


def test_display_maths_in_a_list_is_parted_from_the_next_item():
    assert shown("- a $$x$$\n- b\n- c") == ["• a", "", "      x", "", "• b", "• c"]


def test_punctuation_stays_with_its_display_formula():
    assert shown("So $$x = 1$$, then.") == ["So", "", "    x = 1,", "", "then."]


def test_display_maths_falls_back_to_one_line_when_narrow():
    assert shown(r"$$\frac{a+b+c+d}{2}$$", 12) == ["(a+b+c+d)/2"]


def test_a_short_formula_moves_whole_to_the_next_line():
    assert shown("We know that $a + b = c$.", 20) == ["We know that", "a + b = c."]


def test_the_parser_gives_formulas_their_own_tokens():
    _, paragraph, _, block = parser().parse("$a$ $$b$$\n\n$$c$$")
    found = [(token.type, token.content) for token in (*paragraph.children[::2], block)]
    assert found == [("math_inline", "a"), ("math_inline_double", "b"), ("math_block", "c")]


def test_control_codes_never_reach_the_terminal():
    assert printable("a\x1b[2J\x9b\u202e\ud800\r\nb\tc") == "a�[2J���\nb   c"
    assert plain("$\x1b$ &#x202e; ![&#x202e;](a) `\x07`").isprintable()


PIECES = [
    *"ab1 $$$*_`\n\n\\[]()<>|#-+!&~:.=\t\x1b字",
    *("$$", "\n\n", "- ", "> ", "1. ", "```", r"\(", r"\)", r"\frac", "|-|-|\n", "  \n", "word"),
]


def test_any_text_fits_any_width():
    rng = random.Random(2)
    for _ in range(1200):
        text, width = "".join(rng.choices(PIECES, k=rng.randint(0, 25))), rng.choice([2, 9, 40])
        assert all(cell_len(line) <= width for line in shown(text, width)), text
        assert "\n" not in inline(text).plain


def test_the_short_cut_for_simple_text_agrees_with_markdown_it(monkeypatch):
    rng = random.Random(3)
    texts = ["".join(rng.choices(PIECES, k=rng.randint(0, 7))) for _ in range(4000)]
    quick = [plain(text) for text in texts]
    monkeypatch.setattr(blocks, "_without_markup", lambda text: None)
    assert dict(zip(texts, quick, strict=True)) == {text: plain(text) for text in texts}


@pytest.mark.parametrize("unit", [">", "- ", "[", "*a ", "$", r"\(", "`a``", "${", "|"])
def test_deep_or_unbalanced_markup_loses_nothing(unit):
    assert "end" in "".join(shown(unit * 600 + " end\n.", 80))


RENDER = "trainer.display.markdown.render"


@pytest.mark.parametrize(
    ("text", "unneeded"),
    [("Plain words.", "trainer.display.latex"), (r"Find $\hat\theta_1$.", "markdown_it")],
)
def test_only_what_the_text_needs_is_imported(text, unneeded):
    code = f"import sys, {RENDER} as m; m.plain({text!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert RENDER in loaded
    assert not {unneeded, "markdown_it", "pygments"} & set(loaded.split())


async def test_a_textual_widget_grows_to_hold_it():
    class Shown(App):
        def compose(self):
            yield Static(Prose(r"E[x] is $$\frac ab$$"))

    async with Shown().run_test(size=(20, 10)) as pilot:
        widget = pilot.app.query_one(Static)
        lines = [widget.render_line(y).text.rstrip() for y in range(widget.size.height)]
    assert lines == ["E[x] is", "", "    a", "    ─", "    b"]
