"""Audits a history: the hash chain, outcomes against the secret, and moves against the rules."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal

from eventsourcing.persistence import StoredEvent
from msgspec import UNSET
from msgspec.structs import replace

from ludocore.engine.chance import pick
from ludocore.engine.errors import BrokenGame, IllegalMove, InvalidInput, LudocoreError
from ludocore.engine.experiments import LUCK, Experiment, laboratory
from ludocore.engine.game import Game
from ludocore.engine.outcomes import (
    DieRolled,
    Drawn,
    Outcome,
    OutcomeSource,
    SuppliedOutcomes,
    Value,
    WorkedOut,
    outcomes_in,
)
from ludocore.engine.phrases import counted, listed, printable, quoted
from ludocore.engine.referee import Events, Referee
from ludocore.engine.secrecy import Audience, has_nested_secret
from ludocore.engine.state import Fixed
from ludocore.engine.translation import gettext
from ludocore.loading.setups import make_setup
from ludocore.matches import undo
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.format.entries import (
    PLIES,
    Abandoned,
    Body,
    Damaged,
    Entry,
    Moved,
    Ply,
    Started,
    TimedOut,
    Undone,
    UndoneOrRedone,
)
from ludocore.matches.format.joint_secret import flaw_in_room, receipt_of
from ludocore.matches.format.mapper import EntryMapper
from ludocore.matches.interventions import first_out, intervene

Kind = Literal[
    "chain",
    "outcome",
    "rules",
    "clock",
    "head",
    "note",
    "supplied",
    "inherited",
    "revision",
    "apparatus",
]


class Finding(Fixed):
    """A problem that an audit found, or something that it could not check.

    A finding in `Audit.problems` has one of these kinds:

    - `"chain"`: an entry is changed, missing, repeated, out of order or unreadable.
    - `"outcome"`: a roll, draw or shuffle differs from what the match's secret produces, or the
      physics simulation produces a different result; or a match from a room has a secret that does
      not follow from the room's, or has a supplied outcome.
    - `"rules"`: the installed rules refuse the set-up or the move, fail on it, or produce different
      events; or an undo broke the undo policy.
    - `"clock"`: a timeout was not due, or an entry came after a deadline.
    - `"head"`: no entry has the hash that was passed, so the log was cut short or rewritten.
    - `"note"`: the seats, the record of the bots, the metadata, the request for consent or a
      response stored for an idempotency key is damaged.

    A finding in `Audit.unchecked` has one of these kinds:

    - `"supplied"`: the outcomes were supplied by the caller. The audit checked only that they were
      possible. A timeout that a script declared is also of this kind.
    - `"inherited"`: a fork inherited the outcomes, or a timeout, from its parent. Audit the parent
      to check them.
    - `"apparatus"`: the result came from another version of the physics simulation, or from another
      platform. The audit checked only the random number that went into it.
    - `"revision"`: the move was made under another revision of the rules, or the game makes a
      mistake in it that the engine refuses. The audit checked only its hash and its outcomes.

    Attributes:
        kind: One of the kinds above.
        version: The version of the entry concerned. For `"note"` it is the version of the last
            good entry, and for `"head"` it is one more than the last version.
        message: The finding as a sentence. `str(finding)` returns it too. It may quote a hidden
            event.
    """

    kind: Kind
    version: int
    message: str

    def __str__(self) -> str:
        return self.message


class Audit(Fixed):
    """The report that `Match.audit` and `ludocore.audit` return.

    A report is truthy if the audit passed, and `str(report)` summarises it for a person to read.

    Attributes:
        ok: Whether the audit found no problems. Unchecked entries do not make it false.
        entries: The number of good entries. An audit stops at the first bad entry.
        head: The hash of the last good entry, or `None` if there is no good entry.
        problems: A `Finding` for each problem.
        unchecked: A `Finding` for each part of the history that could not be fully checked.
    """

    ok: bool
    entries: int
    head: str | None
    problems: list[Finding]
    unchecked: list[Finding]

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        entries = counted(self.entries, "entry", "entries")
        lines = [f"The audit passed: {entries}, up to {self.head}."]
        if not self.ok:
            lines = [
                f"The audit failed, after {entries} without a problem.",
                *map(str, self.problems),
            ]
        for kind, what in UNCHECKED.items():
            if versions := [finding.version for finding in self.unchecked if finding.kind == kind]:
                where = f"{counted(len(versions), 'entry', 'entries')}, from entry {versions[0]}"
                lines.append(f"Not checked: {what} ({where}).")
        return "\n".join(lines)


UNCHECKED: dict[str, str] = {
    "supplied": "outcomes that were supplied",
    "inherited": "outcomes inherited from the parent match",
    "revision": "moves made under another revision of the rules",
    "apparatus": "results of a simulator that is not installed here in that version and build",
}


class _Fault(Exception):
    """Ends an audit, because the state cannot be trusted after a bad entry."""

    def __init__(self, kind: Kind, cause: str) -> None:
        self.kind, self.cause = kind, cause


def audit(
    rows: Iterable[StoredEvent], find_game: Callable[[str], Game[Any]], head: str | None
) -> Audit:
    """Audit a match's stored rows. If `head` is given, one of the entries must have that hash."""
    digits = None if head is None else str(head).strip().lower()
    if digits is not None and not re.fullmatch(r"[0-9a-f]{64}", digits):
        raise InvalidInput(
            f"A head is 64 hexadecimal digits, not {quoted(head)}. The receipt of a whole library "
            "goes to `library.audit`, or to `audit --all --receipt`."
        )
    return audit_entries(map(EntryMapper(find_game).to_domain_event, rows), digits)


def with_note_problems(verdict: Audit, messages: Iterable[str]) -> Audit:
    """Add damaged notes to a verdict. Their findings have the version of the last good entry."""
    problems = verdict.problems + [Finding("note", verdict.entries, text) for text in messages]
    return replace(verdict, ok=not problems, problems=problems)


def audit_entries(entries: Iterable[Entry], head: str | None = None) -> Audit:
    """Audit decoded entries, stopping at the first bad entry."""
    auditor, problems = _Auditor(), []
    try:
        for entry in entries:
            auditor.examine(entry)
    except Damaged as damage:
        problems.append(Finding("chain", damage.version, damage.finding))
    except _Fault as fault:
        version = len(auditor.hashes) + 1
        problems.append(Finding(fault.kind, version, f"Entry {version} {fault.cause}"))
    hashes = auditor.hashes
    if head is not None and not problems and head not in hashes and head != auditor.receipt:
        message = f"No entry has the hash {head}: the log was cut short or rewritten."
        problems.append(Finding("head", len(hashes) + 1, message))
    last = hashes[-1] if hashes else None
    return Audit(not problems, len(hashes), last, problems, auditor.unchecked)


def flaw_in_set_up(first: Entry) -> str | None:
    """Return why the game would refuse this first entry's set-up, or None if it is valid.

    The bounds that this checks keep a forged edition from exhausting memory. A set-up from an older
    revision of the rules is not checked, because that revision may have allowed other set-ups.
    """
    started = first.body
    if isinstance(started, Started) and started.rules >= first.game.revision:
        try:
            make_setup(first.game, started.players, started.options, started.edition)
        except InvalidInput as refusal:
            return f"has a set-up that the game refuses: {refusal}"
    return None


class _Auditor:
    def __init__(self) -> None:
        self.hashes: list[str] = []
        self.unchecked: list[Finding] = []
        self.receipt: str | None = None

    def examine(self, entry: Entry) -> None:
        """Replay an entry, which checks its hash. Then check it against the state before it."""
        body = entry.body
        if not self.hashes:
            if flaw := flaw_in_set_up(entry):
                raise _Fault("rules", flaw)
            self._match = match = MatchAggregate(entry)
            if flaw := flaw_in_room(match.started):
                raise _Fault("outcome", flaw)
            self.receipt = receipt_of(match.started)
            before = Referee(match.game, match.referee.setup, match.secret)
        else:
            match = self._match
            before = match.referee.copy()
            refusal = _refusal_of(match, body) if isinstance(body, UndoneOrRedone) else None
            overdue = match.timekeeper.out_of_time(body.time) if match.timekeeper else ()
            match.replay(entry)
            self._check_time(body, before, overdue)
            if refusal:
                raise _Fault("rules", f"breaks the match's undo policy: {refusal}")
        try:
            self._check(body, before)
        except (_Fault, LudocoreError):
            raise
        except (
            Exception
        ) as error:  # A forged entry can create a state that the rules cannot handle.
            cause = printable(repr(error)[:200])
            raise _Fault("rules", f"makes the rules fail ({cause}).") from error
        self.hashes.append(entry.hash.hex())

    def _check(self, body: Body, before: Referee) -> None:
        if isinstance(body, (Started, *PLIES)):
            self._check_chance(body, dict(before.state.outcomes_so_far))
            self._check_rules(body, before)
        elif isinstance(body, Abandoned):
            (ended,) = body.events
            if (
                before.state.result
                or ended.winners
                or (dict(ended.scores) != before.game.scores(before.state))
            ):
                raise _Fault("rules", "records an abandonment with the wrong result.")

    def _check_time(self, body: Body, before: Referee, overdue: tuple[str, ...]) -> None:
        match, parent, n = self._match, self._match.started.parent, self._match.version
        if not isinstance(body, TimedOut):
            if overdue:
                raise _Fault("clock", f"was made after {listed(overdue)} had run out of time.")
        elif match.timekeeper is None:
            raise _Fault("clock", "records a timeout, but the match has no clock.")
        elif parent and match.is_inherited(match.version):
            message = gettext(
                "Entry {n} has a timeout inherited from match {id}.", n=n, id=parent.id
            )
            self._note("inherited", message)
        elif body.supplied and not overdue:
            self._note("supplied", gettext("Entry {n} has a timeout that a script declared.", n=n))
        elif not overdue or body.player != first_out(before, overdue):
            raise _Fault("clock", "records a timeout that was not due.")

    def _check_chance(self, body: Started[Any] | Ply[Any], so_far: dict[str, int]) -> None:
        match, parent, n = self._match, self._match.started.parent, self._match.version
        chance = [event for event in body.events if isinstance(event, Outcome)]
        if chance and parent and match.is_inherited(match.version):
            message = gettext(
                "Entry {n} has outcomes inherited from match {id}.", n=n, id=parent.id
            )
            self._note("inherited", message)
            return
        if any(event.supplied for event in chance):
            if match.started.room:
                cause = "has supplied outcomes, which a match from a room does not allow."
                raise _Fault("outcome", cause)
            self._note("supplied", gettext("Entry {n} has outcomes that were supplied.", n=n))
        for event in chance:
            index = so_far.get(event.purpose, 0)
            so_far[event.purpose] = index + event.picks
            drawn = (event.luck,) if isinstance(event, WorkedOut) else event.values
            due = drawn if event.supplied else tuple(_due(event, match.secret, index))
            if due != drawn:
                what = "luck" if isinstance(event, WorkedOut) else event.purpose
                found = f"has the {what} {listed(drawn)}"
                raise _Fault("outcome", printable(f"{found}, but the secret gives {listed(due)}."))

    def _check_rules(self, body: Started[Any] | Ply[Any], before: Referee) -> None:
        n = self._match.version
        if body.rules != before.game.revision:
            message = gettext(
                "Entry {n} was made under revision {then} of the rules, not {now}.",
                n=n,
                then=body.rules,
                now=before.game.revision,
            )
            self._note("revision", message)
            return
        outcomes = _RecordedOutcomes(body.events)
        try:
            if isinstance(body, Started):
                events = before.begin(outcomes)
            elif not isinstance(body, Moved):
                again = intervene(before, body, outcomes)
                if replace(again, events=body.events) != body or body.player not in (
                    None,
                    *before.setup.players,
                ):
                    raise _Fault("rules", "does not name its players as the rules would.")
                events = again.events
            else:
                step = before.play(body.move, body.player, outcomes)
                same_mask = step.mask == body.private or has_nested_secret(type(step.move))
                if (step.player, str(step.move)) != (body.player, body.move) or not same_mask:
                    raise _Fault("rules", "does not record its move as the rules would write it.")
                events = step.events
        except BrokenGame as fault:
            # Version 0.1 stored some results that the engine now refuses, such as a winner who is
            # not a player. That is a mistake in the game, and not a sign of tampering.
            message = gettext(
                "Entry {n} cannot be checked, because of a fault in the game: {fault}",
                n=n,
                fault=fault,
            )
            self._note("revision", message)
            return
        except LudocoreError as refusal:
            raise _Fault("rules", f"breaks the rules: {refusal}") from None
        if _unmarked(events) != _unmarked(body.events):
            raise _Fault("rules", "does not have the events that the rules produce.")
        if outcomes.skipped:
            message = gettext(
                "Entry {n} has a result of {simulator}, which cannot be run again here.",
                n=n,
                simulator=quoted(outcomes.skipped),
            )
            self._note("apparatus", message)

    def _note(self, kind: Kind, message: str) -> None:
        self.unchecked.append(Finding(kind, self._match.version, message))


class _RecordedOutcomes(OutcomeSource):
    """Feeds an entry's recorded outcomes back to the rules, rerunning experiments where it can."""

    def __init__(self, events: Events) -> None:
        self._recorded = SuppliedOutcomes(outcomes_in(events), IllegalMove)
        self._results = (event for event in events if isinstance(event, WorkedOut))
        self.skipped: str | None = None

    def take(self, purpose: str, choices: Sequence[Value], seen_by: Audience) -> Value | None:
        return self._recorded.take(purpose, choices, seen_by)

    def result(self, experiment: Experiment) -> tuple[str, ...] | None:
        event = next(self._results, None)
        if event is not None and not event.supplied:
            if event.luck is None or not event.by:
                raise _Fault("outcome", "has a result that was neither supplied nor worked out.")
            if event.by != laboratory(experiment):
                self.skipped = event.by
            elif tuple(experiment.run(event.luck)) != event.value:
                raise _Fault("outcome", f"has a result that {event.by} does not produce.")
        return self._recorded.result(experiment)

    def finish(self) -> None:
        self._recorded.finish()


def _due(event: Outcome, secret: bytes, index: int) -> Iterator[Value]:
    """Yield the values that this event should have, according to the match's secret."""
    if isinstance(event, DieRolled):
        if event.sides > 0:
            yield pick(secret, event.purpose, index, event.sides) + 1
    elif isinstance(event, WorkedOut):
        yield pick(secret, event.purpose, index, LUCK)
    elif isinstance(event, Drawn):
        if choices := event.choices:
            yield choices[pick(secret, event.purpose, index, len(choices))]
    else:
        rest = sorted(event.values, key=lambda value: (isinstance(value, str), value))
        for ahead in range(len(rest)):
            yield rest.pop(pick(secret, event.purpose, index + ahead, len(rest)))


def _refusal_of(match: MatchAggregate, body: UndoneOrRedone) -> str | None:
    """Return why the undo policy would have refused this undo or redo, or None if it allows it."""
    action: Any = "undo" if isinstance(body, Undone) else "redo"
    request = undo.Request(action, body.player, body.to_ply, match.version)
    if not {body.player, *body.agreed} <= {None, *match.started.players}:
        return "It names somebody who is not a player."
    try:
        waiting = undo.with_consent_needed(match, request).waiting
    except LudocoreError as refusal:
        return str(refusal)
    missing = [player for player in waiting if player not in body.agreed]
    return f"It lacks the consent of {listed(missing)}." if missing else None


def _unmarked(events: Events) -> list[Any]:
    """Return the events without the fields that may differ when the audit replays an honest entry.

    The audit supplies every outcome, so `supplied`, `luck` and `by` are cleared. `private` is
    cleared for events that have a `Secret` nested inside another type. Version 0.1 overlooked such
    secrets, and stored those events with a different audience than the rules produce now.
    """
    events = [replace(e, private=UNSET) if has_nested_secret(type(e)) else e for e in events]
    events = [replace(e, luck=None, by=None) if isinstance(e, WorkedOut) else e for e in events]
    return [replace(e, supplied=False) if isinstance(e, Outcome) else e for e in events]
