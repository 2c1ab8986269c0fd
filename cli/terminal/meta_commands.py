"""What a person can type that is not a move: `help`, `undo`, `quit` and the rest."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ... import InvalidInput, Match, bot
from ...engine.matching import fold
from ...engine.phrases import quoted
from ...engine.translation import gettext, ngettext
from .keyboard import Keyboard, Question, Quit
from .keywords import keyword
from .move_list import MoveList
from .narrator import Narrator, format_entry
from .plies import moves_to_redo, plies_made_by
from .screen import Screen
from .seating import Seating

_LOG_LENGTH = 20
_CODE_OR_SOFT_BREAK = re.compile(r"(?ms)(^```.*?^```$)|(?<=\S)\n *(?![-*#|>] |\d+\. |#|```)(?=\S)")

_TAKES_WORDS = ("help", "moves", "hint", "undo", "log")


def command_help() -> dict[str, tuple[str, str]]:
    """Return how to type each command and what it does, in the current language."""
    return {
        "help": (gettext("help"), gettext("Show this help.")),
        "moves": (
            gettext("moves [WORD...]"),
            gettext(
                "List the legal moves, or only those starting with WORD. Type a number to play one."
            ),
        ),
        "hint": (
            gettext("hint [BOT]"),
            gettext("Ask a bot to suggest a move. It sees only what you see."),
        ),
        "undo": (
            gettext("undo [N|turn]"),
            gettext(
                "Take back the last move typed here (or N moves, or your turn) and all later moves."
            ),
        ),
        "redo": (gettext("redo"), gettext("Restore the moves that the last undo took back.")),
        "log": (
            gettext("log [N|all]"),
            gettext("Show the last 20 entries of the history, or the last N, or all."),
        ),
        "board": (gettext("board"), gettext("Show the board again.")),
        "rules": (gettext("rules"), gettext("Show the rules of the game.")),
        "resign": (
            gettext("resign"),
            gettext("Concede the match. If several others are left, a bot takes your seat."),
        ),
        "quit": (
            gettext("quit"),
            gettext("Leave the match. It is stored, so you can resume it later."),
        ),
    }


@dataclass(frozen=True)
class MetaCommands:
    """Runs the commands that one person types at one version of the match."""

    match: Match
    version: int
    person: str
    seating: Seating
    move_list: MoveList
    narrator: Narrator
    keyboard: Keyboard

    @property
    def screen(self) -> Screen:
        return self.keyboard.screen

    def usages(self) -> dict[str, str]:
        """Return the help of each command by its usage, with a slash if a move has that name."""
        return {
            "/" * self.move_list.has_verb(usage.split()[0], foreign=False) + usage: text
            for usage, text in command_help().values()
        }

    def names(self) -> dict[str, str]:
        """Return the help of each command by the word that runs it."""
        return {usage.split()[0]: text for usage, text in self.usages().items()}

    def run(self, line: str) -> bool:
        """Run the line if it is a command. Return False if it is not, since it may be a move."""
        first, *rest = line.split()
        if self.move_list.has_verb(first, foreign=False):
            return False
        if (word := keyword(fold(first).removeprefix("/"))) not in command_help():
            return False
        if rest and word not in _TAKES_WORDS:
            raise InvalidInput(gettext("Type {command} alone.", command=fold(first)))
        handler: Callable[[list[str]], None] = getattr(self, f"_{word}")
        handler(rest)
        return True

    def _help(self, _: list[str]) -> None:
        screen, title = self.screen, self.move_list.manual["title"]
        screen.say(gettext("The moves of {title}:", title=title))
        screen.table([form for forms in self.move_list.forms.values() for form in forms])
        screen.say(gettext("Commands that you can type at any time:"))
        rows = list(self.usages().items())
        if len(self.seating.people) > 1:
            rows.append(
                (
                    gettext("NAME: [MOVE]"),
                    gettext("Pass the keyboard to NAME, to move out of turn or first in a round."),
                )
            )
        screen.table(rows)

    def _moves(self, words: list[str]) -> None:
        self.move_list.show(self.screen, words)

    def _hint(self, words: list[str]) -> None:
        adviser = bot(" ".join(words) or "expert")
        if self.person not in self.match.to_act:
            raise InvalidInput(gettext("You can ask for a hint only on your own turn."))
        with self.screen.status_line(gettext("Thinking...")):
            move = str(self.match.hint(self.person, bot=adviser)[0].move)
        label = self.move_list.labels.get(move)
        move += f"  ({label})" if label else ""
        self.screen.say(gettext("The {bot} bot would play: {move}", bot=adviser.name, move=move))

    def _undo(self, words: list[str]) -> None:
        match, person, version = self.match, self.person, self.version
        if keyword(" ".join(words)) == "turn":
            match.undo(turn=True, player=person, expected_version=version)
            return
        n = _parse_count(words, 1, "turn")
        ours = plies_made_by(match.log(), self.seating.people, self._has_stand_ins())
        if not ours:
            raise InvalidInput(gettext("You have no move to take back."))
        if len(ours) < n:
            raise InvalidInput(
                ngettext(
                    "You have only {n} move to take back.",
                    "You have only {n} moves to take back.",
                    len(ours),
                )
            )
        match.undo(to_ply=ours[-n] - 1, player=person, expected_version=version)

    def _redo(self, _: list[str]) -> None:
        n = moves_to_redo(self.match.log(), self._has_stand_ins())
        self.match.redo(n, player=self.person, expected_version=self.version)

    def _log(self, words: list[str]) -> None:
        log = self.match.log(self.person)
        if keyword(" ".join(words)) != "all":
            log = log[-_parse_count(words, _LOG_LENGTH, "all") :]
        self.screen.say(*(f"{entry['ply']:>4}  {format_entry(entry)}" for entry in log), hang=8)

    def _board(self, _: list[str]) -> None:
        self.narrator.show_board(self.move_list.words_to_highlight())

    def _rules(self, _: list[str]) -> None:
        # Join each paragraph's lines, so that it can be wrapped to the width of this screen.
        # A block of code keeps its lines.
        rules = _CODE_OR_SOFT_BREAK.sub(
            lambda found: found[1] or " ", self.move_list.manual["rules"]
        )
        for line in rules.splitlines() or [gettext("This game comes with no rules to read.")]:
            self.screen.say(line, hang=2 * line.startswith("- "))

    def _resign(self, _: list[str]) -> None:
        if self.keyboard.interactive:
            question = Question(
                gettext("{person}, do you want to resign? Type yes or no", person=self.person)
            )
            if keyword(self.keyboard.read(question)) != "yes":
                self.screen.say(gettext("You play on."))
                return
        self.match.resign(self.person)

    def _quit(self, _: list[str]) -> None:
        raise Quit

    def _has_stand_ins(self) -> bool:
        """Whether a bot plays a resigned seat. It cannot if somebody must roll real dice."""
        return bool(self.match.log()[0]["options"].get("chance") != "manual")


def _parse_count(words: list[str], default: int, otherwise: str) -> int:
    text = " ".join(words)
    if text and not re.fullmatch(r"[1-9][0-9]{0,8}", text):
        raise InvalidInput(
            gettext(
                'Give a number from 1 up or "{word}", not {text}.',
                word=gettext(otherwise),
                text=quoted(text),
            )
        )
    return int(text or default)
