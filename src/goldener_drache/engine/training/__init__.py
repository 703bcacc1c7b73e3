"""Teaching the value net by self-play."""
