"""`ludocore new`, which starts a match, and `ludocore move`, which makes one move in it."""

import json
from collections.abc import Iterator
from typing import Any

import click

from ... import InvalidInput
from ...engine.outcomes import Outcome
from ...engine.phrases import listed
from ...engine.translation import gettext
from ..completion import complete_move
from ..database import get_library
from ..output import format_to_act, report, warn
from ..parameters import (
    clock_option,
    edition_option,
    game_argument,
    match_argument,
    options_option,
    outcomes_option,
    parse_options,
    parse_outcomes,
    parse_seat,
    player_option,
    undo_option,
    version_option,
)
from ..status import status_lines
from .base import advise_on_missing_outcome, command


@command(
    "new",
    "new tikal ana bo --seed 7",
    "new totally-spies ana bo cy -o ages=11,9,40 -o play_on=true",
    "new tikal ana bo -o chance=manual --outcomes A3",
    """new tikal ana bo=greedy --clock 10m+5s --metadata '{"table": 4}'""",
)
@game_argument
@click.argument("players", nargs=-1, metavar="PLAYER...")
@click.option(
    "--seed",
    type=int,
    help="Derive all rolls and draws from this number. Anybody who guesses the seed can predict "
    "them.",
)
@options_option
@edition_option
@undo_option(default="free")
@outcomes_option
@clock_option
@click.option(
    "--metadata",
    metavar="JSON",
    help="Store this JSON object with the match, for your own use. `show --metadata` prints it.",
)
def new(
    game: str,
    players: tuple[str, ...],
    seed: int | None,
    options: tuple[str, ...],
    edition: str | None,
    undo: str,
    outcomes: tuple[str, ...],
    clock: str | None,
    metadata: str | None,
) -> None:
    """Start a match and print its id.

    GAME is an id that `ludocore games` lists. Each PLAYER is a name of your choice, or NAME=BOT for
    a seat that a bot plays. BOT is random, greedy, mcts or expert. A bot moves while `ludocore
    serve` runs on this database, or while `ludocore play` has the match open.
    """
    seats = list(map(parse_seat, players))
    with advise_on_missing_outcome("Add it to --outcomes, separated by commas."):
        match = get_library().new(
            game,
            [player for player, _ in seats],
            seed=seed,
            options=parse_options(options),
            edition=edition,
            undo=undo,
            outcomes=parse_outcomes(outcomes),
            clock=clock,
            bots={player: bot for player, bot in seats if bot is not None},
            metadata=None if metadata is None else _parse_metadata(metadata),
        )
    for event in match.log()[0]["events"]:
        if event["type"] == "warned":
            warn(event["message"])
    report(match.as_dict(), lambda: match.id)


def _parse_metadata(text: str) -> dict[str, Any]:
    try:
        metadata = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"The metadata cannot be read as JSON: {error}.") from None
    if not isinstance(metadata, dict):
        raise InvalidInput('The metadata must be a JSON object, such as {"table": 4}.')
    return metadata


@command(
    "move",
    "move last enter leader a5",
    "move last ask bo gadget3 --as ana",
    "move last 'end [A3]'",
    context_settings={"ignore_unknown_options": True},  # A move may hold a negative number.
)
@match_argument
@click.argument("words", nargs=-1, required=True, shell_complete=complete_move)
@player_option("Move as this player. The default is the first player whom the game is waiting for.")
@version_option
def move(
    name: str, words: tuple[str, ...], player: str | None, expected_version: int | None
) -> None:
    """Make a move and print what happened.

    WORDS is the move in the game's notation; `ludocore moves ID` lists the legal moves. To supply
    a roll or a draw yourself, add it in square brackets after the move.
    """
    if stray := [word for word in words if word.startswith("--")]:
        raise click.NoSuchOption(stray[0])
    match = get_library().find(name)
    to_act, before = match.to_act, match.version
    mover = player or next(iter(to_act), None)
    # Name the mover, so that the move is refused if another process ends this turn in the meantime.
    # An expected version does the same, and naming a player would relax it during a round.
    named = mover if expected_version is None else player
    with advise_on_missing_outcome(gettext("Add it in square brackets after the move.")):
        events = match.play(
            " ".join(words), player=named or None, expected_version=expected_version
        )
    if not player and len(to_act) > 1:
        warn(
            gettext(
                "{to_act} were to move, so this is {mover}'s move. Use --as to choose.",
                to_act=listed(to_act),
                mover=mover,
            )
        )
    facts = match.as_dict(mover)

    def sentences() -> Iterator[str]:
        yield from (match.sentence(event) for event in events if not isinstance(event, Outcome))
        if others := set(facts["resigned"]) - {facts["you"]}:
            replies = (entry for entry in match.log(mover, after=before) if entry["text"])
            yield from (entry["text"] for entry in replies if entry["player"] in others)
        yield from status_lines(facts)
        if len(to_act) > 1 or others:
            yield from format_to_act(facts)

    shown = [event.as_dict() | {"text": match.sentence(event)} for event in events]
    report(facts | {"events": shown}, sentences)
