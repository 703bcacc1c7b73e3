"""What a bot is."""

from typing import Literal, Protocol

from goldener_drache.rules.actions import STORM, Action
from goldener_drache.rules.game import View
from goldener_drache.rules.stones import Wind

Fault = Literal["error", "slow", "illegal", "gone"]


class Bot(Protocol):
    """Any object that chooses an action from the view of the seat to act."""

    def choose(self, view: View) -> Action: ...


class OwnBotFailed(Exception):
    """A user's own bot gave no action. The text may tell its stones, so no player gets that."""

    def __init__(self, fault: Fault, text: str) -> None:
        super().__init__(text)
        self.fault = fault


def choices(view: View) -> list[Action]:
    """The legal actions, or an error that says why this is no view for a bot to choose from."""
    if not isinstance(view, View):
        raise TypeError("a bot chooses from a view: pass game.view(game.to_act)")
    if view.is_over:
        raise ValueError("the game is over, so there is nothing to choose")
    if view.viewer != view.to_act:
        raise ValueError(f"seat {view.to_act} is to act, so a bot needs that seat's view")
    return view.legal_actions()


def timely_choices(view: View) -> list[Action]:
    """The choices without an early storm: it can wait for the third move at no cost."""
    return [action for action in choices(view) if action != STORM or view.moves_left <= 1]


def front_wind(view: View) -> Wind:
    """The wind of the front stone, which the seat to act always knows."""
    wind = view.winds[view.position.front]
    assert wind is not None
    return wind
