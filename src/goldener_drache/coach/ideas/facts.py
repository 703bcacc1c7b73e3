"""The facts that tell two lines apart.

They go back to the turn of the decision. What happens later counts only if it follows from where
that turn left a dragon or a stone, since all else might as well have happened in the other line.
"""

from collections.abc import Iterator

from goldener_drache.bots.race import flights
from goldener_drache.coach.ideas.courses import SOUTHWARD, Course, Use, terrain, way
from goldener_drache.coach.ideas.idea import STONES, Cause, Fact, Idea, IdeaCode, LineName
from goldener_drache.rules.actions import LIGHTNING, STORM
from goldener_drache.rules.position import Position


def of_the_end(better: Course, worse: Course) -> Iterator[Idea]:
    """Gold is at stake before the seat's next turn."""
    seat, winner, last = better.seat, worse.end.winner, worse.next_turn - 1
    if better.view.mover == seat and better.wins_by(seat, 0) and not worse.wins_by(seat, 0):
        yield Idea("gold_in_reach", "better", len(better.steps), 0, (better.end_field(seat),))
    elif winner and winner != seat and worse.wins_by(winner, last):
        is_safe = better.end.winner == seat or better.last_turn > last
        if is_safe:
            fields = (worse.end_field(winner),)
            yield Idea("threat_overlooked", "worse", len(worse.steps), last, fields, seat=winner)


def of_the_card(better: Course, worse: Course) -> Iterator[Idea]:
    """The decision itself is whether to play a card."""
    laid = better.steps[0].event
    if better.view.position.turn.asked:
        assert laid.source
        assert laid.target
        code: IdeaCode = "lightning_missed" if laid.action == LIGHTNING else "lightning_wasted"
        fields = (laid.source, laid.target)
        yield Idea(code, "worse", 1, 0, fields, laid.stone, seat=laid.mover, wind=laid.wind)
    elif STORM in (laid.action, worse.steps[0].action):
        yield from (fact.idea for fact in _storms(better, worse))


def of_the_play(better: Course, worse: Course) -> Iterator[Fact]:
    """Within one turn, the more telling kinds come first."""
    pairs = [(use, worse.uses[key]) for key, use in better.uses.items() if key in worse.uses]
    for find in (_blocked, _forced, _sheltered):
        for good, bad in pairs:
            for fact in find(better.seat, good, bad):
                if _follows(fact, better, worse, good, bad):
                    yield fact
    if not (better.completes(0) and worse.completes(0)):
        return
    for good, bad in pairs:
        if good.turn == bad.turn == 0 and good.mover == better.seat:
            yield from _aimed(better, worse, good, bad)
    yield from _storms(better, worse)
    yield from _lightning_drawn(better, worse)
    yield from _stone_taken(better, worse)
    yield from _stone_handed_over(better, worse)
    if not (better.turn_end.is_over or worse.turn_end.is_over):
        for seat in range(1, better.view.players + 1):
            yield from _bad_field(better, worse, seat)


def _follows(fact: Fact, better: Course, worse: Course, good: Use, bad: Use) -> bool:
    """Whether the dragons concerned still differ between the lines as the decision left them."""

    def shifts(one: Position, other: Position) -> list[tuple[int, int]]:
        seats = [cause.seat for cause in fact.causes if cause.seat]
        pairs = [(one.places[seat - 1].field, other.places[seat - 1].field) for seat in seats]
        return [(a.column - b.column, a.row - b.row) for a, b in pairs]

    if good.turn != bad.turn or good.turn > better.next_turn:
        return False
    if good.turn == 0:
        return True
    left = shifts(better.turn_end, worse.turn_end)
    return any(map(any, left)) and left == shifts(good.before, bad.before)


def _blocked(seat: int, good: Use, bad: Use) -> Iterator[Fact]:
    """A stone takes its mover nearer to gold in one line, and is blocked in the other."""
    mover = good.mover
    flown, stuck = (good, bad) if mover == seat else (bad, good)
    if flown.gain(mover) > 0 and (obstacle := stuck.obstacle(mover)):
        if mover == seat:
            idea = _before("blocked_stone", "worse", stuck, mover)
        else:
            idea = _before("blocks_rival", "better", stuck, mover)._replace(seat=mover)
        yield Fact(idea._replace(obstacle=obstacle), _fields(mover, stuck.in_way(mover)))


def _forced(seat: int, good: Use, bad: Use) -> Iterator[Fact]:
    """A mover has only one move, which hurts it. In the other line that stone does it no harm."""
    mover = good.mover
    forced, free = (bad, good) if mover == seat else (good, bad)
    dragon = forced.event.dragon
    if not (forced.is_forced and dragon and forced.hurts_mover) or free.hurts_mover:
        return
    if mover == seat:
        idea = _after("forced_move", "worse", forced)
    elif dragon in (seat, mover):
        idea = _after("forces_rival", "better", forced)._replace(seat=mover)
    else:
        return
    yield Fact(idea._replace(dragon=dragon), _fields(*range(1, good.before.players + 1)))


def _sheltered(seat: int, good: Use, bad: Use) -> Iterator[Fact]:
    if good.mover != seat and bad.gain(seat) < 0 and (obstacle := good.obstacle(seat)):
        idea = _before("sheltered", "better", good, seat)
        idea = idea._replace(seat=good.mover, obstacle=obstacle)
        yield Fact(idea, _fields(seat, good.in_way(seat)))


def _aimed(better: Course, worse: Course, good: Use, bad: Use) -> Iterator[Fact]:
    """A stone goes to the wrong dragon, and the rest of the turn does not make up for it."""
    seat, right, wrong = better.seat, good.event.dragon, bad.event.dragon
    if not right or right == wrong:
        return
    nearer = flights(worse.turn_end, right) - flights(better.turn_end, right)
    if right == seat:
        if wrong and min(nearer, good.gain(seat)) > 0 and bad.could_carry(seat):
            idea = _after("stone_wasted", "worse", bad)._replace(seat=wrong)
            yield Fact(idea, _fields(seat, wrong))
    elif max(nearer, good.gain(right)) < 0:
        idea = _after("push_missed", "better", good)._replace(seat=right)
        yield Fact(idea, _fields(right, seat if bad.gain(seat) < 0 else None))


def _bad_field(better: Course, worse: Course, seat: int) -> Iterator[Fact]:
    """This turn leaves a dragon where the stones of its next turn do not fit."""
    rival = None if seat == better.seat else seat
    stuck, free = (better, worse) if rival else (worse, better)
    line: LineName = "better" if rival else "worse"
    step, board, winds = len(stuck.first_turn), stuck.view.board, stuck.view.winds
    field, stones = stuck.next_stones(seat)
    southward = [stone for stone in stones if winds[stone] in SOUTHWARD]
    if southward and (wind := winds[stone := southward[0]]):
        obstacle = terrain(board, field.towards(wind))
        if obstacle and stone in free.leading_on(seat):
            code: IdeaCode = "blocks_rival" if rival else "blocked_stone"
            idea = Idea(code, line, step, 0, way(board, field, wind), stone, rival)
            yield Fact(idea._replace(wind=wind, obstacle=obstacle), _fields(seat))
    all_known = all(winds[stone] for stone in stones)
    if all_known and not stuck.leading_on(seat) and free.leading_on(seat):
        code = "strands_rival" if rival else "stranded"
        yield Fact(Idea(code, line, step, 0, (field,), seat=rival), _fields(seat))


def _storms(better: Course, worse: Course) -> Iterator[Fact]:
    seat = better.seat
    good, bad = better.step_of(STORM, seat), worse.step_of(STORM, seat)
    if good and not bad:
        everyone = _fields(*range(1, better.view.players + 1))
        yield Fact(Idea("storm_missed", "better", good, 0), everyone)
    elif bad and not good:
        yield Fact(Idea("storm_early", "worse", bad, 0), (Cause("storms", seat),))


def _lightning_drawn(better: Course, worse: Course) -> Iterator[Fact]:
    cards = zip(better.turn_end.places, worse.turn_end.places, strict=True)
    for rival, (good, bad) in enumerate(cards, start=1):
        if rival != better.seat and good.lightning < bad.lightning:
            step, fields, stone = better.veto_of(rival)
            idea = Idea("lightning_drawn", "better", step, 0, fields, stone, rival)
            yield Fact(idea, (Cause("lightning", rival),))


def _stone_taken(better: Course, worse: Course) -> Iterator[Fact]:
    """A stone that points south, or another that the line goes on to put to good use."""
    seat, winds = better.seat, better.view.winds
    for use in _extra_stones(better, worse, seat, turn=0):
        yield Fact(_picked_up("stone_taken", "better", better, use), (STONES,))
    held = [winds[stone] for stone in worse.turn_end.places[seat - 1].holder]
    for (mover, _), use in better.uses.items():
        if mover != seat or use.turn or use.event.freed is None:
            continue
        later = better.uses.get((seat, use.event.freed))
        if later and later.turn and later.helps_mover and later.wind not in held:
            idea = _picked_up("stone_taken", "better", better, use)._replace(turn=later.turn)
            yield Fact(idea, (STONES,))


def _stone_handed_over(better: Course, worse: Course) -> Iterator[Fact]:
    """A rival takes it in the turn of the decision, or from where only one line leaves it."""
    places = zip(better.turn_end.places, worse.turn_end.places, strict=True)
    left = {bad.under for good, bad in places if good.under != bad.under}
    for turn in range(better.next_turn):
        rival = (better.view.position.turn.mover + turn - 1) % better.view.players + 1
        for use in _extra_stones(worse, better, rival, turn) if rival != better.seat else ():
            if turn == 0 or use.event.freed in left:
                idea = _picked_up("stone_handed_over", "worse", worse, use)
                yield Fact(idea._replace(seat=rival), (STONES,))


def _extra_stones(rich: Course, poor: Course, mover: int, turn: int) -> list[Use]:
    """The moves by which a mover ends this turn with more southward stones in one line."""
    if not (rich.completes(turn) and poor.completes(turn)):
        return []
    more, fewer = rich.southward_stones(mover, turn), poor.southward_stones(mover, turn)
    extra = more - fewer if len(more) > len(fewer) else set()
    uses = (use for use in rich.uses.values() if (use.mover, use.turn) == (mover, turn))
    return [use for use in uses if use.event.freed in extra]


def _before(code: IdeaCode, line: LineName, use: Use, dragon: int) -> Idea:
    """With the stone in front, and the way that it shows to this dragon."""
    fields = way(use.before.board, use.before.places[dragon - 1].field, use.wind)
    return Idea(code, line, use.first, use.turn, fields, use.stone, wind=use.wind)


def _after(code: IdeaCode, line: LineName, use: Use) -> Idea:
    return Idea(code, line, use.last, use.turn, use.flight, use.stone, wind=use.wind)


def _picked_up(code: IdeaCode, line: LineName, course: Course, use: Use) -> Idea:
    stone = use.event.freed
    assert stone is not None
    wind = course.view.winds[stone]
    return Idea(code, line, use.last, use.turn, use.flight[:1], stone, wind=wind)


def _fields(*seats: int | None) -> tuple[Cause, ...]:
    return tuple(Cause("field", seat) for seat in seats if seat)
