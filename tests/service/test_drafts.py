"""A set-up that a player has arranged and not yet sent."""

from goldener_drache.tables.timers import SET_UP_GRACE_SECONDS
from tests.service.people import HUMAN, OPEN, START, open_table

OTHER = "start S N W E SW SE"


def arrange(person, seat, action, revision):
    person.do("preview_start", seat=seat, action=action, revision=revision)


def test_the_latest_draft_stands_in_whatever_order_they_arrive(home):
    host = open_table(home, HUMAN, OPEN)
    arrange(host, 1, OTHER, 2)
    arrange(host, 1, START, 1)
    home.restart()
    own = host.see(screen=True)["seats"][0]
    assert (own["draft"], own["draft_revision"], own["ready"]) == (OTHER, 2, False)


def test_a_draft_is_only_in_its_seats_own_document(home):
    screen = open_table(home, HUMAN, HUMAN, OPEN)
    guest = screen.invite()
    arrange(screen, 1, OTHER, 1)
    for document in screen.see(screen=True), screen.see(2), guest.see(3), guest.see():
        assert OTHER not in str(document | {"legal_actions": []})
    assert screen.see(1)["seats"][0]["draft"] == OTHER

    asker = screen.stranger()
    asker.do("ask_for_seat", seat=1)
    guest.do("answer_request", request=1, approve=True)
    assert asker.see(1)["seats"][0]["draft"] is None
    screen.do("come_back", seat=1)
    assert screen.see(1)["seats"][0]["draft"] == OTHER


def test_the_timer_and_a_stand_in_play_the_draft(home):
    host = open_table(home, HUMAN, OPEN, options={"turn_seconds": 30})
    guest = host.invite()
    arrange(guest, 2, OTHER, 1)
    host.do("seat_bot", seat=2)
    with host.watching():
        home.wait(32.5)  # it was sent as the clock ran out
        arrange(host, 1, OTHER, 1)
        home.wait(SET_UP_GRACE_SECONDS)
    assert (host.see(1)["seats"][0]["start"], guest.see(2)["seats"][1]["start"]) == (OTHER, OTHER)
