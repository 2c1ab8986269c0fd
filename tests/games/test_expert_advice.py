"""What the four games tell the `expert` bot, and how well it then plays."""

import pytest

import ludocore
from examples import tikal_errands
from ludocore.engine.position import referee_of
from tests.benchmarks import tuning
from tests.games.attacktix import positions as attacktix
from tests.games.tikal.positions import base_game, on
from tests.games.totally_spies import positions as spies

NAMES = ["ana", "bo", "cy", "di"]


def turn_of_the_expert(position, name="expert@300"):
    bot, player, moves = ludocore.bot(name, 1), position.to_move, []
    while position.to_move == player:
        moves.append(str(bot.choose(position)))
        position.play(moves[-1])
    return moves


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [("tikal", 2, {}), ("tikal", 4, {}), ("totally-spies", 4, {"play_on": True}), ("mib2", 3, {})],
)
def test_every_suggested_plan_is_legal(game, players, options):
    position = ludocore.start(game, NAMES[:players], seed=players, options=options)
    bots, tried = [ludocore.bot("random", 1), ludocore.bot("expert@10", 1)], 0
    while not position.over and position.ply < 250:
        referee = referee_of(position)
        for plan in referee.game.expert_plans(referee.state, position.to_move) or ():
            after, tried = position.copy(), tried + 1
            for move in plan:
                after.play(move)
        position.play(bots[position.ply % 5 > 0].choose(position))
    assert tried > 50


def test_in_tikal_the_expert_lays_a_treasure_within_reach_and_goes_there():
    position = base_game("A5")
    cell = turn_of_the_expert(position)[0].split()[1]
    assert sum(on(position, cell)["pawns"]["ana"].values()) >= 2


def test_in_totally_spies_the_expert_fetches_a_card_that_it_has_seen():
    cards = spies.deal(ana="gadget1 outfit1 kick1", bo="", slots="ride7 ride6 ride1")
    position = spies.game(cards, "choose 1; choose 7; ask bo ride7; peek 3; ask ana ride6; pass")
    assert turn_of_the_expert(position)[:2] == ["ask bo ride1", "peek 3"]


def test_in_totally_spies_the_expert_looks_where_an_opponent_has_looked():
    cards = spies.deal(ana="gadget1 outfit1 kick1", bo="", slots="ride7 ride6 ride1")
    position = spies.game(cards, "choose 1; choose 7; ask bo ride7; pass; ask ana ride7; peek 5")
    assert turn_of_the_expert(position) == ["ask bo ride1", "peek 5"]


def test_in_totally_spies_the_expert_chooses_a_mission_whose_cards_it_can_all_find():
    cards = spies.deal(ana="gadget1 outfit1 kick1 ride1", bo="gadget7 outfit7 kick7 ride6")
    position = spies.game(cards)
    assert str(ludocore.bot("expert", 1).choose(position)) == "choose 1"


def test_in_attacktix_the_expert_deploys_as_many_figures_as_it_can():
    moves = turn_of_the_expert(attacktix.start())
    assert (len(moves), moves[-1]) == (11, "ready")


def test_in_attacktix_the_expert_closes_in_and_attacks_without_simulating(monkeypatch):
    monkeypatch.setattr("ludocore.games.attacktix.physics.experiment.ShotExperiment.run", None)
    position = attacktix.battle("a1 duelist 18 10; b1 sentry 18 20")
    bot = ludocore.bot("expert@100", 1)
    position.play(bot.choose(position))
    assert str(bot.choose(position)) == "attack a1 b1"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "bot", "opponent", "games", "wins"),
    [
        ("tikal", tikal_errands.choose, "greedy", 4, 4),
        ("tikal", "expert@100", tikal_errands.choose, 4, 4),
        ("totally-spies", "expert", "greedy", 30, 21),
        ("mib2", "expert@100", "mcts@20", 10, 8),
    ],
)
def test_the_stronger_bot_wins(game, bot, opponent, games, wins):
    result = ludocore.simulate(game, [bot, opponent], games, seed=1, jobs=1)
    assert (result.failures, result.bots[0].rate >= wins / games) == ([], True)


@pytest.mark.slow
def test_the_tuning_script_changes_the_weights():
    *_, weights = tuning.tune("tikal", pairs=1, iterations=8, rate=0.1, seed=1)
    assert weights != type(weights)()
