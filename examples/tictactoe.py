"""Tic-tac-toe, as a complete example of a game. The squares are numbered 1 to 9, row by row.

Usage:
    ludocore --game-file tictactoe.py play tictactoe
"""

from typing import Annotated

from ludocore.engine import Event, Game, Move, Slot, State, Turn, View, require

SQUARES = range(1, 10)
LINES = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7))
# For each square, the pairs of other squares that complete a line with it.
PARTNERS = {n: [tuple(set(line) - {n}) for line in LINES if n in line] for n in SQUARES}


class Board(State):
    marks: dict[int, str] = {}


class Marked(Event[Board]):
    says = "{player} marks square {square}."

    player: str
    square: int

    def apply(self, board: Board) -> None:
        board.marks[self.square] = self.player


class Mark(Move[Board]):
    """Take an empty square. Three in a line win."""

    notation = "mark {square}"

    square: Annotated[int, Slot("square", SQUARES)]

    def check(self, board: Board, player: str) -> None:
        require(self.square not in board.marks, "That square is taken.")

    def play(self, turn: Turn[Board]) -> None:
        player, marks = turn.player, turn.state.marks
        turn.emit(Marked(player, self.square))
        for one, other in PARTNERS[self.square]:
            if marks.get(one) == player and marks.get(other) == player:
                return turn.finish(winners=[player])
        return turn.finish(winners=[]) if len(marks) == 9 else turn.pass_to()

    @classmethod
    def legal(cls, board: Board, player: str) -> list["Mark"]:
        """List the legal moves. This is only for speed: by default, `check` tries each square."""
        return [mark for mark in MARKS if mark.square not in board.marks]


MARKS = [Mark(square) for square in SQUARES]


class TicTacToe(Game[Board]):
    id = "tictactoe"
    player_counts = [2]
    state = Board
    moves = [Mark]
    events = [Marked]

    def text(self, view: View) -> str:
        cells = [f"{view['marks'].get(str(square), square):^8}" for square in SQUARES]
        return "\n".join("|".join(cells[row : row + 3]) for row in (0, 3, 6))
