"""Showing an author one variant of a card.

For `coin/map` and the seed 0, `preview` gathers the question, key, mistakes and picture as plain
data, and `render_preview` lays them out for a terminal.
"""
