"""Which household a device's key opens, and whether that key has ended.

A household is named by the digest of its first key, so most keys have nothing stored here. What is
stored lies under the device's id, apart from all that a household keeps: an ended key stays ended
when its household's data is deleted.
"""

from dataclasses import dataclass

from goldener_drache.service import items
from goldener_drache.service.ports import Clock, Store
from goldener_drache.tables import tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Anonymous

CACHE_SECONDS = 2  # for so long, another process can still go by what it has read


@dataclass(frozen=True)
class Device:
    """It is stored: a new field needs a default."""

    household: str | None = None  # None for a key that is its own household
    has_ended: bool = False
    earlier: str | None = None  # a household whose things have still to be moved into this one


class Keys:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._known: dict[str, Device] = {}
        self._known_since = clock.steady()

    async def resolve(self, sent: Caller) -> Caller:
        """The caller with households in place of its keys. It refuses one that has ended."""
        for device_id in sent.origins:
            await self.need_alive(device_id)
        token, key = [one and await self.household(one) for one in (sent.token, sent.key)]
        return sent._replace(token=token, key=key)

    async def of_secret(self, key: str) -> str:
        """The household of a key that is an argument of a call."""
        await self.need_alive(tokens.origin(key))
        return await self.household(tokens.digest(key))

    async def household(self, digest: str) -> str:
        return (await self.need_alive(tokens.device_id(digest))).household or digest

    async def has_ended(self, digest: str) -> bool:
        return (await self.device(tokens.device_id(digest))).has_ended

    async def need_alive(self, device_id: str) -> Device:
        if (device := await self.device(device_id)).has_ended:
            raise Anonymous("key_ended")
        return device

    async def device(self, device_id: str) -> Device:
        if self._clock.steady() - self._known_since >= CACHE_SECONDS:
            self.forget()
        known = self._known  # a read that `forget` overtakes must not get into the new cache
        if device_id not in known:
            text = await items.one(self._store, device_id, "device")
            # A damaged item must not bring an ended key back.
            known[device_id] = items.read(Device, text) or Device(has_ended=text is not None)
        return known[device_id]

    def forget(self) -> None:
        self._known, self._known_since = {}, self._clock.steady()
