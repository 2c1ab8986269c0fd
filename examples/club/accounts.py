"""The club's own logins. ludocore knows nothing about them, except through `identify`."""

import re
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug.security import check_password_hash, generate_password_hash

BOT = "computer"
"""The name under which a bot plays, which no member may take."""


def account_pages(database: Path) -> Blueprint:
    """Return the pages to log in and out. Every other page of the site then needs a login."""
    pages = Blueprint("accounts", __name__)

    def query(sql: str, *values: str) -> list[tuple[str]]:
        with closing(sqlite3.connect(database)) as connection, connection:
            return connection.execute(sql, values).fetchall()

    query("CREATE TABLE IF NOT EXISTS members (name TEXT PRIMARY KEY, password TEXT NOT NULL)")

    def sign_up(name: str, password: str) -> str | None:
        """Add a member, or return why not. A member's name must also be a valid player's name."""
        if not re.fullmatch(r"[a-z0-9_-]{1,32}", name) or name == BOT:
            return f'A name has 1 to 32 letters from a to z, digits, - or _, and is not "{BOT}".'
        if len(password) < 8:
            return "A password has at least 8 characters."
        try:
            query("INSERT INTO members VALUES (?, ?)", name, generate_password_hash(password))
        except sqlite3.IntegrityError:
            return "That name is taken."
        return None

    def check(name: str, password: str) -> str | None:
        rows = query("SELECT password FROM members WHERE name = ?", name)
        known = any(check_password_hash(hashed, password) for (hashed,) in rows)
        return None if known else "The name or the password is wrong."

    @pages.before_app_request
    def guard() -> ResponseReturnValue | None:
        # Another site cannot read this token, so it cannot submit the club's forms.
        token = session.setdefault("form_token", secrets.token_hex())
        if request.method == "POST" and request.form.get("form_token") != token:
            abort(403, "This form has expired. Go back and reload the page.")
        if "member" not in session and request.endpoint not in ("accounts.login", "static"):
            return redirect(url_for("accounts.login"))
        return None

    @pages.route("/login", methods=["GET", "POST"])
    def login() -> ResponseReturnValue:
        if request.method != "POST":
            return render_template("login.html")
        name, password = request.form["name"].strip().lower(), request.form["password"]
        if problem := (sign_up if "sign_up" in request.form else check)(name, password):
            return render_template("login.html", problem=problem), 400
        session["member"] = name
        return redirect(url_for("club.lobby"))

    @pages.post("/logout")
    def logout() -> ResponseReturnValue:
        session.clear()
        return redirect(url_for("accounts.login"))

    return pages
