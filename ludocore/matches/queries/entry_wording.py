"""The wording of one entry. If a game's sentences depend on the state, this replays up to it."""

from weakref import WeakKeyDictionary

from ludocore.engine.initial_state import initial_state
from ludocore.engine.naming import Names, Wording, describes_events
from ludocore.engine.state import State
from ludocore.matches.aggregate import MatchAggregate
from ludocore.matches.format.entries import PLIES, Entry, Started

# For each match, the state after one entry. Readers mostly ask for the next entry, so they replay
# little. A state in here is never changed, which is why readers need no lock.
_latest: WeakKeyDictionary[MatchAggregate, tuple[Entry, State]] = WeakKeyDictionary()
# For each match, its display names in each language, which are slow to make for every entry.
_names: WeakKeyDictionary[MatchAggregate, dict[str, Names]] = WeakKeyDictionary()


def wording_of(match: MatchAggregate, version: int) -> Wording:
    """Return the wording for an entry's events. Hold the lock unless the undo index has it."""
    if not describes_events(match.game):
        return Wording(match.game, match.referee.state, _names.setdefault(match, {}))
    wording, body = Wording(match.game, match.referee.state), match.entries[version - 1].body
    if isinstance(body, (Started, *PLIES)):
        if len(match.undo_index.plies) < version:
            match.undo_index.catch_up(match.entries)
        wording.follow(_state_before(match, version), body.events)
    return wording


def _state_before(match: MatchAggregate, version: int) -> State:
    """Return a new state, as it was before an entry, even if that entry has been undone since."""
    plies, (known, state) = match.undo_index.plies, _latest.get(match, (None, None))
    line: list[Entry] = []
    for index in reversed(range(version - 1)):
        entry = match.entries[index]
        is_next_back = plies[index] == plies[version - 1] - len(line) - 1
        if is_next_back and isinstance(entry.body, (Started, *PLIES)):
            if entry is known:
                break
            line.append(entry)
    else:
        state = None
    state = initial_state(match.game, match.referee.setup) if state is None else state.copy()
    for entry in reversed(line):
        for event in entry.body.events:
            event.apply(state)
    if line:
        _latest[match] = line[0], state.copy()
    return state
