"""Adds the labels of moves to hints and reviews, whose stored answers hold only notation."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec

from ludocore.engine.default_picture import may_get_default_picture
from ludocore.engine.errors import IllegalMove, OutcomeNeeded
from ludocore.engine.moves import Move, offer
from ludocore.engine.notation import split_outcomes
from ludocore.engine.referee import Referee


def labelled_hints(answer: bytes, world: Referee) -> bytes:
    """`world` must be the guess that the hints were made from, so that no label tells a secret."""
    found = msgspec.json.decode(answer)
    for hint in found["hints"]:
        offers = _offers(world.copy(), hint["player"], hint["plan"])
        hint |= {"labels": [each["label"] for each in offers], "parts": offers[0]["parts"]}
    return msgspec.json.encode(found)


def labelled_review(answer: bytes, referee: Referee) -> bytes:
    review = msgspec.json.decode(answer)
    for turn in review["turning_points"]:
        offers = _offers(referee.at(turn["first_ply"] - 1), turn["player"], turn["better"])
        turn["labels"] = [each["label"] for each in offers]
    return msgspec.json.encode(review)


def _offers(referee: Referee, player: str, moves: Sequence[str]) -> list[dict[str, Any]]:
    """Describe moves that follow each other. A move that is refused is labelled by its notation."""
    offers = []
    with suppress(IllegalMove, OutcomeNeeded):
        for number, text in enumerate(moves, 1):
            move = referee.game.grammar.read(split_outcomes(text)[0], referee.state)
            offers.append(_offer(referee, referee.admit(move, player), player))
            if number < len(moves):
                referee.play(text, player)
    return offers + [{"label": text, "parts": []} for text in moves[len(offers) :]]


def _offer(referee: Referee, move: Move[Any], player: str) -> dict[str, Any]:
    """The default picture names a move's cards and parts, but only among all the legal moves."""
    if may_get_default_picture(referee.game, referee.state):
        for listed in referee.offers(player):
            if listed["move"] == str(move):
                return listed
    return offer(move, referee.state, player)
