"""The terminal interface, on Textual.

When a learner presses Enter on the line `3x + 4 = 21`:

1. `base_app` queues the key, so that keys typed after it wait their turn.
2. `widgets/ask` sends the lines of its `answer_box` to the worker, through `drawn_card`.
3. The verdict says that the line is wrong and not yet an answer, so the box marks it, to be mended.
4. Once a line is an answer, `widgets/question` has the `study` screen log the attempt, and then
   shows the key, solution and picture in its `panes`. After a miss they wait for a second try.
5. The screen's `keep_up` offers the ratings.
"""
