"""A response's text to the trees that it may mean.

In `so it's 1/2x.`, `phrases` drops the lead-in and the full stop. `response` parses the rest, and
gives two readings: `x/2` and `1/(2x)`.
"""
