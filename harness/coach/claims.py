"""Whether a lesson is true, by the readable rules alone.

Nothing here comes from the coach: a lesson arrives as its JSON document. Its lines are played in
the real game, and in other games that the seat could not have told from it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, combinations
from random import Random
from typing import Any

from goldener_drache import Game, IllegalAction
from goldener_drache.rules.board import Field
from goldener_drache.rules.position import Turn
from goldener_drache.rules.sight import Sight
from goldener_drache.rules.stones import Wind

OTHER_WORLDS = 3
SOUTHWARD = ("SE", "S", "SW")
OBSTACLES = {"volcano": "volcano", "occupied": "dragon", "off_board": "edge"}
IN_THE_BETTER_LINE = """gold_in_reach blocks_rival sheltered forces_rival strands_rival stone_taken
    push_missed lightning_drawn storm_missed path_to_gold open_spot tight_spot"""
LONG_PROOF = 3  # turns. A longer win's line may stop short


def false_claims(game: Game, sight: Sight, lesson: Any) -> set[str]:
    """The codes of the false ideas; `line` or `turns` if the fault is there."""
    view = sight.shown(game, lesson["seat"])
    worlds = [game, *(view.sample(Random(seed)) for seed in range(OTHER_WORLDS))]
    return {claim for world in worlds for claim in _false_in(world, lesson)}


@dataclass
class Line:
    games: list[Game]  # before the first step, and after each

    def turn(self, step: int) -> int:
        """In which the game stands after so many steps. 0 is that of the decision."""
        start, now = self.games[0].position.turn, self.games[step].position.turn
        return (now.round - start.round) * self.games[0].players + now.mover - start.mover

    def after_turn(self, turn: int) -> Game | None:
        """None if the line stops before."""
        later = (game for n, game in enumerate(self.games) if game.is_over or self.turn(n) > turn)
        return next(later, None)

    def played(self, mover: int | None, stone: int) -> int | None:
        """The step with which the mover first has this stone flown onto, or passes it."""
        for step, game in enumerate(self.games[1:], start=1):
            event = game.position.events[-1]
            if event.kind in ("fly", "pass") and (event.mover, event.stone) == (mover, stone):
                return step
        return None

    def gain(self, step: int | None, seat: int) -> int:
        """The flights that this step saves a dragon."""
        if not step:
            return 0
        return _flights(self.games[step - 1], seat) - _flights(self.games[step], seat)

    def worth(self, step: int, mover: int) -> int:
        """Its own gain, less its rivals'."""
        seats = range(1, self.games[0].players + 1)
        return sum(self.gain(step, seat) * (1 if seat == mover else -1) for seat in seats)

    def turns_of(self, seat: int) -> set[int]:
        return {self.turn(n) for n, game in enumerate(self.games) if game.mover == seat}


def _false_in(game: Game, lesson: Any) -> Iterator[str]:
    lines = {}
    for name in ("better", "worse"):
        if not (told := lesson[name]):
            continue
        try:
            actions = (step["action"] for step in told["steps"])
            lines[name] = line = Line(list(accumulate(actions, Game.play, initial=game)))
        except IllegalAction:
            yield "line"
            return
        if not _is_as_told(line, told):
            yield "line"
        if told["proven"] == "win" and not told["unseen"]:
            is_cut_short = told["winner"] is None and told["turns"] > LONG_PROOF
            won = told["winner"] == lesson["seat"] or is_cut_short
            yield from ["turns"] * (not won or len(line.turns_of(lesson["seat"])) > told["turns"])
    for idea in lesson["ideas"]:
        name = "better" if idea["code"] in IN_THE_BETTER_LINE.split() else "worse"
        other = lines["worse" if name == "better" else "better"]
        is_placed = idea["line"] == name and 0 <= idea["step"] < len(lines[name].games)
        if not (is_placed and _holds(idea, lesson["seat"], lines[name], other)):
            yield idea["code"]


def _is_as_told(line: Line, told: Any) -> bool:
    events = (game.position.events[-1] for game in line.games[1:])
    return line.games[-1].winner == told["winner"] and all(
        (event.seat, event.wind, event.target and str(event.target))
        == (step["seat"], step["wind"], step["target"])
        for event, step in zip(events, told["steps"], strict=True)
    )


def _holds(idea: Any, you: int, line: Line, other: Line) -> bool:
    """It holds in `line`, at the place to which it points, and not in `other`."""
    code, step, stone, params = idea["code"], idea["step"], idea["stone"], idea["params"]
    now, rival = line.games[step], params.get("seat")
    event = now.position.events[-1]
    end, other_end = line.after_turn(0), other.after_turn(0)
    if rival == you or ("wind" in params and now.winds[stone] != params["wind"]):
        return False
    match code:
        case "gold_in_reach":
            wins = now.winner == you == event.mover and line.turn(step) == 0
            return wins and other_end is not None and other_end.winner != you
        case "threat_overlooked":
            in_time = now.winner == rival and not line.turns_of(you) - {0}
            return in_time and bool(other.turns_of(you) - {0} or other.games[-1].winner == you)
        case "blocked_stone" | "blocks_rival":
            seat = rival or you
            flies = other.gain(other.played(seat, stone), seat) > 0
            if flies and _is_blocked(now, seat, seat, idea):
                return True
            if now is not end or not other_end or stone not in _leading_on(other_end, seat):
                return False
            return _is_blocked(_with_in_front(now, seat, stone), seat, seat, idea)
        case "sheltered":
            pushes = other.gain(other.played(rival, stone), you) < 0
            return pushes and _is_blocked(now, rival, you, idea)
        case "forced_move" | "forces_rival":
            mover = rival or you
            elsewhere = other.played(mover, stone)
            if line.played(mover, stone) != step or not elsewhere:
                return False
            laid = line.games[step - 2 if str(event.action) == "allow" else step - 1]
            moves = {str(action) for action in laid.legal_actions()} - {"storm"}
            hurts = line.worth(step, mover) < 0 <= other.worth(elsewhere, mover)
            is_named = not rival or params["dragon"] in (you, rival)
            return hurts and is_named and moves == {f"move {params['dragon']}"}
        case "stranded" | "strands_rival":
            seat = rival or you
            if now is not end or not other_end or idea["fields"] != [str(_field(now, seat))]:
                return False
            return not _leading_on(now, seat) and bool(_leading_on(other_end, seat))
        case "stone_taken" | "stone_handed_over":
            taker, turn = rival or you, line.turn(step - 1)
            later = [n for n in range(step + 1, len(line.games)) if n == line.played(taker, stone)]
            is_good = params["wind"] in SOUTHWARD or any(line.worth(n, taker) > 0 for n in later)
            takes = event.kind == "fly" and (event.mover, event.freed) == (taker, stone)
            instead = other.after_turn(turn)
            if not (takes and is_good and instead):
                return False
            return stone not in instead.position.places[taker - 1].holder
        case "stone_wasted":
            given = line.played(you, stone) == step and event.dragon == rival
            in_front = next(game for game in line.games if game.position.front == stone)
            try:
                could = _flights(in_front.play(f"move {you}"), you) < _flights(in_front, you)
            except IllegalAction:
                return False
            flies = other.gain(other.played(you, stone), you) > 0
            return given and could and flies and _ends_nearer(other, line, you)
        case "push_missed":
            elsewhere = other.played(you, stone)
            pushes = line.played(you, stone) == step and line.gain(step, rival) < 0
            spares = bool(elsewhere) and other.gain(elsewhere, rival) >= 0
            return pushes and spares and _ends_nearer(other, line, rival)
        case "rival_helped":
            helps = line.played(you, stone) == step and line.gain(step, rival) > 0
            spares = other.gain(other.played(you, stone), rival) <= 0
            return helps and spares and _ends_nearer(line, other, rival)
        case "path_to_gold" | "path_left_open":
            if now is not end or not other_end:
                return False
            seat = rival or you
            taken = {str(place.field) for place in now.position.places}
            is_clear = taken.isdisjoint(idea["fields"][1:])
            return is_clear and idea["fields"] in _paths(now, seat) and not _paths(other_end, seat)
        case "open_spot" | "tight_spot":
            if now is not end or not other_end:
                return False
            seat = rival or you
            ways, other_ways = _ways_on(now, seat), _ways_on(other_end, seat)
            differs = len(ways) < len(other_ways) if rival else len(ways) > len(other_ways)
            return differs and set(idea["fields"]) == {str(_field(now, seat)), *ways}
        case "lightning_drawn" | "lightning_needed":
            if not (end and other_end and event.kind == "veto" and event.seat == rival):
                return False
            if code == "lightning_needed" and now.players == 2:
                return False
            return end.seat(rival).lightning < other_end.seat(rival).lightning
        case "lightning_wasted" | "lightning_missed":
            answers = [str(one.games[1].history[-1]) for one in (line, other)]
            told = ["lightning", "allow"] if code == "lightning_wasted" else ["allow", "lightning"]
            return step == 1 and answers == told and (event.seat, event.mover) == (you, rival)
        case "storm_early" | "storm_missed":
            if not (end and other_end and event.kind == "storm" and event.seat == you):
                return False
            return end.seat(you).storms < other_end.seat(you).storms
    raise ValueError(f"there is no check for the idea {code}")


def _is_blocked(game: Game, mover: int, dragon: int, idea: Any) -> bool:
    if (game.to_act, game.mover, game.position.front) != (mover, mover, idea["stone"]):
        return False
    try:
        game.play(f"move {dragon}")
    except IllegalAction as refusal:
        way = [str(_field(game, dragon)), *filter(None, [refusal.params.get("field")])]
        return OBSTACLES.get(refusal.code) == idea["params"]["obstacle"] and idea["fields"] == way
    return False


def _leading_on(game: Game, seat: int) -> list[int]:
    """Those of a seat's next three stones that point nearer to gold."""
    stones = game.position.places[seat - 1].holder[:3]
    onward = {n: _field(game, seat).towards(wind) for n in stones if (wind := game.winds[n])}
    return [n for n in onward if game.board.flights_to_gold(onward[n]) < _flights(game, seat)]


def _ends_nearer(line: Line, other: Line, seat: int) -> bool:
    end, other_end = line.after_turn(0), other.after_turn(0)
    return bool(end and other_end and _flights(end, seat) < _flights(other_end, seat))


def _ways_on(game: Game, seat: int) -> set[str]:
    onward = map(_field(game, seat).towards, Wind)
    return {str(one) for one in onward if game.board.flights_to_gold(one) < _flights(game, seat)}


def _paths(game: Game, seat: int) -> list[list[str]]:
    """Every way to gold on some of the stones of a seat's next turn, if no dragon is in the way."""
    place = game.position.places[seat - 1]
    winds = [
        wind for stone in place.holder[: 5 if place.storms else 3] if (wind := game.winds[stone])
    ]
    chosen = (some for count in range(1, 6) for some in combinations(winds, count))
    walks = (list(accumulate(some, Field.towards, initial=place.field)) for some in chosen)
    return [
        list(map(str, walk))
        for walk in walks
        if all(map(game.board.can_land, walk)) and game.board.is_gold(walk[-1])
    ]


def _with_in_front(game: Game, seat: int, stone: int) -> Game:
    """The seat is to move, and has got rid of the stones before this one of its next three."""
    places = list(game.position.places)
    holder = places[seat - 1].holder
    first = holder.index(stone) if stone in holder[:3] else 0
    places[seat - 1] = places[seat - 1]._replace(holder=holder[first:] + holder[:first])
    position = game.position._replace(places=tuple(places), turn=Turn(game.round, seat))
    return Game(position, game.winds)


def _field(game: Game, seat: int) -> Field:
    return game.position.places[seat - 1].field


def _flights(game: Game, seat: int) -> int:
    return game.board.flights_to_gold(_field(game, seat))
