"""Playing a script."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ludocore.engine.errors import IllegalMove, InvalidInput, LudocoreError, NotAllowed
from ludocore.engine.game import Game
from ludocore.engine.matching import find, fold, unknown
from ludocore.engine.notation import SCRIPT_WORDS, split_outcomes
from ludocore.engine.phrases import listed, quoted
from ludocore.engine.position import Position
from ludocore.engine.translation import gettext
from ludocore.loading.parsing import parse_json
from ludocore.loading.setups import make_setup
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.commands import Commands, too_late
from ludocore.records.script.expectations import check_expectation
from ludocore.records.script.parser import ADJUDICATE, RESIGN, TIMEOUT, Header, Line, Script

_UNDO = re.compile(r"undo(?: (?P<n>\d{1,9}))?(?P<turn> turns?)?|undo to (?P<to>\d{1,9})")
_REDO = re.compile(r"redo(?: (?P<n>\d{1,9}))?")
_ANSWER = re.compile(r"(?:undo|redo) (?:agree|refuse)")
_FORMS = {
    "undo": '"undo", "undo N", "undo turn", "undo to PLY", "undo agree" or "undo refuse"',
    "redo": '"redo", "redo N", "redo agree" or "redo refuse"',
    "abandon": '"abandon" alone, with no name',
    RESIGN: f'"PLAYER: {RESIGN}"',
    TIMEOUT: f'"PLAYER: {TIMEOUT}"',
    ADJUDICATE: f'the winners and then the reason in quotes, as in: {ADJUDICATE} ana "bo cheated"',
}


def run_script(script: Script, find_game: Callable[[str], Game[Any]]) -> MatchAggregate:
    """Play a script as a new match, and return the match unsaved."""
    header = script.header()
    with _located(script.name):
        game = find_game(header.game)
        setup = make_setup(game, header.players, header.options, script.edition(header))
        match = MatchAggregate.start(
            game,
            setup,
            seed=header.seed,
            undo=header.undo,
            outcomes=header.outcomes,
            clock=header.clock,
        )
    _run_lines(script, Commands(match, time=match.started.time))
    return match


def run_into(script: Script, match: MatchAggregate, late: Sequence[str] = ()) -> None:
    """Continue a match with a script. A header is optional, but must agree with the match.

    `late` names the players whose timeouts have just been stored. The script cannot know of them.
    """
    match.expect()
    commands = Commands(match)
    if late := late or commands.time_out():
        raise NotAllowed(f"{script.name}: {too_late(late)}", code="out_of_time")
    if script.has_header:
        header = script.header()
        theirs = [match.game.id, *match.started.players]
        if list(map(fold, [header.game, *header.players])) != list(map(fold, theirs)):
            raise InvalidInput(
                f"{script.name}: its header is not for this match, "
                f"which is a game of {theirs[0]} with {listed(theirs[1:])}."
            )
        if header != Header(header.game, header.players):
            raise InvalidInput(
                f"{script.name}: a match that has started cannot be set up again, "
                "so keep only the game and the players in the header."
            )
    _run_lines(script, commands)


def _run_lines(script: Script, commands: Commands) -> None:
    asked_at = 0
    for line in script.lines():
        asked_at = asked_at if commands.pending_undo else line.number
        with _located(gettext("{file}, line {line}", file=script.name, line=line.number)):
            _run_line(line, commands)
    if pending := commands.pending_undo:
        raise NotAllowed(
            f"{script.name}, line {asked_at}: this {pending.action} needs the consent of "
            f'{listed(pending.waiting)}; add "{pending.waiting[0]}: undo agree".'
        )


def _run_line(line: Line, commands: Commands) -> None:
    verb, rest = [*line.command.split(maxsplit=1), "", ""][:2]
    verb, player = fold(verb), line.player
    words = " ".join(fold(line.command[:100]).split()) if verb in _FORMS else ""
    if verb == "expect":
        check_expectation(rest, Position(commands.match.referee), player)
    elif (word := verb.partition("[")[0]) in (RESIGN, TIMEOUT, ADJUDICATE):
        if not _intervene(line, word, rest, commands):
            raise InvalidInput(f"Cannot read {quoted(line.command)}: write {_FORMS[word]}.")
    elif verb not in _FORMS:
        if pending := commands.pending_undo:
            raise NotAllowed(f"{pending.player}'s {pending.action} is waiting for an answer.")
        _play(line, word, commands)
    elif words == "abandon" and player is None:
        commands.abandon()
    elif _ANSWER.fullmatch(words):
        if player is None:
            raise InvalidInput(f'Say who answers: "PLAYER: {words}".')
        commands.answer_undo(player, words.endswith("agree"))
    elif found := _UNDO.fullmatch(words):
        to_ply = int(found["to"]) if found["to"] else None
        commands.undo(int(found["n"] or 1), to_ply, bool(found["turn"]), player)
    elif found := _REDO.fullmatch(words):
        commands.redo(int(found["n"] or 1), player)
    else:
        raise InvalidInput(f"Cannot read {quoted(line.command)}: write {_FORMS[verb]}.")


def _intervene(line: Line, verb: str, rest: str, commands: Commands) -> bool:
    """Run a resignation, a timeout or an adjudication. Returns False if the line is malformed."""
    if verb == ADJUDICATE:
        winners, quote, reason = rest.partition('"')
        try:
            text = parse_json(quote + reason)
        except ValueError:
            return False
        if line.player is None:
            commands.adjudicate(winners.replace(",", " ").split(), text)
        return line.player is None
    words, outcomes = split_outcomes(line.command)
    if fold(words).strip() != verb:
        return False
    if verb == TIMEOUT:
        commands.supply_timeout(line.player, outcomes)
    elif line.player is not None:
        commands.resign(line.player, outcomes=outcomes)
    return verb == TIMEOUT or line.player is not None


def _play(line: Line, verb: str, commands: Commands) -> None:
    match = commands.match
    try:
        commands.play(line.command, line.player, stand_in=True)
    except IllegalMove as refusal:
        # The game's error suggests only moves, but in a script the first word could also be a
        # player's name or a misspelt command.
        from ludocore.engine.aliases import is_verb, verbs

        if refusal.code == "unreadable_move" and not is_verb(match.game, verb):
            if line.player is None and (name := find(verb, match.started.players)):
                refusal.args = (f'Put a colon after the name: "{name}: ...".',)
            elif form := _FORMS.get(f"ludocore.{verb}"):
                refusal.args = (f"In a script, write {form}.",)
            else:
                later = [RESIGN, TIMEOUT, ADJUDICATE] if "." in verb else []
                refusal.args = (
                    unknown("move", verb, [*map(fold, verbs(match.game)), *SCRIPT_WORDS, *later]),
                )
        raise


@contextmanager
def _located(where: str) -> Iterator[None]:
    """Prefix any error's message with `where`. The error keeps its class and its code."""
    try:
        yield
    except LudocoreError as error:
        error.args = (f"{where}: {error}",)
        raise
