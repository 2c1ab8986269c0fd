"""The questions that a person at a real table is asked when an outcome must be supplied."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

from ludocore.engine.catalogues import Catalogue
from ludocore.engine.errors import OutcomeNeeded
from ludocore.engine.events import Event
from ludocore.engine.matching import fold
from ludocore.engine.naming import Wording
from ludocore.engine.outcomes import Outcome
from ludocore.engine.phrases import listed, one_of
from ludocore.engine.secrecy import EVERYONE, Audience
from ludocore.engine.state import State
from ludocore.engine.translation import gettext, translated_noun


class Asking(AbstractContextManager[None]):
    """The block that `Turn.asking` opens."""

    def __init__(
        self,
        catalogue: Catalogue,
        question: str,
        facts: Mapping[str, object],
        events: list[Event[Any]],
    ) -> None:
        self._catalogue, self._question, self._facts = catalogue, question, facts
        self._events, self._first = events, len(events)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, OutcomeNeeded) and not error._has_own_question:
            earlier = (e.picks for e in self._events[self._first :] if isinstance(e, Outcome))
            at, question = sum(earlier) + error._ahead, self._catalogue.gettext(self._question)
            facts = {
                name: fact.start + at * fact.step if isinstance(fact, range) else fact
                for name, fact in self._facts.items()
            }
            error.question = self._catalogue.fill(question, facts) if facts else question
            error._has_own_question = True


def outcome_needed(
    game: Any,
    state: State,
    purpose: str,
    choices: Sequence[str | int],
    seen_by: Audience,
    ahead: int,
) -> OutcomeNeeded:
    """Build the error for a roll or a draw that was not supplied.

    `ahead` counts the outcomes that were picked before it but are not yet in an event.
    """
    noun = translated_noun(purpose, type(game).__module__)
    names = Wording(game, state).spellings(purpose, choices).items()
    shown = (name if fold(name) == fold(str(id)) else f"{name} ({id})" for id, name in names)
    message = gettext(
        "Chance is manual, so supply the {purpose}: {choices}.",
        purpose=noun,
        choices=one_of(shown),
    )
    error = OutcomeNeeded(message, purpose, choices, seen_by=seen_by)
    if seen_by is EVERYONE:
        error.question = gettext("What was the {purpose}?", purpose=noun)
    elif seen_by:
        error.question = gettext(
            "What was the {purpose} for {players}?", purpose=noun, players=listed(seen_by)
        )
    else:
        error.question = gettext("What was the {purpose} that stays face down?", purpose=noun)
    error._game, error._state, error._ahead = game, state, ahead
    return error


def results_needed(
    game: Any, state: State, purpose: str, choices: Sequence[str], manual: bool
) -> OutcomeNeeded:
    """Build the error for an experiment that was neither supplied nor can be run."""
    facts = {"purpose": translated_noun(purpose, type(game).__module__), "choices": one_of(choices)}
    if manual:
        message = gettext("Chance is manual, so supply each {purpose}: {choices}.", **facts)
    else:
        message = gettext(
            "No simulator is installed, so supply each {purpose}: {choices}.", **facts
        )
    error = OutcomeNeeded(message, purpose, choices, several=True)
    error.question = gettext("What was each {purpose}?", **facts)
    error._game, error._state = game, state
    return error
