"""The `Game` class of Totally Spies, which ties its state, moves, events and views together."""

from collections.abc import Iterator, Mapping

from ludocore.engine import Deck, Game, Guess, Hands, Move, Picture, Setup, Turn, View
from ludocore.games.totally_spies.ai.determinization import imagine
from ludocore.games.totally_spies.ai.evaluation import evaluate
from ludocore.games.totally_spies.ai.features import SLOTS, features
from ludocore.games.totally_spies.ai.outlook import outlook
from ludocore.games.totally_spies.ai.plans import questions
from ludocore.games.totally_spies.edition import CARDS, KINDS, SpiesEdition, SpiesOptions
from ludocore.games.totally_spies.ending import explanation
from ludocore.games.totally_spies.events import EVENTS
from ludocore.games.totally_spies.flow import GOAL, set_up
from ludocore.games.totally_spies.moves import Ask, Choose, Pass, Peek
from ludocore.games.totally_spies.names import card_names
from ludocore.games.totally_spies.picture import picture
from ludocore.games.totally_spies.picture.cards import outcome_face
from ludocore.games.totally_spies.state import Table
from ludocore.games.totally_spies.text import draw
from ludocore.games.totally_spies.view import view_of


class TotallySpies(Game[Table]):
    id = "totally-spies"
    title = "Totally Spies"
    player_counts = range(2, 7)

    state = Table
    moves = (Choose, Ask, Peek, Pass)
    events = EVENTS

    options = SpiesOptions
    edition = SpiesEdition

    def new_state(self, setup: Setup) -> Table:
        return Table(
            players=setup.players,
            edition=setup.edition,
            options=setup.options,
            deck=Deck(CARDS),
            hands=Hands(),
            scores=dict.fromkeys(setup.players, 0),
        )

    def set_up(self, turn: Turn[Table]) -> None:
        set_up(turn)

    def all_moves(self, table: Table) -> list[Move[Table]]:
        later = SLOTS[table.last_slot :] if table.options.play_on else ()
        return [*super().all_moves(table), *map(Peek, later)]

    def scores(self, table: Table) -> dict[str, int]:
        return table.scores

    def ending(self, table: Table) -> str:
        return f"{GOAL} points" if max(table.scores.values()) >= GOAL else "last mission"

    def explain_ending(self, view: View) -> tuple[None, str]:
        return None, explanation(view)

    def display_names(self, table: Table) -> dict[str, Mapping[str, str]]:
        # The missions are laid out with one shuffle for each kind, whose purpose is that kind.
        return dict.fromkeys(("card", *KINDS), card_names(table.edition))

    def outcome_face(self, table: Table, purpose: str, value: str | int) -> Picture:
        return outcome_face(table.edition, str(value))

    def evaluate(self, table: Table, player: str) -> float:
        return evaluate(table, player)

    def expert_evaluation(self, table: Table, player: str) -> float:
        return outlook(table, player)

    def expert_plans(self, table: Table, player: str) -> list[list[Move[Table]]] | None:
        return questions(table, player)

    def imagine(self, table: Table, guess: Guess) -> None:
        imagine(table, guess)

    def view(self, table: Table, viewer: str | None) -> View:
        return view_of(table, viewer)

    def text(self, view: View) -> str:
        return draw(view)

    def picture(self, view: View) -> Picture:
        return picture(view)

    def observe(self, view: View) -> Iterator[int]:
        return features(view)
