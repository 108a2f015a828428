"""Typed text to exact values; equivalence; limits."""
