"""Random mixtures of moves, waiting, resignations and undos always leave a sound match."""

from contextlib import suppress
from random import Random

import pytest

import ludocore
from tests.matches.playing import THREE, auction, duel, exported, loaded

SAME_IN_A_SCRIPT = ("ply", "to_act", "result", "resigned", "payoffs", "view")


def act(match, random, wall):
    player, roll = random.choice(THREE), random.random()
    wall.wait(random.choice([0, 1, 5, 20, 20, 70, -10]))
    if roll < 0.55:
        if moves := match.legal_moves(player):
            match.play(random.choice(moves), player=player)
    elif roll < 0.62:
        match.resign(player)
    elif roll < 0.8:
        match.undo(random.randint(1, 2), turn=roll < 0.68, player=random.choice([player, None]))
    elif roll < 0.88:
        match.redo(player=random.choice([player, None]))
    elif roll < 0.97:
        match.answer_undo(player, True)
    else:
        match.adjudicate([player], "why not")


@pytest.mark.parametrize("start", [duel, auction])
@pytest.mark.parametrize("clock", ["3m+5s", "90s/turn"])
@pytest.mark.parametrize("policy", ["free", "fair"])
def test_the_live_match_agrees_with_its_log_its_script_and_its_audit(start, clock, policy, wall):
    seen = set()
    for seed in range(12):
        match, random = start(THREE, clock=clock, undo=policy), Random(seed)
        for _ in range(30):
            with suppress(
                ludocore.IllegalMove, ludocore.NotAllowed, ludocore.InvalidInput, ludocore.Conflict
            ):
                act(match, random, wall)
            facts = match.as_dict("ana")
            assert not set(facts["to_act"]) & set(facts["resigned"])
        assert match.fork().audit().problems == match.audit().problems == []
        facts = match.as_dict("ana") | {"pending_undo": None}
        assert loaded(exported(match)).as_dict("ana") == facts
        scripted = loaded(exported(match, "ludo")).as_dict("ana")
        assert [scripted[key] for key in SAME_IN_A_SCRIPT] == [facts[k] for k in SAME_IN_A_SCRIPT]
        seen |= {entry["type"] for entry in match.log()}
    assert seen >= {"moved", "resigned", "timed_out", "undone"}
