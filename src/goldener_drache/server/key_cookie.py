"""The cookie that keeps a browser's owner keys when Safari deletes what scripts have stored.

Only this route reads it, so it authorises nothing. No other site's page can ask for the keys: a
JSON body needs a permission that the server never gives.
"""

import re
from dataclasses import dataclass
from typing import Annotated

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from goldener_drache.server.answers import Answer
from goldener_drache.server.endpoints import json_object
from goldener_drache.server.site import Site
from goldener_drache.tables import tokens
from goldener_drache.tables.limits import Word
from goldener_drache.tables.parsing import Length, parse

LIFETIME_SECONDS = 400 * 86_400  # the most that browsers allow
MOST_KEYS = 20  # a cookie holds 4 KB
_KEY = re.compile(rf"[\w-]{{{tokens.KEY_LENGTH},128}}", re.ASCII)


@dataclass(frozen=True)
class _Visit:
    origin: Annotated[str, Length(300)]  # as the browser has it, whatever a proxy passes on
    keys: list[Word]  # the browser's own, the current one first


async def keep_keys(request: Request) -> Response:
    """Answers all the browser's keys, the current one first, and renews the cookie with them.

    Those that have ended are left out, and are named if the browser has sent them.
    """
    body = json_object(await request.body(), request.headers.get("content-type", ""))
    visit: _Visit = parse(_Visit, body, "body")
    # Cookies ignore ports, so each server on a host needs a name of its own.
    name = f"drache-{tokens.digest(visit.origin)[:12]}"
    kept = list(filter(_KEY.fullmatch, request.cookies.get(name, "").split(".")[:MOST_KEYS]))
    sent = list(filter(_KEY.fullmatch, visit.keys))
    known = Site.of(request).service.keys
    ended = [key for key in {*kept, *sent[:MOST_KEYS]} if await known.has_ended(tokens.digest(key))]
    kept, sent = ([key for key in keys if key not in ended] for keys in (kept, sent))
    # A browser that knows the cookie's key has chosen its own order. Any other has lost that key.
    in_order = [*sent, *kept] if kept and kept[0] in sent else [*kept, *sent]
    keys = list(dict.fromkeys(in_order))[:MOST_KEYS]
    answer = Answer({"keys": keys, "ended": [key for key in ended if key in visit.keys]})
    if keys or ended:
        answer.set_cookie(
            name,
            ".".join(keys),
            max_age=LIFETIME_SECONDS if keys else 0,
            path=None,  # the browser then takes this route's folder, with any prefix of a proxy
            secure=visit.origin.startswith("https:") or request.url.scheme == "https",
            httponly=True,
            samesite="strict",
        )
    return answer


ROUTE = Route("/api/keys/cookie", keep_keys, methods=["POST"])
