"""JSON answers."""

from typing import Any

from pydantic_core import to_json
from starlette.responses import Response

from goldener_drache.tables.table import Table


class Answer(Response):
    """Routes return this, since FastAPI would copy and check a dict field by field."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return to_json(content)


def done(table: Table, **more: Any) -> Answer:
    """The answer to a command, which is on disk by now."""
    return Answer({"version": table.version, "step": table.step, **more})
