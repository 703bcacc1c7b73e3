"""What the advice in "How to win" is worth, in games of two on the classic board.

In each match the same search plays both sides. One side is held to a habit, the other to a habit
that goes against it, and the search makes every choice that its habit leaves open.
Run it from the checkout: `python -m benchmarks.advice`.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from goldener_drache import engine
from goldener_drache.arena.interval import interval
from goldener_drache.arena.play import play_game
from goldener_drache.bots.bot import front_wind, timely_choices
from goldener_drache.bots.race import allowed, flights, setback
from goldener_drache.coach.ideas.courses import SOUTHWARD
from goldener_drache.rules.actions import LIGHTNING, STORM, Action, Move, Start
from goldener_drache.rules.cards import ALL_CARDS, Cards
from goldener_drache.rules.game import View
from goldener_drache.rules.position import STORM_MOVES, TURN_MOVES
from goldener_drache.rules.stones import Wind
from goldener_drache.work import finish

STYLE = engine.Style(guided=True, favourites=60, whim=0.02)  # as `strong`, so that games vary
SIDEWAYS = {Wind.E, Wind.W}

# Whether an action fits a habit; None if the habit is not about it. Where nothing fits, the search
# is free.
Habit = Callable[[View, Action], bool | None]


def free(view: View, action: Action) -> None:
    return None


def against(habit: Habit) -> Habit:
    return lambda view, action: None if (fits := habit(view, action)) is None else not fits


def south_first(view: View, action: Action) -> bool | None:
    return set(action.winds[1:4]) == SOUTHWARD if isinstance(action, Start) else None


def south_last(view: View, action: Action) -> bool | None:
    return set(action.winds[3:]) == SOUTHWARD if isinstance(action, Start) else None


def sits_on_south(view: View, action: Action) -> bool | None:
    return action.winds[0] in SOUTHWARD if isinstance(action, Start) else None


def storms_at_once(view: View, action: Action) -> bool:
    return action == STORM


def storms_only_for_gold(view: View, action: Action) -> bool:
    """Only where the storm's last three moves could reach it."""
    return action != STORM or flights(view.position, view.position.turn.mover) <= TURN_MOVES


def storms_with_good_stones(view: View, action: Action) -> bool | None:
    """If both extra stones point south or north. Near gold the search decides."""
    position, mover = view.position, view.position.turn.mover
    if position.in_setup or position.turn.asked or flights(position, mover) <= TURN_MOVES:
        return None
    extra = position.places[mover - 1].holder[1 : 1 + STORM_MOVES - TURN_MOVES]
    return (action == STORM) == all(view.winds[stone] not in SIDEWAYS for stone in extra)


def stops_every_setback(view: View, action: Action) -> bool | None:
    if not view.position.turn.asked:
        return None
    return (action == LIGHTNING) == (setback(view.position) > 0)


def saves_lightning(view: View, action: Action) -> bool:
    """Until a dragon is within three flights of gold."""
    return action != LIGHTNING or min(flights(view.position, seat) for seat in (1, 2)) <= TURN_MOVES


def flies_itself(view: View, action: Action) -> bool | None:
    """With every stone but a north one."""
    if not isinstance(action, Move) or front_wind(view) == Wind.N:
        return None
    return action.dragon == view.viewer


def north_for_rival(view: View, action: Action) -> bool | None:
    if not isinstance(action, Move) or front_wind(view) != Wind.N:
        return None
    return action.dragon != view.viewer


def takes_good_stone(view: View, action: Action) -> bool | None:
    """With an east or west stone, it moves a dragon that is known to sit on a southward one."""
    if not isinstance(action, Move) or front_wind(view) not in SIDEWAYS:
        return None
    return view.winds[view.position.places[action.dragon - 1].under] in SOUTHWARD


def keeps_way_open(view: View, action: Action) -> bool | None:
    """With an east or west stone, it sees to it that its next southward stone is not blocked."""
    if not isinstance(action, Move) or front_wind(view) not in SIDEWAYS:
        return None
    place = allowed(view.position, action, front_wind(view)).places[view.position.turn.mover - 1]
    winds = (view.winds[stone] for stone in place.holder[:-1])
    wind = next((wind for wind in winds if wind in SOUTHWARD), None)
    return not wind or view.board.can_land(place.field.towards(wind))


class Side(NamedTuple):
    habit: Habit = free
    cards: Cards = ALL_CARDS


MATCHES = {
    "two storms, against one": (Side(), Side(cards=Cards(1, 2))),
    "two lightning, against one": (Side(), Side(cards=Cards(2, 1))),
    "south stones first, against last": (Side(south_first), Side(south_last)),
    "no south stone under the dragon": (Side(against(sits_on_south)), Side(sits_on_south)),
    "storms for gold, against at once": (Side(storms_only_for_gold), Side(storms_at_once)),
    "storms for gold, against with good stones": (
        Side(storms_only_for_gold),
        Side(storms_with_good_stones),
    ),
    "saves lightning, against stopping every setback": (
        Side(saves_lightning),
        Side(stops_every_setback),
    ),
    "north stones for the rival": (Side(north_for_rival), Side(against(north_for_rival))),
    "either dragon, against always its own": (Side(), Side(flies_itself)),
    "takes good stones": (Side(takes_good_stone), Side(against(takes_good_stone))),
    "keeps its way open": (Side(keeps_way_open), Side(against(keeps_way_open))),
}


@dataclass(frozen=True)
class HabitBot:
    habit: Habit
    rng: Random
    simulations: int

    def choose(self, view: View) -> Action:
        actions = timely_choices(view)
        fits = {action: self.habit(view, action) for action in actions}
        if any(fits.values()):
            actions = [action for action in actions if fits[action] is not False]
        if len(actions) == 1 or (False in fits.values() and view.position.in_setup):
            return self.rng.choice(actions)
        return finish(engine.deciding(view, STYLE, self.rng, actions, simulations=self.simulations))


def wins(first: Side, second: Side, games: int, simulations: int) -> int:
    """The first side's. It starts every other game."""
    won = 0
    for seed in range(games):
        seat = 1 + seed % 2
        sides = (first, second) if seat == 1 else (second, first)
        rng = Random(seed)
        bots = [HabitBot(side.habit, rng, simulations) for side in sides]
        cards = {number: side.cards for number, side in enumerate(sides, start=1)}
        won += play_game(bots, cards=cards).winner == seat
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "word", nargs="?", default="", help="only the matches with it in their name"
    )
    parser.add_argument("--games", type=int, default=400, help="for each match")
    parser.add_argument("--simulations", type=int, default=30, help="for each decision")
    given = parser.parse_args()
    for name, sides in MATCHES.items():
        if given.word in name:
            won = wins(*sides, given.games, given.simulations)
            least, most = interval(won, given.games)
            print(f"{name:50} {won / given.games:4.0%} ({least:.0%} to {most:.0%})", flush=True)


if __name__ == "__main__":
    main()
