"""Use cases: board files, and what the editor asks about a draft."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, TypedDict

from goldener_drache import records
from goldener_drache.arena.trial import LEVEL, Figures, Tally, add_game
from goldener_drache.boards import drafts
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.board import Board
from goldener_drache.rules.board_text import MAX_SIZE
from goldener_drache.rules.game import ROUND_LIMIT
from goldener_drache.service.context import Service
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import limits
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import RefusalDocument, refusal_document
from goldener_drache.tables.limits import Players, Word
from goldener_drache.tables.parsing import Between, Length
from goldener_drache.work import Work, at_once

TRIAL_GAMES = 2000
ANSWER_SECONDS = 0.3  # a trial answers with what it has after this long, to show its progress

Games = Annotated[int, Between(0, TRIAL_GAMES)]
DraftRows = Annotated[list[Annotated[str, Length(MAX_SIZE)]], Length(MAX_SIZE)]


class BoardFile(TypedDict):
    name: str  # empty if the file has none
    rows: Sequence[str]


class Fault(RefusalDocument):
    fields: list[str]


class Faults(TypedDict):
    faults: list[Fault]


class TallyDocument(TypedDict):
    """The games so far, by their winner (0 is undecided), their rounds and the fields flown to."""

    winners: Annotated[list[Games], Length(MAX_PLAYERS + 1)]
    rounds: Annotated[list[Games], Length(ROUND_LIMIT + 1)]
    landings: Annotated[dict[Word, Games], Length(MAX_SIZE**2)]


class Trial(Figures):
    level: str
    tally: TallyDocument


@use_case("POST", "boards/read")
async def read_board(service: Service, caller: Caller, *, file: bytes) -> BoardFile:
    def read() -> BoardFile:
        return {"rows": records.read_board(file).rows, "name": _name_in(records.decode(file))}

    return await service.chore(caller, at_once(read))


@use_case("POST", "boards/draft")
async def open_draft(service: Service, caller: Caller, *, file: bytes) -> BoardFile:
    """Like `read_board`, but it takes a board with faults, for the editor to mend."""

    def read() -> BoardFile:
        text = records.decode(file)
        return {"rows": drafts.read_draft(text), "name": _name_in(text)}

    return await service.chore(caller, at_once(read))


@use_case("POST", "boards/check")
async def check_board(service: Service, caller: Caller, *, rows: DraftRows) -> Faults:
    found = drafts.located_faults(rows)
    return {"faults": [{**refusal_document(fault), "fields": fields} for fault, fields in found]}


@use_case("POST", "boards/trial")
async def trial(
    service: Service,
    caller: Caller,
    *,
    rows: DraftRows,
    players: Players,
    games: Games,
    tally: TallyDocument | None = None,
) -> Trial:
    """Add a game or more, up to `games` in all. The tally comes back for more: no state is kept."""
    board, counts = Board(tuple(rows)), Tally()
    if tally:
        winners, rounds = (Counter(dict(enumerate(tally[by]))) for by in ("winners", "rounds"))
        counts = Tally(winners, rounds, Counter(tally["landings"]))
    deadline = service.clock.steady() + ANSWER_SECONDS

    def play() -> Work[None]:
        yield from add_game(board, players, counts)
        while counts.games < games and service.clock.steady() < deadline:
            yield from add_game(board, players, counts)

    await service.thinker.run(play(), "chore", caller.address)
    tally = {
        "winners": [counts.winners[seat] for seat in range(players + 1)],
        "rounds": [counts.rounds[length] for length in range(max(counts.rounds) + 1)],
        "landings": dict(counts.landings),
    }
    return {**counts.figures(players), "level": LEVEL, "tally": tally}


def _name_in(text: str) -> str:
    name = drafts.name_in(text)
    return name if len(name) <= limits.NAME_LENGTH else ""
