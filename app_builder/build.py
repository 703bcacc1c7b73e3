"""Writing the app: `python -m app_builder.build DIR`.

    index.html, release.json   the newest version, and the list of its files
    service-worker.js          the same for every version
    manifest.webmanifest, icons/   at addresses that an installed app can rely on
    static-HASH/               the page
    python/HASH/               what the worker needs

A hash in every other address means that no cache can ever mix two versions.
"""

import base64
import hashlib
import json
import os
import re
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from app_builder import python
from app_builder.notices import notices
from app_builder.preloads import preloads
from app_builder.supplies import BuildError, fingerprint, gzipped
from goldener_drache.server.addresses import page_url
from goldener_drache.service.about import EDITION

POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".zip": "application/zip",
}
# The names that a build has at its top.
OURS = re.compile(
    r"index\.html|release\.json|service-worker\.js|manifest\.webmanifest|icons|python"
)
HASH = "[0-9a-f]" * 12  # as a pattern for `glob`
MARK = "goldener-drache"
_COMMENT = re.compile(r"^ *(//.*|/\*\*([^*]|\*(?!/))*\*/)$", re.M)  # only on lines of its own
_ASIDES = re.compile(rb"^ *(/\*.*?\*/|<!--.*?-->)|^ +", re.M | re.S)  # comments and indentation


def app_files(web: Mapping[str, bytes], worker: Mapping[str, bytes]) -> dict[str, bytes]:
    """Every file of the app by its path, from those of the page and those of the worker."""
    page = {**web, "licences.txt": notices()}
    contents = [name.encode() + content for name, content in sorted({**page, **worker}.items())]
    ahead = preloads(web)
    version = fingerprint(Path(__file__).read_bytes(), (ahead + _elsewhere()).encode(), *contents)
    folder = f"static-{version}"
    index = _index(page.pop("index.html").decode(), version, ahead)
    page["manifest.webmanifest"] = page["manifest.webmanifest"].replace(b'"../"', b'"./"')
    files = {
        "service-worker.js": page.pop("js/app/service-worker.js"),
        "manifest.webmanifest": page["manifest.webmanifest"],
        **{name: content for name, content in page.items() if name.startswith("icons/")},
    }
    addresses = {name: f"python/{fingerprint(text)}/{name}" for name, text in worker.items()}
    listed = []
    for name, address in addresses.items():
        files[f"{address}.packed"] = packed = gzipped(worker[name])
        listed.append(_entry(address, worker[name], packed, late=name in python.LATE))
    for name, content in page.items():
        address = f"{folder}/{name}"
        files[address] = _slim(name, content, folder)
        late = name.endswith((".txt", ".png"))
        listed.append(_entry(address, files[address], None, late=late))
    early = [content for name, content in worker.items() if name not in python.LATE]
    starter = [page["js/app/python.js"], page["js/app/workarounds.js"]]
    snapshot = f"python/{fingerprint(*starter, *early)}/snapshot"
    release = {
        "app": MARK,
        "version": version,
        "edition": EDITION,
        "folder": folder,
        "page": index,
        "policy": POLICY,
        "python": addresses | {"snapshot": snapshot},
        "files": listed,
    }
    described = json.dumps(release, separators=(",", ":")).encode()
    # The last two make it the host's version, so they are written last.
    top = {"release.json": described, "index.html": index.encode()}
    return files | {f"{folder}/release.json": described} | top


def _index(page: str, version: str, ahead: str) -> str:
    """The server's page, with the policy that a server sends as a header, and the app's start."""
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    main = '<script type="module" src="static/js/main.js"></script>'
    boot = main.replace("main.js", "app/boot.js")
    marks = f'data-app="{version}" data-edition="{EDITION}" data-elsewhere="{_elsewhere()}"'
    changes = {
        "<html ": f"<html {marks} ",
        '<meta charset="utf-8">': f'<meta charset="utf-8">\n    {policy}',
        "static/manifest.webmanifest": "manifest.webmanifest",
        main: f"{boot}\n    {ahead}",
    }
    for old, new in changes.items():
        if page.count(old) != 1:
            raise BuildError(f"index.html must have {old} once.")
        page = page.replace(old, new)
    return _moved(page, f"static-{version}")


def _elsewhere() -> str:
    """The server to which an app that has none sends its players, if the builder names one."""
    named = os.environ.get("DRACHE_SERVER_URL", "")
    if named and not page_url(named):
        raise BuildError("DRACHE_SERVER_URL must be like https://drache.example.")
    return named.strip()


def _slim(name: str, content: bytes, folder: str) -> bytes:
    """A file of the page, without what is there only for those who read its source."""
    if name.endswith(".js"):
        return _moved(_bare(name, content.decode()), folder).encode()
    if name.endswith((".css", ".svg")):
        return _ASIDES.sub(b"", content)
    if name.endswith(".json"):
        return json.dumps(json.loads(content), ensure_ascii=False, separators=(",", ":")).encode()
    return content


def _bare(name: str, script: str) -> str:
    """Comments and indentation are a third of the download. The lines keep their numbers."""
    script = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), script)
    for number, line in enumerate(script.split("\n"), 1):
        if line.replace("\\`", "").count("`") % 2:
            raise BuildError(f"{name}, line {number}: a template literal must end on its line.")
    return re.sub("^ +", "", script, flags=re.M)


def _moved(text: str, folder: str) -> str:
    return re.sub("""(?<=["`])static/""", f"{folder}/", text)


def _entry(address: str, content: bytes, packed: bytes | None, *, late: bool) -> dict[str, object]:
    """`packed` is what is downloaded in place of `content`."""
    return {
        "address": address,
        "type": TYPES.get(PurePosixPath(address).suffix, "application/octet-stream"),
        "bytes": len(packed or content),
        "sha256": _digest(packed or content),
        **({"unpacked_sha256": _digest(content)} if packed else {}),
        "packed": bool(packed),
        "late": late,
    }


def _digest(content: bytes) -> str:
    return base64.b64encode(hashlib.sha256(content).digest()).decode()


def earlier_build(folder: Path) -> list[Path]:
    """The folders that a new build removes. Whatever was put beside them stays."""
    if not folder.exists():
        return []
    if not folder.is_dir():
        raise BuildError(f"{folder} is a file. Name a folder.")
    hashed = [*folder.glob(f"static-{HASH}"), *folder.glob(f"python/{HASH}")]
    found = [path for path in folder.iterdir() if OURS.fullmatch(path.name)] + hashed
    release = folder / "release.json"
    if found and not (release.is_file() and f'"app":"{MARK}"'.encode() in release.read_bytes()):
        raise BuildError(
            f"{found[0]} is in the way, and is not from this build. Name a new folder."
        )
    return hashed


def write(files: Mapping[str, bytes], folder: Path) -> None:
    for path in earlier_build(folder):
        shutil.rmtree(path)
    folder.mkdir(parents=True, exist_ok=True)
    # A build that is cut short must still be known as one.
    (folder / "release.json").write_text(f'{{"app":"{MARK}"}}')
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def build(folder: Path) -> int:
    """Returns the number of bytes written."""
    earlier_build(folder)  # these two refuse before the slow part
    _elsewhere()
    files = app_files(python.files_in(python.PACKAGE / "web"), python.worker_files())
    write(files, folder)
    return sum(map(len, files.values()))


if __name__ == "__main__":
    print("Building the app. This takes two minutes, and only the first time.", flush=True)
    try:
        size = build(Path(sys.argv[1]))
    except (BuildError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run it again to go on.")
    print(f"Wrote {size / 1e6:.1f} MB into {sys.argv[1]}, for a static host or drache serve --app.")
