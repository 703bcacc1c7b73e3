"""Use cases: the list of a household's devices, and taking one off."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from goldener_drache.service import items
from goldener_drache.service.context import Service
from goldener_drache.service.keys import Device
from goldener_drache.service.ports import Item, Step
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Anonymous, Conflict
from goldener_drache.tables.limits import Word

Make = Literal["iphone", "ipad", "android", "mac", "windows", "computer"]


@dataclass(frozen=True)
class DeviceKind:
    """As the device itself tells it."""

    make: Make
    is_installed: bool = False  # an iPhone's app and its Safari are two devices


@dataclass(frozen=True)
class Joined:
    """It is stored in its household's list: a new field needs a default."""

    id: str
    kind: DeviceKind
    since: float


class ListedDevice(TypedDict):
    id: str
    kind: DeviceKind
    since: float  # seconds since 1970
    is_this: bool
    is_server: bool  # it has the key of the machine's owner


class DeviceList(TypedDict):
    devices: list[ListedDevice]  # empty until a second device has joined


@use_case("GET", "my/devices", needs_server=True)
async def my_devices(service: Service, caller: Caller) -> DeviceList:
    joined, _ = await read(service, caller.need_key())
    return {
        "devices": [
            {
                "id": one.id,
                "kind": one.kind,
                "since": one.since,
                "is_this": one.id == id_of(caller),
                "is_server": one.id == service.owners_device,
            }
            for one in joined
        ]
    }


@use_case("DELETE", "my/devices/{device}", needs_server=True)
async def take_device_off(service: Service, caller: Caller, *, device: Word) -> DeviceList:
    """Its key ends for good, and so do the tokens, seat links and seat codes that it was given."""
    household = caller.need_key()
    while True:
        joined, text = await read(service, household)
        if len(rest := [one for one in joined if one.id != device]) == len(joined):
            break
        if all(one.id != id_of(caller) for one in joined):  # two took each other off
            raise Anonymous("key_ended")
        if not rest:
            raise Conflict("last_device")
        if device == service.owners_device:  # `drache` would go on opening a key that has ended
            raise Conflict("servers_device")
        ended = await change(service, device, Device(has_ended=True))
        if await save(service, [listing(household, rest, text), ended]):
            break
    return await my_devices(service, caller)


def id_of(caller: Caller) -> str:
    assert caller.device is not None
    return tokens.device_id(caller.device)


async def read(service: Service, household: str) -> tuple[list[Joined], str | None]:
    """The devices that are still on, and the stored text."""
    text = await items.one(service.store, _owner(household), "devices")
    return items.read(list[Joined], text) or [], text


def listing(household: str, joined: list[Joined], replaces: str | None) -> Item:
    text = items.text_of(joined) if joined else None
    return Item(_owner(household), "devices", items.ONLY, text, replaces)


async def change(service: Service, device_id: str, new: Device) -> Item:
    text = await items.one(service.store, device_id, "device")
    return Item(device_id, "device", items.ONLY, items.text_of(new), text)


async def save(service: Service, changes: list[Item]) -> bool:
    """Store changes to devices. The pages that those have open at this process notice at once."""
    is_saved = await service.store.save(Step(items=changes))
    service.keys.forget()
    changed = {item.owner for item in changes}
    for live in service.tables.in_memory.values():
        for watcher in live.watchers:
            if not changed.isdisjoint(watcher.caller.origins):
                watcher.changed.set()
    return is_saved


def _owner(household: str) -> str:
    return tokens.id_from(f"devices {household}")
