"""What the tests of the offline app share."""

from harness.browser.base import MODULE
from harness.browser.playing import notation, scripted_game

READY = "Ready to play offline"
GAME = notation(scripted_game(2, seed=1)[-1])
SET_UP = GAME[:2]
STARTED = "() => performance.getEntriesByName('python-started').length"
STORED = "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(r => r.url)"


def worker_of(visitor):
    visitor.until(STARTED)
    return visitor.page.workers[-1]


def two_people(visitor):
    visitor.create_table(["Anna", "Ben"], actions=SET_UP, options={"open_holders": True})


def call(visitor, name, **more):
    """A use case, for the table on the screen. Of a file, the text is the answer."""
    return visitor.evaluate(
        f"""async ([name, more]) => (await {MODULE}("api/transport.js"))
            .call(name, {{ table: location.hash.split("/")[2], ...more }})
            .then((answer) => answer.text instanceof Blob ? answer.text.text() : answer)""",
        [name, more],
    )


def version(visitor):
    return visitor.evaluate("() => document.documentElement.dataset.app")
