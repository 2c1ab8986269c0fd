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

    Attributes:
        parts: The names of the parts that the player has picked, in order.
        point: Where the player clicked, or where the drag ended, in the units of `Picture.plane`.
        over: The name of the part that lies at `point`, if there is one.
        dragged: Whether the player dragged from a picked part to `point`, instead of clicking
            there.
        sliders: The value of each `Slider` that the player has moved since, by its name.

    Raises:
        InvalidInput: There are no parts or more than 20, or a number is not between -1,000,000 and
            1,000,000.
    """

    parts: Sequence[str]
    point: tuple[float, float]
    over: str | None = None
    dragged: bool = False
    sliders: Mapping[str, float] = field(default_factory=dict)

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

    Attributes:
        name: The key in `Gesture.sliders`. The proposals for one gesture must not share a name.
        label: The text beside the slider.
        value: The value in the proposed move.
        least: The lowest value.
        most: The highest value.
        step: The difference between two neighbouring values.
    """

    name: str
    label: str
    value: float
    least: float
    most: float
    step: float = 1


@dataclass(frozen=True)
class Proposal:
    """A move that a gesture may mean. The player sees it before deciding to make it.

    Attributes:
        move: The move. It need not be legal, because the engine checks it.
        preview: What to draw over the board, such as a route, in the coordinates around
            `Picture.plane`.
        sliders: The numbers that the player can adjust.
    """

    move: Move[Any]
    preview: Picture | None = None
    sliders: Sequence[Slider] = ()


def described(proposal: Proposal) -> dict[str, Any]:
    """Return the preview and the sliders of a proposal as JSON data."""
    return {
        "preview": None if proposal.preview is None else proposal.preview._fragment(),
        "sliders": [asdict(slider) for slider in proposal.sliders],
    }
