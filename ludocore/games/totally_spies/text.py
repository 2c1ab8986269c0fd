"""The table of Totally Spies as text, drawn from a view."""

from collections.abc import Iterator

from ludocore.engine import View, counted, listed

_STEPS = {
    "choose": "The first missions are being chosen.",
    "ask again": "The asker got a card, and may ask again or pass.",
    "peek": "The answer for {asked_for} was no: the asker may look at a slot or pass.",
}


def draw(view: View) -> str:
    parts = (_missions(view), _players(view), _secrets(view), _step(view))
    return "\n\n".join(filter(None, map("\n".join, parts)))


def _missions(view: View) -> Iterator[str]:
    hand = view.get("hand", ())
    yield f"Missions ({view['edition']})" + ("; * you hold it, > yours" if "hand" in view else "")
    width = max(len(name) for name in ["gadget1 (99) *", *view["names"].values()]) + 2
    for number, cards in view["missions"].items():
        points = sum(view["points"][card] for card in cards)
        mark = ">" if str(view.get("mission")) == number else " "
        ids = [f"{card} ({view['points'][card]}){' *' * (card in hand)}" for card in cards]
        names = [view["names"][card] for card in cards]
        for label, row in ((f"{mark}{number}: {points:>2} pts", ids), ("", names)):
            yield f"{label:<12}{''.join(text.ljust(width) for text in row)}".rstrip()
    if not view["missions"]:
        yield "All are completed."


def _players(view: View) -> Iterator[str]:
    for player in view["places"] or view["scores"]:
        cards = counted(view["hand_sizes"][player], "card")
        status = "finished" if player in view["finished"] else cards
        yield f"{player}: {counted(view['scores'][player], 'point')}, {status}"
    yield f"Face down in slots: {' '.join(map(str, view['slots'])) or 'none'}"


def _secrets(view: View) -> Iterator[str]:
    if "hand" in view:
        yield f"Your hand: {' '.join(view['hand']) or 'empty'}"
        yield f"Your mission: {view['mission'] or 'none'}"
        if seen := [f"{card} in slot {slot}" for slot, card in view["seen"].items()]:
            yield f"You have seen {listed(seen)}."


def _step(view: View) -> Iterator[str]:
    if view["step"] in _STEPS:
        yield _STEPS[view["step"]].format(asked_for=view["asked_for"])
