"""Type annotations and parameters."""

from __future__ import annotations

import re

from avvarre.lint.checks.dart import package, tree
from avvarre.lint.source import Edit, Hit, child, children, enclosing, per_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Found, Source

_GENERIC = frozenset("List Map Set Iterable Future Stream Completer StreamController".split())
_LITERALS = {"int": r"-?\d+", "double": r"-?\d+\.\d+", "bool": "true|false"}


def _variables(source: Source) -> list[tree.Declaration]:
    return [*tree.declared(source, "variable"), *tree.local_variables(source)]


def _wants_types(source: Source) -> bool:
    return package.enables(source, "always_specify_types")


def null_value(source: Source) -> Iterator[Hit]:
    """Finds a variable that is given the null which it would have anyway."""
    for each in _variables(source):
        if each.modifiers.isdisjoint(("final", "const", "late")) and tree.value(source, each) == "null":
            start, end = each.name_node.end_byte, each.node.end_byte
            is_plain = source.data[start:end] == b" = null" and (
                each.type.endswith("?") or each.type in ("", "dynamic")
            )
            yield Hit(each.name_node, each.name, [Edit(start, end)] if is_plain else [])


def null_default(source: Source, node: Node) -> Iterator[Hit]:
    """Finds a default of null. One on `super.x` overrides the default of the superclass."""
    nodes = node.children
    for parameter, equals, default, after in zip(nodes, nodes[1:], nodes[2:], nodes[3:], strict=False):
        if (
            default.type == "null_literal"
            and equals.type == "="
            and not after.is_named
            and not child(parameter, "super_formal_parameter")
        ):
            is_plain = source.data[parameter.end_byte : default.end_byte] == b" = null"
            yield Hit(default, edits=[Edit(parameter.end_byte, default.end_byte)] if is_plain else [])


def untyped_variable(source: Source) -> Iterator[Hit]:
    """Finds a variable with neither a type nor a value."""
    for each in _variables(source):
        if (
            not each.type
            and each.modifiers
            and each.node.type != "for_loop_parts"
            and not tree.value(source, each)
            and not tree.may_override(source, each)
        ):
            yield Hit(each.name_node, each.name)


def redundant_local_type(source: Source) -> Iterator[Hit]:
    """Finds a local variable's type that a literal or a constructor on the right repeats."""
    for each in () if _wants_types(source) else tree.local_variables(source):
        node = each.node.child_by_field_name("value") if each.type and each.node.type != "for_loop_parts" else None
        if not node or child(each.node, "initialized_identifier"):
            continue
        value = tree.value(source, each)
        is_literal = node.end_byte == each.node.end_byte and (
            re.fullmatch(_LITERALS.get(each.type, "(?!)"), value)
            or (each.type, node.type) == ("String", "string_literal")
            or each.type in _literal_types(value)
        )
        is_call = value.removeprefix("new ").removeprefix("const ").startswith(f"{each.type}(") and (
            len([part for part in children(each.node) if part.type == "selector"]) == (node.type == "identifier")
        )
        if is_literal or (is_call and each.type not in _GENERIC):
            keyword = " ".join(sorted(each.modifiers, reverse=True))
            keyword += "" if each.modifiers & {"final", "const"} else " var"
            head = source.data[each.start : each.name_node.start_byte]
            edit = Edit(each.start, each.name_node.start_byte, f"{keyword.strip()} ")
            yield Hit(each.name_node, each.name, [] if b"/" in head or b"@" in head else [edit])


def _literal_types(value: str) -> tuple[str, ...]:
    found = re.match(r"(<[^=\[{]*>)([\[{])", value)
    return () if not found else (f"List{found[1]}",) if found[2] == "[" else (f"Set{found[1]}", f"Map{found[1]}")


def untyped_result(source: Source) -> Iterator[Hit]:
    """Finds a function or a getter with no return type."""
    for each in tree.declared(source, "function", "getter"):
        if not each.type and not tree.may_override(source, each):
            yield Hit(each.name_node, each.name)


def untyped_parameter(source: Source) -> Iterator[Hit]:
    """Finds a declared function's parameter with no type."""
    for each in tree.declared(source, "function", "constructor", "factory"):
        for parameter in tree.parameters(each.node):
            found = re.fullmatch(r"(?:(?:var|final|required) )?(_*[A-Za-z]\w*)", source.text(parameter))
            if found and (each.kind != "function" or not tree.may_override(source, each)):
                yield Hit(parameter, found[1])


def typed_closure(source: Source, node: Node) -> Found:
    """Finds a type on the parameter of a callback of an iterable's method, where the receiver's type is known."""
    head = source.data[max(node.start_byte - 80, 0) : node.start_byte]
    found = head.endswith(b"(") and re.search(rb"(?<![\w.])(\w+)\.(?:map|where|any|every|firstWhere|expand)\(\Z", head)
    listed = tree.parameters(node) if found and not _wants_types(source) else []
    kind = tree.parameter_type(source, listed[0]) if len(listed) == 1 else ""
    if not found or not kind or kind == "dynamic":
        return None
    return (kind.encode(), found[1]) in _collections(source) and Hit(listed[0], kind)


@per_file
def _collections(source: Source) -> set[tuple[bytes, bytes]]:
    return set(re.findall(rb"(?:List|Iterable|Set)<(\w+)> (\w+)", source.code))


def typed_formal(source: Source, node: Node) -> Found:
    """Finds a type before `this.x` that is the field's own, or one before `super.key`."""
    keyword = child(node, "this", "super")
    kind = tree.split_head(tree.code(source, node.start_byte, keyword.start_byte))[1] if keyword else ""
    if not keyword or not kind or child(node, "formal_parameter_list"):
        return None
    name = source.text(child(node, "identifier"))
    owner = enclosing(node, *tree.TYPES)
    is_same = (
        _field_types(source).get((owner, name)) == kind if keyword.type == "this" else (kind, name) == ("Key?", "key")
    )
    start = keyword.start_byte - len(kind.encode()) - 1
    is_plain = source.data[start : keyword.start_byte] == f"{kind} ".encode()
    return is_same and Hit(node, name, [Edit(start, keyword.start_byte)] if is_plain else [])


@per_file
def _field_types(source: Source) -> dict[tuple[Node | None, str], str]:
    return {(each.owner, each.name): each.type for each in tree.declared(source, "variable")}


def not_inferred(source: Source) -> Iterator[Hit]:
    """Finds an empty collection or a completer whose type arguments nothing gives."""
    for each in _variables(source):
        if (
            not each.type
            and each.modifiers
            and not tree.may_override(source, each)
            and re.fullmatch(r"\[\]|\{\}|(?:Completer|StreamController)\(\)", tree.value(source, each))
        ):
            yield Hit(each.name_node, each.name)


def inferred_arguments(source: Source) -> Iterator[Hit]:
    """Finds a field whose constructor call repeats the type arguments of its annotation."""
    for each in () if _wants_types(source) else tree.declared(source, "variable"):
        if each.type.endswith(">") and tree.value(source, each) == f"{each.type}()":
            yield Hit(each.name_node, each.name)


def _in_annotations(source: Source, names: frozenset[str]) -> Iterator[tuple[Node, str]]:
    """Yields the uses of some types without arguments in annotations and type arguments, not in tests or casts."""
    pattern = rb"(?:%b)\b(?=\??(?: (?!as\b|in\b|is\b)[a-z_]|[>,]))" % "|".join(sorted(names)).encode()
    for found in re.finditer(pattern, source.code):
        node = source.tree and source.tree.root_node.descendant_for_byte_range(found.start(), found.end())
        if (
            node
            and source.text(node) in names
            and node.type in ("type_identifier", "Function")
            and not enclosing(node, "type_test", "type_cast", "type_parameter", "extension_declaration", "type_bound")
        ):
            yield node, source.text(node)


def raw_type(source: Source) -> Iterator[Hit]:
    """Finds a core generic type without its arguments."""
    own = {each.name for each in tree.declared(source, "type")}
    for node, name in _in_annotations(source, _GENERIC):
        if name not in own and source.data[node.start_byte - 1 : node.start_byte] != b".":
            yield Hit(node, name)


def bare_function(source: Source) -> Iterator[Hit]:
    """Finds the type `Function`, but where a handler of errors may have either of two signatures."""
    for node, _ in _in_annotations(source, frozenset(("Function",))):
        if not re.search(r"(?i)^\?? \w*error", source.after(node)) and not _tests_functions(source):
            yield Hit(node)


@per_file
def _tests_functions(source: Source) -> bool:
    return bool(re.search(rb"Function\.apply| is [\w<>? ]{0,40}Function", source.code))


def result_type(source: Source, *, matches: str) -> Iterator[Hit]:
    """Finds a function whose return type matches a pattern, unless that is dictated."""
    for each in tree.declared(source, "function"):
        if re.fullmatch(matches, each.type) and not each.is_dictated:
            yield Hit(each.name_node, each.type)


def nullable_container(source: Source) -> Iterator[Hit]:
    """Finds a function that returns null for a future or a stream, or for a collection because its input is empty."""
    for each in tree.declared(source, "function"):
        found = re.fullmatch(r"(Future|Stream|List|Set|Iterable|Map)<.*>\?", each.type)
        if found and not each.is_dictated and each.is_public:
            above = source.data[max(each.first - 400, 0) : each.first].rpartition(b"\n\n")[2]
            is_for_empty = re.search(r"\.isEmpty\) (?:\{ )?return null;", tree.body_text(source, each))
            if (found[1] in ("Future", "Stream") or is_for_empty) and b"null" not in above.lower():
                yield Hit(each.name_node, each.type)


def setter_result(source: Source) -> Iterator[Hit]:
    """Finds `void` before `set`."""
    for each in tree.declared(source, "setter"):
        if source.data.startswith(b"void set ", start := each.node.start_byte):
            yield Hit(each.node, edits=[Edit(start, start + len("void "))])


def old_function_syntax(source: Source, node: Node) -> Found:
    """Finds a typedef or a parameter that has its name between the return type and the parameters."""
    return bool(child(node, "formal_parameter_list")) and source.data[node.end_byte - 1] in b");?"


def private_typedef(source: Source) -> Iterator[Hit]:
    """Finds a private typedef of a short function type that is used once."""
    for each in tree.declared(source, "type") if tree.is_whole_library(source) else ():
        kind = source.text(child(each.node, "function_type")) if each.node.type == "type_alias" else ""
        if 0 < len(kind) <= 40 and not each.is_public and source.code.count(each.name.encode()) == 2:
            yield Hit(each.name_node, each.name)


def positional_boolean(source: Source) -> Iterator[Hit]:
    """Finds a public function's positional `bool`. A lone one passes: it may be of a setter or a callback."""
    for each in tree.declared(source, "function", "constructor", "factory"):
        listed = tree.parameters(each.node, optional=False)
        flags = [node for node in listed if source.data.startswith((b"bool ", b"bool? "), node.start_byte)]
        if flags and each.is_public and not tree.may_override(source, each):
            is_lone = len(listed) == 1 and each.kind == "function"
            is_private = "._" in tree.code(source, each.start, listed[0].start_byte)
            if not is_lone and not is_private and not re.match(r"(?:set|on|put|write|save)[A-Z]", each.name):
                yield Hit(flags[0], source.text(child(flags[0], "identifier")))
