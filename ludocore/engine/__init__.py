"""The classes and functions for writing a game.

A game imports this package and no other part of ludocore. It consists of a `State`, some `Event`
classes and some `Move` classes, which a `Game` ties together. A move's `check` refuses an illegal
move with a reason, its `play` carries out the rules by emitting events, and an event's `apply` is
the only code that changes the state. See `Game` for a complete example.

States, events and moves are msgspec structs, so you declare their fields with annotations. For a
type checker, name your state class when you subclass: `Event[Table]`, `Move[Table]` and
`Game[Table]`.
"""

from ludocore.engine.decks import Deck
from ludocore.engine.determinization import Guess
from ludocore.engine.dice import Dice
from ludocore.engine.errors import IllegalMove, InvalidInput, OutcomeNeeded
from ludocore.engine.events import Event, TurnPassed
from ludocore.engine.experiments import Experiment
from ludocore.engine.game import Game, View
from ludocore.engine.gestures import Gesture, Proposal, Slider
from ludocore.engine.goals import Goal
from ludocore.engine.hands import Hands
from ludocore.engine.matching import fold
from ludocore.engine.moves import Move, require
from ludocore.engine.naming import Named
from ludocore.engine.phases import during
from ludocore.engine.phrases import counted, listed
from ludocore.engine.pictures import Picture
from ludocore.engine.piles import Pile
from ludocore.engine.secrecy import EVERYONE, NOBODY, Audience, Secret
from ludocore.engine.setup import Edition, Field, Options, OptionsWithAges, Setup, Word
from ludocore.engine.slots import Number, Player, Repeated, Slot, decimal, hundredths
from ludocore.engine.state import Fixed, State
from ludocore.engine.translation import current_language, gettext, gettext_noop, ngettext, pgettext
from ludocore.engine.turn import Turn, highest

__all__ = [
    "EVERYONE",
    "NOBODY",
    "Audience",
    "Deck",
    "Dice",
    "Edition",
    "Event",
    "Experiment",
    "Field",
    "Fixed",
    "Game",
    "Gesture",
    "Goal",
    "Guess",
    "Hands",
    "IllegalMove",
    "InvalidInput",
    "Move",
    "Named",
    "Number",
    "Options",
    "OptionsWithAges",
    "OutcomeNeeded",
    "Picture",
    "Pile",
    "Player",
    "Proposal",
    "Repeated",
    "Secret",
    "Setup",
    "Slider",
    "Slot",
    "State",
    "Turn",
    "TurnPassed",
    "View",
    "Word",
    "counted",
    "current_language",
    "decimal",
    "during",
    "fold",
    "gettext",
    "gettext_noop",
    "highest",
    "hundredths",
    "listed",
    "ngettext",
    "pgettext",
    "require",
]
