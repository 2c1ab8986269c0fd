"""Finding what is damaged in a match: an entry, or one of the notes beside it."""

from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.notes.consent import read_request
from ludocore.matches.notes.lineup import lineup_problem
from ludocore.matches.notes.metadata import metadata_problem
from ludocore.matches.notes.responses import responses_problem
from ludocore.matches.notes.seats import read_seats
from ludocore.matches.stores.store import Store


def problem_of(store: Store, match: MatchAggregate) -> str | None:
    """Describe the damage to a match's entries or, if there is none, the damage to its notes."""
    return match.problem or " ".join(note_problems(store, match)) or None


def note_problems(store: Store, match: MatchAggregate) -> list[str]:
    """Return a message for each kind of note that is damaged. Superseded notes are ignored.

    The notes by which a server finds a match with bots are empty, so they cannot be damaged.
    """
    problems = (
        read_seats(store, match.id).problem,
        read_request(store, match).problem,
        responses_problem(store, match.id),
        metadata_problem(store, match.id),
        lineup_problem(store, match.id),
    )
    return [problem for problem in problems if problem]
