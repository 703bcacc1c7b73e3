"""What the tests of notifications share."""

import secrets

from harness.clients import HUMAN, OPEN, START, ok, open_table

PAGE = "http://localhost:8642/"
TURN = "move 1; move 1; move 1"


class NoApp:
    """Notifications come with `--app`, and need none of its files."""

    version, routes = "", list


def new_key():
    return secrets.token_hex(16)


def subscription(device, language="en"):
    return {"endpoint": device.endpoint, **device.keys, "language": language, "page": PAGE}


def subscribe(person, device, **more):
    device.server_key = ok(person.get("/api/my/notifications"))["key"]
    body = {"subscription": subscription(device, **more)}
    ok(person.request("PUT", "/api/my/notifications", json=body))
    return device


def slow_pair(server, service, **more):
    """Anna, whose turn it is, and Ben. Each has a `device`."""
    anna = open_table(server, HUMAN | {"name": "Anna"}, OPEN, key=new_key(), pace="slow", **more)
    ben = anna.invite("Ben", new_key())
    for seat, person in enumerate([anna, ben], start=1):
        person.device = subscribe(person, service.new_device())
        ok(person.act(seat, START))
    return anna, ben
