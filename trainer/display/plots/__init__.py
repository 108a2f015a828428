"""A card's figure as terminal cells.

For a curve with a marker, `plot` shares out the rows, `axis` chooses round ticks, and `chart` draws
braille dots on a `canvas` above a `legend`. `shapes` draws plots of data on the same canvas.
"""
