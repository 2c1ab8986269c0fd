"""What is being asked at each step of a turn. Views say it, and so do refusals."""

from ludocore.engine import IllegalMove
from ludocore.games.mib2.state import City, Step


def question(city: City) -> str:
    """What `to_move` must decide, from public facts alone."""
    return f"{city.to_move} {_task(city)}."


def require_step(city: City, step: Step, rule: str) -> None:
    if city.step != step:
        raise IllegalMove(f"{rule} Now {question(city)}")


def _task(city: City) -> str:
    match city.step:
        case "pick":
            return "must pick a character"
        case "roll":
            ride = ", or ride the metro" if city.agents[city.active].may_ride else ""
            return f"must roll the dice{ride}"
        case "calm":
            return "may spend a neuralyzer before the fight with Serleena, or pass"
        case "move":
            if city.dice and city.dice.white is None:
                return "must leave the metro at any other square"
            anywhere = ", or go to any other square" if city.may_go_anywhere() else ""
            return f"must step by the white die or by the sum{anywhere}"
        case "act":
            return f"may take one action on square {city.agents[city.active].square}, or pass"
        case "give":
            return f"must give {city.opponent} an equipment card, and may take one"
        case "block":
            loss = "a card" if city.aim == "steal" else "a piece"
            return f"may block {city.active}'s neuralyzer with glasses, or pass and lose {loss}"
        case "take":
            return f"must take one of {city.opponent}'s equipment cards"
