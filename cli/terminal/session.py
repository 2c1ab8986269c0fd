"""The main loop of `ludocore play`: ask whoever must act, until the match ends or they quit."""

import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ... import Conflict, IllegalMove, LudocoreError, Match, NotAllowed
from ...api.lineups import record_bots
from ...engine.matching import find, fold, near_match
from ...engine.notation import masked, split_outcomes
from ...engine.phrases import listed, one_of, quoted
from ...engine.translation import gettext, ngettext
from ...matches.diagnosis import ImpossibleHistory
from ..status import format_time, out_of_time
from .colours import Palette
from .keyboard import KEY_RELEASE_SECONDS, POLL_SECONDS, Keyboard, MatchChanged, Question, Quit
from .keywords import keyword
from .meta_commands import MetaCommands
from .move_list import MoveList
from .narrator import Narrator
from .outcome_prompts import retry_with_outcomes
from .resume_hint import print_resume_hint
from .screen import Screen
from .seating import Seating

Json = dict[str, Any]


@dataclass
class _PersonState:
    """What the session remembers about one person. Shared state could reveal their hand."""

    explained: set[str] = field(default_factory=set)
    """The kinds of move that have been explained to them."""
    declined_moves: dict[str, str] = field(default_factory=dict)
    """The out-of-turn moves that they have declined since they last typed a line."""
    awaited: str | None = None
    """The remote players named in the last "Waiting for" message that they were shown."""
    request: str | None = None
    """The id of the request to undo or redo that they have been shown and not answered."""


class Session:
    def __init__(self, match: Match, seating: Seating, screen: Screen, keyboard: Keyboard) -> None:
        self._match, self._seating, self._screen, self._keyboard = match, seating, screen, keyboard
        self._narrator = Narrator(match, seating.people, keyboard)
        self._people: dict[str, _PersonState] = defaultdict(_PersonState)
        self._bots_held = self._bots_have_begun = False
        self._volunteer: str | None = None
        """The person who has taken the keyboard to move before their place in a round."""
        self._version = match.version
        self._request: Json | None = None
        screen.palette = Palette(seating.players)

    def run(self) -> None:
        screen, narrator, over = self._screen, self._narrator, False
        screen.say(gettext("Match {id}: {seating}.", id=self._match.id, seating=self._seating))
        if self._seating.people:
            screen.say(
                gettext("Type a move, or help. Every move is stored, so quit whenever you like."),
                "",
            )
        try:
            with suppress(Quit, KeyboardInterrupt):
                while not (facts := self._match.as_dict())["over"]:
                    with suppress(MatchChanged):
                        self._step(facts)
                over = True
                narrator.show_new_entries()
                narrator.show_board(set())
        finally:
            if not over:
                narrator.hide_secrets()
                screen.say("")
                stored = gettext("The match is stored. To resume it:")
                print_resume_hint(screen, stored, [self._match.id, *self._seating.arguments()])

    def _step(self, facts: Json) -> None:
        narrator, seating, request = self._narrator, self._seating, facts["pending_undo"]
        seating.follow(facts["bots"])
        if out_of_time(facts) or set(facts["to_act"]) & set(facts["resigned"]) & set(facts["bots"]):
            self._let_the_match_catch_up(facts)
            return
        if self._request and not request and self._request["version"] == facts["version"]:
            is_undo = self._request["action"] == "undo"
            self._screen.say(
                gettext("The request to undo is dropped.")
                if is_undo
                else gettext("The request to redo is dropped.")
            )
        self._request = request
        people, bots = self._to_act_here(facts)
        self._hold_bots_after_undo(facts["version"], bool(bots))
        waiting = request["waiting"] if request else []
        if agreeable := [player for player in waiting if player in seating.bots]:
            with suppress(Conflict):
                self._match.answer_undo(agreeable[0], True, request=request["id"])
            return
        # The bots' moves in a round are told together, when a person is asked for theirs.
        if not (people and (narrator.viewer is None or (bots and self._bots_have_begun))):
            narrator.show_new_entries()
        self._bots_have_begun = bool(people and bots)
        if asked := [player for player in waiting if player in seating.people]:
            self._prompt_person(asked[0], facts)
        elif bots and not (seating.people and self._bots_must_wait(facts)):
            self._play_bot_move(bots[0], facts["version"])
        elif seating.people:
            self._prompt_person(
                people[0] if people else narrator.viewer or seating.people[0], facts
            )
        else:
            time.sleep(POLL_SECONDS)  # A bot's seat has been handed back to a player elsewhere.

    def _to_act_here(self, facts: Json) -> tuple[list[str], list[str]]:
        """Return the people and the bots whom the game is waiting for, in the order to ask them."""
        people = [player for player in facts["to_act"] if player in self._seating.people]
        if self._volunteer not in people:
            self._volunteer = None
        people.sort(key=lambda person: person != self._volunteer)
        return people, [player for player in facts["to_act"] if player in self._seating.bots]

    def _let_the_match_catch_up(self, facts: Json) -> None:
        """Have the match record any timeout that is due, and play its resigned seats.

        Every command does both, even if it is refused. This one always is, as no version is 0.
        """
        with suppress(Conflict, IllegalMove):
            self._match.play("", expected_version=0)
        if self._match.version == facts["version"] and not out_of_time(facts):
            raise NotAllowed(
                gettext("The match cannot go on, because no bot can play its resigned seat.")
            )

    def _is_out_of_time(self, facts: Json) -> bool:
        """Whether the time of a player in `facts` has run out since."""
        return bool(facts["clock"] and out_of_time(facts | {"clocks": self._match.clocks}))

    def _hold_bots_after_undo(self, version: int, a_bot_is_to_act: bool) -> None:
        """Pause the bots after a person's undo or redo, since a new move would prevent a redo."""
        if version > self._version and self._keyboard.interactive and a_bot_is_to_act:
            last = self._match.log(after=version - 1)[0]
            if last["type"] in ("undone", "redone"):
                self._bots_held = last["player"] in self._seating.people
        self._version = version

    def _bots_must_wait(self, facts: Json) -> bool:
        """Whether the bots must wait for a request, a possible redo, or a move out of turn.

        Only the viewer is offered a move out of turn. Prompting another person would reveal that
        they hold such a move. Bots do not wait for the people who act in the same round.
        """
        viewer = self._narrator.viewer
        if self._request or self._bots_held:
            return True
        if viewer in facts["resigned"] or set(facts["to_act"]) & set(self._seating.people):
            return False
        if viewer is None or not self._keyboard.interactive or not self._match.legal_moves(viewer):
            return False
        declined = self._people[viewer].declined_moves
        return not MoveList(self._match, viewer).labels.items() <= declined.items()

    def _play_bot_move(self, player: str, version: int) -> None:
        try:
            with self._screen.status_line(gettext("{player} is thinking...", player=player)):
                move = self._seating.bots[player].choose(self._match, player)
            request = gettext(
                "Enter the real dice or cards for {player}'s {move}.",
                player=player,
                move=masked(move),
            )
            made = self._play(str(move), request, player, version)
            self._bots_held = not made
        except (Conflict, IllegalMove):
            if self._match.version == version:
                raise

    def _prompt_person(self, person: str, facts: Json, line: str = "") -> None:
        """Handle a person's input, starting with `line`, until the match changes or they pass."""
        match, seating, screen, narrator = self._match, self._seating, self._screen, self._narrator

        def stale() -> bool:
            now = match.version, match.pending_undo
            return now != (facts["version"], facts["pending_undo"]) or self._is_out_of_time(facts)

        def stale_or_reseated() -> bool:
            return stale() or match.as_dict()["bots"] != facts["bots"]

        state = self._people[person]
        if person != narrator.viewer:
            state.awaited = None
        narrator.hand_over_to(person, lambda: self._is_out_of_time(facts))
        if stale():
            return
        narrator.show_new_entries()
        move_list = MoveList(match, person)
        commands = MetaCommands(
            match, facts["version"], person, seating, move_list, narrator, self._keyboard
        )
        request, (people, bots) = facts["pending_undo"], self._to_act_here(facts)
        asked = request is not None and person in request["waiting"]
        may_pass = bool(people or (bots and not request))
        idle = not (asked or may_pass)
        if not line:
            self._show_situation(commands, facts, asked, idle)
        if facts["secret_revealed"]:
            narrator.warn_of_revealed_secret()
        question = self._question(commands, facts, stale_or_reseated if idle else stale, idle)
        while True:
            narrator.mark_as_read()
            line, given = line or self._keyboard.read(question), bool(line)
            if not line and person not in people and may_pass and not asked:
                state.declined_moves, self._bots_held = move_list.labels, False
                return
            try:
                if line and self._handle_line(line, commands, facts):
                    return
            except ImpossibleHistory:
                raise
            except LudocoreError as refusal:
                screen.print_error(str(refusal))
            if stale() or (given and not self._keyboard.interactive):
                return
            line = ""

    def _show_situation(self, commands: MetaCommands, facts: Json, asked: bool, idle: bool) -> None:
        screen, move_list, state = self._screen, commands.move_list, self._people[commands.person]
        request, to_act = facts["pending_undo"], facts["to_act"]
        shown, state.request = state.request, request and request["id"]
        if request:
            screen.say(_describe_request(facts, commands.person, asked))
            if shown not in (None, request["id"]):
                # A half-typed answer was meant for the previous request.
                self._keyboard.forget_draft(commands.person)
                self._keyboard.discard_pending(KEY_RELEASE_SECONDS)
            return
        others, out_of_turn = listed(to_act), commands.person not in to_act
        awaited, state.awaited = state.awaited, others if idle else None
        if awaited == others and not move_list.labels:
            return
        self._narrator.show_board(move_list.words_to_highlight())
        if move_list.labels:
            if out_of_turn:
                screen.say(gettext("Out of turn, you may:"))
            move_list.show_summary(screen, state.explained)
        if idle:
            screen.say(
                ngettext(
                    "Waiting for {players}, who plays from elsewhere.",
                    "Waiting for {players}, who play from elsewhere.",
                    len(to_act),
                    players=others,
                )
            )
        elif out_of_turn:
            screen.say(gettext("Press Enter to let {others} go on.", others=others))

    def _question(
        self, commands: MetaCommands, facts: Json, stale: Callable[[], bool], idle: bool
    ) -> Question:
        move_list, person = commands.move_list, commands.person
        meta_commands = commands.names()

        def next_words(typed: list[str]) -> dict[str, str]:
            return move_list.next_words(typed) | ({} if typed else meta_commands)

        def advice(line: str) -> str:
            usual = "  |  ".join([gettext("Tab completes"), "  ".join(meta_commands)])
            text = move_list.advice(line) or usual
            clocks = self._match.clocks if facts["clock"] else None
            left = clocks and gettext("{time} left", time=format_time(clocks[person]))
            return f"{left}  |  {text}" if left else text

        return Question(person, person, next_words, advice, stale, idle, bool(facts["clock"]))

    def _handle_line(self, line: str, commands: MetaCommands, facts: Json) -> bool:
        """Act on one line of input. Return True if it passed the keyboard to another person."""
        person, version = commands.person, facts["version"]
        self._people[person].declined_moves = {}
        name, colon, rest = line.partition(":")
        if colon and (named := find(name, self._seating.players)):
            if named not in self._seating.people:
                raise NotAllowed(gettext("{named} does not play at this keyboard.", named=named))
            self._volunteer = named if self._keyboard.interactive else None
            self._prompt_person(named, facts, rest.strip())
            return True
        if (request := facts["pending_undo"]) and keyword(line) in ("yes", "no"):
            agree = keyword(line) == "yes"
            self._match.answer_undo(person, agree, request=request["id"], expected_version=version)
            self._people[person].request = None
        elif not commands.run(line):
            move, verb = commands.move_list.resolve_number(line), fold(line).split()[0]
            if (
                move == line
                and "[" not in verb
                and not commands.move_list.has_verb(verb, foreign=True)
            ):
                known = [*commands.move_list.next_words([]), *commands.names()]
                raise IllegalMove(_unknown_word(verb, known))
            prompt = gettext("Enter the real dice or cards for {move}.", move=move)
            if self._play(move, prompt, person, version):
                self._bots_held = False
        return False

    def _play(self, text: str, request: str, player: str, version: int) -> bool:
        """Make a move, prompting for any missing outcomes. Return False if the person cancels."""
        move, answers = split_outcomes(text)

        def attempt(outcomes: list[str]) -> object:
            return self._match.play(
                move, player=player, outcomes=outcomes, expected_version=version
            )

        def secrets() -> bool:
            return self._narrator.has_secrets(self._seating.players)

        if retry_with_outcomes(attempt, answers, self._keyboard, request, secrets) is None:
            return False
        mover = self._seating.bots.get(player)
        record_bots(self._match, {player: mover.name if mover else None})
        return True


def _unknown_word(word: str, known: list[str]) -> str:
    if near := near_match(word, known):
        return gettext(
            'No move or command {word}. Did you mean "{near}"?', word=quoted(word), near=near
        )
    return gettext(
        "No move or command {word}. Choose from {choices}.",
        word=quoted(word),
        choices=one_of(known),
    )


def _describe_request(facts: Json, person: str, asked: bool) -> str:
    request = facts["pending_undo"]
    count = abs(facts["ply"] - request["to_ply"])
    names = {"player": request["player"], "others": listed(request["waiting"])}
    if asked and request["action"] == "undo":
        wish = ngettext(
            "{player} asks to undo {n} move.", "{player} asks to undo {n} moves.", count, **names
        )
    elif asked:
        wish = ngettext(
            "{player} asks to redo {n} move.", "{player} asks to redo {n} moves.", count, **names
        )
    elif request["action"] == "undo":
        wish = ngettext(
            "{player} asks to undo {n} move, and waits for {others}.",
            "{player} asks to undo {n} moves, and waits for {others}.",
            count,
            **names,
        )
    else:
        wish = ngettext(
            "{player} asks to redo {n} move, and waits for {others}.",
            "{player} asks to redo {n} moves, and waits for {others}.",
            count,
            **names,
        )
    if asked:
        return " ".join([wish, gettext("{person}, do you agree? Type yes or no.", person=person)])
    return " ".join([wish, gettext("To call it off, type no.")])
