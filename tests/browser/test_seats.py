"""A seat is never lost, and nobody waits for ever for someone who has gone."""

from playwright.sync_api import expect

from harness.browser.playing import START, join, play, set_up, two_devices, winds_in
from harness.browser.visitor import PHONE


def private_link(player):
    player.press("Menu")
    player.press("Play on another device")
    link = player.page.get_by_role("textbox").input_value()
    assert player.misfits() == []
    return link.split("#/")[1]


def has_own_holder(visitor):
    expect(visitor.page.locator(".holder")).to_contain_text("Your holder")
    return all(winds_in(visitor.page.locator(".holder")))


def ask_for_bens_seat(visit, host):
    asker = visit(f"table/{host.table_id}", size=PHONE)
    asker.press("I have a seat")
    asker.press("I am Ben")
    expect(asker.page.get_by_role("dialog")).to_contain_text("You asked for Ben's seat.")
    return asker


def test_a_private_link_moves_the_seat_only_on_a_press_and_survives_a_failure(visit):
    _, guest = two_devices(visit)
    link = private_link(guest)
    tablet = visit(link, size=PHONE)
    tablet.expects_refusals = True
    assert tablet.misfits() == tablet.axe() == []
    tablet.page.route("**/claim", lambda route: route.abort(), times=1)
    tablet.press("Play here")
    expect(tablet.notice).to_contain_text("does not answer")
    assert has_own_holder(guest)

    tablet.page.reload()
    tablet.press("Play here")
    assert has_own_holder(tablet)
    assert "claim" not in tablet.page.url
    expect(guest.page.locator(".status")).to_contain_text("The seat has moved to another device.")
    assert not any(winds_in(guest.page.locator(".stage")))

    late = visit()
    late.expects_refusals = True
    late.go(link)
    expect(late.notice).to_contain_text("This link has been used")
    late.settle()
    assert not any(winds_in(late.page.locator("body")))


def test_a_host_takes_the_hosts_rights_to_another_device(visit):
    host, _ = two_devices(visit)
    phone = visit(private_link(host), size=PHONE)
    phone.sees(".card", "also becomes the table's host")
    phone.press("Play here")
    for name in ("Menu", "Stop the game for everyone", "Stop the game for everyone"):
        phone.press(name)
    expect(host.status).to_have_text("No winner")


def test_the_code_that_a_guest_was_shown_gives_the_seat_back_at_once(visit):
    host = visit()
    host.create_table(["Anna", *["casual"] * 3, "open"])
    guest = join(visit, host, "Ben")
    guest.press(guest.page.get_by_role("button", name="Code "))
    code = guest.page.locator(".code").inner_text()
    guest.press("Close")
    assert guest.misfits() == []
    set_up(guest, f"{START} left")
    set_up(host, START)

    other = visit(f"table/{host.table_id}", size=PHONE)
    other.expects_refusals = True
    other.press("I have a seat")
    assert other.misfits() == other.axe() == []
    other.page.get_by_label("Seat code").fill("1")
    other.press("Take my seat")
    expect(other.notice).to_contain_text("12 letters and digits")
    other.page.get_by_label("Seat code").fill(code)
    other.press("Take my seat")
    assert has_own_holder(other)
    expect(other.page.locator("dialog")).to_have_count(0)


def test_the_table_hands_a_seat_over_and_its_player_can_take_it_back(visit):
    host = visit(size=PHONE)
    host.create_table(["Anna", "open"])
    guest = join(visit, host, "Ben")
    guest.go("")
    expect(host.seat(2)).to_contain_text("Not connected")
    asker = ask_for_bens_seat(visit, host)
    host.press("Refuse")
    expect(asker.notice).to_have_text("The seat was not handed over.")
    asker.press("I am Ben")
    host.sees("dialog", "Only hand the seat over if you know")
    assert host.misfits() == host.axe() == []
    host.press("Hand it over")
    expect(asker.status).to_have_text("Put your stones in order")

    guest.go(f"table/{host.table_id}")
    guest.sees(".status", "handed to another browser")
    guest.press("Take the seat back")
    expect(guest.status).to_have_text("Put your stones in order")


def test_a_seat_with_secrets_is_not_handed_over_without_proof(visit):
    host, guest = two_devices(visit)
    guest.go("")
    expect(host.seat(2)).to_contain_text("Not connected")
    asker = ask_for_bens_seat(visit, host)
    host.sees("dialog", "nobody may see Ben's secret stones")
    expect(host.page.get_by_role("button", name="Hand it over")).to_have_count(0)
    host.press("Let it play")
    expect(host.seat(2)).to_contain_text("Computer")
    assert not any(winds_in(host.seat(2)) + winds_in(asker.page.locator("body")))
    expect(host.page.locator("dialog")).to_have_count(0)
    host.press("Menu")
    host.press("Someone asks for a seat")
    host.sees("dialog", "The computer is playing Ben's secret stones.")


def test_a_stand_in_is_asked_about_first_and_can_be_sent_away_by_either(visit):
    host, guest = two_devices(visit)
    guest.go("")
    host.press("Menu")
    for name in ("Give the seat to the computer", "Let it play", "Give the seat back to Ben"):
        host.press(name)
    expect(host.seat(2)).to_contain_text("Not connected")
    host.press("Give the seat to the computer")
    host.press("Let it play")
    expect(host.seat(2)).to_contain_text("Computer")
    assert winds_in(host.seat(2)) == [None] * 5

    guest.go(f"table/{host.table_id}")
    guest.press("Take the seat back")
    expect(host.notice).to_have_text("Ben is back.")


def test_the_button_shows_the_wait_for_a_guest_who_does_not_answer(visit):
    host, _ = two_devices(visit)
    play(host, "move 2")
    host.press("Menu")
    waiting = host.page.get_by_role("button", name="Give the seat to the computer (in ")
    expect(waiting).to_be_disabled()
    expect(waiting).not_to_have_text(waiting.inner_text())


def test_a_guest_plays_on_without_a_host_who_has_gone(visit):
    host, guest = two_devices(visit)
    host.go("")
    guest.sees(".status", "Anna is not connected. Use the menu to play on.")
    # The table first gives the host time to reload, and until then the button has another name.
    for name in ("Menu", "Give the seat to the computer", "Let it play", "Close"):
        guest.press(name)
    assert guest.gets_a_turn()


def test_a_private_link_warns_a_phone_that_already_plays(visit):
    host, guest = two_devices(visit)
    guest.go(private_link(host))
    guest.sees(".card", "already plays in this game, for Ben")
    assert guest.misfits() == []
    guest.press("Back to my game")
    assert has_own_holder(guest)


def test_a_guest_is_seated_although_the_answer_is_lost(visit):
    def lose_answer(route):
        route.fetch()
        route.abort()

    host = visit()
    host.create_table(["Anna", "open"])
    guest = visit(f"table/{host.table_id}")
    guest.expects_refusals = True
    guest.page.route("**/join", lose_answer, times=1)
    with guest.page.expect_response("**/join"):
        guest.press("Sit down")
    expect(guest.status).to_have_text("Put your stones in order")
    expect(guest.notice).to_be_empty()


def test_removing_a_guest_asks_first_and_can_be_taken_back(visit):
    host = visit()
    host.create_table(["Anna", "open"])
    guest = join(visit, host, "Ben")
    host.press("Menu")
    free = host.page.locator("dialog [data-seat='2']").get_by_text("Open the seat for someone else")
    host.press(free)
    host.press("Cancel")
    expect(host.seat(2)).to_contain_text("Ben")
    host.press(free)
    host.press("Open the seat")
    guest.sees(".status", "The host has opened your seat")
    expect(guest.page.locator(".actions .button")).to_have_text(["Invite"])
    host.press("Give the seat back to Ben")
    expect(guest.status).to_have_text("Put your stones in order")


def test_the_last_seat_goes_while_someone_types_and_a_second_tab_takes_none(visit):
    host = visit()
    host.create_table(["Anna", "open", "open"])
    slow, guest = (visit(f"table/{host.table_id}", size=PHONE) for _ in range(2))
    tab = guest.context.new_page()
    tab.goto(guest.page.url)
    expect(tab.get_by_role("dialog")).to_be_visible()
    guest.press("Sit down")
    expect(tab.get_by_role("dialog")).to_have_count(0)
    expect(tab.locator(".seat[data-seat='2']")).to_contain_text("Green (you)")

    slow.page.get_by_label("Your name").fill("Di")
    join(visit, host, "Carla")
    slow.sees("dialog", "no open seat any more")
    slow.press("Just watch")
    slow.sees(".status", "You are watching.")


def test_the_menu_leads_with_ones_own_seat_and_fits_a_removed_guests_long_name(visit):
    host = visit(size=PHONE)
    host.create_table(["open", "Anna"])
    join(visit, host, "W" * 40)
    host.press("Menu")
    expect(host.page.locator("dialog [data-seat]").first).to_contain_text("Anna")
    host.press(
        host.page.locator("dialog [data-seat='1']").get_by_text("Open the seat for someone else")
    )
    host.press("Open the seat")
    host.sees("dialog", f"Give the seat back to {'W' * 15}…")
    assert host.evaluate(
        """() => [...document.querySelectorAll("dialog .button")]
            .every((button) => button.scrollWidth <= button.clientWidth)"""
    )


def test_a_deleted_rematch_strands_neither_its_watcher_nor_a_spectator_of_the_last_game(visit):
    host = visit()
    host.create_table(["Anna", "casual"], actions=[START, START])
    first = host.table_id
    for name in ("Menu", "Give up", "Give up", "Rematch"):
        host.press(name)
    host.sees(".stage[data-phase='setup']")
    watcher = visit(f"table/{host.table_id}")
    watcher.expects_refusals = True
    host.go("")
    host.press(host.page.locator(".games li", has_text="Go on").get_by_label("Delete"))
    host.sees("dialog")
    host.press("Delete")
    watcher.sees("h1", "This game is gone")
    watcher.press("To your games")
    watcher.sees("button", "Play the computer")

    watcher.go(f"table/{first}")
    watcher.sees(".standings")
    expect(watcher.page.get_by_role("button", name="Next game")).to_have_count(0)
    watcher.press("I have a seat")
    expect(watcher.page.get_by_role("button", name="I am Anna")).to_have_count(0)
    watcher.sees("dialog", "In the next game you can ask")


def test_the_code_wins_back_a_seat_that_the_table_gave_to_someone_else(visit):
    host = visit()
    host.create_table(["Anna", "open"])
    guest = join(visit, host, "Ben")
    guest.press("Menu")
    guest.press("Your seat code")
    code = guest.page.locator(".code").inner_text()
    guest.go("")
    expect(host.seat(2)).to_contain_text("Not connected")
    ask_for_bens_seat(visit, host)
    host.press("Hand it over")

    ben = visit(f"table/{host.table_id}", size=PHONE)
    ben.press("I have a seat")
    ben.page.get_by_label("Seat code").fill(code)
    ben.press("Take my seat")
    expect(ben.status).to_have_text("Put your stones in order")
    expect(ben.page.locator("dialog")).to_have_count(0)
