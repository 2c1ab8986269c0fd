"""What happens without a decision: the set-up, tests, Serleena's actions and the next turn."""

from collections.abc import Iterable

from ludocore.engine import OutcomeNeeded, Turn, gettext_noop, highest, listed
from ludocore.games.mib2.edition import FIRST_MISSIONS
from ludocore.games.mib2.events import board_events, card_events, serleena_events
from ludocore.games.mib2.state import (
    CLUES_FOR_A_PIECE,
    HER_CLUES_FOR_A_PIECE,
    HER_STRENGTH,
    PANIC,
    PIECES_TO_WIN,
    Challenge,
    City,
    Throw,
    Victory,
)

# The purposes of outcomes. They are stored, and chance depends on them, so they must never change.
WHITE_DIE = gettext_noop("white die")
COLOURED_DIE = gettext_noop("coloured die")
MISSION = gettext_noop("mission")
EQUIPMENT_CARD = gettext_noop("equipment card")


def set_up(turn: Turn[City]) -> None:
    contenders = turn.state.players
    for player in contenders:
        for _ in range(FIRST_MISSIONS):
            draw_mission(turn, player)
    while len(contenders) > 1:
        totals = {}
        for player in contenders:
            dice = _roll_for_the_start(turn, player)
            turn.emit(board_events.RolledForStart(player, *dice))
            totals[player] = sum(dice)
        contenders = tuple(highest(totals))
    turn.emit(board_events.Asked(contenders[0], "pick"))


def roll(turn: Turn[City], question: str, players: tuple[str, ...], purpose: str = "die") -> int:
    """Roll one die for these players, whom `question` calls `{players}`."""
    try:
        return turn.roll(6, purpose)
    except OutcomeNeeded:
        # Nearly every move rolls, and opening this block for each roll would slow the game down.
        with turn.asking(question, players=listed(players)):
            raise


def _roll_for_the_start(turn: Turn[City], player: str) -> tuple[int, int]:
    white = gettext_noop("{players} rolls to see who starts. What does the white die show?")
    coloured = gettext_noop("{players} rolls to see who starts. What does the coloured die show?")
    return roll(turn, white, (player,), WHITE_DIE), roll(turn, coloured, (player,), COLOURED_DIE)


def draw_mission(turn: Turn[City], player: str) -> None:
    seen_by = turn.state.audience(player)
    with turn.asking("Which mission does {player} draw?", player=player):
        mission = turn.draw(MISSION, turn.state.mission_deck, seen_by=seen_by)
    turn.emit(card_events.MissionDrawn(player, mission), seen_by=seen_by)


def show(turn: Turn[City], player: str, *cards: str) -> None:
    """Show everybody the cards that a player is using, unless they are already public."""
    for card in cards:
        if card not in turn.state.hands_with(card).known(player, None):
            turn.emit(card_events.Shown(player, card))


def take_test(
    turn: Turn[City], players: tuple[str, ...], challenge: Challenge, question: str
) -> Throw:
    skill, level, target, aids = challenge
    die = roll(turn, question, players)
    total = die + level + len(aids)
    return Throw(players, die, skill, level, aids, total, target, total >= target)


def fight(turn: Turn[City], players: tuple[str, ...], strength: int, question: str) -> Throw:
    for player in players:
        show(turn, player, *turn.state.weapon(player))
    return take_test(turn, players, turn.state.fight(players, strength), question)


def fight_alien(turn: Turn[City], strength: int) -> None:
    question = gettext_noop("{players} fights an alien. What does the die show?")
    throw = fight(turn, (turn.player,), strength, question)
    turn.emit(board_events.AlienFought(throw))
    (gain_clue if throw.success else give_serleena_a_clue)(turn)


def gain_clue(turn: Turn[City]) -> None:
    clues = turn.state.agents[turn.player].clues + 1
    turn.emit(board_events.ClueGained(turn.player, clues))
    if clues == CLUES_FOR_A_PIECE:
        _gain_piece(turn, for_clues=clues)


def complete(turn: Turn[City], mission: str, gear: tuple[str, ...] = ()) -> None:
    turn.emit(card_events.MissionCompleted(turn.player, mission, gear))
    _gain_piece(turn, for_clues=0)


def _gain_piece(turn: Turn[City], for_clues: int) -> None:
    pieces = turn.state.agents[turn.player].pieces + 1
    turn.emit(board_events.PieceGained(turn.player, pieces, for_clues))
    if pieces == PIECES_TO_WIN:
        turn.finish([turn.player], turn.state.scores())


def end_turn(turn: Turn[City]) -> None:
    """Begin the next turn, skipping any that are lost. Do nothing if the game is over."""
    city, player = turn.state, turn.state.active
    if city.result:
        return
    if city.is_double() and not city.extra_turn and not city.agents[player].down:
        turn.emit(board_events.TurnBegan(player, extra=True))
        return
    while city.agents[player := city.after(player)].loses_turn:
        turn.emit(board_events.TurnLost(player))
    if city.agents[player].down:
        turn.emit(board_events.StoodUp(player))
    turn.emit(board_events.TurnBegan(player, extra=False))


def move_serleena(turn: Turn[City], steps: int) -> None:
    city = turn.state
    if city.serleena.down:
        turn.emit(serleena_events.SerleenaStoodUp())
        return
    square = city.ahead(city.serleena.square, steps)
    turn.emit(serleena_events.SerleenaMoved(steps, square, attacked := city.standing_on(square)))
    if attacked:
        fight_serleena(turn, asking=city.around(city.active) if city.alert == PANIC - 1 else ())


def fight_serleena(turn: Turn[City], asking: Iterable[str] = ()) -> None:
    """Resolve Serleena's attack, unless a player in `asking` might hold a neuralyzer.

    In that case, ask the first such player whether to lower the alert level. The move that
    answers the question calls this function again.
    """
    city = turn.state
    for player in asking:
        if city.might_hold(player, "neuralyzer"):
            turn.emit(board_events.Asked(player, "calm"))
            return
    question = gettext_noop("Serleena attacks {players}. What does the die show?")
    throw = fight(turn, city.standing_on(city.serleena.square), HER_STRENGTH, question)
    turn.emit(serleena_events.SerleenaFought(throw))
    if throw.success:
        return
    for player in throw.players:
        turn.emit(serleena_events.KnockedDown(player, loses_next_turn=player != city.active))
    turn.emit(serleena_events.AlertRose(city.alert + 1))
    if city.alert == PANIC:
        _let_serleena_win(turn, "alert")
    elif city.active in throw.players:
        end_turn(turn)


def give_serleena_a_clue(turn: Turn[City]) -> None:
    serleena = turn.state.serleena
    turn.emit(serleena_events.SerleenaGainedClue(serleena.clues + 1))
    if serleena.clues == HER_CLUES_FOR_A_PIECE:
        turn.emit(serleena_events.SerleenaGainedPiece(serleena.pieces + 1))
        if serleena.pieces == turn.state.edition.serleena_pieces:
            _let_serleena_win(turn, "pieces")


def _let_serleena_win(turn: Turn[City], by: Victory) -> None:
    turn.emit(serleena_events.SerleenaWon(by))
    turn.finish([], turn.state.scores())
