"""The two-matches test: matches that differ only in what a viewer may not know must look the same.

Two matches are played side by side. The outcomes and moves that the viewer sees are the same in
both, and the hidden ones are chosen again at random for the second match. The matches may differ
visibly only at an event whose `reveals` is true. Any other visible difference is a leak.
"""

from itertools import zip_longest
from typing import Any

from msgspec.structs import asdict

from ludocore.bots import bot
from ludocore.engine.card_backs import cards_in
from ludocore.engine.chance import new_secret
from ludocore.engine.component_events import COMPONENT_EVENTS, RuledOut
from ludocore.engine.errors import IllegalMove
from ludocore.engine.events import Event
from ludocore.engine.game import Game
from ludocore.engine.moves import Move
from ludocore.engine.notation import masked, with_outcomes
from ludocore.engine.outcomes import Outcome, outcomes_in
from ludocore.engine.position import Position, referee_of
from ludocore.engine.referee import Events, Referee, Step, events_seen_by, notation_seen_by
from ludocore.engine.rounds import SEALED
from ludocore.engine.secrecy import secret_fields
from ludocore.testing.determinization import check_determinization
from ludocore.testing.errors import (
    ALL_PLAYERS,
    SECRET_FOR_A_BOT,
    SECRET_IN_A_COMPONENT,
    SECRET_IN_A_DEDUCTION,
    SECRET_IN_AN_EVENT,
    SECRET_IN_SCORES,
    SECRET_IN_THE_CARDS,
    SECRET_IN_THE_VIEW,
    SECRET_SHOWN,
    ConformanceError,
)
from ludocore.testing.harness import WALK_LENGTHS, Harness
from ludocore.testing.viewer_chance import Diverged, Pick, ViewerChance

# For this many plies after the matches start to differ, avoid moves that would reveal the
# difference, so that more positions are compared. After that, allow such moves.
_STEERING_PLIES = 40
_ATTEMPTS = 5
_COSTLY_EVERY = 16


def check_secrecy(harness: Harness) -> int:
    """Run the test for each viewer. Return the number of plies at which a secret differed."""
    try:
        compared = _compare_for(harness, None)
    except ConformanceError as failure:
        if failure.cause.endswith(ALL_PLAYERS):
            # If a player can tell the matches apart too, then that hint would be wrong.
            for player in harness.setup.players:
                _compare_for(harness, player)
        raise
    return compared + sum(_compare_for(harness, player) for player in harness.setup.players)


def _compare_for(harness: Harness, viewer: str | None) -> int:
    compared = 0
    for plies in WALK_LENGTHS:
        harness.moves = []
        with harness.checking("secrets", "playing two matches side by side"):
            compared += _MatchPair(harness, viewer, plies == max(WALK_LENGTHS)).walk(plies)
    return compared


class _MatchPair:
    def __init__(self, harness: Harness, viewer: str | None, asks_a_bot: bool) -> None:
        self._harness, self._viewer = harness, viewer
        self._asks_a_bot = asks_a_bot
        """Whether to compare a bot's moves too, which can cost more than all the rest."""
        self._who = viewer or "a spectator"
        self._spectators_left_out = False
        for _ in range(_ATTEMPTS):
            self._one, self._other = (
                Referee(harness.game, harness.setup, new_secret(harness.seed)) for _ in range(2)
            )
            events = self._one.begin(chance := ViewerChance(harness.random, viewer))
            harness.opening = outcomes_in(events)
            try:
                twin = self._other.begin(ViewerChance(harness.random, viewer, chance.picks))
                self._compare_events(events, twin)
                break
            except Diverged:
                self._other = self._one.copy()

    def walk(self, plies: int) -> int:
        compared = since_alike = 0
        while True:
            if self._one.state == self._other.state:
                since_alike = 0
            else:
                self._compare_positions()
                compared, since_alike = compared + 1, since_alike + 1
            if self._one.ply >= plies or not self._advance(since_alike < _STEERING_PLIES):
                return compared

    def _advance(self, steering: bool) -> bool:
        """Play one move in both matches, and return false if no move is left.

        If the move legitimately reveals the difference, the second match becomes a copy of the
        first.
        """
        harness = self._harness
        for _ in range(_ATTEMPTS if steering else 1):
            if (choice := harness.random_move(self._one)) is None:
                return False
            one, chance = self._one.copy(), ViewerChance(harness.random, self._viewer)
            step = one.play(choice[1], choice[0], chance)
            written = with_outcomes(str(step.move), outcomes_in(step.events))
            harness.moves[one.ply - 1 :] = [f"{step.player}: {written}"]
            try:
                other = self._mirror_move(step, chance.picks)
                break
            except Diverged:
                other = one.copy()
        self._one, self._other = one, other
        return True

    def _mirror_move(self, step: Step, picks: list[Pick]) -> Referee:
        """Return the second match after a move that looks like `step` to the viewer."""
        other, shown = self._other.copy(), self._notation(step)
        moves = other.legal_moves(step.player)
        if shown == SEALED:
            alike = [move for move in moves if not move.anytime]
        elif shown != str(step.move):
            alike = [move for move in moves if masked(move) == shown]
        else:
            alike = [move for move in moves if move == step.move]
        if not alike:
            raise Diverged
        chance = ViewerChance(self._harness.random, self._viewer, picks)
        twin = other.play(self._harness.random.choice(alike), step.player, chance)
        self._require_equal("the text of a move", shown, self._notation(twin))
        self._compare_events(step.events, twin.events)
        return other

    def _notation(self, step: Step) -> str:
        return notation_seen_by(str(step.move), step.mask, self._viewer)

    def _compare_events(self, events: Events, twins: Events) -> None:
        players = set(self._harness.setup.players)
        if self._viewer is None and len(players) > 1:
            audiences = (event.private.to for event in events if event.private)
            self._spectators_left_out |= any(map(players.issubset, audiences))
        seen = [events_seen_by(each, self._viewer) for each in (events, twins)]
        one, other = ([e for e in each if not isinstance(e, RuledOut)] for each in seen)
        for pair in zip_longest(*seen):
            # If only the deductions differ, then nothing that was revealed can explain them.
            if pair[0] != pair[1] and one != other and any(map(_reveals, pair)):
                raise Diverged
            told = (event and event.as_dict() for event in pair)
            self._require_equal("an event", *told, cause=_why_events_differ(*pair))

    def _compare_positions(self) -> None:
        viewer, one, other = self._viewer, Position(self._one), Position(self._other)
        self._require_equal("whose turn it is", one.to_act, other.to_act)
        self._require_equal(
            "the view", one.view(viewer), other.view(viewer), cause=SECRET_IN_THE_VIEW
        )
        if viewer is None:
            scores = (self._harness.game.scores(side.state) for side in (self._one, self._other))
            self._require_equal("the scores", *scores, cause=SECRET_IN_SCORES)
        self._require_equal("the text board", one.text(viewer), other.text(viewer))
        if one.ply % _COSTLY_EVERY == 0:
            pictures = (side.svg(viewer, default=True) for side in (one, other))
            self._require_equal("the picture", *pictures)
        if viewer is None:
            return
        moves = one.legal_moves(viewer)
        self._require_equal("the legal moves", moves, other.legal_moves(viewer))
        if moves:
            for offers in zip(self._one.offers(viewer), self._other.offers(viewer), strict=True):
                self._require_equal(f'the label or parts of "{offers[0]["move"]}"', *offers)
            for text in self._illegal_moves(moves):
                refusals = (_refusal(position, text, viewer) for position in (one, other))
                self._require_equal(f'the refusal of "{text}"', *refusals)
        self._compare_determinizations(one, other, viewer)

    def _compare_determinizations(self, one: Position, other: Position, viewer: str) -> None:
        """Check that a bot is given equal positions in both matches, and chooses the same move."""
        seed = self._harness.random.getrandbits(32)
        guesses = (referee_of(side.imagine(viewer, seed=seed)) for side in (one, other))
        states = [guess.state for guess in guesses]
        by_default = type(self._harness.game).imagine is Game.imagine
        in_the_cards = by_default and cards_in(states[0]) != cards_in(states[1])
        cause = SECRET_IN_THE_CARDS if in_the_cards else SECRET_FOR_A_BOT
        self._require_equal("what a bot is given", *map(asdict, states), cause=cause)
        if viewer in one.to_act and one.ply % _COSTLY_EVERY == 0:
            check_determinization(self._harness, self._one, viewer)
            if self._asks_a_bot:
                choices = (bot("greedy", seed).choose(side, viewer) for side in (one, other))
                self._require_equal("a bot's move", *choices)

    def _illegal_moves(self, legal: list[Move[Any]]) -> list[str]:
        """Return the notation of some illegal moves, and of some with an unreadable word."""
        texts = [str(m) for m in self._harness.moves_to_try(self._one, legal, 2) if m not in legal]
        words = str(self._harness.random.choice(legal)).split()
        return texts + [" ".join([*words[:i], "~", *words[i + 1 :]]) for i in range(len(words))]

    def _require_equal(
        self, what: str, one: object, other: object, *, cause: str | None = None
    ) -> None:
        if one == other:
            return
        if isinstance(one, dict) and isinstance(other, dict):
            keys = [key for key in one | other if one.get(key) != other.get(key)]
            one, other = ({key: side.get(key) for key in keys} for side in (one, other))
        raise self._harness.failure(
            "secrets",
            f"{self._who} can tell two matches apart by {what}, though they differ only in what is "
            f"hidden: {str(one)[:200]} against {str(other)[:200]}.",
            ALL_PLAYERS if self._spectators_left_out else cause,
        )


def _reveals(event: Event[Any] | None) -> bool:
    return event is not None and event.reveals and not isinstance(event, Outcome)


def _why_events_differ(one: Event[Any] | None, other: Event[Any] | None) -> str:
    if isinstance(one, RuledOut) or isinstance(other, RuledOut):
        return SECRET_IN_A_DEDUCTION
    if isinstance(one, COMPONENT_EVENTS) or isinstance(other, COMPONENT_EVENTS):
        return SECRET_IN_A_COMPONENT
    return SECRET_SHOWN if _differ_in_a_secret(one, other) else SECRET_IN_AN_EVENT


def _differ_in_a_secret(one: Event[Any] | None, other: Event[Any] | None) -> bool:
    if one is None or type(one) is not type(other) or isinstance(one, Outcome):
        return False
    return any(getattr(one, name) != getattr(other, name) for name in secret_fields(one.__class__))


def _refusal(position: Position, text: str, player: str) -> tuple[str, str, str | None] | None:
    try:
        position.copy().play(text, player=player)
    except IllegalMove as refusal:
        return refusal.code, str(refusal), refusal.suggestion
    return None
