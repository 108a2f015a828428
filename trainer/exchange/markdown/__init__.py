"""Cards written in Markdown notes.

For the line ``What is `a::b`?::A scope #cpp``:

1. `lines` protects the code, so that its `::` cannot pass for a separator.
2. `blocks` groups the line with its neighbours, and `syntax` parts it into a front and a back.
3. `read` takes off the tag, and restores the code.
"""
