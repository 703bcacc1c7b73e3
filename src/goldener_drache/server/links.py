"""Invitations, and the private links that bring a seat or a household to another device."""

from typing import TypedDict

import segno
from starlette.requests import Request

from goldener_drache.server import addresses
from goldener_drache.server.site import Site
from goldener_drache.service import codes, pairing
from goldener_drache.service.devices import DeviceKind
from goldener_drache.service.pairing import PairingDocument
from goldener_drache.service.seating import make_link
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Invalid
from goldener_drache.work import at_once

HOST_LENGTH = 300  # a link is built from this header, and must fit a QR code


class Link(TypedDict):
    url: str
    qr: str  # a data URL
    reachable: bool  # by other devices


class Invitation(Link):
    code: str | None  # None once the seats are full


class DeviceOffer(Link):
    code: str
    pairing: PairingDocument


@use_case("GET", "tables/{table}/invitation", needs_server=True)
async def invitation(http: Request, caller: Caller, *, table: str) -> Invitation:
    site, (base, reachable) = Site.of(http), public_url(http)
    found = await site.service.table(table)
    link = await _link(site, caller, addresses.invitation(base, found.id), reachable)
    return {**link, "code": await codes.for_invitation(site.service, found)}


@use_case("POST", "pairings", status=201, stores_new=True, needs_server=True)
async def offer_pairing(http: Request, caller: Caller, *, kind: DeviceKind) -> DeviceOffer:
    """A code by which another device joins the caller's household."""
    site, (base, reachable) = Site.of(http), public_url(http)
    code, offered = await pairing.offer(site.service, caller, kind)
    link = await _link(site, caller, addresses.code_link(base, code), reachable)
    return {**link, "code": code, "pairing": offered}


@use_case("POST", "tables/{table}/seats/{seat}/link", needs_server=True)
async def seat_link(
    http: Request, caller: Caller, *, table: str, seat: int, host: bool = False
) -> Link:
    site, (base, reachable) = Site.of(http), public_url(http)
    made = await make_link(site.service, caller, table=table, seat=seat, host=host)
    return await _link(site, caller, addresses.seat_link(base, table, made["secret"]), reachable)


def public_url(http: Request) -> tuple[str, bool]:
    """The page's address for a link, and whether another device can open it."""
    site = Site.of(http)
    if site.settings.public_url:
        return site.settings.public_url, True
    if len(http.headers.get("host", "")) > HOST_LENGTH:
        raise Invalid("bad_field", field="host", cause="is too long")
    asked, reachable = addresses.asked_url(http)
    if not reachable and (at_home := site.network.address()):
        return addresses.url_of(at_home, addresses.port_of(http)), True
    return asked, reachable


async def _link(site: Site, caller: Caller, url: str, reachable: bool) -> Link:
    # On white whatever the theme: not every camera reads an inverted code.
    work = at_once(lambda: segno.make_qr(url).svg_data_uri(scale=6, light="white"))
    return {"url": url, "qr": await site.service.chore(caller, work), "reachable": reachable}
