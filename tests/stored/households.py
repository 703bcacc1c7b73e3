"""What 9510277 answered for each household, against what is answered today.

Ratings are left out, since they are worked out anew from the results.
"""

import json

from tests.stored.release import WITH_PLAYERS, text

HOUSEHOLDS = {
    one["who"]: one for one in map(json.loads, text("answers.jsonl", WITH_PLAYERS).splitlines())
}
LAST_DAY = "2026-12-24"  # on which a daily puzzle was solved


def assert_whole(ask, released, without=()):
    """`ask` calls a use case. `without` names the games that a backup left out."""
    players = ask("my_players")["players"]
    assert _people(players) == _people(released["players"])
    puzzles = [ask("puzzles_overview", date=LAST_DAY, player=one["id"]) for one in players]
    assert _progress(puzzles) == _progress(released["puzzles"])

    boards = ask("my_boards")["boards"]
    assert _only(boards, "name", "rows") == _only(released["boards"], "name", "rows")

    left_out = [released["names"][name] for name in without]
    tables = [table for table in released["tables"] if table["id"] not in left_out]
    assert _games(ask("my_tables")["tables"], players) == _games(tables, released["players"])
    for table in (table["id"] for table in tables):
        assert ask("read_table", table=table)["step"] == released["steps"][table]
    for table, record in released["records"].items():
        lines = ask("record", table=table, utc_offset=0)["text"].splitlines()
        assert [line for line in lines if line in record.splitlines()] == record.splitlines()


def _only(items, *fields):
    return [{field: item[field] for field in fields} for item in items]


def _names(players):
    return {player["id"]: player["name"] for player in players}


def _people(players):
    names = _names(players)
    return [
        {
            **_only([player], "name", "dragon", "hide_numbers", "played", "won", "beaten")[0],
            "levels": _only(player["opponents"], "level", "won", "lost"),
            "people": {names[s["player"]]: (s["won"], s["lost"]) for s in player["head_to_head"]},
        }
        for player in players
    ]


def _progress(overviews):
    return _only(overviews, "solved", "first_try", "streak", "strength")


def _games(tables, players):
    names = _names(players)
    return {
        table["id"]: {
            **_only([table], "holds", "is_host", "phase", "winner", "ending", "board_name")[0],
            "seats": _only(table["seats"], "name", "kind", "level", "dragon"),
            "players": [names.get(seat["player"]) for seat in table["seats"]],
        }
        for table in tables
    }
