"""Imports, exports and parts."""

from __future__ import annotations

import itertools
import posixpath
import re

from avvarre.lint.checks.dart import package
from avvarre.lint.source import Hit, child, per_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Found, Source


@per_file
def _directives(source: Source) -> list[tuple[Node, str, bool]]:
    """Returns each import and export with its URI, and whether it is an export."""
    found = []
    for node in source.nodes("import_or_export"):
        if uris := source.within(node, "configurable_uri"):
            uri = re.search(r"""['"]([^'"]*)""", source.text(uris[0]))
            found.append((uris[0], uri[1] if uri else "", bool(child(node, "library_export"))))
    return found


def _rank(uri: str) -> int:
    return 0 if uri.startswith("dart:") else 1 if uri.startswith("package:") else 2


def too_late(source: Source, *, rank: int) -> Iterator[Hit]:
    """Finds an import of some rank, 0 for `dart:` and 1 for `package:`, after one of a later rank."""
    highest = 0
    for node, uri, is_export in _directives(source):
        if not is_export:
            if _rank(uri) == rank < highest:
                yield Hit(node, uri)
            highest = max(highest, _rank(uri))


def early_export(source: Source) -> Found:
    """Finds an export with an import after it."""
    last = max((node.start_byte for node, _, is_export in _directives(source) if not is_export), default=0)
    return [Hit(node) for node, _, is_export in _directives(source) if is_export and node.start_byte < last]


def unsorted(source: Source) -> Iterator[Hit]:
    """Finds a directive that sorts before the one on the line above it, in the same section."""
    for (above, before, was_export), (node, uri, is_export) in itertools.pairwise(_directives(source)):
        between = source.data[above.end_byte : node.start_byte]
        is_section = (_rank(before), was_export) == (_rank(uri), is_export) and not re.search(rb"\n *[\n/]", between)
        # Tools differ on where `/`, `.` and capitals sort, so the order must be wrong by each reckoning.
        if is_section and uri < before and uri.lower().split("/") < before.lower().split("/") and uri[:1] != "/":
            yield Hit(node, uri)


def foreign_source(source: Source) -> Iterator[Hit]:
    """Finds a library that imports from another package's `src`."""
    for node, uri, _ in _directives(source):
        found = re.match(r"package:(\w+)/src/", uri)
        if found and package.path_in_lib(source) and package.name(source) not in ("", found[1]):
            yield Hit(node, found[1])


def crosses_lib(source: Source) -> Iterator[Hit]:
    """Finds a relative path that enters or leaves `lib`."""
    for node, uri, _ in _directives(source):
        if ":" not in uri and re.search(r"(?:^|/)lib/|\.\./", uri):
            inside = package.path_in_lib(source)
            target = posixpath.normpath(posixpath.join(posixpath.dirname(inside), uri))
            # Dart stops surplus `../` at `lib`, so such a path leaves it only if it names a folder beside it.
            if re.match(r"(?:\.\./)+(?:lib|bin|test|tool|web|example)/" if inside else r"(?:\.\./)*lib/", target):
                yield Hit(node)


def own_package(source: Source) -> Found:
    """Finds the first `package:` import of a library's own package."""
    if not package.path_in_lib(source) or package.enables(source, "always_use_package_imports"):
        return None
    prefix = f"package:{package.name(source)}/"
    return [Hit(node) for node, uri, is_export in _directives(source) if uri.startswith(prefix) and not is_export][:1]


def library_name(source: Source, node: Node) -> Found:
    """Finds a library's name, unless a part may refer to it."""
    return not source.nodes("part_directive") and Hit(child(node, "dotted_identifier_list") or node)
