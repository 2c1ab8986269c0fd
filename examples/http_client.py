"""Play Totally Spies to the end against a server's bot, with the standard library alone.

    python examples/http_client.py http://127.0.0.1:8000 [MORE_URLS...]

With several servers on one database, its requests go to each in turn.
"""

import itertools
import json
import os
import random
import sys
import time
import uuid
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

servers = itertools.cycle(sys.argv[1:] or ["http://127.0.0.1:8000"])


def connect(path: str, token: str | None, body: object = None) -> Any:
    """An answer. The key makes it safe to ask again when none comes."""
    headers = {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    for _ in range(10):
        try:
            return urlopen(Request(f"{next(servers)}/api/v1{path}", data, headers), timeout=30)
        except HTTPError as refusal:
            if refusal.code not in (429, 503):
                sys.exit(json.load(refusal)["detail"])
        except (OSError, HTTPException) as failure:
            print(failure, file=sys.stderr)
        time.sleep(1)
    sys.exit("No server answers.")


def ask(path: str, token: str | None, body: object = None) -> Any:
    with connect(path, token, body) as answer:
        return json.load(answer)


def await_turn(path: str, token: str, match: Any) -> Any:
    """Follow the stream until the bot has had its turn."""
    while match["to_move"] == "bot":
        with connect(f"{path}/stream?after={match['version']}", token) as stream:
            for line in stream:
                if line.startswith(b"id:") and (match := ask(path, token))["to_move"] != "bot":
                    break
    return match


def choose(moves: list[str], view: Any) -> str:
    """Ask for the cards of our mission, and look where we have seen one or have not looked yet."""
    mission = view["missions"].get(str(view["mission"]), [])
    wanted = [card for card in mission if card not in view["hand"]]
    known = [f"peek {slot}" for slot, card in view["seen"].items() if card == view["asked_for"]]
    unseen = [f"peek {slot}" for slot in view["slots"] if str(slot) not in view["seen"]]
    for liked in (known, unseen, [f"ask bot {card}" for card in wanted]):
        if legal := [move for move in liked if move in moves]:
            return random.choice(legal)
    return random.choice(moves)


def main() -> None:
    start = {"game": "totally-spies", "players": ["me", "bot"], "bots": {"bot": "greedy"}}
    match = ask("/matches", os.environ.get("LUDOCORE_KEY"), start | {"host": False})
    path, token = f"/matches/{match['id']}", match["tokens"]["me"]
    match = ask(path, token)
    while not (match := await_turn(path, token, match))["over"]:
        moves = [offer["move"] for offer in ask(f"{path}/moves", token)["moves"]]
        move = {"move": choose(moves, match["view"]), "expected_version": match["version"]}
        match = ask(f"{path}/moves", token, move)
    print(f"Match {match['id']} is over after {match['ply']} moves: {match['result']['scores']}")
    print("The audit passed." if ask(f"{path}/audit", token)["ok"] else "The audit failed.")


if __name__ == "__main__":
    main()
