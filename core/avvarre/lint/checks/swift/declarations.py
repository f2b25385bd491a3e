"""Names, imports, and the shape of declarations."""

from __future__ import annotations

import itertools
import re

from avvarre.lint.checks import spacing
from avvarre.lint.checks.swift import tree
from avvarre.lint.source import Edit, Hit, child, is_multiline, per_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Found, Source

_DICTATED = frozenset(("override", "@objc", "@NSManaged", "@_cdecl", "@_silgen_name", "@Test", "@available"))
_USER_INTERFACE = (
    rb"import (?:UIKit|AppKit|Cocoa|WatchKit|SpriteKit|SceneKit|MetalKit|ARKit)|: \w*(?:Controller|View)\b"
)


def file_name(source: Source) -> Found:
    """Finds a file of one type that is not named after it."""
    top = [each for each in tree.members(source) if not each.owner and each.kind != "import_declaration"]
    types = [each for each in top if tree.keyword(source, each.node) != "extension"]
    if len(types) != 1 or types[0].kind not in tree.TYPES or source.errors or "@main" in types[0].marks:
        return None
    name, stem = source.text(types[0].name), source.name.removesuffix(".swift")
    is_alone = all(source.text(each.name) == name for each in top) and not types[0].marks & {"private", "fileprivate"}
    is_named = name.lstrip("_") in (stem.replace("+", "").lstrip("_"), *stem.split("+"))
    return is_alone and not is_named and stem not in ("unknown", "main") and Hit(types[0].name or 0, name)


def _import_key(source: Source, node: Node) -> tuple[int, str]:
    text = source.text(node)
    is_single = re.search(r"import (?:class|enum|func|struct|var|let|protocol|typealias) ", text)
    return 2 if "@testable" in text else int(bool(is_single)), source.text(child(node, "identifier"))


def import_order(source: Source) -> Found:
    """Finds the first import that comes too late, whether or not capitals count."""
    for above, below in itertools.pairwise(source.nodes("import_declaration")):
        is_special = any(tree.marks(source, each) - {"@testable"} for each in (above, below))
        if not is_special and not source.code[above.end_byte : below.start_byte].strip():
            (first, one), (second, other) = _import_key(source, above), _import_key(source, below)
            if (first, one) > (second, other) and (first, one.lower()) > (second, other.lower()):
                return Hit(below, f"`{other}` before `{one}`")
    return None


def late_import(source: Source) -> Iterator[Hit]:
    """Finds an import below a declaration, unless it depends on a condition."""
    top = [each for each in tree.members(source) if not each.owner]
    code = list(itertools.dropwhile(lambda each: each.kind == "import_declaration", top))
    for each in code:
        if each.kind == "import_declaration" and not tree.has_directive(source, 0, each.node.start_byte):
            yield Hit(each.node)


def split_overloads(source: Source) -> Iterator[Hit]:
    """Finds the first overload of a name that other members part from the one before."""
    for listed in tree.scopes(source):
        ends: dict[tuple[str, bool], int] = {}
        previous, told = None, set()
        for member in listed:
            key = source.text(member.name), bool(member.marks & {"static", "class"})
            if member.kind in tree.FUNCTIONS:
                is_split = key in ends and key[0] != previous and key not in told
                if is_split and not tree.has_directive(source, ends[key], member.node.start_byte):
                    told.add(key)
                    yield Hit(member.name or member.node, key[0])
                ends[key] = member.node.end_byte
            previous = key[0]


def type_name(source: Source, node: Node) -> Found:
    """Finds a type that is not in upper camel case."""
    name = node.child_by_field_name("name")
    word = source.text(name).strip("`").lstrip("_").removesuffix("_Previews")  # Xcode writes this suffix.
    if not name or name.type != "type_identifier" or re.match("(?:i|mac|tv|watch|vision)OS", word):
        return None
    is_wrong = word[:1].islower() or (re.search(r"[A-Za-z]_[A-Za-z]", word) and not tree.is_test(source))
    return bool(is_wrong) and word.isascii() and Hit(name, word)


@per_file
def _values(source: Source) -> list[Node]:
    """Returns the names of functions, variables, parameters and cases, but for those that something else dictates."""
    fixed = set()
    for listed in tree.scopes(source):
        owner = listed[0].owner if listed else None
        bases = " ".join(source.text(each) for each in tree.parts(owner) if each.type == "inheritance_specifier")
        is_coded = re.search(r"(?:C|Dec|Enc)odable|CodingKey", bases)
        for each in listed:
            is_key = is_coded and each.kind in (tree.PROPERTY, "enum_entry") and "static" not in each.marks
            is_raw = each.kind == "enum_entry" and bases.startswith("String") and not child(each.node, "=")
            is_test = each.kind == "function_declaration" and tree.is_test(source)
            if is_key or is_raw or is_test or each.marks & _DICTATED:
                fixed.add(each.node.id)
    kinds = (*tree.FUNCTIONS[:2], tree.PROPERTY, "protocol_property_declaration", "enum_entry", "parameter")
    names = [
        name.child_by_field_name("bound_identifier") if name.type == "pattern" else name
        for node in source.nodes(*kinds)
        if node.id not in fixed
        for name in node.children_by_field_name("name")
    ]
    return [each for each in names if each and each.type == "simple_identifier"]


def value_name(source: Source) -> Iterator[Hit]:
    """Finds a name that is not in lower camel case. An underscore may part numbers."""
    for name in _values(source):
        word = source.text(name).strip("`").strip("_")
        if word.isascii() and (word[:1].isupper() or re.search(r"[A-Za-z]_+[A-Za-z]", word)):
            yield Hit(name, word)


def hungarian(source: Source) -> Iterator[Hit]:
    """Finds a global or static constant with a `k` or a `g` before its name."""
    for each in tree.members(source):
        word = (
            source.text(each.name) if each.kind == tree.PROPERTY and (not each.owner or "static" in each.marks) else ""
        )
        if each.name and re.match(r"[kg](?!Means|Nearest|Force|Mail|Zip)[A-Z][a-z]", word):
            yield Hit(each.name, word)


def emoji_name(source: Source) -> Iterator[Hit]:
    """Finds a picture in a name."""
    for name in () if source.code.isascii() else _values(source):
        if re.search("[\U0001f300-\U0001faff]", source.text(name)):
            yield Hit(name)


def type_suffix(source: Source) -> Iterator[Hit]:
    """Finds a static property that is an instance of its type, and ends with that type's name."""
    for each in tree.members(source):
        if each.kind == tree.PROPERTY and each.owner and each.name and each.marks & {"static", "class"}:
            owner, name = source.field(each.owner, "name"), source.text(each.name)
            word = re.sub(r"^[A-Z]+(?=[A-Z][a-z])", "", owner)
            rest = source.code[each.name.end_byte : each.name.end_byte + 200].decode(errors="replace")
            if (
                name.endswith(word)
                and name != word
                and re.match(rf"(?:: {re.escape(owner)} *[={{]| = {re.escape(owner)}\()", rest)
            ):
                yield Hit(each.name, word)


def initializer_parameter(source: Source, node: Node) -> Iterator[Hit]:
    """Finds a parameter that is labelled as a property and stored in it, but renamed on the way."""
    statements = tree.parts(child(node.child_by_field_name("body"), "statements"))
    assigned = {source.text(each).removeprefix("self.") for each in statements if each.type == "assignment"}
    for each in (each for each in node.named_children if each.type == "parameter"):
        label, name = source.field(each, "external_name"), source.field(each, "name")
        for text in assigned:
            target, _, value = text.partition(" = ")
            is_renamed = label == target or re.fullmatch(
                rf"(?:_|a|an|the|new|in|other){re.escape(target)}_?", name, re.IGNORECASE
            )
            if value == name != target and is_renamed:
                yield Hit(each, target)


def several_variables(source: Source, node: Node) -> Found:
    """Finds a declaration of more than one variable."""
    return child(node, ",") is not None


def joined_cases(source: Source, node: Node) -> Found:
    """Finds cases that share a `case` although they have values, or do not fit on one line."""
    names = node.children_by_field_name("name")
    has_values = child(node, "enum_type_parameters") or child(node, "=")
    return len(names) > 1 and bool(has_values or names[0].start_point[0] != names[-1].start_point[0])


def indirect_cases(source: Source, node: Node) -> Found:
    """Finds an enum whose cases are each marked `indirect`."""
    cases = [each for each in node.named_children if each.type == "enum_entry"]
    return len(cases) > 1 and all(child(each, "indirect") for each in cases) and Hit(cases[0])


def lone_getter(source: Source, node: Node) -> Found:
    """Finds a plain `get` block with nothing beside it."""
    inner = tree.parts(node)
    is_lone = len(inner) == 1 and inner[0].type == "computed_getter"
    return is_lone and bool(re.match(r"get\s*\{", source.text(inner[0])[:100])) and Hit(inner[0])


def void_result(source: Source, node: Node) -> Found:
    """Finds a function that declares that it returns nothing."""
    arrow = child(node, "->")
    result = arrow.next_named_sibling if arrow else None
    if not (arrow and result) or source.text(result) not in ("Void", "()"):
        return None
    start = spacing.back(source.data, arrow.start_byte)
    is_plain = not is_multiline(result) and source.data[start : result.end_byte].split() in (
        [b"->", b"Void"],
        [b"->", b"()"],
    )
    return Hit(arrow, edits=[Edit(start, result.end_byte)] if is_plain else [])


def void_spelling(source: Source, node: Node) -> Iterator[Hit]:
    """Finds a function type that returns `()`."""
    result = node.children[-1]
    if source.text(result) == "()":
        yield Hit(result, edits=[Edit(*result.byte_range, "Void")])


def long_type(source: Source, node: Node) -> Found:
    """Finds an array, a dictionary or an optional in its long form, where no member of it is named."""
    name = source.text(node.children[0])
    if name not in ("Array", "Dictionary", "Optional") or node.child_count != 2:
        return None
    if source.code[node.end_byte : node.end_byte + 1] == b"." or source.before(node).endswith("extension "):
        return None
    if re.search(
        rb"(?:struct|class|enum|typealias) %b\b" % name.encode(),
        source.code[max(node.start_byte - 5000, 0) : node.start_byte],
    ):
        return None
    is_called = source.code[node.end_byte : node.end_byte + 1] == b"("
    short = {"Array": "[Element]", "Dictionary": "[Key: Value]", "Optional": "Wrapped?"}[name]
    return not (is_called and name == "Optional") and Hit(node, short)


def implicit_unwrap(source: Source) -> Iterator[Hit]:
    """Finds a variable of an implicitly unwrapped type, outside tests and the classes of a user interface."""
    found = [each for each in source.nodes("type_annotation") if source.data[each.end_byte - 1] == ord("!")]
    if not found or tree.is_test(source):
        return
    is_interface = re.search(_USER_INTERFACE, source.code)
    allowed = {
        each.node.id
        for each in tree.members(source)
        if any(mark[0] == "@" or mark == "override" for mark in each.marks)
        or (is_interface and tree.keyword(source, each.owner) == "class")
    }
    yield from (Hit(each) for each in found if each.parent and each.parent.id not in allowed)


def extension_access(source: Source, node: Node) -> Found:
    """Finds an access level on an extension."""
    levels = [each for each in tree.modifiers(node) if each.type == "visibility_modifier"]
    return bool(levels) and tree.keyword(source, node) == "extension" and Hit(levels[0], source.text(levels[0]))


def namespace_type(source: Source) -> Iterator[Hit]:
    """Finds a struct that has only static members and an initializer that keeps anyone from making one."""
    for listed in tree.scopes(source):
        others = [each for each in listed if "static" not in each.marks and each.kind not in tree.TYPES]
        owner = others[0].owner if len(others) == 1 and len(listed) > 1 else None
        if owner and tree.keyword(source, owner) == "struct" and not child(owner, "inheritance_specifier"):
            name = source.field(owner, "name")
            is_made = re.search(rf"\b(?:{re.escape(name)}|Self|\.init)\(", source.text(owner))
            if re.fullmatch(r"private init\(\) *\{\s*\}", source.text(others[0].node)) and not is_made:
                yield Hit(owner.child_by_field_name("name") or owner, name)
