"""The pieces of a record's text: tags, comments, turn numbers and actions."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from goldener_drache.records.errors import RecordError
from goldener_drache.records.escapes import unescape
from goldener_drache.records.titles import is_title
from goldener_drache.rules.text import plain, quoted, split_lines

_TEXT = r"(?:\\.|[^\\\n])*?"
_TAG = re.compile(
    # Word processors curl the quotes, each language in its own way.
    rf'\[\s*(?P<name>\w+(?:[^\S\n]\w+)?)\s*(?:"(?P<straight>{_TEXT})"|[“„](?P<curly>{_TEXT})[”“"])\s*\]'
)
_COMMENT = re.compile(r"\{((?:\\.|[^\\{}])*+)\}", re.DOTALL)
_SKIPPED = re.compile(r"(?:[\s;\ufeff]|#.*)*+")
_WORDS = re.compile(r"[^;\n#{]*")
_LINE = re.compile(r".*")
# Round and seat, as in `3.2`; or the numbering of a list, which says nothing.
_NUMBER = re.compile(r"(?:(?P<turn>[0-9]{1,9}\.[0-9])\b[.:]?|[0-9]{1,9}[.):])\s*")


class Token(NamedTuple):
    kind: Literal["tag", "comment", "turn", "action"]
    text: str
    line: int
    name: str = ""  # of a tag


def tokens(text: str) -> Iterator[Token]:
    """The pieces in their order, without a title and `#` comments."""
    text = "\n".join(split_lines(text))
    at, counted, line = _after_title(text), 0, 1
    while (at := _match(_SKIPPED, text, at).end()) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        if text[at] == "[":
            if not (found := _TAG.match(text, at)):
                rest = _match(_LINE, text, at)[0]
                raise RecordError("record_bad_tag", text=quoted(rest), line=line)
            value = unescape(found["straight"] or found["curly"] or "")
            yield Token("tag", value, line, "".join(found["name"].split()))
        elif text[at] == "{":
            if not (found := _COMMENT.match(text, at)):
                raise RecordError("record_open_comment", line=line)
            yield Token("comment", unescape(found[1]), line)
        else:
            found = _match(_WORDS, text, at)
            yield from _words(plain(found[0]).strip(), line)
        at = found.end()


def _after_title(text: str) -> int:
    first = _match(_LINE, text, _match(_SKIPPED, text, 0).end())
    return first.end() if is_title(first[0]) else 0


def _words(words: str, line: int) -> Iterator[Token]:
    if number := _NUMBER.match(words):
        words = words[number.end() :]
        if number["turn"]:
            yield Token("turn", number["turn"], line)
    if words:
        yield Token("action", words, line)


def _match(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str]:
    match = pattern.match(text, at)
    assert match, "these patterns also match the empty text"
    return match
