"""Use cases: a device turns notifications on or off, and a player asks who gets none."""

from typing import TypedDict

from starlette.requests import Request

from goldener_drache.server import addresses
from goldener_drache.server.links import public_url
from goldener_drache.server.push import subscriptions
from goldener_drache.server.push.subscriptions import Subscription
from goldener_drache.server.site import Site
from goldener_drache.service.notifications import households
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import tokens
from goldener_drache.tables.callers import Caller


class NotificationKey(TypedDict):
    key: str  # that a browser subscribes with


class Subscribed(TypedDict):
    is_on: bool


class Unnotified(TypedDict):
    seats: list[int]  # of the people whom no notification reaches
    url: str  # of the table, to send them by other means
    can_notify: bool  # whether this server sends any


@use_case("GET", "my/notifications", needs_server=True)
async def notification_key(http: Request, caller: Caller) -> NotificationKey:
    return {"key": Site.of(http).notifier.need_sender().public_key}


@use_case("PUT", "my/notifications", needs_server=True)
async def subscribe(http: Request, caller: Caller, *, subscription: Subscription) -> Subscribed:
    """It replaces the one that this device had. The app sends it at each start."""
    site, owner, device = Site.of(http), caller.need_key(), _device(caller)
    site.notifier.need_sender().check(subscription)
    if device not in await subscriptions.of(site.service, owner):
        site.new_tables.take(caller.address)
    await subscriptions.keep(site.service, owner, device, subscription)
    return {"is_on": True}


@use_case("DELETE", "my/notifications", needs_server=True)
async def unsubscribe(http: Request, caller: Caller) -> Subscribed:
    await subscriptions.keep(Site.of(http).service, caller.need_key(), _device(caller), None)
    return {"is_on": False}


@use_case("GET", "tables/{table}/unnotified", needs_server=True)
async def unnotified(http: Request, caller: Caller, *, table: str) -> Unnotified:
    site = Site.of(http)
    found = await site.service.table(table)
    caller.need_player(found)
    seats = []
    for number in [number for number, seat in found.numbered if seat.kind == "human"]:
        reached = [
            Caller(owner, owner).members(found, device)
            for owner in households(found, number)
            for device in await subscriptions.of(site.service, owner)
        ]
        if not (site.notifier.sender and any(found.seat(number).member in one for one in reached)):
            seats.append(number)
    url = addresses.invitation(public_url(http)[0], found.id)
    return {"seats": seats, "url": url, "can_notify": site.notifier.sender is not None}


def _device(caller: Caller) -> str:
    return tokens.device_id(caller.device or caller.need_key())
