"""Getting ready for an exam.

For `trainer plan 21 June coin`, `planning` reads the date and logs the plan, from which
`scheduling` moves the deck's due days. `outlook` plays those days forward, to tell the minutes that
they take and the score to expect. `mock` sets a paper and logs its marks, and `draft` keeps the
answers meanwhile.
"""
