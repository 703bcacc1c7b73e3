from goldener_drache.tables.seating import HOST_PATIENCE_SECONDS, PATIENCE_SECONDS
from tests.service.people import HUMAN, OPEN, START, Person, kinds, open_table, pair


def test_a_second_tab_takes_no_second_seat(home):
    guest = open_table(home, HUMAN, OPEN, OPEN).invite("Kim")
    assert guest.do("join", name="Kimberly")["seat"] == 2
    assert (guest.see()["holds"], guest.seat(3)["kind"]) == ([2], "open")


def test_the_host_frees_or_fills_a_seat_until_it_has_set_up(home):
    host = open_table(home, HUMAN, OPEN, OPEN)
    ousted, stays = host.invite("Ousted"), host.invite("Stays")
    assert stays.refused("free_seat", seat=2) == "host_only"
    host.do("free_seat", seat=2)
    assert ousted.refused("read_table", seat=2) == "not_your_seat"
    assert host.refused("seat_bot", seat=2, level="genius") == "unknown_level"
    host.do("seat_bot", seat=2, level="beginner")
    stays.act(3, START)
    assert host.refused("free_seat", seat=3) == "seat_set_up"
    host.act(1, START)
    assert [seat["kind"] for seat in host.see()["seats"]] == ["human", "bot", "human"]
    assert host.refused("seat_bot", seat=2, level="random") == "seat_set_up"


def test_a_removed_guest_is_told_and_only_the_host_gives_name_and_score_back(home):
    host, guest = pair(home)
    host.do("resign", seat=1)
    table = host.do("rematch")["id"]
    host, guest = host.at(table), guest.at(table)
    host.do("free_seat", seat=1)
    told = {"name": "Guest", "how": "removed", "is_you": True, "can_return": False}
    assert (guest.seat(1)["former"], host.stranger().seat(1)["former"]) == (told, None)
    assert guest.refused("come_back", seat=1) == "not_your_seat"
    assert guest.refused("join", name="Another name") == "removed"
    host.do("come_back", seat=1)
    seat = guest.see(1)["seats"][0]
    assert (seat["name"], seat["wins"], seat["former"]) == ("Guest", 1, None)


def test_the_host_cannot_open_their_last_seat(home):
    host = open_table(home, HUMAN, HUMAN)
    host.do("free_seat", seat=1)
    assert host.refused("free_seat", seat=2) == "hosts_last_seat"


def test_a_removed_guest_cannot_take_the_seat_from_the_next_one(home):
    host = open_table(home, HUMAN, OPEN)
    ousted = host.invite("Ousted")
    host.do("free_seat", seat=2)
    host.invite("Next")
    for person in (ousted, host):
        assert person.refused("come_back", seat=2) == "not_your_seat"


def test_a_guest_whose_seat_goes_to_a_bot_before_set_up_loses_nothing(home):
    host = open_table(home, HUMAN, OPEN)
    guest = host.invite("Kim")
    host.do("seat_bot", seat=2)
    assert (host.seat(2)["name"], host.seat(2)["stand_in"]) == ("Kim", "level3")
    host.do("come_back", seat=2)
    assert len(guest.see(2)["legal_actions"]) == 720


def test_a_player_hands_the_seat_to_a_bot_and_takes_it_back(home):
    host, guest = pair(home)
    guest.do("seat_bot", seat=2, level="greedy")
    host.play("move 2")
    assert host.see()["events"][-1]["by"] == "bot"
    assert guest.refused("act", seat=2, step=4, action="allow") == "bot_playing"
    assert host.refused("come_back", seat=2) == "not_your_seat"
    guest.do("come_back", seat=2)
    host.play("move 2")
    assert guest.see(2)["legal_actions"] == ["lightning", "allow"]
    assert {"stand_in", "returned"} <= set(kinds(host.see()))


def test_the_host_replaces_someone_who_has_gone_and_never_sees_that_holder(home):
    host, guest = pair(home)
    with guest.watching():
        assert host.refused("seat_bot", seat=2) == "seat_present"
    host.do("seat_bot", seat=2)
    assert host.see()["events"][-1].items() >= {"kind": "stand_in", "by_host": True}.items()
    for use_case in ("read_table", "make_link", "suggest_start"):
        assert host.refused(use_case, seat=2) == "not_your_seat"
    assert host.stranger().refused("join", name="Host") == "table_full"
    guest.do("come_back", seat=2)


def test_an_open_page_does_not_keep_a_table_waiting_for_ever(home):
    host, guest = pair(home)
    with guest.watching(), host.watching():
        home.wait(PATIENCE_SECONDS + 1)
        assert host.refused("seat_bot", seat=2) == "seat_present"  # it waits for the host
        host.play("move 2")
        assert host.refused("seat_bot", seat=2) == "seat_present"
        home.wait(PATIENCE_SECONDS + 1)
        host.do("seat_bot", seat=2)
        home.wait(PATIENCE_SECONDS + 1)
        guest.do("seat_bot", seat=1)


def test_the_others_go_on_without_a_host_who_has_gone(home):
    host = open_table(home, HUMAN, OPEN, OPEN)
    guest = host.invite()
    guest.act(2, START)
    assert guest.refused("seat_bot", seat=1) == "host_first"
    home.wait(HOST_PATIENCE_SECONDS)
    with host.watching():
        assert guest.refused("seat_bot", seat=3) == "host_first"
    assert host.stranger().refused("seat_bot", seat=1) == "members_only"
    for seat in (3, 1):
        guest.do("seat_bot", seat=seat)
    assert guest.see()["phase"] == "play"
    assert (guest.refused("abandon"), host.refused("come_back", seat=1)) == ("host_only", None)


def test_a_page_that_has_to_poll_counts_as_connected_for_a_while(home):
    host, guest = pair(home)
    guest.see(screen=True, polling=True)
    assert host.seat(2)["connected"]
    home.wait(60)
    assert not host.seat(2)["connected"]


def test_an_owner_key_lists_its_own_games_only(home):
    host = open_table(home, HUMAN, OPEN)
    guest = host.invite("Kim")
    guest.act(2, START)
    home.wait(1)
    newer = host.do("create_table", seats=[HUMAN, HUMAN])["id"]
    first, second = host.do("my_tables")["tables"]
    assert (first["id"], second["id"]) == (newer, host.table)
    assert (second["holds"], second["is_host"], second["your_turn"]) == ([1], True, True)
    assert host.do("my_tables", before=first["updated"])["tables"] == [second]
    (listed,) = guest.do("my_tables")["tables"]
    assert (listed["holds"], listed["is_host"], listed["your_turn"]) == ([2], False, False)
    assert host.stranger().do("my_tables")["tables"] == []


def test_a_guest_drops_a_table_from_the_list_and_the_host_deletes_it(home):
    host, guest = pair(home)
    assert host.stranger().refused("delete_table") == "members_only"
    guest.do("delete_table")
    assert (guest.do("my_tables")["tables"], guest.see()["holds"]) == ([], [2])
    host.do("delete_table")
    assert (host.do("my_tables")["tables"], host.refused("read_table")) == ([], "no_such_table")


def test_a_host_with_no_seat_does_not_count_as_away(home):
    guest = open_table(home, OPEN, OPEN).invite()
    home.wait(HOST_PATIENCE_SECONDS)
    assert guest.refused("seat_bot", seat=2) == "host_first"
    home.wait(PATIENCE_SECONDS)
    guest.do("seat_bot", seat=2)


def test_a_new_name_and_hidden_numbers_reach_a_running_game(home):
    host = Person(home)
    player = host.do("add_player", name="Kim")["id"]
    host = host.at(host.do("create_table", seats=[HUMAN | {"player": player}, OPEN])["id"])
    guest = host.invite()
    for change, shown in [
        ({"name": "Sam"}, ("Sam", False)),
        ({"hide_numbers": True}, ("Sam", True)),
    ]:
        host.do("edit_player", player=player, **change)
        opened = host.see(screen=True)
        home.restart()
        assert (guest.seat(1)["name"], guest.seat(1)["hide_numbers"]) == shown
        assert host.see(screen=True)["version"] == opened["version"]


def test_a_screen_is_told_how_long_it_must_wait_to_give_a_seat_to_a_bot(home):
    def waits(person):
        return [seat.get("bot_wait") for seat in person.see(screen=True)["seats"]]

    host, guest = pair(home)
    assert (waits(host), waits(guest)) == ([0, 0], [HOST_PATIENCE_SECONDS, 0])
    assert waits(host.stranger()) == [None, None]
    with host.watching(), guest.watching():
        home.wait(PATIENCE_SECONDS - 1)
        assert (waits(host), waits(guest)) == ([0, None], [1, 0])
        assert guest.refused("seat_bot", seat=1) == "seat_present"
        home.wait(1)
        assert waits(guest) == [0, 0]
        guest.do("seat_bot", seat=1)


def test_only_the_winner_gives_up_a_card(home):
    host, guest = pair(home)
    guest.do("resign", seat=2)
    assert (guest.see()["rematch_shift"], len(host.see()["rematch_shift"])) == ([], 1)
    assert guest.refused("rematch", shift=True) == "winner_only"
    following = guest.at(host.do("rematch", shift=True)["id"])
    assert [seat["lightning"] for seat in following.see()["seats"]] == [2, 1]


def test_a_deleted_rematch_is_not_offered(home):
    host, _ = pair(home)
    host.do("abandon")
    following = host.at(host.do("rematch")["id"])
    assert (host.stranger().see()["next_table"], following.see()["rematches"]) == (
        following.table,
        1,
    )
    following.do("delete_table")
    assert host.stranger().see()["next_table"] is None
