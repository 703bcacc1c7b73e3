"""From a request to its use case, and back."""

import io
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, BinaryIO

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from goldener_drache.server import uploads
from goldener_drache.server.answers import Answer
from goldener_drache.server.errors import RequestError
from goldener_drache.server.routes import Route
from goldener_drache.server.site import Site, address_of
from goldener_drache.service.games import TextFile
from goldener_drache.service.use_cases import USE_CASES, arguments, parameters
from goldener_drache.tables.callers import Caller


def endpoint(route: Route, site: Site) -> Callable[[Request], Awaitable[Response]]:
    use_case, wanted = route.use_case, parameters(route.use_case)
    # The few that only a server has, such as links, take the request in place of the service.
    takes_request = use_case not in USE_CASES.values()
    gives_file = use_case.__annotations__["return"] is TextFile

    async def answer(request: Request) -> Response:
        caller = _caller(request)
        if "file" in wanted and wanted["file"].annotation is BinaryIO:
            caller.need_key()
            site.new_tables.take(caller.address)
            async with uploads.spooled(request) as file:
                return Answer(await use_case(site.service, caller, file=file))
        given: dict[str, object] = {}
        if "file" in wanted:
            given["file"] = io.BytesIO(await request.body())
        elif route.method in ("POST", "PUT") and (body := await request.body()):
            given = json_object(body, request.headers.get("content-type", ""))
        elif route.method == "POST" and not request.path_params:
            raise RequestError("not_json")
        in_url = request.query_params if route.method in ("GET", "DELETE") else {}
        for name, text in [*in_url.items(), *request.path_params.items()]:
            given[name] = (
                text if name in ("table", "board", "player", "puzzle") else _from_url(text)
            )
        checked = arguments(use_case, given)
        if route.stores_new:
            site.new_tables.take(caller.address)
        result = await use_case(request if takes_request else site.service, caller, **checked)
        return _download(result) if gives_file else Answer(result, route.status)

    return answer


def json_object(text: str | bytes, content_type: str = "application/json") -> dict[str, Any]:
    """Another site's form cannot send this content type, so it cannot act in a visitor's name."""
    if content_type.lower().partition(";")[0].strip() == "application/json":
        with suppress(ValueError, RecursionError):
            if isinstance(found := json.loads(text), dict):
                return found
    raise RequestError("not_json")


def _caller(request: Request) -> Caller:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    bearer = token.strip() if scheme.lower() == "bearer" else None
    return Caller.of(bearer, request.headers.get("x-owner-key"), address_of(request.scope))


def _from_url(text: str) -> object:
    with suppress(ValueError):
        return int(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def _download(file: TextFile) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{file["name"]}"'}
    return StreamingResponse(file["text"], media_type="text/plain", headers=headers)
