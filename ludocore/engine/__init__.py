"""What a game is made of. A game imports this package and nothing else of ludocore."""

from ludocore.engine.cards import Deck, Hands
from ludocore.engine.errors import IllegalMove, InvalidInput
from ludocore.engine.events import Event
from ludocore.engine.game import Game, View
from ludocore.engine.guess import Guess
from ludocore.engine.moves import Move, Player, Slot, require
from ludocore.engine.pictures import Picture
from ludocore.engine.secrecy import EVERYONE, NOBODY, Audience, Secret
from ludocore.engine.setup import Edition, Field, Options, OptionsWithAges, Setup
from ludocore.engine.state import Fixed, State
from ludocore.engine.turn import Turn
from ludocore.engine.words import counted, fold, listed

__all__ = [
    "EVERYONE",
    "NOBODY",
    "Audience",
    "Deck",
    "Edition",
    "Event",
    "Field",
    "Fixed",
    "Game",
    "Guess",
    "Hands",
    "IllegalMove",
    "InvalidInput",
    "Move",
    "Options",
    "OptionsWithAges",
    "Picture",
    "Player",
    "Secret",
    "Setup",
    "Slot",
    "State",
    "Turn",
    "View",
    "counted",
    "fold",
    "listed",
    "require",
]
