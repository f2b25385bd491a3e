"""Declarations, of which the grammar makes runs of siblings and no nodes."""

from __future__ import annotations

import re

from avvarre.lint.source import child, children, per_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Source

TYPES = (
    "class_definition",
    "enum_declaration",
    "mixin_declaration",
    "extension_declaration",
    "extension_type_declaration",
    "type_alias",
)
_KINDS = {
    "function_signature": "function",
    "getter_signature": "getter",
    "setter_signature": "setter",
    "operator_signature": "operator",
    "constructor_signature": "constructor",
    "constant_constructor_signature": "constructor",
    "factory_constructor_signature": "factory",
    "redirecting_factory_constructor_signature": "factory",
    "initialized_identifier_list": "variable",
    "static_final_declaration_list": "variable",
    "identifier_list": "variable",
    **dict.fromkeys(TYPES, "type"),
}
_ENDS = ("ERROR", "script_tag", "enum_constant", ",", "declaration", "method_signature")
_MODIFIERS = frozenset("static final const late var external abstract covariant required get set operator".split())


class Declaration:
    """A declaration outside any function, or a local variable. `start` is after its annotations, `first` before."""

    __slots__ = "annotations body first kind modifiers name name_node node owner start type".split()

    def __init__(self, source: Source, kind: str, node: Node, name: Node, start: int, owner: Node | None) -> None:
        self.kind, self.node, self.name_node, self.owner = kind, node, name, owner
        self.start = self.first = start
        self.name = source.text(name)
        self.modifiers, self.type = split_head(source.code[start : name.start_byte].decode(errors="replace"))
        self.annotations = ""
        self.body: Node | None = None

    @property
    def is_public(self) -> bool:
        """Whether its own name is public."""
        return not self.name.startswith("_")

    @property
    def is_dictated(self) -> bool:
        """Whether a supertype or foreign code decides its name and its signature."""
        return "@override" in self.annotations or "@JS" in self.annotations or "external" in self.modifiers


def split_head(head: str) -> tuple[frozenset[str], str]:
    """Returns the modifiers and the type in what stands before a name."""
    words = (re.sub(r"@[\w.]+(?:\(.*\))?", "", head) if "@" in head else head).split()
    return _MODIFIERS.intersection(words), " ".join(each for each in words if each not in _MODIFIERS)


def _name_of(node: Node) -> Node | None:
    if node.type == "type_alias":
        end = child(node, "=", "formal_parameter_list", "type_parameters")
        names = [n for n in node.children if n.type == "type_identifier" and end and n.start_byte < end.start_byte]
        return names[-1] if names else None
    if node.type == "operator_signature":
        listed = child(node, "formal_parameter_list")
        return listed and listed.prev_sibling
    return node if node.type == "identifier" else child(node, "identifier")


def _read(source: Source, container: Node, owner: Node | None) -> Iterator[Declaration]:
    start = -1
    marks: list[Node] = []
    nodes = [each for each in container.children if "comment" not in each.type]
    for at, outer in enumerate(nodes):
        if outer.type == "annotation":
            marks.append(outer)
            continue
        start = outer.start_byte if start < 0 else start
        node = child(outer, *_KINDS) if outer.type in ("declaration", "method_signature") else outer
        kind = _KINDS.get(node.type, "") if node else ""
        if node and kind == "type":
            marks += [each for each in node.children if each.type == "annotation"]
            start = next(n for n in node.children if n.type != "annotation" and "comment" not in n.type).start_byte
        for each in (children(node) if kind == "variable" else [node]) if node and kind else ():
            if name := _name_of(each):
                found = Declaration(source, kind, each, name, start, owner)
                if kind == "variable" and node:
                    found.modifiers, found.type = split_head(code(source, start, node.start_byte))
                found.annotations = " ".join(source.text(mark)[:40] for mark in marks)
                found.first = marks[0].start_byte if marks else start
                found.body = next((n for n in nodes[at + 1 : at + 2] if n.type == "function_body"), None)
                yield found
        if kind or source.data[outer.end_byte - 1 : outer.end_byte] in b";{}" or outer.type in _ENDS:
            start, marks = -1, []


@per_file
def declarations(source: Source) -> list[Declaration]:
    """Returns what the top level and the types declare."""
    top = list(_read(source, source.tree.root_node, None)) if source.tree else []
    bodies = ((child(each.node, "class_body", "enum_body", "extension_body"), each.node) for each in top)
    return top + [member for body, owner in bodies if body for member in _read(source, body, owner)]


@per_file
def _by_kind(source: Source) -> dict[str, list[Declaration]]:
    groups: dict[str, list[Declaration]] = {}
    for each in declarations(source):
        groups.setdefault(each.kind, []).append(each)
    return groups


@per_file
def by_name(source: Source) -> dict[str, list[Declaration]]:
    """Groups the declarations by name."""
    groups: dict[str, list[Declaration]] = {}
    for each in declarations(source):
        groups.setdefault(each.name, []).append(each)
    return groups


def declared(source: Source, *kinds: str) -> list[Declaration]:
    """Returns the declarations of some kinds."""
    return [each for kind in kinds for each in _by_kind(source).get(kind, ())]


@per_file
def classes(source: Source) -> list[tuple[Declaration, list[Declaration]]]:
    """Returns each type with its members."""
    members: dict[int, list[Declaration]] = {}
    for each in declarations(source):
        members.setdefault(each.owner.id if each.owner else 0, []).append(each)
    return [(each, members.get(each.node.id, [])) for each in declared(source, "type")]


def inherits(node: Node | None) -> bool:
    """Says whether a type has a supertype, whose members it may override without saying so."""
    return bool(node and (child(node, "superclass", "interfaces", "mixins") or node.type == "mixin_declaration"))


def may_override(source: Source, member: Declaration) -> bool:
    """Says whether a member may take its name and types from another. A type that marks one override marks all."""
    is_unmarked = member.is_public and "static" not in member.modifiers and member.owner in _unmarked(source)
    return member.is_dictated or is_unmarked or member.name == "toString"


@per_file
def _unmarked(source: Source) -> set[Node]:
    heirs = ((owner.node, members) for owner, members in classes(source) if inherits(owner.node))
    return {node for node, members in heirs if not any("@override" in each.annotations for each in members)}


@per_file
def local_variables(source: Source) -> list[Declaration]:
    """Returns the first variable of each local declaration, and those of `for`-`in` loops."""
    nodes = source.nodes("initialized_variable_definition", "for_loop_parts")
    names = ((node, node.child_by_field_name("name")) for node in nodes)
    return [Declaration(source, "local", node, name, node.start_byte, None) for node, name in names if name]


def code(source: Source, start: int, end: int) -> str:
    """Returns the text between two offsets, with comments and strings blanked."""
    return source.code[start:end].decode(errors="replace")


def value(source: Source, variable: Declaration) -> str:
    """Returns what a variable is initialised with, with strings blanked."""
    rest = code(source, variable.name_node.end_byte, variable.node.end_byte).lstrip()
    return rest[1:].strip() if rest.startswith("=") else ""


def parameters(signature: Node, *, optional: bool = True) -> list[Node]:
    """Returns the parameters of a signature or a function literal."""
    listed = child(signature, "formal_parameter_list")
    nodes = children(listed) + (children(child(listed, "optional_formal_parameters")) if optional else [])
    return [each for each in nodes if each.type == "formal_parameter"]


def parameter_type(source: Source, parameter: Node) -> str:
    """Returns a parameter's type as it is written."""
    inner = child(parameter, "constructor_param", "super_formal_parameter")
    name = child(inner, "this", "super") if inner else child(parameter, "identifier")
    return split_head(code(source, parameter.start_byte, name.start_byte))[1] if name else ""


def body_text(source: Source, member: Declaration) -> str:
    """Returns a body's code on one line."""
    return " ".join(code(source, member.body.start_byte, member.body.end_byte).split()) if member.body else ""


def is_whole_library(source: Source) -> bool:
    """Says whether all the code that can see the file's private names is in it."""
    return not source.nodes("part_directive", "part_of_directive")


@per_file
def assignments(source: Source) -> dict[str, list[int]]:
    """Maps each private name to where it may be assigned, its declaration and initialising formals included."""
    found: dict[str, list[int]] = {}
    pattern = rb"(?:\+\+|--)(?:\w+\.)*(_\w+)|\b(_\w+)\s*(?:(?:[-+*/%&|^]|~/|\?\?|<<|>>>?)?=(?![=>])|\+\+|--)"
    for each in re.finditer(pattern, source.data):
        found.setdefault((each[1] or each[2]).decode(), []).append(each.start())
    for node in source.nodes("pattern_assignment", "constructor_param"):
        for name in re.findall(r"\b_\w+", source.text(node)):
            found.setdefault(name, []).append(node.start_byte)
    return found
