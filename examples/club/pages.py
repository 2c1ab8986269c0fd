"""The pages for members. In the lobby, static/rooms.js talks to ludocore's API."""

from contextlib import suppress

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

import ludocore

from .accounts import BOT
from .ratings import Ratings


def club_pages(library: ludocore.Library) -> Blueprint:
    """Return the lobby, the rooms, the tables, a member's matches and the ratings."""
    pages, ratings = Blueprint("club", __name__), Ratings(library)

    @pages.get("/")
    def lobby() -> str:
        return render_template("lobby.html", games=ludocore.games())

    @pages.post("/practice")
    def practice() -> ResponseReturnValue:
        # Check the game first, because `library.new` would also accept the path of a file.
        if (game := request.form["game"]) not in ludocore.games():
            abort(400, "The club does not play that game.")
        match = library.new(game, [session["member"], BOT], bots={BOT: "greedy"}, undo="free")
        return redirect(url_for(".table", id=match.id))

    @pages.get("/rooms/<id>")
    def room(id: str) -> str:
        # The room becomes the table in its frame, and the room itself is erased after a day.
        with suppress(ludocore.NotFound, ludocore.InvalidInput):
            return render_template("table.html", address={"match": library.get(id).id})
        return render_template("table.html", address={"room": id})

    @pages.get("/matches")
    def my_matches() -> str:
        member = session["member"]
        running = library.matches(player=member, over=False)
        sections = {
            "Your turn": library.matches(to_act=member),
            "Waiting for others": [match for match in running if member not in match.to_act],
            "Finished": library.matches(player=member, over=True, limit=20),
        }
        return render_template("matches.html", sections=sections)

    @pages.get("/matches/<id>")
    def table(id: str) -> str:
        try:
            return render_template("table.html", address={"match": library.get(id).id})
        except (ludocore.NotFound, ludocore.InvalidInput):
            abort(404)

    @pages.get("/ratings")
    def rating_table() -> str:
        return render_template("ratings.html", tables=ratings.tables())

    return pages
