"""The number by which the page tells kinds of refusal apart, in either home. They are HTTP's."""

from goldener_drache.engine import EngineUnavailable
from goldener_drache.rules.errors import Refusal
from goldener_drache.tables import errors

_BY_KIND = {
    errors.Anonymous: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    EngineUnavailable: 409,  # waiting does not help
    errors.TooMany: 429,
    errors.Unavailable: 503,
}


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _BY_KIND.items() if isinstance(refusal, kind)), 422)
