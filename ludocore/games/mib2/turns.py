"""What follows by itself: the set-up, tests, clues and pieces, the next turn and the end."""

from ludocore.engine import Turn, highest
from ludocore.games.mib2 import card_events, events
from ludocore.games.mib2.edition import FIRST_MISSIONS
from ludocore.games.mib2.state import CLUES_FOR_A_PIECE, PIECES_TO_WIN, Challenge, City, Throw


def set_up(turn: Turn[City]) -> None:
    contenders = turn.state.players
    for player in contenders:
        for _ in range(FIRST_MISSIONS):
            draw_mission(turn, player)
    while len(contenders) > 1:
        totals = {}
        for player in contenders:
            dice = roll_both(turn)
            turn.emit(events.RolledForStart(player, *dice))
            totals[player] = sum(dice)
        contenders = tuple(highest(totals))
    turn.emit(events.Asked(contenders[0], "pick"))


def roll_both(turn: Turn[City]) -> tuple[int, int]:
    return turn.roll(6, "white die"), turn.roll(6, "coloured die")


def draw_mission(turn: Turn[City], player: str) -> None:
    seen_by = turn.state.audience(player)
    mission = turn.draw("mission", turn.state.mission_deck, seen_by=seen_by)
    turn.emit(card_events.MissionDrawn(player, mission), seen_by=seen_by)


def show(turn: Turn[City], player: str, *cards: str) -> None:
    """A card that is used is public."""
    for card in cards:
        if card not in turn.state.hands_with(card).known(player, None):
            turn.emit(card_events.Shown(player, card))


def take_test(turn: Turn[City], players: tuple[str, ...], challenge: Challenge) -> Throw:
    skill, level, target, aids = challenge
    die = turn.roll()
    total = die + level + len(aids)
    return Throw(players, die, skill, level, aids, total, target, total >= target)


def fight(turn: Turn[City], players: tuple[str, ...], strength: int) -> Throw:
    for player in players:
        show(turn, player, *turn.state.weapon(player))
    return take_test(turn, players, turn.state.fight(players, strength))


def gain_clue(turn: Turn[City]) -> None:
    clues = turn.state.agents[turn.player].clues + 1
    turn.emit(events.ClueGained(turn.player, clues))
    if clues == CLUES_FOR_A_PIECE:
        _gain_piece(turn, for_clues=clues)


def complete(turn: Turn[City], mission: str, gear: tuple[str, ...] = ()) -> None:
    turn.emit(card_events.MissionCompleted(turn.player, mission, gear))
    _gain_piece(turn, for_clues=0)


def _gain_piece(turn: Turn[City], for_clues: int) -> None:
    pieces = turn.state.agents[turn.player].pieces + 1
    turn.emit(events.PieceGained(turn.player, pieces, for_clues))
    if pieces == PIECES_TO_WIN:
        turn.finish([turn.player], turn.state.scores())


def end_turn(turn: Turn[City]) -> None:
    """Go on to the next turn that is played, unless the game is over."""
    city, player = turn.state, turn.state.active
    if city.result:
        return
    if city.is_double() and not city.extra_turn and not city.agents[player].down:
        turn.emit(events.TurnBegan(player, extra=True))
        return
    while city.agents[player := city.after(player)].loses_turn:
        turn.emit(events.TurnLost(player))
    if city.agents[player].down:
        turn.emit(events.StoodUp(player))
    turn.emit(events.TurnBegan(player, extra=False))
