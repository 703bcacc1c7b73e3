"""Use cases: one device shows a code, another enters it, both confirm, and the second has joined.

All its state is one item under the code's id, so any process can take any of the requests.
"""

from dataclasses import dataclass, replace
from typing import Literal, TypedDict

from goldener_drache.players import backups
from goldener_drache.service import codes, devices, households, items
from goldener_drache.service.context import Service
from goldener_drache.service.devices import DeviceKind, Joined
from goldener_drache.service.keys import Device
from goldener_drache.service.ports import Item, Step
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import limits, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.codes import new as new_code
from goldener_drache.tables.errors import Conflict, Forbidden
from goldener_drache.tables.limits import Word

SECONDS = 300  # for entering the code, and then again for confirming

State = Literal["waiting", "asking", "joined", "declined", "expired"]


@dataclass(frozen=True)
class _Side:
    device: str
    household: str  # blanked once the pairing has ended
    kind: DeviceKind
    agrees: bool = False


@dataclass(frozen=True)
class _Pairing:
    sides: tuple[_Side, ...]  # the one that shows the code, and the one that has entered it
    until: float
    state: State = "waiting"

    def ended(self, state: State) -> "_Pairing":
        sides = tuple(replace(side, household="") for side in self.sides)
        return replace(self, sides=sides, state=state)


class ShownPlayer(TypedDict):
    name: str | None
    dragon: int


class OtherDevice(TypedDict):
    kind: DeviceKind
    players: list[ShownPlayer]


class PairingDocument(TypedDict):
    id: str
    state: State
    seconds: float  # that are left
    agrees: bool  # the caller
    other: OtherDevice | None  # while they are asked


async def offer(service: Service, caller: Caller, kind: DeviceKind) -> tuple[str, PairingDocument]:
    """A new code, and its pairing."""
    side, code = await _side(service, caller, kind), new_code()
    pairing, pairing_id = _Pairing((side,), service.clock.now() + SECONDS), codes.id_of(code)
    await service.store.save(Step(items=[_item(pairing_id, pairing, None)]))
    return code, await _document(service, caller, pairing_id, pairing)


@use_case("POST", "pairings/enter", needs_server=True)
async def enter_pairing(
    service: Service, caller: Caller, *, code: Word, kind: DeviceKind
) -> PairingDocument:
    """Only the first device that enters a code gets in. It may do so again."""
    side, pairing_id = await _side(service, caller, kind), codes.id_of(code)
    while True:
        meaning, text = await codes.look_up(service, caller, code)
        if meaning != "device":
            raise Forbidden("bad_code")
        pairing = _as_now(service, text)
        if side.device in (one.device for one in pairing.sides[1:]):
            return await _document(service, caller, pairing_id, pairing)
        if pairing.state != "waiting":
            raise Forbidden("code_ended")
        if side.household == pairing.sides[0].household:
            raise Conflict("same_household")
        if (await service.keys.device(pairing.sides[0].device)).has_ended:
            raise Forbidden("code_ended")
        entered = _Pairing((*pairing.sides, side), service.clock.now() + SECONDS, "asking")
        if await service.store.save(Step(items=[_item(pairing_id, entered, text)])):
            return await _document(service, caller, pairing_id, entered)


@use_case("GET", "pairings/{pairing}", needs_server=True)
async def read_pairing(service: Service, caller: Caller, *, pairing: Word) -> PairingDocument:
    found, _ = await _own(service, caller, pairing)
    return await _document(service, caller, pairing, found)


@use_case("POST", "pairings/{pairing}/answer", needs_server=True)
async def answer_pairing(
    service: Service, caller: Caller, *, pairing: Word, agree: bool
) -> PairingDocument:
    """A no ends it at any time before it is done. A yes counts only once there is somebody."""
    while True:
        old, text = await _own(service, caller, pairing)
        new, joining = old, list[Item]()
        if not agree and old.state != "joined":
            new = old.ended("expired" if old.state == "expired" else "declined")
        elif old.state == "asking":
            own = devices.id_of(caller)
            sides = [replace(one, agrees=one.agrees or one.device == own) for one in old.sides]
            new = replace(old, sides=tuple(sides))
            if all(side.agrees for side in sides):
                joining = await _joining(service, *sides)
                new = new.ended("joined" if joining else "expired")
        if new == old or await devices.save(service, [_item(pairing, new, text), *joining]):
            return await _document(service, caller, pairing, new)


async def _joining(service: Service, shows: _Side, enters: _Side) -> list[Item]:
    """What makes every device of the entering household one of the other's. `moving` follows.

    Nothing, if either device has been taken off or has joined a third household in the meantime.
    """
    home, earlier = shows.household, enters.household
    (own, own_text), (new, new_text) = [await devices.read(service, one) for one in (home, earlier)]
    now = service.clock.now()
    joined = [
        *(own or [Joined(shows.device, shows.kind, now)]),
        *(new or [Joined(enters.device, enters.kind, now)]),
    ]
    if len(joined) > limits.DEVICES:
        raise Conflict("too_many_devices", limit=limits.DEVICES)
    players = (await households.read(service, earlier)).everyone
    together = (await households.read(service, home)).merged(players)
    backups.check_size(players=len(together.everyone), characters=len(together.text))
    changes = [
        await devices.change(service, one.id, Device(home, earlier=earlier)) for one in joined
    ]
    # The step is stored only if these texts are still the same.
    before = {item.owner: items.read(Device, item.replaces) for item in changes}
    for side in (shows, enters):
        if before.get(side.device, Device()) not in (None, Device(side.household)):
            return []
    lists = [devices.listing(home, joined, own_text)]
    return changes + lists + ([devices.listing(earlier, [], new_text)] if new_text else [])


async def _own(service: Service, caller: Caller, pairing_id: str) -> tuple[_Pairing, str]:
    """An id follows from its code, so a stranger must not learn here whether there is one."""
    caller.need_key()
    is_id = tokens.is_id(pairing_id)
    if is_id and (text := await items.one(service.store, pairing_id, "code", "device")):
        pairing = _as_now(service, text)
        if any(side.device == devices.id_of(caller) for side in pairing.sides):
            return pairing, text
    raise Forbidden("code_ended")


async def _document(
    service: Service, caller: Caller, pairing_id: str, pairing: _Pairing
) -> PairingDocument:
    own, *others = sorted(pairing.sides, key=lambda side: side.device != devices.id_of(caller))
    other: OtherDevice | None = None
    if pairing.state == "asking":
        players = (await households.read(service, others[0].household)).players
        shown: list[ShownPlayer] = [{"name": one.name, "dragon": one.dragon} for one in players]
        other = {"kind": others[0].kind, "players": shown}
    return {
        "id": pairing_id,
        "state": pairing.state,
        "seconds": max(0.0, round(pairing.until - service.clock.now(), 3)),
        "agrees": own.agrees,
        "other": other,
    }


async def _side(service: Service, caller: Caller, kind: DeviceKind) -> _Side:
    household = caller.need_key()
    if await items.one(service.store, household, "copy"):  # it has asked that none be kept
        raise Conflict("copy_needed")
    return _Side(devices.id_of(caller), household, kind)


def _as_now(service: Service, text: str) -> _Pairing:
    if (pairing := items.read(_Pairing, text)) is None:
        raise Forbidden("code_ended")
    is_late = pairing.state in ("waiting", "asking") and service.clock.now() >= pairing.until
    return replace(pairing, state="expired") if is_late else pairing


def _item(pairing_id: str, pairing: _Pairing, replaces: str | None) -> Item:
    return Item(pairing_id, "code", "device", items.text_of(pairing), replaces)
