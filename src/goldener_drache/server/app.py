"""The application."""

from sqlalchemy import Engine
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route, WebSocketRoute

from goldener_drache.server import errors, key_cookie, page, sockets
from goldener_drache.server.endpoints import endpoint
from goldener_drache.server.guard import Guard
from goldener_drache.server.routes import ROUTES
from goldener_drache.server.site import Settings, Site
from goldener_drache.storage.database import Database


def create_app(engine: Engine, settings: Settings) -> Starlette:
    site = Site(Database(engine), settings)
    api = [Route(f"/api/{r.path}", endpoint(r, site), methods=[r.method]) for r in ROUTES]
    app = Starlette(
        routes=[
            *api,
            key_cookie.ROUTE,
            WebSocketRoute("/api/tables/{table}/socket", sockets.watch),
            *page.routes(),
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
