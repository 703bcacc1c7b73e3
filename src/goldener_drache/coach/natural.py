"""The actions that first come to mind. Whoever plays one of them has found nothing."""

from goldener_drache.bots.race import allowed, flights, lead, setback
from goldener_drache.rules.actions import ALLOW, LIGHTNING, STORM, Action
from goldener_drache.rules.game import View
from goldener_drache.rules.position import EXTRA_MOVES


def natural_actions(view: View) -> list[Action]:
    """For the viewer, who is to act: whatever gains most in the race at once.

    It is also natural to stop a push that is a setback, and to storm when gold is within the
    storm's reach.
    """
    position, seat, wind = view.position, view.viewer, view.winds[view.position.front]
    assert seat
    assert wind
    if position.turn.asked:
        return [LIGHTNING if setback(position) > 0 else ALLOW]
    actions = view.legal_actions()
    leads = {one: lead(allowed(position, one, wind), seat) for one in actions if one != STORM}
    natural = [action for action in leads if leads[action] == max(leads.values())]
    reach = view.moves_left + EXTRA_MOVES
    return natural + [STORM] * (STORM in actions and flights(position, seat) <= reach)
