"""Names of declarations and of files."""

from __future__ import annotations

import re

from avvarre.lint.checks import camel_case
from avvarre.lint.checks.csharp import tree
from avvarre.lint.source import Hit, child, per_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Found, Source

_STORED = frozenset("[Serializable [StructLayout [DataContract [ComImport [FirestoreData".split())
_UNITY = frozenset(("MonoBehaviour", "ScriptableObject", "NetworkBehaviour", "EditorWindow"))
_HARMLESS = frozenset("[ThreadStatic [Obsolete [NonSerialized [SuppressMessage".split())
_TEST = r"\[\w*(?:Test|Fact|Theory|Benchmark|Given|When|Then)"
_SUFFIXES = r"(?:Exception|Attribute|EventArgs)$"


def _word(source: Source, name: Node | None) -> str:
    """Returns a name without its `@`, or nothing if it is in a script that may have no capitals."""
    word = source.text(name).removeprefix("@")
    return word if word.isascii() else ""


def _not_pascal(source: Source, names: Iterable[Node | None]) -> Iterator[Hit]:
    for name in names:
        word = _word(source, name)
        if name and word and not camel_case.is_upper(re.sub("^(?:i|mac|tv)OS", "Os", word)):
            yield Hit(name, word)


@per_file
def _free(source: Source) -> list[tree.Member]:
    """Returns the members whose names no base class, native library or serializer dictates."""
    found = []
    for listed in filter(None, tree.bodies(source)):
        owner = listed[0].owner
        is_stored, is_unity = tree.marks(source, owner) & _STORED, _UNITY.intersection(tree.bases(source, owner))
        for member in listed:
            is_marked = any(each[0] == "[" for each in member.marks - _HARMLESS)
            is_saved = (is_stored or is_unity) and member.access == "public" and not member.marks & {"const", "static"}
            is_data = member.kind in (tree.FIELD, tree.PROPERTY) and (is_marked or is_saved)
            if not (is_data or tree.is_inherited(member) or "[UnmanagedCallersOnly" in member.marks):
                found.append(member)
    return found


def pascal(source: Source, node: Node) -> Iterator[Hit]:
    """Finds a type or an enum's value that is not in Pascal case."""
    name = node.child_by_field_name("name")
    for hit in _not_pascal(source, [name]):
        own = tree.marks(source, node)
        if not ("[StructLayout" in own or (hit.detail[0].isupper() and (source.is_test or "partial" in own))):
            yield hit


def method(source: Source) -> Iterator[Hit]:
    """Finds a method that is not in Pascal case. Tests and the handlers that a designer names have underscores."""
    for member in (each for each in _free(source) if each.kind == tree.METHOD):
        for hit in _not_pascal(source, member.names):
            is_test = source.is_test or any(re.match(_TEST, each) for each in member.marks)
            is_handler = re.search(r"EventArgs\b|\bsender\b", source.field(member.node, "parameters"))
            if not ("_" in hit.detail and (is_test or is_handler or hit.detail.startswith("Application_"))):
                yield hit


def public_member(source: Source) -> Iterator[Hit]:
    """Finds a public field, property or event that is not in Pascal case."""
    kinds = (tree.FIELD, tree.PROPERTY, *tree.EVENTS)
    chosen = (each for each in _free(source) if each.kind in kinds and each.access == "public")
    return _not_pascal(source, (name for each in chosen for name in each.names))


def private_member(source: Source) -> list[Hit]:
    """Finds a field or a property that is not public and not `_camelCase`. A file with many is told once.

    Microsoft wants Pascal case of properties and protected fields, so those may have either.
    """
    hits = []
    for member in _free(source):
        if member.kind in (tree.FIELD, tree.PROPERTY) and member.access != "public":
            has_choice = member.kind == tree.PROPERTY or "protected" in member.access
            for name in member.names:
                word = _word(source, name)
                is_right = word[:1] == "_" and camel_case.is_lower(word[1:])
                if word and not is_right and not (has_choice and camel_case.is_upper(word)):
                    hits.append(Hit(name, f"`{word}`"))
    return [hits[0].replace(detail=f"{hits[0].detail} and {len(hits) - 1} more")] if len(hits) > 3 else hits


@per_file
def _variables(source: Source) -> list[Node]:
    """Returns the names of locals and parameters. A record's parameters are its properties."""
    fields = {name.id for each in tree.members(source) for name in each.names}
    lists = [child(each, "parameter_list") for each in source.nodes("record_declaration")]
    lists += [each.node.child_by_field_name("parameters") for each in tree.members(source) if tree.is_inherited(each)]
    given = {each.id for listed in lists if listed for each in listed.named_children}
    kinds = ("variable_declarator", "parameter", "declaration_expression", "declaration_pattern", "catch_declaration")
    names = [each.child_by_field_name("name") for each in source.nodes(*kinds) if each.id not in given]
    names += [each.child_by_field_name("left") for each in source.nodes("foreach_statement")]
    found = [each for each in names if each and each.type == "identifier" and each.id not in fields]
    return found + source.nodes("implicit_parameter")


def variable(source: Source) -> Iterator[Hit]:
    """Finds a local or a parameter that is not in camel case. Underscores alone discard a value."""
    for name in _variables(source):
        word = _word(source, name)
        if word.strip("_0123456789") and not camel_case.is_lower(word):
            yield Hit(name, word)


def acronym(source: Source) -> Iterator[Hit]:
    """Finds three or more capitals that are one word. Microsoft allows two, and Unity calls `OnGUI` by name."""
    names = [
        name
        for each in _free(source)
        if each.kind in (tree.METHOD, tree.FIELD, tree.PROPERTY, *tree.EVENTS)
        for name in each.names
        if each.kind != tree.FIELD or each.access == "public" or source.data[name.start_byte] == ord("_")
    ]
    types = source.nodes(*tree.TYPES, "enum_member_declaration")
    names += [name for each in types if (name := each.child_by_field_name("name"))]
    variables = [each for each in _variables(source) if source.data[each.start_byte : each.start_byte + 1].islower()]
    for name in (*names, *variables):
        word = _word(source, name)
        if re.search("[A-Z]{3}", word) and "_" not in word[1:] and not re.fullmatch(r"On\w*GUI", word):
            is_interface = name.parent and name.parent.type == "interface_declaration" and word[0] == "I"
            head, rest = (word[0], word[1:]) if is_interface else ("", word)
            better = head + re.sub(r"[A-Z]{3,}(?![a-z])", lambda found: found[0].capitalize(), rest)
            if better != word:
                yield Hit(name, word)


def namespace(source: Source, node: Node) -> Found:
    """Finds a part of a namespace that is not in Pascal case. A brand such as `iOS` keeps its spelling."""
    parts = source.field(node, "name").split(".")
    wrong = next((each for each in parts if re.fullmatch(r"[a-z][a-z0-9]*|\w*[A-Za-z]_\w+", each)), "")
    return bool(wrong) and Hit(node, wrong)


def suffix(source: Source, node: Node) -> Found:
    """Finds an exception, an attribute or an event's arguments whose name does not end so."""
    name, base = node.child_by_field_name("name"), "".join(tree.bases(source, node)[:1])
    found = None if re.match("I[A-Z][a-z]", base) else re.search(_SUFFIXES, base)
    if not (name and found) or (found[0] == "Attribute" and base != "Attribute"):
        return None
    return not source.text(name).removesuffix("Base").endswith(found[0]) and Hit(name, found[0])


def event_tense(source: Source) -> Iterator[Hit]:
    """Finds an event with `Before` or `After` in its name."""
    for name in (name for each in _free(source) if each.kind in tree.EVENTS for name in each.names):
        if re.search(r"^(?:On)?(?:Before|After)[A-Z]|(?:Before|After)$", source.text(name)):
            yield Hit(name, source.text(name))


@per_file
def _top_types(source: Source) -> list[Node]:
    nested = {each.node.id for each in tree.members(source)}
    return [each for each in source.nodes(*tree.TYPES) if each.id not in nested]


def file_case(source: Source) -> Found:
    """Finds a file's name that is not in Pascal case. A migration starts with its date, and a view names its code."""
    stem = source.name.partition(".")[0]
    is_dictated = stem == "unknown" or source.name.endswith((".cshtml.cs", ".aspx.cs", ".razor.cs"))
    return (
        not is_dictated
        and bool(re.match(r"(?!iOS|macOS|tvOS)[a-z]|[A-Z]\w*[- ]|[A-Z]\w*_[a-z]", stem))
        and Hit(0, source.name)
    )


def file_name(source: Source) -> Found:
    """Finds a file that is not named after its only type."""
    types, stem = _top_types(source), re.sub(r"[\W_]", "", source.name.removesuffix(".cs")).lower()
    if len(types) != 1 or stem in ("unknown", "program") or source.name.count(".") > 1 or source.errors:
        return None
    name = types[0].child_by_field_name("name")
    is_named = source.text(name).replace("_", "").lower() in stem
    is_one_of_several = "partial" in tree.marks(source, types[0]) or source.nodes("global_statement")
    return bool(name and not is_named and not is_one_of_several) and Hit(name or 0, source.text(name))


def second_class(source: Source) -> Iterator[Hit]:
    """Finds the second large public class of a file, unless the two share a name."""
    large = {
        source.field(each, "name"): each
        for each in _top_types(source)
        if each.type == "class_declaration"
        and each.end_point[0] - each.start_point[0] >= 50
        and "public" in tree.marks(source, each)
    }
    for name, node in list(large.items())[1:2]:
        yield Hit(node.child_by_field_name("name") or node, name)
