"""Finding and valuing a player's choices, from nothing but what that player knows.

Any bot can propose moves. They are always valued by the search of `expert`, and with other random
samples than the ones that chose them, or a move that was merely lucky there would look better.
"""

from itertools import islice
from typing import Any

from ludocore import bots
from ludocore.bots.base import SearchBot
from ludocore.bots.budget import Budget
from ludocore.bots.determinization import determinize
from ludocore.bots.expert import ExpertBot
from ludocore.bots.giving_up import reconsider
from ludocore.bots.planning import best_plans, openings
from ludocore.bots.turn_search import Line, Plan, TurnSearch
from ludocore.engine.chance import generator
from ludocore.engine.game import Game
from ludocore.engine.moves import Move
from ludocore.engine.position import Position, referee_of
from ludocore.engine.referee import Referee
from ludocore.engine.setup import Setup
from ludocore.review.scale import Scale

_ITERATIONS = 1000
_FEWER_ITERATIONS = 300
"""The default where an iteration is slow: it lists a menu, or plays a game to its end."""
_MOVES_A_SEARCH = 12_000
_ITERATIONS_IN_A_LONG_GAME = 100
_LEAST_ITERATIONS = 60
_MOVES_AN_ITERATION = 10
_LONGEST_PROPOSAL = 40


class Adviser:
    """A bot, and the scale on which its proposals are compared with other moves."""

    def __init__(self, game: Game[Any], setup: Setup, bot: Any) -> None:
        self.scale, self.bot = Scale(game, setup), bots.bot(bot, 0)
        self.name = self.bot.name
        self._iterations = _default_iterations(game, self.scale)
        if isinstance(self.bot, SearchBot) and not (self.bot._iterations or self.bot._seconds):
            # The bot's own default includes a time limit, so its results would not be repeatable.
            self.bot = bots.bot(self.bot, 0, iterations=self._iterations)
        if isinstance(self.bot, ExpertBot):
            self._iterations = self.bot._iterations or self._iterations
        self.random_moves = _MOVES_AN_ITERATION * self._iterations
        """How many moves of random play to spend on one ply's luck, if there is no evaluation."""

    def budget(self) -> Budget:
        """Return a new budget for one search."""
        return self.bot._budget() if isinstance(self.bot, ExpertBot) else Budget(self._iterations)

    def decision(self, referee: Referee, player: str | None, seed: int) -> "Decision":
        """Return the choice that faces a player. `seed` must not depend on a secret."""
        return Decision(self, determinize(Position(referee), player, seed), seed)

    def outlooks(self, positions: list[Referee], player: str, seed: int) -> list[float]:
        """Return what a quick search expects a player's turn to be worth in each position."""
        least = min(_LEAST_ITERATIONS, self._iterations)
        iterations = max(least, self._iterations // len(positions))
        worlds = (referee_of(determinize(Position(each), player, seed)) for each in positions)
        return [self.search(each, seed, Budget(iterations))[0].value for each in worlds]

    def search(
        self, world: Referee, seed: int, budget: Budget, among: list[Line] | None = None
    ) -> list[Plan]:
        """Return the best plans in a determinization, as `best_plans` does."""
        scale = self.scale
        if scale.unit == "payoff" or world.state._round is not None or not scale.has_long_turns:
            return best_plans(world, seed, budget, among=among, value=scale.value)
        # At a turn's last move the expert would look further ahead than at its other moves, and
        # the losses of one match could not be compared with each other.
        lines = among or openings(world, world.legal_moves(None), seed)
        return TurnSearch(world, seed, budget, scale.value).run(lines, bool(among))


def _default_iterations(game: Game[Any], scale: Scale) -> int:
    if game.menu:
        return _FEWER_ITERATIONS
    if scale.unit == "evaluation":
        return _ITERATIONS
    affordable = int(_MOVES_A_SEARCH / scale.length_of_a_game())
    return min(_FEWER_ITERATIONS, max(_ITERATIONS_IN_A_LONG_GAME, affordable))


class Decision:
    """A position in which a player must move, with every secret replaced by a guess."""

    def __init__(self, adviser: Adviser, world: Position, seed: int) -> None:
        self._adviser, self._world = adviser, referee_of(world)
        self.player = self._world.to_act[0]
        random = generator(seed).random
        self._seed_to_choose, self._seed_to_value = (int(random() * 2**53) for _ in range(2))
        self.is_planned = adviser.scale.unit == "evaluation" and self._world.state._round is None
        """Whether several moves can be chosen together. Otherwise each line has one move."""

    def proposal(self) -> Line:
        """Return what the bot would play, up to the end of the turn or the first news."""
        if not isinstance(self._adviser.bot, ExpertBot):
            return self._ask_the_bot()
        line = self._search(self._seed_to_choose)[0].moves
        move = self._reconsider(line[0])
        return line if move == line[0] else (move,)

    def candidates(self, count: int) -> list[Line]:
        """Return up to `count` good lines with different first moves. Only `expert` has several."""
        if not isinstance(self._adviser.bot, ExpertBot):
            return [self._ask_the_bot()]
        world, seed = self._world, self._seed_to_choose
        lines = {plan.moves[0]: plan.moves for plan in self._search(seed)}
        legal = world.legal_moves(None)
        for line in (*openings(world, legal, seed), *((move,) for move in legal)):
            lines.setdefault(line[0], line)
        sound = (line for move, line in lines.items() if self._reconsider(move) == move)
        return [*islice(sound, count)]

    def follow(self, line: Line) -> Plan:
        """Return the best plan that begins with a line, and what the player can expect from it."""
        moves, value = self._search(self._seed_to_value, [line])[0]
        return Plan(moves, self._adviser.scale.from_search(value))

    def _search(self, seed: int, among: list[Line] | None = None) -> list[Plan]:
        return self._adviser.search(self._world, seed, self._adviser.budget(), among)

    def _reconsider(self, move: Move[Any]) -> Move[Any]:
        return reconsider(self._world, move, self._adviser.budget())

    def _ask_the_bot(self) -> Line:
        """Let the bot play until its turn ends or it would learn something."""
        bot, world = bots.bot(self._adviser.bot, self._seed_to_choose), self._world.copy()
        player = self.player
        line = [bot.choose(Position(world))]
        while self.is_planned and len(line) < _LONGEST_PROPOSAL:
            events = world.play(line[-1], player).events
            if world.to_act != (player,) or any(e.reveals or e.begins_turn for e in events):
                break
            line.append(bot.choose(Position(world)))
        return tuple(line)
