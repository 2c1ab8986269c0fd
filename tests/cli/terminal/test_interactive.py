"""`ludocore play` through a pseudo-terminal."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

import ludocore
from examples.pig import Pig
from tests.cli.terminal.pseudo_terminal import CTRL_C, CTRL_D, ENTER, TAB, UP, Terminal
from tests.duel import DEAL, Duel

pytestmark = pytest.mark.slow

TIKAL = "ludocore play tikal ana bo=greedy --seed 1 --outcomes A3"
PIG = "ludocore play --game-file pig.py pig"
DUEL = f"ludocore --game-file duel.py play duel --seed 1 --outcomes {','.join(DEAL)}"
GOOFSPIEL = "ludocore --game-file goofspiel.py play goofspiel --seed 1"
EXAMPLES = ("examples/games/goofspiel.py", "examples/games/hearts.py")
ROOT = Path(__file__).parents[3]


@pytest.fixture
def terminal(tmp_path):
    """Runs a command in a folder that holds some games of a user's own."""
    for file in ("tests/duel.py", "examples/pig.py", *EXAMPLES):
        shutil.copy(ROOT / file, tmp_path)
    env = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "LUDOCORE_DB": "games.db",
        "LANG": "C.UTF-8",
        "TERM": "xterm-256color",
    }
    opened = []

    def run(command, columns=100, lines=50, folder=tmp_path, **more):
        opened.append(Terminal(command, folder, env | more, columns, lines))
        return opened[-1]

    yield run
    for each in opened:
        each.process.close(force=True)


@pytest.fixture
def stored(tmp_path):
    with ludocore.open(tmp_path / "games.db", games=[Duel, Pig]) as library:
        yield library


def moves_of(match):
    log = match.log(full=True)
    return [f"{e['player']}: {e['move']}" for e in log if e["move"] and not e["undone"]]


def test_the_board_is_coloured_and_a_move_is_completed_as_one_types(terminal, stored):
    seat = terminal(TIKAL)
    seat.prompt("ana> ")
    ana, bo = seat.style_of("ana: 0").fg, seat.style_of("bo: 0").fg
    assert len({ana, bo, "default"}) == 3
    assert (seat.style_of("A ana").fg, seat.style_of("10 AP").fg) == (ana, "cyan")
    assert (seat.style_of("a3 ").underscore, seat.style_of("h1").underscore) == (True, False)
    seat.press("pl" + TAB)
    seat.see("ana> place a3 b3 c4 c5")
    seat.see("place CELL ROTATION: Lay the drawn hex")
    seat.press("b" + TAB + "4" + ENTER)
    seat.see("ana lays a temple worth 2 on b3")
    seat.answer("ana", "enter leader h5")
    seat.see("The nearest legal move is")
    assert seat.style_of("The nearest legal").fg == "red"
    assert moves_of(stored.find("last")) == ["ana: place b3 4"]


def test_no_color_leaves_out_every_colour(terminal):
    seat = terminal(TIKAL, NO_COLOR="1")
    seat.answer("ana", "nonsense")
    seat.prompt("ana> ")
    seat.press("pl" + TAB)
    seat.see("ana> place a3 b3")
    codes = {
        int(n or 0) for c in re.findall(r"\x1b\[([\d;]*)m", seat.written) for n in c.split(";")
    }
    assert codes <= {0, 1, 7}  # Plain, bold and reverse, for the menu.


def test_a_cover_hides_hands_scrollback_and_typed_lines_between_two_people(terminal):
    seat = terminal(f"{DUEL} ana bo", lines=12)
    seat.prompt("ana, press Enter> ")
    assert not re.search(r"\bc[1-9]\b", seat.text)
    seat.answer("ana, press Enter")
    seat.answer("ana", "bury c9")
    seat.prompt("ana, press Enter to hide this> ")
    assert "ana sighs" in seat.visible
    assert "ana takes c1" in seat.text.removesuffix(seat.visible)
    seat.press(ENTER)
    seat.prompt("bo, press Enter> ")
    assert "ana: bury ?" in seat.text
    assert not re.search(r"\bc[1-9]\b|sighs", seat.text)
    seat.press(ENTER)
    seat.answer("bo", UP + "log")
    seat.see("1 ana: bury ?")
    seat.prompt("bo> ")
    assert set(re.findall(r"\bc[1-9]\b|sighs", seat.text)) == {"c2", "c4"}
    seat.press(CTRL_D)
    assert seat.status() == 0
    assert not re.search(r"\bc[1-9]\b", seat.text)
    assert "To resume it" in seat.text


def test_a_game_without_secrets_needs_no_cover_and_is_played_to_its_end(terminal):
    seat = terminal(f"{PIG} ana bo")
    seat.answer("ana", "roll [1]")
    seat.prompt("bo> ")
    seat.press("roll [6]\r" * 17 + "hold\r")
    assert seat.status() == 0
    assert "Game over: bo wins." in seat.visible
    assert "To resume" not in seat.text


def test_a_move_out_of_turn_goes_through_the_cover_too(terminal, stored):
    seat = terminal(f"{DUEL} ana bo")
    seat.answer("ana, press Enter")
    seat.answer("ana", "bo: show c2")
    seat.answer("bo, press Enter")
    seat.see("It is ana's turn, not bo's.")
    seat.answer("bo", "shout")
    seat.prompt("ana, press Enter> ")
    assert "c2" not in seat.text
    assert moves_of(stored.find("last")) == ["bo: shout"]


def test_a_bot_waits_while_one_may_move_out_of_turn(terminal, stored):
    seat = terminal(f"{DUEL} ana bo=greedy")
    seat.answer("ana", "show c1")
    seat.see("Out of turn, you may:")
    seat.prompt("ana> ")
    assert moves_of(stored.find("last")) == ["ana: show c1"]
    seat.press(ENTER)
    seat.see("bo: show c4")
    seat.prompt("ana> ")
    assert "c2" not in re.findall(r"\w+", seat.text)
    seat.answer("ana", "undo")
    seat.answer("ana", "show c9")
    seat.prompt("ana> ")
    assert moves_of(stored.find("last")) == ["ana: show c9"]


def test_under_fair_the_other_person_is_asked_and_the_bot_agrees(terminal, stored):
    seat = terminal(f"{PIG} ana bo cy=random --undo fair")
    seat.answer("ana", "roll [4]")
    seat.answer("ana", "undo")
    seat.see("ana asks to undo 1 move. bo, do you agree?")
    seat.answer("bo", "no")
    seat.see("The request to undo is dropped.")
    assert stored.find("last").ply == 1
    seat.answer("ana", "undo")
    seat.answer("bo", "yes")
    seat.see("ana, with the consent of cy and bo, takes back ana: roll.")
    assert stored.find("last").ply == 0


def test_a_manual_match_asks_for_the_dice_of_people_and_of_bots(terminal, stored):
    seat = terminal(f"{PIG} ana bo=random -o chance=manual")
    seat.answer("ana", "roll")
    seat.see("What was the die? (1 to 6)")
    seat.answer("die", "7")
    seat.see('The die cannot be "7" here')
    seat.answer("die", "1")
    seat.see("Enter the real dice or cards for bo's roll")
    seat.answer("die", "cancel")
    seat.see("Press Enter to let bo go on.")
    seat.answer("ana")
    seat.answer("die", "1")
    seat.prompt("ana> ")
    log = stored.find("last").log()[1:]
    assert [(e["player"], e["outcomes"], e["supplied"]) for e in log] == [
        ("ana", [1], True),
        ("bo", [1], True),
    ]


def test_a_manual_set_up_can_be_left_and_carried_on_and_keeps_the_pile_secret(terminal, stored):
    seat = terminal("ludocore --game-file duel.py play duel ana bo -o chance=manual", columns=300)
    seat.see("What was the card for ana? (c1, c2,")
    seat.answer("card", "c1")
    seat.see("What was the card for bo? (c2, c3,")
    seat.answer("card", "c2")
    seat.answer("card", "quit")
    assert (seat.status(), stored.matches()) == (0, [])
    seat = terminal(seat.text.strip().splitlines()[-1])
    seat.answer("card", "c9 c4")
    seat.answer("ana, press Enter")
    seat.answer("ana", "bury c1")
    seat.answer("card", "c2")
    seat.see('It cannot be "c2"')
    assert not re.search(r"\bc[3-8]\b", seat.text)
    seat.answer("card", "c7")
    seat.see("ana takes c7")
    assert stored.find("last").view("bo")["hands"]["bo"] == ["c2", "c4"]


def test_ctrl_c_clears_a_line_or_stops_a_bot_and_the_resume_line_works_anywhere(
    terminal, stored, tmp_path
):
    seat = terminal(f"{PIG} --seed 7 ana bo=mcts@600s", columns=300)
    seat.answer("ana", "nonsense" + CTRL_C + "roll [1]")
    seat.see("bo is thinking")
    seat.press(CTRL_C)
    assert seat.status() == 0
    assert "ana: roll" in moves_of(stored.find("last"))
    resume = seat.text.strip().splitlines()[-1]
    assert resume.endswith(" ana bo=mcts@600s")
    (tmp_path / "elsewhere").mkdir()
    seat = terminal(resume, folder=tmp_path / "elsewhere")
    seat.see("ana (at this keyboard) and bo (mcts@600s bot)")
    seat.see("ana: roll [1]")


def test_what_another_process_does_arrives_while_one_types(terminal, stored):
    match = stored.new(Duel, ["ana", "bo"], outcomes=DEAL, undo="fair")
    seat = terminal("ludocore --game-file duel.py play last bo")
    seat.see("Waiting for ana")
    seat.prompt("bo> ")
    seat.press("show c")
    seat.prompt("bo> show c")
    match.play("bury c9")
    seat.see("bo to move.")
    assert "ana: bury ?" in seat.text
    seat.prompt("bo> show c")
    seat.press("2" + ENTER)
    seat.see("bo: show c2")
    match.undo(2, player="ana")
    seat.see("ana asks to undo 2 moves.")
    seat.answer("bo", "yes")
    seat.see("with the consent of bo")
    assert match.ply == 0
    assert not {"c1", "c9"} & set(re.findall(r"\w+", seat.text))


def test_a_small_terminal_gets_the_whole_board_and_the_latest_news_in_sight(terminal):
    seat = terminal(TIKAL, columns=40, lines=24, NO_COLOR="1")
    seat.answer("ana", "place a3 3")
    seat.answer("ana", "end")
    seat.prompt("ana> ")
    assert "bo: end" in seat.visible
    lines = re.sub(r"\x1b\[[\d;?]*\w", "", seat.written).splitlines()
    assert max(map(len, lines)) <= 40
    assert "/ temple 1\\" in seat.text
    assert re.search(r"a1 +c1\n\n +b1 +d1\n", seat.text)
    assert {"a1", "e2", "h5"} <= set(seat.text.split())


def test_a_games_own_move_comes_before_our_word_which_then_takes_a_slash(terminal, tmp_path):
    rules = tmp_path / "pig.py"
    rules.write_text(rules.read_text().replace('notation = "roll"', 'notation = "help"'))
    seat = terminal(f"{PIG} ana bo")
    seat.answer("ana", "help [1]")
    seat.answer("bo", "/help")
    seat.see("Commands that you can type at any time: /help Show this help.")


def test_other_commands_do_not_load_the_editor(terminal, stored):
    stored.new("tikal", ["ana", "bo"], outcomes=["A3"])
    seat = terminal("ludocore move last place a3 3", PYTHONPROFILEIMPORTTIME="1")
    assert seat.status() == 0
    assert "ludocore.cli.commands.base" in seat.written
    assert "ludocore.cli.terminal" not in seat.written
    assert "prompt_toolkit" not in seat.written


def test_a_dumb_terminal_gets_no_escape_codes(terminal):
    seat = terminal(f"{PIG} ana bo", TERM="dumb")
    seat.answer("ana", "roll [1]")
    seat.answer("bo", "quit")
    assert seat.status() == 0
    assert "\x1b" not in seat.written


PEEKING = '''
from ludocore.engine import Event, Game, Move, State


class Box(State, kw_only=True):
    peeked: list[str] = []


class Peeked(Event):
    player: str

    def apply(self, box):
        box.peeked.append(self.player)


class Peek(Move):
    """Look into the box."""

    notation = "peek"

    def play(self, turn):
        turn.emit(Peeked(turn.player))


class Rest(Move):
    """End the turn."""

    notation = "rest"

    def play(self, turn):
        turn.pass_to()


class Peeking(Game):
    """Nothing is hidden until somebody peeks, and then only their view tells."""

    id = "peeking"
    player_counts = (2,)
    state = Box
    moves = (Peek, Rest)
    events = (Peeked,)

    def view(self, box, viewer):
        return {"box": "a ruby" if viewer in box.peeked else "closed"}
'''


@pytest.fixture
def peeked(terminal, tmp_path):
    """Ana has just seen the first secret of the match, so there has been no cover yet."""
    (tmp_path / "peeking.py").write_text(PEEKING)
    seat = terminal("ludocore --game-file peeking.py play peeking ana bo")
    seat.answer("ana", "peek")
    seat.see("ruby")
    return seat


def test_what_was_seen_and_then_undone_is_still_covered(peeked):
    peeked.answer("ana", "undo")
    peeked.answer("ana", "rest")
    peeked.prompt("bo, press Enter> ")
    assert "ruby" not in peeked.text


def test_leaving_before_the_first_cover_clears_the_screen_too(peeked):
    peeked.answer("ana", "quit")
    assert (peeked.status(), "ruby" in peeked.text) == (0, False)


@pytest.mark.parametrize("term", ["xterm-256color", "dumb"])
def test_an_enter_that_is_typed_ahead_or_held_down_does_not_lift_the_cover(terminal, stored, term):
    stored.new(Duel, ["ana", "bo"], outcomes=DEAL)
    seat = terminal("ludocore --game-file duel.py play last", TERM=term)
    seat.answer("ana, press Enter")
    seat.prompt("ana> ")
    seat.press("show c1" + ENTER * 3)
    seat.see("Pass the keyboard to bo")
    seat.press(ENTER * 20)  # The key has begun to repeat.
    seat.answer("bo, press Enter", "quit")
    assert seat.status() == 0
    assert not re.search(r"\bc[24]\b", seat.written)


def test_a_move_typed_ahead_is_not_made_for_the_next_person(terminal, stored):
    seat = terminal(f"{PIG} ana bo")
    seat.prompt("ana> ")
    seat.press("roll [1]\rroll [6]\r")
    seat.see("What was typed ahead has been dropped.")
    seat.prompt("bo> ")
    assert moves_of(stored.find("last")) == ["ana: roll"]


@pytest.mark.parametrize("term", ["xterm-256color", "dumb"])
def test_a_yes_does_not_count_for_a_request_that_came_while_it_was_typed(terminal, stored, term):
    match = stored.new(Duel, ["ana", "bo"], outcomes=DEAL, undo="fair")
    match.play("show c1")
    match.play("show c2")
    match.undo(player="ana")
    seat = terminal("ludocore --game-file duel.py play last bo", TERM=term)
    seat.prompt("bo> ")
    seat.press("yes")
    seat.prompt("bo> yes")
    match.undo(2, player="ana")
    if term == "dumb":  # It cannot look at the match until the line is finished.
        seat.press(ENTER)
    seat.see("ana asks to undo 2 moves.")
    seat.prompt("bo> ")
    assert match.ply == 2
    seat.answer("bo", "yes")
    seat.see("with the consent of bo")


def test_a_bot_waits_after_an_undo_that_gives_it_the_turn(terminal, stored):
    match = stored.new(Duel, ["ana", "bo", "cy"], seed=1)
    match.play("shout")
    match.play(match.legal_moves()[0])
    match.play("shout", player="cy")
    match.play(match.legal_moves()[0])
    before = moves_of(match)
    seat = terminal("ludocore --game-file duel.py play last ana bo=random cy")
    seat.answer("cy, press Enter")
    seat.answer("cy", "ana: undo")
    seat.answer("ana, press Enter")
    seat.see("Press Enter to let bo go on.")
    seat.answer("ana", "redo")
    seat.see("ana restores")
    assert moves_of(match) == before


def test_each_person_seals_a_move_behind_the_cover_and_an_undo_does_not_show_it(terminal):
    seat = terminal(f"{GOOFSPIEL} ana bo cy=random")
    seat.answer("ana, press Enter")  # Nobody has a secret yet, but Ana is about to type one.
    seat.answer("ana", "bid  7")
    seat.answer("ana, press Enter to hide this")
    seat.answer("bo, press Enter")
    seat.answer("bo", UP + "log")
    seat.answer("bo", "undo")
    seat.prompt("ana, press Enter> ")
    assert "bo takes back ana: (sealed)." in seat.text
    assert not re.search(r'bid  7|"bid|: bid', seat.written.partition("bo, press Enter")[2])
    assert "bid" not in seat.text
    seat.press(ENTER)
    seat.answer("ana", "bo:")
    seat.answer("bo, press Enter")
    seat.answer("bo", "bid 2")
    seat.answer("bo, press Enter to hide this")
    seat.answer("ana, press Enter")
    seat.prompt("ana> ")
    assert not re.search(r'"bid 2|(bo|cy): bid', seat.text)
    seat.answer("ana", "bid 9")
    seat.see('ana chose "bid 9". bo chose "bid 2". cy chose')


def test_in_an_open_round_each_person_keeps_the_keyboard_and_sees_one_hand(terminal):
    def cards(text):
        return set(re.findall(r"(?<!such )\b[2-9tjqka][cdhs]\b", text))

    seat = terminal("ludocore --game-file hearts.py play hearts ana bo --seed 1")
    seat.answer("ana, press Enter")
    seat.prompt("ana> ")
    anas = cards(seat.text)
    for card in sorted(anas)[:3]:
        seat.answer("ana", f"pass {card}")
    seat.answer("ana, press Enter to hide this")
    seat.prompt("bo, press Enter> ")
    assert not cards(seat.text)
    seat.press(ENTER)
    seat.answer("bo", UP + "log")
    seat.prompt("bo> ")
    bos = cards(seat.text)
    assert (len(anas), len(bos), anas & bos) == (13, 13, set())


def test_resigning_must_be_confirmed(terminal):
    seat, question = terminal(TIKAL), "ana, do you want to resign? Type yes or no"
    seat.answer("ana", "resign")
    seat.answer(question, "no")
    seat.answer("ana", "resign")
    seat.answer(question, "yes")
    assert seat.status() == 0
    assert "The match ended because ana resigned." in seat.visible


@pytest.mark.parametrize("command", [f"{PIG} ana bo", f"{DUEL} ana bo"], ids=["prompt", "cover"])
def test_a_timeout_closes_the_prompt_and_ends_the_match(terminal, stored, command):
    seat = terminal(f"{command} --clock 2s")
    assert seat.status() == 0
    assert "The match ended because ana ran out of time." in seat.visible
    assert stored.find("last").result.winners == ["bo"]


def test_the_clock_counts_down_while_the_prompt_waits(terminal):
    seat = terminal(f"{PIG} ana bo --clock 1h")
    seat.see("left | Tab completes")
    first = re.search(r"\S+ left ", seat.visible)[0]
    seat._until(lambda: first not in seat.visible and " left " in seat.visible)


def test_a_seat_that_is_handed_to_a_bot_elsewhere_is_played_here(terminal, stored):
    match = stored.new("pig", ["bo", "ana"])
    seat = terminal("ludocore play --game-file pig.py last ana")
    seat.see("Waiting for bo")
    match.seat_bot("bo", "random")
    seat.see("ana to move.")


def test_delete_asks_a_person_first(terminal, stored):
    stored.new("tikal", ["ana", "bo"])
    for answer, status, left in (("", 1, 1), ("y", 0, 0)):
        seat = terminal("ludocore delete last", columns=200)
        seat.see("(tikal for ana and bo, still running after 0 moves)? This cannot be undone.")
        seat.press(answer + ENTER)
        assert (seat.status(), len(stored.matches())) == (status, left)
