"""The names that a file declares. Each gets one finding at most."""

from __future__ import annotations

import re

from avvarre.lint.checks import camel_case
from avvarre.lint.checks.kotlin import tree
from avvarre.lint.source import Edit, Hit, child, children, per_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Found, Source

_SCALAR = r'-?\d[\d_]*(?:\.\d+)?[LfF]?|0[xb][\w]+|true|false|"[^"$\n]*"|' + r"'\\?.'"
_MUTABLE = (
    r"(?:mutable(?:List|Set|Map)Of|(?:arrayList|hashMap|hashSet)Of|ArrayList|HashMap|HashSet|StringBuilder|Atomic\w+)[<(]"
    r"|(?:Logger|LoggerFactory)\.getLogger\("
)
_TESTS = ("@Test", "@ParameterizedTest", "@TestFactory", "@RepeatedTest")


def _value(source: Source, member: tree.Member) -> str:
    sign = child(member.node, "=")
    return (
        source.data[sign.end_byte : min(member.end, sign.end_byte + 300)].decode(errors="replace").strip()
        if sign
        else ""
    )


def _property_role(source: Source, member: tree.Member, name: str) -> str:
    """Returns `constant`, `variable`, `instance`, `scalar` for one that lacks `const`, `either`, or nothing."""
    if "const" in member.marks:
        is_free = name == "serialVersionUID" or (camel_case.is_upper(name) and b"androidx.compose" in source.data)
        return "" if is_free else "constant"
    if not name[:1].isupper():
        return "variable"
    # Compose names its shared values like types, and Android and Gradle look some properties up by name.
    if (
        (not name.isupper() and member.place != "class" and b"androidx.compose" in source.data)
        or name == "CREATOR"
        or (source.name.endswith(".kts") and child(member.node, "property_delegate"))
    ):
        return ""
    has_getter = child(member.node, "getter") or member.end > member.node.end_byte
    value = _value(source, member)
    if source.text(child(member.node, "binding_pattern_kind")) == "var" or has_getter:
        return "variable"
    if member.place == "class":
        return "instance" if name.isupper() else "variable"
    declared = source.text(child(member.node, "variable_declaration")).partition(":")[2].strip()
    if re.match(_MUTABLE, value) and (not declared or declared.startswith("Mutable")) and value.endswith("()"):
        return "variable"
    is_plain = declared in ("", "Int", "Long", "String", "Boolean", "Double", "Float", "Char") and member.marks <= {
        "private",
        "internal",
        "public",
    }
    if name.isupper() and is_plain and re.fullmatch(_SCALAR, value) and not source.name.endswith(".kts"):
        return "scalar"
    return "either"


def _function_role(source: Source, node: Node, name: str, marks: frozenset[str]) -> str:
    if "@Composable" in marks:
        body = child(node, "function_body")
        is_unit = body and source.data[body.start_byte] == ord("{") and not child(node, ":")
        return "composable" if is_unit and "operator" not in marks else ""
    if (name[:1].isupper() and "_" not in name and child(node, ":", "=")) or (
        name[:1].isupper() and f"= {name}" in source.text(node)[:600]
    ):
        # A function that makes a value may pose as its constructor.
        result = source.data[(child(node, "function_value_parameters") or node).end_byte : node.end_byte][:200]
        if any(
            word in result.decode(errors="replace").partition("{")[0]
            for word in re.findall(r"[A-Z][a-z0-9]+", name)[-1:]
        ):
            return ""
    return "test" if tree.is_test(source) or not marks.isdisjoint(_TESTS) or "@Preview" in marks else "function"


def _declared(source: Source) -> Iterator[tuple[str, Node | None]]:
    known = {each.node.id: each for each in tree.members(source)}
    inherited = ("override", "external", "actual")
    for node in source.nodes(*tree.TYPES, "type_alias"):
        if node.id not in known or "actual" not in known[node.id].marks:
            yield "type", tree.name_of(node)
    for node in source.nodes(tree.FUNCTION):
        name, marks = tree.name_of(node), known[node.id].marks if node.id in known else tree.marks(source, node)
        if marks.isdisjoint(inherited):
            yield _function_role(source, node, source.text(name), marks), name
            listed = children(child(node, "function_value_parameters"))
            yield from (("local", each.child(0)) for each in listed if each.type == "parameter")
    for node in source.nodes("secondary_constructor"):
        listed = children(child(node, "function_value_parameters"))
        yield from (("local", each.child(0)) for each in listed if each.type == "parameter")
    for node in source.nodes("class_parameter"):
        if "override" not in tree.marks(source, node):
            yield "variable", tree.name_of(node)
    properties = [each for each in known.values() if each.kind == tree.PROPERTY and each.name]
    for member in properties:
        if member.marks.isdisjoint(inherited):
            yield _property_role(source, member, source.text(member.name)), member.name
    seen = {each.name.start_byte for each in properties if each.name}
    for node in (each for each in source.nodes("variable_declaration") if each.start_byte not in seen):
        # Where the grammar takes a class for a lambda, its properties look like local variables.
        if source.text(node)[:1].islower() or not (source.errors or tree.modifiers(node.parent or node)):
            yield "local", node.child(0)


def _fault(role: str, name: str) -> tuple[str, str]:
    """Returns the kind of fault in a name, if any, and what the message says of it."""
    if not name.isascii() or not name.replace("_", "").isalnum():
        return "quoted" if role == "test" else "characters", name
    if role in ("instance", "scalar"):
        return role, name
    if role == "constant" or (role == "either" and not camel_case.is_lower(name)):
        return "" if camel_case.is_constant(
            name
        ) else "constant" if role == "constant" or name.isupper() else "either", name
    if role == "variable" and name[0] == "_" and camel_case.is_lower(name[1:]):
        return "backing", name
    if (role == "variable" or (role == "local" and not re.match("[sk][A-Z]", name))) and camel_case.has_affix(name):
        return "affix", name
    if role == "test":
        return "" if name[0].islower() or "_" in name else "function", name
    if not (camel_case.is_upper if role in ("type", "composable") else camel_case.is_lower)(name):
        return "" if role == "composable" and name[0].isupper() else role, name
    better = camel_case.without_acronyms(name)
    return "acronym" if better != name else "", f"`{better}`, not `{name}`"


@per_file
def _faults(source: Source) -> dict[str, list[Hit]]:
    found: dict[str, list[Hit]] = {}
    names = set()
    for role, node in _declared(source):
        name = source.text(node).strip("`")
        names.add(name)
        is_plain = (
            name.islower() and name.isalnum() and name.isascii() and role not in ("type", "constant", "composable")
        )
        if role and node and node.type.endswith("identifier") and name.strip("_") and not is_plain:
            kind, detail = _fault(role, name)
            found.setdefault(kind, []).append(Hit(node, detail))
    names |= {source.text(each.name) for each in tree.members(source)} | {
        source.text(tree.name_of(each)) for each in source.nodes("class_parameter")
    }
    found["backing"] = [
        hit
        for hit in found.get("backing", ())
        if names.isdisjoint((hit.detail[1:], f"get{hit.detail[1].upper()}{hit.detail[2:]}"))
    ]
    found["quoted"] = found.get("quoted", [])[:1]  # Sentences as the names of tests are one choice for a whole file.
    return found


def misnamed(source: Source, *, kinds: list[str]) -> list[Hit]:
    """Finds the names with some kinds of fault."""
    return [hit for kind in kinds for hit in _faults(source).get(kind, ())]


def missing_const(source: Source) -> Iterator[Hit]:
    """Finds a scalar that is named as a constant and lacks `const`."""
    for hit in misnamed(source, kinds=["scalar"]):
        declaration = hit.at.parent if not isinstance(hit.at, int) else None
        keyword = child(declaration and declaration.parent, "binding_pattern_kind")
        if keyword and declaration and not child(declaration.parent, "receiver_type"):
            yield hit.replace(edits=[Edit(keyword.start_byte, keyword.start_byte, "const ")])


def package(source: Source, node: Node) -> Found:
    """Finds a package with a capital or an underscore in its name."""
    name = child(node, "identifier")
    written = source.code[name.start_byte : name.end_byte].decode(errors="replace").strip() if name else ""
    return bool(re.search("[A-Z_]", written)) and Hit(node, written)


def type_variable(source: Source, node: Node) -> Found:
    """Finds a type variable in neither of the two forms."""
    name = tree.name_of(node)
    return name is not None and not camel_case.is_type_variable(source.text(name)) and Hit(name, source.text(name))


def test_class(source: Source) -> Iterator[Hit]:
    """Finds a class of tests whose name does not end in `Test`. Benchmarks run as tests, and are none."""
    for each in tree.bodies(source).get(0, ()) if b"benchmark" not in source.data else ():
        name = source.text(each.name)
        is_exempt = (
            name.endswith(("Test", "IT"))
            or not each.marks.isdisjoint(("abstract", "open"))
            or child(each.node, "interface")
        )
        if each.name and not is_exempt and any("@Test" in one.marks for one in tree.members_of(source, each.node)):
            yield Hit(each.name, name)
