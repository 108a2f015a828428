"""A card and a seed to values, finished text and a picture.

`generator` draws n = 10 and k = 7 with `rng`, giving a `Variant`. `face` fills in `<<k / n>>` as
7/10, with the key as `readable_key` writes it and any options as `choices` arranges them.
`draw_figure` works out the card's `figure` for the same values, with `data_plots` for its lists.
"""
