"""What a lightning question says, and when a standing answer spares it."""

import pytest

from goldener_drache import Game
from goldener_drache.rules.position import EVERYONE
from goldener_drache.tables import entries, play
from goldener_drache.tables.positions import position_document
from goldener_drache.tables.questions import answer as answer_of
from tests.games import play as played
from tests.games import random_game
from tests.rules.diagrams import drawn
from tests.tables.twins import document, table_of, twin_of

MEADOW = """
    1 . . . . . .
    . . . . . . .
    . . . 2 . . V
    . . . . . V .
    . . . . . . .
    . . . . . . .
    . G G G G G .
"""
# Dragon 2 is pushed west from f1 to e1, where dragon 1 blocks its next stone.
PUSH = "start N S W SE SW E; start N S SE SW E W; move 1; move 2"


def pushed(wind, next_wind="S", picture=MEADOW):
    return drawn(picture, wind, next_wind).play("move 2")


def is_asked(standing, view):
    return answer_of(standing, view) is None


def shown_to_all(game):
    return Game(game.position._replace(seen_by=(EVERYONE,) * len(game.winds)), game.winds)


def standing(table, answer):
    """Whether the table puts the question to a seat that has this standing answer."""
    chosen = entries.Logged(entries.SetStanding(table.to_act, answer), 0)
    return not play.standing_answer(table.after([chosen]))


@pytest.mark.parametrize(
    ("wind", "way", "asked_by"),
    [("N", "further", "ask gains hurts"), ("W", "level", "ask gains"), ("S", "nearer", "ask")],
)
def test_the_way_of_a_push_and_who_wants_to_be_asked(wind, way, asked_by):
    view = pushed(wind).view(None)
    assert position_document(view, None)["question"]["way"] == way
    answers = ["ask", "gains", "hurts", "never"]
    assert [answer for answer in answers if is_asked(answer, view)] == asked_by.split()


def test_lightning_in_advance_stops_only_a_push_away_from_gold():
    far = MEADOW.replace("    . G G", "    . . . . . . .\n" * 2 + "    . G G")
    for wind, picture, stopped_by in [
        ("N", MEADOW, ["stop", "stop_late"]),
        ("N", far, ["stop"]),
        ("W", MEADOW, []),
        ("S", MEADOW, []),
    ]:
        view = pushed(wind, picture=picture).view(None)
        for standing in "stop", "stop_late":
            wanted = "lightning" if standing in stopped_by else "allow"
            assert str(answer_of(standing, view)) == wanted


def test_a_push_aside_hurts_if_it_is_known_to_block_the_next_stone():
    blocks, harmless = pushed("E", "SE"), pushed("E", "S")
    assert is_asked("hurts", shown_to_all(blocks).view(None))
    assert not is_asked("hurts", shown_to_all(harmless).view(None))
    assert not is_asked("hurts", blocks.view(None))


def test_a_push_aside_hurts_if_it_leaves_one_way_or_the_mover_is_near_gold():
    narrow = MEADOW.replace(". . . . . V .", ". . . . V V .")
    near = MEADOW.replace("1", ".").replace(". . . . . V .", "1 . . . . V .")
    for picture, hurts in (MEADOW, False), (narrow, True), (near, True):
        assert is_asked("hurts", pushed("E", picture=picture).view(None)) == hurts


def test_a_push_onto_gold_has_no_next_stone():
    game = pushed("S", picture="1 2\n. G")
    assert position_document(game.view(2), None)["question"]["next_stone"] is None


def test_a_shared_screen_tells_of_the_next_stone_only_in_a_peek_or_from_an_open_holder():
    game = played(PUSH)
    blocked = {"wind": "S", "blocked": True, "blocked_now": False}
    for seen, told in [
        (document(table_of(game)), None),
        (document(table_of(game), seat=1), None),
        (document(table_of(game), seat=2), blocked),
        (document(table_of(game, opened=2)), blocked),
    ]:
        assert seen["question"]["next_stone"] == told
        assert seen["events"][-1]["then"]["question"]["next_stone"] == told


@pytest.mark.parametrize("opened", [None, 2])
def test_the_silence_of_hurts_is_alike_for_a_spectators_twins(opened):
    questions = [g for seed in range(12) for g in random_game(seed, 3) if g.position.turn.asked]
    tempted = 0
    for seed, game in enumerate(questions):
        table = table_of(game, opened=opened)
        twin = twin_of(table, None, seed)
        assert standing(table, "hurts") == standing(twin, "hurts")
        own_views = (one.game.view(one.to_act) for one in (table, twin))
        tempted += len({is_asked("hurts", view) for view in own_views}) - 1
    assert tempted, "the asked seat's own stones would have told some twins apart"


def test_hurts_remembers_no_stone_at_a_table_without_the_memory_aid():
    table = table_of(played(PUSH))
    forgetful = table_of(played(PUSH), memory_aid=False)
    for one in table, forgetful:
        one.current = shown_to_all(one.current)
    assert (standing(table, "hurts"), standing(forgetful, "hurts")) == (True, False)
