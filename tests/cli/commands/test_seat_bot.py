def test_a_seat_is_handed_to_a_bot_and_back(shell):
    shell("new tikal ana bo")
    assert shell("seat-bot last BO mcts") == "The mcts bot plays the seat of bo.\n"
    assert shell.json("show last")["bots"] == {"bo": "mcts"}
    assert shell("seat-bot last bo --back") == "No bot plays the seat of bo.\n"
    assert shell.json("show last")["bots"] == {}
