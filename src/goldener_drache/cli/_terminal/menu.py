"""A person's numbered choices, from their view alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from goldener_drache.bots.planner import planned_start
from goldener_drache.rules import legality
from goldener_drache.rules.actions import (
    ALLOW,
    LIGHTNING,
    MOVES,
    PASS,
    SIDES,
    STORM,
    Action,
)
from goldener_drache.rules.board import Field
from goldener_drache.rules.game import View

HELP = """\
Reach the golden volcano (G) first. A turn is three moves. In each, the front
stone of your holder (the leftmost) flies any one dragon, yours or a rival's,
one field in its direction. The stone that was under that dragon goes to the
back of your holder. No dragon lands on a red volcano (V) or another dragon.
You must move if you can, but need not put a rival on gold.
A storm makes your turn five moves long. Lightning stops a rival from moving
your dragon with that stone.
Digits are dragons, * is where the stone can go, ? is a stone you have not seen.
Type a choice's number, an action such as 'move 2', 'resign', 'help' or 'quit'."""


@dataclass(frozen=True)
class Menu:
    question: str
    choices: dict[Action, str]
    notes: Sequence[str] = ()
    targets: Sequence[Field] = ()

    def lines(self) -> list[str]:
        choices = enumerate(self.choices.items(), start=1)
        numbered = [f"  {number}) {action!s:9}  {meaning}" for number, (action, meaning) in choices]
        return [self.question, *numbered, *(f"     {note}" for note in self.notes)]


def menu(view: View, called: Sequence[str], seed: int | None) -> Menu:
    if view.position.in_setup:
        return _set_up(view, called, seed)
    return _answer(view, called) if view.position.turn.asked else _move(view, called)


def _set_up(view: View, called: Sequence[str], seed: int | None) -> Menu:
    assert view.to_act
    start = planned_start(view, Random(seed))
    starts = [replace(start, side=side) for side in SIDES] if start.side else [start]
    side = ", then left or right" if start.side else ""
    return Menu(
        f"{called[view.to_act - 1]}, set up: the stone under your dragon, then your holder.",
        {s: f"a suggestion, on {view.board.start_field(view.to_act, s.side)}" for s in starts},
        [f"Or type N E SE S SW W in an order of your own{side}."],
    )


def _answer(view: View, called: Sequence[str]) -> Menu:
    laid = view.position.events[-1]
    assert laid.dragon
    assert laid.source
    assert laid.target
    cards = view.seat(laid.dragon).lightning
    return Menu(
        f"{called[laid.dragon - 1]}: {called[laid.seat - 1]} wants to fly your dragon {laid.wind}.",
        {
            ALLOW: _flight(view, laid.source, laid.target),
            LIGHTNING: f"stay on {laid.source}; you have {_count(cards, 'card')}",
        },
    )


def _move(view: View, called: Sequence[str]) -> Menu:
    assert view.mover
    seat = view.seat(view.mover)
    wind = seat.holder[0].wind
    assert wind
    choices: dict[Action, str] = {}
    notes, targets = [], []
    for dragon, place in enumerate(view.position.places, start=1):
        if refusal := legality.refusal(view.position, wind, MOVES[dragon]):
            notes.append(f"not move {dragon}: {refusal}")
            continue
        whose = "your dragon" if dragon == view.mover else f"{called[dragon - 1]}'s dragon"
        targets.append(place.field.towards(wind))
        choices[MOVES[dragon]] = f"{whose}, {_flight(view, place.field, targets[-1])}"
    others: dict[Action, str] = {
        PASS: "the stone goes to the back of your holder",
        STORM: f"five moves in this turn; you have {_count(seat.storms, 'card')}",
    }
    choices |= {action: others[action] for action in view.legal_actions() if action in others}
    question = (
        f"Round {view.round}, {called[view.mover - 1]}: {_count(view.moves_left, 'move')} left, "
        f"and your front stone is {wind}."
    )
    return Menu(question, choices, notes, targets)


def _flight(view: View, source: Field, target: Field) -> str:
    if view.board.is_gold(target):
        return f"{source} to {target}: onto gold, and wins"
    before, after = (view.board.distances.get(field, "no way") for field in (source, target))
    return f"{source} to {target} (flights to gold: {before}, then {after})"


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"
