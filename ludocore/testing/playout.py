"""Plays one random game, and runs the checks that concern neither secrets nor bots."""

from collections.abc import Callable
from itertools import chain
from math import isfinite
from pathlib import Path
from typing import Any, Union

import msgspec

from ludocore.engine.chance import new_secret
from ludocore.engine.errors import BrokenGame, IllegalMove
from ludocore.engine.events import Ended, TurnPassed
from ludocore.engine.goals import contenders, goal_of, payoffs, sides
from ludocore.engine.matching import fold
from ludocore.engine.moves import Move
from ludocore.engine.position import Position
from ludocore.engine.referee import Events, Referee
from ludocore.engine.rounds import RoundBegan
from ludocore.engine.secrecy import secret_fields
from ludocore.engine.state import State
from ludocore.engine.storable import score_problem, why_unstorable
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.audit import audit
from ludocore.matches.clocks import now
from ludocore.matches.format.entries import Resigned
from ludocore.matches.format.mapper import EntryMapper
from ludocore.records.script.parser import RESIGN, Script
from ludocore.records.script.runner import run_script
from ludocore.records.script.writer import write_script
from ludocore.records.sources import Source
from ludocore.testing.errors import (
    AFTER_A_RESIGNATION,
    AGAINST_THE_GOAL,
    BROKEN_GOAL,
    CAUSES,
    CHECK_ANSWERS,
    NEVER_PASSED,
    NO_MOVE_IN_PHASE,
    NO_MOVE_IN_ROUND,
    NOTHING_TO_DO,
    ONE_MOVER,
    OWN_CHANCE,
    PASSED_AFTER_THE_END,
    PLAY_FAILS,
    RESIGNATION_FAILS,
    SET_UP,
    STUCK,
    UNDECLARED,
    WHOLE_SCORES,
    WRONG_VALUE,
    ConformanceError,
)
from ludocore.testing.harness import Harness
from ludocore.testing.resignations import Moment, who_can_leave
from ludocore.testing.rounds import SealedRounds

_MOVES_SHOWN_IF_ENDLESS = 20
_CHANCE_OF_ANOTHER_RESIGNATION = 0.1
_PLAYED_OF_A_MENU = 2
"""How many moves of a menu are played at one ply. All are checked, but playing may be slow."""


class Playout:
    """Runs a live match beside a second one that only ever replays the stored entries."""

    def __init__(self, harness: Harness, tries: int) -> None:
        self.accepted = self.refused = 0
        self._harness = harness
        self._tries = tries
        self._rounds = SealedRounds(harness)
        self._listed_before: list[Move[Any]] = []
        event: Any = Union[harness.game.all_events]  # noqa: UP007 - the members are known only now
        self._read_events = msgspec.json.Decoder(list[event]).decode
        with harness.checking("replay", "the set-up", SET_UP):
            referee = Referee(harness.game, harness.setup, new_secret(harness.seed))
            self._check_events(opening := tuple(referee.begin()), "The set-up")
            (replayed := Referee(harness.game, harness.setup, referee.secret)).replay(opening)
            self._require_same(referee.state, replayed.state, "replay", "After the set-up")
            self._match = MatchAggregate.start(harness.game, harness.setup, seed=harness.seed)
            self._replayed = MatchAggregate(self._match.entries[0])
            self._match.referee = referee
            if opening != self._match.started.events:
                raise harness.failure(
                    "copies", "The same seed produced two different set-ups.", OWN_CHANCE
                )
        self._require_replayed("replay", "After the set-up")

    def run(self, longest: int) -> int:
        """Play the game to its end, and return the number of plies."""
        harness, live = self._harness, self._match.referee
        while live.state.to_move is not None:
            if live.ply >= longest:
                raise self._endless(longest)
            with harness.checking("listed", "listing the legal moves"):
                for player in live.to_act:
                    if not live.legal_moves(player):
                        problem = f"{player} must act but has no move."
                        raise harness.failure("ends", problem, self._why_stuck())
                choice = harness.random_move(live)
            if harness.should_probe():
                self._probe()
            assert choice is not None
            if player_who_leaves := self._another_to_resign():
                self._resign(player_who_leaves)
            else:
                self._play(*choice)
        self._check_views()
        self._check_goal()
        self._check_records()
        return live.ply

    def run_after_resignation(self, moment: Moment, longest: int) -> None:
        """Play up to a moment, let its player resign, and play the rest of the game."""
        for player, move in moment.moves:
            self._play(player, move)
        try:
            self._resign(moment.player)
            self.run(longest)
        except ConformanceError as failure:
            if not failure.cause.endswith(RESIGNATION_FAILS):
                failure.cause += f" {AFTER_A_RESIGNATION}"
                failure.add_note(AFTER_A_RESIGNATION)
            raise

    def had_secrets(self) -> bool:
        """Whether the game declares a secret, or hid anything in this match."""
        game, entries = self._harness.game, self._match.entries
        return any(map(secret_fields, [*game.moves, *game.events])) or any(
            event.private for entry in entries for event in entry.body.events
        )

    @property
    def state(self) -> State:
        return self._match.referee.state

    def _another_to_resign(self) -> str | None:
        random = self._harness.random
        if not self.state._resigned or random.random() >= _CHANCE_OF_ANOTHER_RESIGNATION:
            return None
        players = who_can_leave(self._match.referee)
        return random.choice(players) if players else None

    def _resign(self, player: str) -> None:
        harness, doing = self._harness, f"the resignation of {player}"
        with harness.checking("listed", doing, RESIGNATION_FAILS):
            self._check_events(self._match.referee.copy().resign(player), doing)
        harness.moves.append(f"{player}: {RESIGN}")
        with harness.checking("replay", f"replaying {doing}"):
            revision = harness.game.revision
            self._match.intervene(Resigned(time=now(), rules=revision, player=player, events=()))
            MatchAggregate.project(self._replayed, self._match.entries[-1:])
        self._require_replayed("replay", f"After {doing}")
        self._rounds.forget()

    def _endless(self, longest: int) -> ConformanceError:
        harness, cause = self._harness, CAUSES["ends"]
        movers = {line.partition(":")[0] for line in harness.moves[longest // 2 :]}
        if len(movers) == 1 and len(harness.setup.players) > 1:
            cause = ONE_MOVER.format(player=movers.pop())
        problem = f"The game is not over after {longest} moves."
        return harness.failure("ends", problem, cause, most_moves=_MOVES_SHOWN_IF_ENDLESS)

    def _why_stuck(self) -> str:
        phase, kinds = getattr(self.state, "phase", None), self._harness.game.moves
        if kinds and all(kind._during and phase not in kind._during for kind in kinds):
            return NO_MOVE_IN_PHASE.format(phase=phase)
        if self.state._round is not None:
            return NO_MOVE_IN_ROUND
        if not (played := self._match.entries[1:]):
            return NOTHING_TO_DO
        passed = any(event.begins_turn for entry in played for event in entry.body.events)
        return STUCK if passed or len(self._harness.setup.players) == 1 else NEVER_PASSED

    def _check_events(self, events: Events, source: str) -> None:
        """Check that a move's events can be stored, and that it passes no turn after the end."""
        harness, ended = self._harness, False
        for event in events:
            if type(event) not in harness.game.all_events:
                problem = f"{source} emits {type(event).__name__}, which is not in `events`."
                raise harness.failure("records", problem, UNDECLARED)
            if ended and isinstance(event, TurnPassed | RoundBegan):
                problem = f"{source} passes the turn after it has finished the game."
                raise harness.failure("ends", problem, PASSED_AFTER_THE_END)
            ended = ended or isinstance(event, Ended)
        try:
            self._read_events(msgspec.json.encode(events))
        except (msgspec.MsgspecError, TypeError, ValueError) as error:
            reason = why_unstorable(events, harness.game.all_events) or str(error)
            scores = [score for e in events if isinstance(e, Ended) for score in e.scores]
            cause = WHOLE_SCORES if score_problem(scores) else WRONG_VALUE
            problem = f"{source} cannot be stored. {reason}"
            raise harness.failure("records", problem, cause) from None

    def _check_goal(self) -> None:
        """The payoffs must be numbers, and must not make it better to lose than to win."""
        harness, state, goal = self._harness, self.state, goal_of(self._harness.game)
        assert state.result is not None
        with harness.checking("ends", "working out the payoffs", BROKEN_GOAL):
            sides(goal, state)
            worth = payoffs(goal, state)
        if not all(map(isfinite, worth.values())):
            raise harness.failure("ends", "A payoff is not a finite number.", BROKEN_GOAL)
        rivals = {*state.result.winners, *chain(*contenders(goal, state))}
        best = max((p for p in worth if p in rivals), key=worth.__getitem__, default=None)
        for winner in () if best in state.result.winners else state.result.winners:
            if best and worth[winner] < worth[best]:
                problem = (
                    f"{winner} wins with a payoff of {worth[winner]:g}, but {best} loses with a "
                    f"payoff of {worth[best]:g}."
                )
                raise harness.failure("ends", problem, AGAINST_THE_GOAL)

    def _check_records(self) -> None:
        """The finished match must pass an audit, and its script must play to the same state."""
        harness, match = self._harness, self._match
        with harness.checking("records", "auditing the match, or playing its script,"):
            rows = map(EntryMapper(lambda _: harness.game).to_stored_event, match.entries)
            if not (verdict := audit(rows, lambda _: harness.game, None)).ok:
                raise harness.failure("records", f"The audit finds: {verdict.problems[0]}")
            script = Script(Source("its script", Path(), "\n".join(write_script(match))))
            if run_script(script, lambda _: harness.game).referee.state != match.referee.state:
                raise harness.failure(
                    "records", "Running the match's exported script leads to a different state."
                )

    def _play(self, player: str, move: Move[Any]) -> None:
        harness = self._harness
        spare = self._match.referee.copy()
        with harness.checking("listed", f'"{move}"', PLAY_FAILS):
            try:
                step = self._match.play(move, player)
            except BrokenGame:
                self._check_events(spare.play(move, player).events, f'"{move}"')
                raise
        if spare.state != self._replayed.referee.state:
            raise harness.failure("copies", f'"{move}" changed a copy of the position.')
        harness.moves.append(f"{player}: {move}")
        with harness.checking("replay", f'replaying "{move}"'):
            MatchAggregate.project(self._replayed, self._match.entries[-1:])
        self._require_replayed("replay", f'After "{move}"')
        with harness.checking("copies", f'"{move}" on a copy'):
            if spare.copy().play(move, player).events != step.events:
                problem = f'"{move}" produced different events on a copy of the position.'
                raise harness.failure("copies", problem, OWN_CHANCE)
        self._rounds.follow(spare, step, self._match.referee)
        with harness.checking("views", f'describing the events of "{move}"'):
            for event in step.events:
                for version in filter(None, (event, event.seen_by(None))):
                    version.as_dict()

    def _probe(self) -> None:
        live = self._match.referee
        self._check_views()
        with self._harness.checking("listed", "listing the legal moves"):
            listed = {player: live.legal_moves(player) for player in live.state.players}
            for player in live.to_act:
                live.offers(player)
        self._require_replayed("listed", "After listing the legal moves")
        for player, moves in listed.items():
            self._check_unlisted(player, moves)
        self._require_replayed("unlisted", "After refusing moves")
        for player, moves in listed.items():
            self._check_listed(player, moves)
        self._require_replayed("copies", "After playing on copies")
        self._listed_before = [move for moves in listed.values() for move in moves]

    def _check_views(self) -> None:
        position = Position(self._match.referee)
        for viewer in (None, *position.players):
            with self._harness.checking("views", f"the view for {viewer or 'a spectator'}"):
                view = position.view(viewer)
                if viewer == position.to_move or viewer in position.to_act:
                    self._harness.game.text(view)
        with self._harness.checking("views", "`scores`", WHOLE_SCORES):
            scores = self._harness.game.scores(self._match.referee.state)
            try:
                problem = score_problem([(player, scores[player]) for player in position.players])
            except KeyError as missing:
                problem = f"`scores` has no score for {missing.args[0]}."
            if problem:
                raise self._harness.failure("views", problem, WHOLE_SCORES)
        self._require_replayed("views", "After making the views")

    def _check_listed(self, player: str, moves: list[Move[Any]]) -> None:
        harness, live = self._harness, self._match.referee
        if len(set(moves)) < len(moves):
            raise harness.failure("listed", f"A move of {player} is listed twice.")
        played = self._sample(moves) if harness.game.menu else set(moves)
        for move in moves:
            with harness.checking("listed", f'the listed move "{move}"'):
                self._require_readable(move)
                if move.canonical(live.state) != move:
                    raise harness.failure("listed", f'"{move}" is listed but is not canonical.')
                live.admit(move, player)
                if move in played:
                    self._require_no_answer(move, player)
                    with harness.checking("listed", f'the listed move "{move}"', PLAY_FAILS):
                        self._check_events(live.copy().play(move, player).events, f'"{move}"')
            self.accepted += 1

    def _require_no_answer(self, move: Move[Any], player: str) -> None:
        check: Callable[..., object] = move.check
        if (answer := check(self._match.referee.state, player)) is False or isinstance(answer, str):
            problem = f'The `check` of "{move}" returns {answer!r}, which refuses nothing.'
            raise self._harness.failure("listed", problem, CHECK_ANSWERS)

    def _sample(self, moves: list[Move[Any]]) -> list[Move[Any]]:
        return self._harness.random.sample(moves, min(len(moves), _PLAYED_OF_A_MENU))

    def _require_readable(self, move: Move[Any]) -> None:
        if self._harness.game.grammar.read(fold(str(move)), self._match.referee.state) != move:
            raise self._harness.failure(
                "listed", f'The notation "{move}" is parsed as a different move.'
            )

    def _check_unlisted(self, player: str, moves: list[Move[Any]]) -> None:
        harness, live, listed = self._harness, self._match.referee, set(moves)
        # Out of turn, the engine itself refuses all but `anytime` moves, so one try is enough.
        in_turn = player in live.to_act or any(kind.anytime for kind in harness.game.moves)
        tried = harness.moves_to_try(live, moves, self._tries if in_turn else 1)
        off_the_menu = []
        with harness.checking("unlisted", "checking a move"):
            for move in [*tried, *self._listed_before] if in_turn else tried:
                if move in listed:
                    continue
                try:
                    live.admit(move, player)
                except IllegalMove as refusal:
                    self._check_refusal(move, refusal, listed)
                else:
                    if harness.game.menu:
                        off_the_menu.append(move)
                    else:
                        self._check_acceptance(move, player, listed)
        for move in self._sample(off_the_menu):
            with harness.checking("unlisted", f'"{move}", which is accepted,'):
                self._require_readable(move)
                live.copy().play(move, player)

    def _check_refusal(self, move: Move[Any], refusal: IllegalMove, listed: set[Any]) -> None:
        if not str(refusal).strip():
            raise self._harness.failure("unlisted", f'"{move}" is refused without a reason.')
        if move.canonical(self._match.referee.state) in listed:
            problem = f'"{move}" is refused, although its canonical form is listed as legal.'
            raise self._harness.failure("listed", problem)
        self.refused += 1

    def _check_acceptance(self, move: Move[Any], player: str, listed: set[Any]) -> None:
        live = self._match.referee
        canonical = move.canonical(live.state)
        if canonical not in listed:
            problem = f'"{move}" is accepted from {player}, but is not listed as a legal move.'
            raise self._harness.failure("unlisted", problem)
        one, other = live.copy(), live.copy()
        one.play(move, player)
        other.play(canonical, player)
        if one.state._round is not None and one.state._round.held:
            return  # A sealed move is held as it was typed, and has no effect yet.
        if one.state != other.state:
            raise self._harness.failure(
                "listed", f'"{move}" has a different effect from its canonical form "{canonical}".'
            )

    def _require_replayed(self, check: str, when: str) -> None:
        self._require_same(self.state, self._replayed.referee.state, check, when)

    def _require_same(self, live: State, replayed: State, check: str, when: str) -> None:
        if live != replayed:
            names = [n for n in live.__struct_fields__ if getattr(live, n) != getattr(replayed, n)]
            raise self._harness.failure(
                check,
                f"{when}, the live state and the replayed one differ in {', '.join(names)}.",
                CAUSES["copies" if check == "copies" else "replay"],
            )
