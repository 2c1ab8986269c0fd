"""Phases, which allow a kind of move only in some parts of a game."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, wraps
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args, get_origin

from ludocore.engine.annotations import field_types
from ludocore.engine.errors import BrokenGame, IllegalMove
from ludocore.engine.events import Event
from ludocore.engine.matching import unknown
from ludocore.engine.phrases import listed
from ludocore.engine.state import State
from ludocore.engine.translation import declared, gettext, translated_noun

if TYPE_CHECKING:
    from ludocore.engine.moves import Move

M = TypeVar("M", bound="type[Move[Any]]")


class PhaseBegan(Event[Any], tag="ludocore.phase_began", forbid_unknown_fields=True):
    """The event that `Turn.enter` emits."""

    says = "The {phase} phase begins."

    phase: str

    def apply(self, state: Any) -> None:
        """Set `state.phase`."""
        state.phase = self.phase


def during(*phases: str, otherwise: str | None = None) -> Callable[[M], M]:
    """Allow a kind of move only in some phases. Use it as a decorator on a `Move` class.

    The state must have a public field or property called `phase`. In any other phase, the move is
    not listed, and it is refused with a reason before its `check` runs. Subclasses of the move
    inherit its phases.

    Args:
        *phases: The values of `state.phase` in which the move is allowed.
        otherwise: The sentence with which to refuse the move in any other phase. The default names
            the move's phases and the current phase.

    Returns:
        The decorator.

    Raises:
        BrokenGame: No phase is named, or a phase is not a string.

    Examples:
        >>> from ludocore.engine import IllegalMove, Move, State, during
        >>> class Table(State):
        ...     phase: str = "playing"
        >>> @during("bidding")
        ... class Pass(Move):
        ...     notation = "pass"
        >>> try:
        ...     Pass().check(Table(players=("ana", "bo")), "ana")
        ... except IllegalMove as refusal:
        ...     print(refusal)
        "pass" is allowed only in the bidding phase, and this is the playing phase.
    """
    if not phases or not all(isinstance(phase, str) for phase in phases):
        raise BrokenGame('`during` needs the names of the phases, as in `@during("bidding")`.')

    def restrict(kind: M) -> M:
        kind._during, kind._out_of_phase = phases, otherwise
        guard(kind)
        return kind

    return restrict


def guard(kind: Any) -> None:
    """Make a move's `check` and `legal` test the phase first. Other moves pay nothing for this."""
    check, legal = kind.check, kind.legal.__func__

    @wraps(check)
    def check_in_phase(move: Any, state: Any, player: str, /) -> Any:
        if state.phase not in move._during:
            raise IllegalMove(_refusal(move, state.phase))
        return check(move, state, player)  # `check_game` reports a `check` that returns an answer.

    @wraps(legal)
    def legal_in_phase(cls: Any, state: Any, player: str, /) -> Any:
        return legal(cls, state, player) if state.phase in cls._during else ()

    kind.check, kind.legal = check_in_phase, classmethod(legal_in_phase)


def _refusal(move: "Move[Any]", phase: str) -> str:
    if move._out_of_phase:
        return declared(move.__class__, "_out_of_phase").gettext(move._out_of_phase)
    allowed = listed((translated_noun(each, move.__module__) for each in move._during), "or")
    return gettext(
        '"{verb}" is allowed only in the {allowed} phase, and this is the {phase} phase.',
        verb=move.notation.split()[0],
        allowed=allowed,
        phase=translated_noun(phase, move.__module__),
    )


def flaws_in_phases(state: type[State], kinds: Iterable["type[Move[Any]]"]) -> Iterator[str]:
    """Yield a sentence for each phase of a move that the state can never be in."""
    for kind in kinds:
        for phase in kind._during:
            if problem := phase_problem(state, phase):
                yield f"`during` on {kind.__name__}: {problem}"


@cache
def phase_problem(state: type[State], phase: str) -> str | None:
    """Explain why a state of this class cannot be in a phase, or return `None` if it can."""
    if not hasattr(state, "phase"):
        return f'{state.__name__} needs a field called `phase`, such as `phase: str = "{phase}"`.'
    hint = field_types(state).get("phase")
    if get_origin(hint) is Literal and phase not in get_args(hint):
        return unknown("phase", phase, get_args(hint))
    return None
