"""Visitors who come again, with nothing stored. A used tab loads the page in half the time."""

import re
from urllib.parse import urlsplit

from harness.browser.visitor import DESKTOP, Visitor

# What may change a tab in a way that emptying it would not undo.
LASTING = re.compile("add_|clock|close|context|emulate|expose|on$|once|route|set_default|set_extra")


class Regulars:
    def __init__(self, browser, url):
        self._browser, self._url = browser, url
        self._waiting = {False: [], True: []}  # without and with touch
        self._reusable = {}  # by visitor: its attributes when it was new

    def take(self, url, size=DESKTOP, touch=False, **more):
        """Takes the arguments of `Visitor`. Any but the most usual ones need a new tab."""
        if url != self._url or more:
            return Visitor(self._browser, url, size, touch, **more)
        visitor = self._waiting[touch].pop() if self._waiting[touch] else self._new(touch)
        visitor.resize(size)
        return visitor

    def put_back(self, visitor):
        if visitor not in self._reusable:
            visitor.close()
            return
        new = self._reusable[visitor]
        vars(visitor).clear()
        vars(visitor).update(new)
        visitor.open(f"{self._url}/static/icons/icon.svg")
        visitor.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")
        visitor.tools.send(
            "Storage.clearDataForOrigin", {"origin": self._url, "storageTypes": "all"}
        )
        visitor.tools.send("Page.resetNavigationHistory")
        visitor.errors.clear()
        self._waiting[visitor.touch].append(visitor)

    def _new(self, touch):
        visitor = Visitor(self._browser, self._url, touch=touch)
        visitor.tools = visitor.context.new_cdp_session(visitor.page)

        def spend(_=None):
            self._reusable.pop(visitor, None)

        def note_address(frame):
            if urlsplit(frame.url).netloc not in ("", urlsplit(self._url).netloc):
                spend()

        visitor.page.on("framenavigated", note_address)
        visitor.context.on("page", spend)
        for watched in (visitor.page, visitor):
            _watch(watched, spend)
        self._reusable[visitor] = dict(vars(visitor))
        return visitor


def _watch(watched, tell):
    """A subclass and not a wrapper, since Playwright's `expect` asks for a page's type."""

    class Watched(type(watched)):
        def __getattribute__(self, name):
            if LASTING.match(name):
                tell()
            return super().__getattribute__(name)

    watched.__class__ = Watched
