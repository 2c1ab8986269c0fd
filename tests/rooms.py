"""A client for one room, which remembers its players' tokens."""

import hashlib
from copy import copy

from tests.servers import Table


def text_of(name):
    return f"the secret text of {name}"


def hash_of(text):
    return hashlib.sha256(text.encode()).hexdigest()


class Room:
    def __init__(self, client, game="duel", seats=2, token=None, **settings):
        reply = client.post("rooms", token, game=game, seats=seats, **settings)
        assert reply.status == 201, reply.data
        self.client, self.opened, self.id = client, reply.json, reply.json["id"]
        self.tokens = {None: None}

    def via(self, client):
        room = copy(self)
        room.client = client
        return room

    def get(self, who=None):
        return self.client.get(f"rooms/{self.id}", self.tokens[who])

    def post(self, path, who=None, key=None, **body):
        return self.client.post(f"rooms/{self.id}/{path}", self.tokens[who], key, **body)

    def join(self, name, key=None, **body):
        body = {"name": name, "entropy_hash": hash_of(text_of(name))} | body
        reply = self.post("join", None, key, **body)
        if reply.status == 200:
            self.tokens[name] = reply.json["token"]
        return reply

    def ready(self, who, **body):
        return self.post("ready", who, **{"entropy": text_of(who)} | body)

    def seat(self, *names):
        assert [self.join(name).status for name in names] == [200] * len(names)
        return self

    def start(self):
        """Make everybody ready, and return the match."""
        for name in self.get().json["players"]:
            reply = self.ready(name)
        assert reply.json["status"] == "started", reply.data
        return self.table

    @property
    def table(self):
        return Table(self.client, {"id": self.id, "tokens": self.tokens, "host_token": None})
