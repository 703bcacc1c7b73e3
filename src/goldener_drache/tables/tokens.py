"""Secrets and ids. A secret is handed out once, and only its digest is kept."""

import base64
import hashlib
import re
import secrets
from functools import lru_cache

KEY_LENGTH = 32  # the least, for an owner key
_ID = re.compile("[a-z2-7]{24}")


def new_id() -> str:
    """120 random bits, in letters that survive a chat program and a command line."""
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()


def id_from(text: str) -> str:
    """An id that every device works out alike."""
    return base64.b32encode(bytes.fromhex(digest(text))[:15]).decode().lower()


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def short(table_id: str) -> str:
    """Enough of an id for a log: `drache tables` finds the table by it, a stranger cannot."""
    return table_id[:8]


def new_secret() -> str:
    return secrets.token_urlsafe(32)


@lru_cache(maxsize=4096)
def device_id(key_digest: str) -> str:
    """Names a key in lists and in the secrets that are made for it. It opens nothing."""
    return id_from(f"device {key_digest}")


def origin(secret: str) -> str:
    """The device with whose key a secret ends: the one that it begins with, or else itself."""
    device, dot, _ = secret.partition(".")
    return device if dot and is_id(device) else device_id(digest(secret))


def digest(secret: str) -> str:
    # Secrets are long and random, so a slow or salted hash would add nothing.
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()
