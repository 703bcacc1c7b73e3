"""Actions as numbers. Internal; the numbers themselves are part of the encoding.

A move names its dragon by the seats from the mover, so 0 always moves one's own. Set-up takes one
number for each stone, and one more for seat 5's field. The numbers chosen so far are the draft.
"""

from operator import index
from typing import ClassVar

from goldener_drache.rules import actions
from goldener_drache.rules.actions import MAX_PLAYERS, MOVES, SIDES, Action, Move, Start
from goldener_drache.rules.errors import IllegalAction
from goldener_drache.rules.knowledge import Knowledge
from goldener_drache.rules.stones import STONES_PER_SEAT, WINDS

Draft = tuple[int, ...]

WORDS = (actions.PASS, actions.STORM, actions.LIGHTNING, actions.ALLOW)
FIRST_WORD = MAX_PLAYERS
FIRST_WIND = FIRST_WORD + len(WORDS)
FIRST_SIDE = FIRST_WIND + len(WINDS)

NAMES = (
    *(f"move +{ahead}" for ahead in range(MAX_PLAYERS)),
    *map(str, WORDS),
    *(f"stone {wind}" for wind in WINDS),
    *SIDES,
)

_WORD_NUMBERS = {word.name: number for number, word in enumerate(WORDS, start=FIRST_WORD)}


class IllegalNumber(IllegalAction):
    """A number that the mask does not allow."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "not_a_number": "an action is a whole number from 0 to {last}, not {found}",
        "masked": "action {number} ({name}) is not legal now, only {legal}",
        "masked_in_batch": "game {game}: action {number} is not legal now, only {legal}",
    }


def legal_numbers(known: Knowledge, draft: Draft) -> list[int]:
    """The legal actions of the seat to act, in rising order. `known` is a game, or its view."""
    position = known.position
    if position.in_setup:
        if len(draft) == STONES_PER_SEAT:
            return list(range(FIRST_SIDE, len(NAMES)))
        return [number for number in range(FIRST_WIND, FIRST_SIDE) if number not in draft]
    mover, players = position.turn.mover, position.players
    return sorted([number_of(action, mover, players) for action in known.legal_actions()])


def number_of(action: Action, mover: int, players: int) -> int:
    """The number of an action after set-up."""
    if isinstance(action, Move):
        return (action.dragon - mover) % players
    assert not isinstance(action, Start), "set-up takes several numbers"
    return _WORD_NUMBERS[action.name]


def draft_of(start: Start) -> Draft:
    winds = tuple(FIRST_WIND + WINDS.index(wind) for wind in start.winds)
    return (*winds, FIRST_SIDE + SIDES.index(start.side)) if start.side else winds


def decode(known: Knowledge, draft: Draft, number: int) -> Action | Draft:
    """The action that a number stands for, or the longer draft if set-up needs more numbers.

    The rules have yet to judge the action. A number that makes no sense here is refused.
    """
    number = _checked(number)
    position = known.position
    if position.in_setup:
        if number in legal_numbers(known, draft):
            return _start_or_draft((*draft, number), with_side=position.to_act == MAX_PLAYERS)
    elif number < position.players:
        return MOVES[(position.turn.mover - 1 + number) % position.players + 1]
    elif FIRST_WORD <= number < FIRST_WIND:
        return WORDS[number - FIRST_WORD]
    legal = legal_numbers(known, draft)
    raise IllegalNumber("masked", number=number, name=NAMES[number], legal=legal)


def _start_or_draft(draft: Draft, with_side: bool) -> Start | Draft:
    if len(draft) < STONES_PER_SEAT + with_side:
        return draft
    winds = tuple(WINDS[number - FIRST_WIND] for number in draft[:STONES_PER_SEAT])
    return Start(winds, SIDES[draft[-1] - FIRST_SIDE] if with_side else None)


def _checked(number: int) -> int:
    try:
        whole = index(number)
    except TypeError:
        whole = -1
    if not 0 <= whole < len(NAMES):
        raise IllegalNumber("not_a_number", last=len(NAMES) - 1, found=repr(number))
    return whole
