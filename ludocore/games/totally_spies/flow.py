"""What happens without a decision: the set-up, a completed mission, the next turn and the end."""

from collections.abc import Sequence

from ludocore.engine import EVERYONE, NOBODY, Turn, gettext_noop
from ludocore.games.totally_spies import events
from ludocore.games.totally_spies.edition import CARDS_BY_KIND, MISSIONS
from ludocore.games.totally_spies.state import Table

GOAL = 32
HAND_SIZES = {2: 10, 3: 7, 4: 5, 5: 4, 6: 4}

_QUESTIONS = {
    "gadget": gettext_noop("Which gadget does mission {mission} need?"),
    "outfit": gettext_noop("Which outfit does mission {mission} need?"),
    "kick": gettext_noop("Which kick does mission {mission} need?"),
    "ride": gettext_noop("Which ride does mission {mission} need?"),
}


def set_up(turn: Turn[Table]) -> None:
    table = turn.state
    columns = []
    for kind, cards in CARDS_BY_KIND.items():
        with turn.asking(_QUESTIONS[kind], mission=MISSIONS):
            columns.append(turn.shuffle(kind, cards, seen_by=EVERYONE))
    for mission, cards in zip(MISSIONS, zip(*columns, strict=True), strict=True):
        turn.emit(events.MissionLaid(mission, cards))
    size = HAND_SIZES[len(table.players)]
    for player in table.players:
        with turn.asking(
            "Which is card {number} of {size} in {player}'s hand?",
            number=range(1, size + 1),
            size=size,
            player=player,
        ):
            hand = turn.deal("card", table.deck, size, seen_by=[player])
        turn.emit(events.Dealt(player, size, tuple(sorted(hand))), seen_by=[player])
    rest = _shuffle_for_slots(turn, table.deck.next_cards())
    turn.emit(events.SlotsFilled(len(rest), rest), seen_by=NOBODY)
    starter = table.youngest_first()[0]
    turn.emit(events.ChoosingBegan(table.around(starter)))
    turn.emit(events.TurnBegan(starter))


def _shuffle_for_slots(turn: Turn[Table], cards: Sequence[str]) -> tuple[str, ...]:
    with turn.asking("Which card lies face down in slot {slot}?", slot=turn.state.new_slots(cards)):
        return turn.shuffle("card", cards, seen_by=NOBODY)


def end_turn(turn: Turn[Table]) -> None:
    table = turn.state
    following = (p for p in table.around(table.after(turn.player)) if p not in table.finished)
    turn.emit(events.TurnBegan(next(following)))


def complete_if_whole(turn: Turn[Table]) -> None:
    """Complete the player's mission if they hold all four cards, which may end the game."""
    table, player = turn.state, turn.player
    mission = table.chosen[player]
    cards = table.missions[mission]
    if not set(cards).issubset(table.hands[player]):
        return
    points = sum(table.edition.cards[card].points for card in cards)
    turn.emit(events.Completed(player, mission, cards, points, table.scores[player] + points))
    at_goal = table.scores[player] >= GOAL
    if at_goal and table.options.play_on and table.missions and len(table.playing()) > 2:
        hand = table.hands[player]
        order = _shuffle_for_slots(turn, hand) if hand else ()
        turn.emit(events.Retired(player, len(order), order), seen_by=NOBODY)
        end_turn(turn)
    elif at_goal or not table.missions:
        turn.finish([table.leader()], table.scores)
