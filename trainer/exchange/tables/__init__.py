"""Cards as CSV and TSV.

`read` makes the row `Peru,Lima,geo` a note with a question, an answer and a tag.
"""
