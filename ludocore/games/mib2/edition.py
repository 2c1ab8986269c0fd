"""The schema of the edition file of Men in Black II, its checks, and the game's options."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from ludocore.engine import (
    Edition,
    Field,
    Fixed,
    Options,
    Word,
    fold,
    gettext,
    gettext_noop,
    listed,
    ngettext,
)

Kind = Literal["mib", "clue", "alien", "metro", "character", "jeeb", "zed"]
Skill = Literal["combat", "luck", "flair", "experience"]
Role = Literal["j", "k", "frank", "worms"]
Standard = Literal["blaster", "cricket", "neuralyzer", "glasses"]

ROLES: tuple[Role, ...] = get_args(Role)
SKILLS: tuple[Skill, ...] = get_args(Skill)
WEAPONS = ("blaster", "cricket")
FIRST_MISSIONS = 2

# On a smaller board, a roll of two dice could take a figure all the way round.
_FEWEST_SQUARES = 13
_MOST_CARDS = 200
# The kinds of square that need a field of their own.
_FIELDS: dict[Kind, str] = {"clue": "tests", "alien": "strength", "character": "character"}

Name = Annotated[str, Field(most=80)]
Number = Annotated[int, Field(least=0, most=199)]
Level = Annotated[int, Field(least=1, most=4)]
Target = Annotated[int, Field(least=2, most=12)]

_IS_TOO_FAR = gettext_noop("{key} is {squares}, but the last square is {last}.")
_HAS_TOO_FAR = gettext_noop("{key} has {squares}, but the last square is {last}.")

_Problem = tuple[tuple[str | int, ...], str]
_Problems = Iterator[_Problem]


class Character(Fixed, kw_only=True, omit_defaults=True):
    name: Name = ""
    combat: Level
    luck: Level
    flair: Level
    experience: Level

    def skills(self) -> dict[Skill, int]:
        return {skill: getattr(self, skill) for skill in SKILLS}


class Square(Fixed, kw_only=True, omit_defaults=True):
    kind: Kind
    name: Name = ""
    m: bool = False
    """Whether the square is marked M. It then offers a mission, and may have further actions."""
    tests: dict[Skill, Target] = {}
    strength: Target | None = None
    character: Role | None = None
    also: Annotated[tuple[Literal["mib", "metro", "jeeb", "zed"], ...], Field(most=4)] = ()
    """The other kinds whose actions the square offers, apart from those that a field implies."""

    def kinds(self) -> list[Kind]:
        """Return the square's own kind, followed by the other kinds whose actions it offers."""
        implied = [kind for kind, field in _FIELDS.items() if getattr(self, field)]
        return list(dict.fromkeys([self.kind, *implied, *self.also]))

    def serves_as(self, kind: Literal["mib", "metro", "jeeb", "zed"]) -> bool:
        return self.kind == kind or kind in self.also


class Mission(Fixed, kw_only=True, omit_defaults=True):
    """A mission card.

    It is either a `route` of squares to visit, or a test of a `skill` against a `target`, which is
    taken on its `square` or on any of its `squares`.
    """

    name: Name = ""
    square: Number | None = None
    squares: Annotated[tuple[Number, ...], Field(most=200)] = ()
    skill: Skill | None = None
    target: Target | None = None
    route: Annotated[tuple[Number, ...], Field(most=6)] = ()

    def test_squares(self) -> tuple[int, ...]:
        return self.squares if self.square is None else (self.square,)


class Gear(Fixed, kw_only=True, omit_defaults=True):
    name: Name = ""
    mission: Word


class MibEdition(Edition, kw_only=True):
    characters: dict[Role, Character]
    board: dict[Number, Square]
    missions: dict[Word, Mission]
    equipment: dict[Standard, Annotated[int, Field(least=0, most=20)]]
    gear: dict[Word, Gear] = {}
    equipment_names: Annotated[dict[Standard, Name], Field(omit_default=True)] = {}
    serleena_pieces: Annotated[int, Field(least=1, most=12, omit_default=True)] = 6
    serleena_start: Annotated[int, Field(least=0, most=199, omit_default=True)] = 0

    def equipment_cards(self) -> list[str]:
        return [*(card for card, count in self.equipment.items() for _ in range(count)), *self.gear]

    def problems(self) -> _Problems:
        for check in (self._amounts, self._ids, self._squares, self._missions, self._gear):
            yield from check()

    def _amounts(self) -> _Problems:
        if missing := [role for role in ROLES if role not in self.characters]:
            yield _problem(
                ("characters",), gettext_noop("{key} lacks {roles}."), roles=listed(missing)
            )
        if len(self.board) < _FEWEST_SQUARES:
            message = gettext_noop("{key} needs at least {least} squares, not {count}.")
            yield _problem(("board",), message, least=_FEWEST_SQUARES, count=len(self.board))
        if gaps := [n for n in range(max(self.board, default=0)) if n not in self.board]:
            yield (
                ("board",),
                ngettext(
                    "board lacks square {squares}: number the squares from 0, without a gap.",
                    "board lacks squares {squares}: number the squares from 0, without a gap.",
                    len(gaps),
                    squares=listed(gaps),
                ),
            )
        if len(self.missions) < (dealt := FIRST_MISSIONS * len(ROLES)):
            message = gettext_noop("{key} needs at least {least} cards to deal, not {count}.")
            yield _problem(("missions",), message, least=dealt, count=len(self.missions))
        for field, cards in (("missions", self.missions), ("gear", self.gear)):
            if len(cards) > _MOST_CARDS:
                message = gettext_noop("{key} may have at most {most} cards, not {count}.")
                yield _problem((field,), message, most=_MOST_CARDS, count=len(cards))
        yield from self._off_the_board(("serleena_start",), _IS_TOO_FAR, [self.serleena_start])

    def _ids(self) -> _Problems:
        taken = set(get_args(Standard))
        for field, cards in (("missions", self.missions), ("gear", self.gear)):
            for card in cards:
                if fold(card) in taken:
                    yield _problem(
                        (field, card), gettext_noop("{key} has the name of another card.")
                    )
                taken.add(fold(card))

    def _squares(self) -> _Problems:
        for number, square in self.board.items():
            for kind, field in _FIELDS.items():
                path = ("board", number, field)
                if square.kind == kind and not getattr(square, field):
                    message = gettext_noop("{key} is missing: every {kind} square needs it.")
                    yield _problem(path, message, kind=kind)
                if square.kind != kind and getattr(square, field) and not square.m:
                    message = gettext_noop(
                        "{key} is only for {kind} squares, and for squares with m = true."
                    )
                    yield _problem(path, message, kind=kind)
            if square.also and not square.m:
                message = gettext_noop("{key} is only for squares with m = true.")
                yield _problem(("board", number, "also"), message)

    def _missions(self) -> _Problems:
        for card, mission in self.missions.items():
            path = ("missions", card)
            for field, message in _mission_complaints(mission):
                yield _problem((*path, field), message, square=mission.square)
            yield from self._off_the_board((*path, "square"), _IS_TOO_FAR, [mission.square or 0])
            for field, squares in (("squares", mission.squares), ("route", mission.route)):
                yield from self._off_the_board((*path, field), _HAS_TOO_FAR, list(squares))
                if len(set(squares)) < len(squares):
                    message = gettext_noop("{key} may list each square only once.")
                    yield _problem((*path, field), message)

    def _off_the_board(self, path: tuple[str, ...], message: str, squares: list[int]) -> _Problems:
        last = max(self.board, default=0)
        if far := [square for square in squares if square > last]:
            yield _problem(path, message, squares=listed(far), last=last)

    def _gear(self) -> _Problems:
        for card, gear in self.gear.items():
            path = ("gear", card, "mission")
            if gear.mission not in self.missions:
                message = gettext_noop('{key} is "{mission}", which is not among the missions.')
                yield _problem(path, message, mission=gear.mission)
            elif self.missions[gear.mission].route:
                message = gettext_noop('{key} is "{mission}", a route: gear helps only a test.')
                yield _problem(path, message, mission=gear.mission)


def _problem(path: tuple[str | int, ...], message: str, **facts: object) -> _Problem:
    return path, gettext(message, key=".".join(map(str, path)), **facts)


def _mission_complaints(mission: Mission) -> Iterator[tuple[str, str]]:
    """Yield each field that does not suit this kind of mission, with the reason."""
    fields = ("square", "squares", "skill", "target")
    given = [field for field in fields if getattr(mission, field) not in (None, ())]
    if mission.route:
        for field in given:
            yield field, gettext_noop("{key} is for a test, but this mission has a route.")
    elif not given:
        yield (
            "route",
            gettext_noop("{key} needs at least one square, unless the mission is a test."),
        )
    elif given == ["square"]:
        yield (
            "skill",
            gettext_noop("{key} is missing. For a visit with no die, write route = [{square}]."),
        )
    else:
        if "square" in given and "squares" in given:
            yield "squares", gettext_noop("{key} replaces square, so give only one of the two.")
        for field in ("skill", "target") if mission.squares else ("square", "skill", "target"):
            if field not in given:
                yield field, gettext_noop("{key} is missing: a mission with no route needs it.")


class MibOptions(Options, kw_only=True):
    hands: Annotated[
        Literal["open", "closed"],
        Field(
            "Whether missions and equipment are open to all, or closed (seen only by the holder)."
        ),
    ] = "open"
    any_opponent: Annotated[
        bool,
        Field(
            "On a character square, you may trade with or neuralyze any opponent, and not only "
            "the one who plays that character.",
            omit_default=True,
        ),
    ] = False
