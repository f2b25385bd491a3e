"""Prompts and command output, kept for 30 days in the user's own folder.

A hook only appends a line to the day's file. The files are indexed when someone searches them.
"""

from __future__ import annotations

import contextlib
import json
import os
import sqlite3

from avvarre import clock, database, errors, files, redact, text, userdirs
from avvarre.memory import index, keywords, terms
from avvarre.project import Project
from avvarre.records import Json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

KEEP_DAYS = 30
MAX_DAY_BYTES = 5_000_000
CHECKPOINT = "session-compact"
_PREFIX = "capture-"
_SCHEMA = f"""{database.META}
CREATE TABLE captures (row INTEGER PRIMARY KEY, id TEXT UNIQUE, time REAL, record TEXT);
CREATE INDEX captures_time ON captures (time);
CREATE VIRTUAL TABLE search USING fts5 (title, body, tokenize = "{terms.TOKENIZER}")
"""


def _folder(project: Project) -> str:
    return os.path.join(project.personal, "captures")


def save(project: Project, session: str, source: str, title: str, content: str) -> None:
    """Keeps a redacted excerpt, unless the day's file is full. `source` says what it is, such as `prompt`."""
    now = clock.now()
    path = os.path.join(_folder(project), f"{clock.day(now)}.jsonl")
    status = files.status(path)
    if status is None:
        userdirs.make_private(project.personal)
        projects = os.path.dirname(project.personal)
        for name in files.names(projects):  # Nothing else visits a project that was left, moved or deleted.
            _expire_in(os.path.join(projects, name, "captures"))
    elif status.st_size > MAX_DAY_BYTES:
        return
    record = {
        "id": _PREFIX + text.random_id(),
        "created": clock.stamp(now, "milliseconds"),
        "session": redact.line(session, 80),
        "source": source,
        "title": redact.line(title, 100),
        "content": redact.ends(content),
        **({"topic_key": CHECKPOINT} if source == CHECKPOINT else {}),
    }
    files.append_line(path, json.dumps(record, ensure_ascii=False))


def expire(project: Project) -> None:
    """Deletes the captures that are past their time, and their index with them."""
    _expire_in(_folder(project))


def _expire_in(folder: str) -> None:
    oldest = clock.day(clock.now() - KEEP_DAYS * clock.DAY)
    present = files.names(folder)
    if old := [name for name in present if name.endswith(".jsonl") and name < oldest]:
        for name in (*old, *(name for name in present if name.startswith("index.db"))):
            with contextlib.suppress(OSError):  # A search leaves out what is too old in any case.
                files.remove(os.path.join(folder, name))


def use(project: Project, work: Callable[[sqlite3.Connection], T]) -> T:
    """Runs work on the index of the captures, after adding the lines that it has not seen."""

    def synced(connection: sqlite3.Connection) -> T:
        with database.Transaction(connection):
            for name in files.names(_folder(project)):
                if name.endswith(".jsonl"):
                    _index_file(connection, os.path.join(_folder(project), name))
        return work(connection)

    expire(project)
    path = os.path.join(_folder(project), "index.db") if os.path.isdir(_folder(project)) else ":memory:"
    return database.use(path, _SCHEMA, synced)


def _index_file(connection: sqlite3.Connection, path: str) -> None:
    name = os.path.basename(path)
    offset = int(database.get(connection, name) or 0)
    with open(path, "rb") as file:
        file.seek(offset)
        data = file.read().rpartition(b"\n")[0]
    for line in data.split(b"\n") if data else ():
        try:
            record = json.loads(line)
            values = (record["id"], clock.parse(record["created"]), line.decode())
            columns = [index.searchable(record[key], set()) for key in ("title", "content")]
        except (ValueError, KeyError, TypeError):
            continue  # A line that a full disk cut short.
        added = connection.execute("INSERT OR IGNORE INTO captures VALUES (NULL, ?, ?, ?)", values)
        if added.rowcount:
            connection.execute("INSERT INTO search (rowid, title, body) VALUES (?, ?, ?)", (added.lastrowid, *columns))
    database.put(connection, name, str(offset + len(data)))


def describe(record: str) -> Json:
    """Returns a stored capture in the fields of a note."""
    return {**json.loads(record), "kind": "capture", "scope": "personal", "freshness": "unanchored", "anchors": []}


def summary(whole: Json) -> Json:
    """Returns a capture in the fields of a search result."""
    brief = {key: whole[key] for key in ("id", "title", "kind", "scope", "freshness", "source")}
    return {**brief, "updated": whole["created"], "snippet": text.one_line(whole["content"], 140)}


def search(project: Project, query: str, limit: int) -> Json:
    """Returns the captures that best match a query."""
    oldest = clock.now() - KEEP_DAYS * clock.DAY

    def run(connection: sqlite3.Connection) -> Json:
        return keywords.in_records(connection, "captures", query, limit, lambda each: summary(describe(each)), oldest)

    return use(project, run)


def get(project: Project, wanted: str) -> Json | None:
    """Returns the whole of a capture, or None if the id is not a capture's."""
    if not wanted.startswith(_PREFIX) or len(wanted) != len(_PREFIX + text.random_id()):
        return None
    query = "SELECT record FROM captures WHERE id = ?"
    row = use(project, lambda connection: connection.execute(query, (text.well_formed(wanted),)).fetchone())
    return describe(row[0]) if row else None


def delete(project: Project, wanted: str) -> Json:
    """Removes one capture for good."""
    for name in files.names(_folder(project)):
        path = os.path.join(_folder(project), name)
        if name.startswith("index.db"):
            files.remove(path)
            continue
        lines = (files.read_bytes(path, limit=2 * MAX_DAY_BYTES) or b"").splitlines(keepends=True)
        kept = [line for line in lines if not line.startswith(f'{{"id": "{wanted}"'.encode())]
        if kept != lines:
            files.write(path, b"".join(kept))
    if get(project, wanted):
        raise errors.BusyError(f"{wanted} is still there. Try again.")
    return {"id": wanted, "status": "removed"}
