"""The `Hands` class: the cards that each player holds, and what the others know about them."""

from collections.abc import Container, Iterable, Mapping, Sequence, Set
from itertools import zip_longest
from typing import Any, Final, TypeVar

from ludocore.engine.clues import NO_CLUES, Clue, Clues, after_leaving, in_words
from ludocore.engine.components import Component, Holding, Moving
from ludocore.engine.errors import BrokenGame
from ludocore.engine.secrecy import EVERYONE, NOBODY, Audience, names_in, together

T = TypeVar("T")

UNKNOWN: Final = ""
"""Stands for a card that somebody does not know."""


class Hands(Component):
    """The cards that each player holds.

    `hands[player]` returns a player's cards as a tuple. It is sorted, so that the order gives
    nothing away, unless the hands are `ordered`. A view shows the cards that the viewer may see,
    and `None` for each other card. A hand may also belong to a name that is no player's, such as
    `"kitty"`. Views leave such a hand out, and the methods of `Turn` refuse it as a misspelling
    unless `give` has created it. A `Pile` is usually simpler.

    Keep the hands in the state. Pass `hands.of(player)` to `Turn.deal_cards` and `Turn.move_cards`,
    which work out who sees what. Call the methods that change the hands only in an event's `apply`.
    Their `seen_by` and `to` arguments record who will remember a card. They change no view, but a
    bot in the seat of such a player does not have to guess the card.

    Args:
        face_up: Whether everybody, including spectators, sees all the cards.
        ordered: Whether each hand keeps its cards in the order in which they came, so that a card
            can be named by its position. Everybody sees from which position a card leaves.
        hidden_from_owner: Whether each hand is seen by all the other players instead of its owner,
            as in Hanabi. Spectators see no hand, because a player could be watching as one.

    Attributes:
        face_up: Whether everybody sees all the cards.
        ordered: Whether each hand keeps its order.
        hidden_from_owner: Whether each hand is seen by the other players instead of its owner.

    Raises:
        BrokenGame: The hands are both `face_up` and `hidden_from_owner`.

    Examples:
        >>> from ludocore.engine import Hands
        >>> hands = Hands()
        >>> hands.give("ana", "queen", "ace")
        >>> hands["ana"]
        ('ace', 'queen')
        >>> hands.show("ana", "ace", to=["bo"])
        >>> hands.known("ana", "bo"), hands.known("ana", "cy")
        (('ace',), ())
    """

    __slots__ = (
        "_cards",
        "_clues",
        "_revealed",
        "_shown",
        "face_up",
        "hidden_from_owner",
        "ordered",
    )

    def __init__(
        self, *, face_up: bool = False, ordered: bool = False, hidden_from_owner: bool = False
    ) -> None:
        if face_up and hidden_from_owner:
            raise BrokenGame("Hands cannot be both `face_up` and `hidden_from_owner`.")
        self.face_up, self.ordered, self.hidden_from_owner = face_up, ordered, hidden_from_owner
        self._cards: dict[str, tuple[str, ...]] = {}
        self._shown: dict[tuple[str, str | None], tuple[str, ...]] = {}
        """Maps (holder, onlooker) to the cards known to be in that hand. `None` is everyone.

        In an ordered hand, each card is at its position, with `UNKNOWN` in the gaps.
        """
        self._clues: Mapping[str, tuple[Clues, ...]] = {}
        """The clues of each hand that has any. Copies share this dict, so it is never changed."""
        self._revealed: frozenset[str] = frozenset()
        """The holders whose known cards appear in views, because `Turn.reveal` has shown some."""

    def __getitem__(self, player: str) -> tuple[str, ...]:
        """Return a player's cards. The tuple is empty if the player holds none."""
        return self._cards.get(player, ())

    def of(self, player: str) -> Holding["Hands"]:
        """Name one hand, as a place for `Turn.move_cards` and the like.

        Args:
            player: Who holds the hand.
        """
        return Holding(self, player)

    def give(self, player: str, *cards: str, seen_by: Audience = NOBODY) -> None:
        """Add cards to a hand. In an ordered hand, they come last.

        Args:
            player: Who receives the cards.
            *cards: The names of the cards.
            seen_by: Who sees which cards they are, besides those who see the hand.
        """
        if self._clues and player in self._clues:
            self._set_clues(player, self._clues[player] + (NO_CLUES,) * len(cards))
        if self.ordered:
            self._cards[player] = self[player] + cards
            size = len(self[player])
            self._show_at(player, range(size - len(cards), size), seen_by)
            return
        self._cards[player] = tuple(sorted(self[player] + cards))
        for onlooker in self._onlookers(player, seen_by) if seen_by else ():
            known = self._shown.get((player, onlooker), ())
            self._shown[player, onlooker] = tuple(sorted(known + cards))

    def show(self, player: str, *cards: str, to: Audience) -> None:
        """Record that other players have seen cards in a hand.

        This changes what `known` returns, but it changes no view.

        Args:
            player: Who holds the cards.
            *cards: The cards that are shown. If you pass none, the whole hand is shown.
            to: Who sees the cards: some players' names, or `EVERYONE`.
        """
        if self.ordered:
            self._show_at(player, positions_of(cards or self[player], self[player]), to)
            return
        for onlooker in self._onlookers(player, to):
            known = self._shown.get((player, onlooker), ())
            self._shown[player, onlooker] = known + without(cards or self[player], known)

    def take(self, player: str, *cards: str, seen_by: Audience = EVERYONE) -> None:
        """Remove cards from a hand.

        Args:
            player: Who holds the cards.
            *cards: The names of the cards. From an ordered hand, the first copy is taken.
            seen_by: Who sees which cards leave the hand. Unless the hand is ordered, every other
                player forgets which cards they had seen in it, because any of those may be gone.

        Raises:
            ValueError: A card is not in the hand.
        """
        if self.ordered:
            self._lift_at(player, positions_of(cards, self[player]), seen_by)
            return
        hand = list(self[player])
        for card in cards:
            hand.remove(card)
        self._cards[player] = tuple(hand)
        if self._clues and (chain := self._clues.get(player)):
            in_the_open = seen_by is EVERYONE
            rest = after_leaving(chain, cards) if in_the_open else chain[len(cards) :]
            self._set_clues(player, rest)
        if self._revealed and not hand:
            self._revealed -= {player}
        if not self._shown:
            return
        if seen_by is not EVERYONE:
            for onlooker in self._onlookers(player, seen_by):
                self._shown[player, onlooker] = self.known(player, onlooker)
        for (holder, onlooker), known in list(self._shown.items()):
            if holder == player:
                saw = seen_by is EVERYONE or onlooker in names_in(seen_by)
                self._shown[holder, onlooker] = without(known, cards) if saw else ()

    def known(self, player: str, viewer: str | None) -> tuple[str, ...]:
        """Return the cards that a viewer knows for certain to be in a player's hand.

        Args:
            player: Who holds the cards.
            viewer: The name of a player, or `None` for a spectator.

        Returns:
            The cards, sorted. This is the whole hand if the viewer sees it.
        """
        if self.ordered:
            return tuple(sorted(filter(None, self._as_known(player, viewer))))
        if self._sees(player, viewer):
            return self[player]
        if not self._shown:
            return ()
        public = self._shown.get((player, None), ())
        return tuple(sorted(public + without(self._shown.get((player, viewer), ()), public)))

    def rule_out(self, player: str, cards: Iterable[str], name: str = "") -> None:
        """Record that everybody knows that a hand holds none of these cards now.

        This is what the event of `Turn.rule_out` does. It says nothing about cards that come later.

        Args:
            player: Who holds the hand.
            cards: The names of the cards.
            name: What `hints` calls these cards.

        Raises:
            BrokenGame: The hand holds one of the cards.
        """
        clue = Clue(name, frozenset(cards))
        if not clue.cards.isdisjoint(self[player]):
            raise BrokenGame("`rule_out` names a card that is there. A deduction must be true.")
        self._add_clues(player, {clue})

    def hint(self, player: str, cards: Iterable[str], name: str) -> None:
        """Record that everybody knows which cards of an ordered hand are among these cards.

        This is what the event of `Turn.hint` does.

        Args:
            player: Who holds the hand.
            cards: The names of all the cards that fit the hint.
            name: What `hints` calls these cards, such as `"red"`.

        Raises:
            BrokenGame: The hands are not ordered.
        """
        if not self.ordered:
            raise BrokenGame("A hint points at cards, so their place needs `ordered=True`.")
        fitting = frozenset(cards)
        pairs = zip(self[player], self._clues_of(player), strict=True)
        self._set_clues(player, [old | {Clue(name, fitting, c in fitting)} for c, old in pairs])

    def hints(self, player: str) -> list[list[str]]:
        """Return what everybody has been told about each card of an ordered hand.

        Args:
            player: Who holds the hand.

        Returns:
            A list of phrases for each card, such as `["red", "not 5"]`.
        """
        return [in_words(clues) for clues in self._clues_of(player)]

    def _sees(self, player: str, viewer: str | None) -> bool:
        if self.hidden_from_owner:
            return viewer is not None and viewer != player
        return self.face_up or viewer == player

    def _audience(self, player: str, players: Iterable[str]) -> Audience:
        """Return who sees a hand by its declaration."""
        return EVERYONE if self.face_up else [p for p in players if self._sees(player, p)]

    def _onlookers(self, player: str, audience: Audience) -> list[str | None]:
        if self.face_up:
            return []
        if audience is EVERYONE:
            return [None]
        return [p for p in names_in(audience) if (p == player) == self.hidden_from_owner]

    def _as_known(self, player: str, viewer: str | None) -> tuple[str, ...]:
        """Return a hand with `UNKNOWN` in place of each card that the viewer does not know."""
        hand = self[player]
        if self._sees(player, viewer):
            return hand
        if not self.ordered:
            known = self.known(player, viewer)
            return known + (UNKNOWN,) * (len(hand) - len(known))
        seen = (self._shown.get((player, onlooker), ()) for onlooker in (None, viewer))
        return tuple([a or b or UNKNOWN for _, a, b in zip_longest(hand, *seen)])

    def _show_at(self, player: str, positions: Container[int], to: Audience) -> None:
        for onlooker in self._onlookers(player, to):
            pairs = zip_longest(self[player], self._shown.get((player, onlooker), ()))
            self._shown[player, onlooker] = tuple(
                card if known or at in positions else UNKNOWN
                for at, (card, known) in enumerate(pairs)
            )

    def _clues_of(self, player: str) -> tuple[Clues, ...]:
        return self._clues.get(player) or (NO_CLUES,) * len(self[player])

    def _set_clues(self, player: str, clues: Sequence[Clues]) -> None:
        changed = {**self._clues, player: tuple(clues)}
        if self.face_up or not any(clues):
            del changed[player]
        self._clues = changed

    def _add_clues(self, player: str, new: Set[Clue]) -> None:
        self._set_clues(player, [clues | new for clues in self._clues_of(player)])

    def _lift(self, player: str, cards: Sequence[str], seen_by: Audience) -> list[Moving]:
        """Take cards from a hand without an order. Their clues are a chain, as the hand's are."""
        if seen_by is EVERYONE:
            self.take(player, *cards)
            return [Moving(card, EVERYONE) for card in cards]
        audiences: list[Audience] = [seen_by] * len(cards)
        if len(cards) == len(self[player]):  # Whoever knew a card knows that it leaves too.
            for (holder, onlooker), known in self._shown.items():
                for at in positions_of(known, cards) if holder == player else ():
                    audiences[at] = together(audiences[at], _just(onlooker))
        chain = self._clues_of(player)[-len(cards) :]
        self.take(player, *cards, seen_by=seen_by)
        return [*map(Moving, cards, audiences, chain)]

    def _lift_at(self, player: str, positions: Sequence[int], seen_by: Audience) -> list[Moving]:
        """Take cards from an ordered hand."""

        def rest(row: Sequence[T]) -> tuple[T, ...]:
            return tuple([each for at, each in enumerate(row) if at not in positions])

        hand, clues = self[player], self._clues_of(player)
        audiences = dict.fromkeys(positions, seen_by)
        for (holder, onlooker), known in list(self._shown.items()):
            if holder == player:
                self._shown[holder, onlooker] = rest(known)
                for at in positions:
                    if at < len(known) and known[at]:
                        audiences[at] = together(audiences[at], _just(onlooker))
        self._cards[player] = rest(hand)
        if player in self._clues:
            self._set_clues(player, rest(clues))
        if not self[player]:
            self._revealed -= {player}
        return [Moving(hand[at], audiences[at], clues[at]) for at in positions]

    def _lay(self, player: str, moving: Sequence[Moving]) -> None:
        """Add cards, with as much of what is known about them as this hand can keep."""
        if self.face_up:
            self.give(player, *[each.card for each in moving])
            return
        for card, seen_by, clues in moving:
            earlier = self._clues_of(player)
            self.give(player, card, seen_by=seen_by)
            if clues:
                kept = clues if self.ordered or not earlier else clues & earlier[-1]
                self._set_clues(player, (*earlier, kept))

    def _view(self, players: Iterable[str], viewer: str | None) -> dict[str, Sequence[str | None]]:
        return {
            player: self[player]
            if self._sees(player, viewer)
            else [card or None for card in self._as_known(player, viewer)]
            if player in self._revealed
            else [None] * len(self[player])
            for player in players
        }

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hands):
            return NotImplemented
        same_cards = all(self[player] == other[player] for player in self._cards | other._cards)
        return same_cards and self._clues == other._clues

    def __deepcopy__(self, memo: Any) -> "Hands":
        twin = object.__new__(Hands)
        twin._cards, twin._shown = self._cards.copy(), self._shown.copy()
        twin.face_up, twin.ordered = self.face_up, self.ordered
        twin.hidden_from_owner = self.hidden_from_owner
        twin._clues, twin._revealed = self._clues, self._revealed
        return twin

    def __repr__(self) -> str:
        return f"<Hands {self._cards}>"


def _just(onlooker: str | None) -> Audience:
    return EVERYONE if onlooker is None else (onlooker,)


def positions_of(cards: Iterable[str], row: Sequence[str]) -> list[int]:
    """Return where each card is in a row, using each copy once. Raise `ValueError` if it is not."""
    rest, positions = list(row), []
    for card in cards:
        positions.append(at := rest.index(card))
        rest[at] = UNKNOWN
    return positions


def without(cards: Iterable[str], gone: Iterable[str]) -> tuple[str, ...]:
    """Return `cards` with one copy removed for each card in `gone`, where there is one."""
    rest = list(cards)
    for card in gone:
        if card in rest:
            rest.remove(card)
    return tuple(rest)
