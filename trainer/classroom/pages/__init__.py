"""HTML to print or hand out."""
