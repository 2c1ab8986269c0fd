import pytest

import ludocore
from tests.adapters.web.browser import CHROMIUM, Screen, chromium
from tests.servers import Server


# Not for the session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("It needs: apt install chromium")
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """A real `ludocore serve`, with its `library` open here too."""
    database = tmp_path_factory.mktemp("table") / "games.db"
    with Server(database) as running, ludocore.open(database) as running.library:
        running.database = database
        yield running


@pytest.fixture
def new_match(server):
    """Starts a match and plays `moves`, separated by "; ". Returns its `Table` and its `Match`."""

    def start(game, moves="", **settings):
        table = server.new(game, **settings)
        match = server.library.get(table.id)
        for move in filter(None, moves.split("; ")):
            match.play(move)
        return table, match

    return start


@pytest.fixture
def visit(browser, server):
    """Opens a browser at an address. In the end none may have an error in its console."""
    screens = []

    def open_screen(address="", **settings):
        url = address if address.startswith("http") else f"{server.url}/{address}"
        screens.append(Screen(browser, url, **settings))
        return screens[-1]

    yield open_screen
    errors = [error for screen in screens for error in screen.errors]
    for screen in screens:
        screen.context.close()
    assert errors == []
