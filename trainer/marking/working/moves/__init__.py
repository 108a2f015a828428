"""What a learner may do between two lines: `fair` moves, `wrong` ones, and those `named` in words.

`fair` says that `y = sin 5x` may become `5 cos 5x` by differentiating, and `wrong` that it may
become `cos 5x` by a slip in the chain rule. `named` says that the label `dy/dx` claims that move.
The wrong moves are written in the notation of `patterns`.
"""
