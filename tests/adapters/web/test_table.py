"""Playing at the table: picking moves, following a match, and games without a picture."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import ludocore
from examples.pig import Pig
from examples.tictactoe import TicTacToe
from ludocore.engine import Picture
from tests.adapters.web.browser import PHONE, link
from tests.adapters.web.mounted_app import mounted_app
from tests.servers import Server

pytestmark = pytest.mark.slow


def test_a_pawn_shows_only_where_it_can_go_and_at_what_cost(new_match, visit):
    table, match = new_match("tikal", "place a3 3; enter leader a5", outcomes=["A3"])
    screen = visit(link(table, "ana"))
    screen.reach(3)
    screen.point("leader:ana:a5")
    assert screen.marked() == {"a4", "b4", "b5"}
    assert screen(".cost").all_text_contents() == ["2 AP", "1 AP", "2 AP"]
    screen.point("h1")
    assert "member:ana" in screen.marked()
    screen.point("b4")
    expect(screen(".turn .primary")).to_have_text("Build a camp on b4 5 AP")
    assert match.version == 3


def test_a_finger_that_just_misses_a_mark_picks_it(new_match, visit):
    table, match = new_match("tikal", "place a3 3", outcomes=["A3"])
    screen = visit(link(table, "ana"), **PHONE)
    screen.reach(2)
    leader = screen.part("leader:ana").bounding_box()
    screen.click_at(leader["x"] + leader["width"] + 6, leader["y"] + leader["height"] / 2)
    expect(screen(".hint")).to_contain_text("ana's reserve: 1 leader")
    screen.point("a5")
    screen.reach(3)
    assert match.log()[-1]["move"] == "enter leader a5"


def test_a_turn_is_played_by_keyboard_alone(new_match, visit):
    table, match = new_match("tikal", outcomes=["A3"])
    screen = visit(link(table, "ana"))
    screen.reach(1)
    press = screen.page.keyboard.press

    def tab_to(label):
        for _ in range(30):
            if screen.page.evaluate("document.activeElement.ariaLabel ?? ''").startswith(label):
                return
            press("Tab")
        pytest.fail(f"Tab never reaches {label}.")

    tab_to("c4")
    for key in ("ArrowDown", "Enter", "Escape", "Enter", "r", "Enter"):
        press(key)
    screen.reach(2)
    tab_to("ana's reserve: 1 leader")
    press("Enter")
    press("Space")
    screen.reach(3)
    assert [entry["move"] for entry in match.log()[1:]] == ["place c5 1", "enter leader a5"]


def test_a_refusal_and_the_rules_are_shown(new_match, visit):
    table, _ = new_match("tikal", outcomes=["A3"])
    screen = visit(link(table, "ana"), **PHONE)
    screen.press("All moves…")
    screen.page.get_by_role("textbox").fill("place h1 0")
    screen.press("Play as typed")
    expect(screen(".turn .refusal")).to_contain_text("h1 touches none")
    for always in (".turn .refusal", ".turn h2", "[data-player=bo] .score"):
        expect(screen(always)).to_be_in_viewport()
    screen.forgive("422")
    screen.press("Rules")
    expect(screen("dialog li b").first).to_have_text("Enter, 1 AP.")


def test_a_dropped_connection_catches_up_even_after_a_start_on_the_wrong_database(visit, tmp_path):
    database = tmp_path / "games.db"
    with Server(database) as first:
        table = first.new("tikal", outcomes=["A3"])
        screen = visit(f"{first.url}/{link(table, 'bo')}")
        screen.reach(1)
    expect(screen(".turn .refusal")).to_contain_text("does not answer")
    with ludocore.open(database) as library:
        library.get(table.id).play("place a3 3")
    port = f"--port={urlsplit(first.url).port}"
    with Server(tmp_path / "mistaken.db", port):
        screen.page.wait_for_event("response", lambda reply: "/stream" in reply.url)
        expect(screen(".turn .refusal")).to_contain_text("No match")
    with Server(database, port) as second:
        screen.reach(2)
        expect(screen(".turn .refusal")).to_be_empty()
        table.via(second).play("ana", "end")
        expect(screen(".turn h2")).to_have_text("Your turn")
        screen.page.close()
    screen.forgive("net::ERR_")
    screen.forgive("404")


def test_others_moves_are_shown_one_by_one(new_match, visit):
    table, match = new_match("tikal", outcomes=["A3"])
    screen = visit(link(table))
    screen.reach(1)
    screen.page.evaluate(
        """() => {
          window.plies = new Set();
          const count = document.querySelector(".count");
          const note = () => plies.add(parseInt(count.textContent));
          new MutationObserver(note).observe(count, {childList: true});
        }"""
    )
    for move in ("place a3 3", "enter leader a5", "end"):
        match.play(move)
    screen.reach(4)
    assert screen.page.evaluate("[...plies].filter(Boolean)") == [1, 2, 3]
    assert not screen.marked()


def test_the_host_exports_and_forks_from_an_earlier_ply(server, new_match, visit):
    table, match = new_match(
        "tikal", "place a3 3; enter leader a5; camp b4", outcomes=["A3"], bots={"bo": "random"}
    )
    screen = visit(link(table, "ana", "host"))
    screen.press("Match")
    with screen.page.expect_download() as download:
        screen.press("Export the log (.jsonl)")
    assert ludocore.audit(download.value.path()).head == match.head
    screen.page.get_by_text("ana lays a temple worth 2").last.click()
    screen.press("Fork from here")
    screen.press("Start the fork")
    expect(screen(".count")).to_have_text("1 / 1")
    assert screen.match_in(server.library).parent == {"id": match.id, "head": match.head, "ply": 1}
    screen.press("End the turn")
    screen.page.get_by_alt_text("To the lobby").click()
    expect(screen(".earlier a")).to_have_count(2)


def test_the_page_and_the_pictures_give_each_seat_the_same_colour(server):
    picture = Picture()
    for seat in range(6):
        picture.token(seat)
    styled = re.findall(r"--colour: (#\w+)", server.get("/table/base.css").data.decode())
    assert styled == re.findall(r'z" fill="(#\w+)"', str(picture))


@pytest.fixture(scope="module")
def own_site():
    """Games that draw no picture, on a server with a key."""
    with mounted_app(TicTacToe, Pig, key="K") as site:
        yield site


def start_with_key(screen, title, *kinds):
    screen.start(title, *kinds)
    screen.page.get_by_label("The server's key").fill("K")
    screen.press("Start the match")
    screen(".table").wait_for()
    screen.forgive("401")


def test_a_game_without_a_picture_gets_its_text_and_buttons(own_site, visit):
    screen = visit(own_site[0])
    start_with_key(screen, "TicTacToe", "here", "here")
    for version, square in enumerate((1, 4, 2, 5, 3), 1):
        screen.reach(version)
        screen.press(f"mark {square}")
    expect(screen(".turn h2")).to_have_text("Ana wins")
    expect(screen(".board pre")).to_contain_text(re.compile(r"Ana +\| +Ana +\| +Ana"))


def test_the_dice_just_rolled_are_in_sight(own_site, visit):
    url, library = own_site
    screen = visit(url, **PHONE)
    start_with_key(screen, "Pig", "here", "here")
    screen.press("roll")
    screen.reach(2)
    (die,) = screen.match_in(library).log()[-1]["outcomes"]
    expect(screen(".die circle")).to_have_count(die)
    expect(screen(".die")).to_be_in_viewport()


# Ana stands on the square of Bo's character, and has a neuralyzer.
NEURALYZER_SEED = 1028
NEURALYZER_MOVES = (
    "pick worms; pick frank; roll; step sum; search flair; roll; step sum; draw equipment; roll; "
    "step white; draw mission; roll; step white; search flair; roll; step white; draw equipment; "
    "roll; step white; roll; step white"
)


def test_a_part_that_several_moves_touch_offers_the_choice(new_match, visit):
    table, match = new_match("mib2", NEURALYZER_MOVES, seed=NEURALYZER_SEED)
    screen, version = visit(link(table, "ana")), match.version
    screen.reach(version)
    screen.point("player:bo")
    offered = screen(".turn [data-move]").evaluate_all("all => all.map((it) => it.dataset.move)")
    assert offered == ["trade", "neuralyze steal"]
    screen('[data-move="neuralyze steal"]').click()
    screen.reach(version + 1)
    assert match.log()[-1]["move"] == "neuralyze steal"


def test_a_move_from_the_list_is_refused_if_the_match_has_moved_on_behind_it(new_match, visit):
    table, match = new_match("tikal", outcomes=["A3"], undo="free")
    screen = visit(link(table, "ana"))
    screen.press("All moves…")
    match.play("place a3 3")
    match.undo()
    screen.reach(3)
    screen("dialog [data-move]").first.click()
    expect(screen(".turn .refusal")).to_contain_text("Check its current state")
    assert match.version == 3
    screen.forgive("409")
