"""The `Position` class: a game in progress that is kept only in memory."""

from collections.abc import Iterable
from typing import Any

from ludocore.engine.chance import generator
from ludocore.engine.events import Event
from ludocore.engine.game import View
from ludocore.engine.gestures import Gesture
from ludocore.engine.goals import goal_of, payoffs
from ludocore.engine.moves import Move
from ludocore.engine.naming import Wording, describes_events
from ludocore.engine.phrases import listed
from ludocore.engine.referee import Referee, events_seen_by
from ludocore.engine.state import Result
from ludocore.engine.translation import gettext, ngettext
from ludocore.engine.views import to_json


class Position:
    """A game in progress that is not stored, for search, simulation and tests.

    Get one from `ludocore.start`, `Match.at` or `Match.imagine`. A position follows the same rules
    as a `Match`, and the same seed and moves produce the same views in both. It has no log and no
    undo, so use `copy` to try a move. For speed, it also skips the checks of the game's code that a
    library makes before it stores a move.

    A position holds every secret. To give one to a player or a bot, use `imagine`. `str(position)`
    is the board as a spectator sees it, and a notebook shows the spectator's picture.

    Examples:
        >>> position = ludocore.start("tikal", ["ana", "bo"], outcomes=["A3"])
        >>> trial = position.copy()
        >>> events = trial.play("place a3 3")
        >>> position.ply, trial.ply
        (0, 1)
    """

    __slots__ = ("_referee",)

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    @property
    def game(self) -> str:
        """The game's id."""
        return self._referee.game.id

    @property
    def players(self) -> list[str]:
        """The names of the players, in the order in which they were listed."""
        return list(self._referee.setup.players)

    @property
    def ply(self) -> int:
        """The number of moves that have been played to reach this position."""
        return self._referee.ply

    @property
    def to_move(self) -> str | None:
        """The player who must act next, or `None` once the game is over.

        While several players act at once, this is the first of `to_act`.
        """
        return self._referee.state.to_move

    @property
    def to_act(self) -> list[str]:
        """The players whom the game is waiting for, in seat order. It is empty once it is over."""
        return list(self._referee.to_act)

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._referee.state.result is not None

    @property
    def result(self) -> Result | None:
        """The winners, the final scores and why the game ended, or `None` until it is over."""
        game, state = self._referee.game, self._referee.state
        if (result := state.result) is None:
            return None
        reason = result.reason or game.ending(state) or "finished"
        return Result(list(result.winners), dict(result.scores), str(reason))

    @property
    def ending(self) -> dict[str, str] | None:
        """Who won and why, in words, or `None` until the game is over.

        The dict has a `headline`, such as "ana wins", and an `explanation` of one or two sentences.
        The explanation is empty if the game gives none and its scores say nothing.
        """
        referee = self._referee
        if referee.state.result is None:
            return None
        from ludocore.engine.endings import describe_ending

        return describe_ending(referee.game, referee.state, self.view(), referee.last_events)

    @property
    def payoffs(self) -> dict[str, float] | None:
        """What the result is worth to each player, or `None` until the game is over.

        Higher is better, and bots and learning agents maximise this number. A win is worth 1, a
        loss -1 and a draw 0, unless `Game.goal` makes the scores count. A match that was cut short
        always uses those three values, and an abandoned match is worth 0 to everybody.
        """
        game, state = self._referee.game, self._referee.state
        return None if state.result is None else payoffs(goal_of(game), state)

    @property
    def scores(self) -> dict[str, int]:
        """Each player's public score so far. Once the game is over, the scores of the `result`.

        In a game that keeps no score, every player has 0 until the end.
        """
        game, state = self._referee.game, self._referee.state
        return dict(state.result.scores if state.result else game.scores(state))

    def evaluate(self, player: str) -> float:
        """Return the game's estimate of how well a player stands, as the built-in bots use it.

        The estimate may depend on secrets. To base it only on what a player knows, evaluate the
        position that `imagine` returns. It need not reflect the `result` of a finished game.

        Args:
            player: Whose standing to estimate.

        Returns:
            A number on the game's own scale, where higher is better. If the game defines no
            `evaluate`, this is the player's lead in points over the best opponent.

        Raises:
            NotFound: There is no such player.
        """
        return self._referee.game.evaluate(self._referee.state, self._referee.named(player))

    def legal_moves(self, player: str | None = None) -> list[Move[Any]]:
        """List the moves that a player may make now.

        In a game whose moves cannot all be listed, this is only a selection. See `Game.menu`.

        Args:
            player: Whose moves to list. The default is `to_move`. A player who is not in `to_act`
                has only the moves that the game allows out of turn.

        Returns:
            Hashable moves in a stable order. `str(move)` is a move's notation. The list is empty
            once the game is over.

        Raises:
            NotFound: There is no such player.

        Examples:
            >>> position = ludocore.start("totally-spies", ["ana", "bo"], seed=1)
            >>> str(position.legal_moves()[0])
            'choose 1'
        """
        return self._referee.legal_moves(player)

    def offers(self, player: str | None = None) -> list[dict[str, Any]]:
        """List the legal moves, with what a front end needs to present them.

        Args:
            player: Whose moves to list. The default is `to_move`.

        Returns:
            A dict for each move, ready for JSON. `move` is the notation. `label` is the game's text
            for a button, such as "Dig on c4 (3 AP)", and `phrase` and `cost` are its two halves.
            `cost` is `None` if the label names none. `parts` lists the parts of the picture that a
            player clicks to make the move. In a game with `Game.menu`, a label that is repeated
            gets a number.

        Raises:
            NotFound: There is no such player.
        """
        return self._referee.offers(player)

    def propose(self, gesture: Gesture, player: str | None = None) -> dict[str, Any]:
        """Return the moves that a click or a drag on the picture may mean. Nothing is played.

        Args:
            gesture: The parts that the player picked, and where they pointed.
            player: Who is pointing. The default is `to_move`.

        Returns:
            A dict, ready for JSON. `moves` lists the legal moves, most likely first. Each is like
            one of `offers`, and also has a `preview` (SVG text or `None`) and `sliders`. `refused`
            has the `reason`, `preview` and `sliders` of a move that the gesture's sliders made
            illegal, or of the most likely move if none is legal. Otherwise it is `None`.

        Raises:
            NotFound: There is no such player.
        """
        from ludocore.engine.proposals import propose

        return propose(self._referee, gesture, player)

    def play(
        self,
        move: Move[Any] | str,
        *,
        player: str | None = None,
        outcomes: Iterable[str | int] | None = None,
    ) -> list[Event[Any]]:
        """Make a move, changing this position. If the move is refused, nothing changes.

        Args:
            move: A move from `legal_moves`, or its notation. The notation may end with outcomes in
                square brackets, as in `"end [A5]"`.
            player: Who makes the move. The default is `to_move`.
            outcomes: The results of the move's rolls and draws, in order. Any that you leave out
                are chosen at random, unless the option `chance` is `"manual"`. Whoever supplies
                outcomes chooses them, and a refusal lists the possible ones, so do not accept them
                from a player who must not know the secrets.

        Returns:
            The new events, as the player who moved may see them. An event has its fields as
            attributes, and `str(event)` is its sentence.

        Raises:
            IllegalMove: The move cannot be read, the rules forbid it, or an outcome is impossible.
            OutcomeNeeded: An outcome must be supplied.
            NotFound: There is no such player.
            InvalidInput: `outcomes` is not a list, or the notation has outcomes too.
            BrokenGame: The game's own code is at fault.

        Examples:
            >>> position = ludocore.start("totally-spies", ["ana", "bo"], seed=1)
            >>> print(position.play("choose 3")[0])
            ana chooses mission 3.
        """
        step = self._referee.play(move, player, outcomes)
        return events_seen_by(step.events, step.player)

    def sentence(self, event: Event[Any]) -> str:
        """Return an event's sentence as the log shows it, with names where `str(event)` has ids.

        Args:
            event: An event that `play` returned.
        """
        referee = self._referee
        wording = Wording(referee.game, referee.state)
        if describes_events(referee.game) and (state := referee.state_before(event)):
            wording.follow(state, [event])
        return wording.sentence(event)

    def view(self, player: str | None = None) -> View:
        """Return what a player or a spectator may know.

        Args:
            player: Whose view to return. The default is a spectator's.

        Returns:
            A new dict, ready for JSON. Its keys depend on the game.

        Raises:
            NotFound: There is no such player.

        Examples:
            >>> position = ludocore.start("tikal", ["ana", "bo"], outcomes=["A3"])
            >>> position.view("ana")["hex"]["id"]
            'A3'
        """
        game, state = self._referee.game, self._referee.state
        viewer = None if player is None else self._referee.named(player)
        return to_json(game.view(state, viewer), state.players, viewer)

    def information_state(self, player: str | None = None) -> str:
        """Return everything that a player has seen since the start, as text.

        Two positions have the same information state exactly when that player, remembering all that
        they saw, cannot tell them apart. So a solver can use it as the key of a policy.

        The text covers each move and event as the player's log shows it, and each change in their
        view, the scores and `to_act`. It leaves out undone moves, whether an outcome was supplied,
        and which other players have already sealed a move. Its layout may change in a later
        release.

        A position from `imagine` has the real information state of the player whose knowledge it
        keeps. Any other player there remembers only what a spectator saw before it was imagined.

        Args:
            player: Whose information state to return. The default is a spectator's.

        Raises:
            NotFound: There is no such player.

        Examples:
            >>> position = ludocore.start("totally-spies", ["ana", "bo"], seed=1)
            >>> guess = position.imagine("ana")
            >>> guess.information_state("ana") == position.information_state("ana")
            True
            >>> guess.information_state("bo") == position.information_state("bo")
            False
        """
        viewer = None if player is None else self._referee.named(player)
        return self._referee.information_state(viewer)

    def text(self, player: str | None = None) -> str:
        """Return the board as text, followed by a line that says who is to move or who won.

        Args:
            player: Whose view to draw. The default is a spectator's.

        Raises:
            NotFound: There is no such player.
        """
        result = self.result
        if result is None:
            status = gettext("{players} to move.", players=listed(self.to_act))
        elif result.winners:
            count, players = len(result.winners), listed(result.winners)
            status = ngettext(
                "Game over: {players} wins.",
                "Game over: {players} share the win.",
                count,
                players=players,
            )
        else:
            status = gettext("Game over: no player wins.")
        return f"{self._referee.game.text(self.view(player))}\n\n{status}"

    def svg(self, player: str | None = None, *, default: bool = False) -> str | None:
        """Return the board as an SVG picture, or `None` if the game has none.

        A game without a `picture` method gets a default picture of its cards and dice.

        Args:
            player: Whose view to draw. The default is a spectator's.
            default: Whether to draw the default picture even for a game that declares nothing that
                version 0.1 lacked. Otherwise the result for such a game is `None`, as it was then.

        Raises:
            NotFound: There is no such player.
        """
        from ludocore.engine.default_picture import (
            default_picture,
            may_get_default_picture,
            predates_default_picture,
        )

        referee = self._referee
        game, state = referee.game, referee.state
        if not may_get_default_picture(game, state):
            picture = game.picture(self.view(player))
        elif default or not predates_default_picture(game, state):
            viewer = None if player is None else referee.named(player)
            moves = referee.legal_moves(viewer) if viewer else []
            picture = default_picture(game, referee.setup, state, viewer, moves)
        else:
            picture = None
        return None if picture is None else str(picture)

    def _repr_svg_(self) -> str | None:
        return self.svg(default=True)

    def copy(self) -> "Position":
        """Return an independent copy of this position.

        The copy has the same secrets, and the same moves produce the same rolls and draws in it.
        Use `imagine` for a copy with different chance.
        """
        return Position(self._referee.copy())

    def imagine(self, player: str | None = None, *, seed: int | None = None) -> "Position":
        """Return a position that looks the same to a player, but holds none of the real secrets.

        Everything that the player cannot know is replaced at random, in keeping with what they have
        seen. Future rolls and draws are new too, and are automatic even if chance is manual in this
        position. This is the kind of position that a bot is given.

        Args:
            player: Whose knowledge to keep. The default is `to_move`, or a spectator once the game
                is over.
            seed: A number that makes the result repeatable.

        Returns:
            A new position, which you can play on without affecting this one.

        Raises:
            NotFound: There is no such player.
            InvalidInput: The seed is not a whole number that fits in 256 bits.
            BrokenGame: The game's state has a `Secret` field, but the game defines no `imagine`.

        Examples:
            >>> position = ludocore.start("totally-spies", ["ana", "bo"], seed=1)
            >>> position.imagine("ana", seed=2).view("ana") == position.view("ana")
            True
        """
        viewer = self.to_move if player is None else self._referee.named(player)
        return Position(self._referee.imagine(viewer, generator(seed).random))

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Position":
        return self.copy()

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Position of {self.game} at ply {self.ply}>"


def referee_of(position: Position) -> Referee:
    """Return the referee behind a position. Only ludocore's own code may use it."""
    return position._referee
