"""Converts an error to an RFC 9457 problem object, for the HTTP API and the command line."""

from typing import Any

from .. import IllegalMove, LudocoreError, OutcomeNeeded


def problem(error: LudocoreError) -> dict[str, Any]:
    details: dict[str, Any] = {
        "type": f"urn:ludocore:problem:{error.code}",
        "title": error.code.replace("_", " ").capitalize(),
        "code": error.code,
        "detail": str(error),
    }
    if isinstance(error, IllegalMove):
        details["suggestion"] = error.suggestion
    if isinstance(error, OutcomeNeeded):
        details |= {"purpose": error.purpose, "choices": error.choices, "weights": error.weights}
        details |= {"question": error.question, "labels": error.labels, "faces": error.faces}
        details["several"] = error.several
    return details
