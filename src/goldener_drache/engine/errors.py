"""Why the engine cannot run here."""

from typing import ClassVar

from goldener_drache.rules.errors import Refusal


class EngineUnavailable(Refusal):
    MESSAGES: ClassVar[dict[str, str]] = {
        "no_engine": (
            "the stronger levels, hints and reviews need Numba, which is not installed here. "
            "level1 to level3 play without it"
        ),
        "engine_failed": "the engine of the stronger levels cannot be loaded: {cause}",
    }
