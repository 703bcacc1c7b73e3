"""Puzzles: positions with one provably right way to play. Internal; see docs/internals/coach.md."""
