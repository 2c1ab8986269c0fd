"""A game described for people: its rules, options and notation."""

import inspect
import re
from types import NoneType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec

from ludocore.engine.catalogues import Catalogue
from ludocore.engine.game import Game
from ludocore.engine.moves import Move
from ludocore.engine.notation import usage
from ludocore.engine.setup import Field
from ludocore.engine.translation import catalogue_of, current_language, declared


def about(game: Game[Any]) -> dict[str, Any]:
    """Return a game's id, title and player counts, ready for JSON."""
    return {
        "id": game.id,
        "title": declared(type(game), "title").gettext(game.title),
        "players": sorted(game.player_counts),
    }


def manual(game: Game[Any]) -> dict[str, Any]:
    """Return the keys of `about`, plus the rules in Markdown, a summary, options and notation."""
    rules = _rules(game)
    return about(game) | {
        "revision": game.revision,
        "summary": _summary(rules),
        "rules": rules,
        "options": _options(game),
        "notation": [_notation(kind) for kind in game.moves],
    }


def _rules(game: Game[Any]) -> str:
    """Return the rules in the current language: from `rules.fr.md` for French, if there is one."""
    if file := game.rules_file:
        for page in (file.with_suffix(f".{current_language()}{file.suffix}"), file):
            if page.is_file():
                return inspect.cleandoc(page.read_text("utf-8"))
    return declared(type(game), "__doc__").gettext(inspect.cleandoc(type(game).__doc__ or ""))


def _notation(kind: type[Move[Any]]) -> dict[str, str]:
    """Describe a kind of move. `translated` is the form with the current language's words."""
    translated = declared(kind, "notation").pgettext("notation", kind.notation)
    return {
        "move": usage(kind),
        "translated": usage(kind, translated),
        "help": declared(kind, "__doc__").gettext(" ".join((kind.__doc__ or "").split())),
    }


def _summary(rules: str) -> str:
    """Return the rules' first sentence, skipping any that only states the number of players."""
    opening = next((block for block in re.split(r"\n\s*\n", rules) if block[:1] != "#"), "")
    sentences = re.split(r"(?<=[.!?]) ", " ".join(opening.split()))
    return next(
        (
            each
            for each in sentences
            if not re.fullmatch(r"For .* players\.|(Pour|De) .* joueurs\.", each)
        ),
        "",
    )


def _options(game: Game[Any]) -> list[dict[str, Any]]:
    hints = get_type_hints(game.options, include_extras=True)
    defaults = msgspec.json.decode(msgspec.json.encode(game.options()))
    options = []
    for name, default in defaults.items():
        catalogue, choices = _declaring(game.options, name), _choices(hints[name])
        labels = [catalogue.pgettext("option", str(each)) for each in choices or ()]
        options.append(
            {
                "name": name,
                "default": default,
                "choices": choices,
                "help": catalogue.gettext(_help(hints[name])),
                "label": catalogue.pgettext("option", name.replace("_", " ")),
                "labels": choices and labels,
            }
        )
    return options


def _declaring(options: type, name: str) -> Catalogue:
    """Return the catalogue of the class that declares an option."""
    owner = next(kind for kind in options.__mro__ if name in inspect.get_annotations(kind))
    return catalogue_of(owner.__module__)


def _choices(hint: Any) -> list[Any] | None:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _choices(parts[0])
    if origin is Union and parts[1:] == (NoneType,) and (choices := _choices(parts[0])):
        return [None, *choices]
    return list(parts) if origin is Literal else None


def _help(hint: Any) -> str:
    marks = getattr(hint, "__metadata__", ())
    return next((mark.help for mark in marks if isinstance(mark, Field)), "")
