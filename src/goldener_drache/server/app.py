"""The application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from sqlalchemy import Engine
from starlette.middleware.gzip import GZipMiddleware

from goldener_drache.server import errors, page
from goldener_drache.server.guard import Guard
from goldener_drache.server.routes import (
    coach,
    links,
    owners,
    records,
    seats,
    sockets,
    status,
    tables,
    workshop,
)
from goldener_drache.server.site import Settings, Site
from goldener_drache.storage.database import Database
from goldener_drache.tables import upkeep

ROUTERS = [
    tables.router,
    seats.router,
    sockets.router,
    links.router,
    records.router,
    coach.router,
    owners.router,
    status.router,
    workshop.router,
]

# Compiling competes for the interpreter, so the first page goes first.
WARM_UP_DELAY = 3.0


def create_app(engine: Engine, settings: Settings) -> FastAPI:
    site = Site(Database(engine), settings)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        hall = site.hall
        if settings.warm_up:
            asyncio.get_running_loop().call_later(WARM_UP_DELAY, hall.pool.warm_up)
        async with upkeep.running(hall):
            yield
        hall.pool.close()
        await hall.database.close()

    # No generated docs: they load scripts from other hosts, and would offer the internal routes.
    # No telemetry: it would export paths, and a table's id is its invitation.
    app = FastAPI(
        lifespan=lifespan,
        openapi_url=None,
        redirect_slashes=False,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.state.site = site
    for router in ROUTERS:
        app.include_router(router)
    page.install(app)
    errors.install(app)
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=5)
    app.add_middleware(Guard, requests=site.requests)
    return app
