"""The moves of Totally Spies."""

from typing import Annotated, Self

from ludocore.engine import (
    IllegalMove,
    Move,
    Player,
    Secret,
    Slot,
    Turn,
    gettext,
    ngettext,
    require,
)
from ludocore.games.totally_spies import events
from ludocore.games.totally_spies.edition import CARDS, MISSIONS
from ludocore.games.totally_spies.flow import complete_if_whole, end_turn
from ludocore.games.totally_spies.names import card_names
from ludocore.games.totally_spies.state import Table


def _require_a_mission(table: Table, player: str) -> None:
    require(player in table.chosen, "You have no mission: choose one first.")


class Choose(Move[Table]):
    """Secretly choose a mission. You must do this whenever you have none."""

    notation = "choose {mission}"

    mission: Secret[Annotated[int, Slot("mission", MISSIONS)]]

    def check(self, table: Table, player: str) -> None:
        require(player not in table.chosen, "You keep your mission until somebody completes it.")
        require(
            self.mission in table.missions,
            "Mission {mission} has left the board.",
            mission=self.mission,
        )

    def play(self, turn: Turn[Table]) -> None:
        table, player = turn.state, turn.player
        is_first_choice = bool(table.yet_to_choose)
        turn.emit(events.Chosen(player, self.mission), seen_by=[player])
        complete_if_whole(turn)
        if is_first_choice and table.to_move == player:
            end_turn(turn)

    @classmethod
    def legal(cls, table: Table, player: str) -> list[Self]:
        return [] if player in table.chosen else [cls(mission) for mission in table.missions]

    def label(self, table: Table, player: str) -> str:
        cards = table.missions[self.mission]
        points = sum(table.edition.cards[card].points for card in cards)
        held = sum(card in table.hands[player] for card in cards)
        return ngettext(
            "Take mission {mission} for {n} point: you hold {held} of 4",
            "Take mission {mission} for {n} points: you hold {held} of 4",
            points,
            mission=self.mission,
            held=held,
        )

    def parts(self, table: Table, player: str) -> list[str]:
        return [f"mission:{self.mission}"]


class Ask(Move[Table]):
    """Ask an opponent for any card that is still in the game and is not in your hand."""

    notation = "ask {player} {card}"

    player: Player
    card: Annotated[str, Slot("card", CARDS)]

    def check(self, table: Table, player: str) -> None:
        opponent, card = self.player, self.card
        _require_a_mission(table, player)
        require(
            table.step != "peek", "Your opponent said no, so you may only look at a slot or pass."
        )
        require(opponent != player, "You must ask an opponent, not yourself.")
        require(
            opponent not in table.finished,
            "{player} has finished and cannot be asked.",
            player=opponent,
        )
        require(
            opponent != table.barred,
            "{player} has just given you a card, so you must ask a different opponent or pass.",
            player=opponent,
        )
        if card not in table.on_board():
            name = card_names(table.edition)[card]
            raise IllegalMove(gettext("{card} has left the game with its mission.", card=name))
        if card in table.hands[player]:
            name = card_names(table.edition)[card]
            raise IllegalMove(gettext("You hold {card} yourself.", card=name))

    def play(self, turn: Turn[Table]) -> None:
        if self.card in turn.state.hands[self.player]:
            turn.emit(events.HandedOver(turn.player, self.player, self.card))
            complete_if_whole(turn)
        else:
            turn.emit(events.Denied(turn.player, self.player, self.card))
            if not turn.state.slots:
                end_turn(turn)

    @classmethod
    def legal(cls, table: Table, player: str) -> list[Self]:
        if player not in table.chosen or table.step == "peek":
            return []
        hand = table.hands[player]
        cards = [card for card in table.on_board() if card not in hand]
        return [cls(other, card) for other in table.may_be_asked_by(player) for card in cards]

    def label(self, table: Table, player: str) -> str:
        card = card_names(table.edition)[self.card]
        return gettext("Ask {player} for {card}", player=self.player, card=card)

    def parts(self, table: Table, player: str) -> list[str]:
        return [self.card, f"player:{self.player}"]


class Peek(Move[Table]):
    """After an opponent says no, look at a face-down card. Keep it if you just asked for it."""

    notation = "peek {slot}"

    slot: Annotated[int, Slot("slot", lambda table: range(1, table.last_slot + 1))]

    def check(self, table: Table, player: str) -> None:
        require(table.step == "peek", "You may look at a slot only after an opponent has said no.")
        require(self.slot in table.slots, "Slot {slot} is empty.", slot=self.slot)

    def play(self, turn: Turn[Table]) -> None:
        card = turn.state.slots[self.slot]
        if card == turn.state.asked_for:
            turn.emit(events.Found(turn.player, self.slot, card))
            complete_if_whole(turn)
        else:
            turn.emit(events.Peeked(turn.player, self.slot, card), seen_by=[turn.player])
            end_turn(turn)

    @classmethod
    def legal(cls, table: Table, player: str) -> list[Self]:
        return [cls(slot) for slot in table.slots] if table.step == "peek" else []

    def label(self, table: Table, player: str) -> str:
        if self.slot in table.looked.get(player, ()) and table.slots[self.slot] == table.asked_for:
            card = card_names(table.edition)[table.slots[self.slot]]
            return gettext("Take {card} from slot {slot}", card=card, slot=self.slot)
        return gettext("Look at slot {slot}", slot=self.slot)

    def parts(self, table: Table, player: str) -> list[str]:
        return [f"slot:{self.slot}"]


class Pass(Move[Table]):
    """End your turn. You must have asked for at least one card."""

    notation = "pass"

    def check(self, table: Table, player: str) -> None:
        _require_a_mission(table, player)
        require(table.step != "ask", "You must ask for a card before you may pass.")

    def play(self, turn: Turn[Table]) -> None:
        turn.emit(events.Passed(turn.player))
        end_turn(turn)

    def label(self, table: Table, player: str) -> str:
        return gettext("Pass")
