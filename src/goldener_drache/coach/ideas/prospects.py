"""Facts about what the turn of the decision leaves each seat with.

One of them holds between almost any two lines, so none is named unless the search finds that its
cause matters.
"""

from collections.abc import Iterator

from goldener_drache.bots.race import flights
from goldener_drache.coach.ideas.courses import Course, leads_nearer
from goldener_drache.coach.ideas.idea import STONES, Cause, Fact, Idea
from goldener_drache.coach.threats import paths
from goldener_drache.rules.board import Field
from goldener_drache.rules.position import STORM_MOVES, TURN_MOVES
from goldener_drache.rules.stones import WINDS


def of_the_prospects(better: Course, worse: Course) -> Iterator[Fact]:
    """Both lines must complete the turn, with the game still on."""
    for find in (_path, _spot, _rival_helped, _lightning_needed):
        for seat in range(1, better.view.players + 1):
            yield from find(better, worse, seat)


def _path(better: Course, worse: Course, seat: int) -> Iterator[Fact]:
    """The stones of a seat's next turn lead to gold in one line, and cannot in the other."""
    near, far = (better, worse) if seat == better.seat else (worse, better)
    path, step = _path_to_gold(near, seat, lucky=False), len(near.first_turn)
    is_clear = not any(place.field in path[1:] for place in near.turn_end.places)
    if not (path and is_clear) or _path_to_gold(far, seat, lucky=True):
        return
    if seat == better.seat:
        idea = Idea("path_to_gold", "better", step, 0, path)
    else:
        idea = Idea("path_left_open", "worse", step, 0, path, seat=seat)
    here, there = (course.turn_end.places[seat - 1] for course in (near, far))
    stones = (STONES,) if here.holder != there.holder else ()
    yield Fact(idea, (Cause("field", seat), Cause("storms", seat), *stones))


def _path_to_gold(course: Course, seat: int, lucky: bool) -> tuple[Field, ...]:
    board, place = course.view.board, course.turn_end.places[seat - 1]
    stones = place.holder[: STORM_MOVES if place.storms else TURN_MOVES]
    found = paths(board, place.field, stones, course.view.winds, lucky)
    return next((path for end, path in found.items() if board.is_gold(end)), ())


def _spot(better: Course, worse: Course, seat: int) -> Iterator[Fact]:
    """A field is better for having more ways on, where it is not simply nearer to gold."""
    good, bad = _ways_on(better, seat), _ways_on(worse, seat)
    more, nearer = len(good) - len(bad), _nearer(better, worse, seat)
    step, fields = len(better.first_turn), (better.turn_end.places[seat - 1].field, *good)
    if seat == better.seat and more > 0 >= nearer:
        yield Fact(Idea("open_spot", "better", step, 0, fields), (Cause("field", seat),))
    elif seat != better.seat and more < 0 <= nearer:
        idea = Idea("tight_spot", "better", step, 0, fields, seat=seat)
        yield Fact(idea, (Cause("field", seat),))


def _ways_on(course: Course, seat: int) -> list[Field]:
    field = course.turn_end.places[seat - 1].field
    return [field.towards(wind) for wind in WINDS if leads_nearer(course.view.board, field, wind)]


def _rival_helped(better: Course, worse: Course, seat: int) -> Iterator[Fact]:
    """Where the seat could have flown on that stone itself, it is a wasted one instead."""
    you = better.seat
    if seat == you or _nearer(worse, better, seat) <= 0:
        return
    for key, use in worse.uses.items():
        other = better.uses.get(key)
        is_gift = (use.turn, use.mover) == (0, you) and use.gain(seat) > 0
        if is_gift and not (other and (other.event.dragon == seat or other.gain(you) > 0)):
            idea = Idea("rival_helped", "worse", use.last, 0, use.flight, use.stone, seat)
            yield Fact(idea._replace(wind=use.wind), (Cause("field", seat),))


def _lightning_needed(better: Course, worse: Course, seat: int) -> Iterator[Fact]:
    """A rival's card also stands in the way of the other rivals, if there are any."""
    good, bad = (course.turn_end.places[seat - 1].lightning for course in (better, worse))
    if seat != better.seat and bad < good and better.view.players > 2:
        step, fields, stone = worse.veto_of(seat)
        idea = Idea("lightning_needed", "worse", step, 0, fields, stone, seat)
        yield Fact(idea, (Cause("lightning", seat),))


def _nearer(one: Course, other: Course, seat: int) -> int:
    """By how many flights this turn leaves a dragon nearer to gold in the first line."""
    return flights(other.turn_end, seat) - flights(one.turn_end, seat)
