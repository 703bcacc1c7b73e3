"""Links that let a browser ask for all of a screen's modules at once.

Left to itself it finds them import by import, and each level costs a round trip.
"""

import posixpath
import re
from collections.abc import Iterable, Mapping

START = ["js/app/start.js", "js/main.js"]
_IMPORT = re.compile(rb'^(?:import|export) (?:[^;"]* from )?"(\.[^"]+)";', re.M)
_SCREEN = re.compile(r'code: "\./([^"]+)"')


def preloads(web: Mapping[str, bytes]) -> str:
    """The links for the start, and for each screen a template, which `main.js` puts to use."""
    start = _with_imports(web, START)
    parts = [_links(start)]
    for code in _SCREEN.findall(web["js/main.js"].decode()):
        links = _links(name for name in _with_imports(web, [f"js/{code}"]) if name not in start)
        parts.append(f'<template data-code="./{code}">{links}</template>')
    return "\n    ".join(parts)


def _with_imports(web: Mapping[str, bytes], modules: list[str]) -> list[str]:
    found = list(modules)
    for module in found:
        for path in _IMPORT.findall(web[module]):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(module), path.decode()))
            if name not in found:
                found.append(name)
    return found


def _links(modules: Iterable[str]) -> str:
    return "".join(f'<link rel="modulepreload" href="static/{name}">' for name in modules)
