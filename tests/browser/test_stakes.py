"""Who a game counts for, and the questions before it is lost."""

from playwright.sync_api import expect

from harness.browser.base import MODULE
from harness.browser.playing import START, play
from harness.browser.visitor import PHONE


def ask(visitor, use_case, **args):
    call = f"async (...args) => (await {MODULE}('api/transport.js')).call(...args)"
    return visitor.evaluate(call, use_case, args)


def scores(visitor):
    """Each player's games won and played."""
    return {p["name"]: (p["won"], p["played"]) for p in ask(visitor, "my_players")["players"]}


def type_names(visitor, *names):
    for number, name in enumerate(names, start=1):
        visitor.page.get_by_label(f"Name of player {number}").fill(name)


def test_a_game_against_a_rival_is_gone_on_with_or_given_up_before_the_next(visit):
    player = visit(size=PHONE)
    player.press("Play the computer")
    player.settle()
    first = player.table_id
    player.go("")
    player.press("Play the computer")
    player.press("Ready")
    assert player.gets_a_turn()
    assert player.table_id == first

    player.go("")
    player.press("Play the computer")
    player.sees("dialog", "Giving it up counts as a loss for Red.")
    assert (player.axe(), player.misfits()) == ([], [])
    player.press("Cancel")
    player.press("Play the computer")
    player.press("Go on with that game")
    assert player.gets_a_turn()
    assert (player.table_id, scores(player)) == (first, {None: (0, 0)})

    player.go("new")
    type_names(player, "Anna")
    player.press("A rival for me")
    player.press("Start the game")
    player.press("Give it up and start a new one")
    player.sees(".seat", "Anna")
    second = player.table_id
    assert scores(player) == {"Anna": (0, 1)}
    player.page.go_back()
    player.press("Start the game")
    player.press("Ready")
    assert player.gets_a_turn()
    assert player.table_id == second

    player.go("")
    expect(player.page.locator(".games a")).to_have_text(["Go on", "Replay"])
    player.click(".games button")
    player.sees("dialog", "That counts as a loss for Anna.")
    player.press("Delete")
    expect(player.page.locator(".games a")).to_have_text(["Replay"])
    assert scores(player) == {"Anna": (0, 2)}


def test_typed_names_become_players_and_deleting_their_game_asks_who_gives_up(visit):
    home = visit("new", size=PHONE)
    home.press("Add a player")
    type_names(home, "Anna", "Ben", "Carla")
    home.page.get_by_label("Who is player 3").select_option("guest")
    home.press("Start the game")
    home.settle()
    assert scores(home) == {"Anna": (0, 0), "Ben": (0, 0)}
    table = home.table_id
    for seat in 1, 2, 3:
        ask(home, "act", table=table, seat=seat, step=0, action=START)

    home.go("")
    home.click(".games button")
    expect(home.page.locator("dialog > div > button")).to_have_text(
        ["Anna gives up", "Ben gives up", "Carla gives up", "We all give up", "Cancel"]
    )
    assert (home.axe(), home.misfits()) == ([], [])
    home.press("Ben gives up")
    expect(home.page.locator(".games")).to_have_count(0)
    assert scores(home) == {"Anna": (0, 0), "Ben": (0, 1)}


def test_a_name_typed_on_joining_names_the_unnamed_player_and_the_next_is_a_new_one(visit):
    host, phone = visit(), visit(size=PHONE)
    unnamed = ask(phone, "own_player")["id"]
    for name in "Ben", "Carla", "Dora":
        host.create_table(["Anna", "open"])
        phone.go(f"table/{host.table_id}")
        phone.page.get_by_label("Your name").fill(name)
        phone.page.get_by_label("I am a guest").set_checked(name == "Dora")
        phone.press("Sit down")
        phone.sees(".seat", name)
    players = ask(phone, "my_players")["players"]
    assert [(p["name"], p["id"] == unnamed) for p in players] == [("Ben", True), ("Carla", False)]


def test_the_table_says_what_the_first_hint_and_giving_up_cost(visit):
    player = visit(size=PHONE)
    player.press("Play the computer")
    player.press("Ready")
    assert player.gets_a_turn()
    player.sees(".seat .name", "Red (you)")
    player.press("Hint")
    player.sees("dialog", "will not raise your rating or earn a crown")
    player.press("Cancel")
    assert ask(player, "read_table", table=player.table_id)["seats"][0]["help_costs"]
    player.press("Hint")
    player.press("Yes, help me")
    player.sees(".log", "Red takes a hint")
    play(player, "storm")
    with player.page.expect_request("**/hint*"):
        player.press("Hint")

    player.press("Menu")
    player.press("Give up")
    player.sees("dialog", "That counts as a loss for Red.")
    player.press("Give up")
    player.sees(".gains .next-rival")
    assert scores(player) == {None: (0, 1)}


def test_playing_on_from_a_replay_seats_the_player_with_their_wishes(visit):
    child = visit()
    child.create_table(["Oma", "Opa"], actions=[START, START, "move 1"])
    table = child.table_id
    ask(child, "abandon", table=table)
    mia = ask(child, "add_player", name="Mia", hide_numbers=True)["id"]
    child.go(f"replay/{table}")
    child.press("Try moves")
    child.press("Play on")
    child.sees("dialog", "You play")
    child.press("Play on")
    child.sees(".seat", "Mia")
    seat = ask(child, "read_table", table=child.table_id)["seats"][0]
    assert (seat["player"], seat["hide_numbers"]) == (mia, True)
