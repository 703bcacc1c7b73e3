"""Why the app refuses, where a server would not."""

from typing import ClassVar

from goldener_drache.tables.errors import Conflict, Unavailable


class DeviceFailure(Unavailable):
    MESSAGES: ClassVar[dict[str, str]] = {
        "device_full": "this device is full",
        "device_refused": "the browser does not let the app read or save",
        "device_newer": "a newer version of the app has stored these games",
        "device_error": "something went wrong in the app: the browser's console says what",
    }


class NeedsServer(Conflict):
    MESSAGES: ClassVar[dict[str, str]] = {"needs_server": "play on several devices needs a server"}
