"""Checks that any language's rules set up in YAML, under `with`."""

from __future__ import annotations

import os
import re

from avvarre.lint import patterns
from avvarre.lint.source import Edit, Hit, enclosing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from tree_sitter import Node

    from avvarre.lint.source import Found, Source

FOR_TEAMS = ("match", "call", "line", "comment", "file_name")


def _fits(value: str, matches: str, unless: str, case: str) -> bool:
    value = value[: patterns.MAX_TEXT]
    if case and (not value.isascii() or re.fullmatch(patterns.CASES[case], value)):
        return False
    return (not matches or bool(patterns.search(matches, value))) and not (unless and patterns.search(unless, value))


def match(
    source: Source,
    node: Node,
    *,
    field: str = "",
    equals: Sequence[str] = (),
    matches: str = "",
    unless: str = "",
    case: str = "",
    parent: Sequence[str] = (),
    inside: Sequence[str] = (),
    outside: Sequence[str] = (),
    replace: str | None = None,
) -> Found:
    """Finds a node, or its `field`, that meets every condition given. With `case`, one that is not in that case."""
    target = node.child_by_field_name(field) if field else node
    value = source.text(target)
    if target is None or (equals and value not in equals) or not _fits(value, matches, unless, case):
        return None
    if parent and not (node.parent and node.parent.type in parent):
        return None
    if (inside and not enclosing(node, *inside)) or (outside and enclosing(node, *outside)):
        return None
    return Hit(target, value, () if replace is None else [Edit(target.start_byte, target.end_byte, replace)])


def call(source: Source, node: Node, *, names: Sequence[str]) -> Found:
    """Finds a call of a function, named as it is written before the bracket."""
    callee = source.data[node.start_byte : min(node.end_byte, node.start_byte + 120)].partition(b"(")
    name = callee[0].decode(errors="replace").strip()
    # In `f(x).g()` both calls start with `f(`, and only the inner one is meant.
    is_outer = name in names and any(
        each.start_byte == node.start_byte and each != node for each in source.within(node, node.type)
    )
    return name in names and not is_outer and Hit(node, name)


def line(source: Source, *, matches: str, unless: str = "") -> Iterator[Hit]:
    """Finds lines whose code matches a pattern. Comments and strings are blanked; `unless` sees the whole line."""
    for index, code in enumerate(source.code.decode(errors="replace").split("\n")):
        found = patterns.search(matches, code)
        if found and _fits(source.lines[index], "", unless, ""):
            yield Hit(source.line_starts[index] + len(code[: found.start()].encode()), found[0].strip())


def comment(source: Source, *, matches: str, unless: str = "") -> Iterator[Hit]:
    """Finds lines of comments that match a pattern."""
    for node in source.comments:
        offset = node.start_byte
        for part in source.data[node.start_byte : node.end_byte].split(b"\n"):
            if _fits(part.decode(errors="replace"), matches, unless, ""):
                yield Hit(offset)
            offset += len(part) + 1


def file_name(source: Source, *, matches: str = "", unless: str = "", case: str = "") -> Found:
    """Finds a file's name that meets the conditions. `case` is for the part before the suffix."""
    stem = os.path.splitext(source.name)[0]
    return (
        stem != "unknown"
        and _fits(source.name, matches, unless, "")
        and _fits(stem, "", "", case)
        and Hit(0, source.name)
    )


def line_length(source: Source, *, unless: str = "") -> Iterator[Hit]:
    """Finds lines over the limit, but for those with an address or that match `unless`."""
    limit = source.style.line_length
    for index, text in enumerate(source.lines if limit else ()):
        if len(text) > limit and "://" not in text and _fits(text, "", unless, ""):
            yield Hit(source.line_starts[index], f"{len(text)} > {limit}")


def outside_strings(source: Source, hits: Iterator[Hit]) -> Iterator[Hit]:
    """Drops the hits on lines that begin inside a string."""
    return (hit for hit in hits if source.line_of(hit.at) not in source.string_lines)


def trailing_whitespace(source: Source) -> Iterator[Hit]:
    """Finds spaces at the end of a line, outside strings."""
    for index, text in enumerate(source.lines if b" \n" in source.data or b"\t\n" in source.data else ()):
        if text.endswith((" ", "\t")) and index + 2 not in source.string_lines:
            kept = text.rstrip(" \t")
            start = source.line_starts[index] + len(kept.encode())
            # After a backslash, removing the space would join two lines.
            yield Hit(start, edits=[] if kept.endswith("\\") else [Edit(start, start + len(text) - len(kept))])


def tabs(source: Source) -> Iterator[Hit]:
    """Finds lines indented with a tab, unless the project has chosen tabs."""
    for index, text in enumerate(source.lines if b"\t" in source.data and not source.style.tabs else ()):
        if text.lstrip(" ").startswith("\t") and text.strip() and index + 1 not in source.string_lines:
            yield Hit(source.line_starts[index])


def file_size(source: Source, *, but: Sequence[str] = ()) -> Found:
    """Finds a file with more lines than the limit, `but` in some languages."""
    count, limit = len(source.lines) - (not source.lines[-1]), source.style.max_file_lines
    return 0 < limit < count and source.guide.language not in but and Hit(0, f"{count:,} > {limit:,}")
