"""Telling a record's title from a first action with a slip in it.

Skipping a mistyped `start` would silently drop a seat, so a doubtful line is no title.
"""

import re
from difflib import get_close_matches

from goldener_drache.rules.text import plain

_KEYWORDS = ("start", "move", "pass", "storm", "lightning", "allow", "resign")
_WIND = re.compile(r"[nsz]?[eow]|[nsz]|(north|south)?(east|west)|north|south|left|right")
_SQUEEZED_START = re.compile(r"(start)?[neswoz]{6,}(left|right)?")
_LONGEST = 1000


def is_title(line: str) -> bool:
    """Whether a first line is prose."""
    line = plain(line).lower().strip()
    if line.startswith(("[", "{")) or re.search(r'["”“]\s?\]', line) or len(line) > _LONGEST:
        return False
    line = line.partition("#")[0]
    if all(character in ".vg- 12345\t" for character in line):  # a row of a board
        return False
    if line.rstrip(": ") == "moves":  # a heading, however much it looks like `move`
        return True
    entries = re.sub(r"\{.*?\}", "", line).split(";")
    return not any(_resembles_action(entry) for entry in entries)


def _resembles_action(entry: str) -> bool:
    words = re.findall(r"[^\W\d_]+(?:['\u2019][^\W\d_]+)?", entry)
    if not words:
        return False
    first, *rest = words
    winds = sum(bool(_WIND.fullmatch(word)) for word in words)
    if (winds >= 3 and 2 * winds >= len(words)) or _SQUEEZED_START.fullmatch("".join(words)):
        return True
    keyword = get_close_matches(first, _KEYWORDS, n=1, cutoff=0.75)
    if keyword == ["start"]:
        prose = sum(len(word) > 2 and not _WIND.fullmatch(word) for word in rest)
        return prose <= winds or (first == "start" and len(rest) == 1)
    return bool(keyword) and not rest
