"""From a request to its use case, and back."""

import io
import json
from contextlib import suppress
from typing import Any, BinaryIO

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from goldener_drache.server import links, owner, status, uploads  # noqa: F401 (their use cases)
from goldener_drache.server.answers import Answer
from goldener_drache.server.errors import RequestError
from goldener_drache.server.push import use_cases  # noqa: F401 (likewise)
from goldener_drache.server.site import Site, address_of
from goldener_drache.service.session import Session, take_file
from goldener_drache.service.use_cases import USE_CASES, UseCase
from goldener_drache.tables.callers import Caller


def routes(site: Site) -> list[Route]:
    busy_first = sorted(USE_CASES.values(), key=lambda use_case: not use_case.is_busy)
    return [_route(use_case, site) for use_case in busy_first if not use_case.on_device]


def _route(use_case: UseCase, site: Site) -> Route:
    name, kinds = use_case.function.__name__, use_case.function.__annotations__

    async def endpoint(request: Request) -> Response:
        site.check_app(request.headers.get("x-app"))
        session = Session(site.service, _caller(request), site.new_tables)
        if kinds.get("file") is BinaryIO:
            async with uploads.spooled(request, session.caller) as file:
                answer = await session.call(name, {"file": file})
        else:
            given = await _body(request, is_file="file" in kinds) | _in_url(request)
            answer = await session.call(name, given, request if "http" in kinds else None)
        if text := take_file(answer):
            headers = {"Content-Disposition": f'attachment; filename="{answer["name"]}"'}
            return StreamingResponse(text, media_type="text/plain", headers=headers)
        return Answer(answer, use_case.status)

    return Route(f"/api/{use_case.path}", endpoint, methods=[use_case.method])


async def _body(request: Request, is_file: bool) -> dict[str, Any]:
    if is_file:
        return {"file": io.BytesIO(await request.body())}
    if request.method in ("POST", "PUT") and (body := await request.body()):
        return json_object(body, request.headers.get("content-type", ""))
    if request.method == "POST" and not request.path_params:
        raise RequestError("not_json")
    return {}


def _in_url(request: Request) -> dict[str, Any]:
    query = {} if request.method in ("POST", "PUT") else request.query_params
    given = {**query, **request.path_params}
    return {name: _from_url(name, text) for name, text in given.items()}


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


def _from_url(name: str, text: str) -> object:
    if name in ("table", "board", "player", "puzzle", "device", "pairing"):
        return text
    with suppress(ValueError):
        return int(text)
    return {"true": True, "false": False}.get(text.lower(), text)
