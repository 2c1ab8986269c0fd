"""Creates a hosted match, exactly once for each idempotency key."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from ludocore.engine.errors import InvalidInput
from ludocore.hosting.idempotency import CreationKey, Response
from ludocore.hosting.public_outcomes import PublicOutcomes
from ludocore.hosting.service import Service
from ludocore.loading.editions import LARGEST_EDITION
from ludocore.loading.files import read_stream
from ludocore.loading.parsing import parse_toml
from ludocore.loading.setups import make_setup
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.application import WriteConflict
from ludocore.matches.creation import NewMatch, new_match
from ludocore.matches.notes.bots import check_bots
from ludocore.matches.queries.description import describe


def create_match(
    service: Service, token: str | None, arguments: Mapping[str, Any], key: str | None
) -> Response:
    """Create a match and return it with its tokens, or repeat the response that `key` got."""
    service.require_key(token)
    application, server_key = service.application, token if service.is_key(token) else None
    known = None if key is None else CreationKey(application.store, key, server_key, arguments)
    if known and (first := known.first_response()):
        return first
    new = _start(service, **arguments)
    response = with_tokens(new)
    if new.seats.host:
        response["metadata"] = arguments.get("metadata") or {}
    try:
        application.save(new.match, notes=new.notes + (known.as_notes(response) if known else []))
    except WriteConflict:  # Another worker has handled a request with the same key.
        if known and (first := known.first_response()):
            return first
        raise
    service.announce(response)
    return response


def with_tokens(new: NewMatch) -> Response:
    """Describe a new match as a spectator sees it, together with its tokens."""
    return describe(new.match, new.seats, None, None) | new.tokens


def parse_edition(text: str) -> dict[str, Any]:
    """Parse the text of an edition file that a client has sent."""
    stream = io.BytesIO(text.encode(errors="replace"))
    return parse_toml(read_stream(stream, "of the request", "edition", LARGEST_EDITION), "edition")


def _start(
    service: Service,
    game: str,
    players: Sequence[str],
    *,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    edition: str | None = None,
    outcomes: Sequence[str | int] = (),
    undo: str = "fair",
    bots: Mapping[str, str] | None = None,
    host: bool = True,
    clock: str | None = None,
    metadata: Mapping[str, Any] | None = None,
) -> NewMatch:
    rules = service.game(game)
    setup = make_setup(rules, players, options, None if edition is None else parse_edition(edition))
    check_bots(bots or {}, setup.options.chance == "manual")
    supplied = outcomes if host else PublicOutcomes(outcomes, InvalidInput, setup.options.chance)
    match = MatchAggregate.start(rules, setup, seed=seed, undo=undo, outcomes=supplied, clock=clock)
    return new_match(match, bots=bots, metadata=metadata, invite=True, host=host)
