"""`ludocore serve`, which runs the server, and `ludocore invite`, which prints links to it."""

import ipaddress
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from ... import InvalidInput
from ... import open as open_library
from ...adapters.limits import MOST_STREAMS, REQUESTS_A_SECOND
from ...engine.phrases import aligned
from ...matches import DEFAULT_CACHE
from ..database import database_location, get_library
from ..output import report, warn
from ..parameters import match_argument, player_option
from .base import command

if TYPE_CHECKING:
    from flask import Flask

    from ...hosting.webhooks.endpoint import Endpoint

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


@command("serve", "serve", "serve --host 0.0.0.0 --workers 4 --key SECRET")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on. 0 picks a free port.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    default=1,
    help="How many worker processes to run. The default is 1.",
)
@click.option(
    "--key",
    envvar="LUDOCORE_KEY",
    show_envvar=True,
    help="Require this key, as a bearer token, to create and list matches.",
)
@click.option(
    "--allow-host",
    "names",
    multiple=True,
    metavar="NAME",
    help="Accept this name in the Host header, for example behind a proxy. Can be repeated.",
)
@click.option(
    "--origin",
    "origins",
    multiple=True,
    metavar="URL",
    help="Let web pages from this origin call the API (CORS), or give * for any origin. Can be "
    "repeated.",
)
@click.option(
    "--frame-ancestor",
    "frame_ancestors",
    multiple=True,
    metavar="URL",
    help="Let pages from this origin show the table in a frame. Can be repeated.",
)
@click.option(
    "--no-spectators",
    "spectators",
    flag_value=False,
    default=True,
    help="Make every match private, so that only its players and its host can read it.",
)
@click.option(
    "--rate",
    type=click.IntRange(0, 1_000_000),
    default=REQUESTS_A_SECOND,
    show_default=True,
    help="How many requests each client may make per second. 0 means no limit.",
)
@click.option(
    "--streams",
    type=click.IntRange(0, 10_000),
    default=MOST_STREAMS,
    show_default=True,
    help="How many event streams each worker may have open at once.",
)
@click.option(
    "--cache",
    type=click.IntRange(0),
    default=DEFAULT_CACHE,
    show_default=True,
    metavar="MB",
    help="How many megabytes of memory each worker may use to cache matches.",
)
@click.option(
    "--access-log",
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Append a line for each request to this file, or write it to stderr if no file is named.",
)
@click.option(
    "--webhook",
    metavar="URL",
    help="Post a signed message to this URL when it is a player's turn, when a player asks for an "
    "undo, and when a match is over.",
)
@click.option(
    "--webhook-secret",
    envvar="LUDOCORE_WEBHOOK_SECRET",
    show_envvar=True,
    metavar="SECRET",
    help="The secret with which to sign the webhook's messages: whsec_ and then Base64.",
)
def serve(
    host: str,
    port: int,
    workers: int,
    cache: int,
    names: tuple[str, ...],
    access_log: str | None,
    webhook: str | None,
    webhook_secret: str | None,
    **settings: Any,
) -> None:
    """Serve the browser table and the HTTP API.

    The server runs until you press Ctrl-C.
    """
    if sys.platform == "win32":
        raise InvalidInput("On Windows, run ludocore.create_app under a server such as waitress.")
    from ...adapters.http import create_app
    from ...adapters.http.parsing import SERVICE
    from ...adapters.http.server import arbiter, capacity
    from ...adapters.http.server.access_log import AccessLog
    from ...hosting.webhooks.claim import Claim
    from ...hosting.webhooks.dispatcher import WebhookDispatcher

    place = database_location()
    if place == ":memory:" and workers > 1:
        raise InvalidInput("Workers cannot share a database in memory; name a file with --db.")
    # Check the database and the settings here, so that an error is reported once and not by every
    # worker.
    endpoint = None if webhook is None else _endpoint(webhook, webhook_secret)
    with open_library(place, cache=cache), open_library() as scratch:
        create_app(scratch, **settings)
    room = capacity.reserve(settings["streams"])
    if room.streams < settings["streams"]:
        warn(
            f"The limit of {room.files} open files leaves room for {room.streams} streams in each "
            f"worker, not {settings['streams']}. Raise it with ulimit -n."
        )
        settings["streams"] = room.streams
    requests = None if access_log is None else AccessLog(access_log, settings["key"])
    listener = arbiter.listen(host, port)
    if endpoint:
        # Fix where a new webhook begins, before anybody can know that the server is running.
        with open_library(place) as library:
            Claim(library._application.store).refresh()
    address, port = listener.getsockname()[:2]
    name = f"[{address}]" if ":" in address else address
    on_loopback = ipaddress.ip_address(address).is_loopback
    hosts = [*_LOOPBACK_NAMES, name, host, *names] if on_loopback or names else None
    if (names or not on_loopback) and settings["key"] is None:
        warn("Whoever reaches this server can create and list matches. Set --key or LUDOCORE_KEY.")

    @contextmanager
    def open_app() -> Iterator["Flask"]:
        with open_library(place, cache=cache) as opened:
            app = create_app(opened, hosts=hosts, **settings)
            if requests:
                requests.install(app)
            if endpoint:
                service = app.extensions[SERVICE]
                WebhookDispatcher(service.application, endpoint, service.counters)
            yield app

    url = f"http://{name}:{port}"
    report({"url": url}, lambda: f"Play at {url} (the API is described at {url}/docs).")
    arbiter.run(listener, open_app, workers, room)


def _endpoint(url: str, secret: str | None) -> "Endpoint":
    from ...hosting.webhooks.endpoint import Endpoint

    if secret is None:
        raise InvalidInput(
            "A webhook needs a secret with which to sign its messages. Set "
            "LUDOCORE_WEBHOOK_SECRET or --webhook-secret. To make one, run: "
            "echo whsec_$(openssl rand -base64 32)"
        )
    return Endpoint(url, secret)


@command("invite", "invite last", "invite last --as bo --url https://games.example.org")
@match_argument
@player_option("Replace only this player's link. The other links keep working.")
@click.option(
    "--url",
    default="http://127.0.0.1:8000",
    show_default=True,
    help="The address at which players reach the server. The links start with it.",
)
def invite(name: str, player: str | None, url: str) -> None:
    """Print new browser links for a match's players.

    Each link contains a token that lets its holder play one seat, or act as the host. The match's
    old tokens and links stop working.
    """
    match = get_library().find(name)
    match_id, fresh = match.id, match.invite(player)

    def link(token: str) -> str:
        # A browser does not send the fragment, so the token appears in no server or proxy log.
        return f"{url.rstrip('/')}/#match={match_id}&token={token}"

    links = {seat: link(token) for seat, token in fresh["tokens"].items()}
    host_link = fresh["host_token"] and link(fresh["host_token"])
    rows = [*links.items(), *[("(host)", host_link)] * bool(host_link)]
    report({"id": match_id, **fresh, "links": links, "host_link": host_link}, lambda: aligned(rows))
