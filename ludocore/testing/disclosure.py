"""Finding secrets that were public from the start, such as a hidden die that is rolled openly.

The two-matches test in `secrecy` cannot find these. Its matches agree on everything public, so they
agree on such a "secret" too. Here we play one move again in two ways. First we replace everything
that a viewer cannot know. Then we change one thing that the viewer sees: a die, a card or the move.
If a secret never changes in the first way but does change in the second, the viewer can work it out
from the log.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from ludocore.engine.card_backs import decks_in
from ludocore.engine.chance import new_secret
from ludocore.engine.component_events import COMPONENT_EVENTS
from ludocore.engine.dice import Dice
from ludocore.engine.hands import Hands, without
from ludocore.engine.moves import Move
from ludocore.engine.notation import masked, with_outcomes
from ludocore.engine.outcomes import Outcome, outcomes_in
from ludocore.engine.piles import Pile
from ludocore.engine.position import Position
from ludocore.engine.referee import Events, Mask, Referee
from ludocore.engine.rounds import SEALED
from ludocore.engine.secrecy import EVERYONE, secret_fields
from ludocore.engine.state import State
from ludocore.testing import errors
from ludocore.testing.errors import ConformanceError
from ludocore.testing.harness import WALK_LENGTHS, Harness
from ludocore.testing.viewer_chance import Pick, ViewerChance

_SAMPLES = 20
"""How often each secret is examined, unless it is found to depend on something hidden."""
_QUICK_RUNS, _THOROUGH_RUNS, _FEWEST_RUNS = 3, 200, 10
_ALTERNATIVES = 6


class _Secret(NamedTuple):
    """A field or an event that the game hides from one viewer."""

    viewer: str | None
    name: str
    """A field such as `Rolled.dice` or `Table.hands`, or the name of a wholly hidden event."""
    state_field: str | None = None
    occasion: tuple[type, int] | None = None
    """For an event: the kind of move, and how many such events that move emitted before."""


class _Play(NamedTuple):
    """One move, or the set-up, with its results."""

    after: Referee
    player: str | None
    move: Move[Any] | None
    mask: Mask | None
    events: Events
    picks: list[Pick]


class _Variation(NamedTuple):
    """The same move or set-up, with one change that the viewer can see."""

    play: _Play
    source: str
    before: str
    after: str
    fix: str


def check_disclosure(harness: Harness) -> None:
    """Raise `ConformanceError` if a player or a spectator can work out a secret from the log."""
    with harness.checking("secrets", "playing a move again with other outcomes"):
        search = _DisclosureSearch(harness)
        for plies in WALK_LENGTHS:
            search.walk(plies)
    for secret, failure in search.suspects.items():
        if secret not in search.cleared:
            raise failure


def require_public_settings(harness: Harness) -> None:
    """Fail if an option or a field of the edition is `Secret`, because both are always public."""
    for kind in filter(None, (harness.game.options, harness.game.edition)):
        for field in secret_fields(kind):
            problem = f"`{kind.__name__}.{field}` is marked `Secret`, but everybody can read it."
            raise harness.failure("secrets", problem, errors.SECRET_SETTING)


def has_secret_state(state: State) -> bool:
    return bool(_state_secrets(state, None))


class _DisclosureSearch:
    def __init__(self, harness: Harness) -> None:
        self.suspects: dict[_Secret, ConformanceError] = {}
        self.cleared: set[_Secret] = set()
        """The secrets that have at least once depended on something hidden."""
        self._harness = harness
        self._samples: Counter[_Secret] = Counter()

    def walk(self, plies: int) -> None:
        harness = self._harness
        self._before = Referee(harness.game, harness.setup, new_secret(harness.seed))
        play = self._play(self._before, None, None, ViewerChance(harness.random, None))
        harness.opening, harness.moves = outcomes_in(play.events), []
        self._require_shuffled(play)
        while True:
            for viewer in (None, *harness.setup.players):
                self._examine(play, viewer)
            self._before = play.after
            if play.after.ply >= plies or not (choice := harness.random_move(play.after)):
                return
            play = self._play(self._before, *choice, ViewerChance(harness.random, None))
            written = with_outcomes(str(play.move), outcomes_in(play.events))
            harness.moves.append(f"{play.player}: {written}")

    def _require_shuffled(self, set_up: _Play) -> None:
        """Fail a set-up that deals in secret without chance, because every deal is the same."""
        if set_up.picks or not any(event.private for event in set_up.events):
            return
        decks = zip(decks_in(self._before.state), decks_in(set_up.after.state), strict=False)
        if any(0 < len(after) < len(before) for before, after in decks):
            problem = "The set-up deals cards in secret without chance, so every deal is the same."
            raise self._harness.failure("secrets", problem, errors.UNSHUFFLED)

    def _examine(self, play: _Play, viewer: str | None) -> None:
        # If a player sees no more of the move than a spectator, the spectator's check covers its
        # events.
        sees_more = not viewer or _picks_to_vary(play, viewer) or _may_vary_move(play, viewer)
        earlier = _state_secrets(self._before.state, viewer)
        for secret, value in _secrets(play, viewer).items():
            if secret in self.cleared or self._samples[secret] >= _SAMPLES:
                continue
            if earlier.get(secret) == value if secret.state_field else not sees_more:
                continue
            self._samples[secret] += 1
            self._try_hidden_changes(play, secret, _QUICK_RUNS)
            if secret not in self.cleared and secret not in self.suspects:
                self._try_visible_changes(play, secret)

    def _try_hidden_changes(self, play: _Play, secret: _Secret, tries: int) -> int:
        """Add the secret to `cleared` if it depends on anything hidden. Return the tries played."""
        random, value, played = self._harness.random, _secrets(play, secret.viewer)[secret], 0
        for _ in range(tries):
            world, move = self._before, play.move
            if move is not None:
                world = world.imagine(secret.viewer, random.random)
                if field := secret.state_field:
                    # Restore the field, to test only what this move adds to it.
                    setattr(world.state, field, getattr(self._before.state.copy(), field))
                if play.mask and secret.viewer not in play.mask.to:
                    alike = world.legal_moves(play.player)
                    if play.mask.shown != SEALED:
                        alike = [each for each in alike if masked(each) == masked(move)]
                    move = random.choice(alike or [move])
            if other := self._play_again(world, play._replace(move=move), secret.viewer):
                played += 1
                if _secrets(other, secret.viewer).get(secret, UNSET) != value:
                    self.cleared.add(secret)
                    break
        return played

    def _try_visible_changes(self, play: _Play, secret: _Secret) -> None:
        viewer = secret.viewer
        value = _secrets(play, viewer)[secret]
        for variation in self._variations(play, secret):
            other = _secrets(variation.play, viewer, play.move).get(secret, value)
            if other == value:
                continue
            views = [Position(each.after).view(viewer) for each in (play, variation.play)]
            if viewer and views[0] != views[1]:
                continue  # The game means this player to know, as when a card leaves their hand.
            if self._try_hidden_changes(play, secret, _THOROUGH_RUNS) >= _FEWEST_RUNS:
                problem = (
                    f"{viewer or 'a spectator'} can work out the secret `{secret.name}` from "
                    f"{variation.source}. When the log shows {variation.before}, the secret is "
                    f"{str(value)[:100]}. When it shows {variation.after}, the secret is "
                    f"{str(other)[:100]}."
                )
                cause = f"{variation.fix} {_way_out(secret, play)}"
                self.suspects[secret] = self._harness.failure("secrets", problem, cause)
            return

    def _variations(self, play: _Play, secret: _Secret) -> Iterator[_Variation]:
        viewer, player = secret.viewer, play.player
        # Vary the last outcome first, because changing one outcome redraws all the later ones.
        for index in reversed(_picks_to_vary(play, viewer)):
            pick = play.picks[index]
            if viewer and secret.state_field and not self._is_open_but_redrawn(play, pick, secret):
                continue
            for value in self._sample([c for c in dict.fromkeys(pick.choices) if c != pick.value]):
                like = [*play.picks[:index], pick._replace(value=value)]
                if other := self._play_again(self._before, play._replace(picks=like), viewer):
                    source = f"the {pick.purpose} (outcome {index + 1}), which the log shows them"
                    is_die = isinstance(pick.choices, range)
                    fix = errors.OPEN_ROLL if is_die else errors.OPEN_DRAW
                    yield _Variation(other, source, f'"{pick.value}"', f'"{value}"', fix)
        if play.move is None or not _may_vary_move(play, viewer):
            return
        if field := secret.state_field:
            # A player may openly take a card into a closed hand, or put a trick face down.
            is_a_hand = isinstance(getattr(play.after.state, field), Hands | Pile)
            if viewer or is_a_hand or not self._is_redrawn(play.after, secret):
                return
        others = [move for move in self._before.legal_moves(player) if move != play.move]
        same_kind = [move for move in others if type(move) is type(play.move)]
        for move in [*self._sample(same_kind), *self._sample(others)]:
            if other := self._play_again(self._before, play._replace(move=move), viewer):
                source, fix = "the move, which the log shows them", _move_fix(play.move, move)
                yield _Variation(other, source, f'"{play.move}"', f'"{move}"', fix)

    def _is_open_but_redrawn(self, play: _Play, pick: Pick, secret: _Secret) -> bool:
        """Whether all players see this outcome, although `imagine` treats the secret as unknown."""
        seen_by_all = all(map(pick.is_seen_by, self._harness.setup.players))
        return seen_by_all and self._is_redrawn(play.after, secret)

    def _is_redrawn(self, referee: Referee, secret: _Secret) -> bool:
        """Whether the game's `imagine` treats this field of the state as unknown to the viewer."""
        viewer, random = secret.viewer, self._harness.random.random
        guesses = (referee.imagine(viewer, random).state for _ in range(_FEWEST_RUNS))
        value = _state_secrets(referee.state, viewer)[secret]
        return any(_state_secrets(guess, viewer).get(secret) != value for guess in guesses)

    def _sample(self, things: list[Any]) -> list[Any]:
        return self._harness.random.sample(things, min(len(things), _ALTERNATIVES))

    def _play_again(self, world: Referee, like: _Play, viewer: str | None) -> _Play | None:
        """Play a move again with the outcomes that the viewer saw. Return `None` if that fails."""
        try:
            if like.move is not None and like.player is not None:
                world.admit(like.move, like.player)
            return self._play(
                world,
                like.player,
                like.move,
                ViewerChance(self._harness.random, viewer, like.picks),
            )
        except Exception:  # The position is artificial, so the rules may raise any exception.
            return None

    @staticmethod
    def _play(
        world: Referee, player: str | None, move: Move[Any] | None, chance: ViewerChance
    ) -> _Play:
        after = world.copy()
        if move is None:
            return _Play(after, None, None, None, after.begin(chance), chance.picks)
        step = after.play(move, player, chance)
        return _Play(after, player, move, step.mask, step.events, chance.picks)


def _picks_to_vary(play: _Play, viewer: str | None) -> list[int]:
    """Return the indexes of the outcomes that the viewer sees.

    For a player, this leaves out the public outcomes, which the spectator's check covers.
    """
    return [
        index
        for index, pick in enumerate(play.picks)
        if pick.is_seen_by(viewer) and (viewer is None or pick.audience is not EVERYONE)
    ]


def _may_vary_move(play: _Play, viewer: str | None) -> bool:
    """Whether to test if the move itself discloses a secret to this viewer.

    A public move is tested only for the spectator. A secret move is tested for the players who may
    read it, except the mover, who learns nothing from their own move.
    """
    if play.mask is None:
        return viewer is None
    return viewer in play.mask.to and viewer != play.player


def _secrets(play: _Play, viewer: str | None, like: Move[Any] | None = None) -> dict[_Secret, Any]:
    """Return the values that the game hides from the viewer after this play.

    If `play` is a variation of another move, pass that move as `like` so that the keys match.
    """
    secrets: dict[_Secret, Any] = {}
    counts: Counter[type] = Counter()
    for event in play.events:
        kind, private = type(event), event.private
        occasion = (type(like or play.move), counts[kind])
        counts[kind] += 1
        if not private or viewer in private.to or isinstance(event, Outcome):
            continue
        for field in private.fields:
            name = f"{kind.__name__}.{field}"
            secrets[_Secret(viewer, name, None, occasion)] = getattr(event, field)
        if not private.fields and set(play.after.state.players) - set(private.to):
            secrets[_Secret(viewer, kind.__name__, None, occasion)] = replace(event, private=UNSET)
    return secrets | _state_secrets(play.after.state, viewer)


def _state_secrets(state: State, viewer: str | None) -> dict[_Secret, Any]:
    """The secret fields of a state, and whatever the viewer cannot know of its components."""
    secrets: dict[_Secret, Any] = {}
    for field in state.__struct_fields__:
        secret = _Secret(viewer, f"{type(state).__name__}.{field}", field)
        value = getattr(state, field)
        if isinstance(value, Hands) and not value.face_up:
            secrets[secret] = {p: without(value[p], value.known(p, viewer)) for p in state.players}
        elif isinstance(value, Pile) and not value.face_up:
            secrets[secret] = without(value, value.known(viewer))
        elif isinstance(value, Dice) and not value.face_up:
            secrets[secret] = {p: value[p] for p in state.players if not value.known(p, viewer)}
        elif field in secret_fields(state.__class__):
            secrets[secret] = value
    return secrets


def _way_out(secret: _Secret, play: _Play) -> str:
    """Say how to make a value public, in case it was never meant to be a secret."""
    if secret.state_field:
        is_a_place = isinstance(getattr(play.after.state, secret.state_field), Pile | Dice)
        return errors.NO_SECRET_PLACE if is_a_place else errors.NO_SECRET_FIELD
    own = [type(event) for event in play.events if isinstance(event, COMPONENT_EVENTS)]
    is_the_engines = any(secret.name.startswith(f"{kind.__name__}.") for kind in own)
    return errors.NO_SECRET_PLACE if is_the_engines else errors.NO_SECRET_EVENT


def _move_fix(move: Move[Any], other: Move[Any]) -> str:
    if type(move) is not type(other):
        return errors.OPEN_KIND_OF_MOVE
    kind = type(move)
    changed = [
        name for name in kind.__struct_fields__ if getattr(move, name) != getattr(other, name)
    ]
    if public := [name for name in changed if name not in secret_fields(kind)]:
        return errors.OPEN_MOVE.format(move=kind.__name__, field=public[0])
    return errors.OPEN_AUDIENCE.format(move=kind.__name__)
