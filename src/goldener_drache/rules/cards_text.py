"""The house rule of fewer cards as text, for a command line or a game's name."""

import re
from collections.abc import Iterable

from goldener_drache.rules.cards import CardsBySeat
from goldener_drache.rules.text import quoted


def parse_cards(texts: Iterable[str]) -> CardsBySeat:
    """Each text is like `2:1:0`: a seat, its storms and its lightning. `Game.new` checks those."""
    cards: dict[int, list[int]] = {}
    for text in texts:
        if not re.fullmatch(r"[0-9]:[0-9]:[0-9]", text):
            raise ValueError(f"cards are SEAT:STORMS:LIGHTNING, as in 2:1:0, not '{quoted(text)}'")
        seat, *hand = map(int, text.split(":"))
        if seat in cards:
            raise ValueError(f"the cards of seat {seat} are given twice")
        cards[seat] = hand
    return {seat: tuple(hand) for seat, hand in cards.items()}
