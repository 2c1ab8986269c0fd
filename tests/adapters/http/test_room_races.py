"""Requests to one room that reach two servers at the same moment, and servers that are killed."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from functools import partial
from http.client import HTTPException
from random import Random

import pytest

import ludocore
from tests.rooms import Room
from tests.servers import Server, eventually

pytestmark = pytest.mark.slow

GAME = "totally-spies"
KILLS = int(os.environ.get("LUDOCORE_KILLS", 3))
ROUNDS = 12


def at_once(*calls):
    barrier = threading.Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: (barrier.wait(), call())[1], calls))


def via(server, room):
    other = copy(room)
    other.client = server
    return other


def two_people_take_the_last_seat(here, there):
    here.seat("ana")
    replies = at_once(partial(here.join, "bo"), partial(there.join, "cy"))
    won, lost = sorted(replies, key=lambda reply: reply.status)
    assert (won.status, lost.refusal) == (200, (409, "room_full"))
    assert here.get().json["players"] == ["ana", won.json["you"]]


def the_last_two_get_ready_and_one_of_them_retries(here, there):
    here.seat("ana", "bo")
    replies = at_once(
        *(partial(r.ready, who) for r, who in ((here, "ana"), (there, "bo"), (here, "bo")))
    )
    assert [reply.status for reply in replies] == [200] * 3
    assert here.get().json["status"] == "started"
    assert here.table.get(who="ana").json["version"] == 1


def one_leaves_as_the_last_gets_ready(here, there):
    here.seat("ana", "bo").ready("ana")
    ready, leave = at_once(partial(here.ready, "bo"), partial(there.post, "leave", "ana"))
    outcome = ready.status, leave.status, here.get().json["status"], here.table.get().status
    assert outcome in ((200, 409, "started", 200), (409, 200, "closed", 404))


def an_opening_is_retried(here, there):
    opening = (partial(Room, room.client, GAME, key=here.id) for room in (here, there))
    one, other = at_once(*opening)
    assert one.opened == other.opened


def test_each_race_has_exactly_one_winner(database):
    with Server(database) as one, Server(database) as other:
        for race in ROUNDS * [
            two_people_take_the_last_seat,
            the_last_two_get_ready_and_one_of_them_retries,
            one_leaves_as_the_last_gets_ready,
            an_opening_is_retried,
        ]:
            room = Room(one, GAME)
            race(room, via(other, room))
        assert "Traceback" not in one.log + other.log


class Pair:
    """Two players who go through room after room, and send again whatever got no answer."""

    def __init__(self, name):
        self._name, self._step, self.rooms = name, 0, []

    def advance(self, server):
        key, stage = f"{self._name}-step-{self._step:016}", self._step % 5
        if stage == 0:
            self.rooms.append(Room(server, GAME, key=key))
        else:
            room, who = via(server, self.rooms[-1]), ("bo", "ana")[stage % 2]
            reply = room.join(who, key) if stage < 3 else room.ready(who)
            assert reply.status == 200, reply.data
            assert reply.json["status"] == ("started" if stage == 4 else "open")
        self._step += 1

    def go_until_killed(self, server):
        try:
            while True:
                self.advance(server)
        except (OSError, HTTPException):
            pass

    def finish(self, server):
        self.advance(server)
        while self._step % 5:
            self.advance(server)


def test_a_killed_server_loses_no_seat_and_starts_each_match_once(database):
    pairs, random = [Pair(name) for name in "abcd"], Random(1)
    for _ in range(KILLS):
        goal = sum(len(pair.rooms) for pair in pairs) + 8
        with ThreadPoolExecutor(4) as threads, Server(database, "--workers=2") as server:
            going = [threads.submit(pair.go_until_killed, server) for pair in pairs]
            eventually(
                lambda goal=goal, going=going: (
                    sum(len(pair.rooms) for pair in pairs) >= goal or any(f.done() for f in going)
                )
            )
            time.sleep(random.uniform(0, 0.1))
            busy = not any(future.done() for future in going)
            server.kill()
        assert ([future.result() for future in going], busy) == ([None] * 4, True)
    with Server(database) as server, ludocore.open(database) as library:
        for pair in pairs:
            pair.finish(server)
        rooms = [via(server, room) for pair in pairs for room in pair.rooms]
        assert server.get("rooms").json["rooms"] == []
        assert sorted(row.id for row in library.matches(limit=1000)) == sorted(r.id for r in rooms)
        for room in rooms:
            assert room.table.get(who="bo").json["you"] == "bo"
            assert library.get(room.id).audit(room.get().json["receipt"]).ok
