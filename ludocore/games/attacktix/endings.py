"""Says why a game has ended, from a view."""

from ludocore.engine import View, gettext, gettext_noop, highest
from ludocore.games.attacktix.names import totals


def explain(view: View) -> str:
    standing = {piece["player"] for piece in view["pieces"].values() if "player" in piece}
    if view["ending"] == "flags":
        return _by_flags(view)
    if view["ending"] == "round limit":
        return _at_the_limit(view)
    if not standing:
        return gettext("The last figures fell together, so nobody has a figure standing.")
    return gettext("Only {player} still has a figure standing.", player=standing.pop())


def _by_flags(view: View) -> str:
    scores = view["scores"]
    if view["flags"] == 1:
        return gettext("{player} has brought the flag home.", player=highest(scores)[0])
    if any(piece["kind"] == "flag" for piece in view["pieces"].values()):
        message = gettext_noop(
            "The flags that are left cannot change who leads. The flag points are {points}."
        )
    else:
        message = gettext_noop("Every flag has been brought home. The flag points are {points}.")
    return gettext(message, points=totals(scores.items()))


def _at_the_limit(view: View) -> str:
    scores, teams = view["scores"], view["teams"].values()
    leaders = highest(scores)
    if len(leaders) == 1:
        message = gettext_noop("The last round is over, so the flag points decide: {points}.")
        return gettext(message, points=totals(scores.items()))
    costs = [(p, max(team["worth"] for team in teams if team["player"] == p)) for p in leaders]
    if view["flags"]:
        message = gettext_noop(
            "The last round is over and the flag points are tied, so the cost of the standing "
            "figures decides: {costs}."
        )
    else:
        message = gettext_noop(
            "The last round is over, so the cost of the standing figures decides: {costs}."
        )
    return gettext(message, costs=totals(costs))
