"""Spaces within a line."""

from __future__ import annotations

import itertools
import re

from avvarre.lint.checks import spacing
from avvarre.lint.checks.kotlin import tree
from avvarre.lint.source import Edit, Hit, child

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from avvarre.lint.source import Source

_OPERATORS = "= + - * / % && || == != === !== < > <= >= ?: -> += -= *= /= %=".split()
_BINARY = (
    "additive_expression multiplicative_expression comparison_expression equality_expression conjunction_expression"
    " disjunction_expression elvis_expression assignment property_declaration value_argument function_body"
    " function_value_parameters class_parameter lambda_literal when_entry function_type type_alias when_subject"
).split()
_BEFORE_SUPERTYPE = (
    "class_declaration",
    "object_declaration",
    "companion_object",
    "object_literal",
    "type_parameter",
    "type_constraint",
)
_BEFORE_TYPE = ("parameter", "class_parameter", "variable_declaration", "function_declaration", "catch_block")


def _in_code(source: Source, hits: Iterable[Hit]) -> Iterator[Hit]:
    places = ((hit, hit.edits[0].start - 1) for hit in hits)
    return (hit for hit, at in places if at not in tree.quoted(source) and not spacing.is_misread(source, at))


def after_keyword(source: Source) -> Iterator[Hit]:
    """Finds a keyword that touches the bracket after it or the brace before it."""
    for token in source.tokens("if", "for", "while", "when", "catch", "else", "finally"):
        start, end = token.byte_range
        sides = [start] * (source.code[start - 1 : start] == b"}") + [end] * (source.code[end : end + 1] == b"(")
        if sides and token.parent and token.parent.type != "simple_identifier":
            yield Hit(token, token.type, [Edit(at, at, " ") for at in sides])


def before_brace(source: Source) -> Iterator[Hit]:
    """Finds a `{` that touches what precedes it, other than an opening bracket or a label."""
    for brace in source.tokens("{"):
        at = brace.start_byte
        if (
            at
            and source.data[at - 1] not in b" \t\n([{@,="
            and source.data[at - 2 : at] != b"->"
            and spacing.is_code(source, brace)
        ):
            yield Hit(at, edits=[Edit(at, at, " ")])


def around_operator(source: Source) -> Iterator[Hit]:
    """Finds a binary operator that touches an operand. The grammar may take generics or a sign for one."""
    for hit in spacing.around(source, tokens=_OPERATORS, parents=_BINARY):
        at = hit.at if isinstance(hit.at, int) else hit.at.start_byte
        line = source.lines[source.line_of(at) - 1][:400]
        is_generic = hit.detail[0] in "<>" and (
            re.search(r"\w<[A-Z(*@\n]|\w<(?:in|out|suspend) |<$", line) or source.data[at + 1 : at + 2] in b"({"
        )
        if not is_generic and not (hit.detail in "+-*>" and spacing.starts_line(source, at)):
            yield hit


def tight_operator(source: Source) -> Iterator[Hit]:
    """Finds a space beside `.`, `?.`, `..` or the `::` after a receiver."""
    data = source.data
    for token in source.tokens(".", "?.", "..", "::"):
        start, end = token.byte_range
        end += data[start : end + 1] == b"..<"
        if (data[start - 1] != ord(" ") and data[end : end + 1] != b" ") or not spacing.is_code(source, token):
            continue
        # In `a to ::b` the space belongs to what comes before.
        is_bound = token.type != "::" or (data[end : end + 1] == b" " and token.prev_sibling)
        first = spacing.back(data, start, b" ") if is_bound and not spacing.starts_line(source, start) else start
        last = end if spacing.ends_line(source, end) else spacing.forward(data, end, b" ")
        edits = [Edit(*gap) for gap in ((first, start), (end, last)) if gap[0] < gap[1]]
        if edits and data[first - 2 : first] != b"*/" and data[last : last + 2] != b"/*":
            yield Hit(token, data[start:end].decode(), edits)


def before_colon(source: Source) -> Iterator[Hit]:
    """Finds no space before the colon of a supertype or a bound, and a space before that of a type."""
    for kinds, wanted in ((_BEFORE_SUPERTYPE, True), (_BEFORE_TYPE, False)):
        for colon in (each for node in source.nodes(*kinds) if (each := child(node, ":"))):
            at = colon.start_byte
            if (
                (source.data[at - 1] == ord(" ")) != wanted
                and not spacing.starts_line(source, at)
                and spacing.is_code(source, colon)
            ):
                edits = spacing.respace(source, spacing.back(source.code, at), at, " " * wanted)
                yield from [Hit(colon, "Put a space" if wanted else "Leave no space", edits)] if edits else []


def after_punctuation(source: Source) -> Iterator[Hit]:
    """Finds a comma or a colon with no space after it. An annotation's target has none."""
    yield from _in_code(source, spacing.missing(source, matches=[r",(?=[^\s)\]>};])"]))
    for colon in source.tokens(":"):
        end = colon.end_byte
        is_tight = source.code[end : end + 1] not in b" \t\n:" and spacing.is_code(source, colon)
        if (
            is_tight
            and colon.parent
            and colon.parent.type in (*_BEFORE_SUPERTYPE, *_BEFORE_TYPE, "secondary_constructor")
        ):
            yield Hit(colon, ":", [Edit(end, end, " ")])


def stray_space(source: Source) -> Iterator[Hit]:
    """Finds spaces inside round or square brackets, before a comma, or before the bracket of a call."""
    hits = list(_in_code(source, spacing.unwanted(source, before=r"[,)\]](?<= .)", after=r"[(\[](?= )")))
    edits = [hit.edits[0] for hit in hits if source.code[hit.edits[0].start - 1] != ord(",")]
    for node in source.nodes("value_arguments", "function_value_parameters"):
        at = node.start_byte
        if source.code[at - 1] == ord(" ") and not spacing.starts_line(source, at):
            start = spacing.back(source.code, at)
            # The grammar takes `a and (b)` and `@A (b) -> C` for calls, and `fun (a)` has no name.
            word = re.search(rb"(\S+ )?(\S*)$", source.code[max(start - 80, 0) : start])
            is_call = (
                word
                and not re.match(rb"@|(?:fun|suspend|return|throw|else|in)$", word[2])
                and (not word[1] or word[1] == b"fun " or word[1][-2] in b"=,({")
            )
            edits += spacing.respace(source, start, at, "") if is_call else []
    ordered = sorted(set(edits), key=lambda edit: edit.start)
    for _, group in itertools.groupby(ordered, key=lambda edit: source.line_of(edit.start)):
        listed = list(group)
        yield Hit(listed[0].start, edits=listed)
