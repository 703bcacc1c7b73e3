"""The game in researchers' tools. docs/program/research.md says which names here are public."""
