"""Games between bots in which one turn is thrown away.

What counts as a blunder follows from each game's rules alone, and not from any evaluation.
"""

from random import Random

import ludocore


def idle_turn(match):
    """In Tikal, lay the hex, and end the turn with all ten action points unspent."""
    moves = [str(move) for move in match.legal_moves()]
    return ["end"] if "end" in moves else [moves[0], "end"]


def tikal_with_a_blunder(library, seed, bot, turns=None):
    """Return a game, or its first `turns`, and the first ply of one idle turn chosen at random."""
    match, bot = library.new("tikal", ["ana", "bo"], seed=seed), ludocore.bot(bot, seed)
    # Two players have 44 turns. The last one is worth nothing if the winner is known by then.
    planted, first_ply = Random(seed).randrange(turns or 43), None
    for turn in range(turns or 44):
        player = match.to_move
        if turn == planted:
            first_ply = match.ply + 1
            for move in idle_turn(match):
                match.play(move)
            continue
        while match.to_move == player:
            match.play(bot.choose(match))
    return match, first_ply


def spies_with_a_blunder(library, seed, bot):
    """Return a game of Totally Spies, and the first ply of one wasted turn chosen at random.

    The player asks for a card that is not on their mission, and passes. The ply is `None` if the
    game was over before that turn.
    """
    match, bot = library.new("totally-spies", ["ana", "bo"], seed=seed), ludocore.bot(bot, seed)
    random = Random(seed)
    planted, turn, first_ply = random.randrange(2, 10), 0, None
    while not match.over:
        player, turn = match.to_move, turn + 1
        view = match.view(player)
        if turn > planted and first_ply is None and view["mission"]:
            first_ply, wanted = match.ply + 1, view["missions"][str(view["mission"])]
            match.play(random.choice([m for m in match.legal_moves() if m.card not in wanted]))
            if match.to_move == player:
                match.play("pass")
        while match.to_move == player:
            match.play(bot.choose(match))
    return match, first_ply


def is_among_the_three_worst(review, first_ply):
    (loss,) = (turn.loss for turn in review.turns if turn.first_ply == first_ply)
    return sum(turn.loss >= loss for turn in review.turns) <= 3
