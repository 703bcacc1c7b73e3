"""The value net: from a state to a chance to win for each seat."""
