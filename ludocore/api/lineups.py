"""The record of which bot sat where, for the front ends that run bots themselves."""

from collections.abc import Mapping

from ludocore.api.match import Match
from ludocore.matches.notes.lineup import read_lineup, record_lineup
from ludocore.matches.notes.seats import read_seats


def record_bots(match: Match, bots: Mapping[str, str | None]) -> None:
    """Record the name of the bot that plays for each of these players, or None for a person."""
    record_lineup(match._application.store, match.id, bots)


def recorded_bots(match: Match) -> dict[str, str]:
    """Return the name of each player's bot. The names are for showing, and never for loading."""
    store = match._application.store
    return read_lineup(store, match.id, read_seats(store, match.id))
