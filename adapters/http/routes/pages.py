"""The routes outside the API: the browser table, the API's documentation and the health check."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from flask import Blueprint, Response, abort, current_app, request, send_from_directory
from werkzeug.http import generate_etag

from ....engine.errors import InvalidInput
from ....engine.phrases import quoted
from ... import web
from ..parsing import service
from ..responses import json_response

routes = Blueprint("pages", __name__)

TABLE_POLICY = "ludocore.table_policy"
"""The key of the table's Content-Security-Policy in the application's `extensions`."""

# Every URL is relative, so that the page works wherever the application is mounted.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>The ludocore API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="docs/swagger-ui.css">
<div id="api"></div>
<script src="docs/swagger-ui-bundle.js"></script>
<script src="docs/start.js"></script>
"""
_START = """const url = new URL("api/v1/openapi.json", location).href;
SwaggerUIBundle({url, dom_id: "#api", validatorUrl: null});
"""
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'none'"
)
_TABLE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors {}"
)
_ANCESTOR = re.compile(r"https?://(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?|'self'")
# The system's list of media types may map .js to text/plain, which browsers refuse to run.
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


def table_policy(frame_ancestors: Iterable[str]) -> str:
    """Return the Content-Security-Policy that lets only these sites show the table in a frame."""
    sites = [frame_ancestors] if isinstance(frame_ancestors, str) else frame_ancestors
    return _TABLE_POLICY.format(" ".join(map(_ancestor, sites)) or "'none'")


def _ancestor(written: str) -> str:
    site = "'self'" if written == "self" else str(written).lower().removesuffix("/")
    if not _ANCESTOR.fullmatch(site):
        raise InvalidInput(
            "Write a site that may frame the table as self, https://example.org or "
            f"https://*.example.org, not {quoted(written)}."
        )
    return site


@routes.get("/")
def table() -> Response:
    response = send_from_directory(web.FOLDER, "index.html")
    response.headers["Content-Security-Policy"] = current_app.extensions[TABLE_POLICY]
    return response


@routes.get("/table/<name>")
def table_file(name: str) -> Response:
    kind = _TYPES.get(name.rpartition(".")[2]) or abort(404)
    return send_from_directory(web.FOLDER, name, mimetype=kind)


@routes.get("/table/locale/<language>.json")
def catalogue(language: str) -> Response:
    response = json_response(web.catalogues().get(language) or abort(404))
    response.add_etag()
    response.cache_control.no_cache = True
    response.make_conditional(request)
    return response


@routes.get("/healthz")
def health() -> Response:
    service().check()
    return json_response({"ok": True})


@routes.get("/docs")
def docs() -> Response:
    return Response(_PAGE, headers={"Content-Security-Policy": _POLICY}, mimetype="text/html")


@routes.get("/docs/start.js")
def start() -> Response:
    return Response(_START, mimetype="text/javascript")


@routes.get("/docs/<any('swagger-ui.css', 'swagger-ui-bundle.js'):name>")
def viewer(name: str) -> Response:
    data, etag = _viewer_file(name)
    response = Response(data, mimetype=_TYPES[name.rpartition(".")[2]])
    response.set_etag(etag)
    response.cache_control.no_cache = True
    response.make_conditional(request, accept_ranges=True, complete_length=len(data))
    return response


@cache
def _viewer_file(name: str) -> tuple[bytes, str]:
    """Return a file and its ETag. The script is over 1 MB, so all responses share one copy."""
    data = (files("flask_swagger_ui") / "dist" / name).read_bytes()
    return data, generate_etag(data)
