"""The events that draw, show, move and spend cards."""

from ludocore.engine import EVERYONE, Event, Secret, gettext, listed, ngettext
from ludocore.games.mib2.names import NamedCard, NumberedSquare
from ludocore.games.mib2.state import Aim, City


class MissionDrawn(Event[City]):
    says = '{player} draws the mission "{mission}".'
    hints = "{player} draws a mission."

    player: str
    mission: Secret[NamedCard]

    def apply(self, city: City) -> None:
        city.mission_deck.deal(city.missions, self.player, self.mission)


class EquipmentDrawn(Event[City]):
    says = "{player} draws equipment: {card}."
    hints = "{player} draws an equipment card."

    player: str
    card: Secret[NamedCard]

    def apply(self, city: City) -> None:
        city.equipment_deck.deal(city.equipment, self.player, self.card)


class Shown(Event[City]):
    """A player uses a card from a closed hand, which shows the card to everybody."""

    says = '{player} shows the card "{card}".'
    reveals = True

    player: str
    card: NamedCard

    def apply(self, city: City) -> None:
        city.hands_with(self.card).show(self.player, self.card, to=EVERYONE)


class Marked(Event[City]):
    says = '{player} marks square {square} for the mission "{mission}".'
    hints = "{player} marks square {square} for a mission."

    player: str
    square: NumberedSquare
    mission: Secret[NamedCard]

    @property
    def reveals(self) -> bool:
        """A mark hints at which route the player holds, which matters only with closed hands."""
        return bool(self.private)

    def apply(self, city: City) -> None:
        city.marks[self.mission] = tuple(sorted([*city.marks.get(self.mission, ()), self.square]))


class MissionCompleted(Event[City]):
    player: str
    mission: NamedCard
    gear: tuple[NamedCard, ...]

    def apply(self, city: City) -> None:
        city.missions.take(self.player, self.mission)
        city.equipment.take(self.player, *self.gear)
        city.marks.pop(self.mission, None)

    def __str__(self) -> str:
        facts = {"player": self.player, "mission": self.mission}
        if self.gear:
            return gettext(
                '{player} completes the mission "{mission}", which uses up {gear}.',
                gear=listed(self.gear),
                **facts,
            )
        return gettext('{player} completes the mission "{mission}".', **facts)


class MarksLost(Event[City]):
    reveals = True

    player: str
    squares: tuple[NumberedSquare, ...]

    def __str__(self) -> str:
        return ngettext(
            "{player} loses the mark on square {squares}.",
            "{player} loses the marks on squares {squares}.",
            len(self.squares),
            player=self.player,
            squares=listed(self.squares),
        )


class Reassigned(Event[City]):
    says = 'Zed puts {player}\'s mission "{mission}" under the deck.'
    hints = "Zed puts one of {player}'s missions under the deck."

    player: str
    mission: Secret[NamedCard]

    def apply(self, city: City) -> None:
        seen_by = city.audience(self.player)
        city.missions.take(self.player, self.mission, seen_by=seen_by)
        city.mission_deck.put_under(self.mission, seen_by=seen_by)
        city.marks.pop(self.mission, None)


class Pawned(Event[City]):
    says = "{player} pawns {card}, and Jeeb puts it under the deck."
    hints = "{player} pawns a card, and Jeeb puts it under the deck."

    player: str
    card: Secret[NamedCard]

    def apply(self, city: City) -> None:
        seen_by = city.audience(self.player)
        city.equipment.take(self.player, self.card, seen_by=seen_by)
        city.equipment_deck.put_under(self.card, seen_by=seen_by)


class TradeBegan(Event[City]):
    says = "{player} trades with {opponent}."

    player: str
    opponent: str

    def apply(self, city: City) -> None:
        city.step, city.target = "give", self.opponent


class Looked(Event[City]):
    says = "{player} looks at {opponent}'s equipment and sees {cards}."
    hints = "{player} looks at {opponent}'s equipment."
    reveals = True

    player: str
    opponent: str
    cards: Secret[tuple[NamedCard, ...]]

    def apply(self, city: City) -> None:
        city.equipment.show(self.opponent, to=[self.player])


class Gave(Event[City]):
    says = "{player} gives {card} to {opponent}."
    hints = "{player} gives a card to {opponent}."

    player: str
    opponent: str
    card: Secret[NamedCard]

    def apply(self, city: City) -> None:
        _hand_over(city, self.card, self.player, self.opponent)


class Took(Event[City]):
    says = "{player} takes {card} from {opponent}."
    hints = "{player} takes a card from {opponent}."

    player: str
    opponent: str
    card: Secret[NamedCard]

    def apply(self, city: City) -> None:
        _hand_over(city, self.card, self.opponent, self.player)


def _hand_over(city: City, card: str, giver: str, receiver: str) -> None:
    seen_by = city.audience(giver, receiver)
    city.equipment.take(giver, card, seen_by=seen_by)
    city.equipment.give(receiver, card, seen_by=seen_by)


class Neuralyzed(Event[City]):
    player: str
    opponent: str
    aim: Aim

    def apply(self, city: City) -> None:
        city.equipment.take(self.player, "neuralyzer")
        city.target, city.aim = self.opponent, self.aim

    def __str__(self) -> str:
        facts = {"player": self.player, "opponent": self.opponent}
        if self.aim == "steal":
            return gettext("{player} spends a neuralyzer on {opponent}, to steal a card.", **facts)
        return gettext("{player} spends a neuralyzer on {opponent}, to erase a piece.", **facts)


class Blocked(Event[City]):
    says = "{player} spends glasses, and the neuralyzer does nothing."

    player: str

    def apply(self, city: City) -> None:
        city.equipment.take(self.player, "glasses")


EVENTS = (
    MissionDrawn,
    EquipmentDrawn,
    Shown,
    Marked,
    MissionCompleted,
    MarksLost,
    Reassigned,
    Pawned,
    TradeBegan,
    Looked,
    Gave,
    Took,
    Neuralyzed,
    Blocked,
)
