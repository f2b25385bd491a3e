"""A file as a check sees it: parsed once, walked once, with its nodes grouped by kind."""

from __future__ import annotations

import bisect
import functools
import itertools
import os

from avvarre.graph import facts
from avvarre.records import Record
from avvarre.syntax import grammars

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any, TypeVar

    from tree_sitter import Node

    from avvarre.lint.rules import Guide
    from avvarre.lint.style import Style

    T = TypeVar("T")

_BLANK = bytes(10 if byte == 10 else 32 for byte in range(256))
_FILLED = bytes(10 if byte == 10 else 120 for byte in range(256))


class Edit(Record):
    """Replaces the bytes from `start` to `end`."""

    start: int
    end: int
    text: str = ""


class Hit(Record):
    """A fault, at a node or a byte offset. `detail` fills the `{}` in the rule's message, and `edits` mend it.

    With `is_habit` it stands for every like place in the file, which only a matter of layout may do.
    """

    at: Node | int
    detail: str = ""
    edits: Sequence[Edit] = ()
    is_habit: bool = False


if TYPE_CHECKING:
    # What a check returns. True stands for a plain finding at the node that it was given.
    Found = Hit | Iterable[Hit] | bool | None


def replace(node: Node, text: str = "") -> list[Edit]:
    """Returns the edits that put text in a node's place."""
    return [Edit(node.start_byte, node.end_byte, text)]


def child(node: Node | None, *kinds: str) -> Node | None:
    """Returns a node's first child of some kinds."""
    return next((each for each in node.children if each.type in kinds), None) if node else None


def children(node: Node | None) -> list[Node]:
    """Returns a node's named children, without comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def ancestors(node: Node) -> Iterator[Node]:
    """Yields the nodes around a node, nearest first. Each step is slow, so test cheaper things before."""
    parent = node.parent
    while parent:
        yield parent
        parent = parent.parent


def enclosing(node: Node, *kinds: str) -> Node | None:
    """Returns the nearest node of some kinds around a node."""
    return next((each for each in ancestors(node) if each.type in kinds), None)


def is_multiline(node: Node) -> bool:
    """Says whether a node spans lines."""
    return node.start_point[0] != node.end_point[0]


def per_file(function: Callable[[Source], T]) -> Callable[[Source], T]:
    """Makes a function run once for each file, so that several checks can share its result."""

    def cached(source: Source) -> T:
        if function not in source.memo:
            source.memo[function] = function(source)
        result: T = source.memo[function]
        return result

    return cached


class Source:
    """One file. Offsets count the bytes of `data`, which is UTF-8 with plain line feeds; lines count from 1."""

    def __init__(self, path: str, data: bytes, grammar: str, guide: Guide, style: Style, top: str = "") -> None:
        self.path, self.data, self.grammar, self.guide, self.style = path, data, grammar, guide, style
        self.top = top  # The folder that `path` starts from; empty for code that is not on disk.
        self.name = os.path.basename(path)
        self.is_test = facts.is_test_path(path)
        self.memo: dict[object, Any] = {}
        self._named: dict[str, list[Node]] = {}
        self._tokens: dict[str, list[Node]] = {}
        self._starts: dict[str, list[int]] = {}
        self.tree = grammars.parse(grammar, guide.prepared(data, path)) if grammar else None
        if self.tree:
            self._walk(self.tree.root_node)

    def _walk(self, root: Node) -> None:
        groups: dict[int, list[Node]] = {}
        pending = [root]
        while pending:
            node = pending.pop()
            kind = node.kind_id
            if kind in groups:
                groups[kind].append(node)
            else:
                groups[kind] = [node]
            if node.child_count:
                pending += node.children[::-1]
        for group in groups.values():
            table, name = self._named if group[0].is_named else self._tokens, group[0].type
            table[name] = _merged([table[name], group]) if name in table else group

    def nodes(self, *kinds: str) -> list[Node]:
        """Returns the named nodes of some kinds, in the order of the file."""
        return _merged([self._named[kind] for kind in kinds if kind in self._named])

    def tokens(self, *texts: str) -> list[Node]:
        """Returns the keywords and punctuation marks that are written so."""
        return _merged([self._tokens[each] for each in texts if each in self._tokens])

    def within(self, node: Node, *kinds: str) -> list[Node]:
        """Returns the named nodes of some kinds inside a node, itself included, without walking it."""
        found = []
        for kind in kinds:
            group = self._named.get(kind, [])
            if kind not in self._starts:
                self._starts[kind] = [each.start_byte for each in group]
            first, last = (bisect.bisect_left(self._starts[kind], at) for at in (node.start_byte, node.end_byte))
            found.append([each for each in group[first:last] if each.end_byte <= node.end_byte])
        return _merged(found)

    def text(self, node: Node | None) -> str:
        """Returns a node's text, which is empty for None."""
        return self.data[node.start_byte : node.end_byte].decode(errors="replace") if node else ""

    def field(self, node: Node, name: str) -> str:
        """Returns the text of a node's field, which is empty if it has none."""
        return self.text(node.child_by_field_name(name))

    @functools.cached_property
    def lines(self) -> list[str]:
        """The lines, without their ends. The first has the index 0."""
        return self.data.decode(errors="replace").split("\n")

    @functools.cached_property
    def line_starts(self) -> list[int]:
        """The offset at which each of `lines` starts."""
        return [0, *itertools.accumulate(len(line) + 1 for line in self.data.split(b"\n")[:-1])]

    def line_of(self, at: Node | int) -> int:
        """Returns the number of the line on which a node or an offset starts."""
        return bisect.bisect_right(self.line_starts, at if isinstance(at, int) else at.start_byte)

    def before(self, node: Node) -> str:
        """Returns the text between the start of a node's line and the node."""
        return self.data[node.start_byte - node.start_point[1] : node.start_byte].decode(errors="replace")

    def after(self, node: Node) -> str:
        """Returns the text between a node and the end of its last line."""
        end = self.data.find(b"\n", node.end_byte)
        return self.data[node.end_byte : end if end >= 0 else None].decode(errors="replace")

    @functools.cached_property
    def comments(self) -> list[Node]:
        """The comments."""
        return self.nodes(*self.guide.comments)

    def comments_above(self, node: Node) -> list[Node]:
        """Returns the unbroken run of comments, each alone on its lines, that ends just above a node."""
        position = bisect.bisect_left(self.comments, node.start_byte, key=lambda each: each.start_byte)
        run: list[Node] = []
        start = node.start_byte
        for comment in (self.comments[at] for at in range(position - 1, -1, -1)):
            gap = self.data[comment.end_byte - 1 : start]
            if gap[1:].strip() or gap.count(b"\n") > 1 or self.before(comment).strip():
                break
            run.append(comment)
            start = comment.start_byte
        return run[::-1]

    @functools.cached_property
    def code(self) -> bytes:
        """`data` with comments turned into spaces and strings into runs of `x`, for patterns that are about code."""
        masked = bytearray(self.data)
        for nodes, table in ((self.comments, _BLANK), (self.nodes(*self.guide.strings), _FILLED)):
            for node in nodes:
                masked[node.start_byte : node.end_byte] = self.data[node.start_byte : node.end_byte].translate(table)
        return bytes(masked)

    @functools.cached_property
    def string_lines(self) -> set[int]:
        """The numbers of the lines that begin inside a string, where spaces are data."""
        spans = (range(node.start_point[0] + 2, node.end_point[0] + 2) for node in self.nodes(*self.guide.strings))
        return set(itertools.chain.from_iterable(spans))

    @functools.cached_property
    def errors(self) -> list[Node]:
        """The places where the parser skipped or assumed something."""
        return grammars.errors_in(self.tree) if self.tree and self.tree.root_node.has_error else []


def _merged(groups: list[list[Node]]) -> list[Node]:
    if len(groups) == 1:
        return groups[0]
    return sorted(itertools.chain.from_iterable(groups), key=lambda node: node.start_byte)
