import random

import pytest

from goldener_drache.tables import opening, recovery
from goldener_drache.tables.options import Options
from goldener_drache.tables.table import Table
from goldener_drache.work import finish
from tests.games import random_game
from tests.tables.twins import document, table_of, twin_of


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


@pytest.mark.parametrize("memory_aid", [True, False])
@pytest.mark.parametrize("opened", [None, 2])
def test_a_shared_screen_and_a_peek_are_alike_for_twins(memory_aid, opened):
    told_apart = 0
    for seed, game in enumerate(random_game(3, players=3)[3:40]):
        table = table_of(game, memory_aid, opened)
        for viewer in None, 1, 3:
            twin = twin_of(table, viewer, seed)
            told_apart += document(table, 1) != document(twin, 1)
            # A shared screen shows the mover's front stone, which may be new to a spectator.
            if viewer or twin.current.winds[game.position.front] == game.winds[game.position.front]:
                assert document(table, viewer) == document(twin, viewer)
    assert told_apart
