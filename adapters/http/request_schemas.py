"""The schemas of requests. They check types and ranges, and the core checks everything else."""

from typing import Any

from marshmallow import Schema, ValidationError, fields
from marshmallow.validate import Length, OneOf, Range

from ..limits import MOST_ENTRIES, MOST_MATCHES

_AS_WHOM = "The host sets this to read or act as the named player. Players can leave it out."


def about(description: str) -> dict[str, Any]:
    return {"description": description}


def _number(description: str, least: int, nullable: bool = True) -> fields.Integer:
    return fields.Integer(
        strict=True, allow_none=nullable, validate=Range(least), metadata=about(description)
    )


def _flag(description: str, required: bool = False) -> fields.Boolean:
    return fields.Boolean(
        truthy={True}, falsy={False}, required=required, metadata=about(description)
    )


class _Outcome(fields.Field[str | int]):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str | int:
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise ValidationError("Not a string or an integer.")
        return value


def _outcomes(description: str) -> fields.List[Any]:
    outcome = _Outcome(metadata={"oneOf": [{"type": "string"}, {"type": "integer"}]})
    return fields.List(outcome, validate=Length(max=1000), metadata=about(description))


def _bots(description: str) -> fields.Dict:
    return fields.Dict(
        fields.String(), fields.String(), allow_none=True, metadata=about(description)
    )


def _page(description: str, most: int, default: int) -> fields.Integer:
    return fields.Integer(
        load_default=default, validate=Range(1, most), metadata=about(description)
    )


class NewMatch(Schema):
    game = fields.String(required=True, metadata=about("The id of a game that `GET /games` lists."))
    players = fields.List(
        fields.String(),
        required=True,
        metadata=about("The names of the players. A name has 1 to 32 letters, digits, `-` or `_`."),
    )
    seed = fields.Integer(
        strict=True,
        allow_none=True,
        metadata=about(
            "A seed makes the rolls and draws repeatable. Anyone who guesses the seed can work "
            "them out, so leave it out of a real match."
        ),
    )
    options = fields.Dict(
        allow_none=True,
        metadata=about("The values of the game's options, which `GET /games/{game}` lists."),
    )
    edition = fields.String(
        allow_none=True,
        metadata=about(
            "The text of an edition file, in TOML, to use instead of the default edition."
        ),
    )
    outcomes = _outcomes("The results to use for the rolls and draws of the set-up, in order.")
    undo = fields.String(
        load_default="fair",
        validate=OneOf(["fair", "free", "never"]),
        metadata=about(
            "The undo policy. Under `fair`, players may take back their own latest moves if those "
            "revealed nothing, and any other undo needs the consent of every other player. `free` "
            "allows any undo, and `never` allows none."
        ),
    )
    bots = _bots("This maps each player that a bot should control to a built-in bot's name.")
    host = _flag("Set this to false to issue no host token, so that nobody sees every secret.")
    clock = fields.String(
        allow_none=True,
        metadata=about(
            "`10m+5s` gives each player a bank of time and an increment for each turn. `3d/turn` "
            "sets a deadline for each turn. The units are `s`, `m`, `h` and `d`."
        ),
    )
    metadata = fields.Dict(
        allow_none=True,
        metadata=about("A small object for your own use. Only the host can read it."),
    )


class Expecting(Schema):
    expected_version = _number(
        "If the match is not at this version, the server refuses the request with status 409. In "
        "a round, the moves of the other players do not make your version stale.",
        0,
    )


class Acting(Expecting):
    player = fields.String(allow_none=True, metadata=about(_AS_WHOM))


class NewMove(Acting):
    move = fields.String(
        required=True, metadata=about("The move in the game's notation, such as `place a3 3`.")
    )
    outcomes = _outcomes(
        "The results to use for the move's rolls and draws, in order. The host may always supply "
        "them. A player may supply only public outcomes, and only in a match with manual chance."
    )


class Redo(Acting):
    n = _number("The number of moves to undo or redo. The default is 1.", 1, nullable=False)


class Undo(Redo):
    to_ply = _number(
        "Undo moves until only this many remain. Do not combine this with `n` or `turn`.", 0
    )
    turn = _flag(
        "Set this to true to make `n` count whole turns instead of moves. When a player asks, only "
        "the turns in which that player moved are counted."
    )


class Consent(Acting):
    agree = _flag(
        "Send true to agree, or false to decline. The player who made the request can withdraw it "
        "by sending false.",
        required=True,
    )
    request = fields.String(
        allow_none=True,
        metadata=about(
            "The `id` of the `pending_undo` that you are answering. If a different request is "
            "waiting, the server responds with 409. Without this field, the answer applies to "
            "whichever request is waiting."
        ),
    )


class Correction(Expecting):
    ply = fields.Integer(
        strict=True,
        required=True,
        validate=Range(0),
        metadata=about("The number of the move whose outcomes were wrong, or 0 for the set-up."),
    )
    outcomes = _outcomes("All the outcomes of that move as they should have been, in order.")


class PauseWish(Acting):
    enabled = _flag(
        "Send false if the bots should no longer wait for your moves out of turn. The default is "
        "true."
    )
    resume = _flag("Send true to decline the moves that the bots are waiting for now.")


class NewFork(Schema):
    ply = _number("The number of moves that the fork keeps. By default, it keeps all of them.", 0)
    bots = _bots(
        "This maps players to the bots that control them. By default, the parent's bots do."
    )


class NewRematch(Schema):
    outcomes = _outcomes("With manual chance, the results of the set-up's rolls and draws.")


class Adjudication(Expecting):
    winners = fields.List(
        fields.String(),
        required=True,
        metadata=about("The names of the winners. Send an empty list if nobody wins."),
    )
    reason = fields.String(
        required=True, metadata=about("Why you decided the match. Everybody sees this in the log.")
    )


class BotSeat(Schema):
    player = fields.String(required=True, metadata=about("The player whose seat changes hands."))
    bot = fields.String(
        required=True,
        allow_none=True,
        metadata=about("A bot that `GET /games` lists, or null to hand the seat back."),
    )


class NewTokens(Schema):
    player = fields.String(
        allow_none=True,
        metadata=about("The host sets this to replace only the named player's token."),
    )


class MatchesQuery(Schema):
    game = fields.String(metadata=about("List only the matches of the game with this id."))
    player = fields.String(metadata=about("List only the matches in which this player has a seat."))
    over = fields.Boolean(
        metadata=about("Send true to list only finished matches, or false for running matches.")
    )
    to_act = fields.String(metadata=about("List only the matches that wait for this player."))
    after = fields.String(
        metadata=about("To get the next page, send the `next` value of the previous page.")
    )
    limit = _page("The maximum number of matches to return.", MOST_MATCHES, 50)


class PlayerQuery(Schema):
    player = fields.String(metadata=about(_AS_WHOM))


class MatchQuery(PlayerQuery):
    ply = fields.Integer(
        validate=Range(0), metadata=about("Show the match as it was after this number of moves.")
    )


class PictureQuery(MatchQuery):
    default = fields.Boolean(
        metadata=about(
            "Send true to get the default picture even for a game that declares nothing that "
            "version 0.1 lacked. Otherwise such a game answers 204, as it did then."
        )
    )


class StreamQuery(PlayerQuery):
    after = fields.Integer(
        validate=Range(0), metadata=about("Return only the entries after this version.")
    )


class LogQuery(StreamQuery):
    limit = _page("The maximum number of entries to return.", MOST_ENTRIES, MOST_ENTRIES)


class StreamHeaders(Schema):
    after = fields.Integer(
        data_key="Last-Event-ID",
        validate=Range(0),
        metadata=about(
            "To resume a stream, send the id of the last message that you received. This header "
            "overrides `after`."
        ),
    )


class AuditQuery(Schema):
    head = fields.String(
        metadata=about(
            "A `head` that you saved earlier. The audit fails unless some entry has this hash."
        )
    )


class ExportQuery(Schema):
    format = fields.String(
        load_default="jsonl",
        validate=OneOf(["jsonl", "ludo"]),
        metadata=about("Choose `jsonl` for the whole log, or `ludo` for a script of the moves."),
    )
