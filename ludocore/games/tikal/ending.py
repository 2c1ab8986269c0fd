"""Says why a game of Tikal ended as it did."""

from ludocore.engine import View, listed, ngettext


def explanation(view: View) -> str:
    scores, winners = view["scores"], view["winners"]
    best = scores[winners[0]]
    others = {player: score for player, score in scores.items() if player not in winners}
    if len(winners) > 1:
        reason = ngettext(
            "After the final scoring, {players} are tied with {n} point. "
            "Tikal has no tie-break, so they share the win.",
            "After the final scoring, {players} are tied with {n} points. "
            "Tikal has no tie-break, so they share the win.",
            best,
            players=listed(winners),
        )
    else:
        reason = ngettext(
            "After the final scoring, {player} has the best score, with {n} point.",
            "After the final scoring, {player} has the best score, with {n} points.",
            best,
            player=winners[0],
        )
    if left := [player for player, score in others.items() if score >= best]:
        aside = ngettext(
            "The score of {players} does not count, because that player left the match.",
            "The scores of {players} do not count, because those players left the match.",
            len(left),
            players=listed(left),
        )
        return f"{reason} {aside}"
    return reason
