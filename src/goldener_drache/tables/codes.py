"""The one kind of code that people read aloud or note down: for invitations, seats and devices."""

import unicodedata

from goldener_drache.tables import tokens
from goldener_drache.tables.errors import Invalid

LENGTH = 12  # 57 bits
_ALPHABET = "0123456789ACDEFHJKMNPQRTVWXY"
_LOOK_ALIKES = str.maketrans("OILZSGBU", "0112568V")
_FORMER_LENGTH = 8  # digits, of a seat's code in earlier releases


def new() -> str:
    return made_from(tokens.new_secret())


def made_from(secret: str) -> str:
    """It tells nothing of the secret, and a part of the secret tells nothing of it."""
    number, base = int(tokens.digest(f"code {secret}"), 16), len(_ALPHABET)
    return "".join(_ALPHABET[number // base**place % base] for place in range(LENGTH))


def read(typed: str) -> str:
    """The code that was meant, whatever the case, the spaces and the letters that look alike."""
    signs = [sign for sign in unicodedata.normalize("NFKC", typed).upper() if sign.isalnum()]
    code = "".join(str(int(sign)) if sign.isdecimal() else sign for sign in signs)
    if len(code) == _FORMER_LENGTH and code.isdecimal():
        raise Invalid("former_code")
    code = code.translate(_LOOK_ALIKES)
    if len(code) != LENGTH or not {*code} <= {*_ALPHABET}:
        raise Invalid("not_a_code", length=LENGTH)
    return code
