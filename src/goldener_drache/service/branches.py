"""The tables that a household has of one game, and taking in one more.

A game mostly has one table, with the game's own id. If it was played on differently on two devices,
it has one for each branch. A stored log only ever grows, so one that gives way to another is
extended if it can be, and is otherwise deleted in the step that adds the other.
"""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from itertools import count, permutations
from typing import Literal, NamedTuple

from goldener_drache.bots import BUILT_IN
from goldener_drache.service.additions import addition
from goldener_drache.service.context import Service
from goldener_drache.service.ports import Addition, Head, Log, Step
from goldener_drache.tables import entries, loading, portable, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Logged
from goldener_drache.tables.portable import Course
from goldener_drache.tables.table import Table
from goldener_drache.work import Work

Arrival = Literal["added", "continued", "known"]
_INVITING = (entries.Join, entries.Free, entries.Link)


class Arriving(NamedTuple):
    """A table from elsewhere that the rules have checked, with the caller in its owner's seats."""

    game: str
    head: Head
    place: float
    members: Sequence[int]
    is_over: bool
    packed: bytes  # its entries: those of a long backup would otherwise fill the memory

    @staticmethod
    def of(
        caller: Caller,
        table_id: str,
        members: Sequence[int],
        place: float | None,
        log: list[Logged],
    ) -> Work["Arriving"]:
        """`log` is portable."""
        first, owner = log[0].entry, caller.need_key()
        assert isinstance(first, entries.Create)
        if not tokens.is_id(game := first.game or table_id):
            raise ValueError("this is no id")
        log = portable.carried(log, game, {"": owner})
        log.append(Logged(_grants(caller, members), log[-1].at))
        table = yield from loading.add_up(table_id, len(log), lambda number: log[number - 1])
        head, texts, *_ = addition(table, log)
        packed = zlib.compress("\n".join(texts).encode(), level=1)
        resting = head._replace(due_at=None)
        return Arriving(
            game, resting, place or head.updated_at, members, bool(table.ending), packed
        )

    @property
    def texts(self) -> list[str]:
        return zlib.decompress(self.packed).decode().split("\n")

    @property
    def course(self) -> Course:
        return Course.of(self.texts, self.is_over)


class Here(NamedTuple):
    """One of the household's tables on this device."""

    table: Table
    texts: list[str]
    place: float
    own: set[int] | None  # see `portable.own_members`

    @staticmethod
    def of(table_id: str, stored: Log, place: float, keys: set[str]) -> Work["Here | None"]:
        """None if it is damaged."""
        try:
            table = yield from loading.load(table_id, stored.version, stored.entries)
        except loading.Damaged:
            return None
        texts = [text for _, text in sorted(stored.entries.items())]
        return Here(table, texts, place, portable.own_members(table, keys))

    @property
    def course(self) -> Course:
        return Course.of(self.texts, bool(self.table.ending))

    @property
    def is_all_own(self) -> bool:
        """Whether the caller holds every person's seat. A merge changes no other table."""
        return self.own == portable.members_present(self.table)

    @property
    def is_away(self) -> bool:
        """Whether the server drives it: a seat is, was or will be on another device."""
        if self.own is None or self.table.ending:
            return self.own is None
        is_open = self.has_own_bot or any(seat.kind == "open" for seat in self.table.seats)
        return is_open or any(entries.is_of(t, kind) for t in self.texts for kind in _INVITING)

    @property
    def has_own_bot(self) -> bool:
        """One of the host's, which plays only on the server."""
        return any(seat.level not in (None, *BUILT_IN) for seat in self.table.seats)

    @property
    def is_shared(self) -> bool:
        """Whether it is in another key's list too, from which a merge must not take it."""
        return len({grant.digest for grant in self.table.grants if grant.is_key}) > 1

    @property
    def members(self) -> Sequence[int]:
        return sorted(self.own or ())

    @property
    def unchanged(self) -> Addition:
        """Makes its step fail if somebody has played on in the meantime."""
        return _resting(addition(self.table, []), self.place)


async def listed_table(service: Service, caller: Caller, table_id: str) -> Here | None:
    """None unless it is in the caller's list, and can be read."""
    places = await service.store.places(caller.need_key(), [table_id])
    return await _read(service, caller, table_id, places[table_id]) if places else None


async def tables_of(
    service: Service, caller: Caller, game: str, ids: Sequence[str], places: dict[str, float]
) -> list[Here]:
    """Those among the ids that are in the caller's list, which `places` has, and can be read."""
    found = [await _read(service, caller, t, places[t]) for t in sorted({*ids} & places.keys())]
    return [here for here in found if here and here.table.game_id == game]


async def _read(service: Service, caller: Caller, table_id: str, place: float) -> Here | None:
    stored = await service.store.read(table_id)
    work = stored and Here.of(table_id, stored, place, {caller.need_key()})
    return await service.chore(caller, work) if work else None


async def removal(service: Service, caller: Caller, tables: Sequence[Here]) -> Step:
    """Takes them from the caller's household. One that nobody else has is deleted."""
    step, owner = Step(), caller.need_key()
    for one in tables:
        table_id, grants = one.table.id, one.table.grants
        keyless = {g.member for g in grants} - {g.member for g in grants if g.is_key}
        others = {grant.digest for grant in grants if grant.is_key} - {owner}
        if keyless or [key for key in others if await service.store.places(key, [table_id])]:
            step = step.plus(Step(unlisted=[(table_id, owner)]))
        else:
            step = step.plus(Step([one.unchanged], deleted=[table_id]))
    return step


async def take_in(
    service: Service, caller: Caller, new: Arriving, here: list[Here], is_id_free: bool
) -> tuple[Step, Arrival]:
    """What must be stored so that the household has this table too, and no needless one."""
    if any(one.own is None for one in here):
        # Even the answer that the two are alike would tell of the others' hidden stones.
        return Step(), "known"
    if not here:
        return Step([await _added(service, caller, new, is_id_free)]), "added"
    course = new.course
    if further := next((one for one in here if course.gives_way_to(one.course)), None):
        step = await _without_twin(service, caller, here)
        if not (any(step) or new.is_over) and further.is_all_own and further.course == course:
            extension = await service.chore(caller, _extension(caller, further, new))
            step = Step([extension] if extension and extension.entries else [])  # such as a hint
        return step, "known"
    needless = [one for one in here if one.is_all_own and one.course.gives_way_to(course)]
    for one in needless:
        if extension := await service.chore(caller, _extension(caller, one, new)):
            others = [other for other in needless if other is not one]
            return Step([extension]).plus(await removal(service, caller, others)), "continued"
    added = Step([await _added(service, caller, new, is_id_free)])
    step = added.plus(await removal(service, caller, needless))
    return step, "continued" if needless else "added"


async def _without_twin(service: Service, caller: Caller, here: list[Here]) -> Step:
    """Bringing a key along can leave a table beside its copy. The one that both keys list stays."""
    for less, more in permutations([one for one in here if one.is_all_own], 2):
        if less.course.gives_way_to(more.course):
            extension = None
            if less.is_shared and not more.is_shared:
                extension = await service.chore(caller, _extension(caller, less, more))
            if extension:
                return Step([extension]).plus(await removal(service, caller, [more]))
            return await removal(service, caller, [less])
    return Step()


async def _added(service: Service, caller: Caller, new: Arriving, is_id_free: bool) -> Addition:
    owner, head, texts = caller.need_key(), new.head, new.texts
    if not is_id_free:
        for number in count():
            copy = tokens.id_from(f"{new.game} {owner} {number}")
            if not await service.store.versions([copy]):
                break
        # The original's rematch is not the copy's.
        texts = [text for text in texts if not entries.is_of(text, entries.Rematch)]
        head = head._replace(table=copy, version=len(texts))
    return Addition(head, texts, [owner], new.place)


def _extension(caller: Caller, here: Here, new: Arriving | Here) -> Work[Addition | None]:
    """The rest of the new log, if the one that is here is its beginning."""
    table, homes = here.table, {caller.need_key(): caller.need_key()}
    own = portable.carried((yield from portable.decoded(here.texts)), table.game_id, homes)
    other = portable.carried((yield from portable.decoded(new.texts)), table.game_id, homes)
    if (rest := portable.continuation(own, other)) is None:
        return None
    if not (isinstance(new, Arriving) and new.head.table == table.id):
        rest = [one for one in rest if not isinstance(one.entry, entries.Rematch)]
    if rest and (members := {*new.members} - {*here.members}):
        rest.append(Logged(_grants(caller, sorted(members)), rest[-1].at))
    numbered = dict(enumerate(rest, start=table.version + 1))
    with suppress(loading.Damaged):
        last = table.version + len(rest)
        table = yield from loading.add_up(table.id, last, numbered.__getitem__, table)
        return _resting(addition(table, rest), max(here.place, new.place), [caller.need_key()])
    return None


def _grants(caller: Caller, members: Sequence[int]) -> entries.AddGrants:
    return entries.AddGrants([g for n in members for g in caller.grants(n, tokens.new_secret())])


def _resting(made: Addition, place: float, owners: Sequence[str] = ()) -> Addition:
    """A merged table waits until it is opened, and does not go to the top of the list."""
    return Addition(made.head._replace(due_at=None), made.entries, owners, place)
