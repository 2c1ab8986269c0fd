"""The club in examples/club, as a running site."""

import ast
import json
import re
import sqlite3
import threading
from contextlib import closing, contextmanager
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

import ludocore
from examples import club
from examples.verify_log import verify
from tests.adapters.web.browser import Screen
from tests.records.forged_logs import lines_of
from tests.servers import PATIENCE, eventually

GAME, API = "totally-spies", "/play/api/v1"


@contextmanager
def running(folder):
    site = club.create_app(folder)
    server = make_server("127.0.0.1", 0, site, threaded=True)
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01})
    thread.start()
    with site.extensions["library"] as server.library:
        server.url = f"http://127.0.0.1:{server.port}"
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


@pytest.fixture
def site(tmp_path):
    with running(tmp_path) as server:
        yield server


class Visitor:
    """Keeps cookies and follows redirects, as a browser does."""

    def __init__(self, site, name=None):
        self.site, self.name = site, name
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        if name:
            assert self.submit("/login", name=name, password="long enough", sign_up="")[0] == 200

    def send(self, path, data=None, **headers):
        try:
            reply = self._opener.open(Request(self.site.url + path, data, headers), None, PATIENCE)
        except HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.read().decode()

    def reads(self, path):
        return " ".join(re.sub(r"<[^>]*>", " ", self.send(path)[1]).split())

    def submit(self, path, **fields):
        token = re.search(r'"form_token" value="(\w+)"', self.send("/login")[1])[1]
        return self.send(path, urlencode({"form_token": token} | fields).encode())

    def post(self, path, **body):
        headers = {"Content-Type": "application/json"}
        status, text = self.send(f"{API}/{path}", json.dumps(body).encode(), **headers)
        return status, json.loads(text)


def meet(*members, **settings):
    room = members[0].post("rooms", game=GAME, seats=len(members), **settings)[1]["id"]
    for member in members:
        assert member.post(f"rooms/{room}/join", name=member.name)[0] == 200
    for member in members:
        assert member.post(f"rooms/{room}/ready")[0] == 200
    return room


def test_members_play_rated_matches_and_all_survives_a_restart(tmp_path):
    with running(tmp_path) as site:
        ana, bo = Visitor(site, "ana"), Visitor(site, "bo")
        first = meet(ana, bo)
        assert f"Your turn {GAME}: ana, bo . Waiting for ana." in ana.reads("/matches")
        assert f"Your turn None. Waiting for others {GAME}" in bo.reads("/matches")
        assert "Nobody has won" in ana.reads("/ratings")
        assert bo.post(f"matches/{first}/resign")[0] == 200
        assert "Won by ana (resigned)" in bo.reads("/matches")
        assert "ana 1516 bo 1484" in ana.reads("/ratings")
        meet(ana, bo, clock="1s")
        eventually(lambda: "Won by bo (timeout)" in ana.reads("/matches"))
        assert "bo 1501 ana 1499" in ana.reads("/ratings")
    with running(tmp_path) as ana.site:
        assert "bo 1501 ana 1499" in ana.reads("/ratings")
        ana.site.library.delete(first)
        assert "bo 1516 ana 1484" in ana.reads("/ratings")
    with closing(sqlite3.connect(tmp_path / "members.db")) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        assert tables.fetchall() == [("members",)]


def test_practice_forks_and_matches_with_free_undo_are_not_rated(site):
    ana, bo = Visitor(site, "ana"), Visitor(site, "bo")
    practice = re.search(r"#match=(\w+)", ana.submit("/practice", game=GAME)[1])[1]
    fork = site.library.get(meet(ana, bo)).fork().id
    for match in (practice, fork, meet(ana, bo, undo="free")):
        assert ana.post(f"matches/{match}/resign")[0] == 200
    assert "Nobody has won" in ana.reads("/ratings")


def test_nobody_acts_under_another_members_name(site):
    ana, stranger = Visitor(site, "ana"), Visitor(site)
    room = ana.post("rooms", game=GAME, seats=2)[1]["id"]
    assert "Sign up" in stranger.reads("/matches")
    for name, password in (("ANA", "long enough"), ("computer", "long enough"), ("<b>", "x" * 8)):
        assert stranger.submit("/login", name=name, password=password, sign_up="")[0] == 400
    assert stranger.submit("/login", name="ana", password="a wrong guess")[0] == 400
    assert stranger.post(f"rooms/{room}/join", name="ana")[0] == 403
    assert ana.post(f"rooms/{room}/join", name="bo")[0] == 403
    assert ana.post("matches", game=GAME, players=["ana", "bo"])[0] == 401
    assert ana.submit("/practice", game=GAME, form_token="forged")[0] == 403
    assert ana.submit("/practice", game="examples/pig.py")[0] == 400
    assert (ana.send("/matches/nothing")[0], site.library.matches()) == (404, [])
    assert "Sign up" in ana.submit("/logout")[1]
    assert "Log out ana" in ana.submit("/login", name="ana", password="long enough")[1]


def test_the_club_uses_only_public_names():
    for file in Path(club.__file__).parent.glob("*.py"):
        source = file.read_text()
        assert not re.search(r"^ *(from ludocore|import ludocore\.)", source, re.M)
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Attribute) and (owner := ast.unparse(node.value)) != "self":
                assert not re.fullmatch(r"_[a-z_]*[a-z]", node.attr)
                assert owner != "ludocore" or node.attr in ludocore.__all__


@pytest.mark.slow
def test_two_members_meet_in_a_room_and_play_in_the_framed_table(browser, site):
    ana, bo = screens = [Screen(browser, site.url) for _ in range(2)]
    for screen, name in ((ana, "ana"), (bo, "bo")):
        screen("[name=name]").fill(name)
        screen("[name=password]").fill("long enough")
        screen.press("Sign up")
    ana("#new-room select").select_option("tikal")
    ana.press("Open a room")
    frames = table, other = [screen.page.frame_locator("iframe") for screen in screens]
    table.get_by_role("button", name="Join").click()
    bo("#rooms a", has_text="tikal: ana (1 of 2)").click()
    other.get_by_role("button", name="Join").click()
    for frame in frames:
        frame.get_by_role("button", name="I am ready").click()
    expect(other.locator(".table")).to_be_visible()
    match = site.library.get(bo.page.url.rpartition("/")[2])
    match.play(match.legal_moves()[0])
    table.get_by_role("button", name=re.compile("^End")).click()
    eventually(lambda: match.to_move == "bo")
    match.resign("ana")
    bo.page.reload()
    other.locator(".verification summary").click()
    with bo.page.expect_download() as download:
        other.get_by_role("button", name="Save the receipt").click()
    receipt = json.loads(download.value.path().read_text("utf-8"))
    text, head = (other.locator(f".verification {tag}").inner_text() for tag in ("code", "samp"))
    assert "nobody chose the secret, if bo's text" in verify(lines_of(match), receipt, text)
    assert match.audit(head).ok
    assert head == receipt["receipt"]
    assert ana.errors + bo.errors == []
    for screen in screens:
        screen.context.close()
