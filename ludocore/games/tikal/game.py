"""The `Game` class of Tikal, which ties its state, moves, events and views together."""

from collections.abc import Iterable, Iterator

from ludocore.engine import Game, Guess, Move, Picture, Setup, Turn, View
from ludocore.games.tikal.ai.evaluation import evaluate
from ludocore.games.tikal.ai.features import features
from ludocore.games.tikal.ai.outlook import outlook
from ludocore.games.tikal.ai.plans import Errand, errands
from ludocore.games.tikal.edition import TikalEdition
from ludocore.games.tikal.ending import explanation
from ludocore.games.tikal.events import EVENTS
from ludocore.games.tikal.flow import begin_with_a_hex
from ludocore.games.tikal.moves.listing import ACTIONS, legal_moves
from ludocore.games.tikal.moves.turn import End, Place
from ludocore.games.tikal.names import display_names
from ludocore.games.tikal.picture import picture
from ludocore.games.tikal.picture.outcomes import outcome_face
from ludocore.games.tikal.state import Site
from ludocore.games.tikal.text import draw
from ludocore.games.tikal.view import view_of


class Tikal(Game[Site]):
    id = "tikal"
    title = "Tikal"
    player_counts = range(2, 5)

    state = Site
    moves = (Place, *ACTIONS, End)
    events = EVENTS

    edition = TikalEdition

    def new_state(self, setup: Setup) -> Site:
        return Site.of(setup)

    def set_up(self, turn: Turn[Site]) -> None:
        begin_with_a_hex(turn, turn.player)

    def legal_moves(self, site: Site, player: str) -> Iterable[Move[Site]]:
        return legal_moves(site, player)

    def scores(self, site: Site) -> dict[str, int]:
        return site.scores()

    def ending(self, site: Site) -> str:
        return "final scoring"

    def explain_ending(self, view: View) -> tuple[None, str]:
        return None, explanation(view)

    def display_names(self, site: Site) -> dict[str, dict[str, str]]:
        return display_names(site.edition)

    def outcome_face(self, site: Site, purpose: str, value: str | int) -> Picture:
        return outcome_face(site.edition, purpose, value)

    def evaluate(self, site: Site, player: str) -> float:
        return evaluate(site, player)

    def expert_evaluation(self, site: Site, player: str) -> float:
        return outlook(site, player)

    def expert_plans(self, site: Site, player: str) -> list[Errand]:
        return errands(site, player)

    def imagine(self, site: Site, guess: Guess) -> None:
        """Do nothing: nobody knows the order of the hexes or the treasures, not even the state."""

    def view(self, site: Site, viewer: str | None) -> View:
        return view_of(site)

    def text(self, view: View) -> str:
        return draw(view)

    def picture(self, view: View) -> Picture:
        return picture(view)

    def observe(self, view: View) -> Iterator[int]:
        return features(view)
