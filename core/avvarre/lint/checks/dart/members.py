"""Classes, their members and their constructors."""

from __future__ import annotations

import re

from avvarre.lint.checks.dart import tree
from avvarre.lint.source import Edit, Hit, child, children

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Source


def _fields(members: list[tree.Declaration]) -> dict[str, tree.Declaration]:
    return {each.name: each for each in members if each.kind == "variable" and "static" not in each.modifiers}


def _constructors(members: list[tree.Declaration]) -> list[tree.Declaration]:
    return [each for each in members if each.kind == "constructor"]


def _is_mutable(field: tree.Declaration) -> bool:
    return field.modifiers.isdisjoint(("final", "const"))


def _forwarded(source: Source, members: list[tree.Declaration]) -> Iterator[tuple[tree.Declaration, tree.Declaration]]:
    """Yields each getter that only returns the private field of its name, with that field."""
    fields = _fields(members)
    for each in members:
        field = fields.get(f"_{each.name}") if each.kind == "getter" and not each.annotations else None
        if (
            field
            and field.type == each.type
            and not field.annotations
            and tree.body_text(source, each) in (f"=> {field.name};", f"{{ return {field.name}; }}")
        ):
            yield each, field


def wrapped_field(source: Source) -> Iterator[Hit]:
    """Finds a getter and a setter that only pass a field through."""
    for _, members in tree.classes(source):
        setters = {each.name: each for each in members if each.kind == "setter" and not each.annotations}
        for getter, field in _forwarded(source, members):
            setter = setters.get(getter.name)
            for parameter in tree.parameters(setter.node) if setter else ():
                assignment = f"{field.name} = {source.text(child(parameter, 'identifier'))};"
                is_plain = setter and tree.body_text(source, setter) in (f"=> {assignment}", f"{{ {assignment} }}")
                if is_plain and tree.parameter_type(source, parameter) in ("", field.type):
                    yield Hit(getter.name_node, getter.name)


def read_only_by_getter(source: Source) -> Iterator[Hit]:
    """Finds a getter for a private field that is never assigned after its declaration."""
    for _, members in tree.classes(source) if tree.is_whole_library(source) else ():
        for getter, field in _forwarded(source, members):
            if tree.value(source, field) and len(tree.assignments(source).get(field.name, ())) == 1:
                yield Hit(getter.name_node, getter.name)


def could_be_final(source: Source) -> Iterator[Hit]:
    """Finds a private variable with a value that nothing assigns."""
    for each in tree.declared(source, "variable") if tree.is_whole_library(source) else ():
        if (
            not each.is_public
            and _is_mutable(each)
            and not each.annotations
            and tree.value(source, each)
            and len(tree.assignments(source).get(each.name, ())) == 1
        ):
            yield Hit(each.name_node, each.name)


def _initialisers(source: Source, constructor: tree.Declaration) -> list[tuple[str, str, Node]]:
    """Returns the field, the value and the node of each entry of an initialiser list."""
    listed = child(constructor.node.parent, "initializers")
    nodes = source.within(listed, "field_initializer") if listed else []
    parts = ((source.text(node).partition("="), node) for node in nodes)
    return [(field.strip().removeprefix("this."), value.strip(), node) for (field, _, value), node in parts]


def constant_initialiser(source: Source) -> Iterator[Hit]:
    """Finds a field that every constructor sets to the same literal."""
    for owner, members in tree.classes(source):
        constructors = _constructors(members) if owner.node.type == "class_definition" else []
        lists = [_initialisers(source, each) for each in constructors]
        for field, value, node in lists[0] if lists else ():
            is_fixed = re.fullmatch(r"-?[\d.]+|true|false|'[^$']*'|(?:<[^>]*>)?(?:\[\]|\{\})|DateTime\.now\(\)", value)
            if is_fixed and all((field, value) in [entry[:2] for entry in each] for each in lists):
                yield Hit(node, field)


def _leading_assignments(source: Source, constructor: tree.Declaration) -> Iterator[tuple[str, str, Node]]:
    """Yields the field, the value and the node of the assignments with which a constructor's body starts."""
    for statement in children(child(constructor.body, "block")):
        found = re.fullmatch(r"(?:this\.)?(\w+) = ([^;]*);", source.text(statement))
        if not found:
            return
        yield found[1], found[2], statement


def _plain_parameters(source: Source, constructor: tree.Declaration) -> dict[str, str]:
    names = ((child(each, "identifier"), each) for each in tree.parameters(constructor.node))
    return {source.text(name): tree.parameter_type(source, each) for name, each in names if name}


def initialising_formal(source: Source) -> Iterator[Hit]:
    """Finds a parameter that is only copied to the field of its name and type."""
    for _, members in tree.classes(source):
        fields = _fields(members)
        for each in _constructors(members):
            given = _plain_parameters(source, each)
            for name, value, node in (
                (*_initialisers(source, each), *_leading_assignments(source, each)) if given else ()
            ):
                if name == value and name in fields and given.get(name) in ("", fields[name].type):
                    yield Hit(node, name)


def late_for_constructor(source: Source) -> Iterator[Hit]:
    """Finds a `late` field that the only constructor computes from its parameters alone."""
    for _, members in tree.classes(source):
        fields, constructors = _fields(members), _constructors(members)
        given = _plain_parameters(source, constructors[0]) if len(constructors) == 1 else {}
        for name, value, node in _leading_assignments(source, constructors[0]) if given else ():
            words = set(re.findall(r"(?<![\w.])[a-z_]\w*\b(?!:)", value))
            if (
                name in fields
                and "late" in fields[name].modifiers
                and name != value
                and words
                and words <= given.keys()
            ):
                yield Hit(node, name)


def late_with_flag(source: Source) -> Iterator[Hit]:
    """Finds a boolean that is named for whether a `late` field has been set."""
    for _, members in tree.classes(source):
        fields = _fields(members)
        late = {name.lstrip("_").lower() for name, each in fields.items() if "late" in each.modifiers}
        for name, each in fields.items() if late else ():
            found = re.fullmatch(r"_?(?:is)?(\w+?)(?:Is)?Initiali[sz]ed", name)
            if found and found[1].lower() in late and tree.value(source, each) == "false":
                yield Hit(each.name_node, name)


def empty_body(source: Source) -> Iterator[Hit]:
    """Finds a constructor whose body is `{}`."""
    for each in tree.declared(source, "constructor"):
        if each.body and re.fullmatch(r"\{\s*\}", source.text(each.body)):
            start = each.body.start_byte
            is_spaced = re.fullmatch(rb"\S ", source.data[start - 2 : start])
            yield Hit(each.body, edits=[Edit(start - bool(is_spaced), each.body.end_byte, ";")])


def one_member(source: Source) -> Iterator[Hit]:
    """Finds an abstract class with one method whose name says nothing."""
    for owner, members in tree.classes(source):
        if (
            len(members) == 1
            and "abstract" in owner.modifiers
            and not tree.inherits(owner.node)
            and members[0].name in ("call", "invoke", "run", "execute", "apply", "test")
            and not members[0].body
        ):
            yield Hit(owner.name_node, owner.name)


def only_static(source: Source) -> Iterator[Hit]:
    """Finds a class that is only a namespace for functions. One that groups constants is allowed."""
    for owner, members in tree.classes(source):
        if owner.type == "class" and not tree.inherits(owner.node) and not owner.annotations and members:
            is_static = all("static" in each.modifiers for each in members)
            if is_static and sum(each.kind == "function" for each in members) * 2 > len(members):
                yield Hit(owner.name_node, owner.name)


def setter_in_disguise(source: Source) -> Iterator[Hit]:
    """Finds a method `setX` that only assigns its one parameter to a field that can be read."""
    for owner, members in tree.classes(source):
        readable = {each.name for each in members if each.kind in ("getter", "variable")}
        for each in members:
            if each.kind == "function" and each.type == "void" and re.match(r"set[A-Z]", each.name):
                names = [source.text(child(node, "identifier")) for node in tree.parameters(each.node)]
                found = re.fullmatch(r"(?:=>|\{) (?:this\.)?_?(\w+) = (\w+);(?: \})?", tree.body_text(source, each))
                is_own = not each.annotations and owner.node.type == "class_definition"
                if found and names == [found[2]] and found[1] in readable and is_own:
                    yield Hit(each.name_node, each.name)


def setter_alone(source: Source) -> Iterator[Hit]:
    """Finds a setter with no getter, where none can be inherited."""
    readable = {(each.owner, each.name) for each in tree.declared(source, "getter", "variable")}
    for each in tree.declared(source, "setter"):
        is_own = not each.is_dictated and not tree.inherits(each.owner)
        if is_own and (each.owner, each.name) not in readable:
            yield Hit(each.name_node, each.name)


def public_late_final(source: Source) -> Iterator[Hit]:
    """Finds a public `late final` field with no value, in a public class."""
    for owner, members in tree.classes(source):
        for each in _fields(members).values() if owner.is_public else ():
            if (
                each.is_public
                and {"late", "final"} <= each.modifiers
                and not each.annotations
                and not tree.value(source, each)
            ):
                yield Hit(each.name_node, each.name)


def returns_this(source: Source) -> Iterator[Hit]:
    """Finds a method that does something and then always returns `this`."""
    for owner, members in tree.classes(source):
        for each in members if owner.node.type == "class_definition" else ():
            if each.kind == "function" and not each.is_dictated and each.type.partition("<")[0] == owner.name:
                text = tree.body_text(source, each)
                if text.endswith(("; return this; }", "} return this; }")) and text.count("return ") == 1:
                    yield Hit(each.name_node, each.name)


def _equalities(source: Source) -> Iterator[tuple[tree.Declaration, list[tree.Declaration]]]:
    for _, members in tree.classes(source):
        yield from ((each, members) for each in members if each.name == "==" and each.body)


def without_hash_code(source: Source) -> Iterator[Hit]:
    """Finds `==` in a class that has no `hashCode`."""
    for operator, members in _equalities(source):
        if not any(each.name == "hashCode" for each in members):
            yield Hit(operator.name_node)


def mutable_equality(source: Source) -> Iterator[Hit]:
    """Finds `==` that compares a field which can change."""
    for operator, members in _equalities(source):
        compared = set(re.findall(r"\.(\w+)", tree.body_text(source, operator)))
        names = [name for name, each in _fields(members).items() if _is_mutable(each) and name in compared]
        yield from (Hit(operator.name_node, name) for name in names[:1])
