"""The steps of the house rule of fewer cards, and how a rematch may shift them."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.cards import Cards
from goldener_drache.tables.limits import CardCount
from goldener_drache.tables.parsing import Length

# From no handicap to the greatest, in the order of the figures in benchmarks/README.md.
STEPS = (Cards(2, 2), Cards(2, 1), Cards(1, 1), Cards(1, 0), Cards(0, 0))


class CardsDocument(TypedDict):
    """What a seat starts with."""

    storms: CardCount
    lightning: CardCount


EverySeatsCards = Annotated[list[CardsDocument], Length(MAX_PLAYERS)]


def cards_document(cards: Cards) -> CardsDocument:
    return {"storms": cards.storms, "lightning": cards.lightning}


def shifted(hands: Sequence[Cards], winner: int) -> dict[int, Cards]:
    """The seats whose cards change, by one step in the losers' favour. There may be none.

    If every loser lacks a card they get one back, so that the table stays near the rulebook.
    Otherwise the winner gives one up, if there is one to give.
    """
    returned = {
        seat: more
        for seat, hand in enumerate(hands, start=1)
        if seat != winner and (more := _with_more(hand))
    }
    fewer = _with_fewer(hands[winner - 1])
    return {winner: fewer} if fewer and len(returned) < len(hands) - 1 else returned


def _with_more(hand: Cards) -> Cards | None:
    return next((step for step in reversed(STEPS) if _is_less(hand, step)), None)


def _with_fewer(hand: Cards) -> Cards | None:
    return next((step for step in STEPS if _is_less(step, hand)), None)


def _is_less(one: Cards, other: Cards) -> bool:
    """A program may have chosen cards that are no step, so each kind is compared."""
    return one != other and one.storms <= other.storms and one.lightning <= other.lightning
