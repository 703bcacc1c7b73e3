"""Every failure leaves the server as {code, params, message}, with the status of its kind."""

from typing import ClassVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from goldener_drache.rules.errors import Refusal
from goldener_drache.server.answers import Answer
from goldener_drache.service import statuses
from goldener_drache.tables import errors


class RequestError(Refusal):
    """A request that no route can take."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "not_json": "the body must be a JSON object, sent as application/json",
        "no_such_route": "there is nothing at this address",
        "wrong_method": "this address does not take this method",
        "too_slow": "the request did not arrive within {seconds} seconds",
        "body_too_big": "the request is larger than the limit of {limit} MB",
        "no_notifications": "this server sends no notifications",
        "server_error": "something went wrong on the server: its log says what",
    }


class NetworkError(Refusal):
    """The home network cannot be let in."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "owner_only": "only whoever started the server can do this, with the key in owner.key",
        "no_network": "this machine is in no home network",
        "address_gone": "that is not one of this machine's addresses in a home network",
        "address_taken": "another program has port {port} at {host}",
        "address_refused": "cannot listen on {host}, port {port}: {cause}",
    }


_BY_CODE = {
    **dict.fromkeys(NetworkError.MESSAGES, 409),
    "owner_only": 403,
    "no_such_route": 404,
    "wrong_method": 405,
    "too_slow": 408,
    "no_notifications": 409,
    "body_too_big": 413,
    "server_error": 500,
}


def status_of(refusal: Refusal) -> int:
    return _BY_CODE.get(refusal.code) or statuses.status_of(refusal)


def refuse(refusal: Refusal) -> Answer:
    status, headers = status_of(refusal), {}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        headers["Retry-After"] = str(refusal.params.get("seconds", 1))
    return Answer(errors.refusal_document(refusal), status, headers)


async def _refused(request: Request, error: Exception) -> Answer:
    assert isinstance(error, Refusal)
    return refuse(error)


async def _unrouted(request: Request, error: Exception) -> Answer:
    assert isinstance(error, HTTPException)
    answer = refuse(RequestError("wrong_method" if error.status_code == 405 else "no_such_route"))
    answer.headers.update(error.headers or {})
    return answer


HANDLERS = {Refusal: _refused, HTTPException: _unrouted}
