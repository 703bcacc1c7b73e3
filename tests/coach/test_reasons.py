"""A reason is given only where it is true."""

import json
from importlib.resources import files
from typing import get_args

import pytest

from goldener_drache import Game
from goldener_drache.coach.plans import plan_of
from goldener_drache.coach.reasons import SENTENCES, ReasonCode, reasons
from goldener_drache.coach.threats import may_win, surely_wins
from goldener_drache.engine.findings import Verdict
from goldener_drache.rules.actions import MOVES, parse_action
from goldener_drache.rules.position import EVERYONE, Position
from goldener_drache.work import finish
from tests.rules.diagrams import after, drawn

OPEN_FIELD = """
    . . . . .
    . 1 . 2 .
    . . . . .
    . . . . .
    . . . . .
    . . . . .
    . . . . .
    . . . . .
    . . G . .
"""


def why(game, plan):
    """The reasons for a plan, if the search had liked it best and proven nothing."""
    view, actions = game.view(game.to_act), [parse_action(text) for text in plan.split(";")]
    ranked = sorted(view.legal_actions(), key=lambda action: action != actions[0])
    verdicts = [Verdict(action, (0.5, 0.5), 1) for action in ranked]
    found = finish(reasons(view, verdicts, plan_of(view, actions)))
    return [" ".join(str(part) for part in reason if part) for reason in found]


def all_seen(game):
    return Game(game.position._replace(seen_by=(EVERYONE,) * len(game.winds)), game.winds)


def without_cards(game):
    places = tuple(place._replace(storms=0, lightning=0) for place in game.position.places)
    return Game(game.position._replace(places=places), game.winds)


def wins_its_turn(game, mover):
    """By trying everything, with all stones open."""
    if game.mover != mover:
        return game.winner == mover
    outcomes = (wins_its_turn(game.play(action), mover) for action in game.legal_actions())
    return any(outcomes) if game.to_act == mover else all(outcomes)


@pytest.mark.parametrize(
    ("holder", "before", "plan", "expected"),
    [
        ("S", "", "move 1", ["nearer"]),
        ("N", "", "move 2; allow", ["draws_card 2"]),
        ("N", "", "move 1", []),
        ("N", "move 2", "lightning", ["avoids_setback"]),
        ("N", "move 2", "allow", ["keeps_card"]),
        ("S", "move 2", "allow", ["free_flight"]),
        ("S", "move 2", "lightning", []),
        ("S W E SE SW", "", "storm" + "; move 1" * 5, ["storm_gains"]),
        ("S SE SW W E", "", "storm" + "; move 1" * 5, []),
    ],
)
def test_plain_reasons(holder, before, plan, expected):
    game = drawn(OPEN_FIELD, holder)
    assert why(after(game, before) if before else game, plan) == expected


def test_only_a_stone_that_the_seat_has_seen_is_said_to_be_picked_up():
    game = drawn(OPEN_FIELD, "E W N SE SW", "E W N SE SW")  # south lies under both dragons
    assert why(game, "move 1") == ["picks_up S"]
    assert why(game, "move 2; allow") == []


def test_an_unseen_stone_makes_a_threat_possible_but_not_sure():
    game = drawn("1 . . . 2\n. . . . .\n. . . . .\n. . . G .", "S SE", "S")
    game = after(game, "move 1; move 1; move 1")
    assert game.mover == 2
    unseen = game.view(1)
    assert may_win(unseen.position, unseen.winds, 2)
    assert not surely_wins(unseen.position, unseen.winds, 2)


def test_lightning_stops_a_win_that_needs_the_rivals_dragon():
    game = drawn(". . . . .\n. . . 2 .\n- 1 - . .\n- G - . .", "N S")
    game = after(game, "move 2")
    assert wins_its_turn(game.play("allow"), 1)
    assert not wins_its_turn(game.play("lightning"), 1)
    assert why(game, "lightning") == []  # seat 2 has not seen the south stone
    assert why(all_seen(game), "lightning") == ["stops_now 1"]


def test_a_win_is_said_to_be_stopped_only_if_nobody_can_undo_that():
    picture = "1 . . . {}\n" + ". . . . .\n" * 2 + "- - - {} .\n- - - G -"
    plan = "move {0}; move 1; move 1"
    duel = all_seen(drawn(picture.format(".", 2), "E S SE", "S N E SE W"))
    assert "stops_next 2" in why(without_cards(duel), plan.format(2))
    assert "stops_next 2" not in why(duel, "move 2; allow; move 1; move 1")  # seat 2 can veto
    # Seat 2 moves in between, and can blow seat 3 back.
    three = all_seen(drawn(picture.format(2, 3), "E S SE", "W", "S N E SE W"))
    assert "stops_next 3" not in why(without_cards(three), plan.format(3))


def test_a_stone_that_can_be_vetoed_is_not_said_to_be_used_up():
    game = drawn(". . . . .\n. 1 . . .\n. . . . .\n. . G . .\n. . . . .\n. . 2 . .", "N")
    assert why(game, "move 2; allow") == ["may_spare_own 2"]
    assert why(without_cards(game), "move 2") == ["spares_own"]


def test_the_page_words_every_reason():
    english = files("goldener_drache") / "web" / "messages" / "coach.en.json"
    keys = json.loads(english.read_text(encoding="utf-8"))
    assert {key for key in keys if key.startswith("reason.")} == {f"reason.{c}" for c in SENTENCES}
    assert set(SENTENCES) == set(get_args(ReasonCode))


def test_looking_for_threats_tries_few_actions_among_five_with_unseen_stones(monkeypatch):
    tried, after_action = [], Position.after
    game = drawn("1 . 2 . 3 . 4 . 5\n" + ". . . . . . . . .\n" * 3 + ". . . . G . . . .", "SE S E")
    view = game.view(1)
    plan = plan_of(view, [MOVES[1]] * 3)
    monkeypatch.setattr(Position, "after", lambda *args: tried.append(1) or after_action(*args))
    found = finish(reasons(view, [Verdict(MOVES[n], (0.2,) * 5, 1) for n in (1, 2)], plan))
    assert found[0].code == "nearer"
    assert len(tried) < 1000
