"""Redraws the closed hands for a bot, with routes that explain the marks on the board."""

from ludocore.engine import Guess
from ludocore.games.mib2.state import City

# An exact search for routes that explain all the marks can take minutes if an edition has long
# routes. So try this many random assignments, and keep the one that explains the most marks.
_TRIES = 30


def imagine(city: City, guess: Guess) -> None:
    if not city.closed:
        return
    marks = {p: city.marks_of(p) for p in city.players if p != guess.viewer}
    for player in marks:
        for card in city.missions[player]:
            city.marks.pop(card, None)
    unplaced = guess.unplaced(city.mission_deck, city.missions)
    # A visit to a single square is completed by its first mark, so it can explain none.
    routes = [card for card in unplaced if len(city.edition.missions[card].route) > 1]
    tries = []
    for _ in range(_TRIES):
        tries.append(_Explanation(city, guess, marks, routes))
        if not tries[-1].strays:
            break
    best = min(tries, key=lambda explanation: len(explanation.strays))
    guess.redeal(city, best.supposed)
    city.marks |= best.marks
    # Marks are public, so those that no route explains must still be stored on some card. Prefer
    # a test mission, where a mark has no effect.
    missions = city.edition.missions
    for player, square in best.strays:
        hand = city.missions[player]
        card = max(hand, key=lambda card: (not missions[card].route, city.squares_left(card)))
        city.marks[card] = (*city.marks.get(card, ()), square)


class _Explanation:
    """A random assignment of each opponent's marks to routes.

    `supposed` holds the hidden routes that each opponent is assumed to have, and `strays` holds
    the marks that fit none of their routes.
    """

    def __init__(
        self, city: City, guess: Guess, marks: dict[str, list[int]], routes: list[str]
    ) -> None:
        self.supposed: dict[str, list[str]] = {player: [] for player in marks}
        self.marks: dict[str, tuple[int, ...]] = {}
        self.strays: list[tuple[str, int]] = []
        self._city, self._guess, self._free = city, guess, routes.copy()
        for player in guess.shuffled(player for player in marks if marks[player]):
            self._explain(player, marks[player].copy())

    def _explain(self, player: str, left: list[int]) -> None:
        hands = self._city.missions
        known = hands.known(player, self._guess.viewer)
        for card in known:
            self._mark(card, left)
        for _ in range(len(hands[player]) - len(known)):
            # A route that explains several marks is much likelier than several routes.
            lots = [card for card in self._free for _ in range(len(self._on(card, left)) ** 3)]
            if lots:
                self._free.remove(card := self._guess.choice(lots))
                self.supposed[player].append(card)
                self._mark(card, left)
        self.strays += [(player, square) for square in left]

    def _on(self, card: str, left: list[int]) -> list[int]:
        return [square for square in self._city.edition.missions[card].route if square in left]

    def _mark(self, card: str, left: list[int]) -> None:
        """Move marks from `left` onto the route, but never so many that it would be complete."""
        most = len(self._city.edition.missions[card].route) - 1
        if squares := sorted(self._guess.shuffled(self._on(card, left))[:most]):
            self.marks[card] = tuple(squares)
            for square in squares:
                left.remove(square)
