"""Serves the table under a path of another WSGI application, with that application's own games."""

import threading
from contextlib import contextmanager

from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server

import ludocore
from tests.adapters.web.browser import close_pages_at


@contextmanager
def mounted_app(*games, **settings):
    """These games under /play of somebody's own service. Yields its address and its library."""
    with ludocore.open(games=games) as library:
        app = DispatcherMiddleware(NotFound(), {"/play": ludocore.create_app(library, **settings)})
        site = make_server("127.0.0.1", 0, app, threaded=True)
        thread = threading.Thread(target=site.serve_forever, kwargs={"poll_interval": 0.01})
        thread.start()
        try:
            yield f"http://127.0.0.1:{site.port}/play/", library
        finally:
            close_pages_at(f"http://127.0.0.1:{site.port}/")
            site.shutdown()
            thread.join()


def address(url, match, *tokens):
    return f"{url}#match={match.id}" + "".join(f"&token={token}" for token in tokens)
