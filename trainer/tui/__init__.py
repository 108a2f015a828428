"""The terminal interface, on Textual.

When a learner presses Enter, `base_app` queues the key, and the `ask` widget sends the response to
a worker as one of the `jobs`. The `study` screen logs the verdict, and shows it.
"""
