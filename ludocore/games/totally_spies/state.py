"""The table of Totally Spies, secrets included."""

from typing import Literal

from ludocore.engine import Deck, Hands, State
from ludocore.games.totally_spies.edition import SpiesEdition, SpiesOptions


class Table(State, kw_only=True):
    edition: SpiesEdition
    options: SpiesOptions
    deck: Deck
    hands: Hands
    scores: dict[str, int]
    missions: dict[int, tuple[str, ...]] = {}
    chosen: dict[str, int] = {}
    """Each player's secret mission, for as long as it is on the board."""
    slots: dict[int, str] = {}
    last_slot: int = 0
    looked: dict[str, frozenset[int]] = {}
    yet_to_choose: tuple[str, ...] = ()
    """Before the first question, those who have not chosen a first mission."""
    step: Literal["ask", "ask again", "peek"] = "ask"
    asked_for: str | None = None
    finished: tuple[str, ...] = ()
    """With `play_on`, those who reached the goal, in order."""

    def youngest_first(self) -> list[str]:
        ages = dict(zip(self.players, self.options.ages, strict=False))
        return sorted(self.players, key=lambda player: ages.get(player, 0))

    def playing(self) -> list[str]:
        return [player for player in self.players if player not in self.finished]

    def places(self) -> list[str]:
        """Best first: those who finished, then by points, then the younger."""
        others = [player for player in self.youngest_first() if player not in self.finished]
        return [*self.finished, *sorted(others, key=lambda player: -self.scores[player])]

    def on_board(self) -> list[str]:
        return [card for cards in self.missions.values() for card in cards]

    def lay_face_down(self, cards: tuple[str, ...]) -> None:
        self.slots.update(enumerate(cards, self.last_slot + 1))
        self.last_slot += len(cards)
