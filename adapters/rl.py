"""The PettingZoo environments for reinforcement learning."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from .. import IllegalMove, InvalidInput, Position
from ..engine.chance import generator, new_secret
from ..engine.errors import BrokenGame
from ..engine.matching import whole_number
from ..engine.moves import Move
from ..engine.phrases import quoted
from ..engine.position import referee_of
from ..engine.referee import Referee
from ..loading.files import FilePath
from ..loading.registry import GameName, find_game
from ..loading.setups import make_setup
from .features import view_features

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv, ParallelEnv
except ImportError as error:
    raise ImportError("An environment needs PettingZoo: install ludocore's extra `rl`.") from error

_LARGEST = 2**24

_ByAgent: TypeAlias = dict[str, Any]


class Environment(AECEnv):  # type: ignore[misc]
    """A game as a PettingZoo AEC environment, in which the agents act one at a time.

    It needs the `rl` extra. The agents are named `player_0`, `player_1` and so on. An action is an
    index into `moves`, and an observation is computed only from what that agent can see.

    Rewards are 0 until the game ends. Then each agent gets its number in `Position.payoffs`: 1 for
    a win, -1 for a loss and 0 for a draw, unless the game's `Goal` makes the scores count.

    In a round, the agents act in seat order, and none can observe another's sealed move. To have
    them act at once, call `parallel`.

    Args:
        game: The game to play: its id, its class, or the `Path` of its Python file.
        players: The number of players. The default is the fewest that the game supports.
        options: The game's options, by name. Chance cannot be manual.
        edition: The path of an edition file to use instead of the game's own.
        longest: The number of moves after which an unfinished game is truncated.
        render_mode: `"ansi"` makes `render` return the text board. `"human"` makes `render` print
            the board, and also prints it after every move. By default nothing is rendered.

    Attributes:
        moves: Every move that can occur in the game. Action `i` plays `moves[i]`.

    Raises:
        NotFound: The game does not exist.
        InvalidInput: An argument is invalid, or the game's moves cannot be numbered because its
            legal moves are only a menu of suggestions, as in Attacktix.

    Examples:
        >>> env = ludocore.Environment("tikal", players=3)
        >>> env.reset(seed=1)
        >>> env.agent_selection
        'player_0'
        >>> action = env.observe("player_0")["action_mask"].argmax()
        >>> str(env.moves[action]).split()[0]
        'place'
        >>> env.step(action)
    """

    def __init__(
        self,
        game: GameName,
        players: int | None = None,
        *,
        options: Mapping[str, Any] | None = None,
        edition: FilePath | None = None,
        longest: int = 100_000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._game = rules = find_game(game)
        count = min(rules.player_counts) if players is None else players
        seats = range(whole_number(count, "The number of players", 1, 1000))
        self.possible_agents = [f"player_{seat}" for seat in seats]
        self._setup = make_setup(rules, self.possible_agents, options, edition)
        if rules.menu:
            raise InvalidInput(f"The moves of {rules.title} cannot be numbered.")
        if self._setup.options.chance == "manual":
            raise InvalidInput("An environment rolls its own dice, so chance cannot be manual.")
        if render_mode not in (None, "ansi", "human"):
            raise InvalidInput(f"The render mode must be ansi or human, not {quoted(render_mode)}.")
        modes = {"render_modes": ["ansi", "human"], "is_parallelizable": False}
        self.metadata, self.render_mode = {"name": rules.id, **modes}, render_mode
        self._longest = whole_number(longest, "The longest game", 1, 10**9)
        self._seeds = generator(None)
        self.reset()
        self.moves = list(rules.all_moves(referee_of(self._position).state))
        self._numbers = {move: number for number, move in enumerate(self.moves)}
        size = len(self._features(self.possible_agents[0]))
        self.action_spaces = {a: spaces.Discrete(len(self.moves)) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-_LARGEST, _LARGEST, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> Any:
        """Return an agent's action space.

        Args:
            agent: The agent's name, such as `"player_0"`.

        Returns:
            A Gymnasium `Discrete` space with one action for each item of `moves`.
        """
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        """Return an agent's observation space.

        Args:
            agent: The agent's name, such as `"player_0"`.

        Returns:
            A Gymnasium `Dict` space with the keys `observation` and `action_mask`.
        """
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Start a new game.

        Args:
            seed: Starts the same game as `ludocore.start` does with this seed. Later resets without
                a seed derive their seeds from it, so the whole sequence of games is repeatable.
            options: Ignored. PettingZoo requires the argument, but the game's options are set when
                the environment is created.
        """
        if seed is None:
            seed = int(self._seeds.random() * 2**53)
        else:
            self._seeds = generator(seed := int(seed))
        # `ludocore.start` is not used, because it would read and check the edition for every game.
        referee = Referee(self._game, self._setup, new_secret(seed))
        referee.begin()
        self._position = Position(referee)
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._update_agents()

    def step(self, action: Any) -> None:
        """Play an action for the agent named by `agent_selection`.

        Args:
            action: An index into `moves`. It must be `None` if the agent is terminated or
                truncated.

        Raises:
            IllegalMove: The action is not a valid index, or the action mask forbids it. The game
                is unchanged.
        """
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._position.play(self._move(agent, action), player=agent)
        self._after_step()

    def parallel(self) -> "ParallelEnvironment":
        """Return this environment with PettingZoo's parallel API, where all agents step at once.

        Its `step` takes a dict of actions. It plays those of the agents whom the game is waiting
        for, and ignores the rest, whose action masks are all 0. The two environments share one
        game, so use only one of them.

        Returns:
            A `pettingzoo.ParallelEnv` with the same spaces, observations, rewards and `moves`.

        Examples:
            >>> env = ludocore.Environment("tikal").parallel()
            >>> observations, infos = env.reset(seed=1)
            >>> actions = {a: seen["action_mask"].argmax() for a, seen in observations.items()}
            >>> observations, rewards, terminations, truncations, infos = env.step(actions)
            >>> rewards
            {'player_0': 0.0, 'player_1': 0.0}
        """
        return ParallelEnvironment(self)

    def observe(self, agent: str) -> dict[str, Any]:
        """Return what an agent can see, and which actions it can take.

        Args:
            agent: The agent's name, such as `"player_0"`.

        Returns:
            A dict of two NumPy arrays. `observation` holds the agent's own seat (one-hot), a 1 for
            each seat that the game is waiting for, and then the agent's view as numbers.
            `action_mask` holds 1 for each legal action, and is all 0 unless the game is waiting for
            the agent.

        Raises:
            BrokenGame: A legal move is missing from `moves`, or the game is not over but the agent
                to move has no legal move.
        """
        mask = np.zeros(len(self.moves), np.int8)
        awaited = agent in self._position.to_act
        for move in self._position.legal_moves(agent) if awaited else ():
            if move not in self._numbers:
                raise BrokenGame(f'"{move}" is legal, but is not among the game\'s `all_moves`.')
            mask[self._numbers[move]] = 1
        if awaited and not mask.any():
            raise referee_of(self._position).dead_end()
        return {"observation": np.array(self._features(agent), np.float32), "action_mask": mask}

    def render(self) -> str | None:
        """Render the text board as a spectator sees it. In `"human"` mode, print the board.

        Returns:
            The board in `"ansi"` mode, and `None` otherwise.
        """
        text = self._position.text()
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing, since the environment holds no resources that need releasing."""

    def _move(self, agent: str, action: Any) -> Move[Any]:
        if not isinstance(action, int | np.integer | np.ndarray) or not (
            self.action_space(agent).contains(action)
        ):
            last = len(self.moves) - 1
            raise IllegalMove(f"An action is a number from 0 to {last}, not {quoted(action)}.")
        return self.moves[int(action)]

    def _step_together(self, actions: Mapping[str, Any]) -> None:
        """Check the action of each agent whom the game is waiting for, then play them in order."""
        referee = referee_of(self._position)
        moves = {}
        for agent in referee.to_act:
            if agent not in actions:
                raise IllegalMove(f"The game is waiting for {agent}, who has no action.")
            moves[agent] = referee.admit(self._move(agent, actions[agent]), agent)
        for agent, move in moves.items():
            # In an open round, an earlier seat's move may end the round or rule this move out.
            with suppress(IllegalMove):
                if any(event.begins_turn for event in referee.play(move, agent).events):
                    break
        self._after_step()

    def _after_step(self) -> None:
        self._update_agents()
        if self.render_mode == "human":
            self.render()

    def _update_agents(self) -> None:
        payoffs, agents = self._position.payoffs, self.agents
        self.agent_selection = self._position.to_move or self.agent_selection
        self.terminations = dict.fromkeys(agents, payoffs is not None)
        too_long = payoffs is None and self._position.ply >= self._longest
        self.truncations = dict.fromkeys(agents, too_long)
        self.rewards = payoffs or dict.fromkeys(agents, 0.0)
        self._accumulate_rewards()

    def _features(self, agent: str) -> list[float]:
        position, seats = self._position, self.possible_agents
        whose = [float(seat in names) for names in ([agent], position.to_act) for seat in seats]
        return [*whose, *view_features(self._game, position.view(agent))]


class ParallelEnvironment(ParallelEnv):  # type: ignore[misc]
    """A game as a PettingZoo parallel environment. Get one from `Environment.parallel`."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self.moves, self.metadata = environment.moves, environment.metadata
        self.render_mode = environment.render_mode
        self.possible_agents = environment.possible_agents
        self.action_spaces = environment.action_spaces
        self.observation_spaces = environment.observation_spaces

    @property
    def agents(self) -> list[str]:
        """Every agent while the game is running, and none once it is over or truncated."""
        inner = self._environment
        return [a for a in inner.agents if not (inner.terminations[a] or inner.truncations[a])]

    def action_space(self, agent: str) -> Any:
        """Return an agent's action space. See `Environment.action_space`."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        """Return an agent's observation space. See `Environment.observation_space`."""
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> tuple[_ByAgent, _ByAgent]:
        """Start a new game as `Environment.reset` does, and return the observations and infos."""
        self._environment.reset(seed, options)
        return self._observations(), self._infos()

    def step(self, actions: Mapping[str, Any]) -> tuple[_ByAgent, ...]:
        """Play the action of each agent whom the game is waiting for.

        Args:
            actions: An index into `moves` for each of those agents. Other entries are ignored.

        Returns:
            The observations, rewards, terminations, truncations and infos, each by agent. They are
            empty if the game had ended before this call.

        Raises:
            IllegalMove: An action is missing, or its mask forbids it. The game is unchanged.
            InvalidInput: `actions` is not a dict.
        """
        if not isinstance(actions, Mapping):
            raise InvalidInput(f"The actions must be a dict by agent, not {quoted(actions)}.")
        if not self.agents:
            return {}, {}, {}, {}, {}
        inner = self._environment
        inner._step_together(actions)
        flags = dict(inner.terminations), dict(inner.truncations)
        return self._observations(), dict(inner.rewards), *flags, self._infos()

    def render(self) -> str | None:
        """Render the board. See `Environment.render`."""
        return self._environment.render()

    def _observations(self) -> _ByAgent:
        return {agent: self._environment.observe(agent) for agent in self.possible_agents}

    def _infos(self) -> _ByAgent:
        return {agent: {} for agent in self.possible_agents}
