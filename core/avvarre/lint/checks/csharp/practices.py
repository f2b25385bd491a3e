"""The guide's advice on using the language."""

from __future__ import annotations

import collections
import itertools
import re

from avvarre.lint.checks.csharp import tree
from avvarre.lint.source import Hit, child, children, enclosing, is_multiline, per_file, replace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Found, Source

_LITERALS = frozenset(f"{each}_literal" for each in "integer real boolean character string verbatim_string".split())
_BASIC = frozenset("bool byte sbyte short ushort int uint long ulong float double decimal char string".split())
_CONTAINER = r"(?:I?(?:List|Dictionary|Collection)|HashSet|ISet|Queue|Stack)<"


def _literal(declarator: Node) -> Node | None:
    """Returns the literal that a variable starts as, without a sign."""
    value = declarator.children[-1]
    if value.type == "prefix_unary_expression" and value.children[0].type == "-":
        value = value.children[-1]
    return value if value.type in _LITERALS else None


@per_file
def _written(source: Source) -> collections.Counter[bytes]:
    """Counts, for each name, the places that may give it a value or take its address."""
    patterns = (
        rb"\b(\w++)\s*+(?:(?:[-+*/%&|^]|<<|>>>?|\?\?)?=(?![=>])|\+\+|--)",
        rb"(?:\+\+|--|(?<!&)&|\b(?:ref|out|in) )[\s(]*+(?:\w++\.)*+(\w+)",
    )
    counts = collections.Counter(name for each in patterns for name in re.findall(each, source.data))
    for node in source.nodes("tuple_expression"):
        counts.update(re.findall(rb"\w+", source.data[node.start_byte : node.end_byte][:400]))
    return counts


def could_be_const(source: Source, node: Node) -> Found:
    """Finds a variable of a basic type that starts as a literal and is given no other value anywhere in the file."""
    variables = tree.declarators(node)
    if len(variables) != 1 or not _literal(variables[0]) or tree.type_of(source, node) not in _BASIC:
        return None
    own, name = tree.marks(source, node), source.field(variables[0], "name")
    if not own <= {"private", "static", "readonly"} or _written(source)[name.encode()] != 1:
        return None
    # A field that is not read-only may be set by reflection, or in another part of its class.
    is_open = node.type == tree.FIELD and ("readonly" not in own or b"partial " in source.data)
    return not is_open and Hit(variables[0], name)


def basic_var(source: Source, node: Node) -> Found:
    """Finds `var` for a number, a character or a Boolean that is written out."""
    written, variables = node.children[0].child_by_field_name("type"), tree.declarators(node)
    value = _literal(variables[0]) if written and written.type == "implicit_type" and variables else None
    if not (written and value) or "string" in value.type:
        return None
    text = source.text(value).lower()
    kind = {"boolean_literal": "bool", "character_literal": "char"}.get(value.type, "")
    if value.type == "real_literal":
        kind = {"f": "float", "m": "decimal"}.get(text[-1], "double")
    elif text.isdigit() and len(text) < 10:
        kind = "int"
    return Hit(written, edits=replace(written, kind) if kind else [])


def chained_assignment(source: Source, node: Node) -> Found:
    """Finds an assignment whose value is at once assigned again."""
    value = node.children[-1]
    return value.type == "assignment_expression" and not (
        (parent := node.parent)
        and parent.type in ("assignment_expression", "variable_declarator", "initializer_expression")
    )


def getter_only(source: Source, node: Node) -> Found:
    """Finds a property that has only a getter, which returns an expression of one line."""
    listed = node.child_by_field_name("accessors")
    accessors = children(listed)
    if not listed or len(accessors) != 1 or accessors[0].children[0].type != "get" or node.children[-1] != listed:
        return None
    body = accessors[0].child_by_field_name("body")
    inner = children(body)
    if body and body.type == "block":
        inner = children(inner[0]) if len(inner) == 1 and inner[0].type == "return_statement" else []
    name = node.child_by_field_name("name")
    if not name or len(inner) != 1 or is_multiline(inner[0]) or source.within(node, "comment"):
        return None
    text = f" => {source.text(inner[0])};"
    if 0 < source.style.line_length < name.end_point[1] + len(text) or tree.has_directive(source, *node.byte_range):
        return None
    return Hit(name, source.text(name), [replace(listed, text)[0].replace(start=name.end_byte)])


def expression_method(source: Source, node: Node) -> Found:
    """Finds a method with an expression for a body."""
    body = node.child_by_field_name("body")
    return bool(body and body.type == "arrow_expression_clause") and Hit(node.child_by_field_name("name") or node)


def long_lambda(source: Source, node: Node) -> Found:
    """Finds a lambda with more than five statements that are not declarations."""
    statements = children(node.children[-1]) if node.children[-1].type == "block" else []
    count = sum(not each.type.startswith("local_") for each in statements)
    return count > 5 and Hit(node, str(count))


def _parameters(source: Source) -> Iterator[tuple[tree.Member, list[Node]]]:
    """Yields the methods that choose their own signatures, with their parameters."""
    for member in tree.members(source):
        if member.kind == tree.METHOD and not tree.is_inherited(member):
            listed = children(member.node.child_by_field_name("parameters"))
            yield member, [each for each in listed if each.type == "parameter"]


def early_out(source: Source) -> Iterator[Hit]:
    """Finds an `out` parameter before an ordinary one. Optional ones have to come last."""
    for member, listed in _parameters(source):
        if "[PreserveSig" in member.marks or b"ComImport" in source.data:
            continue
        for first, second in itertools.pairwise(listed):
            is_out = "out" in tree.marks(source, first)
            if is_out and not tree.marks(source, second) & {"out", "params"} and not child(second, "="):
                yield Hit(first, source.field(first, "name"))
                break


def ref_container(source: Source) -> Iterator[Hit]:
    """Finds a container passed by `ref` that the method neither replaces nor passes on so."""
    for member, listed in _parameters(source):
        for each in listed if not member.marks & {"virtual", "abstract"} else ():
            if re.match(_CONTAINER, source.field(each, "type")) and "ref" in tree.marks(source, each):
                name, body = re.escape(source.field(each, "name")), source.field(member.node, "body")
                if body and not re.search(rf"\b{name}\s*(?:\?\?)?=(?!=)|\b(?:ref|out) {name}\b|\) = ", body):
                    yield Hit(each, source.field(each, "name"))


def long_for_each(source: Source, node: Node) -> Found:
    """Finds `ForEach` on a container with a lambda of several statements."""
    function = node.child_by_field_name("function")
    if not function or not source.data.endswith(b".ForEach", 0, function.end_byte):
        return None
    arguments = children(node.child_by_field_name("arguments"))
    value = arguments[0].children[-1] if len(arguments) == 1 else None
    body = value.children[-1] if value and value.type == "lambda_expression" else None
    return bool(body and body.type == "block" and len(children(body)) > 1) and Hit(function.end_byte - len("ForEach"))


def tuple_result(source: Source) -> Iterator[Hit]:
    """Finds a method that returns a `Tuple<>`."""
    for member, _ in _parameters(source):
        if re.search(r"\bTuple<", source.field(member.node, "returns")):
            yield Hit(member.names[0], source.text(member.names[0]))


def initializer_with_arguments(source: Source, node: Node) -> Found:
    """Finds an object that is set up by both a constructor's arguments and an initializer."""
    first = children(child(node, "initializer_expression"))[:1]
    target = first[0].child_by_field_name("left") if first and first[0].type == "assignment_expression" else None
    return bool(target and target.type == "identifier" and children(child(node, "argument_list")))


def direct_delegate_call(source: Source) -> Iterator[Hit]:
    """Finds an event or a field of a delegate type that is called as if it were a method, for no result."""
    declared = {source.field(each, "name") for each in source.nodes("delegate_declaration")} | {
        "Action",
        "EventHandler",
    }
    names = {
        (each.owner.id, source.text(name))
        for each in tree.members(source)
        if each.kind in tree.EVENTS
        or (
            each.kind in (tree.FIELD, tree.PROPERTY)
            and re.split("[<?]", tree.type_of(source, each.node).removeprefix("System."))[0] in declared
        )
        for name in each.names
    }
    words = {name for _, name in names}
    for statement in source.nodes("expression_statement") if names else ():
        call = statement.children[0]
        name = source.field(call, "function").removeprefix("this.") if call.type == "invocation_expression" else ""
        if name in words and (owner := enclosing(statement, *tree.CLASSES)) and (owner.id, name) in names:
            yield Hit(call, name)


@per_file
def _lists(source: Source) -> set[str]:
    """Returns the names that the file declares as lists, and as nothing else."""
    text = source.code.decode(errors="replace")
    typed = re.findall(r"\b(\w++)<[^;=(){}\n]{1,80}>\?? (\w+)", text)
    typed += [(kind, name) for name, kind in re.findall(r"\bvar (\w+) = (?:new )?(\w+)", text)]
    return {name for kind, name in typed if kind in ("List", "IList")} - {
        name for kind, name in typed if kind not in ("List", "IList")
    }


def removal_in_loop(source: Source, node: Node) -> Iterator[Hit]:
    """Finds a removal from the list that a `foreach` is going through, with no way out of the loop after it."""
    name = source.field(node, "right")
    found = re.compile(rb"(?<![\w.])%b\.Remove(?:At)?\(" % re.escape(name.encode())).search(
        source.code, *node.byte_range
    )
    if (
        found
        and name in _lists(source)
        and not re.search(rb"\b(?:break|return|goto|throw)\b", source.code[found.end() : node.end_byte])
    ):
        yield Hit(found.start(), name)
