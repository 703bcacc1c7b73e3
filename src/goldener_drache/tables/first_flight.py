"""The flight that an order of stones would give, for a player who is still choosing one."""

from typing import TypedDict

from goldener_drache.rules import legality
from goldener_drache.rules.actions import MAX_PLAYERS, Start, every_start, parse_action
from goldener_drache.rules.game import Game
from goldener_drache.rules.stones import Wind


class Hop(TypedDict):
    source: str
    wind: Wind
    blocked: bool  # the dragon stays on `source`


class FirstFlight(TypedDict):
    hops: list[Hop]  # one for each stone of the first turn, or fewer if they reach gold
    nearer: int  # how many of them come nearer to gold


def first_flight(game: Game, seat: int, text: str) -> FirstFlight:
    """If the seat played its first turn on its own dragon, and the others stood still.

    It rests on no start but the given one, so it tells nothing of anybody else's.
    """
    start = parse_action(text)
    if refusal := legality.start_refusal(seat, start):
        raise refusal
    assert isinstance(start, Start)
    game = game.restarted()
    for number in range(1, game.players + 1):
        anything = every_start(with_side=number == MAX_PLAYERS)[0]
        game = game.play(start if number == seat else anything)
    position, board, moves = game.position, game.board, game.moves_left
    flight: FirstFlight = {"hops": [], "nearer": 0}
    for wind in start.winds[1:][:moves]:
        places = list(position.places)
        source = places[seat - 1].field
        if board.is_gold(source):
            break
        target = source.towards(wind)
        blocked = legality.move_refusal(position, wind, seat) is not None
        flight["hops"].append({"source": str(source), "wind": wind, "blocked": blocked})
        if not blocked:
            nearer = board.flights_to_gold(target) < board.flights_to_gold(source)
            flight["nearer"] += nearer
            places[seat - 1] = places[seat - 1]._replace(field=target)
            position = position._replace(places=tuple(places))
    return flight


def unblocked(game: Game, seat: int, start: Start) -> Start:
    """With each blocked stone of the first flight swapped for an unused one that flies, if any."""
    for place in range(1, len(start.winds)):
        hops = first_flight(game, seat, str(start))["hops"]
        if place > len(hops):
            break
        if hops[place - 1]["blocked"]:
            unused = [*range(place + 1, len(start.winds)), 0]
            swaps = [_swapped(start, place, other) for other in unused]
            flights = {swap: first_flight(game, seat, str(swap)) for swap in swaps}
            flying = [swap for swap in swaps if not flights[swap]["hops"][place - 1]["blocked"]]
            start = max(flying, key=lambda swap: flights[swap]["nearer"], default=start)
    return start


def _swapped(start: Start, one: int, other: int) -> Start:
    winds = list(start.winds)
    winds[one], winds[other] = winds[other], winds[one]
    return Start(tuple(winds), start.side)
