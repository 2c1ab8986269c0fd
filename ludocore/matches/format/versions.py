"""Format numbers, and the topics of rows, which contain them.

Each entry has the lowest format that can represent it, and a match has the highest format of its
entries. So a match stays readable by older releases until it uses something new.
"""

from ludocore.engine.errors import StorageError

FIRST_FORMAT = 1
SECOND_FORMAT = 2
FORMATS = {FIRST_FORMAT, SECOND_FORMAT}
"""The formats that this release can read."""


class UnknownFormat(StorageError):
    """The store works, but a match in it was written by a later version."""


def topic_of(game_id: str, format: int) -> str:
    """Return the topic under which the rows of a match are stored."""
    return f"{game_id}/{format}"


def game_of(topic: str) -> str:
    return topic.rpartition("/")[0]
