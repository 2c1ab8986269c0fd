"""Loads an edition: either the game's default, or a file that describes the user's own box."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeAlias

from msgspec.structs import replace

from ludocore.engine.errors import IllegalMove, InvalidInput
from ludocore.engine.game import Game
from ludocore.engine.matching import find, fold
from ludocore.engine.phrases import printable, quoted
from ludocore.engine.setup import Edition
from ludocore.engine.translation import gettext
from ludocore.loading.files import MB, FilePath, read_text
from ludocore.loading.parsing import parse_toml

LARGEST_EDITION = 1 * MB

EditionSource: TypeAlias = FilePath | Mapping[str, Any] | None


def load_edition(game: Game[Any], source: EditionSource) -> Edition | None:
    """Load and check an edition from a file or a mapping. None means the game's default."""
    if source is None:
        return _own_edition(game)
    if game.edition is None:
        raise InvalidInput(gettext("{title} has no editions.", title=game.title))
    if isinstance(source, Mapping):
        return _checked(game, game.edition, source, "edition")
    text = read_text(source, "edition", LARGEST_EDITION)
    name = printable(str(source))
    written = parse_toml(text, name)
    return _checked(game, game.edition, written, name)


def edition_text(game: Game[Any]) -> str:
    """Return the text of the game's default edition file, for users to copy and edit."""
    if game.edition_file is None:
        raise InvalidInput(gettext("{title} has no editions.", title=game.title))
    return read_text(game.edition_file, "edition", LARGEST_EDITION)


@cache
def _own_edition(game: Game[Any]) -> Edition | None:
    return None if game.edition_file is None else load_edition(game, game.edition_file)


def _checked(
    game: Game[Any], kind: type[Edition], written: Mapping[str, Any], where: str
) -> Edition:
    from ludocore.loading.validation import validate_record

    made_for = written.get(find("game", written) or "game", game.id)
    if not isinstance(made_for, str) or fold(made_for).strip() != game.id:
        raise InvalidInput(
            gettext(
                "{where}: this edition is for {made_for}, not {id}.",
                where=where,
                made_for=quoted(made_for),
                id=game.id,
            )
        )
    edition = replace(validate_record(kind, written, where), game=game.id)
    try:
        edition.check()
    except (IllegalMove, InvalidInput) as error:
        raise InvalidInput(f"{where}: {error}") from None
    return edition
