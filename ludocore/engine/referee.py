"""Checking a move, playing it and applying its events. Positions and matches both use this."""

import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, Self, TypeAlias

from msgspec import UNSET
from msgspec.structs import replace

from ludocore.engine.card_backs import (
    Group,
    backs_may_mislead,
    decks_in,
    give_common_backs,
    mixed_piles,
)
from ludocore.engine.determinization import Guess
from ludocore.engine.errors import (
    BrokenGame,
    IllegalMove,
    InvalidInput,
    LudocoreError,
    NotAllowed,
    NotFound,
)
from ludocore.engine.events import Event
from ludocore.engine.game import Game
from ludocore.engine.goals import goal_of, last_side, with_partners
from ludocore.engine.information_states import (
    Bookmarks,
    History,
    Memory,
    Origin,
    recall,
    written_out,
)
from ludocore.engine.initial_state import initial_state
from ludocore.engine.matching import find, fold, unknown, whole_number
from ludocore.engine.moves import Move, numbered, offer
from ludocore.engine.naming import Wording
from ludocore.engine.notation import masked, split_outcomes
from ludocore.engine.outcomes import OutcomeSource, SuppliedOutcomes, Value
from ludocore.engine.phrases import as_text, listed, one_of, quoted
from ludocore.engine.resignation import Adjudicated, Cause, Resigned
from ludocore.engine.round_play import close_if_complete, guess_held_moves, play_in_round
from ludocore.engine.rounds import SEALED, to_act
from ludocore.engine.secrecy import EVERYONE, names_in, secret_fields
from ludocore.engine.setup import Setup
from ludocore.engine.state import Fixed, State
from ludocore.engine.suggestions import is_near, nearest
from ludocore.engine.translation import gettext
from ludocore.engine.turn import Turn

Events: TypeAlias = Sequence[Event[Any]]
Outcomes: TypeAlias = Iterable[Value] | OutcomeSource | None

# The plies, newest first, as a linked list that copies can share. A node holds the events, the
# earlier plies, a checkpoint, and the player, move and mask if the ply was a move. `rewind` saves
# the state as a checkpoint in some nodes, so that later rewinds have less to replay.
Ply: TypeAlias = "tuple[Events, Past, State | None, str | None, object, Mask | None]"
Past: TypeAlias = "Ply | None"
_CHECKPOINT_EVERY = 32
_PLAINLY_SEEN = Event.seen_by
_PLAIN_TYPES = frozenset({str, int})


class Mask(Fixed, forbid_unknown_fields=True):
    """Stored with a secret move. Everybody except the players in `to` reads `shown` instead."""

    to: tuple[str, ...]
    shown: str


class Step(Fixed):
    """One accepted move, with nothing hidden."""

    player: str
    move: Move[Any]
    mask: Mask | None
    events: Events


class Referee:
    """Runs a game's rules. It holds the full state, with its secrets, and the events so far."""

    __slots__ = (
        "_bookmarks",
        "_chance",
        "_first_decks",
        "_mixed",
        "_origin",
        "_past",
        "game",
        "ply",
        "secret",
        "setup",
        "state",
    )

    state: State
    ply: int
    _past: Past
    _origin: Origin | None
    """What had been seen before `_past` begins, if this position descends from an imagined one."""
    _bookmarks: Bookmarks | None
    """How far each viewer's information state has been worked out."""
    _first_decks: list[Group] | None
    """The cards of each deck that `new_state` creates. Computed on the first call of `imagine`."""
    _mixed: Sequence[Group]
    """The cards that were mixed together before `_past` begins. See `card_backs`."""

    def __init__(self, game: Game[Any], setup: Setup, secret: bytes) -> None:
        """Create the initial state. Next, call `begin`, or `replay` with a stored set-up."""
        self.game = game
        self.setup = setup
        self.secret = secret
        self._chance = None if setup.options.chance == "manual" else secret
        self.state, self.ply, self._past = self._bare_state(), -1, None
        self._first_decks, self._mixed = None, ()
        self._origin = self._bookmarks = None

    def begin(self, outcomes: Outcomes = None) -> Events:
        """Run the game's set-up."""
        source = self._source_of(outcomes, InvalidInput)
        turn = Turn(self.state, self.setup.players[0], self._chance, source, self.game)
        self.game.set_up(turn)
        self._skip_the_eliminated(turn)
        if source is not None:
            source.finish()
        self._settle_the_turn("The set-up")
        self._past, self.ply = (turn.events, None, None, None, None, None), 0
        return turn.events

    def play(self, move: Move[Any] | str, player: str | None, outcomes: Outcomes = None) -> Step:
        """Make a move, or raise and change nothing."""
        state = self.state
        player = state.to_move if player is None else self.named(player)
        if player is None or state.to_move is None:
            raise IllegalMove(gettext("The match is over."), code="match_over")
        try:
            if isinstance(move, str):
                move, outcomes = self._read(move, player, outcomes)
            move = self.admit(move, player)
        except IllegalMove as refusal:
            raise self._with_suggestion(refusal, as_text(move), player) from None
        mask = self._mask(move, player) if secret_fields(move.__class__) else None
        source = None if outcomes is None else self._source_of(outcomes, IllegalMove)
        turn = Turn(state, player, self._chance, source, self.game)
        try:
            if state._round is None:
                move.play(turn)
            else:
                if state._round.sealed and not move.anytime:
                    mask = Mask((player,), SEALED)
                play_in_round(move, turn)
            if state._eliminated:
                self._skip_the_eliminated(turn)
            if source is not None:
                source.finish()
            if state.result is not None or state.to_move not in self.setup.players:
                self._settle_the_turn(f"The move {type(move).__name__}")
        except BaseException:
            self.rewind(self.ply)
            raise
        self._past = (turn.events, self._past, None, player, move, mask)
        self.ply += 1
        return Step(player, move, mask, turn.events)

    @property
    def to_act(self) -> tuple[str, ...]:
        """The players whom the game is waiting for, in seat order."""
        return to_act(self.state)

    def resign(self, player: str, reason: Cause = "resigned", outcomes: Outcomes = None) -> Events:
        """Make a ply in which a player gives up. If at most one side is left, the match ends."""
        player, state = self.named(player), self._running_state()
        if player in state._resigned:
            raise NotAllowed(
                gettext("{player} has resigned already.", player=player), code="resigned"
            )
        winners, current = last_side(goal_of(self.game), state, [player]), state._round

        def concede(turn: Turn[Any]) -> None:
            scores = self.game._final_scores(state)
            turn.emit(Resigned(player, reason, ends_match=winners is not None))
            if winners is not None:
                return turn._end(winners, scores)
            self.game._hook("after_resignation")(turn)
            return None if current is None else close_if_complete(current, turn)

        return self._intervene(player, concede, outcomes)

    def adjudicate(self, winners: Iterable[str], why: str) -> Events:
        """Make a ply that ends the match. The winners' partners win too, unless they resigned."""
        state, named = self._running_state(), [self.named(winner) for winner in winners]
        for winner in named:
            if winner in state._resigned:
                raise InvalidInput(
                    gettext("{winner} has resigned, and so cannot win.", winner=winner)
                )
        won = with_partners(goal_of(self.game), state, named)

        def decide(turn: Turn[Any]) -> None:
            scores = self.game._final_scores(state)
            turn.emit(Adjudicated(why))
            turn._end(tuple(p for p in won if p not in state._resigned), scores)

        return self._intervene(state.players[0], decide, None)

    def admit(self, move: Move[Any], player: str) -> Move[Any]:
        """Return the move with its slots' own values, or raise `IllegalMove` if it is illegal."""
        state = self.state
        if (slots := self.game.grammar.slots.get(move.__class__)) is None:
            reason = gettext(
                "{move} is not a move of {title}.", move=quoted(move), title=self.game.title
            )
            raise IllegalMove(reason, code="unreadable_move")
        for name, slot in slots:
            if (value := getattr(move, name)) not in slot.always:
                slot.admit(value, state)
            if value.__class__ not in _PLAIN_TYPES and slot.listable:
                # NumPy's 3 and the float 3.0 equal the slot's 3, but only the int can be stored.
                move = replace(move, **{name: next(v for v in slot.values(state) if v == value)})
        if player != state.to_move and player not in self.to_act:
            if player in state._eliminated:
                raise IllegalMove(
                    gettext("{player} is out of the game.", player=player), code="out_of_turn"
                )
            if not move.anytime:
                reason = gettext(
                    "It is {to_move}'s turn, not {player}'s.", to_move=state.to_move, player=player
                )
                if state._round is not None:
                    reason = gettext(
                        "The game is waiting for {to_act}, not for {player}.",
                        to_act=listed(self.to_act),
                        player=player,
                    )
                raise IllegalMove(reason, code="out_of_turn")
        move.check(state, player)
        return move

    def admitted(self, move: Move[Any] | str) -> Move[Any]:
        """Parse the move if it is text, then `admit` it for the player whose turn it is."""
        assert self.state.to_move is not None
        if isinstance(move, str):
            move = self._parse(fold(move), self.state.to_move)
        return self.admit(move, self.state.to_move)

    def legal_moves(self, player: str | None) -> list[Move[Any]]:
        state = self.state
        player = state.to_move if player is None else self.named(player)
        if player is None or state.to_move is None:
            return []
        if player == state.to_move or player in self.to_act:
            return [*self.game.legal_moves(state, player)]
        if player in state._eliminated:
            return []
        return [m for kind in self.game.moves if kind.anytime for m in kind.legal(state, player)]

    def dead_end(self) -> BrokenGame:
        """Build the error for a game that is not over, but whose mover has no legal move."""
        return BrokenGame(
            f"{self.game.title} reaches a dead end: the game is not over, but "
            f"{self.state.to_move} has no legal move. The move before should have called "
            "`turn.finish` or `turn.pass_to`, or a `check` refuses too much."
        )

    def offers(self, player: str | None) -> list[dict[str, Any]]:
        """The legal moves for a front end. See `Position.offers`."""
        from ludocore.engine.default_picture import default_offers, may_get_default_picture

        state = self.state
        mover: Any = state.to_move if player is None else self.named(player)
        moves = self.legal_moves(mover)
        if may_get_default_picture(self.game, state):
            return default_offers(self.game, self.setup, state, mover, moves)
        offers = [offer(move, state, mover) for move in moves]
        return numbered(offers) if self.game.menu else offers

    def replay(
        self,
        events: Events,
        player: str | None = None,
        move: object = None,
        mask: Mask | None = None,
    ) -> None:
        """Apply one ply's events without running any rule. If one fails, none is applied.

        If the ply was a move, information states need its `player`, its notation and its `mask`.
        """
        state = self.state
        try:
            for event in events:
                event.apply(state)
        except BaseException:
            self.rewind(self.ply)
            raise
        if state.result is not None:
            state.to_move = state._round = None  # As after playing: see `_settle_the_turn`.
        self._past = (events, self._past, None, player, move, mask)
        self.ply += 1

    def rewind(self, ply: int) -> None:
        """Go back to the state after `ply` moves, by replay."""
        past = self._past
        for _ in range(self.ply - ply):
            past = past and past[1]
        again = []
        while past is not None and past[2] is None:
            again.append(past)
            past = past[1]
        self.state = self._bare_state() if past is None or past[2] is None else past[2].copy()
        self._past, self.ply = past, ply - len(again)
        for events, _, _, player, move, mask in reversed(again):
            earlier = self._past
            self.replay(events, player, move, mask)
            if self.ply % _CHECKPOINT_EVERY == 0:
                self._past = (events, earlier, self.state.copy(), player, move, mask)

    def at(self, ply: int) -> Self:
        """Return a new referee at an earlier ply."""
        earlier = self.copy()
        earlier.rewind(whole_number(ply, "The ply", 0, self.ply))
        return earlier

    def state_before(self, event: Event[Any]) -> State | None:
        """Return a new state as it was just before an event, or `None` if it never happened."""
        plies = [ply[0] for ply in reversed(self._plies())]
        for same in (operator.is_, operator.eq):  # A match that was reloaded has only equal events.
            for back, events in enumerate(plies, 1):
                for at in (at for at, each in enumerate(events) if same(each, event)):
                    earlier = self.copy()
                    earlier.rewind(self.ply - back)
                    for each in events[:at]:
                        each.apply(earlier.state)
                    return earlier.state
        return None

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.game, twin.setup, twin.secret = self.game, self.setup, self.secret
        twin.state, twin.ply, twin._past = self.state.copy(), self.ply, self._past
        twin._chance, twin._first_decks, twin._mixed = self._chance, self._first_decks, self._mixed
        twin._origin, twin._bookmarks = self._origin, self._bookmarks
        return twin

    @property
    def last_events(self) -> Events:
        """The events of the latest ply, with nothing hidden."""
        return self._past[0] if self._past else ()

    def information_state(self, viewer: str | None) -> str:
        """Everything that a viewer has seen. See `Position.information_state`."""
        bookmark = recall(self._history(), viewer)
        self._bookmarks = {**(self._bookmarks or {}), viewer: bookmark}
        return written_out(bookmark.memory, viewer)

    def take_bookmarks(self, earlier: Self) -> None:
        """Let information states go on from the work done for an earlier position of this game."""
        self._bookmarks = self._bookmarks or earlier._bookmarks

    def forget(self) -> None:
        """Drop the past, which makes pickling quick. Information states then begin here."""
        self._mixed = self._mixed_piles()
        self._past, self._origin, self._bookmarks = _first_ply(self.state), None, None

    def imagine(self, viewer: str | None, random: Callable[[], float]) -> Self:
        """Return a copy with the secrets replaced, which `viewer` cannot tell from this match.

        The copy has no earlier events, so it cannot be rewound beyond its starting position.
        """
        if self._first_decks is None:
            self._first_decks = [deck._kinds for deck in decks_in(self._bare_state())]
        twin = self.copy()
        twin.secret = twin._chance = b"%r" % random()
        if self.setup.options.chance == "manual":
            twin.setup = replace(self.setup, options=replace(self.setup.options, chance="auto"))
        twin.state.outcomes_so_far = {}
        if backs_may_mislead(decks := decks_in(twin.state), self._first_decks):
            twin._mixed = self._mixed_piles()
            give_common_backs(decks, twin._mixed)
        self.game.imagine(twin.state, guess := Guess(viewer, random))
        if twin.state._round is not None:
            guess_held_moves(self.game, twin.state, guess)
        twin._past, twin._bookmarks = _first_ply(twin.state), None
        twin._origin = Origin(viewer, self._history())
        return twin

    def named(self, name: str) -> str:
        """Return the player whose name matches after folding, or raise `NotFound`."""
        players = self.setup.players
        player = name if name in players else find(as_text(name), players)
        if player is None:
            raise NotFound(unknown("player", name, players))
        return player

    def _running_state(self) -> State:
        if self.state.result is not None:
            raise NotAllowed(gettext("The match is over already."), code="match_over")
        return self.state

    def _intervene(self, player: str, act: Callable[[Turn[Any]], None], given: Outcomes) -> Events:
        """Make a ply that is not one of the game's moves, or raise and change nothing."""
        source = self._source_of(given, IllegalMove)
        # Nobody is there to supply outcomes for a timeout, so chance is never manual here.
        turn = Turn(self.state, player, self.secret, source, self.game)
        try:
            act(turn)
            self._skip_the_eliminated(turn)
            if source is not None:
                source.finish()
            self._settle_the_turn("`after_resignation`")
        except BaseException:
            self.rewind(self.ply)
            raise
        self._past = (turn.events, self._past, None, None, None, None)
        self.ply += 1
        return turn.events

    def _history(self) -> History:
        return self.game, self.setup, self._past, self._origin, self._bookmarks

    def _plies(self) -> list[Ply]:
        plies, past = [], self._past
        while past is not None:
            plies.append(past)
            past = past[1]
        return plies[::-1]

    def _mixed_piles(self) -> list[Group]:
        return mixed_piles(chain.from_iterable([ply[0] for ply in self._plies()]), self._mixed)

    def _skip_the_eliminated(self, turn: Turn[Any]) -> None:
        """End the match if one side is left, or else take the turn from a player who is out."""
        state = self.state
        if state.result is not None or not state._eliminated:
            return
        if (winners := last_side(goal_of(self.game), state)) is not None:
            turn._end(winners, self.game._final_scores(state))
        elif state.to_move in state._eliminated:
            turn.pass_to(state.to_move)

    def _settle_the_turn(self, source: str) -> None:
        """Ensure that after a move either the match is over or one of its players is to move."""
        state, players = self.state, self.setup.players
        if state.result is not None:
            # This holds even if the game passed the turn after it had finished.
            state.to_move = state._round = None
        elif state.to_move is None:
            raise BrokenGame(
                f"{source} leaves nobody to move, but there is no result. End a match with "
                "`turn.finish`."
            )
        elif state.to_move not in players:
            raise BrokenGame(
                f"{source} passes the turn to {quoted(state.to_move)}, but the players are "
                f"{listed(players)}."
            )

    def _bare_state(self) -> State:
        return initial_state(self.game, self.setup)

    def _read(self, text: str, player: str, outcomes: Outcomes) -> tuple[Move[Any], Outcomes]:
        words, written = split_outcomes(text)
        if written and outcomes:
            raise InvalidInput(
                "Supply the outcomes either in square brackets in the move or as a separate "
                "argument, not both."
            )
        return self._parse(words, player), written or outcomes

    def _parse(self, words: str, player: str) -> Move[Any]:
        try:
            return self.game.grammar.read(words, self.state)
        except IllegalMove as refusal:
            from ludocore.engine.aliases import readings

            moves = readings(self.game, self.state, words, refusal)
        # Several pieces may share a name. That is no obstacle if only one of them can move so.
        legal = [move for move in moves if self._allows(move, player)]
        if len(legal) > 1:
            reason = gettext(
                "That may mean {moves}. Write the one that you mean.",
                moves=one_of(map(quoted, legal)),
            )
            raise IllegalMove(reason, code="unreadable_move")
        return (legal or moves)[0]

    def _allows(self, move: Move[Any], player: str) -> bool:
        try:
            self.admit(move, player)
        except IllegalMove:
            return False
        return True

    def _source_of(self, outcomes: Outcomes, refusal: type[LudocoreError]) -> OutcomeSource | None:
        if outcomes is not None and not isinstance(outcomes, OutcomeSource):
            outcomes = SuppliedOutcomes(outcomes, refusal)
        if isinstance(outcomes, SuppliedOutcomes):
            outcomes.wording = Wording(self.game, self.state)
        return outcomes

    def _mask(self, move: Move[Any], player: str) -> Mask | None:
        audience = move.seen_by(self.state, player)
        return None if audience is EVERYONE else Mask(names_in(audience), masked(move))

    def _with_suggestion(self, refusal: IllegalMove, text: str, player: str) -> IllegalMove:
        legal = self.legal_moves(player)
        move = refusal.suggestion = nearest(text := text[:100], legal)
        if move and refusal.code == IllegalMove.code and is_near(text, move):
            from ludocore.engine.aliases import with_names

            meant = next(each for each in legal if str(each) == move)
            words = with_names(self.game, self.state, meant, text)
            advice = gettext('The nearest legal move is "{move}".', move=words)
            refusal.args = (f"{refusal} {advice}",)
        return refusal

    def __reduce__(self) -> tuple[Any, ...]:
        # `_past` is too deep for pickle, so it travels as a list. Only the checkpoint at which it
        # begins is needed.
        plies = [(ply[0], None if ply[1] else ply[2], *ply[3:]) for ply in self._plies()]
        present = self.game, self.setup, self.secret, self.state, self.ply
        return _restored, (*present, self._mixed, plies, self._origin and self._origin.memories())


def _restored(
    game: Game[Any],
    setup: Setup,
    secret: bytes,
    state: State,
    ply: int,
    mixed: Sequence[Group] = (),
    plies: Sequence[tuple[Any, ...]] = (),
    memories: dict[str | None, Memory] | None = None,
) -> Referee:
    referee = Referee(game, setup, secret)
    past: Past = None if plies else _first_ply(state)  # The first release pickled no plies.
    for events, checkpoint, player, move, mask in plies:
        past = (events, past, checkpoint, player, move, mask)
    referee.state, referee.ply, referee._past = state, ply, past
    referee._mixed, referee._origin = mixed, Origin(None, None, memories) if memories else None
    return referee


def _first_ply(state: State) -> Ply:
    """Return a past that begins at this state."""
    return (), None, state.copy(), None, None, None


def notation_seen_by(notation: str, mask: Mask | None, viewer: str | None) -> str:
    """Return a move's notation as a player, or a spectator, may read it."""
    return notation if mask is None or viewer in mask.to else mask.shown


def events_seen_by(events: Events, viewer: str | None) -> list[Event[Any]]:
    """Return the events as a viewer may see them. Wholly hidden events are left out."""
    for event in events:
        if event.private is not UNSET or event.__class__.seen_by is not _PLAINLY_SEEN:
            return [seen for event in events if (seen := event.seen_by(viewer)) is not None]
    return [*events]
