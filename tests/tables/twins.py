"""Tables whose games differ only in stones that a viewer has never been shown."""

import random

from goldener_drache.tables import opening
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.documents import Circumstances, Viewpoint, table_document
from goldener_drache.tables.options import Options
from goldener_drache.tables.table import Table
from goldener_drache.work import finish

HOST = Caller.of("host")


def table_of(game, memory_aid=True, opened=None):
    """People on one screen."""
    numbers = range(1, game.players + 1)
    seats = [opening.NewSeat("human", open_holder=n == opened) for n in numbers]
    grants, actions = HOST.grants(0, "host"), list(map(str, game.history))
    created = opening.create(seats, grants, game.board, None, 100, Options(memory_aid), actions)
    return finish(Table.open("id", created, 0))


def twin_of(table, viewer, seed):
    other = table.sight.known(table.game, viewer).sample(random.Random(seed))
    return table_of(other, table.sight.memory_aid, *table.sight.open_holders)


def document(table, seat=None):
    """The shared screen's, or that of a seat that peeks."""
    return finish(table_document(table, Viewpoint(HOST, seat, screen=True), Circumstances()))
