"""What only this machine's owner may do: let the home network in, and shut it out."""

import hmac
from typing import TypedDict

from starlette.requests import Request

from goldener_drache.server import addresses
from goldener_drache.server.errors import NetworkError
from goldener_drache.server.site import Site
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.limits import Word


class Network(TypedDict):
    is_owner: bool
    can_switch: bool  # or else the command line has settled who reaches the server
    is_let_in: bool
    addresses: list[str]  # that the owner can choose from; empty for others


@use_case("GET", "network", needs_server=True)
async def network(http: Request, caller: Caller) -> Network:
    site = Site.of(http)
    is_owner = _is_owner(site, caller)
    return {
        "is_owner": is_owner,
        "can_switch": addresses.is_loopback(site.settings.host),
        "is_let_in": site.network.is_let_in,
        "addresses": site.network.choices() if is_owner else [],
    }


@use_case("POST", "network", needs_server=True)
async def let_network_in(http: Request, caller: Caller, *, address: Word | None = None) -> Network:
    await _owned(http, caller).network.let_in(address, addresses.port_of(http))
    return await network(http, caller)


@use_case("DELETE", "network", needs_server=True)
async def shut_network_out(http: Request, caller: Caller) -> Network:
    await _owned(http, caller).network.shut_out()
    return await network(http, caller)


def _owned(http: Request, caller: Caller) -> Site:
    if not _is_owner(site := Site.of(http), caller):
        raise NetworkError("owner_only")
    return site


def _is_owner(site: Site, caller: Caller) -> bool:
    """Never by address: a proxy's requests and other users' come from loopback too."""
    owner = site.settings.owner
    return bool(owner and caller.key and hmac.compare_digest(owner, caller.device or ""))
