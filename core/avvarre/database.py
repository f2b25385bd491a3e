"""The SQLite caches. Each can be deleted at any time, and is rebuilt rather than migrated."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import time

from avvarre import errors, files, locks, text, userdirs
from avvarre.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

# Seconds to wait for another writer. The hook runner lowers it.
patience = 30.0
# Whether memory stands in for a cache that cannot be used. The background worker turns it off.
may_use_memory = True
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def folder(project: Project) -> str:
    """Returns `.avvarre/cache/`, or a folder of the user's where that one cannot be used.

    A cache that came with a clone could hold anything, so only one that carries this user's mark is opened.
    """
    try:
        if project.initialised:
            local = os.path.join(project.store, "cache")
            if not os.path.islink(local) and _claim(local) and os.access(local, os.W_OK):
                return local
    except (OSError, errors.UserError):
        pass  # A read-only checkout or home folder.
    return elsewhere(project)


def elsewhere(project: Project) -> str:
    """Returns the project's cache folder outside the repository."""
    return os.path.join(userdirs.cache(), "projects", text.digest(project.root))


def _claim(local: str) -> bool:
    mark = os.path.join(local, "owner-" + _user_token())
    ignore = os.path.join(local, ".gitignore")
    if os.path.exists(mark) and os.path.exists(ignore):
        return True
    present = files.names(local)
    if present and os.path.basename(mark) not in present:
        return False
    userdirs.make_private(local)
    with open(mark, "a"):
        files.write(ignore, "*\n", durable=False)
    return True


def _user_token() -> str:
    """Returns a random name that is the same for every process of this user."""
    tokens = os.path.join(userdirs.data(), "token")
    if not files.names(tokens):
        draft = os.path.join(userdirs.make_private(userdirs.data()), f".token-{text.random_id()}")
        token = os.path.join(draft, text.random_id())
        os.makedirs(token)
        try:
            os.rename(draft, tokens)
        except OSError:  # Another process was first.
            os.removedirs(token)
    return "".join(files.names(tokens)[:1])


def connect(path: str, schema: str) -> sqlite3.Connection:
    """Opens a cache, and starts it afresh if it was made with another schema."""
    if path != ":memory:":
        userdirs.make_private(os.path.dirname(path))
    version = int(text.digest(schema, 7), 16) + 1
    deadline = time.monotonic() + patience
    while True:
        connection = sqlite3.connect(path, timeout=patience, isolation_level=None)
        try:
            connection.execute("PRAGMA synchronous=NORMAL")
            if connection.execute("PRAGMA user_version").fetchone()[0] != version:
                _create(connection, schema, version)
        except sqlite3.Error as error:
            connection.close()
            # Switching to WAL ignores the timeout, so simultaneous first opens need this retry.
            if not is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return connection


def _create(connection: sqlite3.Connection, schema: str, version: int) -> None:
    connection.execute("PRAGMA page_size=16384")
    connection.execute("PRAGMA journal_mode=WAL")
    with Transaction(connection):
        if connection.execute("PRAGMA user_version").fetchone()[0] == version:
            return
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rootpage"
        for (name,) in connection.execute(tables).fetchall():
            connection.execute('DROP TABLE IF EXISTS "{}"'.format(name.replace('"', '""')))
        for statement in schema.split(";"):
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version={version}")


class Transaction:
    """A write transaction that queues behind other writers instead of failing part-way."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def __enter__(self) -> None:
        self._connection.execute("BEGIN IMMEDIATE")

    def __exit__(self, kind: object, *_: object) -> None:
        if self._connection.in_transaction:
            self._connection.execute("ROLLBACK" if kind else "COMMIT")


def file(connection: sqlite3.Connection) -> str:
    """Returns a cache's path, which is empty when memory stands in for it."""
    return os.fsdecode(connection.execute("SELECT CAST(file AS BLOB) FROM pragma_database_list").fetchone()[0])


def writers_lock(connection: sqlite3.Connection, wait: float) -> contextlib.AbstractContextManager[object]:
    """Returns the lock for bringing a cache up to date, so that several processes do not all do that work."""
    path = file(connection)
    return locks.Lock(path + ".lock", wait) if path else contextlib.nullcontext()


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_busy(error: BaseException) -> bool:
    """Says whether an error means only that another process is writing."""
    return _code(error) in _BUSY


def use(path: str, schema: str, work: Callable[[sqlite3.Connection], T]) -> T:
    """Runs work on a cache. A damaged one is replaced; for an unusable one, memory stands in.

    The work may run more than once, so it must be safe to repeat.
    """
    for _ in range(2):
        try:
            return _use_once(path, schema, work)
        except (sqlite3.DatabaseError, OSError) as error:
            if isinstance(error, OSError) and os.path.isdir(os.path.dirname(path)):
                raise
            if _code(error) in _DAMAGED and _discard(path):
                continue
            if not may_use_memory:
                raise
            break
    return _use_once(":memory:", schema, work)


def _use_once(path: str, schema: str, work: Callable[[sqlite3.Connection], T]) -> T:
    connection = connect(path, schema)
    try:
        return work(connection)
    finally:
        connection.close()


def _discard(path: str) -> bool:
    try:
        for suffix in ("-wal", "-shm", ""):
            files.remove(path + suffix)
    except OSError:
        return False
    return True


def get(connection: sqlite3.Connection, key: str) -> str:
    """Returns a value from the `meta` table that every cache has, or nothing."""
    row = connection.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return str(row[0]) if row else ""


def put(connection: sqlite3.Connection, key: str, value: str) -> None:
    """Sets a value in the `meta` table."""
    connection.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


META = "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID;"
