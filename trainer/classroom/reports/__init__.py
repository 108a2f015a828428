"""What grading writes.

One student's results become rows of `marks`, a line of the `gradebook` and a page of `feedback`.
`analysis` sums up the class for the `report`, and `changes` compares it with the last grading.
"""
