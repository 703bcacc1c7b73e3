"""How often a slow game has to wait for another person.

Run it from the checkout: `python -m benchmarks.hand_overs`. Bots play people's seats at a real
table. A hand-over is counted whenever the game needs someone other than the last one who acted.
"""

import argparse
from collections import Counter
from random import Random

from goldener_drache.bots import create_bot
from goldener_drache.bots.bot import Bot
from goldener_drache.rules.board import Board
from goldener_drache.rules.game import ROUND_LIMIT, View
from goldener_drache.tables import opening, play
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Entry, Logged
from goldener_drache.tables.options import Options
from goldener_drache.tables.seats import FIRST_MEMBER, Standing
from goldener_drache.tables.table import Table
from goldener_drache.work import finish

WAYS: dict[str, tuple[bool, Standing]] = {
    "move by move": (False, "ask"),
    "sent turns": (True, "ask"),
    "and standing": (True, "stop"),
}
EVERYONE = Caller.of("token")


def laid_out(bot: Bot, view: View, rng: Random) -> list[str]:
    """The rest of the turn if nobody vetoes. The stones that it would pick up are guessed."""
    actions, guess = [], view.sample(rng)
    while guess.mover == view.viewer:
        actions.append(bot.choose(guess.view(view.viewer)))
        guess = guess.play(actions[-1])
        if guess.position.turn.asked:
            guess = guess.play("allow")
    return [str(action) for action in actions]


def stored(table: Table, entries: list[Entry]) -> Table:
    while entries:
        table = table.after(Logged(entry, 0) for entry in entries)
        entries = play.in_advance(table)
    return table


def game(players: int, level: str, seed: int, sends: bool, standing: Standing) -> Counter[str]:
    seats, grants = [opening.NewSeat("human")] * players, EVERYONE.grants(FIRST_MEMBER, "token")
    created = opening.create(seats, grants, Board.classic(), None, ROUND_LIMIT, Options(), [])
    table, present, counts = finish(Table.open("id", created, 0)), None, Counter[str]()
    bots = [create_bot(level, seed=seed * players + seat) for seat in range(players)]
    rng = Random(seed)
    for number, _ in table.numbered:
        table = stored(table, play.set_standing(table, EVERYONE, number, standing))
    while seat := table.to_act:
        view, bot = table.game.view(seat), bots[seat - 1]
        counts["hand-overs"] += table.phase == "play" and seat != present
        lays_out = sends and seat == view.mover
        first, *then = laid_out(bot, view, rng) if lays_out else [str(bot.choose(view))]
        table = stored(table, play.act(table, EVERYONE, seat, table.step, first, then))
        present = seat
    counts["turns"] = len({(one.event.round, one.event.mover) for one in table.line[players:]})
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--level", default="level5")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4, 5])
    args = parser.parse_args()
    print("Hand-overs a turn (turns a game)")
    print("Players", *(f"{way:>16}" for way in WAYS))
    for players in args.players:
        cells = []
        for way in WAYS.values():
            games = (game(players, args.level, seed, *way) for seed in range(args.games))
            total = sum(games, Counter[str]())
            turns = total["turns"]
            cells.append(f"{total['hand-overs'] / turns:.2f} ({turns / args.games:.1f})")
        print(f"{players:7}", *(f"{cell:>16}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
