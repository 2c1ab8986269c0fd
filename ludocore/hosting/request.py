"""A request to a hosted match, and the authentication of its sender."""

import unicodedata
from collections.abc import Callable

from msgspec.structs import replace

from ludocore.api.match import Match
from ludocore.engine.errors import BrokenGame, NotFound
from ludocore.engine.phrases import quoted
from ludocore.engine.translation import gettext
from ludocore.hosting.access import SPECTATOR, BadToken, Requester, bearer
from ludocore.hosting.service import Service
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.format.entries import Damaged
from ludocore.matches.format.versions import UnknownFormat
from ludocore.matches.notes.seats import Seats, read_seats
from ludocore.matches.queries.openness import is_open
from ludocore.matches.repository import no_match


class HiddenMatch(NotFound):
    """The match is private or does not exist, and the requester must not learn which."""


class MatchRequest:
    """The sender is known by a `token`, or is the player whom the site has logged in as `login`."""

    def __init__(
        self, service: Service, match_id: str, token: str | None, login: str | None = None
    ) -> None:
        self.service, self.id, self.token, self.login = service, match_id, token, login
        self.application, self.store = service.application, service.application.store
        self.lease = self.application.repository.lease(match_id)

    def authenticate(self) -> tuple[Seats, Requester]:
        """Return the match's current seats and the requester.

        Call this before anything else can fail, or the error would reveal a private match.
        """
        seats = read_seats(self.store, self.id)
        requester = self._requester(seats)
        if not (self.service.spectators or (requester and requester.seated)):
            raise HiddenMatch(
                gettext(
                    "There is no match {id} that you may see. The matches on this server are "
                    "private, so log in as a player, or send a valid token.",
                    id=quoted(self.id),
                )
            )
        seats.require_readable()
        if requester is None:
            if self.id not in self.application.repository:
                raise no_match(self.id)
            raise BadToken(
                gettext("This token is not valid for this match. It may have been replaced.")
            )
        return seats, requester if seats.host else replace(requester, match_has_host=False)

    def require_open(self, requester: Requester, match: MatchAggregate, action: str) -> None:
        """Refuse anyone but the host, unless the match and all its ancestors are over."""
        if not (requester.host or is_open(self.application, match)):
            requester.require_host(
                f"{action} this match until it is over, and every match that it was forked from "
                "is over too"
            )

    def _requester(self, seats: Seats) -> Requester | None:
        if self.login is not None:
            return Requester(self.login)
        if self.token is None or self.service.is_key(self.token):
            return SPECTATOR
        return bearer(seats, self.token)


def identified_request(
    service: Service, match_id: str, token: str | None, identify: Callable[[Match], str | None]
) -> MatchRequest:
    """Ask the site who has sent a request. `identify` may use the match, so no lease is held."""
    anonymous = MatchRequest(service, match_id, token)
    try:
        match = Match(service.application, match_id)
        players = match.players
    except (NotFound, Damaged, UnknownFormat, BrokenGame):
        return anonymous  # The error comes up again, for those who may know of the match.
    if (name := identify(match)) is None:
        return anonymous
    # Letter case matters here, because "Ana" and "ana" may be two of the site's users.
    name = unicodedata.normalize("NFC", name)
    key = token if service.is_key(token) else None  # Any other token was the site's own.
    return MatchRequest(service, match_id, key, name if name in players else None)
