"""A phone with the app, which is online only while its owner looks at it.

Chromium really shows each notification. What would need Google's service, or a finger on the
system's own screen, is imitated: the subscription, the icon, and the press on a notification.
"""

import json

from harness.browser.base import poll
from harness.browser.visitor import PHONE, Visitor

_SUBSCRIBING = """(given) => {
    const subscription = (key) => ({
        options: { applicationServerKey: new Uint8Array(JSON.parse(key)).buffer },
        toJSON: () => given,
        unsubscribe: async () => delete localStorage.pushKey,
    });
    if (!globalThis.PushManager) return;
    navigator.setAppBadge = async (count) => (window.badge = count);
    PushManager.prototype.getSubscription = async () =>
        localStorage.pushKey ? subscription(localStorage.pushKey) : null;
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        const key = btoa(String.fromCharCode(...applicationServerKey));
        await subscribedWith(key.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
        return subscription((localStorage.pushKey = JSON.stringify([...applicationServerKey])));
    };
}"""
_SLOW_LINE = """() => {
    const real = fetch;
    window.fetch = (url, ...more) =>
        String(url).includes("/python/") ? new Promise(() => {}) : real(url, ...more);
}"""
# Chromium forgets a notification if it is asked for them while that one is on its way.
_AWAIT_ONE = """() => {
    self.isShown = false;
    navigator.setAppBadge = async (count) => (self.badge = count);
    registration.showNotification = async (...given) => {
        await ServiceWorkerRegistration.prototype.showNotification.apply(registration, given);
        self.isShown = true;
    };
}"""
_SHOWN = """async () => (await registration.getNotifications())
    .map(({ title, body }) => ({ title, body }))"""
_PRESS = """async () => {
    const [notification] = await registration.getNotifications();
    const event = new NotificationEvent("notificationclick", { notification });
    let handled, opened = null;
    event.waitUntil = (work) => (handled = work);
    clients.openWindow = async (address) => (opened = address);
    WindowClient.prototype.focus = async () => {};
    dispatchEvent(event);
    await handled;
    return opened;
}"""


class Phone(Visitor):
    def __init__(self, browser, url, device, gets_python=True, **options):
        """While Python has not arrived the server does its work, and a visit costs far less."""
        super().__init__(browser, url, PHONE, permissions=["notifications"], **options)
        self.device = device
        self.context.expose_function(
            "subscribedWith", lambda key: setattr(device, "server_key", key)
        )
        given = json.dumps({"endpoint": device.endpoint, "keys": device.keys})
        self.context.add_init_script(f"({_SUBSCRIBING})({given})")
        if not gets_python:
            self.context.add_init_script(f"({_SLOW_LINE})()")

    def put_away(self):
        self.page.goto("about:blank")

    def notifications(self):
        """All that are shown, once what the push service has for this phone has arrived."""
        for message in self.device.take():
            self._in_worker(_AWAIT_ONE)
            self._push(message)
            poll(lambda: self._in_worker("() => self.isShown"))
        return self._in_worker(_SHOWN)

    def badge(self):
        """The number that the last push put on the icon."""
        return self._in_worker("() => self.badge")

    def press_notification(self):
        if address := self._in_worker(_PRESS):
            self.open(address)

    def _push(self, message):
        tools, found = self.context.new_cdp_session(self.page), []
        tools.on(
            "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
        )
        tools.send("ServiceWorker.enable")
        poll(lambda: tools.send("Runtime.evaluate", {"expression": "0"}) and found)
        to = {"origin": self.url, "registrationId": found[0]["registrationId"]}
        tools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(message)})
        tools.detach()

    def _in_worker(self, function):
        return self.context.service_workers[-1].evaluate(function)
