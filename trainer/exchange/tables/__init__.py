"""Cards as CSV and TSV.

`read` makes the row `Peru,Lima,geo` a note. With no header to go by, `columns` takes its cells for
a question, an answer and a tag.
"""
