"""Hints and reviews, from the bots' search. Internal: `drache analyse` is what is offered."""
