"""Opponents. `create_bot` is public; all else in this package is internal."""
