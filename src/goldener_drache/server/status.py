"""Whether this server is well."""

from typing import Literal, TypedDict

from starlette.requests import Request

from goldener_drache.server.site import Site
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables.callers import Caller


class Health(TypedDict):
    status: Literal["ok"]
    tables_in_memory: int
    sockets: int


@use_case("GET", "health", needs_server=True)
async def health(http: Request, caller: Caller) -> Health:
    site = Site.of(http)
    await site.store.check()
    tables = len(site.service.tables.in_memory)
    return {"status": "ok", "tables_in_memory": tables, "sockets": site.socket_count}
