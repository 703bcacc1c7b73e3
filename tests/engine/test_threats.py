"""The inputs for threats, against the same worked out field by field on the readable board."""

from collections import Counter

import pytest

from goldener_drache import Board
from goldener_drache.engine.kernel.jit import struct
from goldener_drache.engine.kernel.state import pack
from goldener_drache.engine.kernel.terrain import landscape
from goldener_drache.engine.net import features, threats
from goldener_drache.engine.net.forward import PAD, judge_once
from goldener_drache.engine.net.weights import net_for, shipped
from tests.games import random_game

# Every field is in every other's window, but for those across the two outer columns.
CRAMPED = Board.parse("""
    5 3 1 2 4 5
    . . . . . .
    . V . . . .
    . . G G . .
""")


class Dragon:
    """One dragon among the others, which stand still."""

    def __init__(self, game, seat):
        self.game, self.field = game, game.position.places[seat - 1].field
        self.taken = {place.field for place in game.position.places} - {self.field}
        self.hand = hand(game, seat)

    def ends(self, start, winds):
        fields = {start}
        for wind in winds:
            flown = {field.towards(wind) for field in fields if not CRAMPED.is_gold(field)}
            fields |= {field for field in flown - self.taken if self.is_in_sight(field)}
        return fields

    def is_in_sight(self, field):
        return CRAMPED.can_land(field) and abs(field.column - self.field.column) <= 3

    def wins(self, start, winds):
        return any(map(CRAMPED.is_gold, self.ends(start, winds)))

    def is_changed_by(self, winds):
        fields = (field for field in self.ends(self.field, winds) if not CRAMPED.is_gold(field))
        return len({self.wins(field, self.hand[1]) for field in fields}) > 1


def hand(game, seat):
    """The winds of the seat's coming turn, without a storm and with any that it may play."""
    place, turn = game.position.places[seat - 1], game.position.turn
    winds = [game.winds[stone] for stone in place.holder]
    moves, stormed = (turn.moves_left, turn.stormed) if seat == turn.mover else (3, False)
    return winds[: min(moves, 3)], winds[: moves + 2 * (place.storms > 0 and not stormed)]


def expected(game, slot):
    seats = [(game.mover - 1 + later) % game.players + 1 for later in range(slot + 1)]
    dragon, changes = Dragon(game, seats[-1]), 0
    for earlier in seats[:-1]:
        changes = 3 * changes + sum(map(dragon.is_changed_by, hand(game, earlier)))
    return changes, sum(dragon.wins(dragon.field, winds) for winds in dragon.hand)


@pytest.mark.parametrize("players", [3, 5])
def test_threats_and_who_can_change_them(players):
    pad, seen = struct(PAD), Counter()
    terrain, net = landscape(CRAMPED).terrain, net_for(shipped(players), CRAMPED)
    firsts = features.threat_rows(players)[:: threats.ROWS]
    for seed in range(8):
        for game in random_game(seed, players, CRAMPED, round_limit=3)[players:-1]:
            if game.to_act != game.mover:
                continue
            judge_once(terrain, net, pack(game), pad)
            rows = pad.inputs[pad.count - 2 * players : pad.count : 2] - firsts
            for slot, row in enumerate(rows.tolist()):
                changes, threat = divmod(row // 2, 3)
                assert (changes * (slot > 0), threat) == expected(game, slot)
                seen[changes % 3, threat] += slot > 0
    assert len(+seen) == 9
