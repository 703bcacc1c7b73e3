"""The installable app, served beside the API from a folder that `scripts/build-app` wrote.

The folder is read once, at the start. So it can be built again while the server runs, and the
server never hands out an app that was made for other code than its own.
"""

import base64
import gzip
import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from goldener_drache.server.launch import CannotStart
from goldener_drache.server.page import TYPES
from goldener_drache.service.about import EDITION

_HASHED = ("static-", "python/")
_COMPRESSED = ("application/gzip", "image/png")
_RANGE = re.compile(r"bytes=(\d{1,12})-(\d{1,12})")  # for any other form, the whole file will do


@dataclass(frozen=True)
class _File:
    content: bytes
    media_type: str

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


class BuiltApp:
    def __init__(self, folder: Path) -> None:
        try:
            release = json.loads((folder / "release.json").read_bytes())
            self.version: str = release["version"]
            self._files = _read(folder, release)
            self._policy = f"{release['policy']}; frame-ancestors 'none'"
        except PermissionError as error:
            raise CannotStart("app_unreadable", file=str(error.filename)) from None
        except (OSError, ValueError, LookupError, TypeError):
            raise CannotStart("no_app", folder=str(folder)) from None
        if release.get("edition") != EDITION:
            raise CannotStart("app_of_other_edition", folder=str(folder))

    def routes(self) -> list[BaseRoute]:
        hashed = [f"{start}{{rest:path}}" for start in _HASHED]
        others = [address for address in self._files if not address.startswith(_HASHED)]
        return [Route(f"/{address}", self._answer) for address in (*hashed, *others)]

    async def _answer(self, request: Request) -> Response:
        address = request.scope["path"].removeprefix("/")
        if not (file := self._files.get(address)):
            raise HTTPException(404)
        lasting = address.startswith(_HASHED)
        headers = {
            "Cache-Control": "public, max-age=31536000, immutable" if lasting else "no-cache",
            # On every file, since a worker takes its policy from its script.
            "Content-Security-Policy": self._policy,
        }
        content, status = file.content, 200
        if file.media_type not in _COMPRESSED:
            headers["Vary"] = "Accept-Encoding"
            if "gzip" in request.headers.get("accept-encoding", ""):
                content, headers["Content-Encoding"] = file.gzipped, "gzip"
        elif wanted := _RANGE.fullmatch(request.headers.get("range", "")):
            first, last = map(int, wanted.groups())
            if piece := content[first : last + 1]:
                headers["Content-Range"] = f"bytes {first}-{first + len(piece) - 1}/{len(content)}"
                content, status = piece, 206
        return Response(content, status, headers, file.media_type)


def _read(folder: Path, release: dict[str, Any]) -> dict[str, _File]:
    """Each file of the build by its address. Whatever else is in the folder is not served."""
    files = {}
    for listed in release["files"]:
        address = listed["address"] + (".packed" if listed["packed"] else "")
        content = (folder / address).read_bytes()
        if base64.b64encode(hashlib.sha256(content).digest()).decode() != listed["sha256"]:
            raise ValueError(address)
        files[address] = _File(content, "application/gzip" if listed["packed"] else listed["type"])
        unhashed = address.removeprefix(f"{release['folder']}/")
        if unhashed.startswith(("icons/", "manifest.")):
            files[unhashed] = files[address]
    page = release["page"].replace("<html ", "<html data-server ", 1)
    described = json.dumps(release | {"page": page}, separators=(",", ":")).encode()
    top = {
        "index.html": page.encode(),
        "release.json": described,
        f"{release['folder']}/release.json": described,
        "service-worker.js": (folder / "service-worker.js").read_bytes(),
    }
    files |= {name: _File(text, TYPES[PurePosixPath(name).suffix]) for name, text in top.items()}
    return files | {"": files["index.html"]}
