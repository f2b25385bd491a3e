"""Braces, indentation, line breaks and blank lines."""

from __future__ import annotations

import itertools
import re

from avvarre.lint.checks import braces, common, spacing
from avvarre.lint.checks.kotlin import tree
from avvarre.lint.source import Edit, Hit, child, children, is_multiline, per_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Found, Source

_BODY = "control_structure_body"
_LOOSE = ("lambda_literal", "anonymous_function", "object_literal")
_OF_PARENT = (_BODY, "function_body", "class_body", "enum_class_body")
_HOLDERS = (
    *_OF_PARENT,
    "lambda_literal",
    "when_expression",
    "try_expression",
    "catch_block",
    "finally_block",
    "anonymous_initializer",
    "secondary_constructor",
)
# What the grammar parts from an accessor: the comments and annotations above it.
_ABOVE_ACCESSOR = re.compile(rb"(?=[ @])\s{0,2000}+(?:@[\w.]++(?:\([^()]*+\))?\s++)*+(?:\w+ )?[gs]et\b")
_UNBREAKABLE = (
    r"^\s*(?:package|import) |^\s*(?:/?\*+|//+)\s*(?:\$ |(?:\./gradlew|gradle|curl|adb|kotlinc|java) )|fun `"
    r"|^\s*(?:/?\*+|//+)?\s*(?:@see |@sample )?[^\s\"]+$"
)


@per_file
def _blocks(source: Source) -> list[tuple[braces.Block, Node]]:
    """Returns each block with the node that holds its braces."""
    found = []
    for node in source.nodes(*_HOLDERS):
        parts = node.children
        kinds = [each.type for each in parts]
        if "{" not in kinds or "}" not in kinds or node.has_error:
            continue
        opening, closing = parts[kinds.index("{")], parts[kinds.index("}")]
        inner = parts[kinds.index("{") + 1 : kinds.index("}")]
        items = [each for part in inner for each in (part.children if part.type == "statements" else [part])]
        items = [each for each in items if each.is_named and each.type not in ("lambda_parameters", *tree.ACCESSORS)]
        owner = node.parent if node.type in _OF_PARENT and is_multiline(node) else node
        if spacing.is_code(source, opening):
            found.append(
                (braces.Block(opening, closing, items, owner if owner and owner.type not in _LOOSE else None), node)
            )
    return found


def _is_braced(source: Source, body: Node) -> bool:
    return source.data[body.start_byte] == ord("{")


def _spans_lines(source: Source, node: Node) -> bool:
    return is_multiline(node) and source.data.find(b"\n", node.start_byte, tree.end_of(source, node)) >= 0


@per_file
def _unbraced_ifs(source: Source) -> list[tuple[Node, bool]]:
    """Returns the first `if` of each chain that needs braces and lacks some, and whether its value is used."""
    found, chained = [], set()
    for first in source.nodes("if_expression"):
        if first.id in chained or first.has_error or not spacing.is_code(source, first):
            continue
        node: Node | None = first
        branches = []
        while node:
            then, other = node.child_by_field_name("consequence"), node.child_by_field_name("alternative")
            node = next((each for each in other.children[:1] if each.type == first.type), None) if other else None
            branches += [each for each in (then, None if node else other) if each]
            chained.add(node.id if node else 0)
        if not all(_is_braced(source, each) for each in branches) and (
            len(branches) > 2 or _spans_lines(source, first)
        ):
            found.append((first, bool(first.parent and first.parent.type not in ("statements", "source_file", _BODY))))
    return found


def _loop_body(source: Source, loop: Node) -> Node | None:
    """Returns a loop's body. The grammar takes that of a `for` for the next statement, if it is on the next line."""
    body = child(loop, _BODY)
    if body or loop.type != "for_statement":
        return body
    at = spacing.forward(source.code, loop.end_byte)
    body = loop.next_named_sibling
    while body and body.is_extra:
        body = body.next_named_sibling
    return body if body and body.start_byte == at else None


def missing_braces(source: Source) -> Iterator[Hit]:
    """Finds a loop without braces, and an `if` statement or a `when` branch without them that takes several lines."""
    for node, is_value in _unbraced_ifs(source):
        body = node.child_by_field_name("consequence")
        if not is_value:
            is_simple = body and not node.child_by_field_name("alternative")
            yield Hit(node, "if", _wrapped(source, node, body) if body and is_simple else [])
    for node in source.nodes("for_statement", "while_statement", "do_while_statement"):
        body = _loop_body(source, node)
        if body and not _is_braced(source, body) and spacing.is_code(source, node):
            keyword = node.type.partition("_")[0]
            yield Hit(node, keyword, [] if keyword == "do" else _wrapped(source, node, body))
    for node in source.nodes("when_entry"):
        body = child(node, _BODY) if is_multiline(node) else None
        if body and not _is_braced(source, body) and spacing.starts_line(source, body.start_byte):
            yield Hit(node, "when", _wrapped(source, node, body))


def _wrapped(source: Source, node: Node, body: Node) -> list[Edit]:
    """Returns the edits that add braces, unless the lines below may go on with the body."""
    if source.within(body, "for_statement"):
        return []
    following = spacing.forward(source.code, body.end_byte)
    is_end = re.match(rb"[\w}]|$", source.code[following : following + 1]) and not source.code.startswith(
        b"else", following
    )
    return (
        braces.wrapped(source, node, body)
        if is_end or (node.type == "when_entry" and source.code.startswith(b"else ->", following))
        else []
    )


def unbraced_expression(source: Source) -> Iterator[Hit]:
    """Finds an `if` whose value is used, and which lacks braces though it is not one simple line."""
    return (Hit(node) for node, is_value in _unbraced_ifs(source) if is_value)


def opening_brace(source: Source) -> Iterator[Hit]:
    """Finds the brace of a body at the start of a line."""
    bodies = {each.start_byte for loop in source.nodes("for_statement") if (each := _loop_body(source, loop))}
    for block, node in _blocks(source):
        if (node.type != "lambda_literal" or node.start_byte in bodies) and (
            hit := braces.opening_alone(source, block.opening)
        ):
            yield hit


def crowded_block(source: Source) -> Iterator[Hit]:
    """Finds code beside a brace of its block. A lambda and a plain enum may be one line."""
    for block, node in _blocks(source):
        is_list = node.type == "enum_class_body" and all(
            each.type == "enum_entry" or each.is_extra for each in block.items
        )
        is_lambda = node.type == "lambda_literal" or any(each.type == "->" for each in node.children)
        if not is_list and not is_lambda and (hit := braces.crowded(source, block)):
            yield hit


def detached_keyword(source: Source) -> Iterator[Hit]:
    """Finds `else`, `catch`, `finally` or the `while` of a `do` below the brace that it follows."""
    ends = {
        block.closing.end_byte
        for block, node in _blocks(source)
        if node.type in (_BODY, "try_expression", "catch_block")
    }
    for keyword in source.tokens("else", "catch", "finally", "while"):
        hit = braces.detached(source, keyword)
        is_part = hit and keyword.parent and keyword.parent.type not in ("when_entry", "while_statement")
        is_branch = source.code[keyword.end_byte : keyword.end_byte + 20].lstrip().startswith(b"->")
        if hit and is_part and not is_branch and spacing.back(source.code, keyword.start_byte) in ends:
            yield hit


def empty_block(source: Source) -> Iterator[Hit]:
    """Finds `{}` as the body of a control statement. In a `when`, it is the way to say nothing."""
    for block, node in _blocks(source):
        start, end = block.opening.end_byte, block.closing.start_byte
        if block.items or node.type not in (_BODY, "try_expression", "catch_block", "finally_block"):
            continue
        if not source.data[start:end].strip(b" ") and not (node.parent and node.parent.type == "when_entry"):
            line = source.lines[block.opening.start_point[0]]
            yield Hit(block.opening, edits=[Edit(start, end, "\n" + line[: len(line) - len(line.lstrip())])])


def indentation(source: Source) -> Iterator[Hit]:
    """Finds what is not one step in from its block."""
    bodies = {each.id for loop in source.nodes("for_statement") if (each := _loop_body(source, loop))}
    steps = [
        (node, step)
        for node, step in braces.steps(source, (block for block, _ in _blocks(source)))
        if node.id not in bodies and not _ABOVE_ACCESSOR.match(source.code, node.start_byte)
    ]
    return braces.misindented(source, sorted(steps, key=lambda each: each[0].start_byte))


def semicolon(source: Source) -> Iterator[Hit]:
    """Finds `;`, but for those that Kotlin needs: after an enum's constants, as a body, or before a lambda."""
    code = source.code
    needed = {each.start_byte for each in source.tokens(";") if each.parent and each.parent.type != "statements"}
    headers = source.nodes("for_statement", "while_statement", "if_expression")
    needed |= {spacing.forward(code, each.end_byte) for each in headers if not child(each, _BODY)}
    for found in re.finditer(b";", code):
        at, following = found.start(), spacing.forward(code, found.end())
        if at in needed or at in tree.quoted(source) or re.match(rb"\{|else\b", code[following : following + 5]):
            continue
        is_end = re.match(
            rb"(?!(?:\w+ )?(?:get|set|constructor|by|where|while|as|catch|finally)\b)(?:[\w}@]|$)",
            code[following : following + 30],
        )
        is_end = is_end if not code.endswith(b"object", 0, at) else None
        yield Hit(
            at,
            edits=[Edit(spacing.back(source.data, at, b" "), at + 1)]
            if is_end and spacing.ends_line(source, at + 1)
            else [],
        )


def line_length(source: Source) -> Iterator[Hit]:
    """Finds long lines, but for imports, raw strings, commands, links and single long names."""
    return common.outside_strings(source, common.line_length(source, unless=_UNBREAKABLE))


def detached_parenthesis(source: Source, node: Node) -> Found:
    """Finds the bracket of a function's parameters on the line after its name."""
    start = node.start_byte
    return spacing.starts_line(source, start) and Hit(
        node, edits=spacing.respace(source, spacing.back(source.code, start), start, "")
    )


def break_before_arrow(source: Source) -> Iterator[Hit]:
    """Finds a lambda's arrow below its parameters. After a trailing comma, formatters put it there."""
    for hit in spacing.break_before(source, tokens=["->"], parents=["lambda_literal"], gap=" "):
        if source.code[hit.edits[0].start - 1] not in b",{":
            yield hit


def signature(source: Source, node: Node) -> Found:
    """Finds a function's wrapped parameters that do not each start a line, or whose closing bracket does not."""
    if not is_multiline(node) or node.has_error or not node.parent or node.parent.type == "anonymous_function":
        return None
    marks = [each for each in node.children if each.type in ("(", ",")]
    if node.named_child_count and not all(spacing.ends_line(source, each.end_byte) for each in marks):
        return Hit(node, "each parameter on a line of its own")
    return not spacing.starts_line(source, node.end_byte - 1) and Hit(
        node.end_byte - 1, "`)` at the start of a new line"
    )


def accessor(source: Source, node: Node) -> Found:
    """Finds an accessor with a body that shares a line with its `var`, or is not one step in from its property."""
    if not child(node, "function_body"):
        return None
    owner = node.parent if node.parent and node.parent.type == tree.PROPERTY else node.prev_named_sibling
    while owner and (owner.is_extra or owner.type in tree.ACCESSORS):
        owner = owner.prev_named_sibling
    if not owner or owner.type != tree.PROPERTY:
        return None
    if not spacing.starts_line(source, node.start_byte):
        return source.text(child(owner, "binding_pattern_kind")) == "var"
    widths = braces.indents(source)
    own, base = widths[node.start_point[0]], widths[owner.start_point[0]]
    return 0 <= own <= base and not source.style.tabs


def member_gap(source: Source) -> Iterator[Hit]:
    """Finds members with no blank line between them, unless both are properties."""
    for key, listed in tree.bodies(source).items():
        for above, below in itertools.pairwise(listed if key else ()):
            start = below.node.start_byte
            if (
                not above.kind == below.kind == tree.PROPERTY
                and b"\n" in source.data[above.end : start]
                and not spacing.blank_lines(source, above.end, start)
            ):
                yield Hit(below.node, edits=spacing.blank_line_after(source, above.end))


def enum_gap(source: Source, node: Node) -> Iterator[Hit]:
    """Finds an enum's constant that has a body and no blank line between it and its neighbour."""
    for above, below in itertools.pairwise(each for each in node.children if each.type == "enum_entry"):
        end = tree.end_of(source, above)
        if any(child(each, "class_body") for each in (above, below)) and not spacing.blank_lines(
            source, end, below.start_byte
        ):
            yield Hit(below, edits=spacing.blank_line_after(source, end + 1))


def annotation_lines(source: Source) -> Iterator[Hit]:
    """Finds an annotation with arguments that shares its line, or several on the line of their declaration."""
    for member in tree.members(source):
        listed = list(itertools.takewhile(lambda each: each.type == "annotation", tree.modifiers(member.node)))
        if not listed or not spacing.starts_line(source, member.node.start_byte):
            continue
        for each in listed:
            end = tree.end_of(source, each)
            has_arguments = source.code[end - 1] == ord(")")
            is_alone = spacing.starts_line(source, each.start_byte)
            if not spacing.ends_line(source, end) and (has_arguments or (each == listed[-1] and len(listed) > 1)):
                gap = end, spacing.forward(source.code, end)
            elif has_arguments and not is_alone:
                gap = spacing.back(source.code, each.start_byte), each.start_byte
            else:
                continue
            yield Hit(each, edits=spacing.respace(source, *gap, "\n" + source.before(member.node)))


def annotation_list(source: Source, node: Node) -> Found:
    """Finds `@[...]` with no target, with one annotation, with arguments, or over several lines."""
    if not child(node, "["):
        return None
    kinds = [each.type for each in children(node)]
    is_fine = "use_site_target" in kinds and kinds.count("user_type") > 1 and "constructor_invocation" not in kinds
    return not is_fine or _spans_lines(source, node)
