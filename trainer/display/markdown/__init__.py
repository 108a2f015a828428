"""Markdown with LaTeX as styled terminal text.

`blocks` parses `- **a** $x^2$` into one list item of three runs, and `render` wraps them to a width
as `• a x²`. `problems` tells an author what is wrong with the LaTeX.
"""
