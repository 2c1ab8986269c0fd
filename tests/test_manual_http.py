"""The manual's curl examples work against a real server, and print what the manual shows."""

import re
import shutil

import pytest

from tests.servers import Server
from tests.test_manual import PAGES, ROOT, blocks, run

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["curl", "jq"])), reason="It needs: apt install curl jq"
)

PLAY = ROOT / "docs/how-to/play-over-http.md"
UNDO = ROOT / "docs/how-to/undo-over-http.md"
DEFAULT_SERVER = re.compile(r"(http://)?(127\.0\.0\.1|localhost):8000")


def curl_blocks(page):
    return [block for block in blocks(page, "sh") if re.search(r"(^|\$\()\s*curl ", block, re.M)]


def output_of(page, folder):
    """Run a page's curl blocks in one shell against a new server, and return the lines printed."""
    script = "\n".join(curl_blocks(page))
    assert DEFAULT_SERVER.search(script)
    assert "://" not in DEFAULT_SERVER.sub("", script), "An example may call only the local server."
    with Server(folder / "games.db") as server:
        lines = run(folder, "bash", "-ec", DEFAULT_SERVER.sub(server.url, script)).splitlines()
        assert server.log == ""
    return lines


def assert_shows_its_output(page, lines):
    """Check that the lines of a page's text blocks were printed in order. "…" matches any text."""
    remaining = iter(lines)
    for shown in "".join(blocks(page, "text")).splitlines():
        pattern = ".*".join(map(re.escape, shown.split("…")))
        assert any(re.fullmatch(pattern, line) for line in remaining), shown


def test_the_walk_through_plays_against_a_bot(tmp_path):
    lines = output_of(PLAY, tmp_path)
    assert lines[:3] == ["place a3 0", *['{"version":2,"to_move":"ana"}'] * 2]
    assert lines[3].startswith('{"status":422,"code":"illegal_move","detail":"There is no treasure')
    assert lines[5:8] == ['{"version":4,"ply":1}', "bo", "id: 6"]
    assert lines[-3] == '{"ok":true}'
    assert_shows_its_output(PLAY, lines)


def test_the_undo_page_takes_back_a_move_once_the_other_player_agrees(tmp_path):
    lines = output_of(UNDO, tmp_path)
    assert lines[1:4] == ['{"ply":2,"to_move":"bo"}', "202", '{"ply":2,"waiting":["bo"]}']
    assert lines[-7:] == [
        '{"ply":1,"to_move":"ana","pending_undo":null}',
        '{"type":"moved","move":"place a3 3","undone":false,"agreed":null}',
        '{"type":"moved","move":"end","undone":true,"agreed":null}',
        '{"type":"undone","move":null,"undone":false,"agreed":["bo"]}',
        '{"action":"redo","to_ply":2,"waiting":["bo"]}',
        '{"status":409,"code":"request_changed"}',
        '{"ply":1,"pending_undo":null}',
    ]
    assert_shows_its_output(UNDO, lines)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if curl_blocks(page) and page not in (PLAY, UNDO)],
    ids=lambda page: page.name,
)
def test_the_curl_of_any_other_page_succeeds_and_prints_what_its_comments_say(page, tmp_path):
    lines = output_of(page, tmp_path)
    assert "urn:ludocore:problem:" not in "".join(lines)
    assert "null" not in lines  # jq prints this when it picks a missing key from an error.
    for promised in re.findall(r"# prints: (.*)", "".join(curl_blocks(page))):
        assert promised in lines
