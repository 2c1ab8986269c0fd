"""A match's secret, and the values derived from it. docs/reference/format.md specifies them."""

import hashlib
import hmac
import secrets
from itertools import count
from random import Random

from ludocore.engine.errors import InvalidInput
from ludocore.engine.matching import as_integer
from ludocore.engine.phrases import quoted
from ludocore.engine.translation import gettext

_DIGESTS = 1 << 256


def new_secret(seed: int | None) -> bytes:
    """Return 256 random bits or, for a repeatable match, 256 bits derived from the seed."""
    if seed is None:
        return secrets.token_bytes(32)
    if (number := as_integer(seed)) is None:
        raise InvalidInput(
            gettext("The seed must be a whole number, not {seed}.", seed=quoted(seed))
        )
    if number.bit_length() > 256:
        raise InvalidInput(gettext("The seed must fit in 256 bits."))
    return hashlib.sha256(b"seed:%d" % number).digest()


def generator(seed: int | None) -> Random:
    """Return a fast random generator for bots. Never use it for a match's outcomes.

    Call only its `random` method. Python does not promise that the other methods will return the
    same values in later versions.
    """
    return Random(new_secret(seed))


def commitment(secret: bytes) -> bytes:
    """Return the hash that the first entry publishes, so that the secret cannot change later."""
    return hashlib.sha256(b"commitment:" + secret).digest()


def salt(secret: bytes, version: int) -> bytes:
    """Return an entry's salt, which stops a reader from testing guesses against its hash."""
    return hashlib.sha256(b"salt:%d:%b" % (version, secret)).digest()


def pick(secret: bytes, purpose: str, index: int, choices: int) -> int:
    """Derive the `index`-th outcome of a purpose, as a uniform number in `range(choices)`."""
    unbiased = _DIGESTS - _DIGESTS % choices
    for attempt in count():
        label = f"outcome:{purpose}:{index}:{choices}:{attempt}"
        number = int.from_bytes(hmac.digest(secret, label.encode(), "sha256"))
        if number < unbiased:
            break
    return number % choices
