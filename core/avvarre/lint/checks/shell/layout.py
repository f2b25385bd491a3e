"""Indentation, line breaks and spaces."""

from __future__ import annotations

import collections
import os
import re

from avvarre import files
from avvarre.lint.checks import common
from avvarre.lint.checks.shell import tree
from avvarre.lint.source import Edit, Hit, enclosing, is_multiline, per_file, replace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Found, Source

_BLOCKS = ("compound_statement", "do_group", "if_statement", "elif_clause", "else_clause", "case_item")
_JOINERS = ("|", "|&", "&&", "||")


@per_file
def _data_lines(source: Source) -> set[int]:
    """Returns the numbers of the lines that start in a string or a here document."""
    bodies = source.nodes("heredoc_body", "heredoc_end")
    return source.string_lines | {each.start_point[0] + 1 for each in bodies}


def _margin(source: Source, node: Node) -> str:
    line = source.lines[node.start_point[0]]
    return line[: len(line) - len(line.lstrip())]


def _starts_line(source: Source, node: Node) -> bool:
    return len(_margin(source, node)) == node.start_point[1]


@per_file
def _steps(source: Source) -> list[tuple[Node, int]]:
    """Returns the statements that start a line in a block, each with how far it is indented from the block."""
    found = []
    owners = {loop.end_byte: loop for loop in source.nodes("for_statement", "c_style_for_statement", "while_statement")}
    for block in source.nodes(*_BLOCKS):
        owner = owners.get(block.end_byte, block) if block.type == "do_group" else block
        is_function = block.type == "compound_statement" and source.lines[block.start_point[0]].endswith("() {")
        if not (is_function or _starts_line(source, owner)) or "\t" in (outer := _margin(source, owner)):
            continue
        if block.type == "case_item" and not re.search(r"\)\s*(?:#|$)", source.lines[block.start_point[0]]):
            continue
        is_body = block.type not in ("if_statement", "elif_clause", "case_item")
        for child in block.children:
            if not is_body:
                is_body = child.type in ("then", ")")
            elif child.is_named and child.type not in ("comment", "elif_clause", "else_clause"):
                margin = _margin(source, child)
                if child.start_point[0] > block.start_point[0] and margin == " " * child.start_point[1]:
                    found.append((child, len(margin) - len(outer)))
    return sorted(found, key=lambda each: each[0].start_byte)


@per_file
def _usual_step(source: Source) -> int:
    counts = collections.Counter(step for _, step in _steps(source) if step > 0)
    return counts.most_common(1)[0][0] if counts else source.style.indent


def indentation(source: Source) -> Iterator[Hit]:
    """Finds the first statement of each run with a wrong indent. Another width throughout is reported once."""
    width, usual = source.style.indent, _usual_step(source)
    if source.style.tabs or not width:
        return
    seen = set()
    for node, step in _steps(source):
        if step != width and (key := 0 if step == usual else (node.parent, step)) not in seen:
            seen.add(key)
            yield Hit(node, f"{width} spaces, not {step}" + ", throughout the file" * (key == 0), is_habit=key == 0)


def tabs(source: Source) -> Found:
    """Finds the first line that is indented with a tab, outside here documents."""
    first = next((hit for hit in common.tabs(source) if source.line_of(hit.at) not in _data_lines(source)), None)
    return first and first.replace(is_habit=True)


def line_length(source: Source) -> Iterator[Hit]:
    """Finds long lines, but for text in here documents and strings, and words that cannot be split."""
    for hit in common.line_length(source, unless=r"^\s*# *shellcheck "):
        number = source.line_of(hit.at)
        line = source.lines[number - 1]
        words = line.rstrip("\\ ").split()
        longest = max(map(len, words), default=0)
        is_one_word = len(words) <= 3 and longest > source.style.line_length * 0.7
        if number not in _data_lines(source) and not is_one_word and longest <= source.style.line_length:
            yield hit


@per_file
def _chains(source: Source) -> list[list[tuple[Node, bool, bool]]]:
    """Returns for each pipeline or list on several lines its operators, and if a break is before or after each."""
    found = []
    for node in source.nodes("pipeline", "list"):
        if is_multiline(node) and not source.within(node, "heredoc_redirect"):
            each = [child for child in node.children if child.type != "comment"]
            found.append(
                [
                    (mark, left.end_point[0] < mark.start_point[0], mark.end_point[0] < right.start_point[0])
                    for left, mark, right in zip(each, each[1:], each[2:], strict=False)
                    if mark.type in _JOINERS
                ]
            )
    return found


def trailing_operator(source: Source) -> Iterator[Hit]:
    """Finds the first operator of a chain that ends a line. shfmt puts them there unless it is told otherwise."""
    last = -2
    marks = (mark for chain in _chains(source) for mark, _, is_after in chain if is_after)
    for mark in sorted(marks, key=lambda each: each.start_byte):
        if mark.start_point[0] > last + 1 and not _uses_shfmt(source):
            yield Hit(mark, mark.type)
        last = mark.start_point[0]


@per_file
def _uses_shfmt(source: Source) -> bool:
    settings = files.peek(os.path.join(source.top, ".editorconfig"), within=source.top) if source.top else ""
    return bool(re.search("shfmt|shell_variant|switch_case_indent|space_redirects|binary_next_line", settings))


def crowded_pipeline(source: Source) -> Iterator[Hit]:
    """Finds a pipeline that is split at some of its pipes only."""
    for chain in _chains(source):
        joined = [mark for mark, is_before, is_after in chain if not (is_before or is_after)]
        if joined and len(joined) < len(chain):
            yield Hit(joined[0])


def short_pipeline(source: Source, node: Node) -> Found:
    """Finds a split pipeline that would fit on a line."""
    first, last = node.start_point[0], node.end_point[0]
    if not 0 < last - first < 8 or any(is_multiline(each) or each.type != "command" for each in node.named_children):
        return None
    lines = [line.rstrip("\\ ") for line in source.lines[first : last + 1]]
    width = len(lines[0].expandtabs()) + sum(len(line.strip()) + 1 for line in lines[1:])
    is_whole = source.after(node).strip() in ("", ")", ')"') and not (first and source.lines[first - 1].endswith("\\"))
    return is_whole and width <= source.style.line_length and not re.search(r"(?:\||&&) *$", source.lines[first - 1])


def detached_keyword(source: Source) -> Iterator[Hit]:
    """Finds `then` or `do` at the start of a line, after a condition of one line."""
    for token in source.tokens("then", "do"):
        row = token.start_point[0]
        if not row or not _starts_line(source, token):
            continue
        above = source.lines[row - 1]
        if re.match(r"\s*(?:if|elif|for|while|until|select)\b", above) and row not in _data_lines(source):
            end = source.line_starts[row - 1] + len(above.rstrip().encode())
            is_plain = not re.search(r" #|<<|[\\&]\s*$", above)
            edit = Edit(end, token.start_byte, " " if above.rstrip().endswith(";") else "; ")
            yield Hit(token, token.type, tree.exact(source, edit) if is_plain else [])


def closing_keyword(source: Source, node: Node) -> Iterator[Hit]:
    """Finds an `else`, `fi` or `done` of a statement on several lines that shares a line or is out of line."""
    if not is_multiline(node) or not _starts_line(source, node):
        return
    body = node.child_by_field_name("body") or node
    words = [each.children[0] for each in node.children if each.type == "else_clause"] + body.children[-1:]
    for word in words:
        if word.type not in ("else", "fi", "done") or word.is_missing:
            continue
        margin, own = _margin(source, node), _margin(source, word)
        if (
            not _starts_line(source, word)
            or (word.type == "else" and source.after(word).strip()[:1] not in "#")
            or (margin != own and "\t" not in margin + own)
        ):
            yield Hit(word, word.type)


def case_indent(source: Source, node: Node) -> Found:
    """Finds a `case` whose patterns are not indented from it."""
    item = next((each for each in node.named_children if each.type == "case_item"), None)
    is_flat = item and _starts_line(source, item) and _margin(source, item) == _margin(source, node)
    return bool(item and is_flat and not _uses_shfmt(source)) and Hit(item or node)


def _arm(item: Node) -> tuple[Node | None, list[Node], Node | None]:
    """Returns the `)` of an alternative, its commands, and its `;;`."""
    each = item.children
    at = next((at for at, child in enumerate(each) if child.type == ")"), len(each))
    body = [child for child in each[at:] if child.is_named and child.type != "comment"]
    return each[at] if at < len(each) else None, body, each[-1] if each[-1].type == ";;" else None


def case_spacing(source: Source, node: Node) -> Found:
    """Finds an alternative on one line that lacks a space after `)` or before `;;`."""
    close, body, end = _arm(node)
    if not (close and body and end) or close.start_point[0] != end.start_point[0]:
        return None
    gaps = [at for at, side in ((close.end_byte, 0), (end.start_byte, 1)) if source.data[at - side] not in b" \t"]
    return bool(gaps) and Hit(gaps[0], edits=tree.exact(source, *(Edit(at, at, " ") for at in gaps)))


def case_lines(source: Source, node: Node) -> Found:
    """Finds an alternative of several commands or lines that shares a line with its pattern or its `;;`."""
    close, body, end = _arm(node)
    if not (close and body and end):
        return None
    # An option that is stored and shifted away still reads as one simple action.
    actions = [each for each in body if not re.match(r"(?:shift|exit|break|return|continue)\b", source.text(each))]
    if close.start_point[0] == end.start_point[0]:
        return len(actions) > 1
    return body[0].start_point[0] == close.start_point[0] or body[-1].end_point[0] == end.start_point[0]


def case_bracket(source: Source, node: Node) -> Found:
    """Finds `(` before a pattern. Old shells need it inside `$(...)`."""
    first = node.children[0]
    if first.type != "(" or enclosing(node, "command_substitution") or source.text(node).startswith("(esac"):
        return None
    return Hit(first, edits=tree.exact(source, *replace(first)))


def fall_through(source: Source) -> Iterator[Hit]:
    """Finds `;&` and `;;&`."""
    return (Hit(token, token.type) for token in source.tokens(";&", ";;&"))


def function_header(source: Source, node: Node) -> Found:
    """Finds a space before a function's `()`, or its brace on the next line."""
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if not (name and body) or body.type != "compound_statement":
        return None
    gap = source.data[name.end_byte : body.start_byte]
    if b"\n" not in gap and not re.match(rb"\s+\(", gap):
        return None
    edit = Edit(name.end_byte, body.start_byte, "() " if b"(" in gap else " ")
    return Hit(name, edits=[] if b"#" in gap else tree.exact(source, edit))
