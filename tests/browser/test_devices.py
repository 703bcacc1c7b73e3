"""A device each: invitations, rematches, and tables that do not hang."""

import re

from playwright.sync_api import expect

from goldener_drache.boards import built_in_board
from harness.browser.base import MODULE
from harness.browser.playing import (
    START,
    join,
    notation,
    play,
    scripted_game,
    set_up,
    two_devices,
    winds_in,
)
from harness.servers import Server


def test_three_devices_play_through_a_reload_an_offline_spell_and_a_restart(visit, tmp_path):
    board = built_in_board("sprint")
    games = scripted_game(3, seed=0, board=board)
    actions = notation(games[-1])
    with Server(tmp_path) as server:
        host = visit(url=server.url)
        host.create_table(["Anna", "open", "open"], board=str(board))
        expect(host.page.get_by_role("dialog")).to_contain_text("Ask whoever started")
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
            expect(device.page.locator(".standings .winner")).to_contain_text(winner)
        devices[1].press("Rematch")
        for device in devices:
            expect(device.status).to_have_text("Put your stones in order")
        for device in devices:
            device.page.close()


def test_a_page_whose_socket_never_opens_plays_by_polling(visit):
    host = visit()
    host.create_table(["Anna", "open"])
    guest = visit()
    guest.context.add_init_script("window.WebSocket = class { close() {} }")
    guest.page.reload()
    guest.go(f"table/{host.table_id}")
    guest.press("Sit down")
    set_up(guest, START)
    set_up(host, START)
    play(host, "move 2")
    expect(guest.status).to_have_text("Lightning, or allow?")
    expect(host.seat(2)).not_to_contain_text("Not connected")


def test_set_up_is_timed_seat_by_seat(visit):
    host = visit()
    host.create_table(["Anna", "open"], options={"turn_seconds": 3600})
    guest = join(visit, host, "Ben")
    expect(host.page.get_by_role("timer")).to_be_visible()
    expect(guest.page.locator("button.slot")).to_have_count(6)
    expect(guest.page.get_by_role("timer")).to_have_count(0)
    host.press("Ready")
    expect(guest.page.get_by_role("timer")).to_be_visible()


def test_a_dragon_and_its_score_stay_with_the_player_through_a_rematch(visit):
    host = visit()
    host.create_table(["human", "open"])
    guest = join(visit, host, "")
    guest.expects_refusals = True
    guest.press("Dragon")
    assert guest.misfits() == guest.axe() == []
    guest.press("Red")
    expect(guest.notice).to_have_text("Another player has this dragon.")
    guest.press("Black")
    expect(host.seat(2).locator(".name")).to_have_text("Black")
    for name in ("Menu", "Give up", "Give up", "Rematch"):
        host.press(name)
    expect(host.seat(1).locator(".name")).to_have_text("Black")
    expect(host.seat(1).locator(".score")).to_have_text("1")
    expect(host.dragon(1).locator("use")).to_have_attribute("href", "#dragon-5")


def test_rematch_opens_another_game_if_the_first_rematch_was_deleted(visit):
    player = visit()
    player.create_table(["human", "casual"], actions=[START, START])
    first = player.table_id
    for name in ("Menu", "Give up", "Give up", "Rematch"):
        player.press(name)
    expect(player.status).to_have_text("Put your stones in order")
    deleted = player.table_id
    player.go("")
    player.evaluate(
        f"async (table) => (await {MODULE}('api/transport.js')).call('delete_table', {{ table }})",
        deleted,
    )
    player.go(f"table/{first}")
    player.press("Rematch")
    expect(player.status).to_have_text("Put your stones in order")
    assert player.table_id not in (first, deleted)


def test_a_rematch_reaches_a_player_who_is_in_the_review(visit):
    host, guest = two_devices(visit)
    for name in ("Menu", "Give up", "Give up", "Replay"):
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
    expect(host.notice).to_contain_text("(Time was up.)")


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
    host.press("All moves")
    expect(host.page.locator("dialog .log")).to_contain_text(f"{name} sits down.")
    expect(host.page.locator("img")).to_have_count(0)
