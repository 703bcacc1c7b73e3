"""What the push of a lightning question would do to the dragon, in plain facts."""

from typing import TypedDict

from goldener_drache.bots.ladder import LADDER, level_of
from goldener_drache.bots.race import flights, setback
from goldener_drache.rules import legality
from goldener_drache.rules.actions import ALLOW, LIGHTNING, Action
from goldener_drache.rules.game import View
from goldener_drache.rules.position import TURN_MOVES
from goldener_drache.rules.stones import WINDS, Wind
from goldener_drache.tables.seats import Standing

EASY_LEVELS = LADDER[:5]

NEAR_THE_END = 5  # flights to gold: a turn with a storm can be the last


class NextStone(TypedDict):
    """The asked seat's front stone, and whether its own dragon cannot fly on it."""

    wind: Wind
    blocked: bool  # after the push
    blocked_now: bool


def next_stone(view: View) -> NextStone | None:
    """None if the view does not hold that stone, or if the push ends the game."""
    now, asked, laid = view.position, view.position.turn.asked, view.position.events[-1].wind
    assert asked is not None
    assert laid is not None
    pushed, wind = now.after(ALLOW, laid), view.winds[now.places[asked - 1].holder[0]]
    if wind is None or pushed.is_over:
        return None
    return {
        "wind": wind,
        "blocked": legality.move_refusal(pushed, wind, asked) is not None,
        "blocked_now": legality.move_refusal(now, wind, asked) is not None,
    }


def fitting(levels: list[str | None]) -> Standing:
    """The standing answer for the people who meet these levels. Easy ones punish no small slip."""
    is_easy = all(level and level_of(level) in EASY_LEVELS for level in levels)
    return "hurts" if levels and is_easy else "ask"


def answer(standing: Standing, view: View) -> Action | None:
    """What a seat with this standing answer says to the push. None if it wants to be asked."""
    position = view.position
    match standing:
        case "gains":
            return None if setback(position) >= 0 else ALLOW
        case "hurts":
            return None if hurts(view) else ALLOW
        case "stop" | "stop_late" if setback(position) > 0:
            assert position.turn.asked is not None
            is_late = flights(position, position.turn.asked) <= NEAR_THE_END
            return LIGHTNING if standing == "stop" or is_late else ALLOW
    return None if standing == "ask" else ALLOW


def hurts(view: View) -> bool:
    """Whether the push may do harm.

    The distance to gold alone would drop 43% of the questions where the review calls allowing a
    mistake. With the other facts it is 17%, and half of all questions are still dropped.
    """
    position, board, target = view.position, view.board, view.position.events[-1].target
    assert target is not None
    if lost := setback(position):
        return lost > 0
    stone = next_stone(view)
    onward = [field for field in map(target.towards, WINDS) if board.can_land(field)]
    ways = sum(board.flights_to_gold(field) < board.flights_to_gold(target) for field in onward)
    return (
        bool(stone and stone["blocked"] and not stone["blocked_now"])
        or ways <= 1
        # Lightning could leave the mover stuck with this stone, just when it matters.
        or flights(position, position.turn.mover) <= TURN_MOVES
    )
