"""One person against the computer."""

import re

from playwright.sync_api import expect

from goldener_drache.records import read_record
from harness.browser.playing import (
    START,
    play,
    play_against_the_computer,
    set_up,
    winds_in,
)
from harness.browser.visitor import PHONE

BOTH = [START, START]


def test_a_whole_game_by_clicking_then_the_record_and_a_rematch(visit):
    player = visit()
    player.press("All rivals")
    player.click(".ladder [data-level=level3]")
    player.press("Play the computer")
    set_up(player, START)
    play_against_the_computer(player)

    with player.page.expect_download() as download:
        player.press("Save as a file")
    record = read_record(download.value.path().read_bytes())
    assert record.actions[0] == START
    assert record.levels == (None, "level3")
    winner = ["Red (you)", "Ziggy"][record.winner - 1]
    expect(player.page.locator(".standings .winner .name")).to_have_text(winner)
    expect(player.page.locator(".log, .holder")).to_have_count(0)
    assert player.axe() == []

    player.press("Rematch")
    expect(player.status).to_have_text("Put your stones in order")
    expect(player.seat(2)).to_contain_text("Red (you)")
    expect(player.seat(3 - record.winner).locator(".score")).to_have_text("1")


def test_a_whole_game_by_touch_on_a_phone(visit):
    player = visit(size=PHONE, touch=True)
    player.create_table(["human", "casual", "casual"])
    set_up(player, START)

    def tap_the_board(player, action):
        assert player.misfits() == []
        target = player.page.locator(f".target[data-dragon='{action[-1]}']")
        if action != "move 1":
            play(player, action)
        else:
            step = player.settle()
            player.press(target)
            player.settle(step)

    play_against_the_computer(player, tap_the_board)
    expect(player.page.locator(".standings")).to_be_visible()
    assert player.misfits() == []


def test_a_whole_game_by_keyboard_never_loses_focus(visit):
    player = visit(settings={"level": "casual"})
    page = player.page

    def tab_to(locator):
        expect(locator).to_be_visible()
        for _ in range(30):
            if locator.evaluate("element => element === document.activeElement"):
                player.press_key("Enter")
                return
            player.press_key("Tab")
        raise AssertionError(f"the keyboard does not reach {locator}")

    def by_keys(player, action):
        assert page.evaluate("document.activeElement.closest('.stage') !== null")
        step = player.settle()
        name, _, dragon = action.partition(" ")
        if step % 3:
            player.press_key(dragon or name[0])
        else:
            tab_to(player.seat(dragon) if dragon else player.action(name))
        if player.is_asked_first(step):
            tab_to(page.get_by_role("button", name="Do it"))
        player.settle(step)

    tab_to(page.get_by_role("button", name="Play the computer"))
    tab_to(page.locator("button.slot").nth(0))
    before = winds_in(page.locator(".arranging"))
    tab_to(page.locator("button.slot").nth(2))
    assert winds_in(page.locator(".arranging"))[:3] == before[2::-1]
    tab_to(player.action("ready"))
    expect(player.status).to_contain_text("Your turn")

    player.press_key("r")
    spoken = page.locator("#announcer")
    expect(spoken).to_contain_text("Red is on e1. 9 flights to gold.")
    play_against_the_computer(player, by_keys)
    expect(spoken).to_contain_text("lands on the golden volcano and wins")
    assert page.evaluate("document.activeElement.closest('.stage') !== null")


def test_a_dragon_that_cannot_move_says_why(visit):
    player = visit()
    player.create_table(["human", "casual"], actions=["start S E N SE SW W", START])
    assert player.offered() == ["move 2", "storm"]
    player.press(player.dragon(1))
    expect(player.notice).to_have_text("That dragon cannot land: another dragon is on f1.")
    player.press(player.action("pass"), force=True)
    expect(player.notice).to_have_text("A dragon can fly, so you must move.")


def test_putting_a_rival_on_gold_asks_first(visit):
    player = visit()
    player.create_table(["human", "casual"], board="531245\n...G..", actions=BOTH)
    expect(player.page.locator(".target.gold")).to_have_attribute("data-dragon", "2")
    player.press_key("2")
    assert player.axe() == []
    player.press("Cancel")
    assert player.settle() == 2
    player.press(player.seat(2))
    player.press("Do it")
    expect(player.status).to_have_text("Ziggy wins this time")
    expect(player.page.locator(".champion")).to_be_visible()
    expect(player.page.locator(".fountain")).to_have_count(0)  # no fireworks for a loss


def test_a_double_click_acts_once_and_only_a_click_outside_closes_a_dialog(visit):
    player = visit()
    player.create_table(["human", "casual"], actions=BOTH)
    player.stop_the_clock()
    player.seat(1).dblclick(delay=60)
    assert player.settle(2) == 3
    player.page.get_by_role("button", name="Menu").dblclick()
    expect(player.page.get_by_role("dialog")).to_be_visible()
    player.page.get_by_role("heading", name="Menu").hover()
    player.page.mouse.down()
    player.page.mouse.move(1, 1)
    player.page.mouse.up()
    expect(player.page.get_by_role("dialog")).to_be_visible()
    player.page.mouse.click(1, 1)
    expect(player.page.get_by_role("dialog")).to_have_count(0)
    player.page.reload()
    assert player.settle() == 3


def test_the_stone_is_laid_flown_onto_and_freed_in_that_order(visit):
    player = visit(settings={"speed": "normal"})
    player.create_table(["human", "casual"], actions=BOTH)
    player.page.evaluate(
        """() => {
            window.seen = [];
            new MutationObserver(() => {
                const now = [
                    document.querySelector(".flourish .stone")?.dataset.wind ?? "-",
                    document.querySelector(".laid") ? "laid" : "-",
                    document.querySelector(".dragon").dataset.field,
                ].join(" ");
                if (seen.at(-1) !== now) seen.push(now);
            }).observe(document.body, { subtree: true, childList: true, attributes: true });
        }"""
    )
    play(player, "move 1")
    expect(player.page.locator(".flourish")).to_have_count(0)
    seen = [state for state in player.page.evaluate("seen") if not state.startswith("- -")]
    assert seen == ["S - e1", "- laid e1", "N - e2"]
    expect(player.page.locator(".arrow.trace")).to_have_count(1)


def test_reduced_motion_moves_nothing_across_the_page(visit):
    player = visit(settings={"speed": "fast"}, reduced_motion="reduce")
    player.create_table(["human", "casual"], actions=BOTH)
    player.page.evaluate("() => { Element.prototype.animate = () => console.error('animated') }")
    play(player, "storm")
    play(player, "move 1")
    expect(player.dragon(1)).to_have_attribute("data-field", "e2")


def test_a_plan_commits_nothing_and_shows_no_unseen_stone(visit):
    player = visit()
    player.create_table(["human", "casual"], actions=BOTH)
    player.press("Plan")
    for count, dragon in enumerate([1, 2, 1], start=1):
        player.press(player.seat(dragon))
        expect(player.page.locator(".arrow.ghost")).to_have_count(count)
    ghosts = player.page.locator(".dragon.ghost")
    assert ghosts.evaluate_all("all => all.map(ghost => ghost.dataset.field)") == ["d3", "g2"]
    assert winds_in(player.page.locator(".holder")) == ["E", "W", "N", None, "S"]
    assert player.axe() == []

    player.press("Done")
    assert player.settle() == 2
    play(player, "move 1")
    expect(player.page.locator(".arrow.ghost")).to_have_count(2)


def test_undo_takes_a_storm_back_and_out_of_the_log(visit):
    player = visit()
    player.create_table(["human", "casual"], actions=BOTH)
    step = play(player, "storm")
    expect(player.page.locator(".log")).to_contain_text("plays a storm")
    player.press("Undo")
    player.settle(step)
    expect(player.seat(1).locator(".spent")).to_have_count(0)
    expect(player.page.locator(".log")).not_to_contain_text("plays a storm")
    expect(player.status).to_have_text(re.compile("3 moves left"))


def test_going_back_a_turn_and_giving_the_game_away_ask_first(visit):
    player = visit()
    player.create_table(["human", "casual"], actions=[*BOTH, "move 1", "move 2", "allow"])
    player.press(player.page.get_by_role("button", name="Undo"))
    expect(player.page.get_by_role("dialog")).to_contain_text("counts as played with help")
    player.press("Cancel")
    player.press("Menu")
    player.press("Let the computer play for now")
    expect(player.page.get_by_role("dialog").last).to_contain_text("over at once")
    player.press("Cancel")
    player.press("Close")
    assert player.settle() == 5
    player.press("Undo")
    player.press("Go back")
    expect(player.dragon(1)).to_have_attribute("data-field", "e1")


def test_resigning_ends_a_game_of_two(visit):
    player = visit()
    player.create_table(["human", "casual"], actions=BOTH)
    player.press("Menu")
    assert player.axe() == []
    player.press("Give up")
    assert player.axe() == []
    player.press("Give up")
    expect(player.status).to_have_text("Ziggy wins!")
    expect(player.page.locator(".standings li").first).to_contain_text("Winner")


def test_the_rivals_turn_is_told_and_shown_again_until_the_player_moves(visit):
    player = visit(size=PHONE, reduced_motion="reduce")
    player.create_table(["human", "level2"], actions=[*BOTH, *["move 1"] * 3, *["move 2"] * 3])
    expect(player.page.locator(".status p")).to_have_text("Flora flew 3 steps closer.")
    expect(player.page.locator(".step.look-2")).to_have_text(["1", "2", "3"])
    expect(player.seat(2).locator(".numbers")).to_have_text("1\N{EN DASH}3")
    expect(player.seat(2).locator(".to-go")).to_contain_text("6")
    player.until("() => document.querySelector('.dragon[data-seat=\"2\"] .hat').getBBox().width")
    assert (player.misfits(), player.axe()) == ([], [])

    player.page.evaluate(
        """() => {
            const dragon = document.querySelector(".dragon[data-seat='2']");
            window.fields = [];
            const note = () => fields.push(dragon.dataset.field);
            new MutationObserver(note).observe(dragon, { attributeFilter: ["data-field"] });
        }"""
    )
    player.press_key("w")
    player.until("() => fields.length > 1")
    play(player, "storm")
    assert player.page.evaluate("fields")[:2] == ["f1", "f2"]
    expect(player.dragon(2)).to_have_attribute("data-field", "f4")
    expect(player.page.locator(".step, .again")).to_have_count(0)
