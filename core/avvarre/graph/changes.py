"""Which symbols differ between two versions of a file, and how that could break their callers."""

from __future__ import annotations

import bisect

from avvarre.graph import facts, languages, signatures
from avvarre.graph.facts import SEPARATOR, Symbol
from avvarre.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

REMOVED = "removes it"
_COMMENTS = (b"# ", b"//", b"/*", b"* ", b"*/")


class Change(Record):
    """A symbol that an edit touches. With the name "", that is the file's top-level code.

    `breaks` says how a caller could stop working, if one could. If it only renames parameters, they are in
    `renamed`, and only callers that use those names break.
    """

    name: str
    breaks: str = ""
    renamed: tuple[str, ...] = ()


class Revision(Record):
    """Two versions of a file. `lost` are the bindings, as (table, key), that others may no longer find."""

    path: str
    old_source: bytes
    old: facts.Facts
    new_source: bytes
    new: facts.Facts
    changes: tuple[Change, ...]
    lost: tuple[tuple[str, str], ...]

    @property
    def may_break(self) -> bool:
        """Whether it is worth looking at the file's users."""
        return bool(self.lost) or any(change.breaks for change in self.changes)

    def access_change(self, table: str, key: str) -> str:
        """Words how a member has become harder to reach, if it has."""
        return _access_change(self.old.tables.get(table, {}), self.new.tables.get(table, {}), key)


def revise(path: str, old_source: bytes, old: facts.Facts, new_source: bytes, new: facts.Facts) -> Revision:
    """Compares two versions of a file."""
    found = compare(path, old_source, [Symbol(*fields) for fields in old.symbols], new_source, new)
    kept = {fields[0] for fields in new.symbols}
    # A bracket with no partner makes the definitions after it seem to be nested, and so to have other names.
    unseen = (Symbol(*fields) for fields in old.symbols if (old.partial or new.partial) and fields[0] not in kept)
    intact = {each.name for each in unseen if old_source[each.start : each.end] in new_source}
    found = [each for each in found if each.name not in intact]
    if new.partial and not old.partial:  # Half-written code may only seem to have lost something.
        return Revision(path, old_source, old, new_source, new, tuple(Change(each.name) for each in found), ())
    removed = [name.rpartition(SEPARATOR)[::2] for name, *_ in old.symbols if name not in kept]
    spared = {facts.short(name) for name in intact}
    lost = dict.fromkeys(
        each for each in (*removed, *_lost(old.tables, new.tables)) if each[1].lstrip(".") not in spared
    )
    return Revision(path, old_source, old, new_source, new, tuple(found), tuple(lost))


def _lost(old: facts.Tables, new: facts.Tables) -> Iterator[tuple[str, str]]:
    top, new_top = old.get("", {}), new.get("", {})
    gone = [key for key in top if key not in new_top and "#" not in key]
    if facts.EXPLICIT in top:  # Others see only what is exported, which may be one of the names that are gone.
        names = {("global", key) for key in gone}
        gone = [key for key in top if key[:1] == "." and (key in gone or names.intersection(new_top[key]))]
        gone += [facts.EXPLICIT] * (facts.EXPLICIT not in new_top)
    yield from (("", key) for key in gone)
    if not set(top.get(facts.REEXPORTED, ())) <= set(new_top.get(facts.REEXPORTED, ())):
        yield "", facts.REEXPORTED
    for table, before in old.items():
        after = new.get(table, {})
        if table and before != after:
            is_listing = table == facts.PUBLIC or f".{facts.WHOLE}" in top
            names_in = (key for key in before if key[:1] != "<" and "#" not in key)
            yield from (
                (table, key)
                for key in names_in
                if (is_listing and key not in after) or _access_change(before, after, key)
            )


def _access_change(
    before: dict[str, tuple[facts.Expr, ...]], after: dict[str, tuple[facts.Expr, ...]], key: str
) -> str:
    old, new = ({word for way in each.get(facts.ACCESS + key, ()) for word in way[1:]} for each in (before, after))
    if added := new - old:
        return f"makes it {' and '.join(sorted(added))}"
    return "makes it need an instance" if key in after and facts.STATIC in old - new else ""


def is_constructor(name: str) -> bool:
    """Says whether a symbol is the constructor of a Python or a JavaScript class."""
    return name.endswith((f"{SEPARATOR}__init__", f"{SEPARATOR}constructor"))


def compare(
    path: str, old_source: bytes, old_symbols: Sequence[Symbol], new_source: bytes, new: facts.Facts
) -> list[Change]:
    """Returns the old symbols whose own code is not the same in the new version, and the constructors they gain."""
    new_symbols = [Symbol(*fields) for fields in new.symbols]
    before, after = _own_code(old_source, old_symbols), _own_code(new_source, new_symbols)
    gone = before.keys() - after.keys()
    found = []
    for name, code in before.items():
        if name not in after:
            found.append(Change(name, "" if _is_replaced(name, gone, new.tables) else REMOVED))
        elif code != after[name]:
            versions = [[symbol for symbol in symbols if symbol.name == name] for symbols in (old_symbols, new_symbols)]
            found.append(_signature_change(name, versions[0], versions[1], languages.family(path)))
    gained = [name for name in after if is_constructor(name) and name not in before]
    return found + [Change(name, "adds it") for name in gained if name.rpartition(SEPARATOR)[0] in before]


def _is_replaced(name: str, gone: set[str], tables: facts.Tables) -> bool:
    """Says whether an import or an alias has taken the place of a symbol, or of one around it."""
    while name in gone:
        name, _, short = name.rpartition(SEPARATOR)
        if tables.get(name, {}).get(short):
            return True
    return False


def _own_code(source: bytes, symbols: Sequence[Symbol]) -> dict[str, list[bytes]]:
    """Returns each symbol's code without spacing, comment lines and the symbols inside it."""
    cuts = sorted({0, len(source), *(at for symbol in symbols for at in (symbol.start, symbol.end))})
    owners = [""] * (len(cuts) - 1)
    for symbol in sorted(symbols, key=lambda each: each.start - each.end):
        first, last = bisect.bisect_left(cuts, symbol.start), bisect.bisect_left(cuts, symbol.end)
        owners[first:last] = [symbol.name] * (last - first)
    code: dict[str, list[bytes]] = {symbol.name: [] for symbol in symbols} | {"": []}
    for owner, start, end in zip(owners, cuts, cuts[1:], strict=False):
        lines = source[start:end].split(b"\n")
        code[owner] += [line.rstrip() for line in lines if line.strip() and not line.lstrip().startswith(_COMMENTS)]
    return code


def _signature_change(name: str, old: list[Symbol], new: list[Symbol], family: str) -> Change:
    """Of overloads, each old one must still be served by some new one."""
    worst = Change(name)
    for before in old:
        if before.parameters is None:
            continue
        verdicts = [signatures.fault(before, after, family) for after in new if after.parameters is not None]
        breaks, renamed = min(verdicts, key=lambda verdict: (bool(verdict[0]), not verdict[1]), default=("", ()))
        if breaks and (not worst.breaks or not renamed):
            worst = Change(name, breaks, renamed)
    return worst
