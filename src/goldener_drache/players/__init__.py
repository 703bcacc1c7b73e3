"""The people of a household: names, ratings and progress. Internal, and pure.

Two things are stored: the `household` with each `player`, and one of `results` for each game.
Ratings and scores are not. `tallies` works them out from the results, so no game can count twice.
"""
