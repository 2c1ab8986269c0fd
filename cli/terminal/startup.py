"""Starting or resuming the match, and deciding which players are people and which are bots."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from typing import Any

from ... import InvalidInput, Match, NotFound, bot
from ...api.lineups import record_bots
from ...bots.base import Bot
from ...engine.matching import find, fold, unknown
from ...engine.phrases import quoted
from ...engine.translation import gettext
from ...loading.registry import find_game, game_ids
from ...matches.notes.bots import SEATABLE
from ...matches.repository import ID_OR_PREFIX
from ..database import get_library, readable_match
from ..parameters import Seat, allow_local_bots, parse_options, parse_outcomes, parse_seat
from .keyboard import Keyboard, Quit
from .outcome_prompts import retry_with_outcomes
from .resume_hint import print_resume_hint
from .seating import Seating


def names_a_game(name: str) -> bool:
    """Whether to treat `name` as a game. A name that cannot be an id counts as a misspelt game."""
    word = fold(name).strip()
    return word in game_ids() or not (word == "last" or ID_OR_PREFIX.fullmatch(word))


def start_match(
    name: str, arguments: Sequence[str], settings: dict[str, Any], keyboard: Keyboard
) -> tuple[Match, Seating]:
    game = find_game(name)
    named = list(map(parse_seat, arguments)) or [("player", None)]
    seats = _fill_with_bots(named, game.player_counts)
    bots, stored = _make_bots(seats, settings["seed"]), get_library()
    answers = parse_outcomes(settings["outcomes"])

    def new(outcomes: list[str]) -> Match:
        return stored.new(
            game,
            [player for player, _ in seats],
            seed=settings["seed"],
            options=parse_options(settings["options"]),
            edition=settings["edition"],
            undo=settings["undo"] or "free",
            outcomes=outcomes,
            clock=settings["clock"],
        )

    request = gettext("Enter the real dice or cards for the set-up.")
    try:
        match = retry_with_outcomes(new, answers, keyboard, request)
    except (Quit, KeyboardInterrupt):
        match = None
    if match is None:
        unfinished = gettext("The set-up is not finished, so no match is stored. To carry on:")
        flags = _settings_as_flags(settings, answers)
        print_resume_hint(keyboard.screen, unfinished, [game.id, *arguments], flags)
        raise Quit
    players = match.players
    seated = {player: made for player, made in zip(players, bots, strict=True) if made}
    for player, (_, kind) in zip(players, seats, strict=True):
        # A seat cannot hold a budget or a user's own bot, or any bot if the chance is manual.
        with suppress(NotFound, InvalidInput):
            if kind is not None:
                match.seat_bot(player, kind)
    record_bots(match, {player: made.name for player, made in seated.items()})
    return match, Seating(players, [p for p in players if p not in seated], seated)


def resume_match(name: str, arguments: Sequence[str]) -> tuple[Match, Seating]:
    match = readable_match(name)
    players = match.players
    seats: dict[str, str | None] = {}
    for typed, kind in map(parse_seat, arguments):
        if (player := find(typed, players)) is None:
            raise NotFound(unknown("player", typed, players))
        if player in seats:
            raise InvalidInput(
                gettext("The player {player} is given twice.", player=quoted(player))
            )
        seats[player] = kind
    # A finished match names any bot that played, and a stored name must never import a module.
    stored = {player: kind for player, kind in match.as_dict()["bots"].items() if kind in SEATABLE}
    seats = stored | seats
    made = zip(seats, _make_bots(seats.items(), None), strict=True)
    bots = {player: seated for player, seated in made if seated}
    people = [player for player in players if player not in bots]
    return match, Seating(players, [p for p in people if p in seats] or people, bots)


def _fill_with_bots(seats: list[Seat], counts: Sequence[int]) -> list[Seat]:
    """Add expert bots to `seats` until the game supports the number of players."""
    wanted = min((n for n in counts if n >= len(seats)), default=len(seats))
    taken = {fold(player).strip() for player, _ in seats}
    names = (name for n in count(1) if (name := f"bot{n if n > 1 else ''}") not in taken)
    return seats + [(name, "expert") for name in islice(names, wanted - len(seats))]


def _make_bots(seats: Iterable[Seat], seed: int | None) -> list[Bot | None]:
    kinds = [kind for _, kind in seats]
    allow_local_bots(filter(None, kinds))
    return [
        None if kind is None else bot(kind, None if seed is None else seed + number)
        for number, kind in enumerate(kinds)
    ]


def _settings_as_flags(settings: dict[str, Any], outcomes: list[str]) -> list[str]:
    given = {
        "--seed": settings["seed"],
        "--edition": settings["edition"] and Path(settings["edition"]).absolute(),
        "--undo": settings["undo"],
        "--clock": settings["clock"],
        "--outcomes": ",".join(outcomes) or None,
    }
    flags = [f"{flag}={value}" for flag, value in given.items() if value is not None]
    return [word for option in settings["options"] for word in ("-o", option)] + flags
