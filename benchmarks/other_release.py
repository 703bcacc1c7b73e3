"""The top level of the release that is on the path. It trades JSON lines with top.py."""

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
        # Every release knows the top level by this name.
        bot = create_bot("master", seed=asked["seed"], seconds=asked["seconds"])
        print(bot.choose(game.view(game.to_act)), flush=True)


if __name__ == "__main__":
    main()
