"""Doubts about a changed signature where types are declared: a wider type, or an overload that nobody calls."""

from __future__ import annotations

import re

from avvarre.graph import facts, signatures
from avvarre.graph.facts import Symbol
from avvarre.syntax import grammars

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

# Each number converts by itself to those after it, in Java and C#.
_NUMBERS = "byte short char character int integer long float double decimal".split()
_SCALAR = (
    r"(?i)&?(?:str|string|bool|boolean|rune|[us]?(?:byte|short|char|int|integer|long|size)\d*|[uif]\d+|float\d*|double)"
)
_GENERAL = (
    r"(?i)any|object|dynamic|number|charsequence|comparable.*|serializable|interface\b.*|(?:impl|some|any) ?.+|.\d?"
)


def broken(old: Sequence[Symbol], new: Sequence[Symbol], family: str) -> list[Symbol]:
    """Returns the old definitions that no new one serves, even if each type that may be wider is so."""
    return [
        before
        for before in old
        if all(signatures.fault(before, _narrowed(before, after, family), family)[0] for after in new)
    ]


def _narrowed(before: Symbol, after: Symbol, family: str) -> Symbol:
    parameters = list(after.parameters or ())
    for at, (old, (name, mode, kind)) in enumerate(zip(before.parameters or (), parameters, strict=False)):
        parameters[at] = (name, mode, old[2] if _may_accept(kind, old[2], family) else kind)
    return after.replace(parameters=tuple(parameters))


def _may_accept(new: str, old: str, family: str) -> bool:
    """Says whether a value of the old type might be passed for the new one, as far as their names tell."""
    new, old = (each.replace("interface{}", "any").removesuffix("?") for each in (new, old))
    if new == old or re.fullmatch(_GENERAL, new):
        return True
    if family in ("java", "csharp") and {new.lower(), old.lower()} <= {*_NUMBERS}:
        return _NUMBERS.index(old.lower()) <= _NUMBERS.index(new.lower()) or new.lower()[:3] == old.lower()[:3]
    if family == "rust":
        return new[:1] == old[:1] == "&"
    if re.fullmatch(_SCALAR, new) or re.fullmatch(_SCALAR, old):
        return family != "go" and new.lower() == old.lower()
    return family != "go" or not new.startswith(("*", "[", "map["))


def telling_counts(old: Sequence[Symbol], lost: Sequence[Symbol]) -> set[int]:
    """Returns the numbers of arguments that only lost overloads take."""
    kept = [each for each in old if each not in lost]
    counts = {len(each.parameters or ()) for each in lost}
    return {count for count in counts if not any(_takes(each, count) for each in kept)}


def _takes(definition: Symbol, count: int) -> bool:
    modes = [mode for _, mode, _ in definition.parameters or ()]
    return modes.count(facts.REQUIRED) <= count and (count <= len(modes) or facts.REST in modes)


def calls(path: str, source: bytes, name: str) -> Iterator[tuple[int, int]]:
    """Yields the line and the number of arguments of each call of a name.

    Raises:
        SkippedError: The file cannot be parsed.
    """
    pattern = rb"\b%s\s*(?:<[^()]{0,200}>)?\(" % re.escape(name.encode())
    ends = [match.end() for match in re.finditer(pattern, source)]
    root = grammars.parse(grammars.for_path(path, source), source).root_node if ends else None
    for end in ends:
        opening = root and root.descendant_for_byte_range(end - 1, end)
        if opening and (listed := opening.parent) and "argument" in listed.type:
            yield listed.start_point[0] + 1, sum("comment" not in each.type for each in listed.named_children)
