"""The codes that people read aloud, and the limit on wrong ones."""

import asyncio
import logging
import math
from collections import Counter

from goldener_drache.service import codes as meanings
from goldener_drache.service.guesses import FOR_ALL
from goldener_drache.service.session import Session
from goldener_drache.tables import codes
from goldener_drache.tables.callers import Caller
from tests.service.people import HUMAN, OPEN, open_table


def invitation(host):
    async def code():
        service = host.home.service
        return await meanings.for_invitation(service, await service.table(host.table))

    return host.home.run(code())


def tries(home, addresses, code):
    """All at the same moment. Counts the refusals' codes, and None for those that got through."""

    async def answers():
        sessions = [Session(home.service, Caller(address=address)) for address in addresses]
        calls = [session.call("read_code", {"code": code}) for session in sessions]
        return await asyncio.gather(*calls, return_exceptions=True)

    return Counter(getattr(answer, "code", None) for answer in home.run(answers()))


def test_a_code_has_fifty_bits_and_forgives():
    made = [codes.new() for _ in range(1000)]
    assert sum(math.log2(len({*signs})) for signs in zip(*made, strict=True)) > 50
    assert all(codes.read(code.lower()) == code for code in made)
    assert codes.read(" oIl-zsg\u00a0bu \uff21c\u0663.x\n") == "0112568VAC3X"


def test_what_is_no_code_is_told_so(home):
    host = open_table(home, HUMAN, OPEN)
    for typed in ("", "ACDE FHJK MNP", "ACDE FHJK MNPQ R", "ACDE FHJK MNPÄ") * 3:
        assert host.refused("read_code", code=typed) == "not_a_code"
    assert host.refused("enter_code", code="1234 5678") == "former_code"
    assert host.refused("enter_code", code=invitation(host)) == "not_a_seat_code"


def test_an_invitations_code_ends_when_the_seats_are_full(home, caplog):
    caplog.set_level(logging.INFO)
    host = open_table(home, HUMAN, OPEN, OPEN)
    code = invitation(host)
    host.invite()
    assert host.stranger().do("read_code", code=code) == {"kind": "invitation", "table": host.table}
    host.invite()
    assert (host.stranger().refused("read_code", code=code), invitation(host)) == (
        "table_full",
        None,
    )
    assert host.table[:8] in caplog.text
    assert code[:6] not in caplog.text.upper()


def test_a_seats_code_alone_finds_its_table(home):
    host = open_table(home, HUMAN, OPEN)
    code = host.do("seat_code")["code"]
    assert host.stranger().do("read_code", code=code) == {"kind": "seat", "table": host.table}
    assert open_table(home, HUMAN, OPEN).refused("enter_code", code=code) == "not_a_seat_code"


def test_one_stranger_locks_out_nobody_else(home):
    code = invitation(open_table(home, HUMAN, OPEN))
    one_network = [f"2001:db8:1:{number:x}::/64" for number in range(2000)]
    assert tries(home, one_network, codes.new()) == {"bad_code": 10, "too_many_codes": 1990}
    assert tries(home, one_network[:1], code) == {"too_many_codes": 1}
    assert tries(home, ["192.0.2.1"] * 50, code) == {None: 50}
    home.wait(10)
    assert tries(home, one_network[:1], code) == {None: 1}


def test_many_strangers_together_meet_the_servers_limit(home):
    networks = [f"2001:db8:{number:x}::/64" for number in range(1200)]
    assert abs(tries(home, networks, codes.new())["bad_code"] - FOR_ALL[0]) <= 1
