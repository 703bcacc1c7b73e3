"""Counting action sequences, to compare implementations of the rules."""

from goldener_drache.rules.game import Game


def perft(game: Game, depth: int) -> int:
    """The number of action sequences of this length. A game that ends sooner adds none."""
    if depth == 0:
        return 1
    actions = game.legal_actions()
    if depth == 1:
        return len(actions)
    return sum(perft(game.play(action), depth - 1) for action in actions)
