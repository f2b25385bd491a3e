"""Real database servers in a temporary folder, and `avvarre serve` as a process of its own."""

import contextlib
import glob
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest
import sqlalchemy as sa

from avvarre.team import client, storage, tokens


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def _program(name):
    places = [os.environ["PATH"], "/usr/sbin", *sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)]
    found = shutil.which(name, path=os.pathsep.join(places))
    if not found or os.name == "nt":
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


class DatabaseServer:
    """PostgreSQL or MariaDB, reached only through a socket in its folder."""

    def __init__(self, kind, folder):
        self._folder, self._process = folder, None
        self._user = {"user": "nobody"} if os.geteuid() == 0 else {}  # Neither will run as root.
        if self._user:
            shutil.chown(folder, "nobody")
        if kind == "postgresql":
            create = [_program("initdb"), "-D", "data", "-U", "team", "-A", "trust", "--no-sync", "--no-locale"]
            subprocess.run([*create, "-E", "UTF8"], cwd=folder, check=True, capture_output=True, **self._user)
            self._command = [_program("postgres"), "-D", "data", "-k", folder, "-h", "", "-F"]
            self.url = f"postgresql://team@/postgres?host={folder}"
        else:
            subprocess.run(["mkdir", "-p", "data/team"], cwd=folder, check=True, **self._user)
            self._command = [_program("mariadbd"), "--no-defaults", f"--datadir={folder}/data", f"--tmpdir={folder}"]
            self._command += [f"--socket={folder}/socket", "--skip-networking", "--skip-grant-tables"]
            # The worst defaults that a team may have: no emoji, no letter case, no transactions.
            self._command += ["--character-set-server=latin1", "--default-storage-engine=MyISAM"]
            self._command += ["--innodb-log-file-size=8M", "--innodb-flush-log-at-trx-commit=2"]
            self.url = f"mariadb://team@localhost/team?unix_socket={folder}/socket"

    def start(self):
        log = Path(self._folder, "log")
        with log.open("ab") as file:
            self._process = subprocess.Popen(self._command, cwd=self._folder, stdout=file, stderr=file, **self._user)

        def answers():
            assert self._process.poll() is None, log.read_text()
            with contextlib.suppress(storage.UnavailableError), storage.Database(self.url) as database:
                return database.check()

        until(answers)

    def stop(self):
        if self._process:
            self._process.send_signal(3)  # PostgreSQL ends at once, and recovers from its log at the next start.
            self._process.wait(60)


@contextlib.contextmanager
def database_server(kind):
    with tempfile.TemporaryDirectory(prefix="avvarre-db-", dir="/tmp" if os.name != "nt" else None) as folder:
        _program("postgres" if kind == "postgresql" else "mariadbd")
        server = DatabaseServer(kind, folder)
        try:
            server.start()
            yield server
        finally:
            server.stop()


class Service:
    """`avvarre serve` on a loopback port, for the length of a `with` block."""

    def __init__(self, address, *options):
        self.database, self.port = storage.Database(str(address)), 0
        self._command = [sys.executable, "-P", "-m", "avvarre", "serve", "--json", "--database", str(address), *options]

    def __enter__(self):
        self._process = subprocess.Popen([*self._command, "--port", str(self.port)], stdout=subprocess.PIPE, text=True)
        said = json.loads("".join(iter(lambda: self._process.stdout.readline() or "}\n", "}\n")) + "}")
        self.url, self.port = said["url"], said["port"]
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()
        self.database.__exit__()

    def crash_and_restart(self):
        self.__exit__()
        self.__enter__()

    def token(self, *write, read=()):
        return tokens.add(self.database, os.urandom(4).hex(), read, write)["token"]

    def client(self, repo, token=None):
        return client.Client(self.url, token or self.token(repo), repo)

    def admit(self, user, repo):
        user.env.update(AVVARRE_TEAM_URL=self.url, AVVARRE_TEAM_TOKEN=self.token(repo), AVVARRE_TEAM_REPO=repo)

    def post(self, operation, body, token):
        """Returns the status and the reply to a request that our client might not send."""
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        request = urllib.request.Request(f"{self.url}/v1/{operation}", data, {"Authorization": f"Bearer {token}"})
        try:
            response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, json.load(response)

    def dump(self):
        """Returns every row of every table, as text."""
        with self.database.transaction() as connection:
            names = sa.inspect(connection).get_table_names()
            return repr([connection.exec_driver_sql(f"SELECT * FROM {name}").all() for name in names])
