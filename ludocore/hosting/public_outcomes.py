"""The outcomes that somebody other than the host may supply."""

from collections.abc import Sequence

from ludocore.engine.errors import LudocoreError, NotAllowed
from ludocore.engine.outcomes import SuppliedOutcomes, Value
from ludocore.engine.secrecy import EVERYONE, Audience
from ludocore.engine.translation import gettext
from ludocore.matches.aggregate import MatchAggregate


class PublicOutcomes(SuppliedOutcomes):
    """Accepts outcomes only with manual chance, and only if they and their choices are public.

    Any other outcome is refused before an error message could list its choices. `match` is None
    during the set-up of a new match.
    """

    def __init__(
        self,
        values: Sequence[Value],
        refusal: type[LudocoreError],
        chance: str,
        match: MatchAggregate | None = None,
    ) -> None:
        self._manual, self._match = chance == "manual", match
        if values and not self._manual:
            raise _for_the_host(
                gettext("Only the host may supply outcomes, unless chance is manual.")
            )
        super().__init__(values, refusal)

    def take(self, purpose: str, choices: Sequence[Value], seen_by: Audience) -> Value | None:
        is_die = isinstance(choices, range)
        if self._manual and (seen_by is not EVERYONE or (not is_die and self._hides_something())):
            reason = gettext(
                "Only the host may supply the {purpose}, because it is secret or comes from a "
                "pile whose contents are secret.",
                purpose=self._noun(purpose),
            )
            raise _for_the_host(reason, "secret_outcome")
        return super().take(purpose, choices, seen_by)

    def _hides_something(self) -> bool:
        # Once anything is hidden, the cards that remain in a pile may reveal it. A more precise
        # check would leak too, because the player would see whether the outcome was refused.
        entries = self._match.entries if self._match else ()
        return any(event.private for entry in entries for event in entry.body.events)


def _for_the_host(reason: str, code: str | None = None) -> NotAllowed:
    advice = gettext(
        "If there is no host, the owner of the library can use Python or the command line."
    )
    return NotAllowed(f"{reason} {advice}", code=code)
