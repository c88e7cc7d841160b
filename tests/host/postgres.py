"""A PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

ACCOUNT = "postgres" if os.geteuid() == 0 else None
"""It refuses to run as root."""


def find_programs():
    """The folder of the server's programs, which Debian keeps off the PATH."""
    folders = [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    found = shutil.which("pg_ctl", path=os.pathsep.join(folders))
    return Path(found).parent if found else None


class Postgres:
    def __init__(self, programs, folder):
        self._programs, self._folder = programs, folder
        self._numbers = count()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        if ACCOUNT:
            shutil.chown(folder, ACCOUNT)
        self._run("initdb", "--username=tux", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off"
        self._run("pg_ctl", "start", "--log=log", f"--options={options}")

    def stop(self):
        """As a crash would."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def new_database(self):
        """The URL of a schema of its own, which is much quicker to make than a database."""
        url, name = f"postgresql://tux@127.0.0.1:{self.port}/postgres", f"test{next(self._numbers)}"
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{url}?options=-csearch_path%3D{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self._folder, user=ACCOUNT, check=True, capture_output=True)


@contextmanager
def running_postgres(programs):
    with TemporaryDirectory() as folder:
        server = Postgres(programs, folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()
