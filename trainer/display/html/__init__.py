"""Pages that a browser shows and prints with no network.

`page` turns `Find $x^2$` into a paragraph, with the formula from `mathml`. `drawing` makes a figure
an SVG, and `images` copies in a deck's own pictures. Text that is not `Markup` is always escaped.
"""
