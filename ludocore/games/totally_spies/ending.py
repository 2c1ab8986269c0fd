"""Says why a game of Totally Spies ended as it did."""

from collections.abc import Iterator

from ludocore.engine import View, gettext, listed, ngettext
from ludocore.games.totally_spies.flow import GOAL


def explanation(view: View) -> str:
    return " ".join(_sentences(view))


def _sentences(view: View) -> Iterator[str]:
    scores, places, winner = view["scores"], view["places"], view["winner"]
    first = places[0]
    if view["finished"]:
        yield gettext("{player} was the first to reach {goal} points.", player=first, goal=GOAL)
        yield gettext("The final order is {players}.", players=listed(places))
    elif scores[first] >= GOAL:
        yield gettext(
            "{player} has {score} points, and reaching {goal} ends the game at once.",
            player=first,
            score=scores[first],
            goal=GOAL,
        )
    else:
        yield ngettext(
            "All seven missions are completed, and the best score is {n} point.",
            "All seven missions are completed, and the best score is {n} points.",
            scores[first],
        )
    at = places.index(winner)
    if left := places[:at]:
        yield ngettext(
            "{players} left the match, so the win goes to the best of the others.",
            "{players} left the match, so the win goes to the best of the others.",
            len(left),
            players=listed(left),
        )
    tied = [player for player in places[at:] if scores[player] == scores[winner]]
    if len(tied) > 1 and winner not in view["finished"]:
        yield _tie_break(tied, view["ages"])


def _tie_break(tied: list[str], ages: dict[str, int]) -> str:
    facts = {"players": listed(tied), "winner": tied[0]}
    if ages.get(tied[0]) != ages.get(tied[1]):
        return gettext("{players} are tied, and a tie goes to the youngest: {winner}.", **facts)
    return gettext(
        "{players} are tied, and a tie goes to the youngest. "
        "Their ages do not decide, so that is {winner}, who is listed first.",
        **facts,
    )
