"""The one path through a course: what to do next, and why.

For a learner with nothing due, `next_step` finds that the next new cards are taught by the third
step of a lesson, and `reading` that they have read only the first. So it offers steps two and
three, and after them those cards. `catching_up` spreads a backlog over days, and `testing_out`
lets a learner who knows a deck pass over it.
"""
