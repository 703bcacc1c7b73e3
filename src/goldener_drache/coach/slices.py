"""A review in slices, so that the page can show its first results soon."""

from collections.abc import Container, Sequence

from goldener_drache.coach.documents import ReviewSliceDocument, decision_document, rounded
from goldener_drache.coach.moments import Highlights, costliest, highlights, seat_moments
from goldener_drache.coach.review import judge, last_chances
from goldener_drache.rules.actions import parse_action
from goldener_drache.rules.game import Game
from goldener_drache.rules.sight import Sight
from goldener_drache.work import Work

SLICE_ACTIONS = 8


def review_slice(
    game: Game,
    actions: Sequence[str],
    sight: Sight,
    stood_in: Container[int] = (),
    earlier: Highlights | None = None,
) -> Work[tuple[ReviewSliceDocument, Game]]:
    """Judge the first few of the actions that follow `game`. Also gives the game after those."""
    decisions = []
    for action in map(parse_action, actions[:SLICE_ACTIONS]):
        before, game = game, game.play(action)
        if not before.position.in_setup:
            decisions.append((yield from judge(before, action, sight, stood_in)))
    goes_on = len(actions) > SLICE_ACTIONS
    last = None if goes_on else (yield from last_chances(game, sight))
    found = highlights(decisions, earlier)
    return {
        "decisions": [decision_document(decision) for decision in decisions],
        "highlights": found,
        "costliest": costliest(found),
        "seats": seat_moments(found, game.players),
        "next": len(game.position.events) if goes_on else None,
        "last_chances": rounded(last) if last else None,
    }, game
