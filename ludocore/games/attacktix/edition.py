"""The pieces of Attacktix, and its options. Lengths are in hundredths of a tix."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal

from ludocore.engine import (
    Edition,
    Field,
    Fixed,
    OptionsWithAges,
    fold,
    gettext,
    gettext_noop,
    listed,
    require,
)

TIX = 100
POWER_DIE = 26

_OTHER_PIECES = ("figure", "cannon", "case", "flag")

Name = Annotated[str, Field(pattern="[a-z]{2,16}", shape="2 to 16 letters from a to z")]
# A key of plain letters is turned to lower case, as in the first release, and any other is kept.
FigureKey = Annotated[
    str,
    Field(
        pattern=r"[a-z]{2,16}|(?![A-Za-z]{2,16}\Z)\w[\w .'\u2019&()+/-]{0,39}",
        shape="at most 40 letters, digits, spaces and hyphens (`name` can hold any other sign)",
    ),
]
ClassName = Annotated[str, Field(least=1, most=40)]
Problem = tuple[tuple[str, ...], str]
Pitch = Annotated[int, Field(least=-4500, most=4500)]


def as_one_word(key: str) -> str:
    return key.replace(" ", "_")


class Body(Fixed):
    """The shape, size and weight of a piece.

    The minimum sizes ensure that a missile cannot pass through a piece in one simulation step.
    """

    shape: Literal["round", "box"]
    width: Annotated[int, Field(least=80, most=1000)]
    depth: Annotated[int, Field(least=40, most=1000)]
    height: Annotated[int, Field(least=100, most=1000)]
    grams: Annotated[int, Field(least=0, most=2000)]


class Figure(Fixed):
    cost: Annotated[int, Field(least=1, most=500)]
    speed: Annotated[int, Field(least=1, most=40)]
    attack: Literal["striker", "shooter", "none"]
    body: Name
    power: Literal["attack", "return", "recall", "recover", "attackback"]
    power_roll: Annotated[int, Field(least=0, most=POWER_DIE)]
    reach: Annotated[int, Field(least=0, most=600)] = 0
    flies: bool = False
    clip: bool = True
    name: Annotated[str, Field(most=60, omit_default=True)] = ""
    classes: Annotated[tuple[ClassName, ...], Field(most=8, omit_default=True)] = ()
    power_class: Annotated[str, Field(most=40, omit_default=True)] = ""

    def is_of(self, wanted: str) -> bool:
        """Whether the figure has this class, ignoring case and accents. All have the class ""."""
        return not wanted or _bare(wanted) in map(_bare, self.classes)


@cache
def _bare(name: str) -> str:
    return "".join(
        c for c in unicodedata.normalize("NFD", fold(name)) if not unicodedata.combining(c)
    )


class Projectile(Fixed):
    width: Annotated[int, Field(least=30, most=80)]
    grams: Annotated[int, Field(least=1, most=50)]
    speed: Annotated[int, Field(least=10, most=300)]
    scatter: Annotated[int, Field(least=0, most=2000)]
    force: Annotated[int, Field(least=0, most=25)]


class Cannon(Fixed):
    body: Body
    missile: Projectile
    low: Pitch
    level: Pitch
    high: Pitch


class Case(Fixed):
    width: Annotated[int, Field(least=300, most=2000)]
    depth: Annotated[int, Field(least=300, most=2000)]
    levels: Annotated[int, Field(least=2, most=5)]
    step: Annotated[int, Field(least=40, most=300)]
    stairs: Annotated[int, Field(least=100, most=1000)]
    tread: Annotated[int, Field(least=100, most=500)]
    holes: Annotated[tuple[int, ...], Field(least=1, most=9)]


class AttacktixEdition(Edition, kw_only=True):
    square: Annotated[int, Field(least=1200, most=10_000)]
    triangle: Annotated[int, Field(least=2400, most=10_000)]
    zone: Annotated[int, Field(least=100, most=400)]
    rise: Annotated[int, Field(least=0, most=1200)]
    bodies: dict[Name, Body]
    figures: dict[FigureKey, Figure]
    scenery: dict[Name, Body]
    missile: Projectile
    blow: Projectile
    cannon: Cannon
    case: Case
    flag: Body

    def problems(self) -> Iterator[Problem]:
        if not self.figures:
            yield _problem(("figures",), gettext_noop("{key} needs at least one figure."))
        for key, figure in self.figures.items():
            for field, message in self._figure_problems(key, figure):
                yield _problem(("figures", key, *field), message)
        for kind in _OTHER_PIECES:
            if kind in self.scenery:
                message = gettext_noop("{key} needs another name, because the game uses this one.")
                yield _problem(("scenery", kind), message)
        yield from self._body_problems()
        yield from self._case_problems()

    def _figure_problems(self, key: str, figure: Figure) -> Iterator[tuple[list[str], str]]:
        if key == "auto":
            yield [], gettext_noop('{key} needs another name, because "deploy auto" is a move.')
        if " " in key and fold(as_one_word(key)) in map(fold, self.figures):
            yield [], gettext_noop("{key} needs another name, because a move writes spaces as _.")
        if figure.body not in self.bodies:
            yield ["body"], gettext_noop("{key} is not one of the bodies.")
        if figure.attack == "striker" and not figure.reach:
            yield ["reach"], gettext_noop("{key} is missing: every striker needs one.")
        if figure.attack != "shooter" and figure.flies:
            yield ["flies"], gettext_noop("{key} is only for shooters.")
        from difflib import get_close_matches

        classes = {_bare(name) for each in self.figures.values() for name in each.classes}
        wanted = _bare(figure.power_class)
        if wanted not in classes and get_close_matches(wanted, classes, cutoff=0.75):
            yield ["power_class"], gettext_noop("{key} is almost, but not quite, a figure's class.")
        if figure.attack == "none" and figure.power == "attack" and figure.power_roll:
            yield ["power"], gettext_noop("{key} cannot be attack for a figure with no attack.")

    def _body_problems(self) -> Iterator[Problem]:
        movable: dict[tuple[str, ...], Body] = {("bodies", n): b for n, b in self.bodies.items()}
        movable |= {("cannon", "body"): self.cannon.body, ("flag",): self.flag}
        for path, body in movable.items():
            if body.shape != "round":
                message = gettext_noop("{key} must be round. Only scenery can be a box.")
                yield _problem((*path, "shape"), message)
            if not body.grams:
                yield _problem((*path, "grams"), gettext_noop("{key} must be at least 1."))
        scenery = [(("scenery", name), body) for name, body in self.scenery.items()]
        for path, body in [*movable.items(), *scenery]:
            if body.shape == "round" and body.depth > min(body.width, body.height - TIX // 2):
                message = gettext_noop(
                    "{key} is too much: it can be at most the width, and at most the height minus "
                    "{margin}."
                )
                yield _problem((*path, "depth"), message, margin=TIX // 2)

    def _case_problems(self) -> Iterator[Problem]:
        case, base = self.case, max((body.width for body in self.bodies.values()), default=0)
        if case.tread < (least := base + 20):
            message = gettext_noop(
                "{key} must be at least {least}, so that a figure fits on a step."
            )
            yield _problem(("case", "tread"), message, least=least)
        if case.stairs < (least := base + self.flag.width + 20):
            message = gettext_noop(
                "{key} must be at least {least}, so that a figure can haul a flag down them."
            )
            yield _problem(("case", "stairs"), message, least=least)
        if case.stairs >= case.width:
            yield _problem(("case", "stairs"), gettext_noop("{key} must be less than case.width."))
        if case.depth < (least := 2 * base + self.flag.width + 20):
            message = gettext_noop(
                "{key} must be at least {least}, so that a figure can get round the flag."
            )
            yield _problem(("case", "depth"), message, least=least)
        if any(2 * abs(hole) + self.flag.width > case.width for hole in case.holes):
            yield _problem(("case", "holes"), gettext_noop("{key} must lie within the case."))


def _problem(path: tuple[str, ...], message: str, **facts: object) -> Problem:
    return path, gettext(message, key=".".join(path), **facts)


class AttacktixOptions(OptionsWithAges, kw_only=True):
    points: Annotated[
        int, Field("The most that the figures of one team may cost in total.", least=1, most=500)
    ] = 100
    rounds: Annotated[
        int, Field("The number of rounds after which the game ends.", least=1, most=1000)
    ] = 60
    powers: Annotated[
        bool, Field("A figure that an opponent puts out rolls for a chance to use its power.")
    ] = False
    scenery: Annotated[
        int, Field("How many pieces of scenery the players place in total.", least=0, most=24)
    ] = 0
    no_flyer: Annotated[
        tuple[str, ...],
        Field("The players who own no flyer. If there are any, a game with scenery has no flyers."),
    ] = ()
    flyer_limit: Annotated[
        bool, Field("In a game with scenery, a team has at most one flyer.", omit_default=True)
    ] = True
    cannons: Annotated[
        int,
        Field(
            "The number of cannons. With more than two players, use 0 or one each.", least=0, most=8
        ),
    ] = 0
    mobile_cannons: Annotated[
        bool, Field("A figure may haul a cannon, moving at half its speed.")
    ] = False
    cannons_on_case: Annotated[
        bool, Field("The cannons stand on top of a case. This is only for two players.")
    ] = False
    flags: Annotated[
        int, Field("The number of flags to capture. Each stands on its own case.", least=0, most=5)
    ] = 0
    flag_points: Annotated[
        Literal["equal", "race"],
        Field('With "equal", each flag scores 1. With "race", N flags score N, N - 1 and so on.'),
    ] = "equal"
    flag_base: Annotated[
        bool, Field("A figure with no clip may take a flag on a base, and must then haul it.")
    ] = False
    flag_in_passing: Annotated[
        bool,
        Field("A figure takes a flag by touching it anywhere along its move.", omit_default=True),
    ] = False
    table: Annotated[
        Literal["triangle", "square"] | None,
        Field(
            "The table for three players: a triangle by default, or a square on which the first "
            "player has two teams."
        ),
    ] = None

    def check(self, players: tuple[str, ...]) -> None:
        super().check(players)
        count = len(players)
        if self.table == "triangle":
            require(
                count == 3, "table can be a triangle for 3 players, not for {count}.", count=count
            )
        require(
            self.scenery % count == 0,
            "scenery must be a multiple of the number of players, {count}, so that everybody "
            "places the same number of pieces. It is {scenery}.",
            count=count,
            scenery=self.scenery,
        )
        for name in self.no_flyer:
            known = fold(name) in map(fold, players)
            require(known, 'no_flyer names "{name}", who does not play.', name=name[:40])
        if count > 2 and self.cannons:
            allowed = sorted({0, count, len(self.owners(players))})
            require(
                self.cannons in allowed,
                "cannons must be {allowed} with {count} players, because each player gets their "
                "own. It is {cannons}.",
                allowed=listed(allowed, "or"),
                count=count,
                cannons=self.cannons,
            )
            require(
                not self.cannons_on_case,
                "cannons_on_case is for two players: with more, cannons start in the zones.",
            )

    def owners(self, players: tuple[str, ...]) -> tuple[str, ...]:
        """Return the player of each team, in the order of their seats round the table."""
        if len(players) == 3 and self.table == "square":
            return (players[0], players[1], players[0], players[2])
        return players
