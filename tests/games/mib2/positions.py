"""A plain edition, and games on it that start from a given situation.

ana plays j, bo k, cy frank and di the worms. All start on square 0, and Serleena far away on 20.
"""

from copy import deepcopy
from pathlib import Path

import ludocore
from ludocore.engine.position import referee_of
from tests.games.notation import play

MIB, CLUE, ALIEN, METRO, J, K, FRANK, JEEB, ZED, CLUE_M, ALIEN_M, METRO_M = range(12)
ROLES = {"ana": "j", "bo": "k", "cy": "frank", "di": "worms"}
SPARE = [f"far{number}" for number in range(1, 9)]

EDITION = {
    "game": "mib2",
    "name": "Plain",
    "characters": {
        "j": {"combat": 4, "luck": 3, "flair": 2, "experience": 1},
        "k": {"combat": 3, "luck": 1, "flair": 2, "experience": 4},
        "frank": {"combat": 1, "luck": 2, "flair": 4, "experience": 3},
        "worms": {"combat": 2, "luck": 4, "flair": 3, "experience": 1},
    },
    "board": dict(
        enumerate(
            [
                {"kind": "mib"},
                {"kind": "clue", "name": "Diner", "tests": {"luck": 6, "flair": 7}},
                {"kind": "alien", "strength": 7},
                {"kind": "metro"},
                *({"kind": "character", "character": role} for role in ("j", "k", "frank")),
                {"kind": "jeeb"},
                {"kind": "zed"},
                {"kind": "clue", "m": True, "tests": {"combat": 7}},
                {"kind": "alien", "m": True, "strength": 7},
                {"kind": "metro", "m": True},
                *[{"kind": "clue", "tests": {"luck": 12}}] * 28,
            ]
        )
    ),
    "missions": {
        "safe": {"square": CLUE, "skill": "luck", "target": 8},
        "brawl": {"square": ALIEN, "skill": "combat", "target": 8},
        "tour": {"route": [CLUE, ALIEN, JEEB]},
        "errand": {"route": [CLUE, ZED]},
        "detour": {"route": [CLUE, 30]},
        **{card: {"square": 39, "skill": "luck", "target": 8} for card in SPARE},
    },
    "equipment": {"blaster": 2, "cricket": 1, "neuralyzer": 4, "glasses": 2},
    "gear": {"key": {"mission": "safe"}},
}
FRENCH_EDITION = Path(__file__).with_name("french-edition.toml")
GONE = object()


def changed(path, value, edition=EDITION):
    """A copy of the edition with another value at a dotted path, or without it if that is GONE."""
    edition = table = deepcopy(edition)
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        table = table[step]
    if value is GONE:
        del table[last]
    else:
        table[last] = value
    return edition


def start(players, outcomes, hands="open", edition=EDITION, **options):
    options |= {"hands": hands, "chance": "manual"}
    return ludocore.start("mib2", players, edition=edition, options=options, outcomes=outcomes)


def game(moves="", *, players=2, hands="open", alert=0, serleena=None, setup=None, **agents):
    """A position after some moves. Chance is manual, so every die must be written out.

    An agent is described by `missions` and `equipment`, as words, and by fields such as `square`.
    `setup` may have another `edition`, and further options.
    """
    names = list(ROLES)[:players]
    spare, dealt, later = SPARE.copy(), [], {}
    for name in names:
        missions = agents.setdefault(name, {}).get("missions", "").split()
        dealt += missions[:2] + [spare.pop() for _ in range(2 - len(missions))]
        later[name] = missions[2:]
    position = start(names, [*dealt, 6, 6, *[1, 1] * (players - 1)], hands, **(setup or {}))
    play(position, ";".join(f"pick {ROLES[name]}" for name in names))
    referee = referee_of(position)
    city = referee.state
    city.alert = alert
    _describe(city.serleena, {"square": 20} | (serleena or {}))
    for name, facts in agents.items():
        _describe(city.agents[name], facts)
        for card in later[name]:
            city.mission_deck.remove(card)
            city.missions.give(name, card)
        for card in facts.get("equipment", "").split():
            city.equipment_deck.remove(card)
            city.equipment.give(name, card)
    # As the only past, so that a refused move falls back on this situation.
    referee._past = ((), None, city.copy())
    return play(position, moves)


def _describe(figure, facts):
    for field in facts.keys() - {"missions", "equipment"}:
        setattr(figure, field, facts[field])


def walk(steps, *dice):
    """The moves that take a figure so many squares on, with no double."""
    white, coloured = (steps, steps % 2 + 1) if steps <= 6 else (6, steps - 6)
    fight = f" [{dice[0]}]" if dice else ""
    return f"roll [{white} {coloured}]; step {'white' if steps <= 6 else 'sum'}{fight}"


def told(table, move, player=None):
    """The sentences of a move, as its player reads them."""
    events = table.play(move, player=player)
    return " ".join(table.sentence(event) for event in events if not hasattr(event, "purpose"))


def agent(table, player, viewer=None):
    return table.view(viewer)["players"][player]


def her(table):
    return table.view()["serleena"]
