"""Plain follies, found by playing the game on. It shares no code with `bots/sense.py`."""

from goldener_drache.rules.actions import ALLOW, LIGHTNING, MOVES, STORM


def flights(game, seat):
    return game.board.flights_to_gold(game.seat(seat).field)


def settled(game, action):
    """The game after a move that nobody vetoes."""
    game = game.play(action)
    return game.play(ALLOW) if game.position.turn.asked else game


def mover_wins(game, mover, stones):
    """Whether the mover can force a win in this turn, with none but these stones."""
    if game.mover != mover or game.position.front not in stones:
        return game.winner == mover
    if flights(game, mover) > len(set(stones) & set(game.position.places[mover - 1].holder)):
        return False
    wins = (mover_wins(game.play(action), mover, stones) for action in game.legal_actions())
    return any(wins) if game.to_act == mover else all(wins)


def thrown_game(game, view, action):
    """The name of the way in which this action throws a game away, if it does."""
    seat, mover = game.to_act, game.mover
    if all(flights(game, n) > 2 for n in range(1, game.players + 1)):
        return None
    end = settled(game, action) if seat == mover else game.play(action)
    own = ALLOW if seat != mover else MOVES[seat]
    if action != own and own in game.legal_actions() and game.play(own).winner == seat:
        return "missed win"
    if seat == mover:
        return "rival on gold" if end.winner not in (None, seat) else None
    other = game.play(ALLOW if action == LIGHTNING else LIGHTNING)
    plain = [stone for stone in game.position.places[mover - 1].holder[:2] if view.winds[stone]]
    if mover_wins(end, mover, plain) and not mover_wins(other, mover, plain):
        return "missed veto" if action == ALLOW else "fatal veto"
    return None


def burnt_lightning(game, action):
    """Whether this vetoes a flight that does the dragon no harm, and saves no game."""
    if action != LIGHTNING:
        return False
    seat, mover, flown = game.to_act, game.mover, game.play(ALLOW)
    lost = flights(flown, seat) - flights(game, seat)
    if lost > 0 or mover_wins(flown, mover, game.position.places[mover - 1].holder):
        return False
    own = game.seat(seat)
    winds = [stone.wind for stone in own.holder[: 5 if own.storms else 3]]
    before, after = (nearest(game.board, g.seat(seat).field, winds) for g in (game, flown))
    return after <= before or (lost < 0 and before > 0)


def nearest(board, field, winds):
    if not winds:
        return board.flights_to_gold(field)
    fields = [f for f in (field, field.towards(winds[0])) if board.can_land(f)]
    return min(nearest(board, field, winds[1:]) for field in fields)


def storm_gains(games):
    """For each storm that met no veto, and did not win: what its two extra moves gained."""
    for start, game in enumerate(games):
        if not (start and game.history[-1] == STORM):
            continue
        mover = game.mover
        end = next(n for n in range(start, len(games)) if games[n].mover != mover)
        if games[end].winner != mover and LIGHTNING not in games[end].history[start:]:
            fourth = next(later for later in games[start:] if later.moves_left <= 2)
            yield lead(games[end], mover) - lead(fourth, mover)


def lead(game, seat):
    return sum(flights(game, n) * (-1 if n == seat else 1) for n in range(1, game.players + 1))
