"""JSON on the wire."""

import json
from typing import Any

import orjson
from starlette.responses import Response


def to_json(content: Any) -> bytes:
    try:
        return orjson.dumps(content)
    except TypeError:  # a refusal may quote a number past 64 bits
        return json.dumps(content, default=vars).encode()


class Answer(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return to_json(content)
