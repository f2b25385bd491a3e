"""Calls, patterns, control flow, literals and forced operations."""

from __future__ import annotations

import re

from avvarre.lint.checks.swift import tree
from avvarre.lint.source import Edit, Hit, child, per_file, replace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Found, Source

_SHORT = {0: "0", 9: "t", 10: "n", 13: "r", 34: '"', 39: "'", 92: "\\"}
_PLAIN_LABELS = ("", "completion", "completionHandler", "block", "execute", "handler", "animations")
_CERTAIN = r"baseAddress$|\.utf8\)$|dequeueReusable|instantiateViewController|[cC]opy\(\)"


def _escapes(source: Source, node: Node) -> list[re.Match[bytes]]:
    """Returns a string's Unicode escapes, but for those of the strings in its interpolations."""
    parts = (each for each in node.named_children if each.type == "str_escaped_char")
    pattern = re.compile(rb"\\u\{([0-9a-fA-F]{1,8})\}")
    return [found for each in parts if (found := pattern.match(source.data, each.start_byte))]


def numeric_escape(source: Source, node: Node) -> Iterator[Hit]:
    """Finds an escape by number that has a short form."""
    for found in _escapes(source, node):
        if letter := _SHORT.get(int(found[1], 16)):
            yield Hit(found.start(), f"\\{letter}", [Edit(*found.span(), f"\\{letter}")])


def invisible(source: Source, node: Node) -> Found:
    """Finds a character in a string that shows nothing. Joiners and marks of direction may shape their neighbours."""
    found = re.compile(rb"\xe2\x80\x8b|\xe2\x81\xa0|\xef\xbb\xbf|[\x01-\x08\x0e-\x1f\x7f]").search(
        source.data, *node.byte_range
    )
    return found and Hit(found.start(), f"\\u{{{ord(found[0].decode()):04X}}}")


@per_file
def _headings(source: Source) -> bytearray:
    """Marks the bytes between the keyword of each control statement and its brace."""
    marked = bytearray(len(source.data))
    for node in source.nodes(*tree.CONTROL, "where_clause"):
        brace = child(node, "{")
        end = brace.start_byte if brace else node.end_byte
        marked[node.start_byte : end] = b"\1" * (end - node.start_byte)
    return marked


def _closures(node: Node) -> list[Node]:
    """Returns the arguments in a call's brackets that are closures."""
    arguments = tree.parts(node.children[0]) if node.children[0].type == "value_arguments" else []
    return [each for each in arguments if each.child_count and each.children[-1].type == "lambda_literal"]


def trailing_closure(source: Source, node: Node) -> Found:
    """Finds a lone, final closure inside the brackets. Most labels may be what tells overloads apart."""
    if (
        node.child_count != 1
        or source.code[node.end_byte - 1] != ord(")")
        or source.code.find(b"{", *node.byte_range) < 0
    ):
        return None
    closures, arguments = _closures(node), tree.parts(node.children[0])
    if len(closures) != 1 or closures[0] != arguments[-1] or _headings(source)[node.start_byte]:
        return None
    has_other = any(source.field(each, "name") in _PLAIN_LABELS[1:] for each in arguments[:-1])
    is_followed = re.match(rb" *[({]", source.code[node.end_byte : node.end_byte + 9])
    return source.field(closures[0], "name") in _PLAIN_LABELS and not (has_other or is_followed) and Hit(closures[0])


def mixed_closures(source: Source, node: Node) -> Found:
    """Finds a call with closures both in its brackets and after them."""
    return node.children[-1].type == "lambda_literal" and bool(_closures(node)) and Hit(node.children[-1])


def empty_parentheses(source: Source, node: Node) -> Found:
    """Finds `()` before a trailing closure. After another call or a closure, it is a call of its own."""
    first = node.children[0]
    if node.child_count < 2 or source.text(first) != "()" or _headings(source)[node.start_byte]:
        return None
    is_named = re.match(rb"\w", source.code[node.start_byte - 1 : node.start_byte])
    return bool(is_named) and Hit(first, edits=replace(first))


def distributed_let(source: Source) -> Iterator[Hit]:
    """Finds a `let` or a `var` in front of a whole pattern."""
    for found in re.finditer(rb"case (let|var) (?:[\w.]*\.\w+)?\(", source.code):
        yield Hit(found.start(1), found[1].decode())


def repeated_label(source: Source) -> Iterator[Hit]:
    """Finds a pattern in which each label repeats the name of its variable."""
    for found in re.finditer(rb"\bcase [\w.]*\.\w+\(((?:(\w+): (?:let|var) \2(?:, )?)++)\)", source.code):
        yield Hit(found.start(1))


def single_if(source: Source, node: Node) -> Found:
    """Finds a loop whose whole body is an `if` with one plain test of the element."""
    body = tree.parts(child(node, "statements"))
    if len(body) != 1 or body[0].type != "if_statement" or child(node, "where_clause"):
        return None
    conditions = body[0].children_by_field_name("condition")
    if len(conditions) != 1 or child(body[0], "else") or conditions[0].type == "availability_condition":
        return None
    names = set(re.findall(r"\w+", source.field(node, "item"))) - {"_", "let", "var", "case"}
    return bool(names.intersection(re.findall(r"\w+", source.text(conditions[0])))) and Hit(body[0])


def late_exit(source: Source, node: Node) -> Found:
    """Finds an `if` of some length whose `else` only throws or gives up, and which no other branch precedes."""
    blocks = [each for each in node.children if each.type == "statements"]
    if len(blocks) != 2 or len(tree.parts(blocks[1])) != 1 or blocks[0].end_point[0] - blocks[0].start_point[0] < 3:
        return None
    is_exit = re.match(r"throw |(?:return(?: nil| false)?|continue)\s*$", source.text(blocks[1])[:200])
    return (
        bool(is_exit)
        and not source.before(node).strip()
        and not source.code[max(node.start_byte - 80, 0) : node.start_byte].rstrip().endswith((b"else", b"="))
    )


def only_fallthrough(source: Source, node: Node) -> Found:
    """Finds a case that only falls through to another that it could be joined with."""
    if source.text(child(node, "statements")).strip() != "fallthrough":
        return None
    following = source.code[node.end_byte : node.end_byte + 400].lstrip()
    return following.startswith(b"case") and not child(node, "where_keyword")


def _is_explained(source: Source, node: Node) -> bool:
    """Says whether a comment is on a node's lines or shortly above."""
    rows = source.lines[max(node.start_point[0] - 4, 0) : node.end_point[0] + 1][-12:]
    return any(re.search(r"(?<![:/])//(?!/| MARK)|\*/", each[:400]) for each in rows)


def _is_constant(source: Source, node: Node) -> bool:
    """Says whether an expression has only literals and the names of types and of their members."""
    text = source.text(node)[:1000]
    rest = re.sub(
        r'(?s)""".*?"""|#".*?"#|"(?:\\.|[^"\\])*"|\w+:|\.\w+|\b(?:try|true|false|nil|[A-Z0-9]\w*)\b', "", text
    )
    return "\\(" not in text and not re.search(r"[\w$]", rest)


def force_try(source: Source, node: Node) -> Found:
    """Finds `try!` of something that depends on the program's state."""
    return source.data.startswith(b"try!", node.start_byte) and not (tree.is_test(source) or _is_constant(source, node))


def forced(source: Source, node: Node) -> Found:
    """Finds `!` or `as!` with no comment, and no sign nearby of why it cannot fail."""
    mark = child(node, "bang" if node.type == "postfix_expression" else "as_operator")
    if not mark or source.data[mark.end_byte - 1] != ord("!") or tree.is_test(source):
        return None
    operand, row = node.children[0], mark.start_point[0]
    text = source.data[max(operand.start_byte, operand.end_byte - 300) : operand.end_byte].decode(errors="replace")
    if _is_explained(source, node) or re.search(_CERTAIN, text) or _is_constant(source, operand):
        return None
    near = "\n".join(line[:300] for line in source.lines[max(row - 8, 0) : row + 1])
    subject = re.search(r"[\w.$]*(?:\[[^\[\]]*\])?$", text[-80:])
    name = subject[0] if subject else ""
    is_tested = name and any(f"{name} {each}" in near for each in ("!= nil", "== nil", "is ", "= "))
    is_tested = is_tested or (mark.type == "as_operator" and f" is {source.text(node.children[-1])}" in near)
    is_counted = re.search(r"(?i)(?:first|last|min|max|element)(?:\(\))?$", text) and re.search(
        r"isEmpty|\.count\b", near
    )
    return not (is_tested or is_counted) and Hit(mark, source.text(mark))


def playground_literal(source: Source, node: Node) -> Found:
    """Finds a playground's literal anywhere else."""
    return ".playground" not in source.path
