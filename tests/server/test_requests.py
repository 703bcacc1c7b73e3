"""Requests that are malformed, too large, too many or too slow."""

import json
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from goldener_drache.server import guard, pool, protocol, site, sockets, uploads
from goldener_drache.service.rates import Rate
from goldener_drache.tables import play
from harness.clients import (
    BOT,
    HUMAN,
    JSON,
    START,
    Person,
    Socket,
    ThreadServer,
    hot_seat,
    ok,
    open_table,
    refused,
    until,
)
from harness.servers import WITHOUT_WHEELS, Server

TWO = [HUMAN, HUMAN]


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ({}, "bad_field", "seats"),
        ({"seats": [HUMAN]}, "bad_field", "at least 2"),
        ({"seats": [HUMAN] * 6}, "bad_field", "at most 5"),
        ({"seats": [HUMAN, {"kind": "cat"}]}, "bad_field", "seats.1.kind"),
        ({"seats": [HUMAN, {"kind": "bot"}]}, "bad_field", "needs a level"),
        ({"seats": [HUMAN, BOT | {"level": ""}]}, "unknown_level", "level1 to level10"),
        ({"seats": [HUMAN, HUMAN | {"name": "x" * 41}]}, "name_too_long", "40"),
        ({"seats": [HUMAN, HUMAN | {"name": "\ud800"}]}, "bad_field", "seats.1.name"),
        ({"seats": TWO, "round_limit": 0}, "bad_field", "round_limit"),
        ({"seats": TWO, "round_limit": True}, "bad_field", "round_limit"),
        ({"seats": TWO, "round_limit": 301}, "bad_field", "300"),
        ({"seats": TWO, "options": {"turn_secs": 5}}, "bad_field", "turn_secs"),
        ({"seats": TWO, "options": {"\ud800": 5}}, "bad_field", "options"),
        ({"seats": TWO, "options": {"turn_seconds": float("nan")}}, "bad_field", "turn_seconds"),
        ({"seats": TWO, "board": "531245\n..X...\n..G..."}, "board_symbol", "line 2"),
        ([], "not_json", "JSON object"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(server, body, code, cause):
    answer = Person(server).request("POST", "/api/tables", JSON, content=json.dumps(body))
    assert refused(answer) == (422, code)
    assert cause in answer.json()["message"]


@pytest.mark.parametrize("content", [b"", b"{", b"\xff\xfe", b"[" * 100_000, b"9" * 5000])
def test_a_body_that_is_no_json_is_refused(server, content):
    answer = Person(server).request("POST", "/api/tables", JSON, content=content)
    assert refused(answer) == (422, "not_json")


def test_another_sites_form_cannot_open_a_table(server):
    plain = {"Content-Type": "text/plain"}
    answer = Person(server).request(
        "POST", "/api/tables", plain, content=json.dumps({"seats": TWO})
    )
    assert refused(answer) == (422, "not_json")


def test_every_other_mistake_has_the_same_form(server):
    host = hot_seat(server)
    assert refused(host.get("/api/nothing")) == (404, "no_such_route")
    assert refused(host.get("/api/tables")) == (405, "wrong_method")
    assert refused(host.get(seat="first")) == refused(host.get(after=-1)) == (422, "bad_field")
    assert refused(host.get(seat=10**30)) == (422, "no_such_seat")
    assert refused(host.act("1", "storm")) == (422, "bad_field")
    assert refused(host.act(1, "storm", 10**30)) == (409, "stale_step")
    for method, path in (("GET", "/invitation"), ("POST", "/seats/1/link")):
        assert refused(host.request(method, path, {"Host": "x" * 5000})) == (422, "bad_field")
    assert host.see(after=10**30)["events"] == []
    assert host.stranger().get(seat=1).headers["WWW-Authenticate"] == "Bearer"
    for before, status in (("yesterday", 422), ("0001-01-01T00:00:00Z", 200)):
        ok(host.stranger("k" * 32).get("/api/my/tables", before=before), status)


def test_a_monitor_may_ask_for_health_with_head(server):
    assert Person(server).request("HEAD", "/api/health").status_code == 200


def test_a_fault_of_ours_is_logged_without_secrets_and_the_table_plays_on(
    server, monkeypatch, caplog
):
    host = hot_seat(server)
    with monkeypatch.context() as patch:
        patch.setattr(play, "act", lambda *_: 1 / 0)
        assert refused(host.act(1, "storm")) == (500, "server_error")
    assert "ZeroDivisionError" in caplog.text
    assert host.token not in caplog.text
    assert host.table not in caplog.text
    host.play("storm")


def raw(server, request):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=10)
    connection.sendall(request)
    return connection


def test_a_large_body_is_refused_whether_or_not_it_is_announced(server):
    announced = b"POST /api/records HTTP/1.1\r\nHost: x\r\nContent-Length: 9000000000\r\n\r\n"
    with raw(server, announced) as connection:
        assert connection.recv(1000).startswith(b"HTTP/1.1 413")
    chunks = (b" " * 100_000 for _ in range(11))
    answer = Person(server).request("POST", "/api/tables", JSON, content=chunks)
    assert refused(answer) == (413, "body_too_big")


def test_a_backup_is_a_file_that_may_be_larger_than_any_other_body(server, monkeypatch):
    host = hot_seat(server, key="the-owner-of-a-large-backup-0123456789")
    heir = Person(server, key="the-heir-of-that-large-backup-0123456789")
    saved = host.request("POST", "/api/backup", json={})
    assert saved.headers["content-disposition"].endswith('.jsonl"')
    file = saved.content + b"\n" * 1_500_000
    assert ok(heir.request("POST", "/api/restore", content=file))["tables"] == 1
    assert refused(Person(server).request("POST", "/api/restore", content=b"{}"))[0] == 401
    monkeypatch.setattr(uploads, "BACKUP_BYTES", 1_000_000)
    for content in (file, iter([file])):
        assert refused(heir.request("POST", "/api/restore", content=content))[0] == 413


def test_slow_and_silent_clients_hold_up_nobody_and_are_sent_away(server, monkeypatch):
    for module, limit in ((protocol, "HEADER"), (guard, "BODY"), (sockets, "GREETING")):
        monkeypatch.setattr(module, f"{limit}_SECONDS", 0.5)
    host = hot_seat(server)
    half = f"POST /api/tables/{host.table}/actions HTTP/1.1\r\nHost: x\r\n".encode()
    url = f"ws://127.0.0.1:{server.port}/api/tables/{host.table}/socket"
    with (
        raw(server, b"") as silent,
        raw(server, half) as in_headers,
        raw(server, half + b"Content-Length: 50\r\n\r\n{") as in_body,
        connect(url, proxy=None) as mute,
    ):
        host.play("storm")
        assert silent.recv(1000) == in_headers.recv(1000) == b""
        assert in_body.recv(1000).startswith(b"HTTP/1.1 408")
        assert Socket(mute).next()["refusal"]["code"] == "too_slow"


class PlainServer(Server):
    program = (
        "-c",
        f"""{WITHOUT_WHEELS}
from goldener_drache import cli
from goldener_drache.server import protocol
protocol.HEADER_SECONDS = 2
cli.main()
""",
    )


def test_headers_are_limited_without_compiled_libraries_too(tmp_path):
    half = b"POST /api/tables HTTP/1.1\r\nHost: x\r\n"
    with PlainServer(tmp_path) as server:
        host = hot_seat(server)
        with host.socket() as page, raw(server, half + b"Content-Length: 2\r\n\r\n") as in_body:
            with raw(server, b"") as silent, raw(server, half) as in_headers:
                assert silent.recv(1000) == in_headers.recv(1000) == b""
            # Those who sent their headers in time are still there.
            in_body.sendall(b"{}")
            assert in_body.recv(1000).startswith(b"HTTP/1.1 422")
            host.play("storm")
            step = host.see()["step"]
            page.next(lambda now: now["step"] == step)
        with raw(server, (half + b"A: ").ljust(protocol.HEADER_BYTES + 1, b"a")) as endless:
            assert endless.recv(1000).startswith(b"HTTP/1.1 400")
        ok(host.post("/api/tables", seats=TWO, padding=" " * 200_000), 201)


@pytest.mark.parametrize("rest", [b"\r\n", b"Content-Length: 50\r\n\r\n"])
def test_a_client_that_stalls_after_its_answer_is_sent_away(server, monkeypatch, rest):
    monkeypatch.setattr(protocol, "HEADER_SECONDS", 0.2)
    with raw(server, b"HEAD / HTTP/1.1\r\nHost: x\r\n" + rest) as connection:
        assert connection.recv(10_000).startswith(b"HTTP/1.1 200")
        connection.sendall(b"\r\n")
        assert connection.recv(10_000) == b""


@pytest.mark.parametrize("before", [b"", b"Transfer-Encoding: chunked\r\n\r\n0\r\n"])
def test_endless_headers_and_trailers_are_refused(server, before):
    start = b"POST /api/tables HTTP/1.1\r\nHost: x\r\n" + before + b"A: "
    with raw(server, start.ljust(protocol.HEADER_BYTES + 1, b"a")) as connection:
        assert b"headers are too large" in connection.recv(1000)


def test_a_client_that_offers_http_2_is_served_with_its_body(server):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    ok(Person(server).request("POST", "/api/tables", offer, json={"seats": TWO}), 201)


def test_a_socket_that_never_reads_holds_up_nobody_and_queues_nothing(server):
    host = open_table(server, *[HUMAN] * 5)  # set-up has the largest documents
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 100_000)
    line.connect(("127.0.0.1", server.port))
    url = f"ws://x/api/tables/{host.table}/socket"
    with connect(url, sock=line, max_queue=1) as deaf, host.socket() as other:
        deaf.send(json.dumps({"token": host.token, "seat": 5}))
        for answer in ("never", "ask") * 25:
            version = ok(host.post("/seats/1/standing", answer=answer))["version"]
        other.next(lambda now: now["version"] == version)
        backlog = 1
        while json.loads(deaf.recv(timeout=15))["version"] < version:
            backlog += 1
    assert backlog < 50


def test_a_socket_pushes_what_a_get_gives_with_only_the_new_events(server):
    host = hot_seat(server)
    with host.socket(seat=1, after=3) as socket:
        assert socket.next() == host.see(1, after=3)
        host.play("move 1")
        assert socket.next() == host.see(1, after=4)
        socket.connection.send("ping")
        assert socket.connection.recv(timeout=15) == "pong"


@pytest.mark.parametrize(
    ("greeting", "code", "status"),
    [
        ({"token": None, "seat": 1}, "token_needed", 401),
        ({"token": "other", "seat": 1}, "not_your_seat", 403),
        ({"seat": "one"}, "bad_field", 422),
    ],
)
def test_a_socket_says_why_it_closes(server, greeting, code, status):
    with hot_seat(server).socket(**greeting) as socket:
        assert socket.next()["refusal"]["code"] == code
        with pytest.raises(ConnectionClosed) as closed:
            socket.next()
    assert closed.value.rcvd.code == 4000 + status


def test_each_address_has_its_limits(database, monkeypatch):
    monkeypatch.setattr(site, "NEW_TABLES", (3, 0.001))
    monkeypatch.setattr(site, "REQUESTS", (40, 0.001))
    monkeypatch.setattr(site, "SOCKETS_PER_ADDRESS", 2)
    monkeypatch.setattr(pool, "BOT_SECONDS", (5, 0.001))
    with ThreadServer(database, rate_limit=True) as server, ExitStack() as stack:
        host = open_table(server, HUMAN, BOT)
        server.site.pool.bot_time.spend("127.0.0.1", 5)
        assert refused(host.post("/api/tables", seats=[HUMAN, BOT])) == (429, "too_much_thinking")
        ok(host.act(1, START, step=0))  # a game that has begun goes on
        until(lambda: server.site.service.tables.in_memory[host.table].table.phase == "play")
        open_table(server, *TWO)
        answer = host.post("/api/tables", seats=TWO)
        assert refused(answer) == (429, "too_many_tables")
        assert int(answer.headers["Retry-After"]) == answer.json()["params"]["seconds"] > 0
        greeted = [stack.enter_context(host.socket()).next() for _ in range(3)]
        assert [m.get("refusal", {}).get("code") for m in greeted] == [
            None,
            None,
            "too_many_sockets",
        ]
        answers = [host.get() for _ in range(40)]
        assert (answers[0].status_code, refused(answers[-1])) == (200, (429, "too_many_requests"))
        # A proxy on this machine is believed about who is asking.
        ok(host.request("GET", headers={"X-Forwarded-For": "192.0.2.7"}))


def test_a_bucket_refills_and_forgets_who_has_gone():
    now = [0.0]
    rate = Rate("too_many_requests", 2, 0.5, SimpleNamespace(steady=lambda: now[0]))
    rate.take("a")
    rate.take("a")
    assert (rate.wait("a"), rate.wait("b")) == (2, 0)
    now[0] = 2
    rate.take("a")
    for address in range(5000):
        now[0] += 1
        rate.take(str(address))
    assert len(rate._full_at) < 1100


def test_an_ipv6_network_counts_as_one_address():
    one, same, other, mapped = (
        site.address_of({"client": (host, 1)})
        for host in ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "::ffff:192.0.2.1")
    )
    assert (one == same, one == other, mapped) == (True, False, "192.0.2.1")
