"""Whether a right value is written in the form that the card asks for.

`6/4` equals the key 3/2. Under `form: simplified`, `terms` splits it into 6 and 4, and `simplified`
refuses it because they share a factor.
"""
