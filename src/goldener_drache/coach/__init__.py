"""Hints, reviews and lessons, from the search. Internal: `drache analyse` is what is offered."""
