"""A table's log on its way to another device, and how two logs of one game compare.

A portable log holds no digest of any secret, since a seat's code follows from one. It only says
which members its owner was, and whoever takes it in becomes those. Of the players, it has only its
owner's. It has nothing of a sent turn that was not played.
"""

import json
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

from goldener_drache.tables import entries
from goldener_drache.tables.entries import Logged
from goldener_drache.tables.seats import SeatedPlayer, devices_of, sat_on
from goldener_drache.tables.table import Table
from goldener_drache.work import Work

_MOVES_ON = (entries.Act, entries.SetUp, entries.Undo, entries.Resign, entries.Abandon)
# A device adds these by itself or in passing, so they do not part two logs.
_ASIDES = (entries.Hint, entries.Introduce, entries.Arrange, entries.SetStanding)
_KINDS_THAT_MOVE_ON = {kind.kind for kind in _MOVES_ON}


def members_present(table: Table) -> set[int]:
    """The host, and all who have a seat or may come back to one."""
    returning = [] if table.ending else [f.seat for f in table.formers.values() if f.how != "moved"]
    seats = [*table.seats, *returning]
    return {table.host, *(seat.member for seat in seats if seat.member is not None)}


def own_members(table: Table, keys: Set[str]) -> set[int] | None:
    """The members that these keys are, or None if the table has another player's secrets."""
    present = members_present(table)
    own = {grant.member for grant in table.grants if grant.digest in keys} & present
    return own if own and (table.ending or (own == present and _is_on_one_device(table))) else None


def _is_on_one_device(table: Table) -> bool:
    """Two devices of a household that play each other have secrets from each other too."""
    present, devices = members_present(table), devices_of(table.grants)
    return not devices or any(sat_on(present, devices, one) == present for one, _ in devices)


def carried(log: Sequence[Logged], game: str | None, households: Mapping[str, str]) -> list[Logged]:
    """The entries with no secrets. `households` says what stands for each of the owner's."""
    homes = dict(households)
    for entry, _ in reversed(log):
        if isinstance(entry, entries.Rehouse) and entry.household in homes:
            homes[entry.earlier] = homes[entry.household]
    return [
        Logged(_without_secrets(entry, game, homes), at)
        for entry, at in log
        if not isinstance(entry, entries.AddGrants | entries.Resend | entries.Rehouse)
    ]


def _without_secrets(
    entry: entries.Entry, game: str | None, homes: Mapping[str, str]
) -> entries.Entry:
    def own(player: SeatedPlayer | None) -> SeatedPlayer | None:
        if player is None or player.household not in homes:
            return None
        return replace(player, household=homes[player.household])

    match entry:
        case entries.Act() if entry.then:
            return replace(entry, then=[])
        case entries.Create():
            seats = [replace(seat, player=own(seat.player)) for seat in entry.seats]
            return replace(entry, grants=[], seats=seats, game=game)
        case entries.Join():
            return replace(entry, grants=[], player=own(entry.player))
        case entries.Introduce():
            return replace(entry, player=own(entry.player))
        case entries.Claim():
            return replace(entry, grants=[])
        case entries.Link():
            return replace(entry, digest="")
        case entries.AskForSeat():
            return replace(entry, key="")
    return entry


def decoded(texts: Iterable[str]) -> Work[list[Logged]]:
    log: list[Logged] = []
    for text in texts:
        log.append(entries.decode(text))
        if len(log) % 100 == 0:
            yield
    return log


def continuation(own: Sequence[Logged], other: Sequence[Logged]) -> list[Logged] | None:
    """What the other log of this game has beyond the own one, or None if it does not begin so."""
    own_main, other_main = (
        [n for n, (entry, _) in enumerate(log) if not isinstance(entry, _ASIDES)]
        for log in (own, other)
    )
    shared = other_main[: len(own_main)]
    if [own[n].entry for n in own_main[1:]] != [other[n].entry for n in shared[1:]]:
        return None
    goes_on = other_main[len(own_main)] if len(other_main) > len(own_main) else len(other)
    own_asides, asides = (
        [entry for entry, _ in own[own_main[-1] + 1 :]],
        other[shared[-1] + 1 : goes_on],
    )
    new = [one for one in asides if one.entry not in own_asides]
    if len(asides) - len(new) < len(own_asides):  # both have their own: a draft here stays
        new = [one for one in new if isinstance(one.entry, entries.Hint)]
    return [*new, *other[goes_on:]]


class Course(NamedTuple):
    """How a game went, without its times and its seating. It is read without the rules."""

    steps: list[str]
    by_people: int  # the number of steps up to the last that a person took
    is_over: bool

    @staticmethod
    def of(texts: Sequence[str], is_over: bool) -> "Course":
        first, *rest = (json.loads(text) for text in texts)
        steps, by_people = [str((first["rows"], first["actions"], len(first["seats"])))], 1
        for entry in rest:
            if entry["kind"] in _KINDS_THAT_MOVE_ON:
                steps.append(_step(entry))
                if entry.get("by", "person") == "person":
                    by_people = len(steps)
        return Course(steps, by_people, is_over)

    def gives_way_to(self, other: "Course") -> bool:
        """Whether nothing is lost if only the other is kept.

        What bots and timers did after the last decision of a person is not worth a second game,
        unless it ended this one, which has then counted.
        """
        if self.steps[: self.by_people] != other.steps[: self.by_people]:
            return False
        if self.by_people < other.by_people:
            return not self.is_over
        return self._rank <= other._rank

    def steps_shared_with(self, other: "Course") -> int:
        pairs = zip(self.steps, other.steps, strict=False)
        return len([*takewhile(lambda pair: pair[0] == pair[1], pairs)])

    @property
    def _rank(self) -> tuple[bool, int, list[str]]:
        return self.is_over, len(self.steps), self.steps


def _step(entry: dict[str, Any]) -> str:
    return str([entry.get(name) for name in ("kind", "seat", "action", "length", "by")])
