"""Checking decks, templates and the schema."""
