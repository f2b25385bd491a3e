"""Brings the graph up to date: stat, then hash, then parse, then link.

Linking a file records the bindings that it read, in any file. When a file's bindings change, exactly the files that
read them are linked again. Every step leaves its progress in the database, so any run can take over from another.
"""

from __future__ import annotations

import contextlib
import marshal
import sqlite3
import time

from avvarre import database, errors, text
from avvarre.graph import facts, layout, scan, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence

    from avvarre.graph.jobs import Result

    Progress = Callable[[str, int, int], None]

FOREVER = float("inf")
_SECONDS_FOR_WORKERS = 2
_HUGE = 10_000
_FRAMEWORKS = frozenset(
    "hono hono/tiny hono/quick hono/factory @hono/zod-openapi express fastapi flask @prisma/client @averri/core".split()
)
_FEW = 30  # Starting workers costs about as much as parsing this many files.


def everything(
    graph: store.Graph, *, seconds: float = FOREVER, thorough: bool = True, progress: Progress | None = None
) -> None:
    """Catches up with every file, or as far as the time allows. See `scan.changes` for `thorough`."""
    _Sync(graph, seconds, progress).run(lambda: scan.changes(graph, thorough=thorough))


def reads(path: str) -> bool:
    """Says whether a file is of a kind that the graph reads."""
    return scan.is_wanted(path) and path == text.well_formed(path)


def only(graph: store.Graph, paths: Sequence[str], *, seconds: float = FOREVER) -> None:
    """Catches up with some files. If one of them is new, or git has changed the checkout, with all."""
    query = "SELECT path, stamp FROM files WHERE path = ?"
    wanted = list(filter(reads, paths))
    stored = dict(row for path in wanted for row in graph.connection.execute(query, (path,)))
    if len(stored) < len(wanted) or scan.checkout_state(graph) != database.get(graph.connection, "checkout"):
        everything(graph, seconds=seconds, thorough=False)
    else:
        _Sync(graph, seconds, None).run(lambda: (*scan.compare(graph.project.root, wanted, stored), {}))


class _Sync:
    def __init__(self, graph: store.Graph, seconds: float, progress: Progress | None) -> None:
        self._graph, self._progress = graph, progress
        self._execute = graph.connection.execute
        self._seconds, self._deadline = seconds, time.monotonic() + seconds
        self._layout: layout.Layout | None = None

    def run(self, look: Callable[[], tuple[dict[str, int], list[str], dict[str, object]]]) -> None:
        graph = self._graph
        before = self._execute("PRAGMA data_version").fetchone()
        # While there is work, another process may be at it, and then looking through every file would be in vain.
        changes = None if self._has_work() else look()
        graph.complete = changes is not None and not any(changes)
        if graph.complete:
            return
        try:
            with contextlib.ExitStack() as stack:
                self._lock(stack)
                if changes is None or self._execute("PRAGMA data_version").fetchone() != before:
                    changes = look()
                self._register(*changes)
                if time.monotonic() > self._deadline and self._is_huge():
                    return
                graph.complete = self._step("parse") and self._relocate() and self._step("link")
        except errors.BusyError:
            pass  # The process that holds the lock is doing this same work.
        except sqlite3.OperationalError as error:
            if not database.is_busy(error) or self._seconds == FOREVER:
                raise

    def _lock(self, stack: contextlib.ExitStack) -> None:
        """Waits for another process that is indexing. Where there is no hurry, its progress is shown as ours."""
        while self._progress and self._seconds == FOREVER:
            with contextlib.suppress(errors.BusyError):
                stack.enter_context(database.writers_lock(self._graph.connection, 1))
                return
            counts = f"SELECT count(*), total(state & {store.TO_PARSE} != 0), total(state != {store.DONE}) FROM files"
            total, unparsed, unlinked = self._execute(counts).fetchone()
            self._progress("parse" if unparsed else "link", total - int(unparsed or unlinked), total)
        stack.enter_context(database.writers_lock(self._graph.connection, self._seconds / 2))

    def _is_huge(self) -> bool:
        """Says whether even one file may take seconds, as finding its readers looks through every other's marks."""
        return bool(self._execute("SELECT 1 FROM files LIMIT 1 OFFSET ?", (_HUGE,)).fetchone())

    def _has_work(self) -> bool:
        waiting = self._execute(f"SELECT 1 FROM files WHERE state != {store.DONE} LIMIT 1").fetchone()
        return bool(waiting or database.get(self._graph.connection, "relocate"))

    def _register(self, changed: dict[str, int], gone: list[str], remembered: dict[str, object]) -> None:
        connection = self._graph.connection
        with database.Transaction(connection):
            marks: set[int] = set()
            moved = bool(gone)
            for path in gone:
                marks |= self._replace_facts(path, None)
                for table in ("files", "edges", "reads", "fingerprints"):
                    self._execute(f"DELETE FROM {table} WHERE path = ?", (path,))
            for path, stamp in changed.items():
                if not self._execute(
                    "UPDATE files SET stamp = ?, state = state | ? WHERE path = ?", (stamp, store.TO_PARSE, path)
                ).rowcount:
                    self._execute("INSERT INTO files VALUES (?, ?, ?, '', '', 0)", (path, stamp, store.TO_PARSE))
                    moved = True
            self._invalidate(marks)
            connection.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", remembered.items())
            if moved:
                self._layout_changed()

    def _layout_changed(self) -> None:
        if self._execute("SELECT 1 FROM facts LIMIT 1").fetchone():
            database.put(self._graph.connection, "relocate", "yes")

    def _step(self, step: str) -> bool:
        """Runs a step for the files that wait for it, and says whether it got through them all."""
        paths = self._graph.waiting(store.TO_PARSE if step == "parse" else store.TO_LINK)
        done = 0
        with contextlib.closing(self._results(step, paths)) as batches:
            for results in batches:
                with database.Transaction(self._graph.connection):
                    (self._store_parsed if step == "parse" else self._store_linked)(results)
                done += len(results)
                if self._progress:
                    self._progress(step, done, len(paths))
                if time.monotonic() > self._deadline:
                    break
        return done == len(paths)

    def _results(self, step: str, paths: list[str]) -> Generator[list[Result]]:
        graph = self._graph
        if len(paths) > _FEW and graph.file and self._seconds >= _SECONDS_FOR_WORKERS:
            from avvarre import workers
            from avvarre.graph import jobs

            yield from workers.run([jobs.__name__, graph.project.root, graph.file], step, paths, jobs.failed)
        elif paths:
            from avvarre.graph import jobs

            doer = getattr(jobs.Jobs(graph.project.root, graph.connection), step)
            for start in range(0, len(paths), 5):
                yield [doer(path) for path in paths[start : start + 5]]

    def _store_parsed(self, results: list[Result]) -> None:
        marks: set[int] = set()
        for path, digest, skipped, found in results:
            if self._execute("SELECT hash FROM files WHERE path = ?", (path,)).fetchone() == (digest,) and digest:
                self._execute(f"UPDATE files SET state = state & {store.TO_LINK} WHERE path = ?", (path,))
                continue
            if layout.is_manifest(path):
                self._layout_changed()
            marks |= self._replace_facts(path, found)
            values = (store.TO_LINK, digest, skipped, bool(found and found[-1]), path)
            self._execute("UPDATE files SET state = ?, hash = ?, skipped = ?, partial = ? WHERE path = ?", values)
        self._invalidate(marks)

    def _replace_facts(self, path: str, found: Result | None) -> set[int]:
        """Stores a file's facts in place of its old ones, and returns the marks of the bindings that differ."""
        connection = self._graph.connection
        anyone_linked = self._execute("SELECT 1 FROM reads LIMIT 1").fetchone()
        exports = "SELECT namespace, name, within, key FROM exports WHERE path = ?"
        old_tables = store.Facts(connection).tables(path)
        old_exports = set(self._execute(exports, (path,))) if old_tables else set()
        for table in ("facts", "symbols", "exports") if old_tables else ():
            self._execute(f"DELETE FROM {table} WHERE path = ?", (path,))
        if found:
            grammar, *blobs, symbols, specifiers, exported, _ = found
            if not _FRAMEWORKS.isdisjoint(specifiers) and not facts.is_test_path(path):
                database.put(connection, store.BACKEND, "yes")
            known = old_tables.get(facts.IMPORTS, {})  # If the layout has changed, `_relocate` renews these.
            located = self._locate(grammar, path, [each for each in specifiers if each not in known])
            imports = marshal.dumps({each: known.get(each) or located[each] for each in specifiers})
            self._execute("INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?)", (path, grammar, imports, *blobs))
            connection.executemany("INSERT INTO symbols VALUES (?, ?, ?, ?, ?, ?)", symbols)
            connection.executemany(
                "INSERT INTO exports VALUES (?, ?, ?, ?, ?)", [(*e[:2], path, *e[2:]) for e in exported]
            )
        if not anyone_linked:
            return set()
        from avvarre.graph import memo

        marks = {memo.namespace_mark(*row[:2]) for row in old_exports ^ set(self._execute(exports, (path,)))}
        return marks | memo.differences(path, old_tables, store.Facts(connection).tables(path))

    def _locate(self, grammar: str, path: str, specifiers: Sequence[str]) -> dict[str, tuple[facts.Expr, ...]]:
        if not specifiers:
            return {}
        from avvarre.graph import languages

        if self._layout is None:
            paths = (path for (path,) in self._execute("SELECT path FROM files"))
            self._layout = layout.Layout(self._graph.project.root, paths)
        locate = languages.for_grammar(grammar).locate
        return {specifier: (locate(self._layout, path, specifier),) for specifier in specifiers}

    def _relocate(self) -> bool:
        """After files or manifests have come, gone or changed, looks every import up again."""
        connection = self._graph.connection
        if not database.get(connection, "relocate"):
            return True
        from avvarre.graph import memo

        updates, marks = [], set()
        for path, grammar, blob in self._execute("SELECT path, grammar, imports FROM facts").fetchall():
            if time.monotonic() > self._deadline:
                return False
            old = marshal.loads(blob)
            if old != (new := self._locate(grammar, path, list(old))):
                updates.append((marshal.dumps(new), path))
                marks |= memo.differences(path, {facts.IMPORTS: old}, {facts.IMPORTS: new})
        with database.Transaction(connection):
            connection.executemany("UPDATE facts SET imports = ? WHERE path = ?", updates)
            self._invalidate(marks)
            database.put(connection, "relocate", "")
        return True

    def _invalidate(self, marks: set[int]) -> None:
        """Queues the files that have read any of these bindings."""
        if marks:
            stale = [(path,) for path in self._graph.readers(marks)]
            self._graph.connection.executemany(
                f"UPDATE files SET state = state | {store.TO_LINK} WHERE path = ?", stale
            )
            self._graph.connection.executemany("DELETE FROM reads WHERE path = ?", stale)

    def _store_linked(self, results: list[Result]) -> None:
        connection = self._graph.connection
        paths = [result[:1] for result in results]
        connection.executemany("DELETE FROM edges WHERE path = ?", paths)
        connection.executemany(
            "INSERT INTO edges VALUES (?, ?, ?, ?, ?, ?)", (row for result in results for row in result[1])
        )
        connection.executemany("INSERT OR REPLACE INTO reads VALUES (?, ?)", (result[::2] for result in results))
        # A file that was parsed has no reason to be skipped but the one that linking gives.
        reason = "iif(path IN (SELECT path FROM facts), ?, skipped)"
        statement = f"UPDATE files SET state = {store.DONE}, skipped = {reason} WHERE path = ?"
        connection.executemany(statement, ((result[3], result[0]) for result in results))
