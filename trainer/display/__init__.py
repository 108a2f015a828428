"""Markdown, LaTeX and pictures, as terminal cells or as HTML.

In `Find **the** $\\theta^2$`, `markdown` finds the bold word and the formula. `latex` parses the
formula and prints it as θ². `html` sets the same tree as MathML. `plots` draws a card's figure.
"""
