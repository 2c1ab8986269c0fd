"""The `Game` class, which ties together a game's state, moves and events."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from inspect import signature
from pathlib import Path
from string import Formatter
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar, get_type_hints

from ludocore.engine.component_events import COMPONENT_EVENTS
from ludocore.engine.determinization import Guess
from ludocore.engine.elimination import Eliminated
from ludocore.engine.errors import BrokenGame
from ludocore.engine.events import Ended, Event, TurnPassed, Warned
from ludocore.engine.gestures import Gesture, Proposal
from ludocore.engine.goals import NO_GOAL, Goal, goal_of, lead
from ludocore.engine.matching import unknown
from ludocore.engine.moves import Move
from ludocore.engine.notation import Grammar
from ludocore.engine.outcomes import DieRolled, Drawn, Shuffled, WorkedOut
from ludocore.engine.phases import PhaseBegan, flaws_in_phases
from ludocore.engine.phrases import plain
from ludocore.engine.pictures import Picture
from ludocore.engine.resignation import Adjudicated, Resigned
from ludocore.engine.rounds import MoveRevealed, MoveSealed, PlayerDone, RoundBegan
from ludocore.engine.setup import Edition, Options, Setup
from ludocore.engine.state import State
from ludocore.engine.storable import is_storable
from ludocore.engine.turn import Turn
from ludocore.engine.views import field_with_a_secret, public_fields

S = TypeVar("S", bound=State)

View: TypeAlias = dict[str, Any]
"""What one player or a spectator may know about a match, as a dict. See `Game.view`."""

_ENGINE_EVENTS = (
    *(TurnPassed, Warned, Ended, DieRolled, Drawn, Shuffled, WorkedOut),
    *(RoundBegan, PlayerDone, MoveSealed, MoveRevealed, PhaseBegan),
    *(Eliminated, Resigned, Adjudicated),
    *COMPONENT_EVENTS,
)
_RESERVED_FIELDS = ("type", "text", "hidden")


class Game(Generic[S]):
    """The rules of a game. Subclass it to write your own.

    A subclass must declare `id`, `player_counts`, `state`, `moves` and `events`. Every other
    attribute and method has a default. ludocore creates one instance, without arguments, and shares
    it between all matches, so keep everything that changes in the state.

    You can pass the subclass, or the `Path` of its file, to any function that takes a game's id. To
    open stored matches of it, list it in the `games` argument of `ludocore.open`. To install the
    game instead, give it an entry point in the group `ludocore.games`, named after its id.

    If the game has no `rules_file`, players are shown the subclass's own docstring as its rules.

    Raises:
        BrokenGame: When the game is loaded, if an attribute is missing or if a move or an event is
            declared wrongly.

    Examples:
        Two players take turns to remove one or two stones. Whoever takes the last stone wins.

        >>> from typing import Literal
        >>> from ludocore.engine import Event, Game, Move, State, require
        >>> class Heap(State):
        ...     stones: int = 4
        >>> class Taken(Event):
        ...     says = "{player} takes {count}."
        ...     player: str
        ...     count: int
        ...
        ...     def apply(self, heap):
        ...         heap.stones -= self.count
        >>> class Take(Move):
        ...     notation = "take {count}"
        ...     count: Literal[1, 2]
        ...
        ...     def check(self, heap, player):
        ...         require(self.count <= heap.stones, "Only one stone is left.")
        ...
        ...     def play(self, turn):
        ...         turn.emit(Taken(turn.player, self.count))
        ...         if turn.state.stones == 0:
        ...             return turn.finish([turn.player])
        ...         turn.pass_to()
        >>> class Nim(Game):
        ...     id = "nim"
        ...     player_counts = [2]
        ...     state = Heap
        ...     moves = [Take]
        ...     events = [Taken]
        >>> position = ludocore.start(Nim, ["ana", "bo"])
        >>> [str(event) for event in position.play("take 2")]
        ['ana takes 2.', "It is bo's turn."]
        >>> position.view()
        {'stones': 2}
        >>> events = position.play("take 2")
        >>> position.result.winners
        ['bo']
    """

    id: ClassVar[str]
    """The name by which commands and stored matches refer to the game, such as `"tikal"`.

    It consists of lower-case letters, digits, `-` and `_`, and starts with a letter or a digit.
    """
    title: str = ""
    """The name that people are shown. By default it is the name of the class."""
    player_counts: ClassVar[Sequence[int]]
    """Each number of players that the game allows, such as `[2, 3, 4]`."""
    revision: ClassVar[int] = 1
    """The version of the rules. Increase it whenever you change a rule.

    Each stored move records the revision that it was made under. An audit lists the moves of
    another revision as unchecked, instead of judging them by today's rules. Old matches are still
    replayed with today's events, so do not change what an event's `apply` does.
    """
    menu: ClassVar[bool] = False
    """Whether `legal_moves` returns only a selection of useful moves.

    Set this to `True` if the moves cannot all be listed, as when they have a `Number` or a
    `Repeated` field. Any other move that its `check` accepts is then legal too. A game with a menu
    cannot be used as a `ludocore.Environment`.
    """
    goal: ClassVar[Goal] = NO_GOAL
    """Who plays together, whether the highest or the lowest score wins, and what a result is worth.

    By default each player plays alone, the highest score is the best, and only winning counts.
    """

    state: type[S]
    """The game's subclass of `State`."""
    moves: ClassVar[Sequence[type[Move[Any]]]]
    """Every subclass of `Move` that a player can make."""
    events: ClassVar[Sequence[type[Event[Any]]]]
    """Every subclass of `Event` that the game emits. Leave out the engine's own events."""

    options: ClassVar[type[Options]] = Options
    """The game's subclass of `Options`, if players can choose variants when they start a match."""
    edition: ClassVar[type[Edition] | None] = None
    """The game's subclass of `Edition`, if it reads its boards or cards from a TOML file."""
    edition_file: ClassVar[Path | None] = None
    """The TOML file of the default edition.

    By default it is `edition.toml` in the folder of the game class that sets `edition`.
    """
    rules_file: ClassVar[Path | None] = None
    """The Markdown file with the rules that players are shown.

    For a game in a package, the default is `rules.md` in the folder of the game class. If there is
    no such file, the docstring of the game class is shown instead.
    """

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        module = sys.modules.get(cls.__module__)
        if not (source := getattr(module, "__file__", None)):
            return
        if vars(cls).get("edition") and "edition_file" not in vars(cls):
            cls.edition_file = Path(source).with_name("edition.toml")
        if "." in cls.__module__ and cls.rules_file is None:
            cls.rules_file = Path(source).with_name("rules.md")

    def __init__(self) -> None:
        name = type(self).__name__
        for needed in ("id", "player_counts", "state", "moves", "events"):
            if not hasattr(self, needed):
                raise BrokenGame(f"The game {name} does not declare its `{needed}`.")
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", self.id):
            raise BrokenGame(f"{name}.id must be lower-case letters, digits, - or _.")
        if flaw := next(self._flaws_in_lists(), None):
            raise BrokenGame(flaw)
        if flaw := next(flaws_in_phases(self.state, self.moves), None):
            raise BrokenGame(flaw)
        self.title = self.title or name
        self.grammar = Grammar(self.moves)
        self.all_events: Sequence[type[Event[Any]]] = (*_ENGINE_EVENTS, *self.events)
        if flaw := next(self._flaws_in_events(), None):
            raise BrokenGame(flaw)

    def new_state(self, setup: Setup, /) -> S:
        """Create the state as it is before the first event.

        The default calls the state class with only `players`, so override this method if a field
        has no default, or depends on the options or the edition. Replay calls it too, so it must
        return an equal state every time. Anything random belongs in `set_up`.

        If you put the same list, dict or deck into the state of every match, the engine gives each
        match its own copy.

        Args:
            setup: The players, options and edition of the match.

        Returns:
            An instance of the game's `state` class.
        """
        return self.state(players=setup.players)

    def set_up(self, turn: Turn[S], /) -> None:
        """Shuffle, deal and choose who starts, by emitting events as a move does.

        This runs once, when a match starts. The default does nothing. The first listed player
        starts unless you call `turn.pass_to`.

        Args:
            turn: Provides the state, chance and `emit`. Its `player` is the first listed player.
        """

    def after_round(self, turn: Turn[S], /) -> None:
        """Continue the game when every player of a round has moved. See `Turn.pass_to_all`.

        Emit events as a move does, for example to compare the bids. Then pass the turn, start
        another round or finish the match. Otherwise the turn returns to the player who started the
        round. The default does nothing.

        Args:
            turn: Provides the state, chance and `emit`. Its `player` started the round.
        """

    def after_resignation(self, turn: Turn[S], /) -> None:
        """Take a player out of the game when they resign or run out of time and others play on.

        The default does nothing. Whenever the game waits for a player who has resigned, a bot moves
        for them, and that player cannot win. To remove the player instead, override this method
        and call `turn.eliminate(turn.player)`. Any roll or draw that you make here is automatic,
        even if chance is manual.

        Args:
            turn: Provides the state and `emit`. Its `player` has resigned, perhaps out of turn.
        """

    def legal_moves(self, state: S, player: str, /) -> Iterable[Move[S]]:
        """List the legal moves of a player whom the game is waiting for.

        The default collects `Move.legal` from each class in `moves`. Override it for speed, or to
        choose the moves of a `menu`. Moves out of turn always come from `Move.legal`.

        Args:
            state: The current state. Do not change it.
            player: The player whose turn it is, or one of the players of a round.

        Returns:
            Each move once, in its canonical form. The order must be the same in every process.
        """
        moves: list[Move[S]] = []
        for kind in self.moves:
            moves += kind.legal(state, player)
        return moves

    def scores(self, state: S, /) -> dict[str, int]:
        """Return each player's public score so far.

        Everybody can read the scores, so they must not depend on a secret. An abandoned match ends
        with these scores.

        Args:
            state: The current state. Do not change it.

        Returns:
            A whole number for each player, by name. The default is 0 for everybody.
        """
        return dict.fromkeys(state.players, 0)

    def ending(self, state: S, /) -> str | None:
        """Name the way in which a finished game was decided.

        This becomes the `reason` of the result, and simulations count how often each ending occurs.

        Args:
            state: The final state.

        Returns:
            A few words, such as `"out of cards"`. The default is `None`, which names no ending.
        """
        return None

    def explain_ending(self, view: View, /) -> tuple[str | None, str] | None:
        """Tell the players why the game ended as it did. See `Position.ending`.

        The engine explains a resignation, a timeout, an adjudication and an abandonment itself.

        Args:
            view: A spectator's view of the finished game, converted to JSON data.

        Returns:
            A headline such as `"The dragon wins"`, or `None` for the usual "ana wins", and one or
            two sentences of explanation. The default is `None` in place of the pair, and the engine
            then explains what it can from the scores and from `ending`.
        """
        return None

    def display_names(self, state: S, /) -> Mapping[str, Mapping[Any, str]]:
        """Return the names that players read in place of ids, such as "Smoke compact" for `g3`.

        The names are listed by noun. A move accepts them for a `Slot` with that noun, whatever
        their case or accents. The log shows them for a field that is `Named` with that noun, and
        for a roll or a draw whose purpose is that noun.

        Args:
            state: The current state. Everybody can read the names, and the log uses them for the
                whole match, so take them only from public facts that never change.

        Returns:
            For each noun, the name of each id, as in `{"card": {"g3": "Smoke compact"}}`. The
            default is empty.
        """
        return {}

    def describe_event(self, state: S, event: Event[S], /) -> str | None:
        """Return the log's sentence for an event, where that depends on the state at the time.

        Most games need only `Event.says` and `display_names`. Override this method to say what the
        event itself does not hold, such as which piece a move has brought within reach. Reading the
        log then replays the match. An event that is hidden from anybody keeps its own sentence.

        Args:
            state: The state just before the event. Do not change it. Everybody can read the
                sentence, so use only public facts.
            event: One of the game's events, or one of the engine's.

        Returns:
            The sentence. The default is `None`, which keeps the event's own sentence.
        """
        return None

    def outcome_face(self, state: S, purpose: str, value: str | int, /) -> Picture | None:
        """Draw one possible outcome, so that a referee can recognise it in the real box.

        Args:
            state: The state at the time of the roll or draw. Use only public facts from it.
            purpose: What is being rolled or drawn.
            value: The outcome to draw.

        Returns:
            A small `Picture` with a size. The default is `None`, which shows only the name.
        """
        return None

    def evaluate(self, state: S, player: str, /) -> float:
        """Estimate how well a player stands. Bots choose their moves by this number.

        Bots treat a loss as far worse than any evaluation, with one exception. If you override this
        method and the loser's evaluation is below 0, the loss counts as that evaluation. This keeps
        a bot from dragging out a game that it has already lost.

        If the `goal` makes the scores count, bots use the payoffs of a finished game instead. In
        such a game, estimate the final payoff here, on the same scale.

        Args:
            state: The state to evaluate. Do not change it.
            player: The player whose standing to estimate.

        Returns:
            A finite number, where higher is better and below 0 means that the player is behind. The
            default is the player's lead in `scores` over the best opponent, according to `goal`.
        """
        scores = self.scores(state)
        if (goal := goal_of(self)) is not NO_GOAL:
            return lead(goal, state, scores, player)
        return scores[player] - max((scores[p] for p in state.players if p != player), default=0)

    def estimate_move(self, state: S, player: str, move: Move[S], /) -> float | None:
        """Estimate how much a legal move adds to `evaluate`, on average.

        The `greedy` bot uses the estimate instead of trying the move. So does `expert`, unless the
        estimate is 0. The default calls `Move.estimate`. Override this method to keep the
        heuristics for all moves in one place, apart from the rules.

        Args:
            state: The state before the move. Do not change it.
            player: The player who would make the move.
            move: A legal move.

        Returns:
            The expected gain, or `None` to have the bot try the move.
        """
        return move.estimate(state, player)

    def expert_evaluation(self, state: S, player: str, /) -> float:
        """Estimate how well a player stands, for the `expert` bot, for hints and for reviews.

        `evaluate` guides bots that search one move at a time, so it must reward each small step.
        `expert` compares positions at the end of its turn, and can use a more exact measure. It
        also calls this method during a turn, to decide which lines to follow first.

        Args:
            state: The state to evaluate. Do not change it.
            player: The player whose standing to estimate.

        Returns:
            A finite number, as for `evaluate`, which the default calls.
        """
        return self.evaluate(state, player)

    def expert_plans(self, state: S, player: str, /) -> Iterable[Sequence[Move[S]]] | None:
        """Suggest what the `expert` bot could do next, such as walking to a temple.

        The bot builds its turn from these plans only, and asks for more after each one. It cuts a
        plan short after a move that ends the turn, reveals something or has an estimate.

        Args:
            state: A determinization for `player`. Do not change it, and base the plans only on
                what the player knows.
            player: The player who is to move.

        Returns:
            The plans, most promising first. Each is a sequence of moves that are legal one after
            the other. With no plans, the bot looks no further along this line. The default is
            `None`, which suggests each legal move.
        """
        return None

    def imagine(self, state: S, guess: Guess, /) -> None:
        """Replace everything that a viewer cannot know with random values that could be true.

        This is known as determinization. It gives a bot a complete state to search without letting
        it see a secret. The result must have the same view and the same legal moves for
        `guess.viewer` as the real state, and must not depend on what is hidden from them.

        The default calls `guess.redeal(state)`, which is enough if all the secrets are in decks,
        hands, piles and dice. If the state has a `Secret` field, you must override this method.
        Call `guess.redeal` in your override too if the game has such components. Leave a `Secret`
        field unchanged if the viewer could work it out from the log, as with tricks that were
        played openly and now lie face down.

        Args:
            state: A copy of the real state. Change it in place.
            guess: Names the viewer, and provides the random choices.

        Raises:
            BrokenGame: The state has a `Secret` field, and the game does not override this method.
        """
        if secret := field_with_a_secret(state):
            raise BrokenGame(
                f"{type(state).__name__}.{secret} is secret, so {type(self).__name__} needs an "
                "`imagine` method that replaces it with a random guess for bots."
            )
        guess.redeal(state)

    def view(self, state: S, viewer: str | None, /) -> View:
        """Return what a player or a spectator may know.

        The default has each field that your state class declares, except the `Secret` ones. If a
        field holds a record (a struct, a dataclass or a named tuple) with `Secret` fields of its
        own, those are `None` and the record's other fields are shown. If you override this method,
        the viewer sees whatever you return, so you must leave out the secrets yourself.

        The engine converts the result to JSON data. A `Deck` becomes its size, and a set becomes a
        sorted list. A `Pile` becomes a list, and `Hands` and `Dice` become a list for each player,
        with `None` for each card or value that the viewer may not see. If a field `hands` has hints
        (see `Turn.hint`), the default view lists them under `hands_hints`.

        Args:
            state: The current state. Do not change it.
            viewer: The name of a player, or `None` for a spectator.

        Returns:
            A dict with string keys, whose values can be converted to JSON.
        """
        return public_fields(state)

    def text(self, view: View, /) -> str:
        """Draw the board as text.

        This method receives only a view, so it cannot show more than the view does.

        Args:
            view: The result of `view`, converted to JSON data. All its dict keys are strings.

        Returns:
            The board. The default has one line for each key of the view.
        """
        return "\n".join(f"{key}: {plain(value)}" for key, value in view.items())

    def picture(self, view: View, /) -> Picture | None:
        """Draw the board as a picture, on which players can click to make their moves.

        This method receives only a view, so it cannot show more than the view does.

        Args:
            view: The result of `view`, converted to JSON data. All its dict keys are strings.

        Returns:
            A `Picture`. Without this method, ludocore draws the view's decks, hands, piles and
            dice. If there are none, or if your own method returns `None`, the browser table shows
            the board as text, with a button for each move.
        """
        return None

    def interpret_gesture(self, state: S, player: str, gesture: Gesture, /) -> Iterable[Proposal]:
        """Say which moves a click or a drag may mean, in a game with a `menu`.

        The browser table asks this after a player has picked the parts of a `Picture.gesture`. The
        engine leaves out the moves that the rules refuse. To refuse the whole gesture with a
        reason, call `require`.

        Args:
            state: A determinization for `player`, which holds none of the real secrets.
            player: The player who is pointing.
            gesture: The parts that they picked, and where they pointed.

        Returns:
            The proposals, most likely first. The default has none.
        """
        return ()

    def all_moves(self, state: S, /) -> Iterable[Move[S]]:
        """List every move that could become legal at any time in a match.

        `ludocore.Environment` numbers these moves to make its action space. Override this method to
        add moves that can be written only later in the match, or to leave out moves that are never
        legal.

        Args:
            state: The state after the set-up.

        Returns:
            The moves, in a fixed order. The default is `Move.spellable` for each class in `moves`.
        """
        return [move for kind in self.moves for move in kind.spellable(state)]

    def observe(self, view: View, /) -> Iterable[float] | None:
        """Encode a player's view as numbers, for the observations of `ludocore.Environment`.

        Args:
            view: The result of `view`, converted to JSON data.

        Returns:
            The same count of numbers for every view. The default is `None`, and the environment
            then hashes the view into 1,024 numbers, where two facts may collide.
        """
        return None

    def upcast(self, event: dict[str, Any], /) -> None:
        """Convert an event that an earlier version of the game stored into today's form.

        This is called for every stored event that is read, whether old or new, so leave current
        events unchanged. The stored bytes and their hashes never change. A field that is `Secret`
        today is hidden in the old events that had secret fields.

        Two changes need no upcasting. To rename an event's class, keep its stored name with
        `class Given(Event, tag="dealt")`. To add a field, give it a default.

        Args:
            event: The event's fields, with its stored name under `"type"`. Change it in place.

        Examples:
            >>> from ludocore.engine import Game
            >>> class Rummy(Game):
            ...     def upcast(self, event):
            ...         if event["type"] == "took":
            ...             event.update(type="received", face=event.pop("card"), source="deck")
        """

    def _flaws_in_lists(self) -> Iterator[str]:
        name = type(self).__name__
        if not (isinstance(self.player_counts, Sequence) and self.player_counts):
            yield f"{name}.player_counts must be a list of numbers, like [2, 3, 4]."
        for field, base in (("moves", Move), ("events", Event)):
            rule = f"{name}.{field} must be a list of classes that derive from {base.__name__}"
            if not isinstance(kinds := getattr(self, field), Iterable):
                yield f"{rule}."
                continue
            for kind in kinds:
                if not (isinstance(kind, type) and issubclass(kind, base)):
                    yield f"{rule}, and {getattr(kind, '__name__', repr(kind))} is not one."

    def _flaws_in_events(self) -> Iterator[str]:
        names = [kind.__struct_config__.tag for kind in self.all_events]
        for kind in self.events:
            if names.count(name := kind.__struct_config__.tag) > 1:
                yield f'Two events of {self.id} are stored under the name "{name}".'
            yield from _flaws_in_sentences(kind)
            hints = get_type_hints(kind)
            for field in kind.__struct_fields__:
                if field in _RESERVED_FIELDS:
                    yield (
                        f"{kind.__name__}.{field} needs another name, because the log adds the "
                        'keys "type", "text" and "hidden" to events.'
                    )
                if field != "private" and not is_storable(hints[field]):
                    yield (
                        f"{kind.__name__}.{field} must be made of int, str, bool, None, tuples "
                        "and Fixed records: an event is immutable and holds no floats."
                    )

    def _overrides(self, name: str) -> bool:
        """Whether the game has its own version of a method that version 0.1 lacked.

        An older game may use the name for something else, which then takes other arguments.
        """
        own, usual = getattr(self, name), getattr(Game, name)
        if not callable(own) or getattr(own, "__func__", None) is usual:
            return False
        return _accepts(own, usual.__code__.co_argcount - 1)

    def _hook(self, name: str) -> Any:
        """Return the game's own method of this name if it `_overrides` it, or else the default."""
        return getattr(self, name) if self._overrides(name) else getattr(Game, name).__get__(self)

    def _final_scores(self, state: S) -> dict[str, int] | None:
        """Return `scores`, or `None` if the game keeps no score."""
        return None if type(self).scores is Game.scores else self.scores(state)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    def __repr__(self) -> str:
        return f"<Game {self.id}>"


@lru_cache(256)
def _accepts(function: Any, arguments: int) -> bool:
    try:
        signature(function).bind(*[None] * arguments)
    except TypeError:
        return False
    return True


def _flaws_in_sentences(kind: type[Event[Any]]) -> Iterator[str]:
    if kind.__str__ is not Event.__str__:  # A custom `__str__` may fill other placeholders.
        return
    fields = [field for field in kind.__struct_fields__ if field != "private"]
    for name in ("says", "hints"):
        where = f"{kind.__name__}.{name}"
        try:
            slots = [slot for _, slot, *_ in Formatter().parse(getattr(kind, name))]
        except (TypeError, ValueError):
            yield f'{where} must be a sentence with its braces in pairs, like "{{player}} digs."'
            continue
        for slot in slots:
            if slot is not None and (field := re.split(r"[.\[]", slot)[0]) not in fields:
                yield f"{where}: {unknown('field', field, fields)}"
