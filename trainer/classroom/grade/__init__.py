"""Answers to results.

`answer_store` settles which of a student's answers to a question counts. `grading` sends chunks to
`mark_chunk` in the workers, and then applies the instructor's `decisions`. `hand_marking` makes
those, from the `cases` into which it sorts the results.
"""
