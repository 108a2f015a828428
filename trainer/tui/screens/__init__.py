"""The screens. Each is a `page.Page`: a title, a column of widgets, and the keys that work."""
