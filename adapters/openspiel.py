"""Presents a game to OpenSpiel, so that its solvers and bots can work on it."""

import json
import traceback
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from math import isclose
from operator import add
from typing import Any, NamedTuple, Self
from urllib.parse import quote, unquote

import msgspec

from .. import BrokenGame, IllegalMove, InvalidInput, Position
from ..engine.chance import generator
from ..engine.game import Game
from ..engine.goals import goal_of
from ..engine.matching import whole_number
from ..engine.referee import Referee
from ..engine.secrecy import secret_fields
from ..engine.setup import Setup
from ..loading.registry import GameName, find_game
from ..loading.setups import make_setup
from .features import HASHED_SIZE, hashed, view_features
from .game_tree import Node
from .tree_survey import Survey, hides, payoffs_of, survey

try:
    import numpy as np
    import pyspiel
except ImportError as error:
    raise ImportError(
        "`to_openspiel` needs OpenSpiel: install ludocore's extra `openspiel`."
    ) from error

# OpenSpiel needs these limits in advance. They stand in where the tree is too large to walk.
_LONGEST_GAME = 100_000
_LARGEST_PAYOFF = 1_000_000.0
_SPARE_OUTCOMES = 1_000

_TOO_DEEP_TO_SOLVE = 200
"""Recursion this deep suggests an endless tree. Python's own limit is usually 1,000 calls."""

_NOTHING_HASHED = "", [0.0] * HASHED_SIZE
_Type = pyspiel.GameType
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)

_games: dict[str, Game[Any]] = {}
"""The game that was last converted under each name, for `pyspiel.load_game`."""


def to_openspiel(
    game: GameName,
    players: int | Sequence[str] | None = None,
    *,
    options: Mapping[str, Any] | None = None,
) -> "pyspiel.Game":
    """Convert a game, so that OpenSpiel's CFR, exploitability, MCTS and other algorithms run on it.

    It needs the `openspiel` extra. Each roll, draw and card of a shuffle is a chance node. The
    returns are `Position.payoffs`, and the information state strings are
    `Position.information_state`. Where several players act at once, they act in seat order, and a
    sealed move stays hidden. Moves out of turn are left out. CFR needs a finite tree.

    OpenSpiel asks whether a game is zero-sum, has chance and hides anything. To find out, this
    function walks the whole tree if it has at most 20,000 nodes, and otherwise plays a few thousand
    random moves. If later play contradicts that sample, it issues a `RuntimeWarning`.

    Args:
        game: The game to convert: its id, its class, or the `Path` of its Python file.
        players: The players' names, or the number of players, who are then named `player_0`,
            `player_1` and so on. The default is the first of the game's `player_counts`.
            Information states contain the names, so a policy fits only positions with these names.
        options: The game's options, by name. The option `chance` makes no difference.

    Returns:
        A sequential `pyspiel.Game`. Its list `moves` holds the move for each action.

    Raises:
        NotFound: The game does not exist.
        InvalidInput: An argument is invalid, the game's legal moves are only a menu of suggestions,
            as in Attacktix, or the game has an experiment.
        BrokenGame: The game's own code is at fault.

    Examples:
        >>> game = ludocore.to_openspiel("tikal", players=3)
        >>> state = game.new_initial_state()
        >>> [state.action_to_string(action) for action, odds in state.chance_outcomes()][:2]
        ['hex A1', 'hex A2']
    """
    rules = find_game(game)
    seats: Any = rules.player_counts[0] if players is None else players
    is_a_list = isinstance(seats, Iterable) and not isinstance(seats, str)
    setup = make_setup(rules, seats if is_a_list else _numbered(seats), options, None)
    chosen = msgspec.to_builtins(setup.options, str_keys=True)
    if rules.menu:
        raise InvalidInput(
            f"OpenSpiel needs every legal move, but {rules.title} lists only a menu of suggestions."
        )
    usual = msgspec.to_builtins(rules.options(), str_keys=True)
    chosen = {k: v for k, v in chosen.items() if k != "chance" and v != usual[k]}
    names = () if setup.players == _numbered(len(setup.players)) else setup.players
    converted = _Game(rules, len(setup.players), _encoded(chosen), _encoded(names))
    _games[name := converted.get_type().short_name] = rules
    pyspiel.register_game(converted.get_type(), _loader(name))
    return converted


def _loader(name: str) -> Callable[[dict[str, Any]], Any]:
    def load(params: dict[str, Any]) -> Any:
        return _Game(_games[name], params["players"], params["options"], params["names"])

    # OpenSpiel releases its loaders after Python has shut down, when freeing one would crash.
    load.itself = load  # type: ignore[attr-defined]
    return load


def _numbered(players: Any) -> tuple[str, ...]:
    seats = range(whole_number(players, "The number of players", 1, 1000))
    return tuple(f"player_{seat}" for seat in seats)


def _encoded(value: object) -> str:
    """Return percent-encoded JSON, because OpenSpiel's syntax for parameters has no escapes."""
    return quote(json.dumps(value, separators=(",", ":")), safe="") if value else ""


def _decoded(parameter: str) -> Any:
    return json.loads(unquote(parameter)) if parameter else None


@lru_cache(4)  # OpenSpiel loads the game again for every state that it deserialises.
def _surveyed(rules: Game[Any], players: int, options: str, names: str) -> tuple[Setup, Survey]:
    setup = make_setup(rules, _decoded(names) or _numbered(players), _decoded(options), None)
    if len(setup.players) != players:
        raise InvalidInput(f"There are {len(setup.players)} names for {players} players.")
    return setup, survey(rules, setup)


def _utility(rules: Game[Any], players: int, found: Survey) -> tuple[Any, float | None]:
    """Return the kind of utility, and the total of the payoffs if that is constant."""
    goal, total = goal_of(rules), found.constant_sum
    if players == 1:
        return _Type.Utility.GENERAL_SUM, None
    if goal.teams == 1:
        return _Type.Utility.IDENTICAL, None
    two_equal_sides = (goal.teams or players) == 2 and players % 2 == 0
    cancel_out = total is not None and isclose(total, 0, abs_tol=1e-9)
    if (goal.payoff == "win" and two_equal_sides) or (
        cancel_out and (found.complete or any(map(any, found.payoffs)))
    ):
        return _Type.Utility.ZERO_SUM, 0.0
    # A sample cannot show that another total is constant: in Hearts, a rare feat changes it.
    if found.complete and total is not None:
        return _Type.Utility.CONSTANT_SUM, total
    return _Type.Utility.GENERAL_SUM, None


def _payoff_range(rules: Game[Any], found: Survey) -> tuple[float, float]:
    if goal_of(rules).payoff == "win":
        return -1.0, 1.0
    least, most = min(map(min, found.payoffs), default=0), max(map(max, found.payoffs), default=0)
    if found.complete and least < most:
        return least, most
    limit = max(_LARGEST_PAYOFF, -100 * least, 100 * most)
    return -limit, limit


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, rules: Game[Any], players: int, options: str, names: str) -> None:
        setup, found = _surveyed(rules, players, options, names)
        has_secrets = any(map(secret_fields, [*rules.moves, *rules.events]))
        hidden = found.hidden or (has_secrets and not found.complete)
        utility, total = _utility(rules, players, found)
        least, most = _payoff_range(rules, found)
        modes, kinds = _Type.ChanceMode, _Type.Information
        game_type = _Type(
            short_name=f"ludocore_{rules.id.replace('-', '_')}",
            long_name=rules.title,
            dynamics=_Type.Dynamics.SEQUENTIAL,
            chance_mode=modes.EXPLICIT_STOCHASTIC if found.most_outcomes else modes.DETERMINISTIC,
            information=kinds.IMPERFECT_INFORMATION if hidden else kinds.PERFECT_INFORMATION,
            utility=utility,
            reward_model=_Type.RewardModel.TERMINAL,
            max_num_players=max(rules.player_counts),
            min_num_players=min(rules.player_counts),
            provides_information_state_string=True,
            provides_information_state_tensor=True,
            provides_observation_string=True,
            provides_observation_tensor=True,
            parameter_specification={"players": rules.player_counts[0], "options": "", "names": ""},
        )
        info = pyspiel.GameInfo(
            num_distinct_actions=len(found.moves),
            max_chance_outcomes=found.most_outcomes + (0 if found.complete else _SPARE_OUTCOMES),
            num_players=players,
            min_utility=least,
            max_utility=most,
            utility_sum=total,
            max_game_length=found.most_moves if found.complete else _LONGEST_GAME,
        )
        params = {"players": players, "options": options, "names": names}
        super().__init__(game_type, info, {key: value for key, value in params.items() if value})
        self.moves = list(found.moves)
        self._rules, self._setup, self._options, self._survey = rules, setup, options, found
        self._hidden, self._numbers = hidden, {move: n for n, move in enumerate(found.moves)}

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        found = self._survey
        if found.complete or not found.most_outcomes:
            return found.most_chance_nodes
        return _LONGEST_GAME

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        if not isinstance(iig_obs_type, pyspiel.IIGObservationType):
            # Without a type of observation, OpenSpiel passes the parameters first.
            params = params or iig_obs_type
            iig_obs_type = pyspiel.IIGObservationType(perfect_recall=False)
        if params:
            raise InvalidInput("An observer of a ludocore game takes no parameters.")
        return _Observer(self, iig_obs_type)

    def _after(self, node: Node, action: int) -> Node:
        """Return the node that an action leads to."""
        choices = node.branches if node.weights else self.moves
        if not 0 <= action < len(choices):
            raise IllegalMove(f"An action is a number from 0 to {len(choices) - 1}, not {action}.")
        child = node.child(choices[action])
        if not self._survey.complete:
            self._check_the_sample(child)
        return child

    def _imagined(self, node: Node, seat: int, seed: int) -> Node:
        if node.weights or node.referee is None:
            raise InvalidInput("A state cannot be resampled at a chance node.")
        guess = node.referee.imagine(self._setup.players[seat], generator(seed).random)
        return Node(self._rules, self._setup, guess)

    def _check_the_sample(self, node: Node) -> None:
        """Report a node that contradicts what OpenSpiel was told. The tree itself stays right."""
        title, mistake = self._rules.title, None
        if node.weights:
            if len(node.weights) > self.max_chance_outcomes():
                raise InvalidInput(
                    f"The {node.purpose} has {len(node.weights):,} outcomes here, but a sample of "
                    f"{title} made room for only {self.max_chance_outcomes():,}."
                )
            if not self._survey.most_outcomes:
                mistake = "has no chance"
        elif not self._hidden and (node.masked or hides(node.events, self._setup.players)):
            mistake = "hides nothing"
        elif node.over and node.referee is not None:
            payoffs = payoffs_of(node.referee)
            if self.utility_sum() == 0 and not isclose(sum(payoffs), 0, abs_tol=1e-9):
                mistake = "is zero-sum"
            elif max(map(abs, payoffs)) > self.max_utility():
                mistake = f"has no payoff beyond {self.max_utility():,.0f}"
        if mistake:
            message = (
                f"From a sample of games, OpenSpiel was told that {title} {mistake}. That is "
                "wrong, so do not trust an algorithm that relies on it."
            )
            warnings.warn(message, RuntimeWarning, stacklevel=4)

    def _warn_of_deep_recursion(self) -> None:
        """Explain the `RecursionError` that is to come. Search and play use loops, and are fine."""
        calls = sum(1 for _ in traceback.walk_stack(None))
        if calls > _TOO_DEEP_TO_SOLVE and not self._survey.complete:
            message = (
                f"A recursive walk of {self._rules.title} is {_TOO_DEEP_TO_SOLVE} actions deep, so "
                "the game may be able to go on for ever. CFR and exploitability need a finite "
                "tree: limit the number of rounds or moves in the rules."
            )
            warnings.warn(message, RuntimeWarning, stacklevel=3)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (type(self._rules), self._setup.players, _decoded(self._options))


def _unpickled(rules: GameName, players: Sequence[str], options: Mapping[str, Any] | None) -> Any:
    return to_openspiel(rules, players, options=options)


class _Place(NamedTuple):
    """A node and the way to it: each action, and the seat and seed of each resampling.

    OpenSpiel clones a state by deep copy and serialises it by pickle. A clone shares the node, and
    a pickle holds only the way.
    """

    way: tuple[int | tuple[int, int], ...]
    node: Node | None = None

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _Place, (self.way,)


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._place = _Place((), game._survey.root)

    @property
    def _node(self) -> Node:
        way, node = self._place
        if node is None:
            game: _Game = self.get_game()
            node = game._survey.root
            for step in way:
                if isinstance(step, tuple):
                    node = game._imagined(node, *step)
                else:
                    node = game._after(node, step)
            self._place = _Place(way, node)
        return node

    def current_player(self) -> int:
        node = self._node
        if node.referee is None or node.player is None:
            return _CHANCE if node.weights else _TERMINAL
        return node.referee.setup.players.index(node.player)

    def is_terminal(self) -> bool:
        return self._node.over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        weights = self._node.weights
        total = weights.total()
        return [(action, weight / total) for action, weight in enumerate(weights.values())]

    def returns(self) -> list[float]:
        node = self._node
        if node.referee is None or not node.over:
            return [0.0] * int(self.num_players())
        return list(payoffs_of(node.referee))

    def resample_from_infostate(self, player_id: int, sampler: Callable[[], float]) -> "_State":
        game: _Game = self.get_game()
        step, state = (player_id, int(sampler() * 2**53)), _State(game)
        state._place = _Place((*self._place.way, step), game._imagined(self._node, *step))
        return state

    def _legal_actions(self, player: int) -> list[int]:
        numbers = self.get_game()._numbers
        try:
            return sorted([numbers[move] for move in self._node.branches])
        except KeyError as missing:
            message = f'"{missing.args[0]}" is legal, but is not among the game\'s `all_moves`.'
            raise BrokenGame(message) from None

    def _apply_action(self, action: int) -> None:
        node = self.get_game()._after(self._node, action)
        self._place = _Place((*self._place.way, action), node)
        if len(self._place.way) == _TOO_DEEP_TO_SOLVE:
            self.get_game()._warn_of_deep_recursion()

    def _action_to_string(self, player: int, action: int) -> str:
        if player != _CHANCE:
            return str(self.get_game().moves[action])
        node = self._node
        # The number of an outcome has a meaning only at its own chance node.
        if 0 <= action < len(node.weights):
            return f"{node.purpose} {node.branches[action]}"
        return f"outcome {action}"

    def __str__(self) -> str:
        return self._node.script


class _Observer:
    """Describes a state to one player, in the form that OpenSpiel's `make_observation` returns."""

    def __init__(self, game: _Game, kind: Any) -> None:
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise InvalidInput("An observer shows what one player or what a spectator may know.")
        self._rules, self._players = game._rules, game._setup.players
        self._recalls = kind.perfect_recall
        self._hashed: dict[str | None, tuple[str, list[float]]] = {}
        self._is_public = kind.private_info == pyspiel.PrivateInfoType.NONE
        if self._recalls:
            name, size = "information_state", len(self._players) + HASHED_SIZE
        else:
            (referee := Referee(game._rules, game._setup, b"")).begin()
            name, size = "observation", len(self._features(Position(referee), self._viewer(0)))
        self.tensor = np.zeros(size, np.float32)
        self.dict = {name: self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        referee = state._node.referee
        if referee is None:
            self.tensor.fill(0)
        else:
            self.tensor[:] = self._features(Position(referee), self._viewer(player))

    def string_from(self, state: _State, player: int) -> str:
        referee, viewer = state._node.referee, self._viewer(player)
        if referee is None:
            return f"seen by {viewer or '(spectator)'}"
        if self._recalls:
            return referee.information_state(viewer)
        position = Position(referee)
        seen = {"player": viewer, "to_act": position.to_act, "view": position.view(viewer)}
        return json.dumps(seen, ensure_ascii=False, sort_keys=True)

    def _viewer(self, player: int) -> str | None:
        return None if self._is_public else self._players[player]

    def _features(self, position: Position, viewer: str | None) -> list[float]:
        seat = [float(player == viewer) for player in self._players]
        if self._recalls:
            return [*seat, *self._hash(position.information_state(viewer) + "\n", viewer)]
        to_move = [float(player == position.to_move) for player in self._players]
        return [*seat, *to_move, *view_features(self._rules, position.view(viewer))]

    def _hash(self, text: str, viewer: str | None) -> list[float]:
        """Hash each word with its place. A game only adds lines, so the last result is reused."""
        done, counts = self._hashed.get(viewer, _NOTHING_HASHED)
        if not text.startswith(done):
            done, counts = _NOTHING_HASHED
        added = hashed(
            (f"{number} {place} {word}", 1)
            for number, line in enumerate(text[len(done) :].split("\n"), done.count("\n"))
            for place, word in enumerate(line.split())
        )
        self._hashed[viewer] = text, (counts := list(map(add, counts, added)))
        return counts


def _keep_the_gil(bot_class: Any) -> None:
    """Make the `step` of a C++ bot hold the GIL while it searches one of our states.

    OpenSpiel 2.0 releases the GIL there, and then crashes the interpreter when it clones a state
    that is written in Python. The base class's `step` runs the same search with the GIL held.
    """
    releasing = bot_class.step

    def step(bot: Any, state: Any) -> Any:
        return (pyspiel.Bot.step if isinstance(state, _State) else releasing)(bot, state)

    bot_class.step = step


_keep_the_gil(pyspiel.MCTSBot)
_keep_the_gil(pyspiel.ISMCTSBot)
