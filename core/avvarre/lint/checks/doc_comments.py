"""Block comments, and the `/** */` comments of Javadoc and its relatives.

A check's `of` names a function of the source that returns the `Doc`s to judge, since guides differ on which count.
"""

from __future__ import annotations

import bisect
import re

from avvarre.lint import rules
from avvarre.lint.source import Edit, Hit, per_file
from avvarre.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from tree_sitter import Node

    from avvarre.lint.source import Found, Source


class Line(Record):
    """A line of a doc comment: its text, where that starts, and the spaces between the `*` and it."""

    text: str
    start: int
    indent: int
    is_code: bool  # It begins inside a code sample or an inline tag.


class Tag(Record):
    """A block tag, without its `@`, and its lines."""

    name: str
    lines: list[Line]


class Doc(Record):
    """A doc comment. `prose` is what comes before the tags."""

    node: Node
    prose: list[Line]
    tags: list[Tag]


def is_doc(source: Source, node: Node) -> bool:
    """Says whether a comment is a `/** */` one, and not a row of stars."""
    return source.data[node.start_byte : node.start_byte + 3] == b"/**" and source.data[
        node.start_byte + 3 : node.start_byte + 4
    ] not in (b"/", b"*")


@per_file
def _comment_ends(source: Source) -> list[int]:
    return [each.end_byte for each in source.comments]


def comments_before(source: Source, start: int) -> Iterator[Node]:
    """Yields the comments between an offset and the code before it, nearest first."""
    for index in range(bisect.bisect_right(_comment_ends(source), start) - 1, -1, -1):
        comment = source.comments[index]
        if start - comment.end_byte > 400 or source.data[comment.end_byte : start].strip():
            return
        yield comment
        start = comment.start_byte


def above(source: Source, start: int) -> Node | None:
    """Returns the doc comment of the declaration that starts at an offset."""
    return next((each for each in comments_before(source, start) if is_doc(source, each)), None)


def parse(source: Source, node: Node) -> Doc:
    """Splits a doc comment into lines and tags."""
    doc = Doc(node, [], [])
    offset, lines = node.start_byte + 3, doc.prose
    depth, is_sample = 0, False
    for raw in source.data[offset : node.end_byte - 2].rstrip(b"*").split(b"\n"):
        inner = raw.lstrip()
        inner = inner[1:] if inner[:1] == b"*" and offset > node.start_byte + 3 else raw
        rest = inner.lstrip()
        text = rest.rstrip().decode(errors="replace")
        is_code = is_sample or depth > 0
        if text[:1] == "@" and not is_code and (found := re.match(r"@([a-z][\w-]*)", text)):
            lines = []
            doc.tags.append(Tag(found[1], lines))
        lines.append(Line(text, offset + len(raw) - len(rest), len(inner) - len(rest), is_code))
        if depth or "{@" in text:
            tail = text if depth else text[text.index("{@") :]
            depth = max(depth + tail.count("{") - tail.count("}"), 0)
        if "pre" in text or "PRE" in text or "```" in text:
            for mark in re.findall(r"(?i)</?pre\b|```", text):
                is_sample = not is_sample if mark == "```" else mark[1] != "/"
        offset += len(raw) + 1
    return doc


def _docs(source: Source, of: str) -> list[Doc]:
    docs: list[Doc] = rules.function(of)(source)
    return docs


def one_line_with_tags(source: Source, *, of: str) -> Iterator[Hit]:
    """Finds a block tag in a doc comment of one line."""
    for doc in _docs(source, of):
        if doc.node.start_point[0] == doc.node.end_point[0]:
            plain = re.sub(r"\{@[^{}]*\}|`[^`]*`", "", source.text(doc.node)[:400])
            if found := re.search(r"[\s*](@(?:param|return|throws|exception|deprecated|see|since|property))\b", plain):
                yield Hit(doc.node, found[1])


def no_blank_before_tags(source: Source, *, of: str) -> Iterator[Hit]:
    """Finds tags that follow the prose with no blank line between."""
    for doc in _docs(source, of):
        if doc.tags and doc.prose and doc.prose[-1].text:
            start = doc.tags[0].lines[0].start
            line_start = source.data.rfind(b"\n", 0, start) + 1
            margin = source.data[line_start:start].rstrip()
            yield Hit(start, edits=[Edit(line_start, line_start, margin.decode() + "\n")] if margin else [])


def tag_order(source: Source, *, of: str, order: Sequence[str]) -> Iterator[Hit]:
    """Finds the first tag of a comment that follows one which should come later."""
    for doc in _docs(source, of):
        latest = 0
        for tag in (each for each in doc.tags if each.name in order):
            if order.index(tag.name) < latest:
                yield Hit(tag.lines[0].start, f"`@{tag.name}` before `@{order[latest]}`")
                break
            latest = order.index(tag.name)


def empty_tag(source: Source, *, of: str, plain: Sequence[str], named: Sequence[str]) -> Iterator[Hit]:
    """Finds a tag with no description. The `named` ones take a name before it."""
    for tag in (tag for doc in _docs(source, of) for tag in doc.tags if tag.name in plain or tag.name in named):
        words = [word for line in tag.lines[:4] for word in line.text.replace("[", " [", 1).split(None, 3)]
        if len(words) <= 1 + (tag.name in named):
            yield Hit(tag.lines[0].start, f"@{tag.name}")


def tag_continuation(source: Source, *, of: str, least: int) -> Iterator[Hit]:
    """Finds a tag whose further lines are indented too little from its `@`."""
    for tag in (tag for doc in _docs(source, of) for tag in doc.tags if len(tag.lines) > 1):
        wanted, edits = tag.lines[0].indent + least, []
        for line in tag.lines[1:]:
            if not line.text or line.is_code or line.text.lower().startswith(("<pre", "```", "@")):
                break
            if line.indent < wanted:
                edits.append(Edit(line.start, line.start, " " * (wanted - line.indent)))
        if edits:
            yield Hit(edits[0].start, edits=edits)


def first_paragraph(doc: Doc) -> list[Line]:
    """Returns the lines of prose before the first blank line."""
    lines: list[Line] = []
    for line in doc.prose:
        if line.text:
            lines.append(line)
        elif lines:
            break
    return lines


def no_summary(source: Source, *, of: str) -> Iterator[Hit]:
    """Finds a doc comment with no prose. One that only hides or deprecates its subject is a marker for tools."""
    for doc in _docs(source, of):
        if not first_paragraph(doc) and not any(
            tag.name in ("hide", "hidden", "suppress", "deprecated") for tag in doc.tags
        ):
            yield Hit(doc.node)


def summary_sentence(source: Source, *, of: str, matches: str) -> Iterator[Hit]:
    """Finds a summary that starts in a way that a fragment does not."""
    for doc in _docs(source, of):
        for line in first_paragraph(doc)[:1]:
            if found := re.match(matches, line.text[:200]):
                yield Hit(line.start, found[0])


def summary_punctuation(source: Source, *, of: str) -> Iterator[Hit]:
    """Finds a summary with no full stop, or that starts with a plain word in lower case."""
    for doc in _docs(source, of):
        lines = first_paragraph(doc)
        text = " ".join(line.text for line in lines[:20])
        if not text or re.match(r"(?:<p>)?\{@(?:inheritDoc|return|summary)|TODO|#|```", text):
            continue
        # A summary may lead into a list or a sample, end with an address, or be in a script with other marks.
        has_end = re.search(
            r"[.!?](?:[\s<)\"'*]|$)|:(?:$| ?<| [-*] | ```)|://\S+$|<(?:pre|[uo]l)\b|[^\x00-\u052f]", text
        )
        if not has_end and len(lines) < 20:
            yield Hit(lines[0].start, "End the summary with a full stop")
        elif re.match(r"(?:an?|the|is|if|[a-z]{2,}(?:s|ed)|get|set|return|create|check) [a-z{\[`]", text):
            yield Hit(lines[0].start, "Start the summary with a capital")


def unaligned_stars(source: Source, node: Node) -> Found:
    """Finds a block comment with a further line that does not start with a `*` under the first one."""
    (top, column), bottom = node.start_point, node.end_point[0]
    if top == bottom or source.data[node.start_byte : node.start_byte + 3] == b"/*-":  # `/*-` asks to be left alone.
        return None
    lines = source.lines[top + 1 : bottom + 1]
    margin = source.lines[top][:column]
    if margin.strip():
        return None
    prefix = margin + " *"
    wrong = [row for row, line in enumerate(lines, top + 1) if not line.startswith(prefix)]
    if not wrong:
        return None
    starts = [(source.line_starts[row], source.lines[row]) for row in wrong]
    is_starred = all(line.lstrip(" \t").startswith("*") for _, line in starts)
    edits = [Edit(at, at + line.index("*"), margin + " ") for at, line in starts] if is_starred else []
    return Hit(starts[0][0], edits=edits)
