"""The events that record each die, draw, shuffle and experiment, and the sources of outcomes."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from ludocore.engine.errors import InvalidInput, LudocoreError
from ludocore.engine.events import Event
from ludocore.engine.experiments import NOTHING, Experiment
from ludocore.engine.matching import find
from ludocore.engine.phrases import as_text, one_of, quoted
from ludocore.engine.secrecy import Audience, Secret
from ludocore.engine.state import State
from ludocore.engine.translation import gettext, translated_noun

if TYPE_CHECKING:
    from ludocore.engine.naming import Wording

Value: TypeAlias = str | int

_MOST_WORDS_IN_A_NAME = 12


class Outcome(Event[State], kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base class of the events that record chance. They change only `outcomes_so_far`."""

    reveals = True

    purpose: str
    value: Any
    supplied: bool = False

    @property
    def values(self) -> tuple[Value, ...]:
        """The outcomes in this event, as a player would supply them. Empty if they are hidden."""
        return () if self.value is None else (self.value,)

    @property
    def picks(self) -> int:
        """How much this event adds to the count of outcomes for its purpose."""
        return len(self.values)

    def apply(self, state: State) -> None:
        so_far = state.outcomes_so_far
        so_far[self.purpose] = so_far.get(self.purpose, 0) + self.picks

    def __str__(self) -> str:
        noun = translated_noun(self.purpose, __name__)
        return Event.__str__(self if noun == self.purpose else replace(self, purpose=noun))


class DieRolled(Outcome, kw_only=True):
    says = "The {purpose} shows {value}."
    hints = "The {purpose} is rolled in secret."

    value: Secret[int]
    sides: int


class Drawn(Outcome, kw_only=True):
    says = "The {purpose} drawn is {value}."
    hints = "One {purpose} is drawn face down."

    value: Secret[Value]
    choices: tuple[Value, ...] | UnsetType = UNSET

    def seen_by(self, viewer: str | None) -> Self | None:
        # The cards left in a pile give away the earlier draws, so only an audit sees `choices`.
        return super(Drawn, replace(self, choices=UNSET)).seen_by(viewer)


class Shuffled(Outcome, kw_only=True):
    says = "The {purpose} pile is shuffled to {value}."
    hints = "The {purpose} pile is shuffled."

    value: Secret[tuple[Value, ...]]

    @property
    def values(self) -> tuple[Value, ...]:
        return self.value or ()


class WorkedOut(Outcome, kw_only=True):
    """The result of an experiment.

    Unless the result was supplied, `luck` is the number that the experiment was run with, and `by`
    names the apparatus and the platform.
    """

    value: tuple[str, ...]
    luck: int | None = None
    by: str | None = None

    @property
    def values(self) -> tuple[Value, ...]:
        return self.value or (NOTHING,)

    @property
    def picks(self) -> int:
        return 1

    def __str__(self) -> str:
        result = " ".join(map(str, self.values))
        if self.by:
            return gettext("{apparatus} says: {result}.", apparatus=self.by, result=result)
        return gettext("The table says: {result}.", result=result)


def outcomes_in(events: Iterable[Event[Any]]) -> list[Value]:
    """Return the outcomes that must be supplied to reproduce these events."""
    return [value for event in events if isinstance(event, Outcome) for value in event.values]


class OutcomeSource(ABC):
    """Decides the outcomes of one move, or of the set-up, in place of the match's secret.

    The engine asks for each outcome in the order in which the rules need them. Where a source
    returns `None`, the outcome comes from the secret, or `OutcomeNeeded` is raised if chance is
    manual. A source may raise to refuse the move, which then changes nothing.
    """

    @abstractmethod
    def take(self, purpose: str, choices: Sequence[Value], seen_by: Audience) -> Value | None:
        """Return the next die or card. It must be one of `choices`, a `range` for a die."""

    def result(self, experiment: Experiment) -> tuple[str, ...] | None:
        """Return the words that make up the result of an experiment."""
        return None

    def finish(self) -> None:
        """Called when the rules have run, so that a source can refuse unused outcomes."""
        return


class SuppliedOutcomes(OutcomeSource):
    """The outcomes that came with one command, used in order. A wrong one raises `refusal`."""

    def __init__(self, values: Iterable[Value], refusal: type[LudocoreError]) -> None:
        if isinstance(values, str | bytes) or not isinstance(values, Iterable):
            raise InvalidInput(f"The outcomes must be a list, not {quoted(values)}.")
        self._values = deque(values)
        self._refusal = refusal
        self.wording: Wording | None = None
        """Gives the names of the game's components, which are accepted in place of their ids."""
        self._last_result: Experiment | None = None

    def take(self, purpose: str, choices: Sequence[Value], seen_by: Audience) -> Value | None:
        if not self._values:
            return None
        word, self._last_result = self._values.popleft(), None
        value = find(as_text(word), choices)
        if value is None and self.wording is not None:
            value = self._named(self.wording, purpose, word, choices)
        if value is not None:
            return value
        if (wording := self.wording) is None:
            raise self._impossible(purpose, word, choices)
        # The word may be the start of the name of something that cannot come up here.
        meant = self._named(wording, purpose, word, list(wording.named(purpose)))
        shown = wording.spellings(purpose, [*choices, *filter(None, [meant])])
        raise self._impossible(purpose, shown.get(meant, word), [shown[each] for each in choices])

    def result(self, experiment: Experiment) -> tuple[str, ...] | None:
        """Take the next outcomes for as long as the experiment accepts them, or `none` alone."""
        values = self._values
        if not values:
            return None
        if find(as_text(values[0]), [NOTHING]):
            values.popleft()
            return ()
        words: list[str] = []
        while values and (word := experiment.read(as_text(values[0]))) is not None:
            if word in words:
                reason = gettext(
                    "The {purpose} {word} is named twice.",
                    purpose=self._noun(experiment.purpose),
                    word=quoted(word),
                )
                raise self._refusal(reason, code="impossible_outcome")
            words.append(word)
            values.popleft()
        if not words:
            raise self._impossible(experiment.purpose, values[0], [NOTHING, *experiment.choices()])
        self._last_result = experiment
        return tuple(words)

    def finish(self) -> None:
        if self._values and (last := self._last_result):
            raise self._impossible(last.purpose, self._values[0], last.choices())
        if self._values:
            raise self._refusal(
                gettext(
                    "The outcome {values} is one too many: nothing is left to roll or draw.",
                    values=quoted(self._values[0]),
                ),
                code="impossible_outcome",
            )

    def _named(
        self, wording: "Wording", purpose: str, word: Value, choices: Sequence[Value]
    ) -> Value | None:
        """Take the longest name that starts with this word. Square brackets split it into words."""
        words = [as_text(each) for each in (word, *islice(self._values, _MOST_WORDS_IN_A_NAME - 1))]
        for size in range(len(words), 0, -1):
            value: Value | None = wording.choice_named(purpose, " ".join(words[:size]), choices)
            if value is not None:
                for _ in range(size - 1):
                    self._values.popleft()
                return value
        return None

    def _noun(self, purpose: str) -> str:
        return self.wording.noun(purpose) if self.wording else translated_noun(purpose, __name__)

    def _impossible(self, purpose: str, word: Value, choices: Sequence[Value]) -> LudocoreError:
        reason = gettext(
            "The {purpose} cannot be {word} here, only {choices}.",
            purpose=self._noun(purpose),
            word=quoted(word),
            choices=one_of(choices),
        )
        return self._refusal(reason, code="impossible_outcome")
