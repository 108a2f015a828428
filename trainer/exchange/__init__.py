"""Cards to and from Anki, Markdown notes and CSV."""
