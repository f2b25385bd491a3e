"""Braces, indentation, line breaks and spaces."""

from __future__ import annotations

import itertools
import re

from avvarre.lint.checks import braces, common, spacing
from avvarre.lint.checks.swift import tree
from avvarre.lint.source import Edit, Hit, child, is_multiline, per_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Found, Source

_BINARY = frozenset("= == != === !== += -= *= /= + - * / % && || ?? <= >= < > & |".split())
# Swift counts these as part of the character before them.
_MODIFIERS = "[\u0300-\u036f\u20d0-\u20ff\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]|\u200d."
_HEADING = (
    rb"[ \t]*(?:@\w+ |[a-z]+ |\} )*"
    rb"(?:func|init|class|struct|enum|extension|protocol|var|if|else|for|while|switch|do|catch)\b"
)


def line_length(source: Source) -> Iterator[Hit]:
    """Finds long lines, but for imports and text that cannot be broken."""
    for hit in common.line_length(source, unless=r"^\s*(?:(?:@\w+ )?import |(?:///? *)?\S+$)"):
        line = source.line_of(hit.at)
        length = len(re.sub(_MODIFIERS, "", source.lines[line - 1]))
        if length > source.style.line_length and line not in source.string_lines:
            yield hit.replace(detail=f"{length} > {source.style.line_length}")


def semicolon(source: Source) -> Iterator[Hit]:
    """Finds the first semicolon of a line. One may go if what follows cannot continue its statement."""
    for found in re.finditer(rb";[^\n]*", source.code):
        at = found.start()
        following = source.code[spacing.forward(source.code, at + 1) :][:6]
        is_jump = re.search(rb"\b(?:return|break|continue) *$", source.code[max(at - 12, 0) : at])
        is_idle = spacing.ends_line(source, at + 1) and re.match(rb"}|$|case " if is_jump else rb"[\w}@]|$", following)
        yield Hit(at, edits=[Edit(at, at + 1)] if is_idle else [])


def opening_brace(source: Source) -> Iterator[Hit]:
    """Finds a brace alone below a heading of one line that has room for it."""
    widths = braces.indents(source)
    for brace in source.tokens("{"):
        row, start = brace.start_point[0], brace.start_byte
        if row and source.data[start + 1 : start + 2] == b"\n" and spacing.starts_line(source, start):
            above = source.code[source.line_starts[row - 1] : source.line_starts[row]].rstrip()
            has_room = not 0 < source.style.line_length < len(source.lines[row - 1]) + 2
            is_heading = re.match(_HEADING, above[:200]) and above[-1:] not in b"{}" and widths[row] == widths[row - 1]
            if is_heading and has_room and (hit := braces.opening_alone(source, brace)):
                yield hit


def detached_keyword(source: Source, node: Node) -> Found:
    """Finds the `else` of an `if`, or a `catch`, below the brace that it follows. A comment may part them."""
    keyword = child(node, "else" if node.type == "if_statement" else "catch_keyword")
    hit = braces.detached(source, keyword) if keyword else None
    return hit.replace(detail=source.text(keyword)) if hit and hit.edits else None


@per_file
def _conditional_rows(source: Source) -> set[int]:
    """Returns the rows of each `#if`, whose contents a formatter may or may not indent."""
    rows: set[int] = set()
    depth = first = 0
    for found in re.finditer(rb"#(if|endif)\b", source.code):
        row = source.line_of(found.start()) - 1
        first = first if depth else row
        depth = depth + 1 if found[1] == b"if" else max(depth - 1, 0)
        rows.update(() if depth else range(first, row + 1))
    return rows


def indentation(source: Source) -> Iterator[Hit]:
    """Finds what is not one step in from its closing brace or its `case`."""
    widths, skipped = braces.indents(source), _conditional_rows(source)
    entries = source.nodes("switch_entry")
    cases = {body.id: each.start_byte for each in entries if (body := child(each, "statements"))}
    steps: list[tuple[Node, int | None]] = []
    for node in source.nodes("statements", *tree.BODIES):
        end = spacing.forward(source.code, node.end_byte) if node.type == "statements" else node.end_byte - 1
        anchor = cases.get(node.id, end)
        row = source.line_of(anchor) - 1
        base = anchor - source.line_starts[row]
        if widths[row] != base or node.has_error or (node.id not in cases and source.code[end : end + 1] != b"}"):
            continue
        for item in tree.parts(node):
            row, column = item.start_point
            # The grammar takes a value below its `return` for a statement.
            is_value = source.code.endswith(b" return", 0, spacing.back(source.code, item.start_byte))
            if widths[row] == column and row not in skipped and item.type != "directive" and not is_value:
                steps.append((item, column - base))
    return braces.misindented(source, sorted(steps, key=lambda each: each[0].start_byte))


def case_indent(source: Source, node: Node) -> Found:
    """Finds a `switch` whose first `case` is further in than its closing brace."""
    first, widths = child(node, "switch_entry"), braces.indents(source)
    if not first or not is_multiline(node) or tree.has_directive(source, node.start_byte, first.start_byte):
        return None
    (row, column), (bottom, end) = first.start_point, node.end_point
    return widths[row] == column and column > widths[bottom] == end - 1 and Hit(first)


def wrapped_list(source: Source, node: Node) -> Found:
    """Finds wrapped arguments or parameters of which the first is still beside the bracket."""
    if not is_multiline(node):
        return None
    items = [each for each in node.named_children if each.type in ("value_argument", "parameter")]
    if len(items) < 2 or spacing.starts_line(source, items[0].start_byte) or is_multiline(items[0]):
        return None
    below = next((each for each in items if is_multiline(each) or each.start_point[0] > items[0].start_point[0]), None)
    return bool(below and spacing.starts_line(source, below.start_byte)) and Hit(items[0])


def _by_line(source: Source, hits: Iterable[Hit]) -> Iterator[Hit]:
    """Joins the hits of each line into one."""
    ordered = sorted(hits, key=lambda hit: hit.edits[0].start)
    for _, group in itertools.groupby(ordered, lambda hit: source.line_of(hit.at)):
        listed = list(group)
        yield listed[0].replace(edits=list(dict.fromkeys(edit for hit in listed for edit in hit.edits)))


def brace_spacing(source: Source) -> Iterator[Hit]:
    """Finds a brace that touches code on its inner side, or an opening one that touches what it follows."""
    patterns = [r"\{(?=[^\s}])", r"[\w)\]>?!](?=\{)", r"[^\s{](?=\})"]
    return _by_line(source, spacing.missing(source, matches=patterns))


def operator_spacing(source: Source) -> Iterator[Hit]:
    """Finds a binary operator, an `=` or an arrow with no spaces, and an operator's declaration with none."""
    hits = []
    for found in re.finditer(rb"[-+*/%=!<>&|^?~]++", source.code):
        (start, end), mark = found.span(), found[0].decode()
        before, after = source.code[start - 1 : start], source.code[end : end + 1]
        if before in b" \n\t" and after in b" \n\t":
            continue
        if source.code.endswith(b"func ", 0, start):
            is_wrong = after == b"(" and "<" not in mark[1:] and not source.code.endswith(b"fix func ", 0, start)
        elif mark == "->":
            is_wrong = True
        else:
            is_between = re.match(rb"[\w)\]][\w(\[$]", before + after) or (mark == "=" and after != b")")
            is_wrong = bool(is_between) and mark in _BINARY and _is_operator(source, start, end)
        if is_wrong and (edits := spacing.padding(source, start, end)):
            hits.append(Hit(start, mark, edits))
    return _by_line(source, hits)


def _is_operator(source: Source, start: int, end: int) -> bool:
    """Says whether the parser agrees that some signs are an operator, and not part of a number or a generic type."""
    node = source.tree and source.tree.root_node.descendant_for_byte_range(start, end)
    if not node or node.byte_range != (start, end):
        return False
    if node.type not in ("<", ">"):
        return True
    line = source.lines[node.start_point[0]][:400]
    return not ("<" in line and re.search(r"(?<!-)>", line)) and bool(
        node.parent and node.parent.type == "comparison_expression"
    )


def range_spacing(source: Source, node: Node) -> Found:
    """Finds spaces around a range's operator. They can go where no other operator would then touch it."""
    operator = node.child_by_field_name("op")
    if not operator or is_multiline(node):
        return None
    start, end = spacing.back(source.data, operator.start_byte), spacing.forward(source.data, operator.end_byte)
    is_plain = re.match(rb'[\w)\]"][\w("$]', source.data[start - 1 : start] + source.data[end : end + 1])
    is_spaced = start < operator.start_byte and end > operator.end_byte
    return bool(is_plain and is_spaced) and Hit(operator, edits=[Edit(start, end, operator.type)])


def comma_spacing(source: Source) -> Iterator[Hit]:
    """Finds a comma with a space before it, or none after."""
    hits = (*spacing.missing(source, matches=[r",(?=[^\s)\]>])"]), *spacing.unwanted(source, before=r",(?<= ,)"))
    return _by_line(source, hits)


def colon_spacing(source: Source) -> Iterator[Hit]:
    """Finds a colon with a space before it, or none after. Those of `a ? b : c` and of `f(a:b:)` are others."""
    hits = []
    for token in source.tokens(":"):
        start, end = token.byte_range
        has_gap, is_tight = source.data[start - 1] == ord(" "), source.data[end : end + 1] not in b" \t\n)]"
        if not (has_gap or is_tight) or start == end or not spacing.is_code(source, token):
            continue
        parent = token.parent
        is_name = re.match(rb"(?:\w+:)+\)", source.code[end : end + 200]) or source.code[end : end + 1] == b"]"
        if not parent or parent.type == "ternary_expression" or is_name or spacing.starts_line(source, start):
            continue
        if has_gap and re.search(rb"\s\?\s", source.code[max(start - 300, 0) : start]):
            continue
        edits = spacing.respace(source, spacing.back(source.code, start), start, "") if has_gap else []
        if edits := edits + [Edit(end, end, " ")] * is_tight:
            hits.append(Hit(token, edits=edits))
    return _by_line(source, hits)


def bracket_padding(source: Source) -> Iterator[Hit]:
    """Finds a space just inside a round or square bracket."""
    return _by_line(source, spacing.unwanted(source, before=r"[)\]](?<= .)", after=r"[(\[](?= )"))


def comment_spacing(source: Source, node: Node) -> Found:
    """Finds a comment after code with fewer than two spaces before it, or other than one after the slashes."""
    start = node.start_byte
    found = re.compile(rb"//(?!/)( *)\S").match(source.data, start, node.end_byte)
    if not found or spacing.starts_line(source, start):
        return None
    gap = spacing.back(source.data, start)
    edits = [Edit(gap, start, "  ")] if start - gap < 2 else []
    edits += [Edit(*found.span(1), " ")] if found[1] != b" " else []
    return bool(edits) and Hit(node, edits=edits)


def alignment(source: Source) -> Iterator[Hit]:
    """Finds a variable's type or value that extra spaces push into a column."""
    for found in re.finditer(rb"\b(?:let|var) \w++(?::(  +)(?=\S)|(?:: [\w?]++)?(  +)(?==))", source.code):
        if edits := spacing.respace(source, *found.span(found.lastindex or 0), " "):
            yield Hit(edits[0].start, edits=edits)


def member_gap(source: Source) -> Iterator[Hit]:
    """Finds a function or a nested type of several lines with no blank line between it and its neighbour."""
    for listed in tree.scopes(source):
        for above, below in itertools.pairwise(listed if listed and listed[0].owner else ()):
            end, start = spacing.back(source.code, above.node.end_byte), below.node.start_byte
            is_large = any(
                each.kind in (*tree.FUNCTIONS, *tree.TYPES) and is_multiline(each.node) for each in (above, below)
            )
            is_tight = is_large and b"\n" in source.data[end:start] and not spacing.blank_lines(source, end, start)
            if is_tight and not source.code[end:start].strip():
                yield Hit(below.node, edits=spacing.blank_line_after(source, end))


def condition_parentheses(source: Source, node: Node) -> Iterator[Hit]:
    """Finds brackets around a whole condition. A closure in them needs them."""
    for before, inner, after in zip(node.children, node.children[1:], [*node.children[2:], None], strict=False):
        if inner.type != "tuple_expression" or before.type not in ("if", "guard", "while", "switch"):
            continue
        (start, end), code = inner.byte_range, source.code
        if inner.child_count == 3 and b"{" not in code[start:end] and (not after or after.type in ("{", "else", ",")):
            opening = Edit(start, start + 1, "" if code[start - 1] == ord(" ") else " ")
            closing = Edit(end - 1, end, "" if code[end : end + 1] in b" \n," else " ")
            yield Hit(inner, before.type, [] if is_multiline(inner) else [opening, closing])


def trailing_comma(source: Source, node: Node) -> Found:
    """Finds a literal of several elements, each on its own line, with no comma after the last."""
    if not is_multiline(node) or not spacing.starts_line(source, node.end_byte - 1):
        return None
    end = spacing.back(source.code, node.end_byte - 1)
    starts = node.children_by_field_name("element" if node.type == "array_literal" else "key")
    is_vertical = len(starts) > 1 and all(spacing.starts_line(source, each.start_byte) for each in starts)
    return is_vertical and source.code[end - 1] != ord(",") and Hit(end - 1, edits=[Edit(end, end, ",")])


def attribute_line(source: Source) -> Iterator[Hit]:
    """Finds one of the compiler's attributes with arguments on the line of its declaration."""
    for member in (each for each in tree.members(source) if each.marks & {"@available", "@objc"}):
        for each in tree.modifiers(member.node):
            end, margin = each.end_byte, source.before(member.node)
            if source.text(each).startswith(("@available(", "@objc(")) and not spacing.ends_line(source, end):
                edits = spacing.respace(source, end, spacing.forward(source.code, end), "\n" + margin)
                yield Hit(each, edits=[] if margin.strip() else edits)
