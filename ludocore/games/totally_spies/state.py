"""The state of a game of Totally Spies, including its secrets."""

from collections.abc import Sized
from typing import Literal, TypeAlias

from ludocore.engine import Deck, Fixed, Hands, State
from ludocore.games.totally_spies.edition import SpiesEdition, SpiesOptions

Place: TypeAlias = str | int
"""Where a card can be: a player's name for their hand, or the number of a slot."""


class Completion(Fixed):
    """Who completed a mission, and what it was worth."""

    player: str
    points: int


class Table(State, kw_only=True):
    edition: SpiesEdition
    options: SpiesOptions
    deck: Deck
    hands: Hands
    scores: dict[str, int]
    missions: dict[int, tuple[str, ...]] = {}
    completed: dict[int, Completion] = {}
    chosen: dict[str, int] = {}
    """Each player's secret mission, for as long as it is on the board."""
    slots: dict[int, str] = {}
    last_slot: int = 0
    looked: dict[str, frozenset[int]] = {}
    yet_to_choose: tuple[str, ...] = ()
    """The players who have yet to choose their first mission, before the first turn."""
    step: Literal["ask", "ask again", "peek"] = "ask"
    asked_for: str | None = None
    barred: str | None = None
    """With `different_opponent`, the opponent who has just said yes and cannot be asked next."""
    finished: tuple[str, ...] = ()
    """With `play_on`, the players who reached 32 points and stopped, in that order."""
    may_be_in: dict[str, frozenset[Place]] = {}
    """For each card in play, the places where it could be, judging only by public events."""
    may_have_chosen: dict[str, tuple[int, ...]] = {}
    """The missions that were on the board when each player was last seen to have one."""

    def youngest_first(self) -> list[str]:
        return self.options.youngest_first(self.players)

    def playing(self) -> list[str]:
        return [player for player in self.players if player not in self.finished]

    def may_be_asked_by(self, player: str) -> list[str]:
        finished, barred = self.finished, self.barred
        return [p for p in self.players if p not in (player, barred) and p not in finished]

    def places(self) -> list[str]:
        """Rank the players: first those who finished, then by points, with ties to the younger."""
        others = [player for player in self.youngest_first() if player not in self.finished]
        return [*self.finished, *sorted(others, key=lambda player: -self.scores[player])]

    def leader(self) -> str:
        """Return the best-placed player who has not resigned."""
        return next(player for player in self.places() if player not in self._resigned)

    def on_board(self) -> list[str]:
        return [card for cards in self.missions.values() for card in cards]

    def new_slots(self, cards: Sized) -> range:
        """Return the numbers of the slots that these cards would get."""
        return range(self.last_slot + 1, self.last_slot + 1 + len(cards))

    def lay_face_down(self, cards: tuple[str, ...]) -> range:
        """Put the cards in new slots, and return the numbers of those slots."""
        slots = self.new_slots(cards)
        self.slots.update(zip(slots, cards, strict=True))
        self.last_slot += len(cards)
        return slots

    def keep_openly(self, player: str, card: str) -> None:
        self.hands.give(player, card)
        self.may_be_in[card] = frozenset([player])
        self.step, self.asked_for = "ask again", None

    def seen_with_a_mission(self, player: str) -> None:
        self.may_have_chosen[player] = tuple(self.missions)
