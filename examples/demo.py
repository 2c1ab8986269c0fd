"""Have three bots play Tikal into a SQLite file, then reopen the match, show it and audit it.

Usage:
    python demo.py [DATABASE]
"""

import sys

import ludocore

path = sys.argv[1] if len(sys.argv) > 1 else "demo.db"

print("""\
Three bots play Tikal. They explore a jungle, uncover temples and dig for treasure.
Everybody scores whenever a volcano is drawn, and once more at the end.
These are the main events. AP stands for action points, of which a player has 10 in each turn.
""")

with ludocore.open(path) as library:
    match = library.new("tikal", ["ana", "bo", "cy"])
    bot = ludocore.bot("greedy")  # It chooses for whichever player is to move.
    while not match.over:
        for event in match.play(bot.choose(match)):
            kind = event.as_dict()["type"]
            if kind == "scoring_began":
                print(f"\nMove {match.ply}: {match.sentence(event)}")
            elif kind in ("camp_built", "temple_guarded", "scored"):
                print(f"  {match.sentence(event)}")
    print(f"\nThe bots played {match.ply} moves, which are stored in {path}.")

with ludocore.open(path) as library:
    reopened = library.get(match.id)
    print(f"Reopened match {reopened.id} by replaying its {reopened.version} entries.\n")
    print(reopened, end="\n\n")
    print(reopened.audit())
