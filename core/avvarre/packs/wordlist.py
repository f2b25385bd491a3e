"""The words of every passage, in `graph.db`. Only `context` fills these tables, so nothing else waits for them."""

from __future__ import annotations

import functools
import time

from avvarre import database
from avvarre.graph import facts, ignore, scan, store, sync
from avvarre.memory import terms
from avvarre.packs import passages

_BATCH = 100
_MIN_DEAD = 500


def catch_up(graph: store.Graph, seconds: float, progress: sync.Progress | None = None) -> bool:
    """Lists the words of the files that have changed, and says whether the time was enough for all."""
    connection, deadline = graph.connection, time.monotonic() + seconds
    _compact(graph)
    versions = _versions(graph)
    stored = dict(connection.execute("SELECT path, version FROM worded"))
    changed = [path for path, version in versions.items() if not version or stored.get(path) != version]
    work = [*(stored.keys() - versions.keys()), *sorted(changed, key=lambda path: not passages.is_code(path))]
    for start in range(0, len(work), _BATCH):
        if start and time.monotonic() > deadline:
            return False
        with database.Transaction(connection):
            for path in work[start : start + _BATCH]:
                _replace(graph, path, versions.get(path))
        if progress and len(work) > _BATCH:
            progress("words", min(start + _BATCH, len(work)), len(work))
    return True


def _versions(graph: store.Graph) -> dict[str, str]:
    """Returns the graph's hash or else the stamp of each file to list. It is empty while a stamp is too new."""
    query = f"SELECT path, iif(state & {store.TO_PARSE} OR skipped = 'is minified', NULL, hash) FROM files"
    hashes = dict(graph.connection.execute(query))
    is_ignored, versions = ignore.matcher(graph.project), {}
    known = {path for (path,) in graph.connection.execute("SELECT path FROM worded")}
    for path in graph.project.paths():
        if path not in known and not passages.may_show(path):
            continue
        if path in hashes:
            versions.update({path: hashes[path]} if hashes[path] else {})
        elif not is_ignored(path) and (stamp := scan.stamp_of(f"{graph.project.root}/{path}")) is not None:
            versions[path] = "" if stamp == scan.UNSETTLED else str(stamp)
    return versions


def _compact(graph: store.Graph) -> None:
    """Starts afresh once a third of the rows are of old text, which a table without content cannot drop singly."""
    execute = graph.connection.execute
    live, ever = execute("SELECT count(*), coalesce(max(row), 0) FROM passages").fetchone()
    if ever - live > max(live // 2, _MIN_DEAD):
        with database.Transaction(graph.connection):
            execute("INSERT INTO words (words) VALUES ('delete-all')")
            execute("DELETE FROM passages")
            execute("DELETE FROM worded")
            database.put(graph.connection, "passage", "0")


def _replace(graph: store.Graph, path: str, version: str | None) -> None:
    execute = graph.connection.execute
    execute("DELETE FROM passages WHERE path = ?", (path,))
    execute("DELETE FROM worded WHERE path = ?", (path,))
    if version is None:
        return
    execute("INSERT INTO worded VALUES (?, ?)", (path, version))
    lines = passages.read(graph.project, path)
    symbols = execute("SELECT name, kind, line, end_line FROM symbols WHERE path = ?", (path,)).fetchall()
    row = int(database.get(graph.connection, "passage") or 0)
    for passage in passages.cut(path, lines, symbols):
        row += 1
        body = "\n".join(lines[passage.line - 1 : passage.end])
        outer, _, name = passage.name.rpartition(facts.SEPARATOR)
        place = f"{path.rpartition('.')[0] or path} {outer}"
        execute("INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?)", (row, *passage))
        statement = "INSERT INTO words (rowid, name, place, body) VALUES (?, ?, ?, ?)"
        execute(statement, (row, searchable(name), searchable(place), searchable(body)))
    database.put(graph.connection, "passage", str(row))


def searchable(value: str) -> str:
    """Returns text as it is listed: each identifier in its joined form, and then in parts."""
    return " ".join(map(_forms, terms.words(terms.spaced(value))))


@functools.lru_cache(maxsize=50_000)
def _forms(word: str) -> str:
    parts = terms.parts(word)
    return " ".join(["".join(parts), *parts]) if len(parts) > 1 else word
