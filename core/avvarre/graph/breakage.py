"""Holds a change against the code that uses what it changes.

`changes` says what could break. Here each use is resolved in the project before and after. In Python and JavaScript
a breach is sure only if a name is then gone, or a call's own arguments no longer fit. In other languages the
signatures decide.
"""

from __future__ import annotations

import array
import bisect
import contextlib
import functools
import marshal
import os
import re

from avvarre import files
from avvarre.graph import calls, changes, edges, facts, languages, memo, resolver, signatures, store, typed, versions
from avvarre.graph.facts import CALLS, SEPARATOR, Expr, Symbol, qualify
from avvarre.graph.versions import MAYBE, NO, YES
from avvarre.records import Record
from avvarre.syntax import grammars

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable, Iterator

    from avvarre.graph.resolver import Value

_MAX_FILES = 200
_MAX_PARSED = 40
_READ_CLOSELY = ("python", "javascript")
_USES = (CALLS, facts.REFERENCES, facts.INHERITS, facts.NAMES)
_ANYTHING = Symbol("", facts.FUNCTION, 0, 0, 0, 0, (("args", facts.REST, ""), ("named", facts.NAMED_REST, "")))
_NOTHING = _ANYTHING.replace(parameters=())
_RETURNS_A_CALL = rb"(?:\breturn|=>)\s*\(?\s*(?:new )?[\w$.?\s]{1,200}[(<`]"


class Breach(Record):
    """How a change breaks some users. Unless it `is_sure`, it only may. `users` are those that were seen to break."""

    reason: str
    is_sure: bool
    users: tuple[edges.Edge, ...] = ()


class _Site(Record):
    path: str
    kind: str
    expression: Expr
    origin: tuple[str, str]
    position: int
    line: int

    def edge(self, target: str) -> edges.Edge:
        source, test = qualify(self.path, self.origin[0]), self.origin[1] and qualify(self.path, self.origin[1])
        kind = facts.REFERENCES if self.kind == facts.NAMES else self.kind
        return edges.Edge(kind, source, target, edges.RESOLVED, self.line, test)


class Breakage:
    """Compares two versions of a project. The users are the files as they are stored.

    Args:
        graph: The stored facts and edges.
        before: One version.
        after: The other.
        skip: A file whose uses do not count.
        rewritten: The symbols that differ between the versions, and so may have been adapted already.
    """

    def __init__(
        self,
        graph: store.Graph,
        before: versions.Version,
        after: versions.Version,
        *,
        skip: str = "",
        rewritten: Container[str] = (),
    ) -> None:
        self._graph, self._before, self._after = graph, before, after
        self._skip, self._rewritten = skip, rewritten
        self._sites = functools.cache(self._load_sites)
        self._reader = functools.cache(self._parse)

    def of(self, revision: changes.Revision) -> dict[str, Breach]:
        """Returns the breach of each symbol or other name of a file that has one."""
        is_read_closely = languages.family(revision.path) in _READ_CLOSELY
        found = self._lost_names(revision, is_read_closely)
        for change in revision.changes:
            if not change.breaks or (is_read_closely and change.name in found):
                continue
            if is_read_closely and (change.breaks != changes.REMOVED or changes.is_constructor(change.name)):
                breach = self._by_calls(revision, change)
            elif is_read_closely and not self._stops_being_callable(revision.path, change.name):
                continue  # Every use of it finds something in its place.
            else:
                breach = self._by_signature(revision, change)
            found.pop(change.name, None)
            found.update({change.name: breach} if breach else {})
        return found

    def _stops_being_callable(self, path: str, removed: str) -> bool:
        holder, _, short = removed.rpartition(SEPARATOR)
        return short == "__call__" and bool(self._after.definitions(path, holder))

    def _load_sites(self, path: str) -> tuple[facts.Sites, array.array[int]]:
        row = self._graph.connection.execute("SELECT sites FROM facts WHERE path = ?", (path,)).fetchone()
        sites, _, lines = marshal.loads(row[0]) if row else ({}, [], b"")
        return sites, array.array("I", lines)

    def _uses(self, path: str, kind: str, expression: Expr) -> Iterator[_Site]:
        sites, starts = self._sites(path)
        for origin, position in sites[kind][expression].items():
            yield _Site(path, kind, expression, origin, position, bisect.bisect_right(starts, position))

    def _others(self, paths: Iterable[str]) -> list[str]:
        return sorted(set(paths) - {self._skip}, key=lambda path: (facts.is_test_path(path), path))

    # Names that are gone.

    def _lost_names(self, revision: changes.Revision, is_read_closely: bool) -> dict[str, Breach]:
        lost = revision.lost
        marks = {memo.mark(revision.path, table, key) for table, key in lost}
        marks |= {memo.namespace_mark(*each[:2]) for each in set(revision.old.exports) - set(revision.new.exports)}
        marks |= set() if revision.new.tables else self._before.moved
        names = {key.lstrip(".") for _, key in lost}
        is_any = facts.REEXPORTED in names
        found: dict[str, list[tuple[int, str, edges.Edge]]] = {}
        for path in self._others(self._graph.readers(marks) if marks else ())[:_MAX_FILES]:
            for kind in _USES:
                for expression in self._sites(path)[0].get(kind, ()):
                    if expression[0] not in ("attr", "global") or not (is_any or expression[-1] in names):
                        continue
                    if (left := self._left(path, expression)) < YES:
                        name, reason = self._loss(revision, path, expression)
                        for site in self._uses(path, kind, expression) if reason else ():
                            found.setdefault(name, []).append((left, reason, site.edge(qualify(revision.path, name))))
        breaches = {}
        for name, uses in found.items():
            left, reason, _ = min(uses, key=lambda use: use[0])
            breaches[name] = Breach(reason, left == NO and is_read_closely, tuple(u[2] for u in uses if u[0] == left))
        return breaches

    def _left(self, path: str, expression: Expr) -> int:
        """Says whether a name that was surely found is found still."""
        if self._before.finds(path, expression) < YES:
            return YES
        left = self._after.finds(path, expression)
        if left == MAYBE and expression[0] == "attr":
            owners = self._before.resolver.evaluate(path, expression[1])
            is_deleted = all(each[0] == "module" and not self._after.tables(each[1]) for each in owners)
            if is_deleted and not resolver.is_known(self._after.resolver.evaluate(path, expression[1])):
                return NO
        return left

    def _loss(self, revision: changes.Revision, path: str, expression: Expr) -> tuple[str, str]:
        """Returns the name in the revised file that a use has lost, and how. Nothing, if that is not the cause."""
        before, key = self._before.resolver, expression[-1]
        targets = [
            value[1:] for value in before.targets(path, expression) if value[0] in ("function", "property", "class")
        ]
        own = next((name for home, name in targets if home == revision.path), "")
        if own and not self._after.definitions(revision.path, own):
            return ("", "") if changes.is_constructor(own) else (own, changes.REMOVED)
        owners = before.evaluate(path, expression[1]) if expression[0] == "attr" else ()
        if any(each[0] in ("module", "namespace") for each in owners) or (
            not owners and before.written(path, "", key) is None
        ):
            is_kept = own or key in revision.new.tables.get("", {})
            return own or key, "stops exporting it" if is_kept else changes.REMOVED
        for table, lost in revision.lost:
            if lost == key and (reason := revision.access_change(table, key)) and path != revision.path:
                return f"{table}{SEPARATOR}{key}", reason
        return "", ""

    # Signatures.

    def _by_signature(self, revision: changes.Revision, change: changes.Change) -> Breach | None:
        path, reader = revision.path, edges.Edges(self._graph)
        if change.breaks == changes.REMOVED:
            holder, _, short = change.name.rpartition(SEPARATOR)
            inherited = self._after.resolver.member(("instance", path, holder), short) if holder else ()
            exports = [each[:2] for each in revision.old.exports if each[2:] == (holder, short)]
            is_replaced = resolver.is_known(inherited) or any(self._after.exported(*each) for each in exports)
            if is_replaced or any(edge.source == qualify(path, change.name) for edge in reader.overrides(path)):
                return None
        elif change.renamed:
            users = self._others(edge.file for edge in reader.into(qualify(path, change.name), guessed=False))
            pattern = rf"[(,]\s*(?:{'|'.join(re.escape(name.lstrip('$')) for name in change.renamed)})\s?[=:](?!=)"
            root = self._graph.project.root
            sources = (files.peek(os.path.join(root, each), within=root) for each in users[:_MAX_FILES])
            if not any(re.search(pattern, source) for source in sources):
                return None
        elif not changes.is_constructor(change.name):
            return self._by_types(path, change, reader)
        return Breach(change.breaks, True)

    def _by_types(self, path: str, change: changes.Change, reader: edges.Edges) -> Breach:
        """A type that may be wider is a doubt. So is a lost overload, until a call is found that needs it."""
        old, new = (each.definitions(path, change.name) for each in (self._before, self._after))
        lost = typed.broken(old, new, languages.family(path))
        if not lost or len(old) == 1:
            return Breach(change.breaks, bool(lost))
        counts = typed.telling_counts(old, lost)
        users = reader.into(qualify(path, change.name), guessed=False) if counts else []
        for other in self._others(edge.file for edge in users)[:_MAX_PARSED]:
            with contextlib.suppress(grammars.SkippedError):
                source = grammars.read(self._graph.project.root, other)
                for line, count in typed.calls(other, source, facts.short(change.name)):
                    above = [edge for edge in users if edge.file == other and edge.line <= line]
                    if count in counts and above:
                        return Breach(change.breaks, True, (max(above, key=lambda e: e.line).replace(line=line),))
        return Breach(change.breaks, False)

    def _by_calls(self, revision: changes.Revision, change: changes.Change) -> Breach | None:
        symbol = qualify(revision.path, change.name)
        lines: dict[str, set[int]] = {}
        for edge in edges.Edges(self._graph).into(symbol, guessed=False):
            if edge.kind in (CALLS, facts.REFERENCES):
                lines.setdefault(edge.file, set()).add(edge.line)
        holder = change.name.rpartition(SEPARATOR)[0] if changes.is_constructor(change.name) else ""
        makers = self._graph.readers({memo.mark(revision.path, holder, facts.CONSTRUCTOR)}) if holder else []
        paths = self._others([*lines, *makers])
        is_doubtful = len(paths) > _MAX_PARSED
        for path in paths[:_MAX_PARSED]:
            for kind in (CALLS,) if holder else (CALLS, facts.REFERENCES):
                for expression in self._sites(path)[0].get(kind, ()):
                    for site in self._uses(path, kind, expression):
                        if not (holder or site.line in lines[path]):
                            continue
                        reason, line = self._fault(site, revision, change.name, holder)
                        if reason:
                            return Breach(reason, True, (site.replace(line=line).edge(symbol),))
                        is_doubtful |= reason is None
        return Breach(change.breaks, False) if is_doubtful else None

    def _fault(self, site: _Site, revision: changes.Revision, name: str, holder: str) -> tuple[str | None, int]:
        """Returns how a use of a function, or of the constructor of `holder`, breaks, and where. None is a doubt."""
        before, after = self._before.resolver, self._after.resolver
        expression = site.expression
        owners = after.evaluate(site.path, expression[1]) if expression[0] == "attr" else ()
        is_on_class = bool(owners) and all(each[0] in ("class", "cls") for each in owners)
        targets = before.targets(site.path, expression)
        if holder:
            is_explicit = expression[0] == "attr" and expression[2] == "__init__"
            made = [each for each in (owners if is_explicit else targets) if self._makes(each, revision.path, holder)]
            if not made:
                return "", 0
            is_on_class &= is_explicit
            earlier, later = self._before.constructors(made[0]), self._after.constructors(made[0])
            if later is None:
                return None, 0
            old, new = [_ANYTHING] if earlier is None else earlier or [_NOTHING], later or [_NOTHING]
        elif any(each[1:] == (revision.path, name) for each in targets) or facts.short(name) == "__call__":
            old, new = (each.definitions(revision.path, name) for each in (self._before, self._after))
        else:
            return "", 0
        if reason := signatures.property_change(old[0], new[0]):
            return reason * ((site.kind == CALLS) == new[0].has(facts.PROPERTY)), site.line
        is_rewrapped = old[-1].name and old[-1].decorators != new[-1].decorators
        found = self._calls(site) if site.kind == CALLS and not (is_rewrapped or new[-1].has(facts.TYPED)) else []
        takes_receiver = is_on_class and languages.family(revision.path) == "python"
        is_rewritten = site.edge("").source in self._rewritten
        for call in found:
            reasons = [
                _fault_of(call, revision, one, other, takes_receiver, is_rewritten) for one in old for other in new
            ]
            if all(reasons):
                return reasons[-1], bisect.bisect_right(self._sites(site.path)[1], call.position)
        is_clear = found and not signatures.async_change(old[-1], new[-1])
        return ("" if is_clear and not any(call.arguments.unpacks for call in found) else None), 0

    def _makes(self, value: Value, path: str, holder: str) -> bool:
        if value[0] not in ("class", "cls", "super"):
            return False
        return (path, holder) in self._after.resolver.ancestry(value)

    def _calls(self, site: _Site) -> list[calls.Call]:
        reader = self._reader(site.path)
        taken = {at for origins in self._sites(site.path)[0][CALLS].values() for at in origins.values()}
        return reader.at(site.position, taken) if reader else []

    def _parse(self, path: str) -> calls.Reader | None:
        try:
            source = grammars.read(self._graph.project.root, path)
            return calls.Reader(path, source, self._after.symbols(path))
        except grammars.SkippedError:
            return None


def _fault_of(
    call: calls.Call, revision: changes.Revision, old: Symbol, new: Symbol, takes_receiver: bool, is_rewritten: bool
) -> str:
    """Returns how one call fails. If it `takes_receiver`, it is made on a Python class and not on an instance."""
    if (reason := signatures.async_change(old, new)) and old.name and _minds_async(call, revision, old, new):
        return reason
    if takes_receiver and old.has(facts.STATIC) and not new.has(facts.STATIC):
        return "makes it need an instance"
    receiver = (("self", facts.REQUIRED, ""),) * takes_receiver
    lists = [receiver * (not each.has(facts.STATIC)) + (each.parameters or ()) for each in (old, new)]
    return signatures.fault_of_call(call.arguments, *lists, is_rewritten=is_rewritten)


def _minds_async(call: calls.Call, revision: changes.Revision, old: Symbol, new: Symbol) -> bool:
    is_python = languages.family(revision.path) == "python"
    plain, source = (old, revision.old_source) if new.has(facts.ASYNC) else (new, revision.new_source)
    # With no declared result, a function that returns what another gives may be handing on a promise.
    may_defer = not plain.has(facts.RESULT) and re.search(_RETURNS_A_CALL, source[plain.start : plain.end])
    if plain is new:
        return not may_defer and (
            call.fate in (calls.AWAITED, calls.FORWARDED) if is_python else call.fate == calls.CHAINED
        )
    if call.fate in (calls.AWAITED, calls.CHAINED):
        return False
    if is_python:
        return not may_defer or call.fate == calls.USED
    return not may_defer and (call.fate == calls.USED or plain.has(facts.RESULT))
