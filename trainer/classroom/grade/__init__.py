"""Answers to results.

`answer_store` settles which of a student's answers to a question counts. `grading` makes each a
task, which `dispatch` sends to `mark_chunk` in a worker, and then applies the instructor's
`decisions`. `hand_marking` makes those, from the `cases` into which it sorts the results.
"""
