"""The events of Totally Spies. Fields marked `Secret` are hidden from other players."""

from typing import Annotated

from ludocore.engine import Event, Named, Secret, TurnPassed, gettext, listed, ngettext
from ludocore.games.totally_spies.state import Completion, Table

_Card = Annotated[str, Named("card")]


class MissionLaid(Event[Table]):
    says = "Mission {mission} needs {cards}."

    mission: int
    cards: tuple[_Card, ...]

    def apply(self, table: Table) -> None:
        table.missions[self.mission] = self.cards


class Dealt(Event[Table]):
    says = "{player} is dealt {cards}."
    hints = "{player} is dealt {count} cards."

    player: str
    count: int
    cards: Secret[tuple[_Card, ...]]

    def apply(self, table: Table) -> None:
        table.deck.deal(table.hands, self.player, *self.cards)


class SlotsFilled(Event[Table]):
    says = "The slots get {cards}, in that order."
    hints = "The other {count} cards lie face down in slots."

    count: int
    cards: Secret[tuple[_Card, ...]]

    def apply(self, table: Table) -> None:
        for card in self.cards:
            table.deck.remove(card)
        anywhere = frozenset([*table.players, *table.lay_face_down(self.cards)])
        table.may_be_in = dict.fromkeys(table.on_board(), anywhere)


class ChoosingBegan(Event[Table]):
    says = "Missions are chosen in secret, by {order}."

    order: tuple[str, ...]

    def apply(self, table: Table) -> None:
        table.yet_to_choose = self.order


class TurnBegan(TurnPassed[Table]):
    def apply(self, table: Table) -> None:
        TurnPassed.apply(self, table)  # Turns are short here, and `super()` slows replay.
        table.step, table.asked_for, table.barred = "ask", None, None


class Chosen(Event[Table]):
    says = "{player} chooses mission {mission}."
    hints = "{player} chooses a mission."

    player: str
    mission: Secret[int]

    def apply(self, table: Table) -> None:
        table.chosen[self.player] = self.mission
        table.yet_to_choose = table.yet_to_choose[1:]
        table.seen_with_a_mission(self.player)


class HandedOver(Event[Table]):
    says = "{player} asks {opponent} for {card}, and gets it."
    reveals = True

    player: str
    opponent: str
    card: _Card

    def apply(self, table: Table) -> None:
        table.hands.take(self.opponent, self.card)
        table.keep_openly(self.player, self.card)
        if table.options.different_opponent and len(table.playing()) > 2:
            table.barred = self.opponent
        table.seen_with_a_mission(self.player)


class Denied(Event[Table]):
    says = "{player} asks for {card}, but {opponent} does not have it."
    reveals = True

    player: str
    opponent: str
    card: _Card

    def apply(self, table: Table) -> None:
        table.step, table.asked_for, table.barred = "peek", self.card, None
        table.may_be_in[self.card] -= {self.player, self.opponent}
        table.seen_with_a_mission(self.player)


class Peeked(Event[Table]):
    says = "{player} looks at slot {slot} and sees {card}."
    hints = "{player} looks at slot {slot}."
    reveals = True

    player: str
    slot: int
    card: Secret[_Card]

    def apply(self, table: Table) -> None:
        table.looked[self.player] = table.looked.get(self.player, frozenset()) | {self.slot}
        if table.asked_for:
            table.may_be_in[table.asked_for] -= {self.slot}


class Found(Event[Table]):
    says = "{player} finds {card} in slot {slot}, shows it and keeps it."
    reveals = True

    player: str
    slot: int
    card: _Card

    def apply(self, table: Table) -> None:
        del table.slots[self.slot]
        table.keep_openly(self.player, self.card)


class Passed(Event[Table]):
    says = "{player} passes."

    player: str


class Completed(Event[Table]):
    reveals = True

    player: str
    mission: int
    cards: tuple[_Card, ...]
    points: int
    total: int

    def apply(self, table: Table) -> None:
        del table.missions[self.mission]
        table.completed[self.mission] = Completion(self.player, self.points)
        table.hands.take(self.player, *self.cards)
        table.scores[self.player] = self.total
        table.chosen = {
            p: mission for p, mission in table.chosen.items() if mission != self.mission
        }
        table.may_have_chosen[self.player] = ()
        for card in self.cards:
            del table.may_be_in[card]

    def __str__(self) -> str:
        return ngettext(
            "{player} shows {cards}, completes mission {mission} for {n} point, and has {total}.",
            "{player} shows {cards}, completes mission {mission} for {n} points, and has {total}.",
            self.points,
            player=self.player,
            cards=listed(self.cards),
            mission=self.mission,
            total=self.total,
        )


class Retired(Event[Table]):
    player: str
    count: int
    cards: Secret[tuple[_Card, ...]]

    def apply(self, table: Table) -> None:
        table.hands.take(self.player, *self.cards)
        slots = frozenset(table.lay_face_down(self.cards))
        for card, places in table.may_be_in.items():
            if self.player in places:
                table.may_be_in[card] = places | slots
        table.finished += (self.player,)

    def __str__(self) -> str:
        if not self.count:
            return gettext("{player} has reached the goal and stops.", player=self.player)
        if self.hidden:
            return ngettext(
                "{player} has reached the goal and stops; {n} card goes face down in a new slot.",
                "{player} has reached the goal and stops; {n} cards go face down in new slots.",
                self.count,
                player=self.player,
            )
        return ngettext(
            "{player} has reached the goal and stops; a new slot gets {cards}.",
            "{player} has reached the goal and stops; new slots get {cards}, in that order.",
            self.count,
            player=self.player,
            cards=listed(self.cards),
        )


EVENTS = (
    MissionLaid,
    Dealt,
    SlotsFilled,
    ChoosingBegan,
    TurnBegan,
    Chosen,
    HandedOver,
    Denied,
    Peeked,
    Found,
    Passed,
    Completed,
    Retired,
)
