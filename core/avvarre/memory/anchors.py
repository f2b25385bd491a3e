"""Says whether the code that a note is about has changed, and finds the notes about some code."""

from __future__ import annotations

import os

from avvarre.graph import store as graph_store
from avvarre.graph.facts import SEPARATOR, short
from avvarre.memory import index, notes
from avvarre.project import Project
from avvarre.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable, Sequence

    from avvarre.graph.fingerprints import Fingerprints

FRESH, CHANGED, MISSING, UNANCHORED = "fresh", "changed", "missing", "unanchored"
_MAX_PER_FILE = 40


class State(Record):
    """An anchor as written, where its code is `now`, and that code's fingerprint."""

    target: str
    now: str
    freshness: str
    fingerprint: str = ""


class Anchored(Record):
    """A note with the state of each of its anchors."""

    note: notes.Note
    states: tuple[State, ...]

    @property
    def freshness(self) -> str:
        """The worst of its anchors' states."""
        present = {state.freshness for state in self.states}
        return next((each for each in (MISSING, CHANGED, FRESH) if each in present), UNANCHORED)

    def covers(self, symbols: Iterable[str]) -> bool:
        """Says whether an anchor is at, around or inside any of some files and symbols."""
        places = [state.now + SEPARATOR for state in self.states]
        return any(p.startswith(s + SEPARATOR) or (s + SEPARATOR).startswith(p) for s in symbols for p in places)


def check(project: Project, found: Sequence[notes.Note]) -> list[Anchored]:
    """Holds notes against the work tree, following code that has moved."""
    if not project.root or not any(note.anchors for note in found):
        return [Anchored(note, ()) for note in found]
    from avvarre.graph import fingerprints

    def run(graph: graph_store.Graph) -> list[Anchored]:
        code = fingerprints.Fingerprints(graph)
        states = {anchor: _state(code, anchor) for anchor in {anchor for note in found for anchor in note.anchors}}
        return [Anchored(note, tuple(states[anchor] for anchor in note.anchors)) for note in found]

    return graph_store.use(project, run)


def _state(code: Fingerprints, anchor: notes.Anchor) -> State:
    from avvarre.syntax import fingerprint

    path, separator, name = anchor.target.partition(SEPARATOR)
    spellings = (anchor.target, path + separator + name.replace(".", SEPARATOR))
    now = next((each for each in spellings if code.of(each)), "") or code.follow(anchor.target, anchor.fingerprint)
    if not now:
        return State(anchor.target, anchor.target, MISSING)
    current = code.of(now)
    is_renamed = bool(name) and short(now) not in (short(anchor.target), short(spellings[1]))
    is_same = not anchor.fingerprint or (fingerprint.is_same(anchor.fingerprint, current) and not is_renamed)
    return State(anchor.target, now, FRESH if is_same else CHANGED, fingerprint.renewed(anchor.fingerprint, current))


def in_files(
    opened: index.Index, paths: Sequence[str], names: Iterable[str] = (), skip: Container[str] = ()
) -> list[Anchored]:
    """Returns the notes anchored in some files, most important first.

    Args:
        opened: The notes' index.
        paths: The files.
        names: The symbols in them. A note on one of these in another file may have moved here with it.
        skip: The ids of notes that are not wanted, and so not worth checking against the code.
    """
    project, execute = opened.project, opened.connection.execute
    rows = {row for path in paths for (row,) in execute("SELECT row FROM anchors WHERE path = ?", (path,))}
    rows |= _maybe_moved(opened, paths, {short(name) for name in names})
    if not rows:
        return []
    where = f"row IN ({','.join(map(str, rows))}) AND {index.VISIBLE}"
    order = "kind != 'regression', pinned DESC, strength DESC, updated DESC"
    listed = opened.read(opened.select(where, order, _MAX_PER_FILE * len(paths)))
    found = check(project, [note for note in listed if note.id not in skip])
    return [each for each in found if each.covers(paths)]


def _maybe_moved(opened: index.Index, paths: Sequence[str], names: set[str]) -> set[int]:
    """Returns the rows of notes that are anchored elsewhere, but whose code is like code in these files."""
    root = opened.project.root
    exists: dict[str, bool] = {}
    rows, orphans = set(), []
    for row, path, symbol, known in opened.connection.execute("SELECT * FROM anchors"):
        if symbol:
            rows |= {row} if short(symbol) in names else set()
        elif not (exists[path] if path in exists else exists.setdefault(path, os.path.lexists(f"{root}/{path}"))):
            orphans.append((row, known))
    if orphans:
        from avvarre.graph import fingerprints
        from avvarre.syntax import fingerprint

        here = graph_store.use(opened.project, lambda graph: list(map(fingerprints.Fingerprints(graph).of, paths)))
        rows |= {row for row, known in orphans if any(fingerprint.is_similar(known, value) for value in here)}
    return rows
