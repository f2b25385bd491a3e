"""`analytics.duckdb`. DuckDB lets one process open a file at a time, so each use is brief and under a lock."""

import contextlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import duckdb

from avvarre import clock, database, errors, files, locks, text, userdirs
from avvarre.analytics import sandbox, tables
from avvarre.project import Project
from avvarre.records import Json

T = TypeVar("T")
_NAME = "analytics.duckdb"
_WAIT_SECONDS = 900  # The holder may be reading a long history for the first time.
_SCHEMA = f"{tables.SCHEMA}CREATE SCHEMA internal; CREATE TABLE internal.meta (key VARCHAR, value VARCHAR);"
_VERSION = text.digest(f"{duckdb.__version__} {_SCHEMA}")
_LAST_MOMENT = 253_402_300_799  # The end of the year 9999.
_LARGEST = 2**31 - 1


class Store:
    """An open index."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, path: str) -> None:
        self.connection = connection
        self.path = path

    def rows(self, query: str, *values: object) -> list[Json]:
        """Runs a query of ours, and returns its rows by their columns' names."""
        result = self.connection.execute(query, values)
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def get(self, key: str) -> str:
        """Returns a value that was kept between runs, or nothing."""
        return "".join(row["value"] for row in self.rows("SELECT value FROM internal.meta WHERE key = ?", key))

    def put(self, key: str, value: str) -> None:
        """Keeps a value between runs."""
        if self.get(key) != value:
            self.connection.execute("DELETE FROM internal.meta WHERE key = ?", (key,))
            self.connection.execute("INSERT INTO internal.meta VALUES (?, ?)", (key, value))

    def fill(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        """Makes a table hold some rows, and writes nothing if it does already. A value of the wrong kind is NULL."""
        columns = tables.COLUMNS[table]
        named = [{name: _fit(v, kind) for (name, kind), v in zip(columns.items(), row, strict=True)} for row in rows]
        # One parameter of JSON loads a hundred times faster than `executemany`, and needs no file.
        data = json.dumps(named)
        if self.get(table) != (digest := text.digest(data, 32)):
            self.connection.execute(f"DELETE FROM {table}")
            shape = json.dumps([columns])
            self.connection.execute(
                f"INSERT INTO {table} SELECT unnest(from_json(?, '{shape}'), recursive := true)", (data,)
            )
            self.put(table, digest)


def _fit(value: object, kind: str) -> object:
    if kind == "VARCHAR":
        return text.well_formed(value) if isinstance(value, str) else None
    if kind == "BOOLEAN":
        return bool(value)
    if kind == "TIMESTAMP":
        with contextlib.suppress(ValueError, OverflowError):
            moment: Any = clock.parse(value) if isinstance(value, str) else value
            if isinstance(moment, int | float) and 0 < moment < _LAST_MOMENT:
                return clock.stamp(moment, "milliseconds")[:-1]
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= _LARGEST:
        return None
    return value if kind == "DOUBLE" else round(value)


def _open(path: str) -> Store:
    """Opens the index. One that is damaged, or was made with other tables or by another DuckDB, starts afresh."""
    if os.path.exists(path):
        with contextlib.ExitStack() as closing:
            try:
                store = Store(closing.enter_context(duckdb.connect(path, config=sandbox.SETTINGS)), path)
                if store.get("version") == _VERSION:
                    closing.pop_all()
                    return store
            except duckdb.Error as error:
                if "lock" in str(error).lower().replace("block", ""):
                    raise errors.BusyError(str(error)) from None
    _discard(path)
    store = Store(duckdb.connect(path, config=sandbox.SETTINGS), path)
    store.connection.execute(_SCHEMA)
    store.put("version", _VERSION)
    return store


def _discard(path: str) -> None:
    files.remove(path + ".wal")
    files.remove(path)


def _use_once(path: str, work: Callable[[Store], T]) -> T:
    store = _open(path)
    with store.connection:
        store.connection.begin()
        result = work(store)
        store.connection.commit()
        return result


def use(project: Project, work: Callable[[Store], T], *, copy_to: str = "") -> T:
    """Runs work on the index in one transaction, and closes it. The work may be repeated.

    Args:
        project: The project.
        work: What to do.
        copy_to: Where to leave a copy of the index, which can be read for any length of time without the lock.

    Returns:
        What the work returned.
    """
    project.require_root()
    with contextlib.suppress(OSError, errors.BusyError, duckdb.IOException, duckdb.PermissionException):
        folder = database.folder(project)
        if "?" in text.well_formed(folder):  # DuckDB takes only UTF-8, and would take a question mark for a URL's.
            folder = database.elsewhere(project)
        path = os.path.join(userdirs.make_private(folder), _NAME)
        with locks.Lock(path + ".lock", _WAIT_SECONDS):
            try:
                result = _use_once(path, work)
            except duckdb.Error:  # Damage may show only when a table is read.
                _discard(path)
                result = _use_once(path, work)
            if copy_to:
                shutil.copyfile(path, copy_to)
            return result
    # The folder is read-only or full, or a program that knows nothing of our lock has the file open.
    with tempfile.TemporaryDirectory(prefix="avvarre-") as folder:
        return _use_once(copy_to or os.path.join(folder, _NAME), work)
