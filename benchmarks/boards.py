"""How fair and how long the shipped boards are: the editor's "Test this board", as a table.

python -m benchmarks.boards [--games N] [ID ...]
"""

import argparse

from goldener_drache.arena.shares import rounded_shares
from goldener_drache.arena.trial import Tally, add_game
from goldener_drache.boards import NAMES, built_in_board
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.game import MIN_PLAYERS
from goldener_drache.work import finish


def measure(board_id: str, players: int, games: int) -> str:
    tally = Tally()
    while tally.games < games:
        finish(add_game(built_in_board(board_id), players, tally))
    found = tally.figures(players)
    *won, _ = rounded_shares([tally.winners[seat] for seat in (*range(1, players + 1), 0)])
    shares = " / ".join(f"{100 * share:.0f}" for share in won)
    low, high = found["usual_rounds"]
    rounds = f"{found['mean_rounds']:.1f} | {low} to {high} | {max(tally.rounds)}"
    return f"| {NAMES[board_id]} | {players} | {shares} | {rounds} | {found['undecided']} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", metavar="ID", default=list(NAMES))
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()
    print(
        "| Board | Players | Wins by seat, % | Mean rounds | Four in five | Longest | Undecided |"
    )
    print("| --- " * 7 + "|")
    for board_id in options.boards:
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            print(measure(board_id, players, options.games), flush=True)


if __name__ == "__main__":
    main()
