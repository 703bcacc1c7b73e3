"""Playing at a table by hand: clicks, taps or keys on what the page shows."""

import random

from playwright.sync_api import expect

from goldener_drache import Game
from goldener_drache.bots import create_bot
from harness.browser.base import MODULE
from harness.browser.visitor import PHONE

START = "start N S SE SW E W"
PORTRAITS_DRAWN = """() => [...document.querySelectorAll("use[href*='rivals/']")]
    .filter((portrait) => portrait.ownerSVGElement.getClientRects().length)
    .map((portrait) => portrait.getBBox().width > 0).reduce((all, one) => all && one)"""


def scripted_game(players, seed, level="greedy", board=None, cards=None):
    """Every moment of a game between bots, for people to play again through the page."""
    bots = [create_bot(level, seed=seed + seat) for seat in range(players)]
    games = [Game.new(players, board, cards=cards)]
    while not (game := games[-1]).is_over:
        games.append(game.play(bots[game.to_act - 1].choose(game.view(game.to_act))))
    return games


def notation(game):
    return [str(action) for action in game.history]


def winds_in(locator):
    """The winds of the stones drawn in an element; None for a stone's back."""
    return locator.locator(".stone").evaluate_all("all => all.map(s => s.dataset.wind ?? null)")


def set_up(visitor, start):
    """Arrange the stones by swapping them, and say ready."""
    _, *wanted = start.split()
    tray = visitor.page.locator(".arranging")
    slots = tray.locator("button.slot:enabled")
    expect(slots).to_have_count(6)
    for place, wind in enumerate(wanted[:6]):
        found = winds_in(tray).index(wind)
        if found != place:
            visitor.press(slots.nth(found))
            visitor.press(slots.nth(place))
    for side in wanted[6:]:
        flip = visitor.page.get_by_role("button", name="Start: ")
        if side not in flip.inner_text():
            visitor.press(flip)
    visitor.press(visitor.action("ready"))
    expect(slots).to_have_count(0)


def add_player(visitor, name):
    """From the first screen."""
    visitor.click(".who button")
    visitor.press("Add a player")
    visitor.page.get_by_label("Name", exact=True).fill(name)
    visitor.press("Save")
    visitor.sees(".who", name)


def resign_a_match(visitor):
    """The quickest game that is rated. Returns the next rival."""
    visitor.go("")
    visitor.press("Play the computer")
    visitor.press("Ready")
    assert visitor.gets_a_turn()
    for name in "Menu", "Give up", "Give up":
        visitor.press(name)
    visitor.sees(".gains .next-rival")
    gains = visitor.page.locator(".gains").text_content()
    return gains.split()[-1]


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
    for device, seat in ((guest, 2), (host, 1)):  # without the twenty presses of `set_up`
        device.evaluate(
            f"async (args) => void await (await {MODULE}('api/transport.js')).call('act', args)",
            {"table": host.table_id, "seat": seat, "step": device.settle(), "action": START},
        )
    for device in (host, guest):
        device.settle(1)
    return host, guest


def play(visitor, action):
    """One action after set-up. Returns once the page shows its effect."""
    step = visitor.settle()
    visitor.act(action)
    if visitor.is_asked_first(step):  # the move puts a rival on gold
        visitor.press("Do it")
    return visitor.settle(step)


def play_against_the_computer(visitor, act=play):
    """Any offered action, until the game ends. The computer soon wins against such play."""
    rng = random.Random(1)
    while visitor.gets_a_turn():
        actions = visitor.offered()
        act(visitor, "pass" if "pass" in actions else rng.choice(actions))
