"""What this server is, and whether it is well."""

from functools import cache
from importlib.metadata import version

from fastapi import APIRouter
from sqlalchemy import select

from goldener_drache.bots import LEVELS
from goldener_drache.records import MAX_BYTES
from goldener_drache.server.answers import Answer
from goldener_drache.server.site import Visiting
from goldener_drache.storage.engines import rehearse_write
from goldener_drache.tables import limits

router = APIRouter(prefix="/api")


@router.api_route("/health", methods=["GET", "HEAD"])
async def health(visit: Visiting) -> Answer:
    """503 if the database cannot be read, or if writing has failed and still does."""
    site, database = visit.site, visit.hall.database
    await database.read(lambda db: db.scalar(select(1)))
    if database.write_failure:
        await database.write(rehearse_write)
    counts = {"tables_in_memory": len(site.hall.live), "sockets": site.socket_count}
    return Answer({"status": "ok", **counts})


@router.get("/server")
async def server(visit: Visiting) -> Answer:
    stated = {
        "name_length": limits.NAME_LENGTH,
        "round_limit": limits.ROUND_LIMIT,
        "timer_seconds": limits.TIMER_SECONDS,
        "boards": limits.BOARDS,
        "body_bytes": MAX_BYTES,
    }
    settings = visit.site.settings
    about = {"version": _release(), "instance": settings.instance, "host": settings.host}
    return Answer({**about, "levels": LEVELS, "limits": stated})


@cache
def _release() -> str:
    return version("goldener-drache")
