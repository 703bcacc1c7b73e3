"""The owner lets the home network in, and shuts it out."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest
from websockets import ConnectionClosed

from goldener_drache.server import addresses
from goldener_drache.tables import tokens
from harness.clients import HUMAN, OPEN, START, Person, ThreadServer, ok, open_table, refused
from harness.servers import WITHOUT_WHEELS, ServerAtHome

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="its loopback has one address")

HOME, HOTSPOT, PATH = "127.0.0.2", "127.0.0.3", "/api/network"


# The two HTTP parsers and event loops keep their connections in different ways.
@pytest.fixture(scope="module", params=["", WITHOUT_WHEELS], ids=["compiled", "plain"])
def running(request, tmp_path_factory):
    server = ServerAtHome(tmp_path_factory.mktemp("home"))
    server.program = ("-c", request.param + server.program[1])
    with server:
        yield server
    assert "Traceback" not in server.log


@pytest.fixture
def server(running):
    running.move_to(HOME, HOTSPOT)
    return running


@pytest.fixture
def owner(server):
    owner = open_table(server, HUMAN, OPEN, key=server.owner_key)
    yield owner
    server.move_to(HOME)
    ok(owner.post(PATH))  # it remembers the last address
    ok(owner.request("DELETE", PATH))


def listens(server, address):
    with socket.socket() as probe:
        return probe.connect_ex((address, server.port)) == 0


def by_way_of(address, person):
    return person.at(SimpleNamespace(url=person.server.url_at(address)))


def linked(person):
    """Where an invitation leads, if other devices can open it."""
    link = ok(person.get("/invitation"))
    return link["reachable"] and link["url"].partition("/#")[0]


def test_a_game_goes_on_while_the_network_is_let_in_shut_out_and_let_in_again(server, owner):
    assert (listens(server, HOME), linked(owner)) == (False, False)
    with owner.socket(seat=1) as owners_page:
        assert ok(owner.post(PATH))["is_let_in"]
        assert (linked(owner), listens(server, HOTSPOT)) == (server.url_at(HOME), False)
        guest = by_way_of(HOME, owner).invite()
        with guest.socket(seat=2) as phone, socket.create_connection((HOME, server.port)) as idle:
            ok(guest.act(2, START))
            phone.next(lambda now: now["seats"][1]["ready"])
            assert not ok(owner.request("DELETE", PATH))["is_let_in"]
            with pytest.raises(ConnectionClosed):
                phone.next(lambda _: False)
            idle.settimeout(15)
            assert idle.recv(1) == b""
        with pytest.raises(httpx.TransportError):
            guest.see()
        assert (listens(server, HOME), linked(owner)) == (False, False)
        ok(owner.act(1, START))
        owners_page.next(lambda now: now["step"] == 2)
    ok(owner.post(PATH))
    assert guest.see()["holds"] == [2]


@pytest.mark.parametrize("who", ["no key", "a wrong key", "the key's digest"])
def test_coming_from_loopback_proves_nothing(server, owner, who):
    keys = {"a wrong key": tokens.new_secret(), "the key's digest": tokens.digest(owner.key)}
    other = Person(server, owner.table, owner.token, keys.get(who))  # even the table's host
    assert refused(other.post(PATH)) == (403, "owner_only")
    assert not listens(server, HOME)
    ok(owner.post(PATH))
    assert refused(other.request("DELETE", PATH)) == (403, "owner_only")
    assert listens(server, HOME)
    told = ok(other.get(PATH))
    assert (told["is_owner"], told["addresses"]) == (False, [])


def test_pressing_twice_is_pressing_once(server, owner):
    with ThreadPoolExecutor(4) as at_once:
        for method, is_let_in in (("POST", True), ("DELETE", False)):
            sent = [at_once.submit(owner.request, method, PATH, json={}) for _ in range(4)]
            assert [ok(one.result())["is_let_in"] for one in sent] == [is_let_in] * 4
            assert listens(server, HOME) == is_let_in


def test_another_address_goes_in_links_and_the_first_still_works(server, owner):
    assert ok(owner.post(PATH))["addresses"] == [HOME, HOTSPOT]
    ok(owner.post(PATH, address=HOTSPOT))
    assert (linked(owner), listens(server, HOME)) == (server.url_at(HOTSPOT), True)
    assert ok(owner.post("/seats/1/link"))["url"].startswith(server.url_at(HOTSPOT))
    assert refused(owner.post(PATH, address="127.0.0.4")) == (409, "address_gone")
    ok(owner.request("DELETE", PATH))
    assert not listens(server, HOME)
    assert not listens(server, HOTSPOT)


def test_a_laptop_that_has_changed_networks_is_not_said_to_be_reachable(server, owner):
    ok(owner.post(PATH))
    server.move_to(HOTSPOT)
    assert not linked(owner)
    ok(owner.post(PATH))
    assert linked(owner) == server.url_at(HOTSPOT)


def test_no_network_and_a_taken_port_are_named(server, owner):
    with socket.create_server((HOME, server.port)):
        assert refused(owner.post(PATH)) == (409, "address_taken")
    server.move_to()
    assert refused(owner.post(PATH)) == (409, "no_network")
    assert not ok(owner.get(PATH))["is_let_in"]


def test_the_server_stops_cleanly_and_starts_with_the_network_out(server, owner):
    ok(owner.post(PATH))
    with by_way_of(HOME, owner).socket() as phone:
        phone.next()
        assert server.stop() == 0 or sys.platform == "win32"
    server.start()
    assert not listens(server, HOME)


KEY = tokens.new_secret()


def test_an_address_that_the_system_refuses_is_named(database, monkeypatch):
    def refuse(*args, **options):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(addresses, "lan_addresses", lambda: [HOME])
    with ThreadServer(database, owner=tokens.digest(KEY)) as server:
        monkeypatch.setattr(socket, "create_server", refuse)
        answer = Person(server, key=KEY).post(PATH)
    assert refused(answer) == (409, "address_refused")
    assert answer.json()["message"].endswith(f"{HOME}, port {server.port}: Permission denied")


def test_an_address_on_the_internet_is_not_offered(database, monkeypatch):
    monkeypatch.setattr(addresses, "lan_addresses", lambda: ["11.0.0.1", HOME])
    with ThreadServer(database, owner=tokens.digest(KEY)) as server:
        assert ok(Person(server, key=KEY).get(PATH))["addresses"] == [HOME]


def test_a_server_without_a_key_has_no_owner(database, monkeypatch):
    monkeypatch.setattr(addresses, "lan_addresses", lambda: [HOME])
    with ThreadServer(database) as server:
        assert refused(Person(server).post(PATH)) == (403, "owner_only")


def test_with_lan_the_owner_only_chooses_the_address_of_links(database, monkeypatch):
    monkeypatch.setattr(addresses, "lan_addresses", lambda: [HOME, HOTSPOT])
    # It is told that it serves every interface, but listens on loopback only.
    with ThreadServer(database, host="0.0.0.0", owner=tokens.digest(KEY)) as server:
        owner = open_table(server, HUMAN, OPEN, key=KEY)
        told = ok(owner.post(PATH, address=HOTSPOT))
        assert (told["can_switch"], told["is_let_in"]) == (False, False)
        assert linked(owner) == f"http://{HOTSPOT}:{server.port}"
