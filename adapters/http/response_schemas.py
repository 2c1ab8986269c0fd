"""The schemas of responses. Only the OpenAPI document uses them, and the tests check it."""

from typing import Any

from marshmallow import Schema, fields

from .request_schemas import about


def _text(description: str, *, null: bool = False) -> fields.String:
    return fields.String(required=True, allow_none=null, metadata=about(description))


def _count(description: str, *, null: bool = False) -> fields.Integer:
    return fields.Integer(required=True, allow_none=null, metadata=about(description))


def _truth(description: str) -> fields.Boolean:
    return fields.Boolean(required=True, metadata=about(description))


def _list(inner: fields.Field[Any] | type[Schema], description: str) -> fields.List[Any]:
    item = inner if isinstance(inner, fields.Field) else fields.Nested(inner)
    return fields.List(item, required=True, metadata=about(description))


def _by_player(value: fields.Field[Any], description: str) -> fields.Dict:
    return fields.Dict(fields.String(), value, required=True, metadata=about(description))


def _maybe(schema: type[Schema], description: str) -> fields.Nested:
    return fields.Nested(schema, required=True, allow_none=True, metadata=about(description))


def _added(description: str) -> dict[str, Any]:
    """Describe a key that was added after the first release.

    Such a key cannot be required, because a retry may return a response that was stored earlier.
    """
    return about(
        f"{description} This key is missing if a retry returns a response that version 0.1.0 "
        "stored."
    )


class _Extensible(Schema):
    """A later release may add keys to any response, so a generated client must accept them."""

    class Meta:
        unknown = "include"


class Problem(_Extensible):
    type = _text("The error code as a URI, such as `urn:ludocore:problem:illegal_move`.")
    status = _count("The HTTP status of the response.")
    title = _text("The error code written as words, such as `Illegal move`.")
    code = _text("A stable error code for programs to check, such as `illegal_move`.")
    detail = _text("An explanation of the error that can be shown to a person.")
    suggestion = fields.String(
        allow_none=True,
        metadata=about("After an illegal move, this is the most similar legal move, if any."),
    )
    purpose = fields.String(
        metadata=about("With the code `outcome_needed`, this names the missing roll or draw.")
    )
    choices = fields.List(
        fields.Raw(),
        metadata=about("With the code `outcome_needed`, this lists the possible outcomes."),
    )
    weights = fields.List(
        fields.Integer(),
        metadata=about(
            "With the code `outcome_needed`, this has a number for each of `choices`, in "
            "proportion to its probability. It is empty for an experiment."
        ),
    )
    question = fields.String(
        metadata=about("With the code `outcome_needed`, this is what to ask the referee.")
    )
    labels = fields.List(
        fields.String(),
        metadata=about("With the code `outcome_needed`, this has the name of each of `choices`."),
    )
    faces = fields.List(
        fields.String(allow_none=True),
        metadata=about(
            "With the code `outcome_needed`, this has an SVG picture of each of `choices`, or null."
        ),
    )
    several = fields.Boolean(
        metadata=about(
            "With the code `outcome_needed`, this says whether the result may be several words."
        )
    )


class Game(_Extensible):
    id = _text("The id of the game, which you send as `game` to create a match.")
    title = _text("The name of the game as it is shown to people.")
    players = _list(fields.Integer(), "The numbers of players that the game allows.")


class Games(_Extensible):
    games = _list(Game, "The games that this server offers.")
    bots = _list(fields.String(), "The names of the bots that can play in a match.")
    spectators = _truth("This is false if the matches on this server are private.")
    needs_key = _truth("This is true if creating a match requires the server's key.")
    logins = _truth("This is true if the site identifies its users by their logins.")


class Rules(Game):
    revision = _count("The revision number of the game's rules.")
    summary = _text("One sentence of Markdown that says what the game is about.")
    rules = _text("The full rules of the game, in Markdown.")
    options = _list(
        fields.Dict(
            metadata=about(
                "An option has a `name`, a `default`, `choices` and `help`. For people, "
                "`label` is its name and `labels` has the name of each choice."
            )
        ),
        "The options that can be set when a match is created.",
    )
    notation = _list(
        fields.Dict(
            metadata=about(
                "`move` shows how to write the move, and `help` explains it. "
                "`translated` is the same form in the request's language, which works too."
            )
        ),
        "The kinds of move that the game has.",
    )


class Result(_Extensible):
    winners = _list(fields.String(), "The names of the winners. The list is empty if nobody won.")
    scores = _by_player(fields.Integer(), "The final score of each player.")
    reason = fields.String(
        metadata=_added(
            "Why the match ended: `resigned`, `timeout`, `adjudicated`, `abandoned`, or the game's "
            "own ending."
        )
    )


class Parent(_Extensible):
    id = _text("The id of the match that was forked.")
    head = _text("The hash of the parent's last entry at the time of the fork.")
    ply = _count("The number of the parent's moves that the fork kept.")


class PendingUndo(_Extensible):
    id = fields.String(
        metadata=_added("The id of this request. Send it as `request` when you answer.")
    )
    action = _text("What the player is asking for, which is either `undo` or `redo`.")
    player = _text("The player who made the request.")
    to_ply = _count("The ply that the match will be at if everybody agrees.")
    version = _count(
        "The version of the match when the request was made. Any new entry cancels the request."
    )
    agreed = _list(fields.String(), "The players who have agreed so far.")
    waiting = _list(fields.String(), "The players who have yet to answer.")


class RefusedUndo(_Extensible):
    action = _text("What was asked for, which is either `undo` or `redo`.")
    player = _text("The player who made the request.")
    by = _text("The player who refused. If this is `player`, the request was withdrawn.")


class _Status(_Extensible):
    id = _text("The id of the match.")
    game = _text("The id of the game that is being played.")
    players = _list(fields.String(), "The names of the players.")
    version = _count("The number of entries in the log. Moves and undos both increase it.")
    ply = _count("The number of moves that are in effect. An undo decreases it.")
    to_move = _text("The player who must act next, or null if the match is over.", null=True)
    to_act = fields.List(
        fields.String(),
        metadata=_added(
            "The players whom the game is waiting for, in seat order. `to_move` is the first."
        ),
    )
    over = _truth("This is true if the match has ended.")
    result = _maybe(Result, "The winners and the final scores, or null until the match is over.")
    problem = _text("A message if the stored match is damaged, and otherwise null.", null=True)


class Summary(_Status):
    started = _text(
        "The time at which the match was created, in ISO 8601. It is null if it cannot be read.",
        null=True,
    )
    parent = _text("The id of the match that this match was forked from, or null.", null=True)


class Matches(_Extensible):
    matches = _list(Summary, "A summary of each match on this page, newest first.")
    next = _text(
        "Send this as `after` to get the next page. On the last page it is null.", null=True
    )


class Match(_Status):
    scores = _by_player(
        fields.Integer(),
        "The public score of each player so far, or the final scores once the match is over.",
    )
    ending = fields.Dict(
        fields.String(),
        fields.String(),
        allow_none=True,
        required=True,
        metadata=about(
            "Once the match is over, who won and why, as a `headline` and an `explanation`."
        ),
    )
    payoffs = fields.Dict(
        fields.String(),
        fields.Float(),
        allow_none=True,
        metadata=_added(
            "What the result is worth to each player, or null until the match is over. Higher is "
            "better."
        ),
    )
    resigned = fields.List(
        fields.String(), metadata=_added("The players who have resigned or run out of time.")
    )
    clock = fields.String(
        allow_none=True, metadata=_added("The time limit, such as `10m+5s`, or null.")
    )
    clocks = fields.Dict(
        fields.String(),
        fields.Float(),
        allow_none=True,
        metadata=_added("The seconds that each player has left, or null without a clock."),
    )
    head = _text(
        "The hash of the last entry. Keep it as a receipt, and an audit can later prove that the "
        "log up to that entry has not changed."
    )
    seeded = _truth(
        "This is true if the match was created with a seed. Anyone who guesses the seed can work "
        "out the rolls and draws."
    )
    secret_revealed = fields.Boolean(
        metadata=_added(
            "This is true once the log has shown the secret that determines the rolls and draws, "
            "which happens when the match ends. It stays true if the ending is undone."
        )
    )
    undo = _text("The undo policy, which is `fair`, `free` or `never`.")
    host = _truth("This is true if the match has a host token, whose holder sees every secret.")
    bots = _by_player(fields.String(), "The name of the bot for each player that a bot controls.")
    you = _text("The player whose view is in `view`, or null for a spectator's view.", null=True)
    parent = _maybe(Parent, "The match that this match was forked from, or null.")
    pending_undo = _maybe(PendingUndo, "The undo or redo that is waiting for consent, or null.")
    open = fields.Boolean(
        metadata=about(
            "This is true if anybody may fork, export and audit the match. This key is present "
            "only when you read a finished match."
        )
    )
    refused_undo = fields.Nested(
        RefusedUndo,
        metadata=about(
            "Who ended the last request for consent. This key is present only when you read a "
            "match in which nothing has happened since a request was refused or withdrawn."
        ),
    )
    view = fields.Dict(
        required=True,
        metadata=about("What the viewer knows about the game. The keys depend on the game."),
    )
    views = fields.Dict(
        metadata=about(
            "The view of each player. This key is present only when the host reads a match "
            "without naming a `player`."
        )
    )
    metadata = fields.Dict(
        metadata=about(
            "The object that the match was created with. This key is present only when the host "
            "creates a match, or reads it without naming a `player`."
        )
    )
    rematch = fields.String(
        metadata=about(
            "The id of the rematch. This key is present only when you read a finished match that "
            "has a rematch."
        )
    )


class MatchWithTokens(Match):
    tokens = _by_player(
        fields.String(), "The new token of each player who got one. Bots have no tokens."
    )
    host_token = _text("The host's new token, or null if none was issued.", null=True)


class Event(_Extensible):
    type = _text("The kind of event. Each kind has further keys of its own.")
    text = _text("A sentence that describes the event.")
    hidden = fields.List(
        fields.String(),
        metadata=about("The names of the fields that are null because you may not see them."),
    )


class MatchWithEvents(Match):
    events = _list(Event, "The events that the move caused, as the moving player may see them.")


class Offer(_Extensible):
    move = _text("The move in the game's notation. Send this text to make the move.")
    label = _text("The text for a button. It ends with the cost, if the move has a cost.")
    phrase = _text("The label without its cost.")
    cost = _text("The cost as the game writes it, such as `3 AP`, or null.", null=True)
    parts = _list(fields.String(), "The parts of the board's picture that the move touches.")


class Pause(_Extensible):
    enabled = fields.Boolean(
        required=True,
        allow_none=True,
        metadata=about("Whether you asked the bots to wait, or null if you have not said."),
    )
    waiting = _truth("This is true if the bots are waiting for you now.")


class Moves(_Extensible):
    version = _count("The version of the match at which these moves are legal.")
    moves = _list(Offer, "The moves that you may make now.")
    pause = fields.Nested(
        Pause,
        metadata=about(
            "Whether the bots wait for your moves out of turn. This key is present only for a "
            "player in a running match with bots, and only if the game has such moves."
        ),
    )


class Entry(_Extensible):
    version = _count("The number of this entry in the log. The first entry has version 1.")
    ply = _count("The number of moves that were in effect after this entry.")
    type = _text(
        "The kind of entry: `started`, `moved`, `undone`, `redone`, `resigned`, `timed_out`, "
        "`adjudicated` or `abandoned`."
    )
    to_act = _list(fields.String(), "The players whom the game was waiting for after this entry.")
    time = _text("The time at which the entry was made, in ISO 8601 and UTC.")
    hash = _text("The hash of this entry, which also depends on every earlier entry.")
    player = _text(
        "The player whom the entry is about, such as the one who moved, or null.", null=True
    )
    move = _text(
        "The move in the game's notation, with `?` in place of any part that you may not see. It "
        "is null if the entry is not a move.",
        null=True,
    )
    outcomes = _list(
        fields.Raw(),
        "The results of the entry's rolls and draws, with `?` for each that you may not see.",
    )
    supplied = _truth("This is true if a person supplied any of the outcomes.")
    undone = _truth("This is true if the entry has been undone and not redone.")
    text = _text("A description of the entry in sentences.")
    events = _list(Event, "The events of the entry, as you may see them.")


class Log(_Extensible):
    entries = _list(Entry, "The entries on this page, oldest first.")
    next = _count(
        "Send this as `after` to get the next page. On the last page it is null.", null=True
    )


class Finding(_Extensible):
    kind = _text("The kind of finding, such as `chain`, `outcome`, `rules` or `supplied`.")
    version = _count("The version of the entry that the finding is about.")
    message = _text("An explanation of the finding that can be shown to a person.")


class Audit(_Extensible):
    ok = _truth("This is true if the audit found no problems.")
    entries = _count("The number of entries that passed. An audit stops at the first bad entry.")
    head = _text("The hash of the last entry that passed, or null if none did.", null=True)
    problems = _list(Finding, "The problems that the audit found.")
    unchecked = _list(Finding, "What the audit could not check, such as supplied outcomes.")


def _number(description: str) -> fields.Float:
    return fields.Float(required=True, metadata=about(description))


class Pending(_Extensible):
    done = _count("How many turns have been reviewed. It stays 0 for a hint.")
    total = _count("How many turns there are to review, or null if that is not known.", null=True)


class Hint(_Extensible):
    player = _text("The player whom the hint is for.")
    move = _text("The move's notation.")
    value = _number("How well you can expect to stand after your turn. Higher is better.")
    plan = _list(fields.String(), "The move, and the moves that are meant to follow it.")
    labels = _list(fields.String(), "The label of each move in `plan`.")
    parts = _list(fields.String(), "The parts of the board's picture that the move touches.")


class Hints(_Extensible):
    version = _count("The version of the match that the hints are for.")
    hints = _list(Hint, "The best few moves, best first.")


class ReviewedTurn(_Extensible):
    player = _text("Whose turn it was.")
    first_ply = _count("The number of the turn's first move. The turn begins one ply earlier.")
    last_ply = _count("The number of the turn's last move.")
    moves = _list(fields.String(), "The moves that were played, with their outcomes.")
    loss = _number("What the player lost by their decisions, given what they knew. At least 0.")
    luck = _number("What chance gave the player, less what it could be expected to give.")
    better = _list(
        fields.String(), "Better moves from the start of the turn. Empty without a loss."
    )
    standings = _by_player(fields.Float(), "How each player stood after the turn.")


class TurningPoint(ReviewedTurn):
    labels = _list(fields.String(), "The label of each move in `better`.")


class Review(_Extensible):
    id = _text("The id of the match.")
    game = _text("The id of the game.")
    players = _list(fields.String(), "The players, in seating order.")
    bot = _text("The bot that proposed the better moves.")
    unit = _text("What the numbers measure: the game's `evaluation`, or the expected `payoff`.")
    start = _by_player(fields.Float(), "How each player stood after the set-up.")
    turns = _list(ReviewedTurn, "Every turn, in the order of play.")
    turning_points = _list(TurningPoint, "Up to five turns with the largest loss or luck.")
    loss = _by_player(fields.Float(), "The sum of each player's losses.")
    luck = _by_player(fields.Float(), "The sum of each player's luck.")
