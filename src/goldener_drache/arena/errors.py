"""Why a match cannot start, or cannot go on."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.game import Game
from goldener_drache.rules.text import quoted

_PACKAGE = Path(__file__).parents[1]


class MatchError(Refusal):
    MESSAGES: ClassVar[dict[str, str]] = {
        "seat_count": "a match needs 2 to 5 bots, one for each seat, not {count}",
        "unknown_bot": (
            "there is no bot '{name}': use one of {levels}, or package.module:name for your own"
        ),
        "bad_reference": "'{name}' must be package.module:name, with dots and without .py",
        "no_module": "there is no module '{module}' in this folder or among the installed packages",
        "import_failed": "importing '{module}' raised {error}",
        "no_factory": "module '{module}' has nothing callable named '{attribute}'",
        "factory_failed": "{name}(seed=...) raised {error}",
        "not_a_bot": "{name}(seed=...) returned {found}, which has no choose(view)",
        "cannot_start": "the bot {name} cannot start: {cause}",
        "bot_failed": (
            "game {number}: {name} in seat {seat} {fault}. The record so far:\n\n{record}"
        ),
        "worker_died": (
            "a process of the match died: a bot crashed it, or memory ran out. "
            "With --jobs 1 the bots play in this process"
        ),
        "cannot_save": "cannot save records in {folder}: {reason}",
    }


class BotFailure(Exception):
    """A bot raised, or chose what cannot be played. The game stands at that decision."""

    def __init__(self, game: Game, fault: str) -> None:
        super().__init__(game, fault)
        self.game = game
        self.fault = fault

    def __str__(self) -> str:
        return f"seat {self.game.to_act} {self.fault}"


@contextmanager
def blamed(refusal: Callable[[str], Exception]) -> Iterator[None]:
    """Around a user's code: all that it raises, but Ctrl-C, becomes `refusal(description)`."""
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # such as `sys.exit()`, or the panic of a Rust extension
        raise refusal(_described(error)) from error


def _described(error: BaseException) -> str:
    """An error on one line, with the last place in the user's own code that it came through."""
    text = f"{type(error).__name__}: {quoted(str(error), 300)}".removesuffix(": ")
    frames = traceback.extract_tb(error.__traceback__)
    places = [(Path(f.filename), f.lineno) for f in frames if "importlib" not in f.filename]
    foreign = [(file, line) for file, line in places if _PACKAGE not in file.parents]
    # Their code begins at the first foreign frame. What lies in other folders is a library.
    theirs = [(file, line) for file, line in foreign if file.parent == foreign[0][0].parent]
    if not theirs:
        return text
    file, line = theirs[-1]
    return f"{text} ({file.name}, line {line})"
