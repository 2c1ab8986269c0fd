"""Bots play a whole game of Tikal into SQLite; then the match is reopened by replay."""

import sys

import ludocore

path = sys.argv[1] if len(sys.argv) > 1 else "demo.db"

with ludocore.open(path) as library:
    match = library.new("tikal", ["ana", "bo", "cy"])
    bot = ludocore.bot("random")
    while not match.over:
        match.play(bot.choose(match))
    print(f"Bots played {match.ply} moves into {path}.")

with ludocore.open(path) as library:
    reopened = library.get(match.id)
    print(f"Reopened match {reopened.id} by replaying its {reopened.version} entries.\n")
    print(reopened)
    print(reopened.log()[-1]["text"])
