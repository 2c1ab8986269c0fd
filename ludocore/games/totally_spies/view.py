"""What one player, or a spectator, knows of a game of Totally Spies."""

from ludocore.engine import View
from ludocore.games.totally_spies.edition import CARDS
from ludocore.games.totally_spies.state import Table


def view_of(table: Table, viewer: str | None) -> View:
    faces = table.edition.cards
    public = {
        "edition": table.edition.name,
        "missions": table.missions,
        "completed": table.completed,
        "names": {card: faces[card].name for card in CARDS},
        "points": {card: faces[card].points for card in CARDS},
        "scores": table.scores,
        "hand_sizes": {player: len(table.hands[player]) for player in table.players},
        "slots": list(table.slots),
        # After the first round, the step must not reveal whether the player has a mission.
        "step": "over" if table.result else "choose" if table.yet_to_choose else table.step,
        "asked_for": table.asked_for,
        "different_opponent": table.options.different_opponent,
        "barred": table.barred,
        "finished": table.finished,
        "places": table.places() if table.result else None,
        "winner": table.leader() if table.result and not table.result.reason else None,
        "ages": dict(zip(table.players, table.options.ages, strict=False)),
    }
    if viewer is None:
        return public
    looked = table.looked.get(viewer, ())
    return public | {
        "viewer": viewer,
        "hand": table.hands[viewer],
        "mission": table.chosen.get(viewer),
        "seen": {slot: card for slot, card in table.slots.items() if slot in looked},
    }
