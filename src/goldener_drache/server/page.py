"""The page and its files."""

import gzip
import mimetypes
import os
from functools import lru_cache
from pathlib import Path

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import PathLike, StaticFiles
from starlette.types import Scope

FOLDER = Path(__file__).parent.parent / "web"

# Python takes these from the system, and a Windows registry may call a script text/plain.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


class _Files(StaticFiles):
    """A first visit asks for a hundred files, so each is read and compressed only once."""

    def file_response(
        self, full_path: PathLike, stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        plain = super().file_response(full_path, stat_result, scope, status_code)
        takes_gzip = "gzip" in Headers(scope=scope).get("accept-encoding", "")
        if plain.status_code != 200 or not takes_gzip:
            return plain
        headers = {name: plain.headers[name] for name in ("content-type", "etag", "last-modified")}
        headers |= {"content-encoding": "gzip", "vary": "Accept-Encoding"}
        return Response(_gzipped(Path(full_path), headers["etag"]), headers=headers)


@lru_cache(maxsize=1000)
def _gzipped(path: Path, _version: str) -> bytes:
    return gzip.compress(path.read_bytes(), mtime=0)


def routes() -> list[BaseRoute]:
    for suffix, media_type in TYPES.items():
        mimetypes.add_type(media_type, suffix)
    files = _Files(directory=FOLDER)

    async def index(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    return [Route("/", index), Mount("/static", files)]
