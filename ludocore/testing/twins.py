"""The two-matches test: matches that differ only in what a viewer may not know look the same.

Two matches are played side by side. What the viewer sees of chance and of the moves is the same in
both; what is hidden is drawn afresh for the second. They may come apart only at an event that says
it `reveals` something. Any other difference that the viewer can notice is a leak.
"""

from collections.abc import Sequence
from itertools import zip_longest
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import asdict

from ludocore.bots import bot
from ludocore.engine.chance import new_secret
from ludocore.engine.errors import IllegalMove
from ludocore.engine.moves import Move
from ludocore.engine.notation import masked, with_outcomes
from ludocore.engine.outcomes import Outcome, Supplied, Value, outcomes_in
from ludocore.engine.position import Position, referee_of
from ludocore.engine.referee import Events, Referee, Step, events_seen_by, notation_seen_by
from ludocore.engine.secrecy import EVERYONE, Audience, names_in
from ludocore.testing.failures import SECRET_FOR_A_BOT, SECRET_IN_AN_EVENT
from ludocore.testing.guesses import try_guess
from ludocore.testing.trial import Trial

# Short walks see many different deals; the long one reaches the secrets that come late.
_WALKS = (30, 30, 30, 600)
# For so many plies a walk steers round what would reveal its difference. Then it lets that happen.
_PATIENCE = 40
_ATTEMPTS = 5
_COSTLY_EVERY = 16


def compare_twins(trial: Trial) -> int:
    """Walk for each viewer. Gives the number of plies at which a secret differed."""
    compared = 0
    for viewer in (None, *trial.setup.players):
        for plies in _WALKS:
            trial.moves = []
            with trial.blaming("secrets", "playing two matches side by side"):
                compared += _Twins(trial, viewer).walk(plies)
    return compared


class _Apart(Exception):
    """The viewer has rightly learnt which of the two matches they are in."""


class _Fall(NamedTuple):
    purpose: str
    value: Value
    seen: bool


class _Chance(Supplied):
    """Random outcomes. Given another's `falls`, it repeats those that the viewer saw."""

    def __init__(self, random: Random, viewer: str | None, like: Sequence[_Fall] = ()) -> None:
        super().__init__((), IllegalMove)
        self.falls: list[_Fall] = []
        self._random, self._viewer, self._like = random, viewer, like

    def take(self, purpose: str, choices: Sequence[Value], seen_by: Audience) -> Value:
        ahead = self._like[len(self.falls) :]
        if ahead and ahead[0].seen and ahead[0].purpose == purpose:
            value = ahead[0].value
            if value not in choices:
                raise _Apart
        else:
            needed = {fall.value for fall in ahead if fall.seen and fall.purpose == purpose}
            value = self._random.choice([c for c in choices if c not in needed] or choices)
        seen = seen_by is EVERYONE or self._viewer in names_in(seen_by)
        self.falls.append(_Fall(purpose, value, seen))
        return value


class _Twins:
    def __init__(self, trial: Trial, viewer: str | None) -> None:
        self._trial, self._viewer = trial, viewer
        self._who = viewer or "a spectator"
        for _ in range(_ATTEMPTS):
            self._one, self._other = (
                Referee(trial.game, trial.setup, new_secret(trial.seed)) for _ in range(2)
            )
            events = self._one.begin(chance := _Chance(trial.random, viewer))
            trial.opening = outcomes_in(events)
            try:
                twin = self._other.begin(_Chance(trial.random, viewer, chance.falls))
                self._compare_events(events, twin)
                break
            except _Apart:
                self._other = self._one.copy()

    def walk(self, plies: int) -> int:
        compared = since_alike = 0
        while True:
            if self._one.state == self._other.state:
                since_alike = 0
            else:
                self._compare_positions()
                compared, since_alike = compared + 1, since_alike + 1
            if self._one.ply >= plies or not self._advance(since_alike < _PATIENCE):
                return compared

    def _advance(self, steering: bool) -> bool:
        """One move in both. If that tells them apart, the second becomes a copy of the first."""
        trial = self._trial
        for _ in range(_ATTEMPTS if steering else 1):
            if (choice := trial.any_move(self._one)) is None:
                return False
            one, chance = self._one.copy(), _Chance(trial.random, self._viewer)
            step = one.play(choice[1], choice[0], chance)
            written = with_outcomes(str(step.move), outcomes_in(step.events))
            trial.moves[one.ply - 1 :] = [f"{step.player}: {written}"]
            try:
                other = self._follow(step, chance.falls)
                break
            except _Apart:
                other = one.copy()
        self._one, self._other = one, other
        return True

    def _follow(self, step: Step, falls: list[_Fall]) -> Referee:
        """The second match after a move that looks like `step` to the viewer."""
        other, shown = self._other.copy(), self._notation(step)
        hidden = shown != str(step.move)
        alike = [
            move
            for move in other.legal_moves(step.player)
            if (masked(move) == shown if hidden else move == step.move)
        ]
        if not alike:
            raise _Apart
        chance = _Chance(self._trial.random, self._viewer, falls)
        twin = other.play(self._trial.random.choice(alike), step.player, chance)
        self._require_equal("the text of a move", shown, self._notation(twin))
        self._compare_events(step.events, twin.events)
        return other

    def _notation(self, step: Step) -> str:
        return notation_seen_by(str(step.move), step.mask, self._viewer)

    def _compare_events(self, events: Events, twins: Events) -> None:
        for pair in zip_longest(*(events_seen_by(e, self._viewer) for e in (events, twins))):
            if pair[0] != pair[1] and any(
                event and event.reveals and not isinstance(event, Outcome) for event in pair
            ):
                raise _Apart
            told = (event and event.as_dict() for event in pair)
            self._require_equal("an event", *told, cause=SECRET_IN_AN_EVENT)

    def _compare_positions(self) -> None:
        viewer, one, other = self._viewer, Position(self._one), Position(self._other)
        self._require_equal("whose turn it is", one.to_move, other.to_move)
        self._require_equal("the view", one.view(viewer), other.view(viewer))
        self._require_equal("the text board", one.text(viewer), other.text(viewer))
        if one.ply % _COSTLY_EVERY == 0:
            self._require_equal("the picture", one.svg(viewer), other.svg(viewer))
        if viewer is None:
            return
        moves = one.legal_moves(viewer)
        self._require_equal("the legal moves", moves, other.legal_moves(viewer))
        if moves:
            for text in self._mistakes(moves):
                refusals = (_refusal(position, text, viewer) for position in (one, other))
                self._require_equal(f'the refusal of "{text}"', *refusals)
        self._compare_guesses(one, other, viewer)

    def _compare_guesses(self, one: Position, other: Position, viewer: str) -> None:
        """Bots get equal positions from both, and so make equal moves."""
        seed = self._trial.random.getrandbits(32)
        guesses = (referee_of(side.imagine(viewer, seed=seed)) for side in (one, other))
        states = (asdict(guess.state) for guess in guesses)
        self._require_equal("what a bot is given", *states, cause=SECRET_FOR_A_BOT)
        if one.to_move == viewer and one.ply % _COSTLY_EVERY == 0:
            try_guess(self._trial, self._one, viewer)
            choices = (bot("greedy", seed).choose(side) for side in (one, other))
            self._require_equal("a bot's move", *choices)

    def _mistakes(self, legal: list[Move[Any]]) -> list[str]:
        """Some illegal moves, and some with a misspelt word."""
        texts = [str(m) for m in self._trial.spellings(self._one, legal, 2) if m not in legal]
        words = str(self._trial.random.choice(legal)).split()
        return texts + [" ".join([*words[:i], "~", *words[i + 1 :]]) for i in range(len(words))]

    def _require_equal(
        self, what: str, one: object, other: object, *, cause: str | None = None
    ) -> None:
        if one == other:
            return
        if isinstance(one, dict) and isinstance(other, dict):
            keys = [key for key in one | other if one.get(key) != other.get(key)]
            one, other = ({key: side.get(key) for key in keys} for side in (one, other))
        raise self._trial.failure(
            "secrets",
            f"{self._who} can tell two matches apart by {what}, though they differ only in what is "
            f"hidden: {str(one)[:200]} against {str(other)[:200]}.",
            cause,
        )


def _refusal(position: Position, text: str, player: str) -> tuple[str, str, str | None] | None:
    try:
        position.copy().play(text, player=player)
    except IllegalMove as refusal:
        return refusal.code, str(refusal), refusal.suggestion
    return None
