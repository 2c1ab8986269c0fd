"""The `Game` class of Men in Black II, which ties its state, moves, events and views together."""

from collections.abc import Iterator
from typing import Any

from ludocore.engine import Game, Guess, Move, Picture, Setup, Turn, View
from ludocore.games.mib2.ai.determinization import imagine
from ludocore.games.mib2.ai.evaluation import estimate, evaluate
from ludocore.games.mib2.ai.features import features
from ludocore.games.mib2.ai.plans import candidates
from ludocore.games.mib2.edition import MibEdition, MibOptions
from ludocore.games.mib2.events import board_events, card_events, serleena_events
from ludocore.games.mib2.flow import set_up
from ludocore.games.mib2.moves.actions import Become, DrawEquipment, DrawMission, Pawn, Reassign
from ludocore.games.mib2.moves.card_transfers import Give, GiveAndTake, Take
from ludocore.games.mib2.moves.opponents import (
    Block,
    Erase,
    EraseFrom,
    Steal,
    StealFrom,
    Trade,
    TradeWith,
)
from ludocore.games.mib2.moves.skill_tests import Attempt, AttemptBare, Fight, Search
from ludocore.games.mib2.moves.squares import actions_on
from ludocore.games.mib2.moves.turn import Goto, NeuralyzePublic, Pass, Pick, Ride, Roll, Step
from ludocore.games.mib2.names import display_names
from ludocore.games.mib2.picture import picture
from ludocore.games.mib2.picture.faces import outcome_face
from ludocore.games.mib2.questions import explain_ending
from ludocore.games.mib2.state import City
from ludocore.games.mib2.text import draw
from ludocore.games.mib2.view import view_of

_BY_STEP: dict[str, tuple[type[Move[City]], ...]] = {
    "pick": (Pick,),
    "roll": (Roll, Ride, NeuralyzePublic),
    "calm": (NeuralyzePublic, Pass),
    "move": (Step, Goto, NeuralyzePublic),
    "act": (NeuralyzePublic, Pass),
    "give": (Give, GiveAndTake),
    "block": (Block, Pass),
    "take": (Take,),
}


class MenInBlack(Game[City]):
    id = "mib2"
    title = "Men in Black II"
    player_counts = range(2, 5)

    state = City
    moves = (
        *(Pick, Roll, Ride, Step, Goto),
        *(DrawMission, DrawEquipment, Search, Attempt, AttemptBare, Become, Pawn, Reassign),
        *(Trade, Give, GiveAndTake, Steal, Take, Erase, Block, NeuralyzePublic, Pass),
        *(Fight, TradeWith, StealFrom, EraseFrom),
    )
    events = (*board_events.EVENTS, *card_events.EVENTS, *serleena_events.EVENTS)

    options = MibOptions
    edition = MibEdition

    def new_state(self, setup: Setup) -> City:
        return City.of(setup)

    def set_up(self, turn: Turn[City]) -> None:
        set_up(turn)

    def legal_moves(self, city: City, player: str) -> list[Move[City]]:
        moves: list[Move[City]] = []
        if city.step == "act":
            moves += actions_on(city, player, city.agents[player].square)
        for kind in _BY_STEP[city.step]:
            moves += kind.legal(city, player)
        return moves

    def scores(self, city: City) -> dict[str, int]:
        return city.scores()

    def ending(self, city: City) -> str:
        if city.result and city.result.winners:
            return f"as {city.agents[city.result.winners[0]].character}"
        return f"Serleena, by {city.her_victory}"

    def explain_ending(self, view: View) -> tuple[str | None, str] | None:
        return explain_ending(view)

    def display_names(self, city: City) -> dict[str, dict[Any, str]]:
        return display_names(city.edition)

    def outcome_face(self, city: City, purpose: str, value: str | int) -> Picture:
        return outcome_face(city.edition, purpose, value)

    def evaluate(self, city: City, player: str) -> float:
        return evaluate(city, player)

    def estimate_move(self, city: City, player: str, move: Move[City]) -> float | None:
        return estimate(move, city, player)

    def expert_plans(self, city: City, player: str) -> list[list[Move[City]]]:
        return candidates(city, player, self.legal_moves(city, player))

    def imagine(self, city: City, guess: Guess) -> None:
        imagine(city, guess)

    def view(self, city: City, viewer: str | None) -> View:
        return view_of(city, viewer)

    def text(self, view: View) -> str:
        return draw(view)

    def picture(self, view: View) -> Picture:
        return picture(view)

    def observe(self, view: View) -> Iterator[int]:
        return features(view)
