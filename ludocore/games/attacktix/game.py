"""The `Game` class of Attacktix, which ties its state, moves, events and views together."""

from collections.abc import Iterable

from ludocore.engine import Event, Game, Gesture, Move, Picture, Proposal, Setup, Turn, View
from ludocore.games.attacktix.ai.evaluation import estimate, evaluate
from ludocore.games.attacktix.ai.gestures import interpret
from ludocore.games.attacktix.ai.menu import menu
from ludocore.games.attacktix.ai.outlook import outlook
from ludocore.games.attacktix.ai.plans import deployment
from ludocore.games.attacktix.edition import AttacktixEdition, AttacktixOptions
from ludocore.games.attacktix.endings import explain
from ludocore.games.attacktix.events import EVENTS
from ludocore.games.attacktix.flow import ending, set_up
from ludocore.games.attacktix.moves.attacks import Aim, AimFrom, Attack, AttackFrom, Fire, Slide
from ludocore.games.attacktix.moves.deployment import Deploy, DeployAuto, PlaceScenery, Ready
from ludocore.games.attacktix.moves.movement import End, Haul, Walk
from ludocore.games.attacktix.moves.powers import Pass, Recover, Return
from ludocore.games.attacktix.names import display_names
from ludocore.games.attacktix.narration import describe
from ludocore.games.attacktix.picture import picture
from ludocore.games.attacktix.state import Table
from ludocore.games.attacktix.text import draw
from ludocore.games.attacktix.view import view_of


class Attacktix(Game[Table]):
    id = "attacktix"
    title = "Attacktix"
    player_counts = range(2, 5)
    menu = True

    state = Table
    moves = (
        *(PlaceScenery, Deploy, DeployAuto, Ready, Walk, Haul),
        *(Attack, AttackFrom, Aim, AimFrom, Fire, Return, Recover, Pass, Slide, End),
    )
    events = EVENTS

    options = AttacktixOptions
    edition = AttacktixEdition

    def new_state(self, setup: Setup) -> Table:
        return Table(
            players=setup.players,
            edition=setup.edition,
            options=setup.options,
            scores=dict.fromkeys(setup.players, 0),
        )

    def set_up(self, turn: Turn[Table]) -> None:
        set_up(turn)

    def legal_moves(self, table: Table, player: str) -> list[Move[Table]]:
        return menu(table, player)

    def scores(self, table: Table) -> dict[str, int]:
        return table.scores

    def ending(self, table: Table) -> str:
        return ending(table)

    def explain_ending(self, view: View) -> tuple[None, str]:
        return None, explain(view)

    def display_names(self, table: Table) -> dict[str, dict[str, str]]:
        return display_names(table)

    def describe_event(self, table: Table, event: Event[Table]) -> str | None:
        return describe(table, event)

    def evaluate(self, table: Table, player: str) -> float:
        return evaluate(table, player)

    def estimate_move(self, table: Table, player: str, move: Move[Table]) -> float | None:
        return estimate(move, table, player)

    def expert_evaluation(self, table: Table, player: str) -> float:
        return outlook(table, player)

    def expert_plans(self, table: Table, player: str) -> list[list[Move[Table]]] | None:
        return deployment(table, player)

    def view(self, table: Table, viewer: str | None) -> View:
        return view_of(table)

    def text(self, view: View) -> str:
        return draw(view)

    def picture(self, view: View) -> Picture:
        return picture(view)

    def interpret_gesture(self, table: Table, player: str, gesture: Gesture) -> Iterable[Proposal]:
        return interpret(table, gesture)
