"""The schemas of the requests and the responses of rooms."""

from typing import Any

from marshmallow import Schema, fields
from marshmallow.validate import Length, OneOf, Range

from ...hosting.rooms.room import LONGEST_TEXT
from .request_schemas import about


def _optional(description: str, **settings: Any) -> fields.String:
    return fields.String(allow_none=True, metadata=about(description), **settings)


def _text(description: str, *, null: bool = False) -> fields.String:
    return fields.String(required=True, allow_none=null, metadata=about(description))


def _texts(description: str, *, null: bool = False) -> fields.List[Any]:
    return fields.List(fields.String(allow_none=null), required=True, metadata=about(description))


class NewRoom(Schema):
    game = _text("The id of a game that `GET /games` lists.")
    seats = fields.Integer(
        required=True,
        strict=True,
        validate=Range(1, 1000),
        metadata=about("The number of players, which the game must allow."),
    )
    options = fields.Dict(
        allow_none=True,
        metadata=about("The values of the game's options. Chance cannot be manual in a room."),
    )
    edition = _optional("The text of an edition file, in TOML, to use instead of the default.")
    clock = _optional("A time control, such as `10m+5s` or `3d/turn`. By default there is none.")
    undo = fields.String(
        load_default="fair",
        validate=OneOf(["fair", "free", "never"]),
        metadata=about("The undo policy of the match."),
    )


class Joining(Schema):
    name = _text("Your name in the match. A name has 1 to 32 letters, digits, `-` or `_`.")
    entropy_hash = _optional(
        "The SHA-256, in hexadecimal, of a new random text that you keep secret until you are "
        "ready. Without it, you cannot verify that nobody chose the match's outcomes."
    )


class Readiness(Schema):
    entropy = _optional(
        "The text whose hash you sent when you joined.", validate=Length(max=LONGEST_TEXT)
    )
    receipt = _optional(
        "The `receipt` that you saved. If the room has changed since, the server responds with 409."
    )


class RoomSummary(Schema):
    class Meta:
        unknown = "include"

    id = _text("The id of the room, which becomes the id of its match.")
    game = _text("The id of the game.")
    status = _text("`open` until the match has `started`, or the room is `closed` without a match.")
    seats = fields.Integer(required=True, metadata=about("The number of seats."))
    players = _texts("The names of those who have joined, in seat order.")
    ready = _texts("The players who are ready.")
    options = fields.Dict(required=True, metadata=about("The value of each of the game's options."))
    undo = _text("The undo policy, which is `fair`, `free` or `never`.")
    clock = _text("The time control, or null.", null=True)
    expires = _text("The time at which the room closes unless its match has begun, in ISO 8601.")


class Rooms(Schema):
    class Meta:
        unknown = "include"

    rooms = fields.List(
        fields.Nested(RoomSummary), required=True, metadata=about("The open rooms, newest first.")
    )


class Room(RoomSummary):
    rules = fields.Integer(required=True, metadata=about("The revision of the game's rules."))
    edition = fields.Dict(
        required=True, allow_none=True, metadata=about("The edition, or null if the game has none.")
    )
    commitment = _text("The hash that commits the server to its secret.")
    edition_name = _text("The name of the edition in the language of the request.", null=True)
    entropy_hashes = _texts("The `entropy_hash` of each player in `players`, or null.", null=True)
    receipt = _text(
        "A hash of everything that decides the deal. Save it before you get ready. It is null "
        "until the room is full.",
        null=True,
    )
    reason = _text("Why the room is closed, or null if it is not.", null=True)
    you = _text("Your name if you have a seat, and otherwise null.", null=True)
    login = _optional(
        "The name under which you are logged in, or null. This key is present only when you get a "
        "room from a site with logins."
    )


class RoomWithToken(Room):
    token = _text(
        "Your token for the room and for its match. The server does not show it again. It is null "
        "if you joined with a login, which you go on using instead.",
        null=True,
    )
