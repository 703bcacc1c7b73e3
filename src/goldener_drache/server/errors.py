"""Every failure leaves the server as {code, params, message}, with the status of its kind."""

from typing import ClassVar

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.text import quoted
from goldener_drache.server.answers import Answer
from goldener_drache.tables import errors
from goldener_drache.tables.positions import refusal_document


class RequestError(Refusal):
    """A request that no route can take."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "bad_field": "{field}: {cause}",
        "name_too_long": "a name has at most {limit} characters",
        "not_json": "the body must be a JSON object, sent as application/json",
        "no_such_route": "there is nothing at this address",
        "wrong_method": "this address does not take this method",
        "too_slow": "the request did not arrive within {seconds} seconds",
        "body_too_big": "the request is larger than the limit of {limit} MB",
        "server_error": "something went wrong on the server: its log says what",
    }


_BY_CODE = {
    "no_such_route": 404,
    "wrong_method": 405,
    "too_slow": 408,
    "body_too_big": 413,
    "server_error": 500,
}
_BY_KIND = {
    errors.Anonymous: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.TooMany: 429,
    errors.Unavailable: 503,
}


def status_of(refusal: Refusal) -> int:
    by_kind = (status for kind, status in _BY_KIND.items() if isinstance(refusal, kind))
    return _BY_CODE.get(refusal.code) or next(by_kind, 422)


def refuse(refusal: Refusal) -> Answer:
    status, headers = status_of(refusal), {}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        headers["Retry-After"] = str(refusal.params.get("seconds", 1))
    return Answer(refusal_document(refusal), status, headers)


def malformed(error: RequestValidationError | ValidationError) -> RequestError:
    """The first fault, without the input, which may be huge or a secret."""
    fault = error.errors()[0]
    place = [str(part) for part in fault["loc"] if part not in ("body", "query", "path")]
    if not place or fault["type"] == "json_invalid":
        return RequestError("not_json")
    if fault["type"] == "string_too_long" and place[-1].endswith("name"):
        return RequestError("name_too_long", limit=fault["ctx"]["max_length"])
    return RequestError("bad_field", field=quoted(".".join(place)), cause=fault["msg"])


def install(app: FastAPI) -> None:
    for kind in (Refusal, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _handle)


async def _handle(request: Request, error: Exception) -> Answer:
    if isinstance(error, RequestValidationError):
        return refuse(malformed(error))
    if isinstance(error, HTTPException):
        codes = {400: "not_json", 405: "wrong_method"}
        answer = refuse(RequestError(codes.get(error.status_code, "no_such_route")))
        answer.headers.update(error.headers or {})
        return answer
    assert isinstance(error, Refusal)
    return refuse(error)
