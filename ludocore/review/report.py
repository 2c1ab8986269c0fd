"""The report of a review."""

from collections.abc import Iterator
from typing import Any

import msgspec

from ludocore.engine.phrases import aligned, counted
from ludocore.engine.state import Fixed
from ludocore.engine.translation import gettext, gettext_noop
from ludocore.loading.files import FilePath
from ludocore.review.plot import draw

_UNITS = {
    "evaluation": gettext_noop("Loss and luck are in points of the game's evaluation."),
    "payoff": gettext_noop("Loss and luck are in expected payoff."),
}
_VERDICTS = {
    (True, 0): gettext_noop("Ply {plies}: {player} lost {loss} by their decisions."),
    (True, 1): gettext_noop(
        "Ply {plies}: {player} lost {loss} by their decisions, and luck gave {player} {luck}."
    ),
    (True, -1): gettext_noop(
        "Ply {plies}: {player} lost {loss} by their decisions, and luck cost {player} {luck}."
    ),
    (False, 1): gettext_noop("Ply {plies}: luck gave {player} {luck}."),
    (False, -1): gettext_noop("Ply {plies}: luck cost {player} {luck}."),
}
"""By whether the loss is worth mentioning, and by the sign of the luck if that is."""
_WIDEST_MOVES = 60


class ReviewedTurn(Fixed):
    """One turn of a `Review`. Its numbers are in the review's `unit`.

    Attributes:
        player: Whose turn it was.
        first_ply: The number of the turn's first move, as in the log. The turn begins at
            `match.at(first_ply - 1)`.
        last_ply: The number of the turn's last move.
        moves: The moves that were played, each with its rolls and draws in square brackets.
        loss: How much worse the player's decisions were than the bot's, judged only by what the
            player knew at each of them. It is never negative.
        luck: What the turn's rolls and draws gave the player, less what they could be expected to
            give. A player's first turn includes the luck of the set-up.
        better: What would have been better, as moves that can be played from the start of the turn.
            They stop at the first new roll, draw or disclosure. It is empty if nothing was lost.
        standings: How each player stood after the turn, judged with every secret known. An
            evaluation is measured from the mean of all the players, unless they are one team.
    """

    player: str
    first_ply: int
    last_ply: int
    moves: list[str]
    loss: float
    luck: float
    better: list[str]
    standings: dict[str, float]


class Review(Fixed):
    """Where a match was won and lost. `Match.review` returns one, and `str` gives it as text.

    Attributes:
        id: The id of the match.
        game: The id of the game.
        players: The players' names, in seating order.
        bot: The name of the bot that proposed the better moves.
        unit: `"evaluation"` if the numbers are on the scale of the game's evaluation, such as
            points of lead in Tikal. In a game without one it is `"payoff"`, and the numbers are
            expected payoffs. If only winning counts, those run from -1 to 1.
        start: How each player stood after the set-up.
        turns: Every turn, in the order of play.
        turning_points: Up to five turns with the largest loss or the largest luck, good or bad, in
            the order of play. A turn in which both are small is never among them.
        loss: The sum of each player's losses.
        luck: The sum of each player's luck.
    """

    id: str
    game: str
    players: list[str]
    bot: str
    unit: str
    start: dict[str, float]
    turns: list[ReviewedTurn]
    turning_points: list[ReviewedTurn]
    loss: dict[str, float]
    luck: dict[str, float]

    def as_dict(self) -> dict[str, Any]:
        """Return the review as a dict that is ready for JSON, with a key for each attribute."""
        facts: dict[str, Any] = msgspec.to_builtins(self)
        return facts

    def plot(self, path: FilePath) -> None:
        """Draw the course of the match above each turn's loss and luck, and save it in a file.

        Args:
            path: The file to write. Its name must end in `.png`, `.svg` or `.pdf`.

        Raises:
            InvalidInput: The file has another extension or cannot be written, or the `plot` extra
                is not installed.
        """
        draw(self, path)

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def __repr__(self) -> str:
        return f"<Review of {self.id}, {counted(len(self.turns), 'turn')}>"

    def _lines(self) -> Iterator[str]:
        yield gettext(
            "Review of match {id} ({game}) by {bot}", id=self.id, game=self.game, bot=self.bot
        )
        if not self.turns:
            yield gettext("No move has been made yet.")
            return
        yield from (gettext(_UNITS[self.unit]), "")
        loss, luck = gettext("LOSS"), gettext("LUCK")
        rows = [
            (_plies(turn), turn.player, f"{turn.loss:.2f}", _signed(turn.luck), _cut(turn.moves))
            for turn in self.turns
        ]
        yield from aligned(
            [(gettext("PLY"), gettext("PLAYER"), loss, luck, gettext("MOVES")), *rows]
        )
        yield ""
        totals = [(p, f"{self.loss[p]:.2f}", _signed(self.luck[p])) for p in self.players]
        yield from aligned([(gettext("IN ALL"), loss, luck), *totals])
        yield ""
        yield gettext("Turning points:") if self.turning_points else gettext("No turn stands out.")
        for turn in self.turning_points:
            yield "  " + _verdict(turn)
            yield "    " + gettext("Played: {moves}", moves=", ".join(turn.moves))
            if turn.better:
                yield "    " + _advice(turn)


def _plies(turn: ReviewedTurn) -> str:
    return "-".join(map(str, sorted({turn.first_ply, turn.last_ply})))


def _signed(value: float) -> str:
    return f"{value:+.2f}" if round(value, 2) else " 0.00"


def _cut(moves: list[str]) -> str:
    text = ", ".join(moves)
    return text if len(text) <= _WIDEST_MOVES else f"{text[: _WIDEST_MOVES - 3]}..."


def _verdict(turn: ReviewedTurn) -> str:
    least = max(turn.loss, abs(turn.luck)) / 10
    luck = (turn.luck > least) - (turn.luck < -least)
    return gettext(
        _VERDICTS[turn.loss > least or not luck, luck],
        plies=_plies(turn),
        player=turn.player,
        loss=f"{turn.loss:.2f}",
        luck=f"{abs(turn.luck):.2f}",
    )


def _advice(turn: ReviewedTurn) -> str:
    """Say where the better moves part from the ones that were played."""
    played, better = ([m.partition(" [")[0] for m in each] for each in (turn.moves, turn.better))
    same, most = 0, min(len(played), len(better)) - 1
    while same < most and played[same] == better[same]:
        same += 1
    return gettext(
        "Better than {played} at ply {ply}: {better}",
        ply=turn.first_ply + same,
        better=", ".join(better[same:]),
        played=played[same],
    )
