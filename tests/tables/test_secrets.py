import random

import pytest

from goldener_drache.tables import opening, recovery
from goldener_drache.tables.options import Options
from goldener_drache.tables.table import Table
from goldener_drache.work import finish
from tests.games import random_game


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_seat_has_secrets_exactly_while_a_spectator_could_guess_wrong(players):
    rng, found = random.Random(1), set()
    for game in random_game(players, players)[players:-1][:120:3]:
        seats, actions = [opening.NewSeat("human")] * players, list(map(str, game.history))
        created = opening.create(seats, [], game.board, None, 100, Options(), actions)
        table = finish(Table.open("id", created, 0))
        guesses = [game.view(None).sample(rng).winds for _ in range(40)]
        for seat in range(1, players + 1):
            known = [(stone, wind) for stone, wind in enumerate(game.view(seat).winds) if wind]
            wrong = any(guess[stone] != wind for guess in guesses for stone, wind in known)
            assert recovery.has_secrets(table, seat) == wrong
            found.add(wrong)
    assert found == {True, False}
