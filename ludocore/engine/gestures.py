"""Gestures, by which a player points at a move that the game's menu does not list."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ludocore.engine.errors import InvalidInput
from ludocore.engine.moves import Move
from ludocore.engine.pictures import Picture

_MOST_PARTS = 20
_LARGEST_NUMBER = 1_000_000


@dataclass(frozen=True)
class Gesture:
    """A click or a drag on the picture's plane, after the player has picked some parts.

    `Game.interpret_gesture` receives it. It comes from the player, so its parts need not exist.

    Raises:
        InvalidInput: There are no parts or more than 20, or a number is not between -1,000,000 and
            1,000,000.
    """

    parts: Sequence[str]
    """The names of the parts that the player has picked, in order."""
    point: tuple[float, float]
    """Where the player clicked, or where the drag ended, in the units of `Picture.plane`."""
    over: str | None = None
    """The name of the part that lies at `point`, if there is one."""
    dragged: bool = False
    """Whether the player dragged from a picked part to `point`, instead of clicking there."""
    sliders: Mapping[str, float] = field(default_factory=dict)
    """The value of each `Slider` that the player has moved since, by its name."""

    def __post_init__(self) -> None:
        if isinstance(self.parts, str) or not 1 <= len(self.parts) <= _MOST_PARTS:
            raise InvalidInput(f"A gesture needs a list of 1 to {_MOST_PARTS} parts.")
        if not all(abs(n) <= _LARGEST_NUMBER for n in (*self.point, *self.sliders.values())):
            raise InvalidInput(
                f"The numbers of a gesture must be between -{_LARGEST_NUMBER} and "
                f"{_LARGEST_NUMBER}."
            )


@dataclass(frozen=True)
class Slider:
    """A number of a proposed move that a point cannot express, such as the height of a shot.

    When the player moves the slider, the table repeats the gesture with the new value in
    `Gesture.sliders`.
    """

    name: str
    """The key in `Gesture.sliders`. The proposals for one gesture must not share a name."""
    label: str
    """The text beside the slider."""
    value: float
    """The value in the proposed move."""
    least: float
    """The lowest value."""
    most: float
    """The highest value."""
    step: float = 1
    """The difference between two neighbouring values."""


@dataclass(frozen=True)
class Proposal:
    """A move that a gesture may mean. The player sees it before deciding to make it."""

    move: Move[Any]
    """The move. It need not be legal, because the engine checks it."""
    preview: Picture | None = None
    """What to draw over the board, such as a route, in the coordinates around `Picture.plane`."""
    sliders: Sequence[Slider] = ()
    """The numbers that the player can adjust."""


def described(proposal: Proposal) -> dict[str, Any]:
    """Return the preview and the sliders of a proposal as JSON data."""
    return {
        "preview": None if proposal.preview is None else proposal.preview._fragment(),
        "sliders": [asdict(slider) for slider in proposal.sliders],
    }
