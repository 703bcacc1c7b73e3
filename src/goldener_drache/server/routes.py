"""The method and path of each use case. The page's `routes.js` is generated from this list."""

from typing import NamedTuple

from goldener_drache.server import links, owner, status
from goldener_drache.service import (
    backups,
    coaching,
    earlier,
    games,
    players,
    playing,
    puzzles,
    seating,
    shelf,
    workshop,
)
from goldener_drache.service.use_cases import UseCase


class Route(NamedTuple):
    method: str
    path: str  # below /api/
    use_case: UseCase
    status: int = 200
    stores_new: bool = False  # it counts against the limit on new tables and boards


_TABLE, _SEAT = "tables/{table}", "tables/{table}/seats/{seat}"

# They are tried in this order, so the busiest come first.
ROUTES = [
    Route("POST", f"{_TABLE}/actions", playing.act),
    Route("GET", _TABLE, playing.read_table),
    Route("POST", "tables", playing.create_table, 201, stores_new=True),
    Route("POST", f"{_TABLE}/undo", playing.undo),
    Route("POST", f"{_TABLE}/abandon", playing.abandon),
    Route("POST", f"{_TABLE}/rematch", playing.rematch, stores_new=True),
    Route("POST", f"{_SEAT}/standing", playing.set_standing),
    Route("POST", f"{_SEAT}/resign", playing.resign),
    Route("GET", f"{_SEAT}/suggestion", playing.suggest_start),
    Route("POST", f"{_SEAT}/preview", playing.preview),
    Route("POST", f"{_SEAT}/flight", playing.preview_start),
    Route("POST", f"{_TABLE}/join", seating.join),
    Route("POST", f"{_SEAT}/dragon", seating.pick_dragon),
    Route("POST", f"{_SEAT}/free", seating.free_seat),
    Route("POST", f"{_SEAT}/bot", seating.seat_bot),
    Route("POST", f"{_SEAT}/return", seating.come_back),
    Route("GET", f"{_TABLE}/invitation", links.invitation),
    Route("POST", f"{_SEAT}/link", links.seat_link),
    Route("POST", f"{_TABLE}/link", seating.check_link),
    Route("POST", f"{_TABLE}/claim", seating.claim),
    Route("GET", f"{_TABLE}/code", seating.seat_code),
    Route("POST", f"{_TABLE}/code", seating.enter_code),
    Route("POST", f"{_SEAT}/ask", seating.ask_for_seat),
    Route("POST", f"{_TABLE}/requests/{{request}}", seating.answer_request),
    Route("GET", "my/tables", games.my_tables),
    Route("DELETE", _TABLE, games.delete_table),
    Route("GET", f"{_TABLE}/record", games.record),
    Route("GET", f"{_TABLE}/replay", games.replay),
    Route("POST", "records", games.open_record),
    Route("POST", "positions", games.position),
    Route("POST", f"{_SEAT}/hint", coaching.hint),
    Route("GET", f"{_TABLE}/biggest-swing", coaching.biggest_swing),
    Route("POST", "advice", coaching.advice),
    Route("POST", "reviews", coaching.review),
    Route("POST", "lessons", coaching.lesson),
    Route("GET", "my/players", players.my_players),
    Route("POST", "my/players", players.add_player, 201, stores_new=True),
    Route("POST", "my/player", players.own_player, stores_new=True),
    Route("PUT", "my/players/{player}", players.edit_player),
    Route("POST", "my/players/{player}/join", players.join_players),
    Route("DELETE", "my/players/{player}", players.delete_player),
    Route("POST", "my/earlier/players", earlier.bring_players, stores_new=True),
    Route("POST", "my/earlier/results", earlier.bring_results),
    Route("POST", "matches", players.start_match, 201, stores_new=True),
    Route("GET", f"{_TABLE}/outcome", players.outcome),
    Route("POST", "my/puzzles", puzzles.puzzles_overview),
    Route("POST", "my/puzzles/next", puzzles.next_puzzle),
    Route("POST", "puzzles/{puzzle}", puzzles.open_puzzle),
    Route("POST", "puzzles/{puzzle}/tries", puzzles.try_puzzle),
    Route("POST", "puzzles/{puzzle}/nudge", puzzles.puzzle_nudge),
    Route("POST", "puzzles/{puzzle}/solution", puzzles.puzzle_solution),
    Route("POST", f"{_TABLE}/missed-wins", puzzles.keep_missed_wins),
    Route("GET", "boards", shelf.shipped_boards),
    Route("GET", "my/boards", shelf.my_boards),
    Route("POST", "my/boards", shelf.add_board, 201, stores_new=True),
    Route("PUT", "my/boards/{board}", shelf.replace_board),
    Route("DELETE", "my/boards/{board}", shelf.delete_board),
    Route("POST", "boards/read", workshop.read_board),
    Route("POST", "boards/draft", workshop.open_draft),
    Route("POST", "boards/check", workshop.check_board),
    Route("POST", "boards/trial", workshop.trial),
    Route("POST", "backup", backups.backup),
    Route("GET", "backup/progress", backups.backup_progress),
    Route("POST", "restore", backups.restore),
    Route("GET", "network", owner.network),
    Route("POST", "network", owner.let_network_in),
    Route("DELETE", "network", owner.shut_network_out),
    Route("GET", "server", status.about),
    Route("GET", "health", status.health),
]
