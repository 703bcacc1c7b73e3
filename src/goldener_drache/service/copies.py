"""Use cases: the server's side of keeping a household in step. `in_step.py` is the device's."""

import io
from dataclasses import dataclass, replace
from typing import BinaryIO, TypedDict

from goldener_drache.service import branches, items, no_copy, parcels
from goldener_drache.service.context import Service
from goldener_drache.service.games import TextFile
from goldener_drache.service.merge import News, merge_all
from goldener_drache.service.parcels import Parcel
from goldener_drache.service.ports import Item, Step
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import limits, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Conflict, Invalid

MOST_PARTNERS = 20  # the one that has been silent longest makes room, and starts over if it returns
SILENT_SECONDS = 30 * 86_400  # with no copy, a game waits this long for a device
NO_COPY = "no_copy"


@dataclass(frozen=True)
class _Partner:
    """A device's store, as its server knows it.

    A device shows the last token that it got. If that is neither of these two, one of the stores
    has been lost or restored, and both send all that they have.
    """

    token: str
    previous: str | None = None  # since an answer can get lost
    seen_at: float = 0
    room: int = 0  # what it may send before the household is measured again. None left means full


class Prepared(TypedDict):
    players: int


@use_case("POST", "my/steps", needs_server=True)
async def take_step(service: Service, caller: Caller, *, file: BinaryIO) -> TextFile:
    """Take in a device's parcel, and answer with what is new to it. It is safe to send again."""
    owner, store, size = caller.need_key(), service.store, file.seek(0, io.SEEK_END)
    file.seek(0)
    note, news = await parcels.unpack(service, caller, file)
    if not tokens.is_id(note.partner):
        raise Invalid("bad_field", field="partner", cause="is no id")
    text = await items.one(store, owner, "partner", note.partner)
    old, answer = items.read(_Partner, text), Parcel(service, caller, is_from_server=True)
    known = old if old and note.token in (old.token, old.previous) else None
    room = known.room if known else await _room(service, owner)
    was_full, refuses = room <= 0, NO_COPY if await no_copy.holds(service, caller) else ""
    if news and not refuses:
        await merge_all(service, caller, _deletions(news) if was_full else news, note.partner)
        room = room - size if room > size else await _room(service, owner)
    refuses = refuses or "full" * (room <= 0)
    is_first = not known or (was_full and room > 0)

    token = tokens.new_id()
    new = _Partner(token, None if is_first else note.token, service.clock.now(), room)
    partner = Step(items=[Item(owner, "partner", note.partner, items.text_of(new), text)])
    if is_first:
        await _save_partner(service, partner)
        await store.start_over(owner, note.partner)
        await _forget_silent_partners(service, owner)
    elif note.taken:
        await store.note_sent(owner, note.partner, parcels.sent(note.taken))
    await answer.add_unsent(note.partner)
    if refuses == NO_COPY:
        await no_copy.tidy_up(service, caller, await _listening(service, owner))
    for table in news.tables:  # such as one with an open seat, from a backup
        if not table.is_over:
            await answer.add_if_away(table.head.table)
    if not is_first and (news or note.taken or answer.marks):
        await _save_partner(service, partner)
    elif not is_first:
        token = note.token
    return answer.file(token=token, taken=note.marks, is_first=is_first, refuses=refuses)


@use_case("POST", "my/steps/table", needs_server=True)
async def prepare_table(service: Service, caller: Caller, *, file: BinaryIO) -> Prepared:
    """Take in the players who sit down, and a table that moves here, even if no copy is kept."""
    _, news = await parcels.unpack(service, caller, file)
    games = {one.game: news.games[one.game] for one in news.tables[:1] if one.game in news.games}
    await merge_all(service, caller, News(news.players, games=games, tables=news.tables[:1]), "")
    for table in news.tables[:1]:
        here = await branches.listed_table(service, caller, table.head.table)
        if not (here and (here.is_away or table.course.gives_way_to(here.course))):
            raise Conflict("table_differs")  # its id is another branch's, or a stranger's
    return {"players": len(news.players)}


async def _room(service: Service, owner: str) -> int:
    """One partner's share, so that measuring, which reads the whole household, is rare."""
    return (limits.HOUSEHOLD_BYTES - await service.store.size(owner)) // MOST_PARTNERS


def _deletions(news: News) -> News:
    """All that a full household still takes in. Games with other devices need the players."""
    boards = {board: kept for board, kept in news.boards.items() if kept.deleted}
    games = {game: kept for game, kept in news.games.items() if kept.deleted}
    return replace(news, boards=boards, results={}, games=games, tables=())


async def _save_partner(service: Service, step: Step) -> None:
    if not await service.store.save(step):
        raise Conflict("not_in_step")  # an earlier request of this device was still on its way


async def _seen(service: Service, owner: str) -> dict[str, float]:
    texts = (await service.store.items(owner, "partner")).items()
    return {one: (items.read(_Partner, text) or _Partner("")).seen_at for one, text in texts}


async def _listening(service: Service, owner: str) -> list[str]:
    since = service.clock.now() - SILENT_SECONDS
    return [partner for partner, at in (await _seen(service, owner)).items() if at > since]


async def _forget_silent_partners(service: Service, owner: str) -> None:
    seen = await _seen(service, owner)
    if silent := sorted(seen, key=seen.__getitem__)[:-MOST_PARTNERS]:
        await items.forget_partners(service.store, owner, silent)
