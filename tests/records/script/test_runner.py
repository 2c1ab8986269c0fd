import io

import pytest

import ludocore
from ludocore import IllegalMove, InvalidInput, LudocoreError, NotFound
from ludocore.loading.registry import UnknownGame
from tests.file_variants import SAVED

SCRIPT = """\
game = "tikal"
players = ["ana", "Zoë"]
outcomes = ["A3"]
---
ana: place a3 3
enter leader a5
end [A5]
Zoë: place b3 3
"""


@pytest.fixture
def load(library, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(data):
        (tmp_path / "game.ludo").write_bytes(data if isinstance(data, bytes) else data.encode())
        return library.load("game.ludo")

    return load


def test_a_script_plays_into_a_stored_match(load, library):
    match = load(SCRIPT)
    assert (match.players, match.ply, match.to_move) == (["ana", "Zoë"], 4, "Zoë")
    assert match.view()["board"]["b3"]["treasures"] == 4
    assert [summary.id for summary in library.matches()] == [match.id]


@pytest.mark.parametrize("way", SAVED)
def test_a_script_plays_the_same_however_it_was_saved(load, way):
    assert load(SAVED[way](SCRIPT)).view() == load(SCRIPT).view()


def test_capitals_do_not_count(load):
    assert load(SCRIPT.upper()).view()["board"]["b3"] == load(SCRIPT).view()["board"]["b3"]


def test_a_script_may_come_from_a_stream(library):
    assert library.load(io.BytesIO(SCRIPT.encode())).ply == 4


def test_the_header_takes_a_seed_options_and_an_undo_policy(load):
    header = 'game = "totally-spies"\nplayers = ["ana", "bo"]\nseed = 3\nundo = "never"\n'
    match = load(header + "[options]\nages = [12, 9]\nplay_on = True\n---\nbo: choose 1")
    twin = ludocore.start("totally-spies", ["ana", "bo"], seed=3)
    assert match.view("ana")["hand"] == twin.view("ana")["hand"]
    assert (match.log()[0]["undo"], match.log()[0]["options"]["play_on"]) == ("never", True)


def test_an_edition_is_looked_for_beside_the_script(library, tmp_path):
    own = ludocore.games()["tikal"].edition_file.read_text()
    (tmp_path / "mine.toml").write_text(own.replace("members = 18", "members = 5"))
    (tmp_path / "game.ludo").write_text('edition = "mine.toml"\n' + SCRIPT)
    assert library.load(tmp_path / "game.ludo").view()["supply"]["ana"]["member"] == 5


@pytest.mark.parametrize(
    ("old", "new", "kind", "message"),
    [
        ("leader a5", "leader b4", IllegalMove, "game.ludo, line 6: b4 is neither the base camp"),
        ("Zoë:", "ana:", IllegalMove, "game.ludo, line 8: It is Zoë's turn, not ana's."),
        ("Zoë:", "Zoe:", NotFound, 'game.ludo, line 8: No player "Zoe".'),
        ("[A5]", "[B1]", IllegalMove, 'game.ludo, line 7: The hex cannot be "B1" here'),
        ("players", "player", InvalidInput, 'game.ludo: No key "player". Did you mean "players"?'),
        ('"tikal"', '"tikl"', UnknownGame, 'game.ludo: No game "tikl". Did you mean "tikal"?'),
        ('"A3"', '"Z3"', InvalidInput, 'game.ludo: The hex cannot be "Z3" here'),
        ('"ana", ', '"ana" ', InvalidInput, "game.ludo, line 2: not valid TOML"),
        ("---", "", InvalidInput, "game.ludo: a script needs a header"),
        ("---", "edition = 3\n---", InvalidInput, "game.ludo: The edition must be the path"),
    ],
)
def test_an_error_names_its_line_and_nothing_is_stored(load, library, old, new, kind, message):
    with pytest.raises(LudocoreError) as refusal:
        load(SCRIPT.replace(old, new))
    assert (type(refusal.value), str(refusal.value)[: len(message)]) == (kind, message)
    assert library.matches() == []


@pytest.mark.parametrize("above", ["", "---\n"])
def test_a_header_past_the_limit_is_refused_with_the_limit_and_the_line(above):
    def with_comment(length):
        script = above + SCRIPT.replace("---", f"#{'x' * length}\n------")
        return ludocore.open().load(io.BytesIO(script.encode()))

    assert with_comment(1_999_900).ply == 4
    with pytest.raises(InvalidInput) as refusal:
        with_comment(2_000_000)
    line = 6 if above else 5
    message = f"<stream>, line {line}: the header above these dashes is larger than 2 MB."
    assert (refusal.value.code, str(refusal.value)) == ("too_large", message)


HUGE = "9" * 5000


@pytest.mark.parametrize(
    ("new", "message"),
    [
        (f"seed = {HUGE}\n---", "line 4: a number has over 1000 digits."),
        (f"seed = -{'_'.join(HUGE)}\n---", "line 4: a number has over 1000 digits."),
        (f"seed = 0x{HUGE}\n---", "line 4: a number has over 1000 digits."),
        (f"undo = '''a''''\nseed = {HUGE}\n---", "line 5: a number has over 1000 digits."),
        (f'undo = """a""""\nseed = {HUGE}\n---', "line 5: a number has over 1000 digits."),
        (f"seed = {HUGE[:1000]}\n---", "seed must fit in 256 bits."),
        (f'seed = "{HUGE}"\n---', "seed must fit in 256 bits."),
        (f'edition = "{HUGE}"\n---', "file name too long."),
        (f"---\nexpect ply = [{HUGE}]", "is written with a number of over 4300 digits."),
        ("---\nexpect ply = 1e999", "is written with a decimal number beyond 1.8e+308."),
        (f"---\nplace a3 {HUGE}", "line 5: A move has at most 2000 characters."),
    ],
    ids=lambda value: value[:20],
)
def test_a_huge_number_is_refused_in_a_short_message_that_names_the_limit(new, message):
    with pytest.raises(LudocoreError) as refusal:
        ludocore.open().load(io.BytesIO(SCRIPT.replace("---", new).encode()))
    assert str(refusal.value).endswith(message)
    assert len(str(refusal.value)) < 200


def test_digits_in_a_comment_are_not_a_number():
    assert ludocore.open().load(io.BytesIO(f"# {HUGE}\n{SCRIPT}# {HUGE}".encode())).ply == 4


def test_a_script_past_the_limit_is_refused_unread(library, tmp_path):
    with (tmp_path / "huge.ludo").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(InvalidInput, match="larger than 100 MB"):
        library.load(tmp_path / "huge.ludo")


@pytest.mark.parametrize(
    "saved",
    [
        "# Notes\n---\n" + SCRIPT,
        f"\n ```toml\n{SCRIPT} ```",
        SCRIPT.replace("\n", "\u2028"),
        SCRIPT.replace("Zoë", "\u2067Zoë\u2069\u200e").replace("leader", "lea\xadder"),
    ],
)
def test_what_editors_and_habit_add_to_a_script_does_not_count(load, saved):
    assert load(saved).view() == load(SCRIPT).view()


def test_dashes_above_the_header_keep_the_line_numbers(load):
    with pytest.raises(InvalidInput, match="line 4: not valid TOML"):
        load("\n---\n" + SCRIPT.replace('"ana", ', '"ana" '))


@pytest.mark.parametrize(
    "line", ["expect ap == 10", "expect to_move = 'Zoë'", "expect board.a5.stones[0] = 1"]
)
def test_an_expectation_may_be_written_as_in_python(load, line):
    assert load(SCRIPT + line).ply == 4


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("expcet ap = 10", 'No move "expcet". Did you mean "expect"?'),
        ("undoo", 'No move "undoo". Did you mean "undo"?'),
        ("zoë end", 'Put a colon after the name: "Zoë: ...".'),
        ("end[A1", "Outcomes go after the move, in one pair of square brackets."),
        ("ana: abandon", 'Cannot read "abandon": write "abandon" alone, with no name.'),
    ],
)
def test_a_slip_in_a_command_is_named(load, line, message):
    with pytest.raises(LudocoreError) as refusal:
        load(SCRIPT + line)
    assert str(refusal.value) == f"game.ludo, line 9: {message}"


def test_a_redo_is_answered_in_its_own_words(load):
    assert load('undo = "fair"\n' + SCRIPT + "undo\nana: redo\nZoë: redo agree").ply == 4


def test_an_expectation_full_of_quotes_that_never_close_is_refused(load):
    with pytest.raises(InvalidInput, match=r"line 9: The value .* is not valid JSON"):
        load(SCRIPT + "expect ap = " + '\\"' * 200_000)
