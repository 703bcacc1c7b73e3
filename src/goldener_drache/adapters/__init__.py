"""The game in researchers' tools. docs/research.md says which names here are public."""
