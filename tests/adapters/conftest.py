from contextlib import ExitStack

import pytest

import ludocore
from tests.duel import DEAL, Duel
from tests.servers import Local


@pytest.fixture
def open_api():
    """Gives a client of a new application, as of one more worker. It has its `library`."""
    with ExitStack() as libraries:

        def opened(place=None, games=(Duel,), **settings):
            library = libraries.enter_context(ludocore.open(place, games=games))
            client = Local(ludocore.create_app(library, **settings))
            client.library = library
            return client

        yield opened


@pytest.fixture
def api(open_api):
    return open_api()


@pytest.fixture
def duel(api):
    """Ana holds c1 and c9, and is to move; bo holds c2 and c4."""
    return api.new("duel", outcomes=DEAL)
