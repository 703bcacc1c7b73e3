"""Any text on one printable line, and back."""

import re
import sys

_NAMED = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", '"': '"', "{": "{", "}": "}"}
_LETTERS = {character: letter for letter, character in _NAMED.items()}
_ESCAPE = re.compile(r'\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[nrt\\"{}])')


def escape(text: str, delimiters: str) -> str:
    """`text` as it stands between its delimiters."""
    special = "\\\n\r\t" + delimiters
    escaped = "".join(
        "\\" + _LETTERS[c] if c in special else c if c.isprintable() else _numbered(c) for c in text
    )
    # The reader drops spaces around the text.
    return re.sub(r"\A | \Z", lambda _: _numbered(" "), escaped)


def unescape(text: str) -> str:
    """The reverse. A backslash that starts no escape is itself."""
    return _ESCAPE.sub(_character, text.replace("\xa0", " ").strip())


def _numbered(character: str) -> str:
    number = ord(character)
    return f"\\u{number:04x}" if number <= 0xFFFF else f"\\U{number:08x}"


def _character(match: re.Match[str]) -> str:
    if match[1] in _NAMED:
        return _NAMED[match[1]]
    number = int(match[1][1:], 16)
    # Half of a surrogate pair could be neither stored nor sent as UTF-8.
    return "\ufffd" if number > sys.maxunicode or 0xD800 <= number <= 0xDFFF else chr(number)
