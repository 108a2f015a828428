"""A variant and a response to a verdict."""
