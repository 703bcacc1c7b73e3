"""Whether a hint's sentences are true in the real game, by the readable rules alone.

Nothing here comes from the coach: a hint arrives as its JSON document.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any, Literal

from goldener_drache import Game
from goldener_drache.rules.actions import Action
from goldener_drache.rules.position import Turn

# "played out": the promise reaches too far to try every line, and it held in a game to the end.
Finding = Literal["proven", "played out", "false"]

MOST_TURNS = 8
MOST_POSITIONS = 2_000


class TooLong(Exception):
    pass


class Checker:
    """For one game, since it remembers positions without their winds."""

    def __init__(self, strong: Callable[[Game], Action], memory_aid: bool) -> None:
        self.strong = strong
        self.memory_aid = memory_aid
        self.known: dict[tuple[object, ...], bool] = {}
        self.positions_left = 0

    def check(self, game: Game, hint: Any, code: str, params: dict[str, Any]) -> Finding:
        seat = hint["seat"]
        line = list(accumulate((one["action"] for one in hint["plan"]), Game.play, initial=game))
        if code == "wins_later":  # after the first action, and still after all the arrows
            return self._ends([line[1], line[-1]], seat, won=True)
        if code in ("holds_out", "only_hope"):
            spared = hint["best"] if code == "only_hope" else None
            others = [game.play(one) for one in game.legal_actions() if str(one) != spared]
            return self._ends(others, seat, won=False)
        return "proven" if self._holds(line, seat, code, params) else "false"

    def _holds(self, line: list[Game], seat: int, code: str, params: dict[str, Any]) -> bool:
        """A sentence about this turn or the next. `line` has the games along the plan."""
        game, after, end = line[0], line[1], line[-1]
        named: int = params.get("seat", seat)
        event = after.position.events[-1]
        action = str(event.action)
        match code:
            case "wins_now":
                return after.winner == seat
            case "wins_this_turn":
                return _despite_answers(line, lambda last: last.winner == seat)
            case "only_action":
                return len(game.legal_actions()) == 1
            case "stops_now":
                other = game.play("allow" if action == "lightning" else "lightning")
                threat = _forces(other, named, lambda last: last.winner == named)
                return threat and all(last.winner != named for last in _turn_ends(after, named))
            case "stops_next":
                now = Game(game.position._replace(turn=Turn(game.round, named)), game.winds)
                threat = _forces(now, named, lambda last: last.winner == named)
                return threat and _despite_answers(line, lambda last: not _may_win(last, named))
            case "storm_gains":
                calm = min(_flights(last, seat) for last in _turn_ends(game, seat, storm=False))
                reached = _flights(end, seat)
                return reached < calm and _despite_answers(
                    line, lambda last: _flights(last, seat) <= reached
                )
            case "avoids_setback":
                return _flights(game.play("allow"), seat) > _flights(after, seat)
            case "free_flight" | "nearer":
                same_cards = after.seat(seat).lightning == game.seat(seat).lightning
                return same_cards and _flights(after, seat) < _flights(game, seat)
            case "keeps_card":
                return after.seat(seat).lightning > game.play("lightning").seat(seat).lightning
            case "sets_back":
                return _flights(after, named) > _flights(game, named)
            case "draws_card":
                asked = after.to_act == named and after.mover == seat
                return asked and _flights(after.play("allow"), named) > _flights(game, named)
            case "spares_own" | "may_spare_own":
                if code == "may_spare_own" and after.to_act == named:
                    event = after.play("allow").position.events[-1]
                own, wind = game.seat(seat).field, game.seat(seat).holder[0].wind
                assert own
                assert wind
                wrong_way = game.board.flights_to_gold(own.towards(wind)) > _flights(game, seat)
                return wrong_way and event.kind == "fly" and event.dragon != seat
            case "picks_up":
                assert event.dragon
                covered = game.view(seat).seat(event.dragon).under
                seen = self.memory_aid and covered is not None and covered.wind is not None
                got = event.kind == "fly" and after.seat(seat).holder[-1].wind == params["wind"]
                return seen and got
        raise ValueError(f"there is no check for the reason {code}")

    def _ends(self, games: Iterable[Game], seat: int, won: bool) -> Finding:
        """The seat wins each of these games by force, or loses each against the best play."""
        unproven = [game for game in games if not self._proves(game, seat, won)]
        for game in unproven:
            while not game.is_over:
                game = game.play(self.strong(game))
            if game.winner is None or (game.winner == seat) != won:
                return "false"
        return "played out" if unproven else "proven"

    def _proves(self, game: Game, seat: int, won: bool) -> bool:
        self.positions_left = MOST_POSITIONS
        prove, now = self._wins if won else self._loses, _turn_number(game)
        try:
            return any(prove(game, seat, last) for last in range(now, now + MOST_TURNS))
        except TooLong:
            return False

    def _wins(self, game: Game, seat: int, last_turn: int) -> bool:
        """Whatever the others do."""
        if game.is_over or _flights(game, seat) > _own_moves(game, seat, last_turn):
            return game.winner == seat
        key = (game.position.places, game.position.turn, seat, last_turn)
        if key not in self.known:
            # The likeliest to settle it come first.
            own = game.to_act == seat
            games = sorted(self._next(game), key=lambda one: _flights(one, seat), reverse=not own)
            outcomes = (self._wins(one, seat, last_turn) for one in games)
            self.known[key] = any(outcomes) if own else all(outcomes)
        return self.known[key]

    def _loses(self, game: Game, seat: int, last_turn: int) -> bool:
        """If each rival takes a win that it can force, and otherwise does anything."""
        if game.to_act is None or _turn_number(game) > last_turn:
            return game.winner not in (None, seat)
        rivals = (rival for rival in range(1, game.players + 1) if rival != seat)
        if any(self._wins(game, rival, last_turn) for rival in rivals):
            return True
        return game.players > 2 and all(
            self._loses(one, seat, last_turn) for one in self._next(game)
        )

    def _next(self, game: Game) -> list[Game]:
        self.positions_left -= 1
        if self.positions_left < 0:
            raise TooLong
        # A storm that is played before the third move does nothing that it could not do there.
        actions = game.legal_actions()
        return [game.play(one) for one in actions if str(one) != "storm" or game.moves_left == 1]


def _despite_answers(line: list[Game], goal: Callable[[Game], bool]) -> bool:
    """Following the plan reaches the goal, and no answer on the way puts it out of reach."""
    mover = line[0].mover
    assert mover
    questions = [game for game in line if game.mover == mover != game.to_act]
    return goal(line[-1]) and all(_forces(game, mover, goal) for game in questions)


def _forces(game: Game, mover: int, goal: Callable[[Game], bool]) -> bool:
    if game.mover != mover:
        return goal(game)
    outcomes = (_forces(game.play(action), mover, goal) for action in game.legal_actions())
    return any(outcomes) if game.to_act == mover else all(outcomes)


def _turn_ends(game: Game, mover: int, storm: bool = True) -> Iterator[Game]:
    """Every way for the mover's turn to end."""
    if game.mover != mover:
        yield game
        return
    for action in game.legal_actions():
        if str(action) != "storm" or (storm and game.moves_left == 1):
            yield from _turn_ends(game.play(action), mover, storm)


def _may_win(game: Game, seat: int) -> bool:
    """By the end of its next turn, whoever does what until then."""
    if game.mover is None:
        return game.winner == seat
    if game.mover != seat:
        return any(_may_win(end, seat) for end in _turn_ends(game, game.mover))
    return _may_win_this_turn(Game(game.position._replace(events=()), game.winds), seat)


@lru_cache(maxsize=100_000)
def _may_win_this_turn(game: Game, seat: int) -> bool:
    if game.mover != seat:
        return game.winner == seat
    if _flights(game, seat) > _own_moves(game, seat, _turn_number(game)):
        return False
    # Without its history, a position is the same however it was reached.
    after = (game.play(action) for action in game.legal_actions())
    return any(
        _may_win_this_turn(Game(one.position._replace(events=()), one.winds), seat) for one in after
    )


def _flights(game: Game, seat: int) -> int:
    return game.board.flights_to_gold(game.position.places[seat - 1].field)


def _turn_number(game: Game) -> int:
    return game.round * game.players + game.position.turn.mover - 1


def _own_moves(game: Game, seat: int, last_turn: int) -> int:
    """At most. A win that needs a rival's push is left to the playing out."""
    now, turn = _turn_number(game), game.position.turn
    later = sum(number % game.players == seat - 1 for number in range(now + 1, last_turn + 1))
    moving = turn.mover == seat and now <= last_turn
    storms = min(game.position.places[seat - 1].storms, later + (moving and not turn.stormed))
    return moving * turn.moves_left + 3 * later + 2 * storms
