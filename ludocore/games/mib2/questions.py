"""The sentences about where the game stands: the decision that it waits for, or why it ended."""

from msgspec import convert

from ludocore.engine import Fixed, IllegalMove, View, gettext, gettext_noop, ngettext
from ludocore.games.mib2.state import PANIC, PIECES_TO_WIN, City, Step

_TASKS = {
    "pick": gettext_noop("{player} must pick a character."),
    "roll": gettext_noop("{player} must roll the dice."),
    "roll_or_ride": gettext_noop("{player} must roll the dice, or ride the metro."),
    "calm": gettext_noop(
        "{player} may spend a neuralyzer before the fight with Serleena, or pass."
    ),
    "leave_metro": gettext_noop("{player} must leave the metro at any other square."),
    "move": gettext_noop("{player} must step by the white die or by the sum."),
    "move_anywhere": gettext_noop(
        "{player} must step by the white die or by the sum, or go to any other square."
    ),
    "act": gettext_noop("{player} may take one action on square {square}, or pass."),
    "give": gettext_noop("{player} must give {other} an equipment card, and may take one."),
    "block_steal": gettext_noop(
        "{player} may block {other}'s neuralyzer with glasses, or pass and lose a card."
    ),
    "block_erase": gettext_noop(
        "{player} may block {other}'s neuralyzer with glasses, or pass and lose a piece."
    ),
    "take": gettext_noop("{player} must take one of {other}'s equipment cards."),
}


class Decision(Fixed):
    """What the player to move must decide. It holds only public facts."""

    task: str
    player: str
    other: str | None
    square: int

    def __str__(self) -> str:
        return gettext(_TASKS[self.task], player=self.player, other=self.other, square=self.square)

    def in_english(self) -> str:
        return _TASKS[self.task].format(player=self.player, other=self.other, square=self.square)


def decision(city: City) -> Decision:
    assert city.to_move is not None
    agent = city.agents[city.active]
    task: str = city.step
    if task == "roll" and agent.may_ride:
        task = "roll_or_ride"
    elif task == "move" and city.may_go_anywhere():
        task = "move_anywhere" if city.dice and city.dice.white else "leave_metro"
    elif task == "block":
        task = f"block_{city.aim}"
    other = city.active if city.step == "block" else city.target
    return Decision(task, city.to_move, other, agent.square)


def require_step(city: City, step: Step, rule: str) -> None:
    """Refuse a move outside its step, with the sentence `rule` and what the game waits for."""
    if city.step != step:
        reason = gettext("{rule} Now {question}", rule=gettext(rule), question=decision(city))
        raise IllegalMove(reason)


def explain_ending(view: View) -> tuple[str | None, str] | None:
    """Return the headline and the explanation, or None if the rules have not ended the game."""
    if view["serleena"]["won_by"] == "alert":
        return gettext("Serleena wins"), gettext(
            "The alert level reached {level}: the public panics, and every player loses.",
            level=PANIC,
        )
    if view["serleena"]["won_by"] == "pieces":
        return gettext("Serleena wins"), ngettext(
            "Serleena completed her puzzle of {n} piece first, so every player loses.",
            "Serleena completed her puzzle of {n} pieces first, so every player loses.",
            view["serleena_pieces"],
        )
    for name, player in view["players"].items():
        if player["pieces"] == PIECES_TO_WIN:
            return None, gettext(
                "{player} was the first to collect the six pieces of a puzzle.", player=name
            )
    return None


def situation(view: View) -> str:
    """Return the last line of the text board, which is also the picture's caption."""
    if view["decision"]:
        return str(convert(view["decision"], Decision))
    ending = explain_ending(view)
    return ending[1] if ending else gettext("The race is over.")
