"""The players of one owner key."""

import json
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce

from goldener_drache.players.player import Player
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.tables import limits
from goldener_drache.tables.errors import Conflict, Invalid, NotFound
from goldener_drache.tables.parsing import parse
from goldener_drache.tables.stamps import OLDEST, Stamp, born_at

_MOST_DELETED = 200
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that are drawn as nothing


@dataclass(frozen=True)
class Household:
    """It is stored as one text, with a line for each player, so that a change is all or nothing."""

    everyone: tuple[Player, ...] = ()  # the oldest first, with those who were deleted
    damaged: tuple[str, ...] = ()  # lines that cannot be read, and are kept as they are

    @staticmethod
    def read(text: str | None) -> "Household":
        players, damaged = list[Player](), list[str]()
        for line in (text or "").splitlines():
            try:
                player = _read_player(line)
            except ValueError:
                damaged.append(line)
            else:
                is_unstamped = player.born == OLDEST
                players.append(
                    replace(player, born=born_at(len(players))) if is_unstamped else player
                )
        return Household(tuple(players), tuple(damaged))

    @cached_property
    def players(self) -> list[Player]:
        return [one for one in self.everyone if not one.deleted]

    @property
    def text(self) -> str:
        return "\n".join([*(json.dumps(one, default=vars) for one in self.everyone), *self.damaged])

    @property
    def counter(self) -> int:
        return max((one.counter for one in self.everyone), default=0)

    @property
    def present_ids(self) -> dict[str, str]:
        """For each former id."""
        return {former: one.id for one in self.everyone for former in one.former_ids}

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

    def namesake(self, player: Player) -> str | None:
        """Only a merge leaves two players of one name, and only people know if they are one."""
        others = (one for one in self.players if one.id != player.id)
        return next((one.id for one in others if one.is_called(player.name)), None)

    def with_player(self, player: Player) -> "Household":
        """With this player added, or in place of the one with the same id."""
        old = self.find(player.id)
        keeps_name = old is not None and old.is_called(player.name)
        if not keeps_name and any(one.is_called(player.name) for one in self.players):
            raise Conflict("name_taken", name=player.name)
        if not old and len(self.players) >= limits.HOUSEHOLD:
            raise Conflict("too_many_players", limit=limits.HOUSEHOLD)
        if old:
            everyone = tuple(player if one.id == player.id else one for one in self.everyone)
            return replace(self, everyone=everyone)
        if any(player.id in one.ids for one in self.everyone):  # and has been deleted
            raise NotFound("no_such_player")
        return replace(self, everyone=(*self.everyone, player))

    def without(self, player_id: str) -> "Household":
        """The player is kept as deleted, in place of the oldest such if there are too many."""
        forgotten = [one for one in self.everyone if one.deleted][:-_MOST_DELETED]
        kept = (one for one in self.everyone if one not in forgotten)
        everyone = (replace(one, deleted=True) if player_id in one.ids else one for one in kept)
        return replace(self, everyone=tuple(everyone))

    def changed_from(self, old: "Household", stamp: Stamp) -> "Household":
        """With the stamp on all that differs."""
        before = {one.id: one for one in old.everyone}
        everyone = (one.changed_from(before.get(one.id), stamp) for one in self.everyone)
        return replace(self, everyone=tuple(everyone))

    def merged(self, others: Sequence[Player]) -> "Household":
        """Players who share an id are one person. A name alone joins nobody, and no limit holds."""
        by_id = {one_id: one for one in self.everyone for one_id in one.ids}
        for other in others:
            known = {by_id[one_id].id: by_id[one_id] for one_id in other.ids if one_id in by_id}
            player = reduce(Player.merged, known.values(), other)
            by_id |= dict.fromkeys(player.ids, player)
        everyone = {one.id: one for one in by_id.values()}.values()
        return replace(self, everyone=tuple(sorted(everyone, key=lambda one: one.age)))


# A line can be long, with thousands of puzzles, and few requests change one.
@lru_cache(maxsize=512)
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
