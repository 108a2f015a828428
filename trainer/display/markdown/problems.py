"""What is wrong with the LaTeX in a piece of Markdown, in words for its author."""

import re
from collections.abc import Iterator
from itertools import islice

from trainer.deck.model.latex_spans import CODE_SPAN, between_formulas
from trainer.display.markdown.blocks import LONGEST, parser
from trainer.display.markdown.maths_plugin import with_macros_expanded
from trainer.display.text import printable

_MOST = 20  # each suggested spelling takes milliseconds to find
# A lone dollar is a price or a shell variable, unless what follows it can only be maths.
_STRAY = re.compile(
    rf"""{CODE_SPAN}
    | (?P<opener> \$\$(?!\$) | \\[(\[]
      | \$(?= [^\W\d]\b | [^\s$]{{0,40}}[\\^=] | \ \\ ) )  # $x, $2^n, or a space and a command
    | \\(?P<command>[a-zA-Z]{{2,}}) | \\. | \$+""",
    re.VERBOSE | re.DOTALL,
)
_BLOCKS = re.compile(r"```|~~~|    |(?m:^ *(?:[-+*>#|]|\d+[.)] ))")
"""What may start code, a list, a quote, a heading or a table."""


def latex_problems(text: str) -> list[str]:
    """One sentence for each distinct problem; none if every formula can be typeset."""
    if "$" not in text and "\\" not in text:
        return []
    if len(text) > LONGEST:
        return [f"this text is over {LONGEST:,} characters long, so it is shown as typed."]
    return list(dict.fromkeys(islice(_problems(with_macros_expanded(printable(text))), _MOST)))


def _problems(text: str) -> Iterator[str]:
    from trainer.display.latex.parse import is_command, parse

    for paragraph in _paragraphs(text):
        for piece in between_formulas(paragraph):
            if not isinstance(piece, str):
                yield from map(str, parse(piece.latex).problems)
                continue
            for stray in _STRAY.finditer(piece):
                if stray["opener"]:
                    excerpt = piece[stray.start() :][:24].partition("\n")[0]
                    mend = r", or write \$ for a dollar sign" if "$" in stray[0] else ""
                    yield f"the formula at '{excerpt}' is never closed. Close it{mend}."
                    break
                if stray["command"] and is_command(stray["command"]):
                    yield f"'{stray[0]}' is outside a formula. Put the formula between $ signs."
                    break


def _paragraphs(text: str) -> list[str]:
    """The source of all but code blocks."""
    if not _BLOCKS.search(text):
        return re.split(r"\n *\n", text)
    return [
        token.content if token.type == "inline" else f"$${token.content}$$"
        for token in parser().parse(text)
        if token.type in ("inline", "math_block")
    ]
