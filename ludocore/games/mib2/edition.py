"""The board and cards of Men in Black II, what makes a set of them playable, and the options."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from ludocore.engine import Edition, Field, Fixed, InvalidInput, Options, fold, listed

Kind = Literal["mib", "clue", "alien", "metro", "character", "jeeb", "zed"]
Skill = Literal["combat", "luck", "flair", "experience"]
Role = Literal["j", "k", "frank", "worms"]
Standard = Literal["blaster", "cricket", "neuralyzer", "glasses"]

ROLES: tuple[Role, ...] = get_args(Role)
WEAPONS = ("blaster", "cricket")
FIRST_MISSIONS = 2

# With fewer, two dice could lead all the way round.
_FEWEST_SQUARES = 13
_MOST_CARDS = 200

Word = Annotated[str, Field(pattern=r"[\w-]{1,32}", shape="one word, like locker")]
Name = Annotated[str, Field(most=40)]
Number = Annotated[int, Field(least=0, most=199)]
Level = Annotated[int, Field(least=1, most=4)]
Target = Annotated[int, Field(least=2, most=12)]


class Character(Fixed, kw_only=True):
    combat: Level
    luck: Level
    flair: Level
    experience: Level


class Square(Fixed, kw_only=True, omit_defaults=True):
    kind: Kind
    name: Name = ""
    m: bool = False
    """Whether it carries the mark M, and so offers a mission."""
    tests: dict[Skill, Target] = {}
    strength: Target | None = None
    character: Role | None = None

    def __str__(self) -> str:
        tests = ", ".join(f"{skill} {target}" for skill, target in self.tests.items())
        return f"{self.kind} {tests or self.strength or self.character or ''}".rstrip()


class Mission(Fixed, kw_only=True, omit_defaults=True):
    """A test, with `square`, `skill` and `target`; or a `route`."""

    name: Name = ""
    square: Number | None = None
    skill: Skill | None = None
    target: Target | None = None
    route: Annotated[tuple[Number, ...], Field(most=6)] = ()


class Gear(Fixed, kw_only=True):
    mission: Word


class MibEdition(Edition, kw_only=True):
    characters: dict[Role, Character]
    board: dict[Number, Square]
    missions: dict[Word, Mission]
    equipment: dict[Standard, Annotated[int, Field(least=0, most=20)]]
    gear: dict[Word, Gear] = {}

    def equipment_cards(self) -> list[str]:
        return [*(card for card, count in self.equipment.items() for _ in range(count)), *self.gear]

    def check(self) -> None:
        for flaws in (self._lacks(), self._misprints(), self._stray_missions(), self._stray_gear()):
            if flaw := next(flaws, None):
                raise InvalidInput(flaw)

    def _lacks(self) -> Iterator[str]:
        if missing := [role for role in ROLES if role not in self.characters]:
            yield f"characters lacks {listed(missing)}."
        if len(self.board) < _FEWEST_SQUARES:
            yield f"board needs at least {_FEWEST_SQUARES} squares, not {len(self.board)}."
        if gaps := [number for number in range(len(self.board)) if number not in self.board]:
            yield f"board lacks square {gaps[0]}: number the squares from 0, without a gap."
        if len(self.missions) < (dealt := FIRST_MISSIONS * len(ROLES)):
            yield f"missions needs at least {dealt} cards to deal, not {len(self.missions)}."
        taken = set(get_args(Standard))
        for field, cards in (("missions", self.missions), ("gear", self.gear)):
            if len(cards) > _MOST_CARDS:
                yield f"{field} may have at most {_MOST_CARDS} cards, not {len(cards)}."
            for card in cards:
                if fold(card) in taken:
                    yield f"{field}.{card} has the name of another card."
                taken.add(fold(card))

    def _misprints(self) -> Iterator[str]:
        needs = {"tests": "clue", "strength": "alien", "character": "character"}
        for number, square in self.board.items():
            for field, kind in needs.items():
                if square.kind == kind and not getattr(square, field):
                    yield f"board.{number}.{field} is missing: every {kind} square needs that."
                if square.kind != kind and getattr(square, field):
                    yield f"board.{number}.{field} is only for {kind} squares."

    def _stray_missions(self) -> Iterator[str]:
        last = len(self.board) - 1
        for card, mission in self.missions.items():
            for field in ("square", "skill", "target"):
                if mission.route and getattr(mission, field) is not None:
                    yield f"missions.{card}.{field} is for a test, but this mission has a route."
                if not mission.route and getattr(mission, field) is None:
                    yield f"missions.{card}.{field} is missing: a mission with no route needs it."
            if (mission.square or 0) > last:
                yield f"missions.{card}.square is {mission.square}, but the last square is {last}."
            if (far := max(mission.route, default=0)) > last:
                yield f"missions.{card}.route has {far}, but the last square is {last}."
            if len(mission.route) == 1 or len(set(mission.route)) < len(mission.route):
                yield f"missions.{card}.route needs two or more squares, each only once."

    def _stray_gear(self) -> Iterator[str]:
        for card, gear in self.gear.items():
            if gear.mission not in self.missions:
                yield f'gear.{card}.mission is "{gear.mission}", which is not among the missions.'
            elif self.missions[gear.mission].route:
                yield f'gear.{card}.mission is "{gear.mission}", a route: gear helps only a test.'


class MibOptions(Options, kw_only=True):
    hands: Annotated[
        Literal["open", "closed"], Field("closed: only its holder sees a mission or equipment card")
    ] = "open"
