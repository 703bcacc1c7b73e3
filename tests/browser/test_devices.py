"""A device each: invitations, coming back, and tables that do not hang."""

import re

from playwright.sync_api import expect

from goldener_drache.boards import shipped_board
from tests.browser.playing import START, notation, play, scripted_game, set_up, winds_in
from tests.browser.visitor import PHONE
from tests.servers import Server


def join(visit, host, name, **options):
    guest = visit(f"table/{host.table_id}", url=host.url, size=PHONE, **options)
    guest.page.get_by_label("Your name").fill(name)
    guest.press_key("Enter")
    expect(guest.page.locator("dialog")).to_have_count(0)
    return guest


def two_devices(visit, **body):
    host = visit()
    host.create_table(["Anna", "open"], **body)
    expect(host.page.get_by_role("dialog")).to_be_visible()
    guest = join(visit, host, "Ben")
    set_up(guest, START)
    set_up(host, START)
    host.settle(1)
    return host, guest


def test_three_devices_play_through_a_reload_an_offline_spell_and_a_restart(visit, tmp_path):
    board = shipped_board("sprint")
    games = scripted_game(3, seed=0, board=board)
    actions = notation(games[-1])
    with Server(tmp_path) as server:
        host = visit(url=server.url)
        host.create_table(["Anna", "open", "open"], board=str(board))
        expect(host.page.get_by_role("dialog")).to_contain_text("drache --lan")
        assert host.page.get_by_role("textbox").input_value() == host.page.url
        assert host.axe() == []
        devices = [host, join(visit, host, "Ben"), join(visit, host, "Carla")]
        for device in devices:
            device.expects_refusals = True
        for device, start in reversed(list(zip(devices, actions, strict=False))):
            set_up(device, start)

        veto = actions.index("lightning")
        for step in range(3, len(actions)):
            game = games[step]
            device, other = devices[game.to_act - 1], devices[game.to_act % 3]
            if step == 4:
                device.page.reload()
            if step == veto:
                server.kill()
                expect(device.status).to_have_text("No connection")
                server.start()
                expect(device.status).to_have_text("Lightning, or allow?")
                expect(device.page).to_have_title(re.compile("^● Lightning"))
            if step == veto + 3:
                other.context.set_offline(True)
                expect(other.status).to_have_text("No connection")
            device.settle(step - 1)
            holder = [stone.wind for stone in game.seat(game.to_act).holder]
            assert winds_in(device.page.locator(".holder")) == holder
            play(device, actions[step])
            if step == veto + 3:
                other.context.set_offline(False)

        winner = ["Anna", "Ben", "Carla"][games[-1].winner - 1]
        for device in devices:
            expect(device.page.locator(".victory")).to_contain_text(f"{winner} wins!")
        devices[1].press("Rematch")
        for device in devices:
            expect(device.status).to_have_text("Put your stones in order")
        for device in devices:
            device.page.close()


def test_a_private_link_moves_the_seat_and_a_latecomer_watches(visit):
    host, guest = two_devices(visit)
    watcher = visit(f"table/{host.table_id}")
    assert not any(winds_in(watcher.page.locator("body")))

    guest.press("Menu")
    assert guest.misfits() == []
    guest.press("Play on another device")
    link = guest.page.get_by_role("textbox").input_value()
    tablet = visit(link.split("#/")[1])
    assert "claim" not in tablet.page.url
    expect(tablet.page.locator(".holder")).to_contain_text("Your holder")
    expect(guest.page.locator(".holder")).to_contain_text("Anna's holder")
    assert not any(winds_in(guest.page.locator(".stage")))


def test_the_host_gives_a_bot_the_seat_of_someone_who_has_gone(visit):
    host, guest = two_devices(visit)
    guest.go("")
    expect(host.seat(2)).to_contain_text("Not connected")
    host.press("Menu")
    host.press("Give the seat to the computer")
    expect(host.seat(2)).to_contain_text("Computer")
    assert winds_in(host.seat(2)) == [None] * 5

    guest.press("Resume")
    guest.press("Take the seat back")
    expect(host.notice).to_have_text("Ben is back.")


def test_the_host_is_told_when_a_bot_can_replace_a_guest_who_does_not_answer(visit):
    host, _ = two_devices(visit)
    host.expects_refusals = True
    play(host, "move 2")
    host.press("Menu")
    host.press("Give the seat to the computer")
    expect(host.notice).to_contain_text("can take over after 120 seconds")


def test_a_rematch_reaches_a_player_who_is_in_the_review(visit):
    host, guest = two_devices(visit)
    for name in ("Menu", "Resign", "Resign", "Review"):
        guest.press(name)
    expect(guest.page).to_have_url(re.compile("/replay/"))
    guest.sees("[data-reviewed]")
    host.press("Rematch")
    guest.press(guest.page.get_by_role("button", name="Join in"))
    expect(guest.page.locator(".status")).to_contain_text("Put your stones in order")


def test_a_timed_lightning_question_closes_the_menu(visit):
    host, guest = two_devices(visit, options={"lightning_seconds": 300})
    guest.press("Menu")
    host.press(host.seat(2))
    expect(guest.page.get_by_role("timer")).to_be_visible()
    expect(guest.page.locator("dialog")).to_have_count(0)


def test_a_lightning_question_runs_out(visit):
    host = visit()
    host.create_table(["Anna", "Ben"], actions=[START, START], options={"lightning_seconds": 1})
    host.press(host.seat(2))
    expect(host.dragon(2)).to_have_attribute("data-field", "f2")
    expect(host.page.locator(".log")).to_contain_text("(Time was up.)")


def test_a_lost_answer_is_asked_for_again_and_acts_once(visit):
    host, _ = two_devices(visit)
    host.expects_refusals = True

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    host.page.route("**/actions", lose_the_answer, times=1)
    assert play(host, "move 1") == 3
    expect(host.notice).to_be_empty()


def test_a_name_stays_text(visit):
    name = "<img src=x onerror=alert(1)>{name}$&"
    host = visit()
    host.create_table(["Anna", "open"])
    expect(host.page.get_by_role("dialog")).to_be_visible()
    join(visit, host, name)
    expect(host.seat(2).locator(".name")).to_have_text(name)
    expect(host.page.locator("dialog")).to_have_count(0)
    host.press("Menu")
    host.press("Log")
    expect(host.page.locator("dialog .log")).to_contain_text(f"{name} sits down.")
    expect(host.page.locator("img")).to_have_count(0)
