from goldener_drache.coach.threats import can_force
from goldener_drache.work import finish
from tests.rules.diagrams import drawn

CROWD = """
    . . . . . . .
    . 1 . 2 . 3 .
    . . . . . . .
    . . . . . . .
    - - - G - - -
"""


def test_an_end_that_vetoes_reach_in_several_orders_is_looked_at_once():
    game, ends = drawn(CROWD, "N S E"), []
    calm = game.position._replace(turn=game.position.turn._replace(stormed=True))

    def never(end):
        ends.append(end.places)
        return False

    assert not finish(can_force(calm, game.winds, 1, never, lucky=True))
    assert len(ends) == len(set(ends)) > 1
