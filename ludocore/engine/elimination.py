"""The event by which a game's rules put a player out while the others play on."""

from msgspec.structs import replace

from ludocore.engine.events import Event
from ludocore.engine.rounds import stop_waiting
from ludocore.engine.state import State


class Eliminated(Event[State], tag="ludocore.eliminated", forbid_unknown_fields=True):
    """The event that `Turn.eliminate` emits."""

    says = "{player} is out of the game."

    player: str

    def apply(self, state: State) -> None:
        """Record that the player is out, and remove them and their sealed move from any round."""
        state._eliminated += (self.player,)
        if (current := state._round) is not None:
            held = tuple(pair for pair in current.held if pair[0] != self.player)
            state._round = current = replace(current, held=held)
            if self.player in current.waiting:
                stop_waiting(state, current, self.player)
