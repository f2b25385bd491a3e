"""Edits that no caller can feel: of comments, docstrings, layout, quotes and Python's type hints."""

from __future__ import annotations

import functools

from avvarre.graph import changes, facts
from avvarre.graph.facts import SEPARATOR, Symbol
from avvarre.syntax import grammars, tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from tree_sitter import Node

_MOST_BYTES = 60_000  # Of one file's code, which a hook can compare in time.
_HINTED = ("typed_parameter", "typed_default_parameter", "function_definition")


class _Unhinted(tokens.Tokens):
    """Tokens without the hints in Python's signatures."""

    def _children(self, node: Node, kind: str) -> list[Node | bytes]:
        parts = super()._children(node, kind)
        if kind not in _HINTED:
            return parts
        return [part for part in parts if isinstance(part, bytes) or part.type not in (":", "->", "type")]


def among(revision: changes.Revision, names: Iterable[str]) -> set[str]:
    """Returns those of some touched symbols that do what they did before. In doubt, a symbol is not among them."""
    versions = ((revision.old_source, revision.old), (revision.new_source, revision.new))
    grammar = grammars.for_path(revision.path, revision.old_source)
    parse = functools.cache(lambda source: grammars.parse(grammar, source).root_node)
    found, room = set(), _MOST_BYTES
    for name in names:
        defined = [[Symbol(*fields) for fields in known.symbols if fields[0] == name] for _, known in versions]
        spans = [_own_spans(own, known) for own, (_, known) in zip(defined, versions, strict=True)]
        room -= sum(end - start for start, end in spans[1])
        if not all(defined) or room < 0:
            continue
        # A decorator may read the hints, as FastAPI's do.
        is_plain = not any(each.decorators for own in defined for each in own)
        kind = _Unhinted if grammar == "python" and is_plain else tokens.Tokens
        readers = [kind(source, grammar, b"") for source, _ in versions]
        try:
            for reader, (source, _), own in zip(readers, versions, spans, strict=True):
                for start, end in own:
                    reader.read(parse(source), start, end)
        except grammars.SkippedError:
            break
        if readers[0].found == readers[1].found:
            found.add(name)
    return found


def _own_spans(definitions: list[Symbol], known: facts.Facts) -> list[tuple[int, int]]:
    """Returns where a symbol's code is. The members of a class are symbols of their own."""
    spans = []
    for each in definitions:
        start = each.start
        members = (Symbol(*fields) for fields in known.symbols if fields[0].startswith(each.name + SEPARATOR))
        for first, last in sorted((member.start, member.end) for member in members if each.kind != facts.FUNCTION):
            if start <= first and last <= each.end:
                spans.append((start, first))
                start = last
        spans.append((start, each.end))
    return spans
