"""Text as people type it: odd spaces, comments, and a title above a file."""

import re

# What word processors, editors and East Asian keyboards make of plain characters.
_TYPOGRAPHY: dict[int, str | None] = {
    ord("\u2026"): "...",
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], " "),
    **{0xFEE0 + code: chr(code) for code in range(0x21, 0x7F)},  # full-width forms
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-"),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x1a")),
}


def plain(text: str) -> str:
    """`text` with plain spaces, hyphens, dots and digits."""
    if text.isascii() and "\x1a" not in text:
        return text
    return text.translate(_TYPOGRAPHY)


def split_lines(text: str) -> list[str]:
    """The lines as an editor numbers them, which `str.splitlines` does not."""
    return re.split(r"\r\r?\n|\r|\n", text)


def printable(text: str) -> str:
    """`text` on one line, with nothing that a terminal would obey."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(text: str, limit: int = 40) -> str:
    """A piece of input that is short and safe enough to show in a message or a terminal."""
    return printable(text[:limit]) + ("..." if len(text) > limit else "")
