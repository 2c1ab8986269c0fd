"""Who plays each seat: a person at this keyboard, a bot, or somebody elsewhere."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ... import bot
from ...bots.base import Bot
from ...engine.phrases import listed
from ...engine.translation import gettext


@dataclass
class Seating:
    """Who plays each seat. A player who is in neither `people` nor `bots` plays from elsewhere."""

    players: list[str]
    people: list[str]
    bots: dict[str, Bot]
    _stored: Mapping[str, str] = field(default_factory=dict, init=False)

    def follow(self, stored: Mapping[str, str]) -> None:
        """Keep up with the bots that the match records, since a seat can change hands elsewhere.

        A person at this keyboard keeps their seat, and so does a bot that was chosen over the
        recorded one.
        """
        for player in self.players:
            was, now, seated = self._stored.get(player), stored.get(player), self.bots.get(player)
            if was != now and player not in self.people and (not seated or seated.name == was):
                self.bots.pop(player, None)
                if now is not None:
                    self.bots[player] = bot(now)
        self._stored = stored

    def arguments(self) -> list[str]:
        """Return the PLAYER arguments with which `play` would recreate this seating."""
        return [
            f"{player}={self.bots[player].name}" if player in self.bots else player
            for player in self.players
            if player in self.bots or player in self.people
        ]

    def __str__(self) -> str:
        def seat(player: str) -> str:
            if player in self.bots:
                return gettext("{player} ({bot} bot)", player=player, bot=self.bots[player].name)
            if player in self.people:
                return gettext("{player} (at this keyboard)", player=player)
            return gettext("{player} (elsewhere)", player=player)

        return listed(map(seat, self.players))
