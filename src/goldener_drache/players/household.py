"""The players of one owner key."""

import json
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from goldener_drache.players.player import Player
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.tables import limits
from goldener_drache.tables.errors import Conflict, Invalid, NotFound
from goldener_drache.tables.parsing import parse

_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that are drawn as nothing


@dataclass(frozen=True)
class Household:
    """It is stored as one text, with a line for each player, so that a change is all or nothing."""

    players: tuple[Player, ...] = ()  # the oldest first
    damaged: tuple[str, ...] = ()  # lines that cannot be read, and are kept as they are

    @staticmethod
    def read(text: str | None) -> "Household":
        players, damaged = [], []
        for line in (text or "").splitlines():
            try:
                players.append(_read_player(line))
            except ValueError:
                damaged.append(line)
        return Household(tuple(players), tuple(damaged))

    @property
    def text(self) -> str:
        return "\n".join([*(json.dumps(one, default=vars) for one in self.players), *self.damaged])

    @property
    def free_dragon(self) -> int:
        """The one that the fewest have."""
        return min(range(1, MAX_PLAYERS + 1), key=[one.dragon for one in self.players].count)

    def find(self, player_id: str) -> Player | None:
        return next((one for one in self.players if player_id in one.ids), None)

    def player(self, player_id: str) -> Player:
        if found := self.find(player_id):
            return found
        raise NotFound("no_such_player")

    def with_player(self, player: Player) -> "Household":
        """With this player added, or in place of the one with the same id."""
        old = self.find(player.id)
        keeps_name = old is not None and old.is_called(player.name)
        if not keeps_name and any(one.is_called(player.name) for one in self.players):
            raise Conflict("name_taken", name=player.name)
        if old:
            players = tuple(player if one.id == player.id else one for one in self.players)
            return replace(self, players=players)
        if len(self.players) >= limits.HOUSEHOLD:
            raise Conflict("too_many_players", limit=limits.HOUSEHOLD)
        return replace(self, players=(*self.players, player))

    def without(self, player_id: str) -> "Household":
        return replace(self, players=tuple(p for p in self.players if player_id not in p.ids))

    def merged(self, saved: Sequence[Player]) -> "Household":
        """With the players of a backup, as far as there is room.

        Someone with the same id is the same person. So is one with the same name, unless the backup
        knows them as somebody else.
        """
        household, saved_ids = self, {one_id for other in saved for one_id in other.ids}
        for other in saved:
            known = (one for one in household.players if {*one.ids} & {*other.ids})
            unknown = (one for one in household.players if saved_ids.isdisjoint(one.ids))
            namesakes = (one for one in unknown if one.is_called(other.name))
            if same := next(known, None) or next(namesakes, None):
                household = household.with_player(same.merged(other))
            elif len(household.players) < limits.HOUSEHOLD:
                household = replace(household, players=(*household.players, other))
        return household


@lru_cache(maxsize=64)  # a line can be long, with thousands of puzzles, and few requests change one
def _read_player(line: str) -> Player:
    player: Player = parse(Player, json.loads(line), "player")
    return player


def tidy_name(name: str) -> str:
    """With plain spaces and accents, so that names compare. One with nothing to see is refused."""
    name = "".join(" " if unicodedata.category(one) == "Cc" else one for one in name)
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not any(unicodedata.category(one)[0] in "LNPS" and one not in _BLANKS for one in name):
        raise Invalid("name_needed")
    if len(name) > limits.NAME_LENGTH:  # a few characters are longer in their normal form
        raise Invalid("name_too_long", limit=limits.NAME_LENGTH)
    return name
