"""The outbox outlasts its process, and several processes share it."""

import pytest

from goldener_drache.server.push.notifier import LEASE_SECONDS
from harness.clients import ok, until
from harness.push import HANGS, MovedClock, PushingServer, PushService
from harness.servers import Server
from tests.pushing import TURN, NoApp, slow_pair
from tests.server.test_built_app import write_app
from tests.storage.test_playing import at_once

_PROGRAM = """
from goldener_drache import cli
from harness import push
push.redirect({service.port}, {service.certificate!r})
cli.main()
"""


@pytest.fixture
def service(tmp_path):
    with PushService(tmp_path) as service:
        yield service


def test_a_kill_between_a_move_and_its_notification_loses_nothing(
    new_database, service, tmp_path, monkeypatch
):
    write_app(tmp_path / "app")
    server = Server(tmp_path, "--app", str(tmp_path / "app"), database=new_database())
    server.program = ("-c", _PROGRAM.format(service=service))
    with server:
        anna, ben = slow_pair(server, service)
        assert until(anna.device.titles) == ["It is your turn"]
        ben.device.status = HANGS
        anna.play(TURN)
        until(lambda: ben.device.asked)  # the process has taken it, and dies with it
        server.kill()
    ben.device.status = 201
    MovedClock(monkeypatch.setattr).now += LEASE_SECONDS + 1
    with PushingServer(server.database, service, monkeypatch.setattr, app=NoApp) as heir:
        heir.deliver()
    assert ben.device.titles() == ["It is your turn"]


def test_two_processes_send_each_notification_once(postgres_cluster, service, monkeypatch):
    database = postgres_cluster.new_database()
    one, other = (PushingServer(database, service, monkeypatch.setattr, app=NoApp) for _ in "12")
    with one, other:
        pairs = [slow_pair(server, service) for server in [one, other] * 3]
        at_once(one.deliver, other.deliver)
        assert [anna.device.titles() for anna, _ in pairs] == [["It is your turn"]] * 6
        for anna, _ in pairs:
            anna.at(one).play(TURN)
        ok(pairs[0][1].at(other).post("/seats/2/resign"))
        other.deliver()
        assert [len(ben.device.take()) for _, ben in pairs] == [0, 1, 1, 1, 1, 1]
        assert pairs[0][0].device.titles() == ["You have won!"]
