"""Getting to a seat from another browser."""

import pytest

from goldener_drache.tables import limits
from tests.service.people import HUMAN, OPEN, START, kinds, open_table, pair


def rematch(host):
    host.do("abandon")
    return host.do("rematch")["id"]


def test_a_link_moves_one_seat_once_and_only_when_it_is_claimed(home):
    host = open_table(home, HUMAN, HUMAN | {"name": "Kim"})
    replaced, secret = (host.do("make_link", seat=2)["secret"] for _ in range(2))
    phone, before = host.stranger(), host.see()
    assert phone.refused("claim", secret=replaced) == "bad_link"
    assert (phone.do("check_link", secret=secret)["name"], host.see()) == ("Kim", before)
    for _ in range(2):  # the first answer got lost
        assert phone.do("claim", secret=secret)["seat"] == 2
    assert (phone.see()["holds"], phone.see()["is_host"], host.see()["holds"]) == ([2], False, [1])
    told = {"name": "Kim", "how": "moved", "is_you": True, "can_return": False}
    assert (host.seat(2)["former"], host.refused("come_back", seat=2)) == (told, "not_your_seat")
    assert host.stranger().refused("claim", secret=secret) == "bad_link"


def test_the_hosts_rights_go_along_with_their_last_seat(home):
    host, guest = pair(home)
    assert guest.refused("make_link", seat=2, host=True) == "host_only"
    tablet, secret = host.stranger(), host.do("make_link", seat=1)["secret"]
    assert tablet.do("check_link", secret=secret)["host"]
    tablet.do("claim", secret=secret)
    assert host.refused("abandon") == "host_only"
    assert [row["is_host"] for row in tablet.do("my_tables")["tables"]] == [True]
    assert tablet.at(rematch(tablet)).see()["is_host"]


def test_a_link_that_is_opened_after_rematches_began_takes_the_live_seat(home):
    host, guest = pair(home)
    secret = guest.do("make_link", seat=2)["secret"]
    second = rematch(host)
    third = rematch(host.at(second))
    phone = guest.stranger()
    for _ in range(2):
        assert phone.do("claim", secret=secret).items() >= {"table": third, "seat": 2}.items()
    assert [phone.at(t).see()["holds"] for t in (host.table, second, third)] == [[2], [1], [2]]
    assert guest.at(third).see()["holds"] == []


def test_a_link_does_not_take_a_seat_that_someone_else_has_by_now(home):
    host, guest = pair(home)
    secret = guest.do("make_link", seat=2)["secret"]
    following = host.at(rematch(host))
    following.do("free_seat", seat=1)
    other = following.invite("Other")
    assert guest.stranger().do("claim", secret=secret)["table"] == host.table
    assert other.see()["holds"] == [1]


def test_a_code_gives_the_seat_at_once_also_in_a_rematch(home):
    host, guest = pair(home)
    code = guest.do("seat_code")["code"]
    assert code not in f"{host.see(1)} {guest.see(2)} {host.do('seat_code')}"
    assert host.stranger().refused("seat_code") == "members_only"
    following = rematch(host)
    assert guest.at(following).do("seat_code")["code"] == code
    other = guest.stranger()
    typed = f" {code[:4]} - {code[4:]}".translate({ord("0") + n: 0x660 + n for n in range(10)})
    assert other.do("enter_code", code=typed).items() >= {"table": following, "seat": 1}.items()
    assert other.at(following).see()["holds"] == guest.at(following).see()["holds"] == [1]
    assert not other.see()["is_host"]


def test_the_hosts_code_carries_the_hosts_rights(home):
    host = open_table(home, OPEN, OPEN)
    other = host.stranger()
    assert other.do("enter_code", code=host.do("seat_code")["code"])["seat"] is None
    assert other.see()["is_host"]


def test_codes_cannot_be_guessed_one_after_another(home):
    _, guest = pair(home)
    code = guest.do("seat_code")["code"]
    answers = [guest.stranger().refused("enter_code", code=f"{n:012}") for n in range(11)]
    assert answers == ["bad_code"] * 10 + ["too_many_codes"]
    assert guest.stranger().refused("enter_code", code=code) == "too_many_codes"
    home.wait(10)
    assert guest.stranger().refused("enter_code", code=code) is None


def test_the_table_approves_a_seat_that_has_not_set_up_and_it_can_be_taken_back(home):
    host = open_table(home, HUMAN, OPEN)
    guest = host.invite("Kim")
    again = guest.stranger()
    for _ in range(2):
        again.do("ask_for_seat", seat=2)
    asked = {"request": 1, "seat": 2, "is_yours": False, "obstacle": None}
    assert (host.see()["seat_requests"], host.stranger().see()["seat_requests"]) == ([asked], [])
    assert again.refused("answer_request", request=1, approve=True) == "members_only"
    with guest.watching():
        assert host.refused("answer_request", request=1, approve=True) == "seat_in_use"
    host.do("answer_request", request=1, approve=True)
    now = again.see(2)
    assert (now["seats"][1]["name"], now["seat_requests"], kinds(now)[-1]) == (
        "Kim",
        [],
        "replaced",
    )
    assert again.do("my_tables")["tables"][0]["holds"] == [2]
    guest.do("come_back", seat=2)
    assert (guest.see()["holds"], again.see()["holds"]) == ([2], [])


def test_a_request_is_declined_or_withdrawn_and_cannot_flood_the_table(home, monkeypatch):
    monkeypatch.setattr(limits, "SEAT_REQUESTS", 2)
    host, guest = pair(home)
    asker = host.stranger()
    assert host.refused("ask_for_seat", seat=2) == "already_seated"
    for request, person in enumerate((asker, guest), start=1):
        asker.do("ask_for_seat", seat=2)
        person.do("answer_request", request=request, approve=False)
        assert host.refused("answer_request", request=request, approve=True) == "no_such_request"
    assert asker.refused("ask_for_seat", seat=2) == "too_many_seat_requests"


def test_approval_waits_until_the_seats_secrets_have_been_played_out(home):
    host, guest = pair(home)
    asker = host.stranger()
    asker.do("ask_for_seat", seat=2)
    host.play("move 1; move 1; move 1")
    guest.play("storm; move 2; move 2; move 2; pass")
    assert host.refused("answer_request", request=1, approve=True) == "seat_has_secrets"
    guest.play("pass")  # five of its six stones have been shown, which leaves one wind
    host.do("answer_request", request=1, approve=True)
    assert asker.see()["holds"] == [2]


def test_a_seat_that_is_handed_over_loses_its_stand_in(home):
    host, _ = pair(home, options={"open_holders": True})
    host.do("seat_bot", seat=2)
    asker = host.stranger()
    asker.do("ask_for_seat", seat=2)
    host.do("answer_request", request=1, approve=True)
    assert (asker.see()["holds"], asker.see()["seats"][1]["stand_in"]) == ([2], None)


def test_a_set_up_that_waits_for_its_turn_is_a_secret(home):
    host = open_table(home, HUMAN, OPEN)
    host.invite().act(2, START)
    host.stranger().do("ask_for_seat", seat=2)
    assert host.see()["seat_requests"][0]["obstacle"]["code"] == "seat_has_secrets"


def approved(host, seat):
    """Someone who has asked for the seat, and got it."""
    asker = host.stranger()
    asker.do("ask_for_seat", seat=seat)
    host.do("answer_request", request=host.see()["seat_requests"][0]["request"], approve=True)
    return asker


def test_a_seat_that_its_holder_gave_away_cannot_be_taken_back_with_its_secrets(home):
    host = open_table(home, HUMAN, HUMAN)
    approved(host, 2).act(2, START)
    assert host.refused("come_back", seat=2) == "not_your_seat"


def test_a_replaced_player_comes_back_although_the_seat_has_moved_on(home):
    host = open_table(home, HUMAN, OPEN)
    guest = host.invite()
    host.stranger().do("claim", secret=approved(host, 2).do("make_link", seat=2)["secret"])
    guest.do("come_back", seat=2)
    assert guest.see()["holds"] == [2]


def test_no_seat_is_given_away_once_the_game_has_ended(home):
    host, _ = pair(home)
    host.stranger().do("ask_for_seat", seat=2)
    host.do("abandon")
    assert host.refused("answer_request", request=1, approve=True) == "table_over"


def test_a_newer_link_in_the_rematch_replaces_an_older_one(home):
    host, guest = pair(home)
    older = guest.do("make_link", seat=2)["secret"]
    guest.at(rematch(host)).do("make_link", seat=1)
    assert guest.stranger().refused("claim", secret=older) == "bad_link"


def test_the_hosts_rights_move_with_a_seat_that_has_been_away(home):
    host = open_table(home, HUMAN, OPEN)
    phone, tablet = host.stranger(), host.stranger()
    phone.do("claim", secret=host.do("make_link", seat=1)["secret"])
    host.do("claim", secret=phone.do("make_link", seat=1)["secret"])
    tablet.do("claim", secret=host.do("make_link", seat=1, host=True)["secret"])
    assert (tablet.see()["is_host"], host.see()["is_host"]) == (True, False)


def moved(person, seat, **more):
    """The device to which a link has moved the seat."""
    device = person.stranger()
    device.do("claim", secret=person.do("make_link", seat=seat, **more)["secret"])
    return device


def test_a_host_with_two_seats_may_take_the_rights_along_with_one(home):
    screen = open_table(home, HUMAN, HUMAN)
    assert (moved(screen, 1, host=True).see()["is_host"], screen.see()["is_host"]) == (True, False)


@pytest.mark.parametrize("own", [[HUMAN], [HUMAN, HUMAN]])
def test_a_host_who_comes_back_by_approval_is_the_host_also_in_the_rematch(home, own):
    lost = open_table(home, *own, OPEN)
    again = approved(lost.invite(), 1)
    assert (again.see()["is_host"], lost.see()["is_host"]) == (True, False)
    assert again.at(rematch(again)).see()["is_host"]


def test_a_host_who_takes_the_seat_back_has_the_rights_back(home):
    host = open_table(home, HUMAN, OPEN)
    impostor = approved(host.invite(), 1)
    host.do("come_back", seat=1)
    assert (host.see()["is_host"], impostor.see()["is_host"]) == (True, False)


def test_a_program_with_no_seat_stays_the_host(home):
    program = open_table(home, OPEN, OPEN)
    first, _ = program.invite(), program.invite()
    assert not moved(first, 1).see()["is_host"]
    assert program.at(rematch(program)).see()["is_host"]


def test_a_code_stays_with_a_seat_that_moves_also_in_rematches(home):
    host, guest = pair(home)
    code = guest.do("seat_code")["code"]
    tablet = moved(moved(guest, 2), 2)
    assert tablet.do("seat_code")["code"] == code
    assert host.stranger().do("enter_code", code=code)["seat"] == 2
    third = rematch(host.at(rematch(host)))
    home.restart()
    assert tablet.at(third).do("seat_code")["code"] == code
    assert host.at(third).stranger().do("enter_code", code=code)["seat"] == 2
    assert (guest.at(third).see()["holds"], len(guest.do("my_tables")["tables"])) == ([], 1)


def test_a_seat_that_leaves_a_shared_screen_gets_a_code_of_its_own(home):
    screen = open_table(home, HUMAN, HUMAN)
    codes = [screen.do("seat_code")["code"], moved(screen, 2).do("seat_code")["code"]]
    for seat, code in enumerate(codes, start=1):
        other = screen.stranger()
        other.do("enter_code", code=code)
        assert other.see()["holds"] == [seat]


def test_a_code_outlasts_an_approval_and_is_not_shown_to_the_approved(home):
    host = open_table(home, HUMAN, OPEN)
    code = host.invite().do("seat_code")["code"]
    assert approved(host, 2).do("seat_code")["code"] != code
    assert host.at(rematch(host)).stranger().do("enter_code", code=code)["seat"] == 1


def test_the_code_of_someone_who_had_to_give_the_seat_back_opens_nothing(home):
    host = open_table(home, HUMAN, OPEN)
    guest = host.invite()
    code = approved(host, 2).do("seat_code")["code"]
    guest.do("come_back", seat=2)
    assert host.stranger().refused("enter_code", code=code) == "not_a_seat_code"


def test_a_link_tells_a_device_which_seats_it_has_already(home):
    host, guest = pair(home)
    secret = host.do("make_link", seat=1)["secret"]
    held = [one.do("check_link", secret=secret)["held"] for one in (guest, host.stranger())]
    assert held == [[{"seat": 2, "name": "Guest", "look": 2}], []]
