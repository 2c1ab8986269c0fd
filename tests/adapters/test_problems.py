"""The JSON that describes an error, which the HTTP API and the command line share."""

from tests.duel import DEAL


def test_a_missing_outcome_comes_with_its_weights(api):
    table = api.new("duel", options={"chance": "manual"}, outcomes=DEAL)
    needed = table.post("/moves", "ana", move="show c1").json
    assert (needed["choices"], needed["weights"]) == ([1, 2, 3, 4, 5, 6], [1] * 6)
