"""Asking for the dice and cards of a match whose chance is manual."""

from collections.abc import Callable
from typing import TypeVar

from ... import LudocoreError, OutcomeNeeded
from ...engine.matching import find, fold, loose
from ...engine.phrases import listed, quoted
from ...engine.translation import current_language, gettext
from .keyboard import Keyboard, Question, Quit
from .keywords import keyword

T = TypeVar("T")

_MOST_LISTED = 40


def retry_with_outcomes(
    attempt: Callable[[list[str]], T],
    answers: list[str],
    keyboard: Keyboard,
    request: str,
    secrets: Callable[[], bool] = lambda: False,
) -> T | None:
    """Call `attempt(answers)` until it succeeds, prompting for each outcome that is missing.

    `request` is the sentence that comes before the first prompt. Returns the result of `attempt`,
    or `None` if the person cancels. If `secrets()` is true, the cards left in a pile are listed
    only if the person asks, because they reveal what the others hold.
    """
    screen, accepted, asked = keyboard.screen, len(answers), False
    starts: list[int] = []
    while True:
        try:
            return attempt(answers)
        except OutcomeNeeded as needed:
            accepted = len(answers)
            if not asked:
                advice = gettext("Type back to change your last answer, or cancel.")
                screen.say(f"{request} {advice}")
            discreet = not all(isinstance(c, int) for c in needed.choices) and secrets()
            words = _ask(needed, keyboard, discreet)
            if words is None:
                return None
            if words:
                starts.append(len(answers))
                answers += words
            elif starts:
                del answers[starts.pop() :]
            asked = True
        except LudocoreError as refusal:
            if refusal.code != "impossible_outcome" or not asked:
                raise
            wrong = quoted(" ".join(answers[accepted:]))
            reason = (
                gettext("It cannot be {wrong}. Type ? for the choices.", wrong=wrong)
                if discreet
                else str(refusal)
            )
            screen.print_error(reason)
            del answers[accepted:]
            starts = [start for start in starts if start < accepted]


def _ask(needed: OutcomeNeeded, keyboard: Keyboard, discreet: bool) -> list[str] | None:
    """Return the words of the answer, an empty list to go back, or `None` to cancel."""
    choices = [str(choice) for choice in needed.choices]
    labels = dict(zip(choices, needed.labels, strict=True))
    if len(choices) > 2 and choices == [str(n + 1) for n in range(len(choices))]:
        spelt = gettext("1 to {last}", last=len(choices))
    else:
        spelt = listed(
            (id if id == name else f"{id} = {name}" for id, name in labels.items()), "or"
        )
    shown = gettext("? lists them") if discreet or len(choices) > _MOST_LISTED else spelt
    keyboard.screen.say(f"{needed.question} ({shown})")
    offered = {} if discreet else {id: "" if id == name else name for id, name in labels.items()}
    prompt = needed.purpose if current_language() == "en" else gettext("answer")
    while True:
        line = keyboard.read(Question(prompt, next_words=lambda _: offered))
        named = [id for id, name in labels.items() if loose(name) == loose(line)]
        if find(line, choices) is None and len(named) == 1:
            return named
        said = None if line in choices else "undo" if fold(line) == "cancel" else keyword(line)
        if said == "quit":
            raise Quit
        if said in ("undo", "back"):
            return None if said == "undo" else []
        if said == "help":
            keyboard.screen.say(
                gettext("It can be {choices}. Or type back, cancel or quit.", choices=spelt)
            )
        elif words := line.strip("[]").replace(",", " ").split():
            return words
