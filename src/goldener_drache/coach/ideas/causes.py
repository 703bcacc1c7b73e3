"""Which of the differences between two lines matter.

When the turn of the decision ends, the lines differ in a few things: where a dragon stands, a
seat's cards, who has which stone. Each is swapped between the two positions on its own, and the
search says how much of the seat's chance goes with it.
"""

from collections.abc import Iterator
from statistics import fmean

from goldener_drache import engine
from goldener_drache.coach.ideas.courses import Course
from goldener_drache.coach.ideas.idea import STONES, Cause
from goldener_drache.coach.review import FIRST_LOOK
from goldener_drache.coach.threats import possible_winds
from goldener_drache.rules.game import View
from goldener_drache.rules.position import Position
from goldener_drache.work import Work

NOISE = 0.065  # as a part of an even chance: a smaller effect may be the search's own error


def weigh(better: Course, worse: Course) -> Work[dict[Cause, float] | None]:
    """The chance that goes with each difference that matters. None if a line ends in this turn."""
    good, bad = better.turn_end, worse.turn_end
    if not (better.completes(0) and worse.completes(0)) or good.is_over or bad.is_over:
        return None
    high, low = (yield from _chance(better, good)), (yield from _chance(worse, bad))
    weights = {}
    for cause in _causes(good.players) if high > low else ():
        mended, spoiled = _swapped(bad, good, cause), _swapped(good, bad, cause)
        if mended == bad:
            continue
        effects = []
        if _is_possible(mended):
            effects.append((yield from _chance(worse, mended)) - low)
        if _is_possible(spoiled):
            effects.append(high - (yield from _chance(better, spoiled)))
        weights[cause] = fmean(effects or [high - low])
    return {cause: weight for cause, weight in weights.items() if weight >= NOISE / good.players}


def _causes(players: int) -> Iterator[Cause]:
    yield STONES
    for seat in range(1, players + 1):
        yield from (Cause("field", seat), Cause("storms", seat), Cause("lightning", seat))


def _swapped(position: Position, other: Position, cause: Cause) -> Position:
    """With this one thing as it is in the other position."""
    parts = ("under", "holder") if cause == STONES else (cause.part,)
    places = list(position.places)
    for index, place in enumerate(other.places):
        if cause.seat in (None, index + 1):
            places[index] = places[index]._replace(**{part: getattr(place, part) for part in parts})
    return position._replace(places=tuple(places))


def _is_possible(position: Position) -> bool:
    return len({place.field for place in position.places}) == position.players


def _chance(course: Course, position: Position) -> Work[float]:
    """No search can start at an unseen stone, so there is one for each wind that it may have."""
    known, stone = course.view.winds, position.front
    guesses, chances = possible_winds(known, stone), []
    for wind in guesses:
        view = View(position, (*known[:stone], wind, *known[stone + 1 :]), position.to_act)
        found = yield from engine.analysing(
            view, seed=0, simulations=FIRST_LOOK // len(guesses), thorough=False, plan=False
        )
        chances.append(found.chances[course.seat - 1])
    return fmean(chances)
