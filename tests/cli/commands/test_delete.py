"""`ludocore delete` in a script. `test_interactive` covers its question at a terminal."""

import ludocore
from tests.duel import Duel


def test_a_script_is_not_asked_and_can_page_past_the_deleted_match(shell):
    kept, deleted = shell("new tikal ana bo").strip(), shell("new tikal cy di").strip()
    assert shell("delete last") == f"Deleted match {deleted}.\n"
    assert shell.run(f"show {deleted}").exit_code == 1
    assert [row["id"] for row in shell.json(f"list --after {deleted}")] == [kept]


def test_a_match_whose_game_is_missing_is_deleted_by_its_full_id(shell):
    with ludocore.open(shell.database, games=[Duel]) as library:
        match_id = library.new("duel", ["ana", "bo"]).id
    assert "--game-file" in shell("list")
    assert shell.json(f"delete {match_id}") == {"id": match_id, "deleted": True}
    assert shell.json("list") == []
