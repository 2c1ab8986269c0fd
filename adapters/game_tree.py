"""A game as a tree, in which every roll, draw and card of a shuffle is a chance node of its own."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeAlias

from ..engine.chance import new_secret
from ..engine.errors import InvalidInput
from ..engine.experiments import Experiment
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.outcomes import OutcomeSource, Value
from ..engine.referee import Events, Referee
from ..engine.secrecy import Audience
from ..engine.setup import Setup

Branch: TypeAlias = Move[Any] | Value
"""A move at a player's node, or an outcome at a chance node."""

MOST_OUTCOMES = 100_000


class Chance(OutcomeSource):
    """Supplies some outcomes, and notes the choices for any further ones, which fall at random.

    Letting the move run to its end is cheaper than raising, which would replay the whole game.
    """

    def __init__(self, outcomes: Sequence[Value] = ()) -> None:
        self._outcomes = iter(outcomes)
        self.missing: list[tuple[str, Sequence[Value]]] = []

    def take(self, purpose: str, choices: Sequence[Value], seen_by: Audience) -> Value | None:
        if (outcome := next(self._outcomes, None)) is None:
            if len(choices) > MOST_OUTCOMES:
                raise InvalidInput(
                    f"The {purpose} has {len(choices):,} outcomes, and a chance node can have at "
                    f"most {MOST_OUTCOMES:,}."
                )
            self.missing.append((purpose, tuple(choices)))
        return outcome

    def result(self, experiment: Experiment) -> tuple[str, ...] | None:
        raise InvalidInput(
            f"The game works out each {experiment.purpose} by an experiment. The odds of an "
            "experiment are not known, so it cannot become a chance node."
        )


class Node:
    """One point of the tree. Its position never changes, so that any number of owners can share it.

    Attributes:
        referee: The position. At a chance node it is the position before the move that needs the
            outcome, or `None` during the set-up.
        script: A line for the set-up and for each move so far, with all the outcomes.
        events: The events of the move or set-up that this node completes, if any.
        masked: Whether that move is hidden from anybody.
        purpose: What is rolled or drawn next.
        weights: The weight of each possible outcome. It is empty unless this is a chance node.
        children: The children that have been visited, or `None` if they are not kept.
    """

    __slots__ = (
        "_branches",
        "_earlier",
        "_game",
        "_move",
        "_outcomes",
        "_setup",
        "children",
        "events",
        "masked",
        "purpose",
        "referee",
        "script",
        "weights",
    )

    def __init__(
        self,
        game: Game[Any],
        setup: Setup,
        before: Referee | None = None,
        move: Move[Any] | None = None,
        outcomes: tuple[Value, ...] = (),
        earlier: str = "",
    ) -> None:
        """Play `move` in the position `before`, or else the set-up, as far as `outcomes` reach.

        With a position but no move, the node is that position. `earlier` is its script.
        """
        self._game, self._setup, self._move, self._outcomes = game, setup, move, outcomes
        self._earlier = earlier
        self._branches: list[Branch] | None = None
        self.children: dict[Branch, Node] | None = None
        self.events: Events = ()
        self.masked = False
        chance = Chance(outcomes)
        if before is None:
            after, line = Referee(game, setup, new_secret(0)), "set-up"
            self.events = after.begin(chance)
        elif move is None:
            after, line = before, f"imagined at ply {before.ply}"
        else:
            step = (after := before.copy()).play(move, None, chance)
            self.events, self.masked = step.events, step.mask is not None
            line = f"{earlier}\n{step.player}: {move}"
        self.purpose, choices = chance.missing[0] if chance.missing else ("", ())
        self.weights = Counter(choices)
        self.referee = before if choices else after
        if choices:
            self.events, outcomes = (), (*outcomes, "?")
        self.script = f"{line} [{' '.join(map(str, outcomes))}]" if outcomes else line

    @property
    def player(self) -> str | None:
        """Who chooses here. It is `None` at a chance node, and once the game is over."""
        return None if self.weights or self.referee is None else self.referee.state.to_move

    @property
    def over(self) -> bool:
        return not self.weights and self.player is None

    @property
    def branches(self) -> list[Branch]:
        """The possible outcomes or the legal moves."""
        if self._branches is None:
            if self.weights or self.referee is None:
                self._branches = [*self.weights]
            elif (moves := self.referee.legal_moves(None)) or self.over:
                self._branches = [*moves]
            else:
                raise self.referee.dead_end()
        return self._branches

    def child(self, branch: Branch) -> "Node":
        """Return the node that one of `branches` leads to."""
        if self.children and branch in self.children:
            child = self.children[branch]
            if child.referee is not None and self.referee is not None:
                child.referee.take_bookmarks(self.referee)
            return child
        if isinstance(branch, Move):
            child = Node(self._game, self._setup, self.referee, branch, (), self.script)
        else:
            outcomes = (*self._outcomes, branch)
            child = Node(self._game, self._setup, self.referee, self._move, outcomes, self._earlier)
        if self.children is not None:
            self.children[branch], child.children = child, {}
        return child
