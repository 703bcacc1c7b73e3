"""A visitor in a real browser, and a host for the app."""
