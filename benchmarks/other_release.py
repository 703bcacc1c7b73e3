"""The `master` of whichever release is on the path, for top.py, with which it trades JSON lines."""

import json
import sys
import time


def main() -> None:
    time.perf_counter = time.process_time  # before the engine takes its clock from there
    from goldener_drache import Game
    from goldener_drache.bots import create_bot

    game = Game.new(2)
    for line in sys.stdin:
        asked = json.loads(line)
        if asked["players"]:
            game = Game.new(asked["players"])
        for action in asked["actions"]:
            game = game.play(action)
        bot = create_bot("master", seed=asked["seed"], seconds=asked["seconds"])
        print(bot.choose(game.view(game.to_act)), flush=True)


if __name__ == "__main__":
    main()
