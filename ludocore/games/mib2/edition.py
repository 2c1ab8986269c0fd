"""The schema of the edition file of Men in Black II, its checks, and the game's options."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from ludocore.engine import Edition, Field, Fixed, Options, Word, fold, listed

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

_Problems = Iterator[tuple[tuple[str | int, ...], str]]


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
        checks = (self._amounts, self._ids, self._squares, self._missions, self._gear)
        for check in checks:
            for path, complaint in check():
                yield path, f"{'.'.join(map(str, path))} {complaint}"

    def _amounts(self) -> _Problems:
        if missing := [role for role in ROLES if role not in self.characters]:
            yield ("characters",), f"lacks {listed(missing)}."
        if len(self.board) < _FEWEST_SQUARES:
            yield ("board",), f"needs at least {_FEWEST_SQUARES} squares, not {len(self.board)}."
        if gaps := [n for n in range(max(self.board, default=0)) if n not in self.board]:
            squares = f"squares {listed(gaps)}" if gaps[1:] else f"square {gaps[0]}"
            yield ("board",), f"lacks {squares}: number the squares from 0, without a gap."
        if len(self.missions) < (dealt := FIRST_MISSIONS * len(ROLES)):
            yield ("missions",), f"needs at least {dealt} cards to deal, not {len(self.missions)}."
        for field, cards in (("missions", self.missions), ("gear", self.gear)):
            if len(cards) > _MOST_CARDS:
                yield (field,), f"may have at most {_MOST_CARDS} cards, not {len(cards)}."
        yield from self._off_the_board(("serleena_start",), "is", [self.serleena_start])

    def _ids(self) -> _Problems:
        taken = set(get_args(Standard))
        for field, cards in (("missions", self.missions), ("gear", self.gear)):
            for card in cards:
                if fold(card) in taken:
                    yield (field, card), "has the name of another card."
                taken.add(fold(card))

    def _squares(self) -> _Problems:
        for number, square in self.board.items():
            for kind, field in _FIELDS.items():
                path = ("board", number, field)
                if square.kind == kind and not getattr(square, field):
                    yield path, f"is missing: every {kind} square needs it."
                if square.kind != kind and getattr(square, field) and not square.m:
                    yield path, f"is only for {kind} squares, and for squares with m = true."
            if square.also and not square.m:
                yield ("board", number, "also"), "is only for squares with m = true."

    def _missions(self) -> _Problems:
        for card, mission in self.missions.items():
            for field, complaint in _mission_complaints(mission):
                yield ("missions", card, field), complaint
            yield from self._off_the_board(
                ("missions", card, "square"), "is", [mission.square or 0]
            )
            for field, squares in (("squares", mission.squares), ("route", mission.route)):
                yield from self._off_the_board(("missions", card, field), "has", list(squares))
                if len(set(squares)) < len(squares):
                    yield ("missions", card, field), "may list each square only once."

    def _off_the_board(self, path: tuple[str, ...], verb: str, squares: list[int]) -> _Problems:
        last = max(self.board, default=0)
        if far := [square for square in squares if square > last]:
            yield path, f"{verb} {listed(far)}, but the last square is {last}."

    def _gear(self) -> _Problems:
        for card, gear in self.gear.items():
            path = ("gear", card, "mission")
            if gear.mission not in self.missions:
                yield path, f'is "{gear.mission}", which is not among the missions.'
            elif self.missions[gear.mission].route:
                yield path, f'is "{gear.mission}", a route: gear helps only a test.'


def _mission_complaints(mission: Mission) -> Iterator[tuple[str, str]]:
    """Yield each field that does not suit this kind of mission, with the reason."""
    fields = ("square", "squares", "skill", "target")
    given = [field for field in fields if getattr(mission, field) not in (None, ())]
    if mission.route:
        yield from ((field, "is for a test, but this mission has a route.") for field in given)
    elif given == ["square"]:
        yield "skill", f"is missing. For a visit with no die, write route = [{mission.square}]."
    else:
        if "square" in given and "squares" in given:
            yield "squares", "replaces square, so give only one of the two."
        for field in ("skill", "target") if mission.squares else ("square", "skill", "target"):
            if field not in given:
                yield field, "is missing: a mission with no route needs it."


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
