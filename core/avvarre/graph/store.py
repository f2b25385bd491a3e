"""`graph.db`: the facts of each file, and the edges between them."""

from __future__ import annotations

import array
import marshal
import os
import sqlite3
import sys

from avvarre import __version__, database
from avvarre.graph import facts
from avvarre.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

# A file's `state`: what is still to be done for it, as bits.
DONE, TO_LINK, TO_PARSE = 0, 1, 2
BACKEND = "backend"  # In `meta`, once any file has imported a web framework. Other projects skip `contracts`.
_FEW_MARKS = 12
_REVISION = 3  # Raise it when the same source would give other facts or edges.
# The first line makes a new version of avvarre or of Python, whose `marshal` may differ, start afresh.
SCHEMA = f"""-- {__version__} {_REVISION} {sys.version_info[:2]}
{database.META}
CREATE TABLE files (path TEXT PRIMARY KEY, stamp INTEGER, state INTEGER, hash TEXT, skipped TEXT, partial INTEGER)
  WITHOUT ROWID;
CREATE INDEX files_state ON files (state) WHERE state != {DONE};
CREATE TABLE facts (path TEXT PRIMARY KEY, grammar TEXT, imports BLOB, tables BLOB, symbols BLOB, sites BLOB);
CREATE TABLE reads (path TEXT PRIMARY KEY, marks BLOB);
CREATE TABLE symbols (path TEXT, name TEXT, short TEXT, kind TEXT, line INTEGER, end_line INTEGER);
CREATE INDEX symbols_path ON symbols (path);
CREATE INDEX symbols_short ON symbols (short);
CREATE TABLE exports (namespace TEXT, name TEXT, path TEXT, within TEXT, key TEXT, PRIMARY KEY (namespace, name, path,
  within, key)) WITHOUT ROWID;
CREATE INDEX exports_path ON exports (path);
CREATE TABLE edges (path TEXT, target_path TEXT, target TEXT, count INTEGER, overrides INTEGER, uses BLOB);
CREATE INDEX edges_path ON edges (path);
CREATE INDEX edges_target ON edges (target_path, target);
CREATE TABLE chunks (path TEXT PRIMARY KEY, stamp INTEGER, skipped TEXT, cuts BLOB);
CREATE TABLE fingerprints (path TEXT, name TEXT, hash TEXT, value TEXT, PRIMARY KEY (path, name)) WITHOUT ROWID;
CREATE TABLE worded (path TEXT PRIMARY KEY, version TEXT) WITHOUT ROWID;
CREATE TABLE passages (row INTEGER PRIMARY KEY, path TEXT, name TEXT, kind TEXT, line INTEGER, end_line INTEGER);
CREATE INDEX passages_path ON passages (path);
CREATE VIRTUAL TABLE words USING fts5(name, place, body, content='',
  tokenize="porter unicode61 remove_diacritics 2 categories 'L* N* Co M*'")
"""


class Graph:
    """An open graph. `complete` is False while some files are still to be indexed."""

    def __init__(self, connection: sqlite3.Connection, project: Project) -> None:
        self.connection = connection
        self.project = project
        self.complete = False

    @property
    def file(self) -> str:
        """The database's path, which is empty when memory stands in for it."""
        return database.file(self.connection)

    def waiting(self, state: int) -> list[str]:
        """Returns the files that wait for a step."""
        query = f"SELECT path FROM files WHERE state != {DONE} AND state & ? ORDER BY path"
        return [path for (path,) in self.connection.execute(query, (state,))]

    def readers(self, marks: set[int]) -> list[str]:
        """Returns the files whose edges depend on any of some bindings."""
        rows = self.connection.execute("SELECT path, marks FROM reads")
        if len(marks) <= _FEW_MARKS:  # Searching bytes is far quicker than unpacking them.
            packed = [array.array("I", [mark]).tobytes() for mark in marks]
            return [path for path, blob in rows if any(map(blob.__contains__, packed))]
        return [path for path, blob in rows if not marks.isdisjoint(array.array("I", blob))]


class Facts:
    """Gives the resolver the stored facts, loading each file's on first use."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._tables: dict[str, facts.Tables] = {}
        self._exports: dict[tuple[str, str], list[tuple[str, str, str]]] = {}

    def tables(self, path: str) -> facts.Tables:
        """Returns a file's bindings, which are empty if there is no such file."""
        tables = self._tables.get(path)
        if tables is None:
            row = self._connection.execute("SELECT tables, imports FROM facts WHERE path = ?", (path,)).fetchone()
            tables = {**marshal.loads(row[0]), facts.IMPORTS: marshal.loads(row[1])} if row else {}
            self._tables[path] = tables
        return tables

    def exported(self, namespace: str, name: str) -> list[tuple[str, str, str]]:
        """Returns the path, table and key of each binding that is exported under a name."""
        if (namespace, name) not in self._exports:
            query = "SELECT path, within, key FROM exports WHERE namespace = ? AND name = ? ORDER BY 1, 2, 3 LIMIT 50"
            self._exports[namespace, name] = self._connection.execute(query, (namespace, name)).fetchall()
        return self._exports[namespace, name]


def path(project: Project) -> str:
    """Returns where the project's graph is kept."""
    project.require_root()
    return os.path.join(database.folder(project), "graph.db")


def use(project: Project, work: Callable[[Graph], T]) -> T:
    """Runs work on the project's graph as it stands. The work may be repeated; see `database.use`."""
    return database.use(path(project), SCHEMA, lambda connection: work(Graph(connection, project)))
