"""Markdown, LaTeX and pictures to terminal cells."""
