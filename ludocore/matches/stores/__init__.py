"""Where entries are kept."""

import re

from ludocore.engine.errors import InvalidInput
from ludocore.loading.files import FilePath, as_path
from ludocore.matches.stores.memory import MemoryStore
from ludocore.matches.stores.sqlite import SQLiteStore
from ludocore.matches.stores.store import Store


def open_store(path: FilePath | None) -> Store:
    if path is None or path == ":memory:":
        return MemoryStore()
    if path == "":
        raise InvalidInput("The path of the database is empty.")
    # Only the scheme is repeated: the rest of a URL may hold a password.
    if url := re.match(r"(\w[\w+]+)://", str(path)):
        raise InvalidInput(f"The database must be the path of a SQLite file, not a {url[1]} URL.")
    return SQLiteStore(as_path(path, "database"))
