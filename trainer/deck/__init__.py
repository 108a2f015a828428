"""YAML to cards; drawing variants."""
