import ifaddr
import pytest

from goldener_drache.server import addresses
from harness.clients import HUMAN, OPEN, ok, open_table


@pytest.mark.parametrize(
    ("other", "address", "default"),
    [
        ("bridge100", "10.0.0.1", "10.0.0.5"),  # a Mac's hotspot
        ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1", "10.0.0.5"),
        ("VirtualBox Host-Only Ethernet Adapter", "10.0.0.1", None),
        ("docker0", "10.0.0.1", None),
        ("utun3", "10.0.0.2", "10.0.0.2"),  # a VPN takes the default route
    ],
)
def test_the_home_network_comes_first(monkeypatch, other, address, default):
    found = {"lo": "127.0.0.1", other: address, "wlan0": "10.0.0.5", "eth0": "169.254.3.3"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_default_route_address", lambda: default)
    assert addresses.lan_addresses() == ["10.0.0.5", address]


@pytest.mark.parametrize(
    ("sent", "path"),
    [("/drache/", "/drache"), ("/a/b%20c", "/a/b%20c"), ("/", ""), ("@x", ""), ("/a" * 999, "")],
    ids=["folder", "nested", "none", "no path", "too long"],
)
def test_links_keep_the_path_under_which_a_proxy_serves_the_game(server, sent, path):
    host = open_table(server, HUMAN, OPEN)
    proxy = {"Host": "home.example", "X-Forwarded-Prefix": sent}
    invitation = f"http://home.example{path}/#/table/{host.table}"
    assert ok(host.request("GET", "/invitation", proxy))["url"] == invitation
    assert ok(host.request("POST", "/seats/1/link", proxy))["url"].startswith(f"{invitation}?")
