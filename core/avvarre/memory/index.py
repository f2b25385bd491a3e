"""The search index over the notes' files, and keeping it in step with them."""

from __future__ import annotations

import itertools
import os
import sqlite3
import time

from avvarre import clock, database, errors, files, redact, text
from avvarre.memory import notes, terms
from avvarre.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, TypeVar

    T = TypeVar("T")
    Change = tuple[str, notes.Shelf | None, dict[str, int], int, list[str]]

SCHEMA = f"""{database.META}
CREATE TABLE folders (path BLOB PRIMARY KEY, shelf TEXT, stamp INTEGER, signature TEXT) WITHOUT ROWID;
CREATE TABLE notes (
  row INTEGER PRIMARY KEY, folder BLOB, name BLOB, stamp INTEGER, scope TEXT, id TEXT, title TEXT, kind TEXT,
  created REAL, updated REAL, touched REAL, strength REAL, pinned INTEGER, expires REAL, deleted REAL, topic TEXT,
  hash TEXT, problem TEXT, UNIQUE (folder, name));
CREATE INDEX notes_id ON notes (id);
CREATE INDEX notes_hash ON notes (hash);
CREATE INDEX notes_topic ON notes (topic) WHERE topic != '';
CREATE INDEX notes_problem ON notes (problem) WHERE problem != '';
CREATE INDEX notes_order ON notes (pinned, strength, updated);
CREATE TABLE anchors (row INTEGER, path TEXT, symbol TEXT, fingerprint TEXT);
CREATE INDEX anchors_row ON anchors (row);
CREATE INDEX anchors_path ON anchors (path);
CREATE TABLE supersedes (row INTEGER, old TEXT);
CREATE INDEX supersedes_row ON supersedes (row);
CREATE TABLE words (word TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE VIRTUAL TABLE search USING fts5 (title, body, tokenize = "{terms.TOKENIZER}")
"""
# The condition for a note to be shown. It takes the parameter `now`.
VISIBLE = """(notes.deleted = 0 AND (notes.expires = 0 OR notes.expires > :now)
  AND notes.id NOT IN (SELECT old FROM supersedes CROSS JOIN notes AS newer USING (row) WHERE newer.deleted = 0)
  AND NOT (notes.scope = 'global' AND notes.topic != '' AND EXISTS (SELECT 1 FROM notes AS nearer
    WHERE nearer.topic = notes.topic AND nearer.topic != '' AND nearer.scope != 'global' AND nearer.deleted = 0
    AND (nearer.expires = 0 OR nearer.expires > :now))))"""
IMPORTANCE = "pinned DESC, strength DESC, updated DESC, row DESC"
VECTORS = "vectors.db"
_BATCH = 250
_MAX_FOLDER_DEPTH = 8
_UNSETTLED = -1


class Index:
    """An open index. `complete` is False when it could not be brought up to date in time."""

    def __init__(self, connection: sqlite3.Connection, project: Project) -> None:
        self.connection = connection
        self.project = project
        self.complete = True
        self._shelves = {shelf.scope: shelf for shelf in notes.shelves(project)}

    @property
    def generation(self) -> str:
        """A value that changes whenever a note does."""
        return database.get(self.connection, "generation")

    def select(self, where: str = "1", order: str = "row", limit: int = -1, **values: object) -> list[int]:
        """Returns the rows of the notes that meet an SQL condition."""
        query = f"SELECT row FROM notes WHERE {where} ORDER BY {order} LIMIT {int(limit)}"
        return [row for (row,) in self.rows(query, **values)]

    def rows(self, query: str, **values: object) -> list[Any]:
        """Runs a query, which may use `VISIBLE`."""
        return self.connection.execute(query, {**values, "now": clock.now()}).fetchall()

    def count(self, where: str = VISIBLE, **values: object) -> int:
        """Counts the notes that meet an SQL condition."""
        return int(self.rows(f"SELECT count(*) FROM notes WHERE {where}", **values)[0][0])

    def read(self, rows: Iterable[int]) -> list[notes.Note]:
        """Reads notes from their files, so that nothing shown is out of date. Unreadable ones are left out."""
        found = []
        for row in rows:
            place = self.connection.execute("SELECT folder, name, scope FROM notes WHERE row = ?", (row,)).fetchone()
            try:
                note = place and notes.read(os.fsdecode(os.path.join(*place[:2])), self._shelves[place[2]])
            except errors.UnreadableError:
                continue
            if note:
                found.append(note)
        return found

    def problems(self) -> list[str]:
        """Says which notes' files need a person's attention, and why."""
        rows = self.rows(
            "SELECT folder, name, problem FROM notes INDEXED BY notes_problem WHERE problem != '' ORDER BY 1, 2"
        )
        found = [f"{os.fsdecode(os.path.join(folder, name))} {problem}" for folder, name, problem in rows]
        twice = f"""SELECT topic, group_concat(id, ' and ') FROM notes INDEXED BY notes_topic
            WHERE topic != '' AND {VISIBLE} GROUP BY topic, scope HAVING count(*) > 1"""
        found += [f"The topic {topic} {notes.TWO_NOTES}: {ids}" for topic, ids in self.rows(twice)]
        return [redact.line(self.project.show(problem), 400) for problem in found]

    def sync(self, *, thorough: bool = True, seconds: float = float("inf")) -> None:
        """Brings the index up to date with the files.

        Args:
            thorough: Whether to check every file. Otherwise only folders whose entries changed are looked
                into, which notices a pull, a branch switch or a new note, but not an edit in place.
            seconds: When to stop and leave the rest for later.
        """
        deadline = time.monotonic() + seconds
        self.complete = True
        try:
            version = self.connection.execute("PRAGMA data_version").fetchone()
            changes = self._changes(thorough, deadline)
            first = next(changes, None)
            if first is None:
                return
            with database.writers_lock(self.connection, min(seconds / 2, max(deadline - time.monotonic(), 0))):
                if self.connection.execute("PRAGMA data_version").fetchone() != version:
                    first, changes = None, self._changes(thorough, deadline)  # Another process has worked meanwhile.
                for change in itertools.chain(filter(None, [first]), changes):
                    self._update(*change, deadline)
        except (errors.BusyError, TimeoutError):
            self.complete = False
        except sqlite3.OperationalError as error:
            # While another process writes, a slightly old answer is better than none.
            if not database.is_busy(error) or seconds == float("inf"):
                raise
            self.complete = False

    def _changes(self, thorough: bool, deadline: float) -> Iterator[Change]:
        """Yields the folders that differ from the index, with the arguments that `_update` takes."""
        known = {os.fsdecode(row[0]): row[1:] for row in self.connection.execute("SELECT * FROM folders")}
        pending = [
            (s.folder, s) for s in self._shelves.values() if not s.boundary or files.inside(s.folder, s.boundary)
        ]
        while pending:
            folder, shelf = pending.pop()
            _, stamp, signature = known.pop(folder, ("", None, None))
            current = _folder_stamp(folder)
            if not thorough and current == stamp != _UNSETTLED:
                pending.extend((path, shelf) for path in known if os.path.dirname(path) == folder)
                continue
            stamps, children = _scan(folder, deadline)
            if folder.count(os.sep) - shelf.folder.count(os.sep) < _MAX_FOLDER_DEPTH:
                pending.extend((child, shelf) for child in children)
            if (current, _signature(stamps)) != (stamp, signature):
                yield folder, shelf, stamps, current, children
        for folder in known:
            yield folder, None, {}, 0, []

    def _update(
        self,
        folder: str,
        shelf: notes.Shelf | None,
        stamps: dict[str, int],
        folder_stamp: int,
        children: list[str],
        deadline: float,
    ) -> None:
        key, execute = os.fsencode(folder), self.connection.execute
        stored = {
            os.fsdecode(name): stamp
            for name, stamp in execute("SELECT name, stamp FROM notes WHERE folder = ?", (key,))
        }
        changed = [name for name, stamp in stamps.items() if stored.pop(name, None) != stamp]
        changed.extend(stored)
        settled = True
        with database.Transaction(self.connection):
            # Unsettled rows make the next sync look here again, should this one be cut short.
            for path in (key, *map(os.fsencode, children)):
                execute("INSERT OR IGNORE INTO folders VALUES (?, '', ?, '')", (path, _UNSETTLED))
        for start in range(0, len(changed), _BATCH):
            if time.monotonic() > deadline:
                self.complete = settled = False
                break
            with database.Transaction(self.connection):
                vocabulary: set[str] = set()
                for name in changed[start : start + _BATCH]:
                    self._drop(key, name)
                    if shelf and name in stamps:
                        settled &= self._add(folder, name, shelf, vocabulary)
                self.connection.executemany("INSERT OR IGNORE INTO words VALUES (?)", zip(sorted(vocabulary)))
                database.put(self.connection, "generation", text.random_id())
        if shelf:
            values = (folder_stamp, _signature(stamps)) if settled else (_UNSETTLED, "")
            execute("INSERT OR REPLACE INTO folders VALUES (?, ?, ?, ?)", (key, shelf.scope, *values))
        elif settled:
            execute("DELETE FROM folders WHERE path = ?", (key,))

    def _drop(self, folder: bytes, name: str) -> None:
        where = "SELECT row FROM notes WHERE folder = ? AND name = ?"
        for found in self.connection.execute(where, (folder, os.fsencode(name))).fetchall():
            for table in ("notes", "anchors", "supersedes"):
                self.connection.execute(f"DELETE FROM {table} WHERE row = ?", found)
            self.connection.execute("DELETE FROM search WHERE rowid = ?", found)

    def _add(self, folder: str, name: str, shelf: notes.Shelf, vocabulary: set[str]) -> bool:
        """Indexes one file, and says whether it is old enough for its stamp to be trusted."""
        path = os.path.join(folder, name)
        try:
            status = os.stat(path)
            stamp = files.stamp(status) if files.is_settled(status) else _UNSETTLED
            note = notes.read(path, shelf)
        except (errors.UnreadableError, OSError) as error:
            stamp, problem = 0, errors.describe(error).removeprefix(path).strip(": ")
            note = notes.Note("", "", "", scope=shelf.scope, deleted=1, problem=problem)
        if note is None:
            return False
        execute = self.connection.execute
        place = (os.fsencode(folder), os.fsencode(name), stamp, note.scope, note.id, note.title, note.kind)
        times = (note.created, note.updated, max(note.updated, note.confirmed))
        facts = (*times, note.strength, note.pinned, note.expires, note.deleted, note.topic_key)
        row = execute(
            "INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*place, *facts, content_hash(note), note.problem),
        ).lastrowid
        for anchor in note.anchors:
            anchored, _, symbol = anchor.target.partition("::")
            execute("INSERT INTO anchors VALUES (?, ?, ?, ?)", (row, anchored, symbol, anchor.fingerprint))
        for old in set(note.supersedes) - {note.id}:
            execute("INSERT INTO supersedes VALUES (?, ?)", (row, old))
        body = " ".join((note.content, note.topic_key, *(anchor.target for anchor in note.anchors)))
        columns = [searchable(value, vocabulary) for value in (note.title, body)]
        execute("INSERT INTO search (rowid, title, body) VALUES (?, ?, ?)", (row, *columns))
        return stamp != _UNSETTLED

    def scrub(self) -> None:
        """Removes what deleted notes left behind in the cache's file."""
        self.connection.execute("PRAGMA secure_delete=ON")
        with database.Transaction(self.connection):
            self.connection.execute(
                "DELETE FROM words WHERE NOT EXISTS (SELECT 1 FROM search WHERE search MATCH '\"' || word || '\"')"
            )
            self.connection.execute("INSERT INTO search (search) VALUES ('optimize')")
        self.connection.execute("VACUUM")
        self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._scrub_vectors()

    def _scrub_vectors(self) -> None:
        path = os.path.join(database.folder(self.project), VECTORS)
        if not os.path.exists(path):
            return
        execute = self.connection.execute
        try:
            execute("ATTACH ? AS other", (path,))
            execute("PRAGMA other.secure_delete=ON")
            execute("DELETE FROM other.vectors WHERE hash NOT IN (SELECT hash FROM notes)")
            execute("REPLACE INTO other.meta VALUES ('epoch', ?)", (text.random_id(),))
            execute("PRAGMA other.wal_checkpoint(TRUNCATE)")
        except sqlite3.DatabaseError:
            files.remove(path)


def searchable(value: str, vocabulary: set[str]) -> str:
    """Returns text as it is indexed, and adds its words to the vocabulary that corrects typos."""
    value = terms.spaced(value)
    words = terms.words(value)
    forms = terms.other_forms(words)
    known = {part for word in {*words, *forms.split()} for part in word.split("_")}
    vocabulary.update(word.lower() for word in known if 3 < len(word) < 30 and word.rstrip("0123456789").isalpha())
    return f"{value} {forms}"


def content_hash(note: notes.Note) -> str:
    """Returns a hash that two notes share when they differ only in the title's letter case, or in spacing."""
    indented = note.content.replace("  ", "\1") if "\n  " in note.content else note.content  # As in YAML or Python.
    return text.digest(" ".join(f"{note.title.lower()}\0{indented}".split()), 16)


def _folder_stamp(folder: str) -> int:
    try:
        status = os.stat(folder)
    except OSError:
        return 0
    return files.stamp(status) if files.is_settled(status) else _UNSETTLED


def _scan(folder: str, deadline: float) -> tuple[dict[str, int], list[str]]:
    """Returns the stamps of a folder's notes, and its subfolders.

    Raises:
        TimeoutError: The folder is too large to look through by the deadline.
    """
    stamps: dict[str, int] = {}
    children = []
    try:
        # With an open folder the kernel does not walk the whole path again for each of thousands of files.
        handle = os.open(folder, os.O_RDONLY | getattr(os, "O_DIRECTORY", 0)) if os.scandir in os.supports_fd else None
    except OSError:
        return {}, []
    try:
        for entry in os.scandir(folder if handle is None else handle) if handle or os.path.isdir(folder) else ():
            name = entry.name
            if name[0] == ".":
                continue
            if entry.is_dir(follow_symlinks=False):
                children.append(os.path.join(folder, name))
            elif name.endswith(".md") or name.lower().endswith(notes.SUFFIXES):
                try:
                    stamps[name] = files.stamp(entry.stat())
                except OSError:
                    stamps[name] = 0
                if not len(stamps) % 2000 and time.monotonic() > deadline:
                    raise TimeoutError
    finally:
        if handle is not None:
            os.close(handle)
    return stamps, children


def _signature(stamps: dict[str, int]) -> str:
    return f"{len(stamps)}:{sum(stamps.values())}"


def use(project: Project, work: Callable[[Index], T], *, thorough: bool = True, seconds: float = float("inf")) -> T:
    """Runs work on the project's index after syncing it. The work may be repeated; see `database.use`."""

    def synced(connection: sqlite3.Connection) -> T:
        index = Index(connection, project)
        index.sync(thorough=thorough, seconds=seconds)
        if not index.complete and database.file(connection):
            from avvarre import background

            background.catch_up(project)
        return work(index)

    return database.use(os.path.join(database.folder(project), "memory.db"), SCHEMA, synced)
