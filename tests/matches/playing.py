"""Starting toy matches, and sending them through files."""

import io
from contextlib import contextmanager

import pytest

import ludocore
from tests.auction import Auction
from tests.duel import Duel
from tests.records.forged_logs import as_file, rehashed

TWO, THREE = ["ana", "bo"], ["ana", "bo", "cy"]
GAMES = [Duel, Auction]


def duel(players=TWO, library=None, **settings):
    """Start a duel in which ana holds c1 and c2, bo c3 and c4, and cy c5 and c6."""
    deal = [f"c{2 * seat + card}" for card in (1, 2) for seat in range(len(players))]
    return (library or ludocore.open()).new(Duel, players, seed=1, outcomes=deal, **settings)


def auction(players=THREE, library=None, **settings):
    return (library or ludocore.open()).new(Auction, players, **settings)


def exported(match, format="jsonl"):
    match.export(file := io.BytesIO(), format=format)
    return file.getvalue()


def loaded(data, games=GAMES):
    return ludocore.open(games=games).load(io.BytesIO(data))


def findings(lines):
    """Give edited lines new hashes, and return the kind and version of each problem in them."""
    match = ludocore.open(games=GAMES).load(as_file(rehashed(lines)))
    return [(problem.kind, problem.version) for problem in match.audit().problems]


def kinds(match):
    return [entry["type"] for entry in match.log()]


@contextmanager
def refused(code, message=None):
    with pytest.raises(ludocore.LudocoreError, match=message) as refusal:
        yield
    assert refusal.value.code == code
