"""Several people around one screen."""

import pytest
from playwright.sync_api import expect

from harness.browser.base import poll
from harness.browser.playing import START, notation, play, scripted_game, set_up, winds_in
from harness.browser.visitor import DESKTOP, PHONE, SIDEWAYS
from tests.games import SMALL_BOARD, random_game

NAMES = ["Anna", "Ben", "Carla", "Dirk", "Emma"]
BACKGROUND = "element => getComputedStyle(element).backgroundColor"


def holders_on_screen(visitor):
    winds = winds_in(visitor.page.locator(".seats"))
    return [winds[start : start + 5] for start in range(0, len(winds), 5)]


def holders_in(view):
    return [[s.wind for s in view.seat(n).holder] for n in range(1, view.players + 1)]


def test_five_people_play_a_whole_game_with_a_storm_and_a_veto(visit):
    games = scripted_game(5, seed=43)
    actions = notation(games[-1])
    assert {"storm", "lightning"} <= set(actions)

    screen = visit("new")
    for _ in range(3):
        screen.press("Add a player")
    for number, name in enumerate(NAMES, start=1):
        screen.page.get_by_label(f"Name of player {number}").fill(name)
    screen.press("Start the game")
    for name, start in zip(NAMES, actions, strict=False):
        expect(screen.status).to_have_text(f"Hand the screen to {name}")
        assert not any(winds_in(screen.page.locator("body")))
        screen.press("Open the curtain")
        set_up(screen, start)

    for game, action in zip(games[5:], actions[5:], strict=False):
        screen.settle(len(game.history) - 1)
        assert sorted(screen.offered()) == sorted(map(str, game.legal_actions()))
        known = holders_in(game.view(None))
        known[game.mover - 1][0] = game.seat(game.mover).holder[0].wind
        assert holders_on_screen(screen) == known
        play(screen, action)
    expect(screen.status).to_have_text(f"{NAMES[games[-1].winner - 1]} wins!")


def test_a_holder_is_in_the_page_only_while_its_seat_peeks(visit):
    screen = visit()
    screen.create_table(NAMES[:2], actions=[START, "start W E N S SE SW"])
    holder, other = screen.page.locator(".holder"), screen.seat(2)
    assert winds_in(holder) == ["S", None, None, None, None]

    screen.press("Peek")
    expect(screen.action("peek")).to_have_text("Hide")
    assert winds_in(holder) == ["S", "SE", "SW", "E", "W"]
    assert winds_in(other) == [None] * 5

    play(screen, "move 2")
    expect(screen.status).to_have_text("Ben: lightning, or allow?")
    expect(screen.page.locator(".arrow.threat")).to_have_count(1)
    assert set(winds_in(screen.page.locator("body"))) == {"S", None}
    assert "west" not in screen.page.content()
    assert screen.axe() == []

    screen.press("Peek")
    expect(screen.action("peek")).to_have_text("Hide")
    assert winds_in(holder) == ["E", "N", "S", "SE", "SW"]
    screen.press_key("r")
    screen.press(screen.seat(2))
    expect(screen.notice).to_contain_text("Under the dragon: west")
    play(screen, "allow")
    assert winds_in(holder) == ["SE", None, None, None, None]
    assert "Holder: east" not in screen.page.content()


def test_a_holder_stays_secret_from_someone_who_lets_the_computer_play(visit):
    screen = visit()
    screen.create_table(NAMES[:2], actions=[START, START])
    screen.press("Menu")
    screen.press(screen.page.locator("dialog [data-seat='2']").get_by_text("Let the computer"))
    expect(screen.seat(2)).to_contain_text("Computer")
    assert winds_in(screen.page.locator(".holder")) == ["S", None, None, None, None]


def test_open_holders_need_no_curtain(visit):
    screen = visit()
    screen.create_table(NAMES[:2], options={"open_holders": True})
    for _ in range(2):
        expect(screen.page.locator("button.slot")).to_have_count(6)
        step = screen.settle()
        screen.action("ready").focus()
        screen.press_key("Enter")
        screen.settle(step)
    assert all(winds_in(screen.page.locator(".seats")))


def test_without_the_memory_aid_a_played_stone_is_hidden_again(visit):
    screen = visit()
    passed = ["start S N E SE SW W", START, "pass"]
    screen.create_table(NAMES[:2], actions=passed, options={"memory_aid": False})
    assert winds_in(screen.seat(1))[1:] == [None] * 4
    screen.create_table(NAMES[:2], actions=passed)
    expect(screen.seat(1).locator(".stone").last).to_have_attribute("data-wind", "N")


def test_a_standing_answer_saves_the_question(visit):
    screen = visit()
    screen.create_table(NAMES[:2], actions=[START, START])
    screen.press("Menu")
    with screen.page.expect_response("**/standing"):
        screen.page.locator("dialog [data-seat='2'] select").select_option("never")
    screen.press("Close")
    play(screen, "move 2")
    expect(screen.dragon(2)).to_have_attribute("data-field", "f2")
    expect(screen.status).to_have_text("Anna's turn: 2 moves left")


def test_putting_a_rival_on_gold_asks_first(visit):
    screen = visit()
    game = next(
        game
        for seed in range(200)
        for game in random_game(seed, 2, SMALL_BOARD)[2:-1]
        if game.mover == game.to_act == 1
        and {"pass", "move 2"} <= set(map(str, game.legal_actions()))
    )
    screen.create_table(NAMES[:2], board=str(SMALL_BOARD), actions=notation(game))
    step = screen.settle()
    screen.press(screen.seat(2))
    expect(screen.page.get_by_role("dialog")).to_contain_text("Let Ben win?")
    screen.press("Cancel")
    assert screen.settle() == step
    play(screen, "move 2")
    if "allow" in screen.offered():
        play(screen, "allow")
    expect(screen.status).to_have_text("Ben wins!")


@pytest.mark.parametrize("locale", ["en-GB", "nl-BE", "de-DE"])
def test_five_players_fit_every_window_in_every_language(visit, locale):
    actions = notation(scripted_game(5, seed=1)[-1])
    names = ["W" * 40, "Maximiliane-Charlotte", *NAMES[2:4], "M" * 40]
    screen = visit(locale=locale)
    assert screen.page.locator("html").get_attribute("lang") == locale[:2]
    for upto in (4, 5, actions.index("lightning"), len(actions) - 1):
        screen.create_table(names, actions=actions[:upto], options={"hints": True})
        if upto == 4:
            screen.resize(PHONE)
            assert screen.misfits() == []
            screen.press(screen.action("curtain"))
            expect(screen.action("ready")).to_be_visible()
        for size in (PHONE, SIDEWAYS, (390, 844), (768, 1024), (1024, 640), DESKTOP):
            screen.resize(size)
            assert (upto, size, screen.misfits()) == (upto, size, [])
            board = screen.page.locator(".arena").bounding_box()
            assert min(board["width"], board["height"]) >= 280, (upto, size)
    screen.resize(PHONE)
    screen.press_key("m")
    expect(screen.page.get_by_role("dialog")).to_contain_text(names[0])
    assert screen.misfits() == []


def test_the_curtain_closes_on_a_tab_switch_and_keeps_the_order(visit):
    screen = visit()
    screen.create_table(NAMES[:2])
    screen.press("Open the curtain")
    slots = screen.page.locator("button.slot")
    screen.press(slots.first)
    screen.press(slots.last)
    order = winds_in(screen.page.locator(".arranging"))
    screen.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    expect(screen.status).to_have_text("Hand the screen to Anna")
    assert not any(winds_in(screen.page.locator("body")))
    assert "Under the dragon" not in screen.page.content()
    screen.press("Open the curtain")
    assert winds_in(screen.page.locator(".arranging")) == order


def test_names_stay_readable_on_a_phone(visit):
    screen = visit(size=PHONE, forced_colors="active")
    names = ["Carla", "Maximiliane-Eva", "Maximiliane-Ida", "Ben", "Ben"]
    actions = notation(scripted_game(5, seed=1)[-1])
    screen.create_table(names, actions=actions[:-1])
    marks = [screen.seat(n).locator(".name").evaluate(BACKGROUND) for n in range(1, 6)]
    assert sorted(map(marks.count, marks)) == [1, 4, 4, 4, 4]  # the acting seat stands out
    play(screen, actions[-1])
    expect(screen.page.locator(".score")).to_have_count(1)
    screen.press("Rematch")
    expect(screen.page.locator(".seat .score")).to_have_count(1)
    ends = screen.page.locator(".seat .name span:last-child")
    assert sorted(ends.all_inner_texts()) == ["Ben", "Ben", "Carla", "Eva", "Ida"]
    assert ends.evaluate_all("all => all.every(end => end.scrollWidth <= end.clientWidth)")


def test_a_move_starts_before_the_answer_and_goes_back_if_it_is_refused(visit):
    screen = visit(settings={"speed": "fast"})
    screen.expects_refusals = True
    screen.create_table(NAMES[:2], actions=[START, START, "move 2"])
    flights = (
        "() => document.querySelector('.dragon[data-seat=\"2\"] .flyer').getAnimations().length"
    )
    held = []
    screen.page.route("**/actions", lambda route: held.append(route), times=1)
    screen.press("Allow")
    poll(lambda: screen.evaluate(flights) and held)
    held[0].fulfill(status=503, json={"code": "storage_down", "params": {}, "message": ""})
    expect(screen.notice).to_contain_text("cannot get at its saved games")
    assert screen.evaluate(flights) == 0
    expect(screen.dragon(2)).to_have_attribute("data-field", "f1")
    play(screen, "allow")
    expect(screen.dragon(2)).to_have_attribute("data-field", "f2")
    assert screen.evaluate(flights) == 0
