"""The screens. Each is a `page.Page`: a heading, a column of widgets, and the keys that work."""
