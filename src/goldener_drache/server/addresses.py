"""The address at which other devices reach this server."""

import ipaddress
import socket

from starlette.requests import Request

EVERY_INTERFACE = ("0.0.0.0", "::")
# Containers and virtual machines have private addresses too, which no phone can reach.
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtualbox",
    "vmware",
    "tun",
    "utun",
)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def lan_address() -> str | None:
    """This machine's most likely address in a home network, from its own interfaces."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    candidates = [
        (name.lower().startswith(_VIRTUAL), not ip.is_private, found.address[:4] != "192.", str(ip))
        for name, addresses in psutil.net_if_addrs().items()
        for found in addresses
        if name in up and found.family == socket.AF_INET
        if not ((ip := ipaddress.IPv4Address(found.address)).is_loopback or ip.is_link_local)
    ]
    return min(candidates)[-1] if candidates else None


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def public_url(request: Request, host: str) -> tuple[str, bool]:
    """The page's address for a link, and whether another device can open it."""
    url = request.base_url
    own = str(url).rstrip("/")
    asked = url.hostname or ""
    if not is_loopback(asked) and asked not in EVERY_INTERFACE:
        return own, True
    lan = lan_address() if host in EVERY_INTERFACE else None
    return (url_of(lan, url.port or 80), True) if lan else (own, False)


def seat_link(base: str, table_id: str, secret: str) -> str:
    """The secret is in the fragment, which a browser never sends."""
    return f"{invitation(base, table_id)}?claim={secret}"


def invitation(base: str, table_id: str) -> str:
    return f"{base.rstrip('/')}/#/table/{table_id}"
