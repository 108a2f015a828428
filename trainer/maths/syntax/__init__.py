"""Text to a tree, and back.

`2θ²` is normalised to `2θ^(2)`, split into the tokens `2`, `theta`, `^`, `(`, `2` and `)`, and
parsed to `mul(2, pow(theta, 2))`. `printing` writes that as `2*theta^2`.
"""
