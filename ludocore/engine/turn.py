"""The `Turn` class, through which a move reads the state, uses chance and emits events."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from copy import deepcopy
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from ludocore.engine.chance import pick
from ludocore.engine.dealer import Dealer
from ludocore.engine.decks import Deck
from ludocore.engine.elimination import Eliminated
from ludocore.engine.errors import BrokenGame
from ludocore.engine.events import Ended, Event, TurnPassed, Warned, frozen
from ludocore.engine.experiments import LUCK, NOTHING, Experiment, laboratory
from ludocore.engine.goals import NO_GOAL, goal_of, leaders, sides, with_partners
from ludocore.engine.outcomes import DieRolled, Drawn, OutcomeSource, Shuffled, WorkedOut
from ludocore.engine.phases import PhaseBegan, phase_problem
from ludocore.engine.phrases import listed, quoted
from ludocore.engine.questions import Asking, outcome_needed, results_needed
from ludocore.engine.rounds import RoundBegan
from ludocore.engine.secrecy import EVERYONE, NOBODY, Audience, Private, names_in, secret_fields
from ludocore.engine.state import Result, State
from ludocore.engine.translation import callers_catalogue

if TYPE_CHECKING:
    from ludocore.engine.game import Game

S = TypeVar("S", bound=State)
V = TypeVar("V", str, int)


class Turn(Dealer, Generic[S]):
    """One move, or the set-up, while it is being played.

    The engine passes a `Turn` to `Move.play` and `Game.set_up`; you never create one. A turn in the
    rulebook may consist of several moves, and each gets its own `Turn` object.

    Take all chance from `roll`, `draw`, `deal`, `shuffle` and `work_out`, never from Python's
    `random`. These methods record each outcome as an event, so that the match can be replayed and
    audited, and so that outcomes can be supplied from a real table. If a supplied outcome is
    impossible, they raise an error that refuses the move. Let their errors propagate.

    For a `Deck`, `Hands`, `Pile` or `Dice` in the state, call `deal_cards`, `move_cards`, `reveal`,
    `rule_out`, `hint`, `roll_dice` and `set_dice`. They work out who sees what, and emit events of
    the engine's own.

    Attributes:
        state: The current state. It reflects each event as soon as the event is emitted.
        player: The player who is making the move. In the set-up, it is the first listed player.
        events: The events that this move has emitted so far.

    Examples:
        Each player rolls a die under a cup. The roll, the event and the state each hide it.

        >>> from ludocore.engine import Event, Game, Secret, State
        >>> class Cups(State):
        ...     dice: Secret[dict[str, int]] = {}
        >>> class Rolled(Event):
        ...     player: str
        ...     die: Secret[int]
        ...
        ...     def apply(self, cups):
        ...         cups.dice[self.player] = self.die
        >>> class Bluff(Game):
        ...     id = "bluff"
        ...     player_counts = [2]
        ...     state = Cups
        ...     moves = []
        ...     events = [Rolled]
        ...
        ...     def set_up(self, turn):
        ...         for player in turn.state.players:
        ...             die = turn.roll(seen_by=[player])
        ...             turn.emit(Rolled(player, die), seen_by=[player])
        ...
        ...     def view(self, cups, viewer):
        ...         return {"my die": cups.dice.get(viewer)}
        >>> position = ludocore.start(Bluff, ["ana", "bo"], outcomes=[3, 5])
        >>> position.view("bo"), position.view()
        ({'my die': 5}, {'my die': None})
    """

    __slots__ = ("_again", "_game", "_secret", "_source", "events", "player", "state")

    state: S

    def __init__(
        self,
        state: S,
        player: str,
        secret: bytes | None,
        source: OutcomeSource | None,
        game: Any = None,
    ) -> None:
        self._game: Game[S] = game
        self.state = state
        self.player = player
        self.events: list[Event[Any]] = []
        self._secret = secret
        self._source = source

    def emit(self, event: Event[Any], *, seen_by: Audience | None = None) -> None:
        """Record an event, and apply it to the state at once.

        Args:
            event: An instance of a class in `Game.events`. If you pass a list or a set for one of
                its tuples, the engine converts it to a tuple.
            seen_by: Some players' names, `EVERYONE` or `NOBODY`. If the event has `Secret` fields,
                this says who sees those fields, and the default is nobody. Everyone sees the rest
                of that event. If the event has no `Secret` fields, this says who sees the event at
                all, and the default is everyone.

        Raises:
            BrokenGame: `event` is a class instead of an instance.
        """
        try:
            hash(event)  # Hashing is the fastest way to detect a list or a set in the event.
        except TypeError:
            event = frozen(event)
        secrets = secret_fields(event.__class__)
        if (secrets or seen_by is not None) and seen_by is not EVERYONE:
            event = replace(event, private=Private(names_in(seen_by or NOBODY), secrets))
        self.events.append(event)
        try:
            event.apply(self.state)
        except TypeError:
            if isinstance(event, type):
                name = event.__name__
                raise BrokenGame(
                    f"`turn.emit` got the class {name}. Write `{name}(...)`."
                ) from None
            raise

    def pass_to(self, player: str | None = None) -> None:
        """Begin a player's turn, by emitting `TurnPassed`.

        Args:
            player: Who must act next. The default is the player who is listed after `turn.player`.
                If that player has been eliminated, the turn goes to the next player who has not.
                If the move ends with the turn passed to somebody who is not playing, the engine
                raises `BrokenGame`.
        """
        state = self.state
        player = player or state.after(self.player)
        if player in state._eliminated:
            player = next((p for p in state.around(player) if p not in state._eliminated), player)
        event: TurnPassed[S] = TurnPassed(player)
        self.events.append(event)
        event.apply(state)

    def pass_to_all(self, players: Iterable[str] | None = None, *, sealed: bool = False) -> None:
        """Start a round, in which each of several players makes one move, in any order.

        In an open round, each move is played as soon as it arrives. In a sealed round, the engine
        checks each move and holds it in secret. When the last one arrives, it shows them all and
        plays them in seat order, without checking them again. After either kind of round, the
        engine calls `Game.after_round`.

        A move in a round does not need to pass the turn. If a move in an open round does pass the
        turn, the round ends at once and `Game.after_round` is not called.

        Args:
            players: Who must act. The default is every player. Eliminated players are left out.
            sealed: Whether the moves stay secret until everybody has chosen.

        Raises:
            BrokenGame: `players` is empty, or names somebody who is not playing.
        """
        everybody = self.state.players
        named = everybody if players is None else self._players(players, "pass_to_all", "a player")
        if not named:
            raise BrokenGame("`turn.pass_to_all` needs at least one player.")
        if asked := tuple(p for p in everybody if p in named and p not in self.state._eliminated):
            self.emit(RoundBegan(self.player, asked, bool(sealed)))

    def again(self) -> None:
        """Let the player make another move in this open round, such as discarding one more card.

        Outside a round this does nothing, because the same player moves again anyway. A player has
        only one move in a sealed round, so there the engine raises `BrokenGame`.
        """
        self._again = True

    def eliminate(self, player: str) -> None:
        """Put a player out of the game, while the others play on.

        From now on the turn and every round skip the player, who can no longer move, and who can
        win only together with a partner. If the move ends with only one side left, and you have not
        finished the match, that side wins. Eliminating a player a second time does nothing.

        Args:
            player: Who is out.

        Raises:
            BrokenGame: There is no such player.
        """
        self._players([player], "eliminate", "a player")
        if player not in self.state._eliminated:
            self.emit(Eliminated(player))

    def enter(self, phase: str) -> None:
        """Begin a phase, by emitting an event that sets `state.phase`. See `during`.

        Args:
            phase: The name of the phase. Everybody reads it in the log.

        Raises:
            BrokenGame: The state has no field `phase`, or that field's `Literal` lacks this name.
        """
        if problem := phase_problem(self.state.__class__, phase):
            raise BrokenGame(f"`turn.enter`: {problem}")
        self.emit(PhaseBegan(phase))

    def warn(self, message: str) -> None:
        """Log a warning about something that is allowed but unwise, such as an unbalanced set-up.

        Args:
            message: The English sentence to show. It is stored with the match, and everybody can
                read it. The log translates it if your catalogue has the whole sentence.
        """
        self.emit(Warned(message))

    def finish(
        self, winners: Iterable[str] | UnsetType = UNSET, scores: Mapping[str, int] | None = None
    ) -> None:
        """End the match.

        This call does not leave your method, so write `return turn.finish(...)`. If the move goes
        on to pass the turn, the match stays finished, but `check_game` reports the mistake.

        A player who has resigned cannot win. If every winner has resigned, the players with the
        best score among those who are still in the game win instead.

        Args:
            winners: The names of the players who win. Their partners win with them. Pass an empty
                list if no player wins. By default the best score wins, according to `Game.goal`.
            scores: A whole number for each player, by name. The default is `Game.scores` if you
                leave out `winners` or the game declares a goal. Otherwise, and in a game that keeps
                no score, each winner scores 1 and every other player 0.

        Raises:
            BrokenGame: `winners` is not a list of players, a player has no score, the winners do
                not follow from the scores, or this move has already finished the match with a
                different result.
        """
        state, goal = self.state, goal_of(self._game)
        if winners is None or (
            isinstance(winners, dict) and scores is None and _are_scores(winners)
        ):
            raise BrokenGame(
                "`turn.finish` needs a list of the winners, which may be empty. To end by points, "
                "write `turn.finish(highest(scores), scores)`."
            )
        if scores is None and (winners is UNSET or goal is not NO_GOAL):
            scores = self._game._final_scores(state)
        if winners is UNSET:
            won = self._best(scores)
        else:
            advice = " If none of them wins, pass an empty list."
            won = self._players(winners, "finish", "a winner", advice)
            if goal.teams is not None or isinstance(winners, set | frozenset):
                won = with_partners(goal, state, won)
            if won and state._resigned:
                won = tuple(player for player in won if player not in state._resigned)
                won = won or leaders(goal, state, scores or self._game.scores(state))
        self._end(won, scores)

    def _best(self, scores: Mapping[str, int] | None) -> tuple[str, ...]:
        state, goal = self.state, goal_of(self._game)
        if len(sides(goal, state)) == 1:
            raise BrokenGame(
                "With only one side, the scores cannot say whether it has won. Pass `turn.finish` "
                "the players if they win, or an empty list if they lose."
            )
        if not isinstance(scores, Mapping) or not scores.keys() >= set(state.players):
            raise BrokenGame(
                f"`turn.finish` needs the winners, or a score for each of {listed(state.players)}. "
                "Pass `scores`, or define `Game.scores`."
            )
        return leaders(goal, state, scores)

    def _players(
        self, names: Iterable[str], method: str, role: str, advice: str = ""
    ) -> tuple[str, ...]:
        """Return the names as a tuple, or raise `BrokenGame` if one is not a player's."""
        named = (names,) if isinstance(names, str) else tuple(names)
        for name in named:
            if name not in self.state.players:
                raise BrokenGame(
                    f"`turn.{method}` names {quoted(name)} as {role}, but the players are "
                    f"{listed(self.state.players)}.{advice}"
                )
        return named

    def _end(self, won: tuple[str, ...], scores: Mapping[str, int] | None) -> None:
        players, result = self.state.players, self.state.result
        try:
            points = [(p, int(p in won) if scores is None else scores[p]) for p in players]
        except (KeyError, TypeError):
            raise BrokenGame(
                f"`turn.finish` needs a dict with a score for each of {listed(players)}."
            ) from None
        if result and not result.reason and result != Result(list(won), dict(points)):
            raise BrokenGame(
                "`turn.finish` is called twice in one move, with different results. It does not "
                "leave the method, so write `return turn.finish(...)`."
            )
        self.emit(Ended(won, tuple(points)))

    def asking(self, question: str, /, **facts: object) -> AbstractContextManager[None]:
        """Say what the rolls and draws in a `with` block are for, in case chance is manual.

        If an outcome in the block must be supplied, this becomes `OutcomeNeeded.question`. The
        question is not stored, and changes no outcome. Of nested blocks, the innermost one counts.

        Args:
            question: A question such as `"Which card is dealt to {player}?"`. It is translated as
                by `gettext`, and must not give away a secret.
            **facts: The value of each placeholder. A `range` counts along with the outcomes, so
                `slot=range(9, 13)` is 9 for the block's first outcome and 10 for its second.

        Returns:
            A context manager.
        """
        return Asking(callers_catalogue(), question, facts, self.events)

    def roll(self, sides: int = 6, purpose: str = "die", *, seen_by: Audience = EVERYONE) -> int:
        """Roll one die. Everyone sees the result in the log unless you pass `seen_by`.

        Args:
            sides: How many sides the die has.
            purpose: What the log and the prompts call the die, as in "The die shows 4."
            seen_by: Who sees the result: some players' names, `EVERYONE` or `NOBODY`. To keep a die
                secret you must hide it here. Hiding only your own event is not enough.

        Returns:
            A number from 1 to `sides`.

        Raises:
            OutcomeNeeded: Chance is manual, and the result was not supplied.
        """
        value, supplied = self._outcome(purpose, range(1, sides + 1), seen_by)
        event = DieRolled(purpose=purpose, value=value, sides=sides, supplied=supplied)
        self.emit(event, seen_by=seen_by)
        return value

    @overload
    def draw(self, purpose: str, pile: Deck, *, seen_by: Audience) -> str: ...
    @overload
    def draw(self, purpose: str, pile: Iterable[V], *, seen_by: Audience) -> V: ...
    def draw(self, purpose: str, pile: Deck | Iterable[Any], *, seen_by: Audience) -> Any:
        """Choose the card that comes off a pile, without changing the pile.

        To draw and move a card in one step, call `deal_cards` instead. After `draw`, emit an event
        of your own whose `apply` moves the card, for example with `Deck.deal`. To deal secret
        roles, call `draw` once for each player, so that each player sees only their own draw.

        Args:
            purpose: What the log and the prompts call the card, such as `"card"` or `"tile"`.
            pile: A `Deck`, or any collection of single words or of integers. The order of a
                collection does not matter.
            seen_by: Who sees the card: some players' names, `EVERYONE` or `NOBODY`.

        Returns:
            The card that is drawn.

        Raises:
            OutcomeNeeded: Chance is manual, and the card was not supplied.
            BrokenGame: The pile is empty.
        """
        choices = tuple(pile.next_cards() if isinstance(pile, Deck) else sorted(pile))
        value, supplied = self._outcome(purpose, choices, seen_by)
        event = Drawn(purpose=purpose, value=value, choices=choices, supplied=supplied)
        self.emit(event, seen_by=seen_by)
        return value

    def deal(self, purpose: str, deck: Deck, count: int, *, seen_by: Audience) -> tuple[str, ...]:
        """Draw several cards from a deck, one after the other, without changing the deck.

        As with `draw`, an event of your own must then move the cards. `deal_cards` does both.

        Args:
            purpose: What the log and the prompts call one card.
            deck: The deck to draw from.
            count: How many cards to draw.
            seen_by: Who sees the cards: some players' names, `EVERYONE` or `NOBODY`.

        Returns:
            The cards, in the order in which they were drawn.

        Raises:
            OutcomeNeeded: Chance is manual, and a card was not supplied.
            BrokenGame: The deck has fewer than `count` cards.
        """
        rest, cards = deepcopy(deck), []
        for _ in range(count):
            cards.append(self.draw(purpose, rest, seen_by=seen_by))
            rest.remove(cards[-1])
        return tuple(cards)

    def shuffle(self, purpose: str, cards: Iterable[V], *, seen_by: Audience) -> tuple[V, ...]:
        """Return cards in a random order.

        Use this where the rules lay cards out in an order, such as a row of tiles. A `Deck` needs
        no shuffling, because each card is chosen at random when it is drawn.

        Args:
            purpose: What the log and the prompts call one card.
            cards: Single words or integers. Their order does not matter.
            seen_by: Who sees the whole new order: some players' names, `EVERYONE` or `NOBODY`.

        Returns:
            The same cards in their new order.

        Raises:
            OutcomeNeeded: Chance is manual, and the order was not supplied in full.
        """
        rest, any_supplied = sorted(cards), False
        order: list[V] = []
        while rest:
            value, supplied = self._outcome(purpose, rest, seen_by, ahead=len(order))
            any_supplied |= supplied
            order.append(value)
            rest.remove(value)
        event = Shuffled(purpose=purpose, value=tuple(order), supplied=any_supplied)
        self.emit(event, seen_by=seen_by)
        return tuple(order)

    def work_out(self, experiment: Experiment) -> tuple[str, ...]:
        """Return the result of an experiment, such as which pins a ball knocks over.

        If the result was supplied with the move, as in `bowl 0 9.5 [p1 p3]` or `[none]`, that
        result is used. Otherwise the experiment is run with a random number from the match's
        chance. Everybody sees the result.

        Args:
            experiment: The `Experiment` that describes the situation.

        Returns:
            The words of the result, which may be none.

        Raises:
            OutcomeNeeded: No result was supplied, and either chance is manual or the experiment's
                apparatus is not installed.
        """
        purpose = experiment.purpose
        words = None if self._source is None else self._source.result(experiment)
        if words is not None:
            self.emit(WorkedOut(purpose=purpose, value=words, supplied=True))
            return words
        by = None if self._secret is None else laboratory(experiment)
        if self._secret is None or by is None:
            choices = [NOTHING, *experiment.choices()]
            raise results_needed(self._game, self.state, purpose, choices, self._secret is None)
        luck = pick(self._secret, purpose, self.state.outcomes_so_far.get(purpose, 0), LUCK)
        words = tuple(experiment.run(luck))
        self.emit(WorkedOut(purpose=purpose, value=words, luck=luck, by=by))
        return words

    def _outcome(
        self, purpose: str, choices: Sequence[V], seen_by: Audience, ahead: int = 0
    ) -> tuple[V, bool]:
        """Return one of `choices`, and whether it was supplied.

        `ahead` counts the outcomes of this purpose that were picked but are not yet in an event.
        """
        if not choices:
            raise BrokenGame(f"The game draws a {purpose} where there is none to draw.")
        if self._source is not None:
            value: Any = self._source.take(purpose, choices, seen_by)
            if value is not None:
                return value, True
        if self._secret is None:
            audience = seen_by if seen_by is EVERYONE else names_in(seen_by or NOBODY)
            raise outcome_needed(self._game, self.state, purpose, choices, audience, ahead)
        index = self.state.outcomes_so_far.get(purpose, 0) + ahead
        return choices[pick(self._secret, purpose, index, len(choices))], False


def _are_scores(winners: Mapping[Any, object]) -> bool:
    """Whether a dict that was passed as the winners holds scores: numbers that are not equal."""
    return len({value for value in winners.values() if isinstance(value, int | float)}) > 1


def highest(ranks: Mapping[str, Any]) -> list[str]:
    """Return the players who have the highest score.

    Args:
        ranks: Each player's score, by name. Any values that can be compared will do, so you can use
            tuples to break ties.

    Returns:
        The name of the best player, or several names if there is a tie.

    Examples:
        >>> from ludocore.engine import highest
        >>> highest({"ana": 7, "bo": 9, "cy": 9})
        ['bo', 'cy']
        >>> highest({"bo": (9, 1), "cy": (9, 4)})
        ['cy']
    """
    best = max(ranks.values())
    return [player for player, rank in ranks.items() if rank == best]
