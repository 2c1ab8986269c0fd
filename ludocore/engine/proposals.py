"""Asks a game what a gesture means, and checks the moves that it proposes."""

from typing import Any

from ludocore.engine.chance import generator
from ludocore.engine.errors import IllegalMove
from ludocore.engine.gestures import Gesture, described
from ludocore.engine.moves import offer
from ludocore.engine.referee import Referee


def propose(referee: Referee, gesture: Gesture, player: str | None) -> dict[str, Any]:
    """Return the moves that a gesture may mean. See `Position.propose`."""
    player = referee.state.to_move if player is None else referee.named(player)
    if player is None or referee.state.to_move is None or not referee.game.menu:
        return {"moves": [], "refused": None}
    # The game works on a determinization, so that no route or preview can give a secret away.
    referee = referee.imagine(player, generator(0).random)
    try:
        proposals = list(referee.game._hook("interpret_gesture")(referee.state, player, gesture))
    except IllegalMove as refusal:
        return {"moves": [], "refused": {"reason": str(refusal), "preview": None, "sliders": []}}
    moves, refused, adjusted = [], [], []
    for proposal in proposals:
        try:
            move = referee.admit(proposal.move, player)
        except IllegalMove as refusal:
            refused.append({"reason": str(refusal), **described(proposal)})
            if any(slider.name in gesture.sliders for slider in proposal.sliders):
                adjusted.append(refused[-1])
        else:
            moves.append(offer(move, referee.state, player) | described(proposal))
    return {"moves": moves, "refused": next(iter(adjusted if moves else adjusted + refused), None)}
