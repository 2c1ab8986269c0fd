"""Editing an exported log, clumsily or with every hash worked out again."""

import io
import json

from examples.verify_log import entry_hash


def lines_of(match):
    match.export(file := io.BytesIO())
    return [json.loads(line) for line in file.getvalue().splitlines()]


def rehashed(lines):
    secret, previous = bytes.fromhex(lines[0]["entry"]["secret"]), bytes(32)
    for version, line in enumerate(lines, 1):
        previous = entry_hash(secret, version, previous, line["entry"])
        line |= {"version": version, "hash": previous.hex()}
    return lines


def as_file(lines):
    return io.BytesIO("".join(json.dumps(line) + "\n" for line in lines).encode())
