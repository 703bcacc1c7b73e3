"""The people of a household: names, ratings and progress. Internal, and pure.

Two things are stored: the `household` with each `player`, and one of `results` for each game.
`tallies` works ratings and scores out from the results, so no game can count twice, and the
`ledger` is the cache of that sum.
"""
