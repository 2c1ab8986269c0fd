"""Record a game, take back a turn, try another line in a fork, export both, and verify them.

python history.py [FOLDER]
"""

import json
import subprocess
import sys
from pathlib import Path

from verify_log import entry_hash

import ludocore

folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
bot = ludocore.bot("random", seed=1)


def play_out(match: ludocore.Match) -> None:
    while not match.over:
        match.play(bot.choose(match))
    print(f"{match.id}: {match.log()[-1]['text']}")


def verify(path: Path) -> None:
    verifier = Path(__file__).with_name("verify_log.py")
    done = subprocess.run([sys.executable, verifier, path], capture_output=True, text=True)
    print(f"{path.name} {(done.stdout or done.stderr).strip()}")


def forge(original: Path, copy: Path) -> None:
    """Change the first draw, and cover the tracks by working out every hash again."""
    lines = [json.loads(text) for text in original.read_text().splitlines()]
    first = lines[0]["entry"]
    draw = first["events"][0]
    draw["value"] = next(choice for choice in draw["choices"] if choice != draw["value"])
    previous = bytes(32)
    for line in lines:
        previous = entry_hash(
            bytes.fromhex(first["secret"]), line["version"], previous, line["entry"]
        )
        line["hash"] = previous.hex()
    copy.write_text("".join(json.dumps(line) + "\n" for line in lines))


with ludocore.open() as library:
    match = library.new("tikal", ["ana", "bo"])
    while match.ply < 60:
        match.play(bot.choose(match))

    match.undo(turn=True)
    print(match.log()[-1]["text"])

    fork = match.fork()
    play_out(match)
    play_out(fork)

    match.export(folder / "match.jsonl")
    fork.export(folder / "fork.jsonl")

forge(folder / "match.jsonl", folder / "forged.jsonl")
for name in ("match.jsonl", "fork.jsonl", "forged.jsonl"):
    verify(folder / name)
print(ludocore.audit(folder / "forged.jsonl"))
