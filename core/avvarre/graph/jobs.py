"""The two costly steps of indexing. They run in this process for a few files, and in workers for many."""

from __future__ import annotations

import array
import marshal
import os
import sqlite3

from avvarre import errors, text
from avvarre.graph import facts, languages, layout, store
from avvarre.syntax import grammars

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from avvarre.graph.linker import Linker

    Result = tuple[Any, ...]


class Jobs:
    """Does one round of steps: stored facts may not change between its calls to `link`."""

    def __init__(self, root: str, connection: sqlite3.Connection) -> None:
        self._root, self._connection = root, connection
        self._linker: Linker | None = None

    def parse(self, path: str) -> Result:
        """Returns the path, its hash, why it is skipped, and its facts as they are stored, unless it is unchanged."""
        digest = ""
        try:
            source = grammars.read(self._root, path)
            digest = text.digest(source, 20)
            known = self._connection.execute("SELECT hash, skipped FROM files WHERE path = ?", (path,)).fetchone()
            if (known and known[0] == digest) or layout.is_manifest(path):
                return path, digest, known[1] if known and known[0] == digest else "", None
            found = languages.extract(path, source)
            symbols = [(path, name, facts.short(name), kind, line, end) for name, kind, line, end, *_ in found.symbols]
            blobs = (
                marshal.dumps(found.tables),
                marshal.dumps(found.symbols),
                marshal.dumps((found.sites, found.passes, found.lines)),
            )
        except grammars.SkippedError as error:
            if "?" in path and not os.path.lexists(os.path.join(self._root, path)):  # See `scan.compare`.
                return path, digest, "has a name that is not UTF-8", None
            return path, digest, str(error), None
        except errors.UserError:
            raise
        except Exception as error:  # A tree that an extractor did not foresee must cost only its own file.
            return path, digest, f"could not be analysed ({errors.describe(error)[:100]})", None
        grammar = grammars.for_path(path, source)
        return path, digest, "", (grammar, *blobs, symbols, found.imports, found.exports, found.partial)

    def link(self, path: str) -> Result:
        """Returns the path, its rows of edges, the marks of what they depend on, and what went wrong."""
        if self._linker is None:
            from avvarre.graph import linker, resolver

            self._linker = linker.Linker(resolver.Resolver(store.Facts(self._connection)))
        row = self._connection.execute("SELECT sites FROM facts WHERE path = ?", (path,)).fetchone()
        try:
            edges, reads = self._linker.link(path, *marshal.loads(row[0])) if row else ({}, set())
        except sqlite3.Error:
            raise
        except Exception as error:  # As in `parse`.
            return failed("link", path, errors.describe(error)[:100])
        rows = []
        for target, uses in edges.items():
            count = len({use[:2] for use in uses if use[0] not in (facts.NAMES, facts.OVERRIDES)})
            rows.append((path, *target, count, any(use[0] == facts.OVERRIDES for use in uses), marshal.dumps(uses)))
        return path, rows, array.array("I", reads).tobytes(), ""


def failed(step: str, path: str, reason: str = "its worker ended") -> Result:
    """Returns the result for a file that a step could not handle."""
    return (
        (path, "", "crashes the parser", None)
        if step == "parse"
        else (path, [], b"", f"could not be linked ({reason})")
    )


if __name__ == "__main__":
    import sys

    from avvarre import workers

    _connection = sqlite3.connect(sys.argv[2], timeout=30)
    workers.serve(lambda: Jobs(sys.argv[1], _connection))
