"""Finding the sentences in a game's source, and keeping its catalogue up to date."""

import ast
import inspect
import io
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import PoFileError, read_po, write_po

from ludocore.engine.catalogues import forms_of, placeholder_fault
from ludocore.engine.errors import InvalidInput
from ludocore.engine.phrases import printable

# A context or None, and a message or its singular and plural.
Found: TypeAlias = tuple[str | None, str | tuple[str, str]]

# For each function that takes a message: its position among the arguments, and its keyword.
_ARGUMENTS = {
    "gettext": (0, ""),
    "gettext_noop": (0, ""),
    "asking": (0, ""),
    "warn": (0, "message"),
    "require": (1, "reason"),
    "during": (None, "otherwise"),
    "Field": (0, "help"),
    "Slot": (0, "noun"),
    "Number": (0, "noun"),
    "Repeated": (0, "noun"),
}
_SCRIPT_KEYWORDS: dict[str, Any] = {
    "gettext": None,
    "gettext_noop": None,
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
}
_PO_FILE = "locale/{}/LC_MESSAGES/messages.po"


def update_catalogue(folder: Path, code: str) -> Path:
    """Add a folder's new sentences to its catalogue, creating it if necessary. Returns the file.

    A translation whose English sentence has gone is kept as a comment at the end of the file.
    """
    file = folder / _PO_FILE.format(code)
    catalogue = _read(file, code) if file.exists() else _new(folder, code)
    catalogue.update(_template(folder), no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        # Other tools would reject the placeholders that elide, such as `{player:de}`.
        message.flags -= {"python-format", "python-brace-format"}
    for key in [
        key for key, message in catalogue.obsolete.items() if not any(message.string or ())
    ]:
        del catalogue.obsolete[key]
    written = io.BytesIO()
    write_po(written, catalogue, width=100, include_lineno=False)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(written.getvalue().rstrip() + b"\n")
    return file


def catalogue_problems(folder: Path, code: str) -> Iterator[str]:
    """Report each sentence that has no translation, or whose translation has other placeholders."""
    file = folder / _PO_FILE.format(code)
    catalogue = _read(file, code) if file.exists() else Catalog(code)
    for wanted in _template(folder):
        if not wanted.id:
            continue
        english = forms_of(wanted.id)
        found = catalogue.get(english[0], wanted.context)
        forms = forms_of(found.string) if found and not found.fuzzy else ()
        where = f'{wanted.locations[0][0]}: "{printable(english[0])}"'
        if not (forms and all(forms)):
            yield f"{where} has no translation."
        elif fault := placeholder_fault(english, forms):
            yield f"{where} has a translation that {fault}."


def _read(file: Path, code: str) -> Catalog:
    try:
        return read_po(io.StringIO(file.read_text("utf-8-sig")), code, abort_invalid=True)
    except (ValueError, PoFileError) as error:
        raise InvalidInput(f"{printable(str(file))} cannot be read: {error}") from None


def _new(folder: Path, code: str) -> Catalog:
    name = folder.absolute().name
    catalogue = Catalog(
        code,
        project=name,
        header_comment=f"# The sentences of {name}, translated.",
        version="1",
        msgid_bugs_address="-",
        last_translator="-",
        language_team="-",
        fuzzy=False,
    )
    # Babel would add a third form, for whole millions, which no game needs.
    catalogue.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n > 1);")]
    return catalogue


def _template(folder: Path) -> Catalog:
    template = Catalog()
    readers = {".py": _in_python, ".js": _in_javascript, ".toml": _in_edition}
    for file in _sources(folder):
        place = file.relative_to(folder).as_posix()
        try:
            found = list(readers[file.suffix](file))
        except (SyntaxError, ValueError) as error:
            raise InvalidInput(f"{printable(place)} cannot be read: {error}") from None
        for context, message in found:
            if message:
                template.add(message, locations=[(place, 0)], context=context)
    return template


def _sources(folder: Path) -> Iterator[Path]:
    """Yield the files that a folder's catalogue serves: not those with a catalogue of their own."""
    for path in sorted(folder.iterdir()):
        if path.is_file():
            if path.suffix in (".py", ".js") or path.name == "edition.toml":
                yield path
        elif (path / "__init__.py").is_file() and not (path / "locale").is_dir():
            yield from _sources(path)


def _in_python(file: Path) -> Iterator[Found]:
    calls_and_classes = [
        node
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call | ast.ClassDef)
    ]
    for node in sorted(calls_and_classes, key=lambda node: (node.lineno, node.col_offset)):
        yield from _in_call(node) if isinstance(node, ast.Call) else _in_class(node, file)


def _in_call(call: ast.Call) -> Iterator[Found]:
    name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
    if name in ("ngettext", "pgettext"):
        first, second, *_ = [*(next(_texts(each), "") for each in call.args[:2]), "", ""]
        if first and second:
            yield (None, (first, second)) if name == "ngettext" else (first, second)
    elif name in _ARGUMENTS and (name != "warn" or _is_on_a_turn(call)):
        position, keyword = _ARGUMENTS[name]
        given = [each.value for each in call.keywords if each.arg == keyword]
        given += [each.value for each in call.keywords if (name, each.arg) == ("Field", "shape")]
        given += [] if position is None else call.args[position : position + 1]
        yield from ((None, text) for each in given for text in _texts(each))


def _is_on_a_turn(call: ast.Call) -> bool:
    return ast.unparse(call.func).endswith("turn.warn")


def _in_class(kind: ast.ClassDef, file: Path) -> Iterator[Found]:
    constants = {
        target.id: text
        for line in kind.body
        if isinstance(line, ast.Assign)
        for target in line.targets
        if isinstance(target, ast.Name)
        for text in _texts(line.value)
    }
    yield from ((None, constants[name]) for name in ("says", "hints") if name in constants)
    if "Options" in kind.name or any("Options" in ast.unparse(base) for base in kind.bases):
        yield from _in_options(kind)
    docstring = ast.get_docstring(kind, clean=False) or ""
    if "notation" in constants:
        yield "notation", constants["notation"]
        yield None, " ".join(docstring.split())
    elif "id" in constants and any(re.search(r"Game\b", ast.unparse(b)) for b in kind.bases):
        yield None, constants.get("title", "")
        if not file.with_name("rules.md").exists():
            yield None, inspect.cleandoc(docstring)


def _in_options(kind: ast.ClassDef) -> Iterator[Found]:
    """Yield the name of each option, and each word in a `Literal` among its types."""
    for line in kind.body:
        if isinstance(line, ast.AnnAssign):
            yield "option", ast.unparse(line.target).replace("_", " ")
            for node in ast.walk(line.annotation):
                if isinstance(node, ast.Subscript) and ast.unparse(node.value) == "Literal":
                    words = getattr(node.slice, "elts", [node.slice])
                    yield from (("option", text) for word in words for text in _texts(word))


def _texts(node: ast.expr) -> Iterator[str]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.IfExp):
        yield from _texts(node.body)
        yield from _texts(node.orelse)


def _in_javascript(file: Path) -> Iterator[Found]:
    with file.open("rb") as source:
        for _, message, _, context in extract(
            "javascript", source, _SCRIPT_KEYWORDS, options={"parse_template_string": True}
        ):
            yield context, message if isinstance(message, str) else (message[0], message[1])


def _in_edition(file: Path) -> Iterator[Found]:
    """Yield the value of every key called `name` or `text`, however deeply it is nested."""
    waiting: list[tuple[str, Any]] = [("", tomllib.loads(file.read_text("utf-8-sig")))]
    for key, value in waiting:
        if isinstance(value, dict):
            waiting += value.items()
        elif isinstance(value, list):
            waiting += [(key, item) for item in value]
        elif isinstance(value, str) and key in ("name", "text"):
            yield None, value
