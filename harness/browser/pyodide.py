"""The package with its WebAssembly kernel, under Pyodide in Chromium."""

import io
import json
from contextlib import contextmanager
from zipfile import ZipFile

from app_builder import supplies
from goldener_drache.engine.wasm.build import build

SITE = "http://localhost/"  # never asked: every request is answered from `files`
START = """async () => {
    const { loadPyodide } = await import("/pyodide.mjs");
    window.python = await loadPyodide();
    for (const name of ["numpy.zip", "sources.zip"])
        python.unpackArchive(await (await fetch(name)).arrayBuffer(), "zip");
}"""
TYPES = {"html": "text/html", "mjs": "text/javascript", "wasm": "application/wasm"}


class Pyodide:
    def __init__(self, page):
        self._page = page

    def run(self, code):
        return self._page.evaluate("(code) => python.runPython(code)", code)

    def call(self, function, *arguments):
        """Call a function of the tests or benchmarks over there. Its result travels as JSON."""
        name = f"{function.__globals__['__spec__'].name}.{function.__name__}"
        code = f"import json, {name.rpartition('.')[0]}; json.dumps({name}(*{arguments!r}))"
        return json.loads(self.run(code))

    @property
    def memory(self):
        """The bytes of WebAssembly's memory, which never shrinks."""
        return self._page.evaluate("python._module.HEAPU8.length")


@contextmanager
def pyodide(browser):
    files = {path.name: path.read_bytes() for path in supplies.pyodide().iterdir()} | {
        "index.html": b"",
        "numpy.zip": supplies.wheels()["numpy"].read_bytes(),
        "sources.zip": _sources(),
    }

    def answer(route):
        name = route.request.url.removeprefix(SITE)
        route.fulfill(body=files[name], content_type=TYPES.get(name.rpartition(".")[2]))

    with browser.new_page() as page:
        page.route("**", answer)
        page.goto(f"{SITE}index.html")
        page.evaluate(START)
        yield Pyodide(page)


def _sources():
    buffer, root = io.BytesIO(), supplies.ROOT
    with ZipFile(buffer, "w") as archive:
        archive.writestr("goldener_drache/engine/wasm/kernel.wasm", build())
        for folder in (root / "src" / "goldener_drache", root / "tests", root / "benchmarks"):
            for path in folder.rglob("*"):
                if path.is_file() and not {"web", "__pycache__"} & {*path.relative_to(root).parts}:
                    archive.write(path, path.relative_to(folder.parent))
    return buffer.getvalue()
