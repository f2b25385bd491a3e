"""Names functions as the code graph does, by asking its extractor."""

from __future__ import annotations

from avvarre.contracts.scripts import FUNCTIONS, Code
from avvarre.contracts.snapshots import Snapshot
from avvarre.graph import facts, languages
from avvarre.syntax import grammars


class Symbols:
    """The symbols of a snapshot's scripts."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._files: dict[str, list[facts.Symbol]] = {}
        self._names: dict[Code, tuple[str, str]] = {}

    def own(self, function: Code) -> str:
        """Returns a function's symbol, or nothing for an anonymous one."""
        return self._named(function)[0]

    def holder(self, function: Code) -> str:
        """Returns a function's symbol or, for an anonymous member of a class, the class's."""
        return self._named(function)[1]

    def _named(self, function: Code) -> tuple[str, str]:
        if function not in self._names:
            start, end = function.node.byte_range
            around = [each for each in self._of(function.file) if each.start <= start and end <= each.end]
            nearest = min(around, key=lambda each: each.end - each.start, default=None)
            outer = next((each for each in function.ancestors() if each.type in FUNCTIONS), None)
            if nearest is None or (
                outer and outer.node.start_byte >= nearest.start and outer.node.end_byte <= nearest.end
            ):
                self._names[function] = ("", "")
            else:
                name = facts.qualify(function.file, nearest.name)
                self._names[function] = (name * (nearest.kind != facts.CLASS), name)
        return self._names[function]

    def _of(self, file: str) -> list[facts.Symbol]:
        if file not in self._files:
            try:
                found = languages.extract(file, self._snapshot.read(file), self._snapshot.whole_tree(file)).symbols
            except (RecursionError, grammars.SkippedError):  # The graph has no symbols for it either.
                found = []
            self._files[file] = [facts.Symbol(*each) for each in found]
        return self._files[file]
