"""The devices that want notifications. Each is an item of its household, under the device's id."""

from dataclasses import dataclass
from typing import Annotated, Literal

from goldener_drache.service import items
from goldener_drache.service.context import Service
from goldener_drache.service.ports import Item, Step
from goldener_drache.tables.limits import Word
from goldener_drache.tables.parsing import Length


@dataclass(frozen=True)
class Subscription:
    """All of it comes from a stranger: `Sender.check` says whether it may be used."""

    endpoint: Annotated[str, Length(2000)]  # at the browser's push service
    p256dh: Word  # the device's public key
    auth: Word
    language: Literal["en", "nl", "de"]
    page: Annotated[str, Length(300)]  # the app's address, as this device knows it


async def of(service: Service, owner: str) -> dict[str, Subscription]:
    """By device. Those of devices that have left the household since are deleted."""
    found = {}
    for device_id, text in (await service.store.items(owner, "push")).items():
        device, subscription = await service.keys.device(device_id), items.read(Subscription, text)
        if subscription and not device.has_ended and device.household in (None, owner):
            found[device_id] = subscription
        else:
            await service.store.save(Step(items=[Item(owner, "push", device_id, None, text)]))
    return found


async def keep(service: Service, owner: str, device: str, new: Subscription | None) -> None:
    """In place of the one that the device has."""
    text = items.text_of(new) if new else None
    while (old := await items.one(service.store, owner, "push", device)) != text:
        await service.store.save(Step(items=[Item(owner, "push", device, text, old)]))


async def drop(service: Service, owner: str, device: str, dead: Subscription) -> None:
    """Unless the device has subscribed anew."""
    await service.store.save(Step(items=[Item(owner, "push", device, None, items.text_of(dead))]))
