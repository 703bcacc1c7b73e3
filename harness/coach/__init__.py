"""Checks on what the coach says, by the readable rules alone."""
