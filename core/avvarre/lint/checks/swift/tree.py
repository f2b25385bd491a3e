"""What several checks need to know of Swift's declarations, and what counts as a syntax error."""

from __future__ import annotations

import re

from avvarre.lint.checks import repairs, syntax
from avvarre.lint.source import Hit, child, per_file
from avvarre.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from avvarre.lint.source import Found, Source

TYPES = ("class_declaration", "protocol_declaration")
FUNCTIONS = ("function_declaration", "protocol_function_declaration", "init_declaration", "subscript_declaration")
PROPERTY = "property_declaration"
BODIES = ("class_body", "enum_class_body", "protocol_body")
CONTROL = ("if_statement", "guard_statement", "while_statement", "for_statement", "switch_statement")
_IN_CODE = re.compile(rb'//[^\n]*|/\*|#+/|#*"(?:"")?|[()]')
_NO_VALUE = (
    rb"(?m)\w =\s*+(?:\Z|[;})]|(?:let|var|func|return|guard|for|class|struct) )|\b(?:let|var) +(?:\w+: +)?=|\bfunc *\("
)


class Member(Record):
    """A declaration in a type or at the top level. `marks` are its modifiers, and its attributes with their `@`."""

    node: Node
    kind: str
    name: Node | None
    marks: frozenset[str]
    owner: Node | None


def parts(node: Node | None) -> list[Node]:
    """Returns a node's named children, without comments, which this grammar sometimes takes for members."""
    return [each for each in node.named_children if not each.type.endswith("comment")] if node else []


def modifiers(node: Node) -> list[Node]:
    """Returns a declaration's modifiers and attributes."""
    first = node.child(0) if node.child_count else None
    return parts(first) if first and first.type == "modifiers" else []


def marks(source: Source, node: Node) -> frozenset[str]:
    """Returns a declaration's modifiers, and its attributes without their arguments."""
    texts = (source.text(each) for each in modifiers(node))
    return frozenset(each.partition("(")[0] if each[:1] == "@" else each for each in texts)


def keyword(source: Source, node: Node | None) -> str:
    """Returns `class`, `struct`, `enum`, `actor`, `extension` or `protocol`."""
    return source.field(node, "declaration_kind") if node else ""


def name_of(node: Node) -> Node | None:
    """Returns the name that a declaration gives, or the keyword of an initializer or a subscript."""
    if node.type == "subscript_declaration":
        return child(node, "subscript")
    name = node.child_by_field_name("name")
    return name.child_by_field_name("bound_identifier") if name and name.type == "pattern" else name


@per_file
def scopes(source: Source) -> list[list[Member]]:
    """Returns the declarations of the top level, and then those of each type."""
    owners = [(None, each) for each in source.nodes("source_file")]
    bodies = [(each, each.child_by_field_name("body")) for each in source.nodes(*TYPES)]
    return [
        [
            Member(node, node.type, name_of(node), marks(source, node), owner)
            for node in parts(body)
            if node.type.endswith(("_declaration", "enum_entry"))
        ]
        for owner, body in (*owners, *bodies)
    ]


@per_file
def members(source: Source) -> list[Member]:
    """Returns the declarations of the file, other than those in functions."""
    return [member for listed in scopes(source) for member in listed]


@per_file
def is_test(source: Source) -> bool:
    """Says whether a file is a test or supports some."""
    return source.is_test or bool(re.search(rb"import (?:XCTest|Testing|Quick)\b", source.code))


def has_directive(source: Source, start: int, end: int) -> bool:
    """Says whether a line of conditional compilation lies between two offsets."""
    return bool(re.compile(rb"#(?:if|else|endif)").search(source.code, start, end))


def prepare(data: bytes, path: str) -> bytes:
    """Blanks the newer modifiers and typed throws that the grammar cannot read, and what it takes for comments."""
    if (b'"""' in data or b'"/' in data or b")/" in data) and isinstance(code := _without_literals(data), bytes):
        data = re.sub(rb"/[/*]", lambda found: b"xx" if code[found.start()] == ord("0") else found[0], data)
    if b"(unsafe)" not in data and b"throws(" not in data and b"sending " not in data:
        return data
    newer = rb"(?<=nonisolated)\(unsafe\)|(?<= throws)\([\w. ]+\)|(?<=[:>] )sending(?= [\w(\[@])"
    return re.sub(newer, lambda found: b" " * len(found[0]), data)


def _comment_end(data: bytes, at: int) -> int | None:
    depth = 1
    for found in re.compile(rb"/\*|\*/").finditer(data, at):
        depth += 1 if found[0] == b"/*" else -1
        if not depth:
            return found.end()
    return None


def _string_end(data: bytes, at: int, opening: bytes) -> tuple[int, bool] | None:
    """Returns where a string's text stops, and whether an interpolation starts there."""
    hashes, quotes = opening.rstrip(b'"'), opening.lstrip(b"#")
    for found in re.compile(rb"(?s)\\%b.|%b%b|\n" % (hashes, quotes, hashes)).finditer(data, at):
        if found[0] == b"\n" and len(quotes) == 1:
            return None
        if found[0].startswith(b'"') or found[0].endswith(b"("):
            return found.end(), found[0].endswith(b"(")
    return None


def _without_literals(data: bytes) -> bytes | Hit:
    """Returns the code with comments and the text of strings blanked, or the place of one that never ends."""
    masked, at = bytearray(data), 0
    opened: list[bytes] = []  # For each open bracket, the quotes of the string that it interrupts, if any.
    while found := _IN_CODE.search(data, at):
        mark, at = found[0], found.end()
        if mark == b"(":
            opened.append(b"")
            continue
        if mark == b")" and not (mark := opened.pop() if opened else b""):
            continue
        end: int | None = at
        if mark == b"/*":
            end = _comment_end(data, at)
        elif mark.startswith(b"#") and mark.endswith(b"/"):
            end = data.find(mark[::-1], at) + len(mark) if data.find(mark[::-1], at) >= 0 else None
        elif not mark.startswith(b"//"):
            if mark.startswith(b"#") and mark.endswith(b'"""') and data[at : at + 1] != b"\n":
                mark, at = mark[:-2], at - 2
            end, is_interrupted = _string_end(data, at, mark) or (None, False)
            opened += [mark] * is_interrupted
        if end is None:
            return Hit(found.start(), f"`{mark.decode()}` is never closed")
        masked[found.start() : end] = (b" " if mark[:1] == b"/" else b"0") * (end - found.start())
        at = end
    return bytes(masked)


def broken(source: Source) -> Found:
    """Finds an open literal or bracket, a missing value or name, or prose."""
    if not (source.tree and source.tree.root_node.has_error):
        return None
    # A bare regular expression may hold any bracket or quote.
    bare = rb"(?<=[=(,:] )/(?![/* ])(?:\\.|[^/\\\n])++/|(?<=\()/(?![/* ])(?:\\.|[^/\\\n])++/"
    code = _without_literals(source.data)
    fault = code if isinstance(code, Hit) else syntax.unbalanced(code)
    if fault and re.search(bare, source.data):
        again = _without_literals(re.sub(bare, lambda found: b"0" * len(found[0]), source.data))
        code, fault = again, again if isinstance(again, Hit) else syntax.unbalanced(again)
    if isinstance(code, Hit) or fault:
        return fault
    if found := re.search(_NO_VALUE, code):
        return Hit(found.start(), "something is missing here")
    prose = repairs.prose(source)
    return prose if prose and isinstance(prose.at, int) and code[prose.at] == source.data[prose.at] else None
