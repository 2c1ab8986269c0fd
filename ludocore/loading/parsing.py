"""Parses TOML and JSON, tolerating the curly quotes and odd spaces that word processors insert."""

import json
import math
import re
import sys
import unicodedata
from itertools import accumulate
from typing import Any, NoReturn

import msgspec

from ludocore.engine.errors import InvalidInput
from ludocore.engine.phrases import printable
from ludocore.engine.translation import gettext

DEEPEST_NESTING = 32
LONGEST_NUMBER = 1000

# The group `unclosed` consumes the rest of the text after a quote that is never closed. Otherwise
# each later quote would scan to the end again, which takes quadratic time.
_TOML_TOKEN = re.compile(
    r'''(?P<kept>"""(?:\\.|[^\\"]|"(?!""))*+"{0,5}|\'\'\'.*?\'{3,5}'''
    r"""|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+'|\#[^\n]*+)"""
    r"""|[\u201c\u201d\u201e](?P<double>[^"\u201c\u201d\u201e\n]*+)["\u201c\u201d]"""
    r"""|\u00ab(?P<french>[^"\u00ab\u00bb\n]*+)["\u00bb]"""
    r"""|[\u2018\u2019](?P<single>[^'\u2018\u2019\n]*+)['\u2018\u2019]"""
    # Python refuses to convert a very long number to or from decimal, and does not say where it is.
    rf"|(?P<huge>\b0[xob](?:_?[0-9a-fA-F]){{{LONGEST_NUMBER + 1}}}"
    rf"|(?<![0-9_])[0-9](?:_?[0-9]){{{LONGEST_NUMBER}}})"
    r"|(?P<truth>\b(?i:true|false)\b)|(?P<minus>[\u2013\u2212](?=[0-9]))"
    r"|(?P<space>[^\S \t\n])|(?P<unclosed>[\"'].*)|[\[\]{}.\n,=]",
    re.DOTALL,
)


class _BadToml(Exception):
    """Its arguments are the line, which is `None` for the end of the text, and the cause."""


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """Parse TOML, after repairing what a word processor does to it."""
    try:
        return _parsed(text)
    except _BadToml as error:
        line, cause = error.args
    where = gettext("{file}, line {line}", file=name, line=line) if line else name
    raise InvalidInput(f"{where}: {cause}.")


def bad_line(text: str) -> tuple[int | None, str] | None:
    """Return the line and the cause of the first fault in TOML, or `None` if there is no fault."""
    try:
        _parsed(text)
    except _BadToml as error:
        return error.args[0], error.args[1]
    return None


def _parsed(text: str) -> dict[str, Any]:
    import tomllib

    text = mend_toml(text)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        found = re.fullmatch(r"(.*) \(at line (\d+).*\)", str(error), re.DOTALL)
        line, cause = (int(found[2]), found[1]) if found else (None, str(error))
    detail = printable(cause[:100])
    if cause.startswith("Invalid value"):
        raise _BadToml(
            line, gettext("not valid TOML ({detail}); put text in quotes", detail=detail)
        )
    if cause.startswith(("Expected '=' after a key", "Invalid statement")):
        raise _BadToml(
            line,
            gettext(
                "not valid TOML ({detail}); a key with spaces or accents goes in quotes",
                detail=detail,
            ),
        )
    if cause.startswith("Cannot overwrite"):
        raise _BadToml(
            line, gettext("not valid TOML ({detail}); this key is given twice", detail=detail)
        )
    if cause.startswith(("Invalid hex value", "Unescaped '\\'")):
        raise _BadToml(
            line, gettext("not valid TOML ({detail}); in a path, write / for \\", detail=detail)
        )
    raise _BadToml(line, gettext("not valid TOML ({detail})", detail=detail))


def mend_toml(text: str) -> str:
    """Repair curly and French quotes, odd spaces, dashes and capitalised booleans."""
    brackets = dots = 0

    def refusal(token: re.Match[str], cause: str) -> Exception:
        return _BadToml(token.string.count("\n", 0, token.start()) + 1, cause)

    def mended(token: re.Match[str]) -> str:
        nonlocal brackets, dots
        match token.lastgroup:
            case "double":
                return f'"{token["double"]}"'
            case "french":
                return f'"{token["french"].strip()}"'
            case "minus":
                return "-"
            case "single":
                return f"'{token['single']}'"
            case "truth":
                return token[0].lower()
            case "space":
                return " "
            case "huge":
                raise refusal(token, f"a number has over {LONGEST_NUMBER} digits")
            case None:
                brackets += (token[0] in "[{") - (token[0] in "]}")
                dots = dots + 1 if token[0] == "." else 0
                if brackets + dots > DEEPEST_NESTING:
                    raise refusal(token, f"nested over {DEEPEST_NESTING} deep")
        return token[0]

    return _TOML_TOKEN.sub(mended, unicodedata.normalize("NFC", text))


_JSON_STRING = re.compile(r'"(?:\\.|[^"\\])*+"?')
_ODD_SPACE = re.compile(r"[^\S ]")
_CURLY_QUOTE = re.compile(r"[\u201c\u201d\u201e]")

NOT_JSON = "not valid JSON"


def parse_json(line: str) -> Any:
    """Parse one JSON value, which may be followed by a comment.

    The text of a `ValueError` is a phrase that completes the sentence "The value is ...".
    """
    if line.count("[") + line.count("{") > DEEPEST_NESTING:
        brackets = re.finditer(r"[][{}]", _JSON_STRING.sub("", line))
        depths = accumulate(1 if bracket[0] in "[{" else -1 for bracket in brackets)
        if any(depth > DEEPEST_NESTING for depth in depths):
            raise ValueError(f"nested over {DEEPEST_NESTING} deep")
    if not line.isprintable():
        line = _ODD_SPACE.sub(" ", line)
    try:
        return msgspec.json.decode(line)
    except (ValueError, msgspec.MsgspecError, RecursionError):
        pass
    decoder = json.JSONDecoder(parse_int=_integer, parse_float=_real, parse_constant=_constant)
    for text in (line, _CURLY_QUOTE.sub('"', line)):
        try:
            value, end = decoder.raw_decode(text)
        except (json.JSONDecodeError, RecursionError):
            continue
        if text[end:].lstrip()[:1] in ("", "#"):
            return value
    raise ValueError(NOT_JSON)


def _integer(text: str) -> int:
    # The limit is Python's own, so that any number that a game could store can be read again.
    try:
        return int(text)
    except ValueError:
        most = sys.get_int_max_str_digits()
        raise ValueError(f"written with a number of over {most} digits") from None


def _real(text: str) -> float:
    if math.isinf(number := float(text)):
        raise ValueError(f"written with a decimal number beyond {sys.float_info.max:.1e}")
    return number


def _constant(text: str) -> NoReturn:
    """Refuse `NaN` and `Infinity`, which Python accepts although JSON does not have them."""
    raise ValueError(NOT_JSON)
