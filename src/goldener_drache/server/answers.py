"""JSON on the wire."""

import json
from contextlib import suppress
from typing import Any

from starlette.responses import Response

try:
    import orjson
except ImportError:  # it has no wheel for 32-bit Windows
    orjson = None  # type: ignore[assignment]


def to_json(content: Any) -> bytes:
    if orjson:
        with suppress(TypeError):  # a refusal may quote a number past 64 bits
            return orjson.dumps(content)
    return json.dumps(content, default=vars).encode()


class Answer(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return to_json(content)
