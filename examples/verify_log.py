"""Verify the hashes and the dice of an exported log, following docs/reference/format.md.

Usage:
    python verify_log.py game.jsonl [RECEIPT [TEXT]]

RECEIPT is something that you kept. It is the hash of an entry, the `receipt` of a room, or the name
of a file in which you saved the full room as JSON. The log must match it.

TEXT is the text that you revealed in the room. With it and the room's receipt, the program checks
that nobody could have chosen the match's secret.

A room's receipt covers only the start of a log. To check the end, run the program again with the
`head` that you saved when the match ended.

This program needs only the standard library. It does not know the rules of any game, so use
`ludocore audit` to check that the moves were legal, and that the right dice were rolled.
"""

import hashlib
import hmac
import itertools
import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

TERMS = ("id", "game", "rules", "players", "options", "edition", "undo", "clock")
KEYS = {
    "started": {*TERMS, "format", "seeded", "parent", "room", "commitment", "secret", "events"},
    "moved": {"rules", "player", "move", "private", "events"},
    "resigned": {"rules", "player", "events"},
    "timed_out": {"rules", "player", "supplied", "events"},
    "adjudicated": {"rules", "winners", "reason", "events"},
    "undone": {"player", "to_ply", "agreed"},
    "redone": {"player", "to_ply", "agreed"},
    "abandoned": {"events"},
}
"""The keys that each type of entry may have, beside `type` and `time`."""
CHANCE = ("die_rolled", "drawn", "shuffled", "worked_out")
MILLISECONDS = {"s": 1000, "m": 60_000, "h": 3_600_000, "d": 86_400_000}


class Rejected(Exception):
    """The log failed a check."""


def encoded(value: Any) -> bytes:
    """Return a value as JSON, in the form that is hashed."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def sha256(data: bytes) -> str:
    """Return a hash in hexadecimal."""
    return hashlib.sha256(data).hexdigest()


def pick(secret: bytes, purpose: str, index: int, choices: int) -> int:
    """Return the number below `choices` that the secret determines for one outcome."""
    for attempt in itertools.count():
        label = f"outcome:{purpose}:{index}:{choices}:{attempt}"
        number = int.from_bytes(hmac.digest(secret, label.encode(), "sha256"), "big")
        if number < 2**256 - 2**256 % choices:
            break
    return number % choices


def entry_hash(secret: bytes, version: int, previous: bytes, entry: Json) -> bytes:
    """Return an entry's hash, given the hash of the previous entry."""
    salt = hashlib.sha256(f"salt:{version}:".encode() + secret).digest()
    return hashlib.sha256(salt + previous + encoded(entry)).digest()


def expected_value(secret: bytes, event: Json, index: int) -> Any:
    """Return the value that the secret determines for a roll, draw, shuffle or experiment."""
    purpose = event["purpose"]
    if event["type"] == "die_rolled":
        return pick(secret, purpose, index, event["sides"]) + 1
    if event["type"] == "drawn":
        return event["choices"][pick(secret, purpose, index, len(event["choices"]))]
    if event["type"] == "worked_out":
        return pick(secret, purpose, index, 10**9)
    rest = sorted(event["value"])
    return [rest.pop(pick(secret, purpose, index + n, len(rest))) for n in range(len(rest))]


def joint_secret(match_id: str, room: Json) -> bytes:
    """Return the secret that follows from the server's secret and the players' texts."""
    message = b"room:" + encoded([match_id, room["entropy"]])
    return hmac.digest(bytes.fromhex(room["secret"]), message, "sha256")


def room_as_shown(started: Json) -> Json:
    """Return what the room must have shown its players, according to the first entry."""
    room = started["room"]
    shown = {name: started.get(name) for name in TERMS}
    shown["commitment"] = sha256(b"commitment:" + bytes.fromhex(room["secret"]))
    shown["entropy_hashes"] = [t if t is None else sha256(t.encode()) for t in room["entropy"]]
    return shown | {"receipt": sha256(b"receipt:" + encoded(list(shown.values())))}


def check_chain(lines: list[Json]) -> None:
    """Check the commitment, each entry's hash, and that each entry is of a known kind."""
    started, previous = lines[0]["entry"], bytes(32)
    secret = bytes.fromhex(started["secret"])
    if sha256(b"commitment:" + secret) != started["commitment"]:
        raise Rejected("entry 1: the secret is not the one committed to")
    for version, line in enumerate(lines, 1):
        entry = line["entry"]
        previous = entry_hash(secret, version, previous, entry)
        if (line["version"], line["hash"]) != (version, previous.hex()):
            raise Rejected(f"entry {version}: the hash does not match")
        known = KEYS.get(entry["type"], set())
        if not known or entry.keys() - known - {"type", "time"} or entry.get("format", 1) > 2:
            raise Rejected(f"entry {version}: its type, its format or one of its keys is unknown")
        if (entry["type"] == "started") != (version == 1):
            raise Rejected(f"entry {version}: a log has one start, which comes first")


def check_room(started: Json) -> None:
    """Check that the secret comes from the room, and that nothing else can decide an outcome."""
    room = started["room"]
    texts = [text for text in room["entropy"] if text is not None]
    if started["seeded"] or "parent" in started or started["options"].get("chance") == "manual":
        raise Rejected("entry 1: a match from a room is seeded, is a fork or has manual chance")
    if len(room["entropy"]) != len(started["players"]) or len(set(texts)) != len(texts):
        raise Rejected("entry 1: the room does not have a separate text, or null, for each player")
    if joint_secret(started["id"], room).hex() != started["secret"]:
        raise Rejected("entry 1: the secret does not follow from the room's secret and the texts")


def plies(entries: list[Json]) -> Iterator[tuple[int, int, list[Json]]]:
    """Yield each ply's version, the version of the ply that it follows, and its events.

    Plies that were undone are included. The set-up follows version 0.
    """
    line, ply = [0], -1
    for version, entry in enumerate(entries, 1):
        if entry["type"] in ("undone", "redone"):
            if entries[0]["undo"] == "never" or not 0 <= entry["to_ply"] < len(line) - 1:
                raise Rejected(f"entry {version}: the match does not allow this undo or redo")
            ply = entry["to_ply"]
        elif entry["type"] != "abandoned":
            ply += 1
            yield version, line[ply], entry["events"]
            line[ply + 1 :] = [version]


def reaches_the_end(entries: list[Json]) -> bool:
    """Return whether the match is over after the last entry."""
    line: list[bool] = []  # For each ply, whether it ends the match.
    ply, abandoned = -1, False
    for entry in entries:
        abandoned = entry["type"] == "abandoned"
        if entry["type"] in ("undone", "redone"):
            ply = entry["to_ply"]
        elif not abandoned:
            ply += 1
            line[ply:] = [any(event["type"] == "ended" for event in entry["events"])]
    return abandoned or line[ply]


def check_outcomes(entries: list[Json]) -> Counter[str]:
    """Check every outcome against the secret. Return how many were "checked" and "unchecked"."""
    started, tally = entries[0], Counter[str]()
    secret = bytes.fromhex(started["secret"])
    inherited = started["parent"]["ply"] + 1 if "parent" in started else 0
    used = {0: Counter[str]()}  # After each version, the number of outcomes of each purpose.
    for version, previous, events in plies(entries):
        so_far = used[version] = used[previous].copy()
        for event in (event for event in events if event["type"] in CHANCE):
            purpose = event["purpose"]
            drawn = event.get("luck") if event["type"] == "worked_out" else event["value"]
            if event.get("supplied") and "room" in started:
                raise Rejected(f"entry {version}: the {purpose} was supplied, despite the room")
            if event.get("supplied") or version <= inherited:
                tally["unchecked"] += 1
            elif drawn == expected_value(secret, event, so_far[purpose]):
                tally["checked"] += 1
            else:
                raise Rejected(f"entry {version}: the {purpose} is not the secret's")
            so_far[purpose] += len(event["value"]) if event["type"] == "shuffled" else 1
    return tally


def check_sealed_moves(entries: list[Json]) -> None:
    """Check that each move that a round reveals is the move that its player had sealed."""
    sealed: dict[int, dict[str, str]] = {0: {}}
    for version, previous, events in plies(entries):
        held = sealed[version] = sealed[previous].copy()
        for event in events:
            if event["type"] == "ludocore.move_sealed":
                held[event["player"]] = event["move"]
            elif event["type"] == "ludocore.move_revealed" and event["move"] != held.pop(
                event["player"], None
            ):
                raise Rejected(f"entry {version}: a revealed move is not the one that was sealed")


def check_timeouts(entries: list[Json]) -> None:
    """Refuse a timeout that came before anybody could have run out of time.

    The exact moment depends on whose turn it was, which only the game knows. An audit checks that.
    """
    started = entries[0]
    inherited = started["parent"]["ply"] + 1 if "parent" in started else 0
    clock, latest = re.match(r"(\d+)([smhd])", started.get("clock", "")), started["time"]
    for version, entry in enumerate(entries, 1):
        latest = max(latest, entry["time"])
        if entry["type"] == "timed_out":
            if clock is None:
                raise Rejected(f"entry {version}: a timeout in a match without a clock")
            early = latest - started["time"] < int(clock[1]) * MILLISECONDS[clock[2]]
            if early and version > inherited and not entry.get("supplied"):
                raise Rejected(f"entry {version}: nobody could have run out of time yet")


def check_receipt(lines: list[Json], receipt: str | Json | None, text: str | None) -> str:
    """Check the log against what a player kept. Return what that shows about the secret."""
    started = lines[0]["entry"]
    shown = room_as_shown(started) if "room" in started else {}
    if isinstance(receipt, dict):
        if not shown:
            raise Rejected("the match did not begin in a room")
        if receipt["receipt"] is None:
            raise Rejected("the room was saved before it was full, so it is not a receipt")
        if changed := [name for name in shown if encoded(shown[name]) != encoded(receipt[name])]:
            raise Rejected(f"the log differs from the saved room in {', '.join(changed)}")
        receipt = receipt["receipt"]
    from_room = receipt is not None and receipt.lower() == shown.get("receipt")
    if not (receipt is None or from_room or any(receipt.lower() == x["hash"] for x in lines)):
        raise Rejected("no entry or room has that hash: the log was cut short or rewritten")
    if text is None:
        return (
            "pass the room's receipt and your text to check who chose the secret" if shown else ""
        )
    if not from_room:
        raise Rejected("a text proves nothing without the receipt of the match's room")
    if text not in started["room"]["entropy"]:
        raise Rejected("your text is not among those that made the secret")
    player = started["players"][started["room"]["entropy"].index(text)]
    return f"nobody chose the secret, if {player}'s text was secret until the receipt was saved"


def verify(
    lines: Iterable[Json], receipt: str | Json | None = None, text: str | None = None
) -> str:
    """Check the lines of a log, and return a summary or raise `Rejected`."""
    lines = list(lines)
    if not lines:
        raise Rejected("the log is empty")
    entries = [line["entry"] for line in lines]
    check_chain(lines)
    if "room" in entries[0]:
        check_room(entries[0])
    tally = check_outcomes(entries)
    check_sealed_moves(entries)
    check_timeouts(entries)
    findings = [
        f"{len(entries)} entries",
        f"{tally['checked']} events of chance follow from the secret, "
        f"{tally['unchecked']} were supplied or inherited",
        check_receipt(lines, receipt, text),
    ]
    for version, entry in enumerate(entries, 1):
        if entry.get("supplied"):
            findings.append(f"the timeout in entry {version} was declared, and not measured")
        elif "room" in entries[0] and entry["type"] == "undone" and entry["player"] is None:
            findings.append(f"the owner undid moves in entry {version}")
    if not reaches_the_end(entries):
        findings.append(
            "the log ends before the match does, so it was cut short or exported during play"
        )
    return "; ".join(filter(None, findings))


def main(log: str, receipt: str | None = None, text: str | None = None) -> str:
    """Read the files that the arguments name, and verify the log."""
    kept: str | Json | None = receipt
    if receipt is not None and not re.fullmatch(r"[0-9a-fA-F]{64}", receipt):
        if not Path(receipt).is_file():
            raise Rejected(
                f'the receipt "{receipt}" is neither a file nor a hash of 64 hexadecimal digits. '
                "Give the log, then the receipt, then your text"
            )
        kept = dict(json.loads(Path(receipt).read_bytes()))
    with Path(log).open(encoding="utf-8-sig") as file:
        return verify((json.loads(line) for line in file if line.strip()), kept, text)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3, 4):
        sys.exit(__doc__)
    try:
        print("accepted:", main(*sys.argv[1:]))
    except Rejected as reason:
        sys.exit(f"rejected: {reason}")
    except OSError as error:
        sys.exit(f"rejected: cannot read {error.filename}: {error.strerror}")
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        sys.exit(f"rejected: not a readable log or receipt ({error!r})")
