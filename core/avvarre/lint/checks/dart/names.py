"""Names."""

from __future__ import annotations

import re

from avvarre.lint.checks import camel_case
from avvarre.lint.checks.dart import tree
from avvarre.lint.source import Hit, child, children, per_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Found, Source

_ACRONYM = r"(?<![A-Z])(?:HTTPS?|URL|URI|JSON|XML|HTML|API|SQL|UUID|JWT|TCP|UDP|CSV|PDF|CSS|DTO|SDK|OTP|SMS|GPS|FTP)"
_MANY_CONSTANTS = 8


def _bare(name: str) -> str:
    """Drops the mark of privacy. A name with `$` follows some generator's scheme, and is dropped whole."""
    return "" if "$" in name else name.strip("_")


def _is_lower(name: str) -> bool:
    return not _bare(name) or _bare(name).isdigit() or bool(camel_case.is_lower(_bare(name)))


def type_name(source: Source, *, extensions: bool = False) -> Iterator[Hit]:
    """Finds a type, or else an extension, that is not in UpperCamelCase."""
    kept = (each for each in tree.declared(source, "type") if (each.node.type == "extension_declaration") == extensions)
    nodes = [each.name_node for each in kept if not each.is_dictated]
    nodes += [] if extensions else [n for p in source.nodes("type_parameter") if (n := child(p, "type_identifier"))]
    for node in nodes:
        if (name := _bare(source.text(node))) and not camel_case.is_upper(name):
            yield Hit(node, source.text(node))


@per_file
def _local_names(source: Source) -> list[Node]:
    """Returns the names of local variables and functions, and of parameters."""
    functions = [each.named_child(0) for each in source.nodes("lambda_expression")]
    names = [child(each, "identifier") for each in (*source.nodes("formal_parameter"), *functions)]
    names += [name for each in source.nodes("catch_parameters") for name in children(each)]
    variables = [each.name_node for each in tree.local_variables(source) if "const" not in each.modifiers]
    return [*variables, *filter(None, names)]


@per_file
def _other_names(source: Source) -> list[tuple[str, Node]]:
    """Returns the names that are neither types nor constants, and that are the author's to choose."""
    members = tree.declared(source, "function", "getter", "setter", "variable")
    nodes = [each.name_node for each in members if not each.is_dictated and "const" not in each.modifiers]
    for each in tree.declared(source, "constructor", "factory"):
        nodes += [name for name in each.node.children if name.type == "identifier"][1:2]
    return [(source.text(node), node) for node in (*nodes, *_local_names(source))]


@per_file
def _constants(source: Source) -> list[tuple[str, Node]]:
    variables = (*tree.declared(source, "variable"), *tree.local_variables(source))
    nodes = [each.name_node for each in variables if "const" in each.modifiers]
    nodes += [name for each in source.nodes("enum_constant") if (name := each.child_by_field_name("name"))]
    return [(source.text(node), node) for node in nodes]


def identifier(source: Source) -> Iterator[Hit]:
    """Finds a member, a variable or a parameter that is not in lowerCamelCase, once for each name."""
    first = {name: node for name, node in reversed(_other_names(source)) if not _is_lower(name)}
    yield from (Hit(node, name) for name, node in first.items())


def constant(source: Source) -> Found:
    """Finds a constant that is not in lowerCamelCase, unless the file has settled on capitals."""
    wrong = [Hit(node, name) for name, node in _constants(source) if not _is_lower(name)]
    others = [hit for hit in wrong if not hit.detail.isupper()]
    return others if len(wrong) - len(others) >= _MANY_CONSTANTS else wrong


def acronym(source: Source) -> Iterator[Hit]:
    """Finds a well-known acronym in capitals, once for each name."""
    types = [(each.name, each.name_node) for each in tree.declared(source, "type") if not each.is_dictated]
    others = [each for each in (*_other_names(source), *_constants(source)) if _is_lower(each[0])]
    search = re.compile(rf"{_ACRONYM}(?=s?(?:$|\d|[A-Z][a-z]))").search
    first = {name: node for name, node in reversed(types + others) if not name.islower() and search(name)}
    yield from (Hit(node, name) for name, node in first.items())


def not_private(source: Source) -> Iterator[Hit]:
    """Finds a leading underscore where privacy has no meaning."""
    for node in (*_local_names(source), *_prefixes(source)):
        if source.data[node.start_byte] == ord("_") and re.match(r"_+[A-Za-z]", source.text(node)):
            yield Hit(node, source.text(node))


def prefix_letter(source: Source) -> Iterator[Hit]:
    """Finds a `k` before a constant's name, or an `m` before a field's."""
    fields = [(each.name, each.name_node) for each in tree.declared(source, "variable") if not each.is_dictated]
    for name, node in (*_constants(source), *fields):
        if re.match(r"_?(?:k(?!Means|Nearest|Value|Factor)|m(?!Dns|Tls))[A-Z][a-z]{2}", name):
            yield Hit(node, name)


def _prefixes(source: Source) -> list[Node]:
    return [name for each in source.nodes("import_specification") if (name := child(each, "identifier"))]


def import_prefix(source: Source) -> Found:
    """Finds an import's prefix with a capital."""
    return [Hit(each, source.text(each)) for each in _prefixes(source) if re.search("[A-Z]", source.text(each))]


def starts_with_get(source: Source) -> Iterator[Hit]:
    """Finds a function named `getSomething`, unless it may override one or wraps a "get"."""
    for each in tree.declared(source, "function"):
        if (
            re.match(r"_?get(?!Or[A-Z]|And[A-Z])[A-Z]", each.name)
            and not each.is_dictated
            and not tree.may_override(source, each)
            and not re.search(rf"\.{re.escape(each.name)}\b|\.get[(<]", tree.body_text(source, each))
        ):
            yield Hit(each.name_node, each.name)


def unused_callback_parameter(source: Source, node: Node) -> Found:
    """Finds a result that the callback of `then` names and never uses."""
    if not source.data.endswith(b".then(", 0, node.start_byte):
        return None
    name = next((child(each, "identifier") for each in tree.parameters(node)), None)
    text = source.text(name)
    is_unused = text.strip("_") and len(re.findall(rf"\b{re.escape(text)}\b", source.text(node))) == 1
    return bool(is_unused) and "$" not in text and Hit(name or node, text)
