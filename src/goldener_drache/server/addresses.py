"""The address at which other devices reach this server."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

import ifaddr
from starlette.requests import Request

EVERY_INTERFACE = ("0.0.0.0", "::")
# No phone reaches the address of a VPN, a container or a virtual machine.
_TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp)|vpn|wireguard|wintun|tailscale", re.IGNORECASE)
_VIRTUAL = re.compile(r"^(docker|br-|veth|virbr|vmnet|vbox)|virtual", re.IGNORECASE)
_PREFIX = re.compile(r"(/[\w.~%-]+)*", re.ASCII)
_URL = re.compile(
    rf"https?://([\w-]+(\.[\w-]+)*|\[[\da-f:.]+\])(:\d+)?{_PREFIX.pattern}",
    re.ASCII | re.IGNORECASE,
)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def lan_addresses() -> list[str]:
    """This machine's addresses, with the most likely one in a home network first."""
    default = _default_route_address()
    ranked = sorted(
        (
            bool(_TUNNEL.search(adapter.nice_name)),
            found.ip != default,
            bool(_VIRTUAL.search(adapter.nice_name)),
            not ip.is_private,
            str(ip),
        )
        for adapter in ifaddr.get_adapters()
        for found in adapter.ips
        if found.is_IPv4
        if not ((ip := ipaddress.IPv4Address(found.ip)).is_loopback or ip.is_link_local)
    )
    return [address for *_, address in ranked]


def _default_route_address() -> str | None:
    """Connecting a UDP socket sends no packet: it only makes the system choose a route."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("203.0.113.1", 9))  # kept for examples, so in no network of ours
            return str(probe.getsockname()[0])
    except OSError:
        return None


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def port_of(request: Request) -> int:
    """Where the server listens, whichever port a proxy or tunnel shows to the browser."""
    return int(request.scope["server"][1])


def asked_url(request: Request) -> tuple[str, bool]:
    """The page's address as this browser has it, and whether another device can open that."""
    url = request.base_url
    # A proxy may serve the game under a path. The page knows it, and sends it along.
    prefix = request.headers.get("x-forwarded-prefix", "").rstrip("/")
    if len(prefix) > 200 or not _PREFIX.fullmatch(prefix):
        prefix = ""
    host = url.hostname or ""
    return str(url).rstrip("/") + prefix, not is_loopback(host) and host not in EVERY_INTERFACE


def page_url(text: str) -> str | None:
    """An address that links can start with, without its last slash. None if this is not one."""
    text = text.strip().rstrip("/")
    try:
        url = urlsplit(text)
        port = url.port  # raises if it is out of range
    except ValueError:
        return None
    return url.geturl() if port != 0 and len(text) <= 300 and _URL.fullmatch(text) else None


def seat_link(base: str, table_id: str, secret: str) -> str:
    """The secret is in the fragment, which a browser never sends."""
    return f"{invitation(base, table_id)}?claim={secret}"


def code_link(base: str, code: str) -> str:
    return f"{base.rstrip('/')}/#/join/{code}"


def invitation(base: str, table_id: str) -> str:
    return f"{base.rstrip('/')}/#/table/{table_id}"
