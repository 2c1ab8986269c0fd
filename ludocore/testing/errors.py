"""`ConformanceError`, and the likely causes that it suggests for a failed check."""

from collections.abc import Sequence

CAUSES = {
    "replay": (
        "The state is changed outside an event's `apply`, or an `apply` depends on something "
        "besides the event and the state, such as chance or the clock."
    ),
    "listed": (
        "`legal` lists a move that `check` refuses, or `play` fails on a move that `check` accepts."
    ),
    "unlisted": (
        "`check` accepts a move that `legal` omits, refuses a move without a reason, or changes "
        "the state."
    ),
    "copies": (
        "A part of the state is shared with its copies. The engine copies a state according to its "
        "annotations, so check that each field's annotation matches its value."
    ),
    "views": (
        "The game's `view` or `text`, or an event's sentence, raises an exception or changes the "
        "state, or the view holds a value that cannot be converted to JSON."
    ),
    "ends": (
        "No move calls `turn.finish`, or no event's `apply` changes the part of the state that "
        "decides when the game ends."
    ),
    "records": "An outcome is not a single word, or a rule depends on more than the state.",
    "rounds": (
        "A `check`, a `legal` or a `play` depends on who has moved already. In a round, "
        "`state.to_move` is only the first of the players who have yet to move, so use the "
        "`player` argument or `turn.player` instead."
    ),
    "secrets": "Something that this viewer is shown depends on a secret that is hidden from them.",
    "bots": (
        "`imagine` changes something that the player knows, or `evaluate` or `estimate` raises an "
        "exception or does not return a finite number."
    ),
}
SET_UP = "`new_state` does not give each field of the state a value, or `set_up` fails."
UNDECLARED = "The game's `events` must list each class of event that the game emits."
NOTHING_TO_DO = "`set_up` deals nothing, `moves` lacks a class, or a `check` refuses too much."
NEVER_PASSED = "No move calls `turn.pass_to()`. Until one does, the same player moves again."
ONE_MOVER = (
    "From some point on only {player} moves, so a move may lack a call of `turn.pass_to()`. "
    "Otherwise, no move calls `turn.finish`."
)
PASSED_IN_A_SEALED_MOVE = (
    "A move in a round does not need `turn.pass_to`. Leave it out, and say in `after_round` who "
    "acts next."
)
RESIGNATION_FAILS = (
    "`after_resignation` must work for any player at any moment, even out of turn or in a round. "
    "If the resignation completes a round, `after_round` runs without that player's move."
)
AFTER_A_RESIGNATION = (
    "This happens after a resignation, so check that the rules can go on from what "
    "`after_resignation` leaves. `turn.eliminate` makes the turn and every round skip a player."
)
STUCK = "A move should have called `turn.finish` or `turn.pass_to`, or `check` refuses too much."
NO_MOVE_IN_PHASE = (
    "`during` allows no kind of move in the {phase} phase. Call `turn.enter` to begin another "
    "phase, or add this phase to a move."
)
NO_MOVE_IN_ROUND = (
    "A round waits for each of its players. Pass `turn.pass_to_all` only those who can move, and "
    "call `turn.again` only if the player has another move."
)
AGAINST_THE_GOAL = (
    "The winners that are passed to `turn.finish` contradict the game's `goal`. Check its `best` "
    "and its `payoff`, or leave out the winners so that they follow from the scores."
)
BROKEN_GOAL = "The `teams` or the `payoff` of the game's `goal` fails on the final state."
CHECK_ANSWERS = "`check` must refuse with `require(condition, reason)`. What it returns is ignored."
OWN_CHANCE = "A rule uses Python's `random`, or the clock. Use `turn.roll` or `turn.draw` instead."
SECRET_IN_AN_EVENT = (
    "A secret is in an event. Mark its field `Secret` and pass `seen_by`; or, if the event is "
    "meant to reveal the secret, set `reveals = True`. If the event follows from cards or dice "
    "that the rules show, call `turn.reveal` first."
)
SECRET_IN_A_DEDUCTION = (
    "`turn.rule_out` tells everybody something that does not follow from what they have seen. If "
    "the rules make a player announce it, first emit an event that has `reveals = True`."
)
SECRET_IN_A_COMPONENT = (
    "Which cards are moved, how many or where to, or how dice are set, depends on a secret. If the "
    "rules show that secret, call `turn.reveal` first."
)
SECRET_FOR_A_BOT = (
    "The state holds a secret that the game's `imagine` does not replace with a random value."
)
SECRET_SHOWN = (
    "The event's `seen_by` shows its `Secret` fields to somebody who did not see where they came "
    "from. Check that the `seen_by` of the event, and of the roll or draw, name the same players. "
    "To deal roles, call `turn.draw` once for each player, not `turn.shuffle`. To show something "
    "that was hidden until now, set `reveals = True`."
)
SECRET_IN_THE_VIEW = (
    "The view shows what this viewer may not know. Mark that field of the state `Secret`, or leave "
    "it out of the game's own `view`."
)
SECRET_IN_THE_CARDS = (
    "The decks and hands give a card away. A card that is drawn in secret must move to a `Hands`, "
    "a `Pile` or a `Deck`. To burn a card, deal it to a hand that belongs to no player: "
    '`deck.deal(hands, "burnt", card)`. The `seen_by` of `give` and `put_under` must name only '
    "the players who saw the card."
)
UNSHUFFLED = (
    "A `Deck` has no order: `next_cards` returns every card that could be drawn, sorted by name. "
    "Draw cards with `turn.draw` or `turn.deal`."
)
PLAY_FAILS = "The move's `play`, or the `apply` of one of its events, fails on a legal move."
ALL_PLAYERS = (
    "`seen_by` lists all the players, which leaves out the spectators. For something that happens "
    "in the open, write `seen_by=EVERYONE`."
)
OPEN_ROLL = (
    "`turn.roll` shows the die to everybody, unless its `seen_by` says otherwise. For a hidden "
    "die, name only those who may see it: `turn.roll(seen_by=[player])`."
)
OPEN_DRAW = (
    "The `seen_by` of `turn.draw`, `turn.deal` or `turn.shuffle` is too wide. Name only those who "
    "may see the cards, as in `seen_by=[player]`, or write `seen_by=NOBODY`."
)
OPEN_MOVE = (
    "The log shows a move as it is typed, except for its `Secret` fields. In `{move}`, wrap the "
    "field's type: `{field}: Secret[...]`."
)
OPEN_KIND_OF_MOVE = (
    "The log shows which kind of move was made. Merge the alternatives into one kind of move, with "
    "the choice in a `Secret` field."
)
OPEN_AUDIENCE = (
    "`{move}.seen_by` shows the move's `Secret` fields to too many viewers. Return only the "
    "players who may see them."
)
NO_SECRET_EVENT = "If the value is meant to be public, emit the event with `seen_by=EVERYONE`."
NO_SECRET_PLACE = (
    "If the value is meant to be public, call `turn.reveal` first, or use a place that is face up."
)
NO_SECRET_FIELD = (
    "If the value is meant to be public, remove its `Secret`; for `Hands`, pass `face_up=True`, "
    "or give the cards with `seen_by=EVERYONE`."
)
SECRET_SETTING = (
    "The log shows everybody the options and the edition. Get the secret from a move with a "
    "`Secret` field, or from chance."
)
SECRET_IN_SCORES = "`scores` is public, so it must count only what everybody has seen."
SET_ORDER = (
    "A rule or a view depends on the order of a set, which differs between processes. Use "
    "`sorted(...)` wherever the game loops over a set or takes an item from it."
)
WHOLE_SCORES = "`turn.finish` and `scores` must give each player a whole number."
WRONG_VALUE = "A value does not have the type that is declared for it."
PASSED_AFTER_THE_END = "`turn.finish` does not leave the method. Write `return turn.finish(...)`."
MISUSE = "The game does something that the engine does not allow. The message above names it."


class ConformanceError(AssertionError):
    """A game failed one of the checks of `check_game`.

    It is an `AssertionError`, so a test runner reports it as a failed test. The message says what
    went wrong, and the traceback ends with the likely cause.

    Attributes:
        check: The name of the check that failed: `replay`, `listed`, `unlisted`, `copies`, `views`,
            `ends`, `rounds`, `records`, `secrets` or `bots`.
        cause: The mistake that most often leads to this failure, often with a way to fix it.
        seed: The seed of the game that failed. To repeat the failure, pass `seed` and `players` to
            `check_game`.
        players: The number of players in that game.
        moves: The moves that lead to the failure, each in the form `"p1: roll"`. For a game that
            does not end, only the first 20 are kept.
        script: The text of a `.ludo` script that plays those moves.
    """

    def __init__(
        self,
        message: str,
        check: str = "",
        cause: str = "",
        seed: int = 0,
        players: int = 0,
        moves: Sequence[str] = (),
        script: str = "",
    ) -> None:
        super().__init__(message)
        self.check, self.cause, self.seed, self.players = check, cause, seed, players
        self.moves, self.script = list(moves), script
        self.add_note(f"Likely cause: {cause}")
