"""The marker of each type of card: a function `mark` of a variant, a part and a response.

For a `choice` card and the response `b`, `choice.mark` looks up the option that the seed labelled
b, and compares it with the answer.
"""
