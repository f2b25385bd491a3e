"""Comments and documentation."""

from __future__ import annotations

import itertools
import re

from avvarre.lint.checks import spacing
from avvarre.lint.checks.swift import tree
from avvarre.lint.source import Hit, child, per_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from avvarre.lint.source import Source

    Doc = list[tuple[int, str]]

_TAG = re.compile(r"(?i) ?- (parameters?|returns|throws)\b( [^:]*)?:(.*)")
_ORDER = ("parameter", "returns", "throws")
_CALLOUT = r"\s*(?:[-*+>|] |#+ |@(?:param|return)|```|\d+\. )"


def _rows_above(source: Source, member: tree.Member) -> Iterator[int]:
    """Yields the rows of the comments and directives just above a declaration, nearest first."""
    for row in range(member.node.start_point[0] - 1, -1, -1):
        if not source.lines[row].lstrip().startswith(("//", "#if", "#endif", "@")):
            return
        yield row


@per_file
def _docs(source: Source) -> list[tuple[tree.Member, Doc]]:
    """Returns each declaration's `///` lines outside code samples, as their offsets and what follows the slashes."""
    found = []
    for member in tree.members(source):
        doc, is_sample = [], False
        rows = _rows_above(source, member) if spacing.starts_line(source, member.node.start_byte) else ()
        for row in sorted(rows):
            margin, slashes, text = source.lines[row].partition("///")
            if slashes and not margin.strip() and not text.startswith("/"):
                is_fence = text.lstrip().startswith(("```", "~~~"))
                doc.append((source.line_starts[row] + len(margin), "```" if is_sample or is_fence else text.rstrip()))
                is_sample ^= is_fence
        if doc and member.kind != "import_declaration":
            found.append((member, doc))
    return found


def block_comment(source: Source, *, is_doc: bool) -> Iterator[Hit]:
    """Finds `/** */`, or else `/* */`. A licence at the top is often not the author's to change."""
    for node in source.nodes("multiline_comment"):
        is_licence = node.start_byte < 200 and re.search(r"(?i)copyright|licen[sc]e", source.text(node))
        if (
            bool(re.match(rb"/\*\*[^*/]", source.data[node.start_byte : node.start_byte + 4])) == is_doc
            and not is_licence
        ):
            yield Hit(node)


def summary(source: Source) -> Iterator[Hit]:
    """Finds a summary that names its own kind of declaration, or has no full stop."""
    for _, doc in _docs(source):
        lines = [text for _, text in itertools.takewhile(lambda line: line[1] and not re.match(_CALLOUT, line[1]), doc)]
        text = " ".join(lines[:20]).strip()
        if found := re.match(r"This (?:method|function|property) ", text):
            yield Hit(doc[0][0], f"Drop `{found[0].strip()}` from the summary")
        elif text and not re.search(
            r"[.!?](?:[\s)\"'*_`]|$)|:$|://|^(?:MARK|TODO|FIXME|:\w|swiftlint)|[^\x00-\u052f]", text
        ):
            yield Hit(doc[0][0], "End the summary with a full stop")


def _tags(doc: Doc) -> list[tuple[int, re.Match[str]]]:
    return [(index, found) for index, (_, text) in enumerate(doc) if (found := _TAG.match(text))]


def tag_order(source: Source) -> Iterator[Hit]:
    """Finds the first tag of a comment that follows one which should come later."""
    for _, doc in _docs(source):
        for (_, above), (index, below) in itertools.pairwise(_tags(doc)):
            first, second = (
                _ORDER.index(each[1].lower().replace("parameters", "parameter")) for each in (above, below)
            )
            if second < first:
                yield Hit(doc[index][0], f"`{below[1]}` before `{above[1]}`")
                break


def empty_tag(source: Source) -> Iterator[Hit]:
    """Finds a tag with no description on its line or the next."""
    for _, doc in _docs(source):
        for index, found in _tags(doc):
            following = "".join(text for _, text in doc[index + 1 : index + 3])
            if found[1].lower() != "parameters" and not found[3] and (not following or re.match(" ?- ", following)):
                yield Hit(doc[index][0], found[1])


def parameter_form(source: Source) -> Iterator[Hit]:
    """Finds `Parameters` for one parameter, or a `Parameter` for each of several."""
    for member, doc in _docs(source):
        tags = [(doc[index][0], found[1].lower()) for index, found in _tags(doc) if found[1][0] in "pP"]
        listed = [each for each in member.node.named_children if each.type == "parameter"] if tags else []
        if len(listed) > 1 and len(tags) > 1 and tags[0][1] == "parameter":
            yield Hit(tags[0][0], "one `Parameters` list for several parameters")
        # A closure's own parameters may be listed with it.
        elif len(listed) == 1 and tags[0][1] == "parameters" and "->" not in source.text(listed[0]):
            yield Hit(tags[0][0], "`Parameter name:` for a single parameter")


def missing(source: Source) -> Iterator[Hit]:
    """Finds a public declaration with no documentation. Any member of a type that conforms may be a requirement."""
    if tree.is_test(source):
        return
    conforming = {
        source.field(each, "name") for each in source.nodes(*tree.TYPES) if child(each, "inheritance_specifier")
    }
    for member in tree.members(source):
        if not member.marks & {"public", "open"} or member.marks & {"override", "@_spi"} or not member.name:
            continue
        owner, name = member.owner, source.text(member.name)
        is_required = owner and (
            tree.keyword(source, owner) == "extension" or source.field(owner, "name") in conforming
        )
        if is_required or name[:1] == "_" or tree.keyword(source, member.node) == "extension":
            continue
        head = source.data[spacing.back(source.code, member.node.start_byte) : member.name.start_byte]
        if not (
            b"///" in head or b"/**" in head or any("///" in source.lines[row] for row in _rows_above(source, member))
        ):
            yield Hit(member.name, name)
