"""The application."""

from sqlalchemy import Engine
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import WebSocketRoute

from goldener_drache.server import endpoints, errors, key_cookie, page, sockets
from goldener_drache.server.guard import Guard
from goldener_drache.server.site import Settings, Site
from goldener_drache.storage.database import Database


def create_app(engine: Engine, settings: Settings) -> Starlette:
    site = Site(Database(engine), settings)
    app = Starlette(
        routes=[
            *endpoints.routes(site),
            key_cookie.ROUTE,
            WebSocketRoute("/api/tables/{table}/socket", sockets.watch),
            *(settings.app.routes() if settings.app else []),
            *page.routes(),  # with an app, for the tabs that were open before
        ],
        middleware=[
            Middleware(Guard, requests=site.requests),
            Middleware(GZipMiddleware, minimum_size=1000, compresslevel=5),
        ],
        exception_handlers=errors.HANDLERS,
        lifespan=site.running,
    )
    app.router.redirect_slashes = False
    app.state.site = site
    return app
