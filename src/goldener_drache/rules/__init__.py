"""The rules: immutable values and the standard library, with no I/O, clock or randomness.

Internal. What the package offers is exported by `goldener_drache` itself.
"""

# Stored with every game, so that a later correction of the rules cannot change an old game.
RULES_VERSION = 1
