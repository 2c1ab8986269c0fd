"""A games club's site, with its own logins, built on ludocore's public names.

Usage:
    flask --app examples/club run

The club keeps its data in the folder `club-data`. Its only table is its list of members. Matches,
open seats, clocks and forfeits are ludocore's, and the ratings are computed from ludocore's feed.
"""

import secrets
from contextlib import suppress
from pathlib import Path

from flask import Flask, session
from werkzeug.middleware.dispatcher import DispatcherMiddleware

import ludocore

from .accounts import account_pages
from .pages import club_pages


def create_app(folder: str | Path = "club-data") -> Flask:
    """Return the club's site, with ludocore's API and table mounted under /play."""
    data = Path(folder)
    data.mkdir(mode=0o700, exist_ok=True)
    library = ludocore.open(data / "games.db")

    site = Flask(__name__)
    site.config.update(SECRET_KEY=_secret_key(data / "secret"), SESSION_COOKIE_SAMESITE="Lax")
    site.extensions["library"] = library
    site.register_blueprint(account_pages(data / "members.db"))
    site.register_blueprint(club_pages(library))

    games = ludocore.create_app(
        library,
        # Nobody is told this key, so nobody can create a match in other members' names.
        key=secrets.token_urlsafe(),
        identify=lambda request, match: session.get("member"),
        frame_ancestors=["self"],
    )
    games.secret_key = site.secret_key  # With this, `identify` can read the site's session.
    site.wsgi_app = DispatcherMiddleware(site.wsgi_app, {"/play": games})  # type: ignore[method-assign]
    return site


def _secret_key(path: Path) -> str:
    """Return the key that signs the sessions. It is kept, so that logins survive a restart."""
    with suppress(FileExistsError), path.open("x") as file:
        file.write(secrets.token_hex())
    return path.read_text()
