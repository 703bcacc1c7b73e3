"""A bot that keeps south winds for itself: drache match examples.sprinter:Sprinter greedy"""

import random
from typing import Any


class Sprinter:
    def __init__(self, seed: int | None = None) -> None:
        self.rng = random.Random(seed)

    def choose(self, view: Any) -> str:
        legal = [str(action) for action in view.legal_actions()]
        if view.mover is None:  # set-up
            return self.rng.choice(legal)
        wind = str(view.seat(view.mover).holder[0].wind)  # the front stone, or the laid one
        if view.viewer != view.mover:
            return "lightning" if wind == "N" else "allow"
        liked = [action for action in legal if (action == f"move {view.viewer}") == ("S" in wind)]
        return self.rng.choice(liked or legal)
