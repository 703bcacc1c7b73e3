"""One message to one device: encrypted and signed by `webpush`, and posted to its push service."""

import asyncio
import json
import logging
import re
from typing import Literal

import httpx
from webpush import WebPush
from webpush.types import WebPushSubscription
from webpush.vapid import VAPID

from goldener_drache.server.push.subscriptions import Subscription
from goldener_drache.tables import tokens
from goldener_drache.tables.errors import Invalid

log = logging.getLogger(__name__)

# The push services of Chrome and its relatives, Firefox, Safari and Edge.
PUSH_HOSTS = re.compile(
    r"fcm\.googleapis\.com|jmt\d+\.google\.com"
    r"|([a-z0-9-]+\.)+(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com)"
)
PATIENCE_SECONDS = 10.0
Outcome = Literal["done", "later", "gone"]  # a refusal is "done" too: another try would not help


def new_keys() -> str:
    private, public, for_browsers = VAPID.generate_keys()
    return json.dumps([private.decode(), public.decode(), for_browsers])


class Sender:
    def __init__(self, keys: str, transport: httpx.AsyncBaseTransport | None = None) -> None:
        """Tests bring a `transport` that finds every push service on loopback."""
        private, public, for_browsers = json.loads(keys)
        self.public_key: str = for_browsers
        self._push = WebPush(private.encode(), public.encode())
        self._client = httpx.AsyncClient(
            transport=transport,
            follow_redirects=False,
            timeout=None,
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=20),
        )

    def check(self, subscription: Subscription) -> None:
        """Refuse one to which nothing may be sent, or nothing can."""
        self._request(subscription, b"", "", 1)

    async def send(self, to: Subscription, message: bytes, topic: str, seconds: int) -> Outcome:
        """The service keeps it for so many `seconds`, or until another comes with this `topic`."""
        request = self._request(to, message, topic, seconds)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                response = await self._client.send(request, stream=True)
                await response.aclose()  # its body is of no use, however long
        except (httpx.HTTPError, TimeoutError) as error:
            log.warning("No answer from %s: %s", request.url.host, type(error).__name__)
            return "later"
        status = response.status_code
        if status in (404, 410):
            return "gone"
        if not response.is_success:
            log.warning("%s has answered a notification with %s", request.url.host, status)
        return "later" if status in (408, 429) or status >= 500 else "done"

    async def close(self) -> None:
        await self._client.aclose()

    def _request(self, to: Subscription, message: bytes, topic: str, seconds: int) -> httpx.Request:
        url, page = _parsed(to.endpoint, "endpoint"), _parsed(to.page, "page")
        is_plain = url.scheme == "https" and url.port is None and not url.userinfo
        if not (is_plain and PUSH_HOSTS.fullmatch(url.host)):
            raise _unfit("endpoint", "must be an HTTPS address at a known push service")
        # Apple refuses a contact at a host such as localhost.
        contact = f"webmaster@{page.host if '.' in page.host else 'example.org'}"
        given = {"endpoint": f"https://{url.host}", "keys": {"p256dh": to.p256dh, "auth": to.auth}}
        try:
            sealed = self._push.get(
                message, WebPushSubscription.model_validate(given), contact, seconds
            )
        except ValueError:
            raise _unfit("p256dh", "and auth must be the keys that the browser gave") from None
        headers = {name: str(value) for name, value in sealed.headers.items()}
        headers["topic"] = tokens.digest(topic)[:32]  # the service can read this one
        return httpx.Request("POST", url, headers=headers, content=sealed.encrypted)


def _parsed(address: str, field: str) -> httpx.URL:
    """By the parser that also makes the request, so that no two can disagree about the host."""
    try:
        url = httpx.URL(address)
        if url.scheme in ("http", "https") and url.host:
            return url
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise _unfit(field, "must be a web address")


def _unfit(field: str, cause: str) -> Invalid:
    return Invalid("bad_field", field=f"subscription.{field}", cause=cause)
