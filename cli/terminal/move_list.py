"""One person's legal moves, shown as a numbered list, as completions and as a line of help."""

from collections import defaultdict
from collections.abc import Collection
from itertools import count

from ... import InvalidInput, Match
from ...engine.aliases import is_verb
from ...engine.matching import fold, loose
from ...engine.phrases import listed
from ...engine.translation import gettext, ngettext
from ...loading.game_help import manual
from ...loading.registry import find_game
from .screen import Screen

_MOST_SHOWN = 8
_MOST_SHOWN_IN_COLUMNS = 16
"""Moves without labels share lines, so there is room for a whole hand of cards."""
_WIDEST_LIST = 100


class MoveList:
    def __init__(self, match: Match, person: str) -> None:
        game = find_game(match.game)
        self.manual = manual(game)
        self.labels: dict[str, str] = {
            offer["move"]: "" if offer["label"] == offer["move"] else offer["label"]
            for offer in match.offers(person)
        }
        """Maps each legal move to its label, or to "" if the label only repeats the notation."""
        self.forms: dict[str, list[tuple[str, str]]] = defaultdict(list)
        """Maps the first word of a move to its notations, each with its line of help."""
        for form in self.manual["notation"]:
            self.forms[_verb(form["move"])].append((form["translated"], form["help"]))
        self._verbs = {
            loose(_verb(usage)): verb for verb, forms in self.forms.items() for usage, _ in forms
        }
        """Maps the first word of each move in the current language to the printed one."""
        self._game, self._is_a_menu = game, game.menu
        self._numbered = False

    def has_verb(self, word: str, *, foreign: bool) -> bool:
        """Whether a move starts with this word: in this language, or with `foreign` in any."""
        known = fold(word) in self.forms or loose(word) in self._verbs
        return known or (foreign and is_verb(self._game, word))

    def _printed(self, line: str) -> str:
        """Return a folded line with the printed verb in place of a translated one."""
        verb, _, rest = " ".join(fold(line).split()).partition(" ")
        return f"{self._verbs.get(loose(verb), verb)} {rest}".strip()

    def words_to_highlight(self) -> set[str]:
        """Return the arguments of the legal moves, such as `b4`, except purely alphabetic words."""
        words = {word for move in self.labels for word in move.split()[1:]}
        return {word for word in words if not word.isalpha()}

    def show_summary(self, screen: Screen, explained: set[str]) -> None:
        """List the legal moves if there are few, and otherwise show one example of each kind.

        Kinds of move that are not yet in `explained` are explained first, and added to that set.
        """
        examples = {_verb(move): move for move in reversed(self.labels)}
        verbs = list(dict.fromkeys(map(_verb, self.labels)))
        few = len(self.labels) <= (
            _MOST_SHOWN if any(self.labels.values()) else _MOST_SHOWN_IN_COLUMNS
        )
        if not (few and all(self.labels.values())):
            new = [verb for verb in verbs if verb not in explained]
            screen.table([form for verb in new for form in self.forms[verb] if form[1] or not few])
            explained.update(new)
        if few:
            self.show(screen, [])
        else:
            such = listed((examples[verb] for verb in verbs), "or")
            total = len(self.labels)
            if self._is_a_menu:
                screen.say(
                    ngettext(
                        "{n} suggested move, such as {examples}.",
                        "{n} suggested moves, such as {examples}.",
                        total,
                        examples=such,
                    )
                )
            else:
                screen.say(
                    ngettext(
                        "{n} legal move, such as {examples}.",
                        "{n} legal moves, such as {examples}.",
                        total,
                        examples=such,
                    )
                )

    def show(self, screen: Screen, start: list[str]) -> None:
        """List the moves that begin with `start`, numbered as they are in the full list."""
        begun = self._printed(" ".join(start))
        numbered = _numbered(self.labels)
        digits = max(map(len, numbered), default=0)
        rows = [
            (f"{number:>{digits}}) {move}", self.labels[move])
            for number, move in numbered.items()
            if fold(move).startswith(begun)
        ]
        if rows and not any(self.labels.values()):
            cell = max(len(move) for move, _ in rows) + 3
            across = max(1, (min(screen.size.columns, _WIDEST_LIST) - 2) // cell)
            lines = (rows[first : first + across] for first in range(0, len(rows), across))
            rows = [("".join(move.ljust(cell) for move, _ in line).rstrip(), "") for line in lines]
        screen.table(rows)
        if not rows:
            screen.say(
                gettext("No legal move starts like that.")
                if self.labels
                else gettext("You have no move.")
            )
        elif self._is_a_menu:
            screen.say(gettext("These are suggestions: you can type any other legal move too."))
        self._numbered = True

    def resolve_number(self, line: str) -> str:
        """Return the move that is listed under the number `line`. Other input is unchanged."""
        if not line.isdecimal() or line in self.forms:
            return line
        numbered = _numbered(self.labels)
        if not self._numbered or line not in numbered:
            raise InvalidInput(
                gettext("No move is listed with that number. Type moves to see the list.")
            )
        return numbered[line]

    def next_words(self, typed: list[str]) -> dict[str, str]:
        following: dict[str, list[str]] = defaultdict(list)
        typed = self._printed(" ".join(typed)).split()
        for move in self.labels:
            words = move.split()
            if len(words) > len(typed) and fold(move).split()[: len(typed)] == typed:
                following[words[len(typed)]].append(move)
        if self._is_a_menu and self.labels and not typed:
            following |= {verb: [] for verb in self.forms if verb not in following}
        return {
            word if typed else _verb(self.forms[fold(word)][0][0]): self._remark(
                word, moves, bool(typed)
            )
            for word, moves in following.items()
        }

    def advice(self, line: str) -> str | None:
        """Return the label of a complete move, or else the notation for the line's first word."""
        move = self._printed(line)
        forms = self.forms.get(_verb(move), [])
        if len(forms) > 1:
            return self.labels.get(move) or "  |  ".join(usage for usage, _ in forms)
        return self.labels.get(move) or next((f"{usage}: {text}" for usage, text in forms), None)

    def _remark(self, word: str, moves: list[str], begun: bool) -> str:
        if len(moves) == 1 and self.labels[moves[0]]:
            return self.labels[moves[0]]
        forms = [] if begun else self.forms[fold(word)]
        return forms[0][1] if len(forms) == 1 else ""


def _numbered(moves: Collection[str]) -> dict[str, str]:
    """Number the moves for a list.

    A person who types 7 means `lay 7` and not the seventh move. So a move whose only argument is a
    number is listed under that number, unless two such moves have the same number.
    """
    own = {move: rest for move in moves if (rest := move.partition(" ")[2]).isdecimal()}
    if len(taken := set(own.values())) < len(own):
        own, taken = {}, set()
    free = (number for number in map(str, count(1)) if number not in taken)
    return {own.get(move) or next(free): move for move in moves}


def _verb(line: str) -> str:
    return next(iter(fold(line).split()), "")
