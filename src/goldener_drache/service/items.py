"""Reading and writing a household's items, and the stamps of its changes."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from goldener_drache.service.ports import Item, Kind, Step, Store
from goldener_drache.tables import tokens
from goldener_drache.tables.parsing import parse
from goldener_drache.tables.stamps import Stamp
from goldener_drache.work import Work, in_slices

T = TypeVar("T")

ONLY = ""  # the id of an item of which a household has one


@dataclass(frozen=True)
class _Counter:
    last: Stamp


def text_of(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=vars)


def read(kind: type[T], text: str | None) -> T | None:
    """None if there is no text, or if it is damaged."""
    try:
        found: T = parse(kind, json.loads(text or ""), "item")
    except ValueError:
        return None
    return found


def read_all(kind: type[T], texts: Mapping[str, str]) -> Work[dict[str, T]]:
    """A damaged one is left out."""
    found: dict[str, T] = {}
    for some in in_slices(texts.items()):
        if found:
            yield
        found |= {item_id: one for item_id, text in some if (one := read(kind, text))}
    return found


async def one(store: Store, owner: str, kind: Kind, item_id: str = ONLY) -> str | None:
    return (await store.items(owner, kind, [item_id])).get(item_id)


async def note_seen(store: Store, owner: str, seen: int) -> None:
    """Every later stamp will be above this counter, which came from another device."""
    counter = read(_Counter, await one(store, owner, "counter"))
    if seen > (counter.last[0] if counter else 0):
        await next_stamp(store, owner, seen)


async def next_stamp(store: Store, owner: str, seen: int = 0) -> Stamp:
    """Above all that were given before, and above the counter `seen`.

    It is stored before the change that it stamps. One that is then not used does no harm.
    """
    while True:
        text = await one(store, owner, "counter")
        counter = read(_Counter, text) or _Counter((0, tokens.new_id()[:8]))
        stamp = max(counter.last[0], seen) + 1, counter.last[1]
        if await store.save(
            Step(items=[Item(owner, "counter", ONLY, text_of(_Counter(stamp)), text)])
        ):
            return stamp


async def delete(
    store: Store, owner: str, kind: Kind, is_meant: Callable[[str], bool] = lambda _: True
) -> set[str]:
    """Returns the ids."""
    deleted = set[str]()
    while meant := [one for one in (await store.items(owner, kind)).items() if is_meant(one[0])]:
        deleted |= {item_id for item_id, _ in meant}
        for some in in_slices(meant):
            await store.save(Step(items=[Item(owner, kind, i, None, text) for i, text in some]))
    return deleted


async def forget_partners(store: Store, owner: str, only: Sequence[str] = ()) -> None:
    """Each starts over at its next step."""
    for partner in await delete(store, owner, "partner", lambda one: one in only or not only):
        await store.start_over(owner, partner)
