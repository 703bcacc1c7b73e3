"""What this server is, and whether it is well."""

from functools import cache
from importlib.metadata import version
from typing import Literal, TypedDict

from starlette.requests import Request

from goldener_drache.server.site import Site
from goldener_drache.service import about as service_about
from goldener_drache.tables.callers import Caller


class AboutServer(service_about.About):
    version: str
    instance: str
    host: str
    public_url: str | None


class Health(TypedDict):
    status: Literal["ok"]
    tables_in_memory: int
    sockets: int


async def about(http: Request, caller: Caller) -> AboutServer:
    site = Site.of(http)
    return {
        **await service_about.about(site.service, caller),
        "version": _release(),
        "instance": site.settings.instance,
        "host": site.settings.host,
        "public_url": site.settings.public_url,
    }


async def health(http: Request, caller: Caller) -> Health:
    site = Site.of(http)
    await site.store.check()
    tables = len(site.service.tables.in_memory)
    return {"status": "ok", "tables_in_memory": tables, "sockets": site.socket_count}


@cache
def _release() -> str:
    return version("goldener-drache")
