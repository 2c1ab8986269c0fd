"""The table of Totally Spies as text, drawn from a view."""

from collections.abc import Iterator

from ludocore.engine import View, gettext, listed, ngettext
from ludocore.games.totally_spies.names import card_names_in

_LABEL_WIDTH = 12


def draw(view: View) -> str:
    parts = (_missions(view), _players(view), _secrets(view), _step(view))
    return "\n\n".join(filter(None, map("\n".join, parts)))


def standing(view: View, player: str) -> str:
    """Describe a player's score and hand, as in "4 points, 5 cards"."""
    points = ngettext("{n} point", "{n} points", view["scores"][player])
    if player in view["finished"]:
        return gettext("{points}, finished", points=points)
    size = view["hand_sizes"][player]
    return ngettext("{points}, {n} card", "{points}, {n} cards", size, points=points)


def completion(number: int | str, completed: View) -> str:
    return ngettext(
        "Mission {mission} was completed by {player}, for {n} point.",
        "Mission {mission} was completed by {player}, for {n} points.",
        completed["points"],
        mission=number,
        player=completed["player"],
    )


def _missions(view: View) -> Iterator[str]:
    hand, names, edition = view.get("hand", ()), card_names_in(view), gettext(view["edition"])
    if "hand" in view:
        yield gettext("Missions ({edition}); * you hold it, > yours", edition=edition)
    else:
        yield gettext("Missions ({edition})", edition=edition)
    columns = zip(*view["missions"].values(), strict=True)
    widths = [max(len("gadget1 (99) *"), *(len(names[c]) for c in cards)) + 2 for cards in columns]
    for number, cards in view["missions"].items():
        points = sum(view["points"][card] for card in cards)
        mark = ">" if str(view.get("mission")) == number else " "
        ids = [f"{card} ({view['points'][card]}){' *' * (card in hand)}" for card in cards]
        rows = (f"{mark}{number}: {points:>2} pts", ids), ("", [names[card] for card in cards])
        for label, row in rows:
            yield f"{label:<{_LABEL_WIDTH}}{''.join(map(str.ljust, row, widths))}".rstrip()
    yield from (completion(*each) for each in sorted(view["completed"].items()))
    if not view["missions"]:
        yield gettext("All are completed.")


def _players(view: View) -> Iterator[str]:
    for player in view["places"] or view["scores"]:
        yield gettext("{player}: {standing}", player=player, standing=standing(view, player))
    if view["slots"]:
        yield gettext("Face down in slots: {slots}", slots=" ".join(map(str, view["slots"])))
    else:
        yield gettext("Face down in slots: none")


def _secrets(view: View) -> Iterator[str]:
    if "hand" not in view:
        return
    names, mission = card_names_in(view), view["mission"]
    hand = ", ".join(names[card] for card in view["hand"])
    yield gettext("Your hand: {cards}", cards=hand) if hand else gettext("Your hand: empty")
    yield (
        gettext("Your mission: {mission}", mission=mission)
        if mission
        else gettext("Your mission: none")
    )
    seen = [
        gettext("{card} in slot {slot}", card=names[card], slot=slot)
        for slot, card in view["seen"].items()
    ]
    if seen:
        yield gettext("You have seen {cards}.", cards=listed(seen))


def _step(view: View) -> Iterator[str]:
    if view["step"] == "choose":
        yield gettext("The first missions are being chosen.")
    elif view["step"] == "ask again" and view["barred"]:
        yield gettext(
            "The asker got a card from {player}, and may ask a different opponent or pass.",
            player=view["barred"],
        )
    elif view["step"] == "ask again":
        yield gettext("The asker got a card, and may ask again or pass.")
    elif view["step"] == "peek":
        yield gettext(
            "The answer for {card} was no: the asker may look at a slot or pass.",
            card=card_names_in(view)[view["asked_for"]],
        )
