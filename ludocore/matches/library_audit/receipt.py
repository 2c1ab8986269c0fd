"""A library's receipt: a position in the notification log, and a hash of every match at that point.

The hash decides whether the library has changed. The sketch beside it only says where to look.
"""

import base64
import hashlib
import re
import struct
import zlib
from typing import NamedTuple, Self

from ludocore.engine.errors import InvalidInput
from ludocore.engine.phrases import quoted
from ludocore.matches.library_audit import sketch
from ludocore.matches.library_audit.timeline import Stage

_PREFIX = "lr1_"
_DIGEST_SIZE = 20
_LAYOUT = struct.Struct(f">QI{_DIGEST_SIZE}s{sketch.SIZE}Q")
_TEXT = re.compile(rf"{_PREFIX}[\w-]{{123}}", re.ASCII)
_ID = re.compile(r"[0-9a-f]{16}")
_MODULUS = 2**3072 - 1_103_717
"""The prime of MuHash3072, a hash of a set that does not depend on the order of its members."""
_MOST_ENTRIES = 2**23 - 1


class Receipt(NamedTuple):
    position: int
    matches: int
    """How many matches had been started by then, including those that had been deleted."""
    digest: bytes
    sketch: tuple[int, ...]

    @classmethod
    def parse(cls, text: object) -> Self:
        """Read the text that `str` returned. Raises `InvalidInput`."""
        if not isinstance(text, str) or not text.strip().startswith(_PREFIX):
            raise InvalidInput(
                f"{quoted(text)} is not the receipt of a library, which starts with {_PREFIX}. "
                "Use the receipt from an earlier audit of the whole library."
            )
        if _TEXT.fullmatch(text := text.strip()):
            data = base64.urlsafe_b64decode(f"{text.removeprefix(_PREFIX)}=")
            position, matches, digest, *sums = _LAYOUT.unpack_from(data)
            if str(receipt := cls(position, matches, digest, tuple(sums))) == text:
                return receipt
        raise InvalidInput(f"The receipt {quoted(text)} is incomplete or mistyped. Copy it again.")

    def __str__(self) -> str:
        data = _LAYOUT.pack(self.position, self.matches, self.digest, *self.sketch)
        data += zlib.crc32(data).to_bytes(4)
        return _PREFIX + base64.urlsafe_b64encode(data).decode().rstrip("=")


class ReceiptBuilder:
    """Takes the matches in any order, in constant memory."""

    def __init__(self, position: int) -> None:
        self.position = position
        self._matches, self._product, self._sketch = 0, 1, [0] * sketch.SIZE

    def add(self, match_id: str, stage: Stage | None) -> None:
        """Add a match at the stage that it had reached at `position`, if it had started."""
        if stage is None or not _ID.fullmatch(match_id):
            return
        member = f"{match_id}/{stage.entries}/{stage.deleted:d}/".encode() + stage.fingerprint
        number = int.from_bytes(hashlib.shake_256(member).digest(384))
        self._matches, self._product = self._matches + 1, self._product * number % _MODULUS
        sketch.add(self._sketch, int(match_id, 16), outline(stage))

    def receipt(self) -> Receipt:
        digest = hashlib.sha256(self._product.to_bytes(384)).digest()[:_DIGEST_SIZE]
        return Receipt(self.position, self._matches, digest, tuple(self._sketch))


def outline(stage: Stage | None) -> int:
    """Return a match's value in the sketch: the number of entries, and part of the fingerprint."""
    if stage is None:
        return 0
    check = int.from_bytes(stage.fingerprint[:5]) >> 1
    return check << 24 | stage.deleted << 23 | min(stage.entries, _MOST_ENTRIES)


def stage_of(outline: int) -> Stage:
    """Return the stage that has this outline, without its fingerprint."""
    return Stage(outline & _MOST_ENTRIES, bool(outline >> 23 & 1), b"")
