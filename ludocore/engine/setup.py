"""What is settled before the first event: the players, the options and the edition."""

from typing import Annotated, Any, Literal

from ludocore.engine.errors import InvalidInput
from ludocore.engine.state import Fixed


class Field(Fixed):
    """Describes and bounds a field of options or of an edition, inside `Annotated`.

    `least` and `most` bound a number, or the length of a list or a text. A text must match the
    regular expression `pattern`; `shape` says the same in words.
    """

    help: str = ""
    least: int | None = None
    most: int | None = None
    pattern: str | None = None
    shape: str = ""


Word = Annotated[str, Field(pattern=r"[\w-]{1,32}", shape="one word, of letters and digits")]
"""A name in an edition that players will type in a move."""


class Options(Fixed, kw_only=True):
    """A game's options. Subclass it, and give every field a default."""

    chance: Annotated[
        Literal["auto", "manual"],
        Field("manual: every roll and draw is supplied, as from a real table"),
    ] = "auto"

    def check(self, players: tuple[str, ...]) -> None:
        """Refuse options that cannot work, with a reason that starts with the field's name."""


class OptionsWithAges(Options, kw_only=True):
    """The options of a game in which age matters."""

    ages: Annotated[
        tuple[Annotated[int, Field(least=0, most=150)], ...],
        Field("one for each player; else the first listed counts as the youngest"),
    ] = ()

    def check(self, players: tuple[str, ...]) -> None:
        if self.ages and len(self.ages) != len(players):
            raise InvalidInput(
                f"ages needs one age for each of the {len(players)} players, not {len(self.ages)}."
            )

    def youngest_first(self, players: tuple[str, ...]) -> list[str]:
        """Among equal ages, the one listed first counts as the younger."""
        ages = dict(zip(players, self.ages, strict=False))
        return sorted(players, key=lambda player: ages.get(player, 0))


class Edition(Fixed, kw_only=True):
    """A game's boards, cards and figures, read from a TOML file. Subclass it."""

    game: str
    name: Annotated[str, Field(least=1)]

    def check(self) -> None:
        """Refuse an edition that cannot work, with a reason that starts with the field's name."""


class Setup(Fixed):
    """All that a match needs besides its events."""

    players: tuple[str, ...]
    options: Any
    edition: Any
