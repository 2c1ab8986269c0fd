import pytest

import ludocore
from tests.games.notation import play


@pytest.fixture
def new():
    """Starts a match in memory, and plays the moves, which semicolons separate."""
    with ludocore.open() as library:

        def started(game, moves="", players=("ana", "bo"), seed=1, **settings):
            return play(library.new(game, players, seed=seed, **settings), moves)

        yield started
