"""The actions that are a test of skill: a search, a chosen fight and an attempt at a mission."""

from collections.abc import Iterator
from typing import Self

from ludocore.engine import IllegalMove, Turn, gettext, gettext_noop, listed, require
from ludocore.games.mib2 import flow
from ludocore.games.mib2.descriptions import odds
from ludocore.games.mib2.edition import Skill, Square
from ludocore.games.mib2.events import board_events
from ludocore.games.mib2.moves.actions import Action, MissionName, require_held
from ludocore.games.mib2.names import Names, skill_name
from ludocore.games.mib2.state import Challenge, City


class Search(Action):
    """On a clue square, take its test of this skill. If you succeed, you gain a clue."""

    notation = "search {skill}"

    skill: Skill

    def challenge(self, city: City, player: str, square: int) -> Challenge:
        target = city.edition.board[square].tests[self.skill]
        return Challenge(self.skill, city.level(player, self.skill), target)

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        tests = city.square_of(player).tests
        require(tests, "You can search only on a clue square.")
        if self.skill not in tests:
            skill = skill_name(self.skill)
            raise IllegalMove(gettext("This square has no test of {skill}.", skill=skill))

    def carry_out(self, turn: Turn[City]) -> None:
        city, player = turn.state, turn.player
        challenge = self.challenge(city, player, city.agents[player].square)
        question = gettext_noop("{players} searches for a clue. What does the die show?")
        throw = flow.take_test(turn, (player,), challenge, question)
        turn.emit(board_events.Searched(throw))
        if throw.success:
            flow.gain_clue(turn)
        flow.end_turn(turn)

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        return [cls(skill) for skill in city.edition.board[square].tests]

    def describe(self, city: City, player: str) -> str:
        challenge = self.challenge(city, player, city.agents[player].square)
        return gettext("Search for a clue: {odds}", odds=odds(challenge, Names(city.edition)))

    def parts(self, city: City, player: str) -> list[str]:
        return [f"square:{city.agents[player].square}"]


class Fight(Action):
    """On a square marked M that has an alien among its further actions, fight that alien."""

    notation = "fight"

    def challenge(self, city: City, player: str, square: int) -> Challenge:
        return city.fight((player,), city.edition.board[square].strength or 0)

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        require(_offers_a_fight(city.square_of(player)), "There is no alien left to fight here.")

    def carry_out(self, turn: Turn[City]) -> None:
        flow.fight_alien(turn, turn.state.square_of(turn.player).strength or 0)
        flow.end_turn(turn)

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        return [cls()] if _offers_a_fight(city.edition.board[square]) else []

    @classmethod
    def spellable(cls, city: City) -> Iterator[Self]:
        # A learning agent has an action for each spellable move, so leave out a useless one.
        if any(map(_offers_a_fight, city.edition.board.values())):
            yield cls()

    def describe(self, city: City, player: str) -> str:
        challenge = self.challenge(city, player, city.agents[player].square)
        return gettext(
            "Fight the alien for a clue: {odds}", odds=odds(challenge, Names(city.edition))
        )

    def parts(self, city: City, player: str) -> list[str]:
        return [f"square:{city.agents[player].square}"]


def _offers_a_fight(square: Square) -> bool:
    """Whether fighting is a choice. On a square of the kind `alien`, it happens on arrival."""
    return square.strength is not None and square.kind != "alien"


class Attempt(Action):
    """On a mission's square, take its test to gain a piece. Its gear adds 1 if you hold it."""

    notation = "attempt {mission}"
    costs_the_ride = False

    mission: MissionName

    def challenge(self, city: City, player: str) -> Challenge:
        return city.attempt(player, self.mission, city.gear(player, self.mission))

    def check(self, city: City, player: str) -> None:
        super().check(city, player)
        require_held(city, player, self.mission)
        squares = city.edition.missions[self.mission].test_squares()
        if city.agents[player].square not in squares:
            name = Names(city.edition).card(self.mission)
            require(
                squares,
                'The mission "{mission}" has no test: just stop where it says.',
                mission=name,
            )
            raise IllegalMove(
                gettext(
                    'The mission "{mission}" is on square {squares}.',
                    mission=name,
                    squares=listed(squares, "or"),
                )
            )

    def carry_out(self, turn: Turn[City]) -> None:
        challenge = self.challenge(turn.state, turn.player)
        flow.show(turn, turn.player, self.mission, *challenge.aids)
        question = gettext_noop("{players} attempts a mission. What does the die show?")
        throw = flow.take_test(turn, (turn.player,), challenge, question)
        turn.emit(board_events.Attempted(throw, self.mission))
        if throw.success:
            flow.complete(turn, self.mission, challenge.aids)
        else:
            flow.give_serleena_a_clue(turn)
        flow.end_turn(turn)

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        missions = city.edition.missions
        return [
            cls(card)
            for card in city.missions[player]
            if (mission := missions[card]).square == square or square in mission.squares
        ]

    def describe(self, city: City, player: str) -> str:
        return gettext('Attempt "{mission}" for a piece: {odds}', **self._facts(city, player))

    def _facts(self, city: City, player: str) -> dict[str, str]:
        names = Names(city.edition)
        return {
            "mission": names.card(self.mission),
            "odds": odds(self.challenge(city, player), names),
        }

    def parts(self, city: City, player: str) -> list[str]:
        cards = (self.mission, *self.challenge(city, player).aids)
        return [f"card:{player}:{card}" for card in cards]


class AttemptBare(Attempt):
    """Take a mission's test without using its gear, so that you keep the gear card."""

    notation = "attempt {mission} bare"

    def challenge(self, city: City, player: str) -> Challenge:
        return city.attempt(player, self.mission, ())

    def canonical(self, city: City) -> Attempt:  # type: ignore[override]
        return self if self._is_a_choice(city, city.active) else Attempt(self.mission)

    @classmethod
    def offered(cls, city: City, player: str, square: int) -> list[Self]:
        return [a for a in super().offered(city, player, square) if a._is_a_choice(city, player)]

    def describe(self, city: City, player: str) -> str:
        return gettext('Attempt "{mission}" without its gear: {odds}', **self._facts(city, player))

    def _is_a_choice(self, city: City, player: str) -> bool:
        """Return whether `bare` counts as a different move from a plain attempt.

        Everybody sees this move. With closed hands, the answer must therefore not depend on
        whether the player holds the gear.
        """
        if city.closed:
            return any(gear.mission == self.mission for gear in city.edition.gear.values())
        return bool(city.gear(player, self.mission))
