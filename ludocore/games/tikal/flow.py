"""What happens without a decision: drawing a hex, the scoring rounds, and the end of the game."""

from ludocore.engine import EVERYONE, Turn
from ludocore.games.tikal.events import HexDrawn, Scored, ScoringBegan, TurnBegan
from ludocore.games.tikal.state import Site

ACTION_POINTS = 10


def begin_with_a_hex(turn: Turn[Site], player: str) -> None:
    """Start a normal turn by drawing a random hex among those with the earliest letter."""
    site = turn.state
    letter = min([face.id for face in site.stack])[0]
    faces = {face.id: face for face in site.stack if face.id[0] == letter}
    with turn.asking("Which {letter} hex does {player} draw?", letter=letter, player=player):
        face = faces[turn.draw("hex", faces.keys(), seen_by=EVERYONE)]
    turn.emit(HexDrawn(player, face.id, face.kind))
    if face.kind == "volcano":
        turn.emit(ScoringBegan(site.around(player), final=False))
    turn.emit(TurnBegan(player, ACTION_POINTS))


def end_turn(turn: Turn[Site]) -> None:
    site = turn.state
    following = site.after(turn.player)
    if site.scorers:
        _score(turn)
        if site.scorers or site.drawn:
            turn.emit(TurnBegan(following, ACTION_POINTS))
        else:
            turn.finish()
    elif site.stack:
        begin_with_a_hex(turn, following)
    else:
        turn.emit(ScoringBegan(site.around(following), final=True))
        turn.emit(TurnBegan(following, ACTION_POINTS))


def _score(turn: Turn[Site]) -> None:
    expedition = turn.state.expeditions[turn.player]
    temples, treasures = turn.state.temple_points(turn.player), expedition.treasure_points()
    turn.emit(Scored(turn.player, temples, treasures, expedition.score + temples + treasures))
