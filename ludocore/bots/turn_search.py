"""A beam search through the rest of one player's turn.

The search goes from step to step, where a step is a legal move or a plan that the game suggests.
At each depth it continues only the few lines that are valued highest so far. It starts with one
line, and doubles their number for as long as the budget lasts. Lines that reach the same state
share a node, so the order of independent moves costs nothing.

A step whose result depends on chance or on a secret is tried in several determinizations, and is
worth the mean. What follows is planned separately for each thing that the player could then see,
from new determinizations, so a plan never relies on what the player does not know.
"""

from collections.abc import Hashable, Sequence
from random import Random
from typing import Any, NamedTuple, TypeAlias

from ludocore.bots.budget import Budget
from ludocore.bots.evaluation import Valuation, has_won_outright
from ludocore.engine.errors import BrokenGame, IllegalMove
from ludocore.engine.game import Game
from ludocore.engine.moves import Move
from ludocore.engine.referee import Events, Referee, events_seen_by

Line: TypeAlias = tuple[Move[Any], ...]

_SAMPLES = (8, 32, 128, 512)
"""How often an uncertain step is tried. A search that runs out of lines starts again with more."""
_AGREEING_SAMPLES = 3
"""At first, a later step that ends the turn is sampled no further if its values are all equal."""
_LIKELY = 1 / 3
_MOST_STEPS = 40
_COST_OF_A_STEP = 1e-12
"""A share of a plan's value. If the shorter of two equal plans did not win, a bot could dawdle."""


class Plan(NamedTuple):
    """Some moves, up to the end of the turn or the first uncertain result, and their value."""

    moves: Line
    value: float


class _Node:
    __slots__ = ("is_final", "referee", "steps", "value")

    def __init__(self, referee: Referee, value: float, is_final: bool) -> None:
        self.referee, self.value, self.is_final = referee, value, is_final
        self.steps: list[_Step] | None = None


class _Step(NamedTuple):
    moves: Line
    value: float
    outcomes: Sequence[tuple[float, _Node]]
    """The probability of each result, the likeliest first."""
    is_certain: bool

    def to_continue(self) -> list[_Node]:
        """Return the results from which to plan on: the likeliest, and any other likely one."""
        going_on = [(share, node) for share, node in self.outcomes if not node.is_final]
        return [node for share, node in going_on if share > _LIKELY or node is going_on[0][1]]


def suggests_plans(game: Game[Any]) -> bool:
    """Whether the game defines its own `expert_plans`."""
    return game._overrides("expert_plans")


def suggestions(referee: Referee, player: str) -> list[Line] | None:
    """Return the plans that the game suggests, or `None` if every legal move should be tried."""
    plans = referee.game._hook("expert_plans")(referee.state, player)
    return None if plans is None else [line for line in map(tuple, plans) if line]


def play_planned(referee: Referee, move: Move[Any]) -> Events:
    """Play a move of a plan. If it is illegal, the fault is the game's."""
    try:
        return referee.play(move, None).events
    except IllegalMove as refusal:
        game = type(referee.game).__name__
        reason = f'{game} offers a plan with the move "{move}", which is refused: {refusal}'
        raise BrokenGame(reason) from None


class TurnSearch:
    """The search for the turn of the player who is to move in a determinization."""

    def __init__(self, world: Referee, seed: int, budget: Budget, value: Valuation) -> None:
        assert world.state.to_move is not None
        self._world, self._me = world, world.state.to_move
        self._seed, self._budget, self._value = seed, budget, value
        self._samples, self._needs_more_samples = _SAMPLES[0], False
        self._nodes: dict[tuple[int, float], list[_Node]] = {}

    def run(self, openings: Sequence[Line], follow_each: bool) -> list[Plan]:
        """Return the best plan for each first move, best first.

        Every plan begins with one of the `openings`. An opening that the beam never follows to the
        end of the turn is left out, so `follow_each` gives each of them a narrow beam of its own.
        """
        plans: list[Plan] = []
        for self._samples in _SAMPLES:
            self._needs_more_samples = False
            self._nodes, root = {}, _Node(self._world, self._value(self._world, self._me), False)
            steps = self._expand(root, openings)
            finished = not follow_each or all(self._beam([step], 1) is not None for step in steps)
            width, cut = 1, self._beam(steps, 1)
            finished &= cut is not None
            while cut:
                width *= 2
                cut = self._beam(steps, width)
            if cut is not None or not plans:
                plans = self._with_sure_win_first(_Backup(finished).plans(steps), steps)
            if cut is None or not self._needs_more_samples:
                break
        return plans

    def _with_sure_win_first(self, plans: list[Plan], steps: Sequence[_Step]) -> list[Plan]:
        """If a step wins at once in every sample, let no gamble on a wider margin outrank it."""
        for step in steps:
            if len(step.outcomes) == 1 and has_won_outright(step.outcomes[0][1].referee, self._me):
                others = (plan for plan in plans if plan.moves[0] != step.moves[0])
                capped = (Plan(plan.moves, min(plan.value, step.value)) for plan in others)
                return [Plan(step.moves, step.value), *capped]
        return plans

    def _beam(self, steps: Sequence[_Step], width: int) -> bool | None:
        """Search with one width. Return whether any line was cut, or `None` if the budget was."""
        was_cut, seen = False, set[_Node]()
        for _ in range(_MOST_STEPS):
            beam: list[_Node] = []
            lines = 0
            for step in sorted(steps, key=lambda step: -step.value):
                if nodes := [node for node in step.to_continue() if node not in seen]:
                    if (lines := lines + 1) > width:
                        was_cut = True
                        break
                    seen.update(nodes)
                    beam += nodes
            if self._budget.is_spent():
                return None
            if not beam:
                return was_cut
            steps = [step for node in beam for step in self._steps_from(node)]
        for step in steps:  # The turn may be endless, so these lines count as they stand.
            for _, node in step.outcomes:
                node.is_final = node.steps is None
        return was_cut

    def _steps_from(self, node: _Node) -> Sequence[_Step]:
        if node.steps is not None or self._budget.is_spent():
            return node.steps or ()
        if (lines := suggestions(node.referee, self._me)) is None:
            lines = [(move,) for move in node.referee.legal_moves(self._me)]
            if not lines:
                raise node.referee.dead_end()
        node.is_final = not lines
        return self._expand(node, lines)

    def _expand(self, node: _Node, lines: Sequence[Line]) -> list[_Step]:
        node.steps, worlds = [], list[Referee]()
        for line in lines:
            node.steps.append(self._try(node, line, worlds))
            if self._budget.is_spent():
                break
        return node.steps

    def _try(self, node: _Node, line: Line, worlds: list[Referee]) -> _Step:
        """Play a line until it ends, the turn ends or a result is uncertain.

        `worlds` collects the determinizations of `node`, which all its steps share.
        """
        self._budget.spend()
        after, me = node.referee.copy(), self._me
        for played, move in enumerate(line, 1):
            if gain := after.game._hook("estimate_move")(after.state, me, move):
                before = self._value(after, me) if played > 1 else node.value
                return _Step(line[:played], before + gain, (), False)
            for event in play_planned(after, move):
                if event.reveals:
                    return self._sample(node, line[:played], worlds)
            if after.state.to_move != me:
                break
        reached = self._node(after)
        return _Step(line[:played], reached.value, ((1.0, reached),), True)

    def _sample(self, node: _Node, line: Line, worlds: list[Referee]) -> _Step:
        results: dict[Hashable, list[_Node]] = {}
        values: list[float] = []
        may_stop = node.referee is not self._world and self._samples == _SAMPLES[0]
        for number in range(self._samples):
            if number == len(worlds):
                random = Random(self._seed + (node.referee.ply << 16) + number).random
                worlds.append(node.referee.imagine(self._me, random))
            self._budget.spend()
            after = worlds[number].copy()
            events = [event for move in line for event in play_planned(after, move)]
            reached = _Node(after, self._value(after, self._me), self._ends_turn(after))
            results.setdefault(tuple(events_seen_by(events, self._me)), []).append(reached)
            values.append(reached.value)
            may_stop &= reached.is_final and reached.value == values[0]
            if (may_stop and len(values) == _AGREEING_SAMPLES) or self._budget.is_late():
                break
        self._needs_more_samples |= may_stop or min(values) < max(values)
        groups = sorted(results.values(), key=len, reverse=True)
        outcomes = [(len(group) / len(values), group[0]) for group in groups]
        return _Step(line, sum(values) / len(values), outcomes, False)

    def _node(self, referee: Referee) -> _Node:
        # A state cannot be hashed, but equal states have equal values. With the ply in the key, no
        # line can lead back to one of its own nodes.
        value = self._value(referee, self._me)
        alike = self._nodes.setdefault((referee.ply, round(value, 6)), [])
        for node in alike[-8:]:
            if node.referee.state == referee.state:
                return node
        alike.append(_Node(referee, value, self._ends_turn(referee)))
        return alike[-1]

    def _ends_turn(self, referee: Referee) -> bool:
        return referee.state.to_move != self._me or referee.state._round is not None


class _Backup:
    """Works out the best plans from the lines that have been searched.

    A position in the middle of a turn cannot fairly be compared with one at the end. So once some
    line has been followed to the end of the turn, only such lines count.
    """

    def __init__(self, only_whole_turns: bool) -> None:
        self._only_whole_turns = only_whole_turns
        self._best: dict[_Node, Plan | None] = {}

    def plans(self, steps: Sequence[_Step]) -> list[Plan]:
        by_first_move: dict[Move[Any], Plan] = {}
        for plan in sorted(filter(None, map(self._through, steps)), key=_merit, reverse=True):
            by_first_move.setdefault(plan.moves[0], plan)
        return [*by_first_move.values()] or _Backup(False).plans(steps)

    def _from(self, node: _Node) -> Plan | None:
        if node not in self._best:
            plans = filter(None, map(self._through, node.steps or ()))
            best = max(plans, key=_merit, default=None)
            if best is None and (node.is_final or not self._only_whole_turns):
                best = Plan((), node.value)
            self._best[node] = best
        return self._best[node]

    def _through(self, step: _Step) -> Plan | None:
        # A result from which nothing was planned is taken to gain as much as the other results do.
        going_on = sum([share for share, node in step.outcomes if node.steps or not node.is_final])
        known, gain, rest = 0.0, 0.0, Plan((), 0)
        for share, node in step.outcomes:
            if node.steps and (plan := self._from(node)):
                known, gain, rest = known + share, gain + share * (plan.value - node.value), plan
        if going_on and not known and self._only_whole_turns:
            return None
        value = step.value + (gain * going_on / known if known else 0)
        value -= _COST_OF_A_STEP * (abs(value) + abs(step.value))
        return Plan(step.moves + rest.moves if step.is_certain else step.moves, value)


def _merit(plan: Plan) -> tuple[float, int]:
    return plan.value, -len(plan.moves)
