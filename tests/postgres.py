"""A throwaway PostgreSQL cluster, from the installed binaries, on a socket of its own."""

import os
import shutil
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path


def _binaries():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or next(reversed(debian), None)
    return initdb and Path(initdb).resolve().parent


def why_missing():
    if not _binaries():
        return "PostgreSQL is not installed: apt install postgresql, or put its initdb on PATH."
    return None if find_spec("psycopg") else "No PostgreSQL driver: pip install '.[postgres]'."


class Cluster:
    """Unless it is `durable`, its commits do not wait for the disk."""

    def __init__(self, durable=False):
        # Not under the tests' own folder: a socket's path is short, and root's folders are closed.
        self._folder = Path(tempfile.mkdtemp(prefix="ludocore-", dir="/var/tmp"))
        self._user = "postgres" if os.geteuid() == 0 else None  # It will not run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        self._options = f"-k {self._folder} -c listen_addresses='' -c fsync={int(durable)}"
        self.url = f"postgresql://ludo@/postgres?host={self._folder}"

    def __enter__(self):
        self._run("initdb", "--no-sync", "--auth=trust", "--username=ludo", "--encoding=UTF8")
        self.start()
        return self

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", self._options)

    def stop(self):
        """As in a crash: nobody is waited for."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def empty(self):
        self.execute("DROP SCHEMA IF EXISTS ludocore CASCADE")

    def _run(self, program, *arguments):
        command = [_binaries() / program, "-D", "data", *arguments]
        done = subprocess.run(command, cwd=self._folder, user=self._user, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
