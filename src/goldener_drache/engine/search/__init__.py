"""Tree search, the exact solver and the choice of a set-up."""
