"""What several checks need to know of Kotlin's declarations."""

from __future__ import annotations

import re

from avvarre.lint.checks import spacing
from avvarre.lint.source import child, children, per_file
from avvarre.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from avvarre.lint.source import Source

FUNCTION = "function_declaration"
PROPERTY = "property_declaration"
TYPES = ("class_declaration", "object_declaration")
ACCESSORS = ("getter", "setter")
_MEMBERS = frozenset(
    (FUNCTION, PROPERTY, *TYPES, "companion_object", "secondary_constructor", "anonymous_initializer", "type_alias")
)


class Member(Record):
    """A declaration in a class or at the top level. `marks` are its modifiers, and its annotations with their `@`."""

    node: Node
    kind: str
    name: Node | None
    marks: frozenset[str]
    place: str  # `file`, `object` or `class`.
    is_visible: bool
    end: int  # Where its code ends, with that of its accessors.


def end_of(source: Source, node: Node) -> int:
    """Returns where a node's code ends. The grammar adds the comments that follow to some nodes."""
    return spacing.back(source.code, node.end_byte)


def modifiers(node: Node) -> list[Node]:
    """Returns a declaration's modifiers and annotations."""
    first = node.child(0) if node.child_count else None
    return children(first) if first and first.type == "modifiers" else []


def marks(source: Source, node: Node) -> frozenset[str]:
    """Returns a declaration's modifiers, and the simple names of its annotations after an `@`."""
    words = (source.text(each)[:100].partition("(")[0].strip() for each in modifiers(node))
    return frozenset("@" + re.split("[@.:]", word)[-1] if word[:1] == "@" else word for word in words)


def name_of(node: Node) -> Node | None:
    """Returns a declaration's name."""
    return child(
        child(node, "variable_declaration") if node.type == PROPERTY else node, "simple_identifier", "type_identifier"
    )


def is_test(source: Source) -> bool:
    """Says whether a file is test code, which Gradle keeps in source sets such as `androidTest`."""
    return source.is_test or bool(re.search(r"(?:^|/)src/(?:\w+Test|test\w*)/", source.path))


@per_file
def bodies(source: Source) -> dict[int, list[Member]]:
    """Returns the members of each class by the id of its body, and under 0 the top-level declarations."""
    found: dict[int, list[Member]] = {}
    owners: dict[int, Member] = {}
    for body in (*source.nodes("source_file"), *source.nodes("class_body", "enum_class_body")):
        owner, is_top = owners.get(body.id), body.type == "source_file"
        place = "file" if is_top else "object" if owner and owner.kind != TYPES[0] else "class"
        is_open = owner.is_visible if owner else is_top and not source.name.endswith(".kts")
        listed = found[0 if is_top else body.id] = []
        for node in body.named_children:
            if node.type in ACCESSORS and listed:
                listed[-1] = listed[-1].replace(end=end_of(source, node))
            elif node.type in _MEMBERS:
                own = marks(source, node)
                is_visible = is_open and "private" not in own and "internal" not in own
                listed.append(Member(node, node.type, name_of(node), own, place, is_visible, end_of(source, node)))
                if node.type not in (FUNCTION, PROPERTY) and (inner := child(node, "class_body", "enum_class_body")):
                    owners[inner.id] = listed[-1]
    return found


@per_file
def members(source: Source) -> list[Member]:
    """Returns the declarations of the file, other than those local to a function."""
    return [member for listed in bodies(source).values() for member in listed]


def members_of(source: Source, declaration: Node) -> list[Member]:
    """Returns the members of a class."""
    body = child(declaration, "class_body", "enum_class_body")
    return bodies(source).get(body.id, []) if body else []


@per_file
def quoted(source: Source) -> set[int]:
    """Returns the offsets inside names in backticks, where punctuation is not code."""
    return {at for found in re.finditer(rb"`[^`\n]+`", source.code) for at in range(found.start(), found.end() - 1)}
