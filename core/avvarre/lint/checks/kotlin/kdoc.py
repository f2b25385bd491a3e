"""Where KDoc is needed, and which comments are KDoc."""

from __future__ import annotations

from avvarre.lint.checks import doc_comments, spacing
from avvarre.lint.checks.kotlin import tree
from avvarre.lint.source import Hit, child, per_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Source

_MOST_OBVIOUS = 4  # A function with so many lines of code may explain itself.
# Functions that are inherited, or that only a tool calls.
_EXEMPT = frozenset("override actual operator @Test @Provides @Binds @Before @After".split())


@per_file
def attached(source: Source) -> list[doc_comments.Doc]:
    """Returns the KDoc of the file's classes and members."""
    comments = (
        doc_comments.above(source, each.node.start_byte) for each in tree.members(source) if b"/**" in source.data
    )
    docs = (doc_comments.parse(source, each) for each in comments if each)
    return [doc for doc in docs if not any(line.text.startswith("Copyright") for line in doc.prose[:2])]


def _undocumented(source: Source, *kinds: str) -> Iterator[tuple[tree.Member, Node]]:
    for each in () if tree.is_test(source) else tree.members(source):
        start = each.node.start_byte
        if each.is_visible and each.kind in kinds and each.name and each.marks.isdisjoint(_EXEMPT):
            # The grammar sometimes parts a declaration from its annotations.
            above = source.lines[source.line_of(spacing.back(source.code, start) - 1) - 1].lstrip() if start else ""
            is_parted = above[:1] == "@" or (
                above[:1] == ")"
                and each.node.prev_named_sibling
                and each.node.prev_named_sibling.type == "prefix_expression"
            )
            if not (
                is_parted or doc_comments.above(source, start) or b"/**" in source.data[start : each.name.start_byte]
            ):
                yield each, each.name


def undocumented_type(source: Source) -> Iterator[Hit]:
    """Finds a public type with no KDoc. A nested one with no body is taken for a case that explains itself."""
    for member, name in _undocumented(source, *tree.TYPES):
        listed = tree.members_of(source, member.node)
        if (member.place == "file" or listed) and not any("@Test" in each.marks for each in listed):
            yield Hit(name, source.text(name))


def undocumented_member(source: Source) -> Iterator[Hit]:
    """Finds a public function of a public type that has no KDoc and is too long to explain itself."""
    for member, name in _undocumented(source, tree.FUNCTION):
        body = child(member.node, "function_body")
        if (
            body
            and member.place != "file"
            and source.text(name) != "main"
            and not any("Preview" in mark for mark in member.marks)
        ):
            lines = source.code[body.start_byte : body.end_byte].split(b"\n")
            if sum(bool(line.strip(b" \t{}()=")) for line in lines) > _MOST_OBVIOUS:
                yield Hit(name, source.text(name))


def stars(source: Source) -> Iterator[Hit]:
    """Finds KDoc whose stars are missing or out of line, outside code samples."""
    for doc in attached(source):
        hit = doc_comments.unaligned_stars(source, doc.node)
        if isinstance(hit, Hit) and (hit.edits or not any(line.is_code for line in doc.prose)):
            yield hit
