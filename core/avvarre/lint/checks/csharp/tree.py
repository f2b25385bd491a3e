"""What several checks need to know of C#'s declarations, and what counts as a syntax error."""

from __future__ import annotations

import re

from avvarre.lint.checks import repairs, syntax
from avvarre.lint.source import Hit, child, children, per_file
from avvarre.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from avvarre.lint.source import Found, Source

METHOD, FIELD, PROPERTY = "method_declaration", "field_declaration", "property_declaration"
CLASSES = ("class_declaration", "struct_declaration", "record_declaration", "interface_declaration")
TYPES = (*CLASSES, "enum_declaration", "delegate_declaration")
EVENTS = ("event_declaration", "event_field_declaration")
NAMESPACES = ("namespace_declaration", "file_scoped_namespace_declaration")
_ACCESS = frozenset(("public", "protected", "internal", "private"))
_BLANK = bytes(10 if byte == 10 else 32 for byte in range(256))
_LITERALS = (
    rb'(?s)//[^\n]*|/\*.*?\*/|#[^\n]*|("{3,}+).*?\1|@\$?"(?:""|[^"])*+"'
    rb"""|\$"(?:\\.|\{\{|\{(?:"(?:\\.|[^"\\\n])*+"|[^{}"])*+\}|[^"\\\n])*+"|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])++'"""
    rb"""|(/\*|["'])"""
)


class Member(Record):
    """A declaration in a type. `marks` are its modifiers, and the names of its attributes after a `[`."""

    node: Node
    kind: str
    names: list[Node]
    marks: frozenset[str]
    access: str
    owner: Node


def marks(source: Source, node: Node) -> frozenset[str]:
    """Returns a declaration's modifiers, and the simple names of its attributes after a `[`."""
    found = []
    for each in node.children:
        if each.type == "modifier":
            found.append(source.text(each))
        elif each.type == "attribute_list":
            found += ["[" + source.field(inner, "name").rpartition(".")[2] for inner in each.named_children]
        elif each.type == "explicit_interface_specifier":
            found.append("explicit")
    return frozenset(found)


def declarators(node: Node) -> list[Node]:
    """Returns the variables that a field or a statement declares."""
    return [each for each in children(child(node, "variable_declaration")) if each.type == "variable_declarator"]


def type_of(source: Source, node: Node) -> str:
    """Returns the type of a variable or a property, or what a method returns."""
    holder = child(node, "variable_declaration") or node
    return source.field(holder, "returns") or source.field(holder, "type")


def bases(source: Source, node: Node) -> list[str]:
    """Returns the simple names of what a type derives from."""
    written = (re.split(r"[<(]", source.text(each))[0] for each in children(child(node, "base_list")))
    return [each.rpartition(".")[2] for each in written]


@per_file
def bodies(source: Source) -> list[list[Member]]:
    """Returns the members of each type."""
    found = []
    for owner in source.nodes(*CLASSES):
        listed, usual = [], "public" if owner.type == "interface_declaration" else "private"
        for node in children(owner.child_by_field_name("body")):
            own = marks(source, node)
            holders = declarators(node) if node.type.endswith(FIELD) else [node]
            names = [name for each in holders if (name := each.child_by_field_name("name"))]
            listed.append(Member(node, node.type, names, own, " ".join(sorted(own & _ACCESS)) or usual, owner))
        found.append(listed)
    return found


@per_file
def members(source: Source) -> list[Member]:
    """Returns the members of all types."""
    return [member for listed in bodies(source) for member in listed]


def is_inherited(member: Member) -> bool:
    """Says whether something else dictates a member's name and signature."""
    return not member.marks.isdisjoint(("override", "explicit", "extern", "new", "partial"))


def has_directive(source: Source, start: int, end: int) -> bool:
    """Says whether a line for the preprocessor lies between two offsets."""
    return bool(re.compile(rb"\n[ \t]*#").search(source.data, start, end))


def prepare(data: bytes, path: str) -> bytes:
    """Turns directives, and all but the first branch of each `#if`, into comments. A `#pragma` is blanked."""
    data = data.replace(b"///", b"// ")  # The grammar has another kind of node for these.
    if b"#" not in data:
        return data
    masked, depth, hidden = bytearray(data), 0, None
    for found in re.finditer(rb"(?m)^[ \t]*+(#[ \t]*+([a-z!:]+).*)", data):
        (start, end), word = found.span(1), found[2]
        depth += (word == b"if") - (word == b"endif")
        if hidden and depth < hidden[1]:
            masked[hidden[0] : end] = b"/*" + data[hidden[0] + 2 : end - 2].translate(_BLANK) + b"*/"
            hidden = None
        elif word in (b"else", b"elif"):
            hidden = hidden or (start, depth)
        elif word == b"pragma":
            masked[start:end] = b" " * (end - start)
        else:
            masked[start : start + 2] = b"//"
    return bytes(masked)


def exempt(path: str, data: bytes) -> str:
    """Says that the files which Visual Studio and the compiler's generators write are not judged."""
    is_generated = path.lower().endswith((".designer.cs", ".g.cs", ".g.i.cs", ".generated.cs"))
    return "is generated" if is_generated else ""


def broken(source: Source) -> Found:
    """Finds an open literal or bracket, a missing operand or semicolon, or prose."""
    # The parser makes up a name where an operand is missing, and does not show that as an error.
    for node in source.nodes("identifier") if source.tree and source.tree.root_node.has_error else ():
        at = node.start_byte
        if at == node.end_byte and re.search(rb"[=+&|/-]\s*[;)]", source.code[max(at - 2, 0) : at + 2]):
            return Hit(at, "something is missing here")
    if not source.errors:
        return None
    data = prepare(source.data, source.path)
    masked = bytearray(data)
    for found in re.finditer(_LITERALS, data):
        if (
            re.match(rb'@\$?"', found[0])
            and b"$" in data[found.start() - 1 : found.start() + 2]
            and (found[0].count(b"{") != found[0].count(b"}"))
        ):
            return None  # A hole with quotes in it: where the string ends is not known.
        if found[2]:
            return repairs.prose(source) or Hit(found.start(), f"`{found[2].decode()}` is never closed")
        masked[found.start() : found.end()] = b" " * len(found[0])
    if b"#if" in source.data:  # The first branches need not make a program together.
        return syntax.impossible(source)
    return (
        syntax.unbalanced(bytes(masked))
        or syntax.impossible(source)
        or repairs.prose(source)
        or repairs.missing_semicolon(source)
    )
