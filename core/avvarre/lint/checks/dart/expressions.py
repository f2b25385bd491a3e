"""Expressions, functions and error handling."""

from __future__ import annotations

import bisect
import itertools
import re

from avvarre.lint.checks.dart import tree
from avvarre.lint.source import Edit, Hit, child, children, enclosing, per_file, replace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from avvarre.lint.source import Found, Source

_CONSTANT_FORMS = ("const_object_expression", "list_literal", "set_or_map_literal", "record_literal")
_SCOPES = ("function_body", "function_expression_body", "class_body")
_ERRORS = (
    r"(?:Argument|Assertion|State|Range|Index|Type|Unsupported|Unimplemented|NoSuchMethod|ConcurrentModification)?Error"
)


def pattern(source: Source, *, matches: str, mended: str | None = None) -> Iterator[Hit]:
    """Finds a pattern in the code, across lines. `mended` may refer to its groups."""
    for found in re.finditer(matches.encode(), source.code):
        is_plain = source.data[found.start() : found.end()] == found[0]
        text = found.expand(mended.encode()).decode() if mended is not None and is_plain else None
        edits = [] if text is None else [Edit(found.start(), found.end(), text)]
        yield Hit(found.start(), found[0].decode(errors="replace"), edits)


def compared_with_boolean(source: Source, node: Node) -> Found:
    """Finds `== true` and its like on a variable that the file declares as a boolean."""
    found = node.end_byte - node.start_byte < 100 and re.fullmatch(r"(\w+) [=!]= (?:true|false)", source.text(node))
    return bool(found and found[1] in _booleans(source))


@per_file
def _booleans(source: Source) -> set[str]:
    """Returns the names that are declared as booleans and never as something that could hold other values."""
    names = re.findall(rb"\bbool\?? (?:get )?(\w+)|\b(?:var|final) (\w+) = (?:true|false);", source.code)
    loose = re.findall(rb"\b(?:dynamic|Object\??) (\w+)", source.code)
    return {(typed or inferred).decode() for typed, inferred in names} - {each.decode() for each in loose}


def _operands(node: Node) -> list[list[Node]]:
    """Returns the operands of a sum, each a run of siblings, or none if there is a subtraction."""
    runs: list[list[Node]] = [[]]
    for each in children(node):
        if each.type != "additive_operator":
            runs[-1].append(each)
        elif each.text == b"+":
            runs.append([])
        else:
            return []
    return runs


def _is_string(run: list[Node]) -> bool:
    return len(run) == 1 and run[0].type == "string_literal"


def added_literals(source: Source, node: Node) -> Found:
    """Finds two string literals joined by `+`."""
    for first, second in itertools.pairwise(_operands(node)):
        if _is_string(first) and _is_string(second):
            gap = source.data[first[0].end_byte : second[0].start_byte]
            edit = Edit(first[0].end_byte, second[0].start_byte, gap.decode().partition("+")[2] or " ")
            return Hit(first[0], edits=[edit] if gap.strip() == b"+" else [])
    return None


def added_values(source: Source, node: Node) -> Found:
    """Finds a string literal and a value joined by `+`. A raw string cannot interpolate."""
    runs = _operands(node)
    strings = [source.text(run[0]) for run in runs if _is_string(run)]
    values = [run for run in runs if run and not _is_string(run) and run[0].type != "additive_expression"]
    return bool(strings and values) and not any(each.startswith("r") for each in strings)


def needless_braces(source: Source, node: Node) -> Found:
    """Finds braces around a plain name in a string."""
    found = re.fullmatch(r"\$\{([A-Za-z_]\w*)\}", source.text(node), re.ASCII)
    if not found or re.match(rb"\w", source.data[node.end_byte : node.end_byte + 1]):
        return None
    return found[1] not in ("true", "false", "null") and Hit(node, found[1], replace(node, f"${found[1]}"))


def length_for_emptiness(source: Source) -> Iterator[Hit]:
    """Finds a length compared with zero, and a negated `isEmpty`."""
    if any(each.name == "length" for each in tree.declared(source, "variable", "getter")):
        return
    for found in re.finditer(rb"\.length (== 0|<= 0|< 1|!= 0|> 0|>= 1)(?![\w.]| [-+*/])", source.code):
        before = source.code[max(found.start() - 200, 0) : found.start()]
        start = re.search(rb"(?:[(=,?:>]|&&|\|\||return)\s*[\w.!]+(?:\[\w+\]|\([\w.]*\)|[\w.!]){0,40}\Z", before)
        if start:
            getter = "isEmpty" if found[1] in (b"== 0", b"<= 0", b"< 1") else "isNotEmpty"
            yield Hit(found.start(), getter, [Edit(found.start(), found.end(), f".{getter}")])
    for found in re.finditer(rb"!(?<![\w)\]]!)([\w.]+)\.is(Not)?Empty\b(?!\.)", source.code):
        getter = "isEmpty" if found[2] else "isNotEmpty"
        yield Hit(found.start(), getter, [Edit(found.start(), found.end(), f"{found[1].decode()}.{getter}")])


def for_each(source: Source, node: Node) -> Found:
    """Finds a function literal of one parameter given to `forEach`, where a loop would do the same."""
    if not source.data.endswith(b".forEach(", 0, node.start_byte) or len(tree.parameters(node)) != 1:
        return None
    statement = enclosing(node, "expression_statement", *_SCOPES)
    if not statement or statement.type != "expression_statement":
        return None
    return not re.search(r"\?\.|\.\.|^await |[Ss]tream|=[^>]", tree.code(source, statement.start_byte, node.start_byte))


def function_in_variable(source: Source) -> Iterator[Hit]:
    """Finds a function literal bound to a local variable that has no type and is not assigned again."""
    for each in tree.local_variables(source):
        literal = each.node.child_by_field_name("value")
        if (
            literal
            and literal.type == "function_expression"
            and not each.type
            and literal.end_byte == each.node.end_byte
        ):
            scope = enclosing(each.node, "block")
            if len(re.findall(rf"\b{re.escape(each.name)} (?:\?\?)?= ", source.text(scope))) <= 1:
                yield Hit(each.name_node, each.name)


def needless_lambda(source: Source, node: Node) -> Found:
    """Finds a function literal that only passes its parameters to `print`, or to a function of this file."""
    if node.end_byte - node.start_byte > 160:
        return None
    text = " ".join(source.text(node).split())
    found = re.fullmatch(r"\(([\w, ]+)\) (?:=> (\w+)\(\1\)|\{ (?:return )?(\w+)\(\1\); \})", text)
    name = found and (found[2] or found[3])
    if not found or not name or name in found[1].split(", "):
        return None
    targets = [each for each in tree.by_name(source).get(name, ()) if each.kind == "function"]
    # With an untyped value or a result that is dropped, the function itself may not fit.
    fits = (
        len(targets) == 1
        and not (targets[0].owner and targets[0].owner != enclosing(node, *tree.TYPES))
        and (found[2] or targets[0].type == "void" or "return" in text)
    )
    is_dynamic = re.search(r"json|dynamic|\['|\[\"| as List", source.before(node))
    return bool(name == "print" or (fits and not is_dynamic)) and Hit(node, name)


def needless_this(source: Source, node: Node) -> Found:
    """Finds `this.` before a member of the class whose name nothing in the function hides."""
    found = re.match(rb"\.(\w+)", source.data[node.end_byte : node.end_byte + 80])
    body = found and source.data[node.start_byte - 1] != ord("$") and _body_around(source, node.start_byte)
    if not found or not body or not body.body:
        return None
    name = found[1].decode()
    if name not in _member_names(source).get(body.owner, ()):
        return None
    text = source.data[body.start : body.body.end_byte].decode(errors="replace")
    return not re.search(rf"(?<![\w.]){name}\b", text) and Hit(node, name, [Edit(node.start_byte, node.end_byte + 1)])


@per_file
def _member_names(source: Source) -> dict[Node | None, set[str]]:
    return {owner.node: {each.name for each in members} for owner, members in tree.classes(source)}


@per_file
def _with_bodies(source: Source) -> list[tree.Declaration]:
    return sorted((each for each in tree.declarations(source) if each.body), key=lambda each: each.start)


def _body_around(source: Source, at: int) -> tree.Declaration | None:
    members = _with_bodies(source)
    position = bisect.bisect(members, at, key=lambda each: each.start)
    body = members[position - 1].body if position else None
    return members[position - 1] if body and body.start_byte <= at < body.end_byte else None


def new_keyword(source: Source, node: Node) -> Found:
    """Finds `new` before a call of a constructor."""
    found = re.match(rb"new\s+(?=[\w$])", source.data[node.start_byte : node.start_byte + 40])
    return found and Hit(node, edits=[Edit(node.start_byte, node.start_byte + found.end())])


def redundant_const(source: Source) -> Iterator[Hit]:
    """Finds `const` inside what is constant already."""
    forms = [each for each in source.nodes(*_CONSTANT_FORMS) if source.data.startswith(b"const ", each.start_byte)]
    variables = (*tree.declared(source, "variable"), *tree.local_variables(source))
    contexts = [each.node for each in variables if "const" in each.modifiers] + source.nodes("annotation")
    reach = 0
    for node in sorted(contexts + forms, key=lambda each: each.start_byte):
        if node.start_byte < reach and node.type in _CONSTANT_FORMS:
            yield Hit(node, edits=[Edit(node.start_byte, node.start_byte + len("const "))])
        reach = max(reach, node.end_byte)


@per_file
def _handlers(source: Source) -> list[tuple[Node, str, str, Node]]:
    """Returns each handler's first node, the type after its `on`, the name of what it caught, and its block."""
    found = []
    for statement in source.nodes("try_statement"):
        head: list[Node] = []
        for each in [node for node in statement.children if "comment" not in node.type][2:]:
            if each.type != "block":
                head.append(each)
            elif head:
                kind = ".".join(source.text(node) for node in head if node.type == "type_identifier")
                names = children(child(head[-1], "catch_parameters"))
                found.append((head[0], kind, source.text(names[0]) if names else "", each))
                head = []
    return found


def _is_empty(block: Node) -> bool:
    return not block.named_child_count


def catches_all(source: Source) -> Iterator[Hit]:
    """Finds a `catch` without `on`, unless it passes on what it caught or is empty, which has its own rule."""
    for head, kind, _, block in _handlers(source):
        passes_on = re.search(r"\brethrow\b|\bthrow|(?:[a-z]E|Future\.e)rror\(|\be\w* is\b", source.text(block))
        if not kind and not passes_on and not _is_empty(block):
            yield Hit(head)


def swallows_all(source: Source) -> Found:
    """Finds a `catch` without `on` that has neither code nor a comment."""
    return [Hit(head) for head, kind, _, block in _handlers(source) if not kind and _is_empty(block)]


def catches_error(source: Source) -> Found:
    """Finds a handler for one of the core library's errors."""
    return [Hit(head, kind) for head, kind, _, _ in _handlers(source) if re.fullmatch(_ERRORS, kind)]


def throws_again(source: Source) -> Iterator[Hit]:
    """Finds `throw` of what the nearest handler caught."""
    for _, _, name, block in _handlers(source):
        for node in source.within(block, "throw_expression"):
            if source.text(node) == f"throw {name}" and source.after(node).startswith(";"):
                around = enclosing(node, "try_statement", *_SCOPES)
                if around == block.parent and node.parent and node.parent.type == "expression_statement":
                    yield Hit(node, edits=replace(node, "rethrow"))


def nested_then(source: Source, node: Node) -> Found:
    """Finds the callback of a `then` that has another `then` in it."""
    return (
        source.data.endswith(b".then(", 0, node.start_byte)
        and b".then(" in source.code[node.start_byte : node.end_byte]
    )


def needless_async(source: Source) -> Iterator[Hit]:
    """Finds an `async` function that only returns a future which it makes."""
    for each in tree.declared(source, "function", "getter"):
        if each.body and each.type.startswith("Future") and source.data.startswith(b"async", each.body.start_byte):
            text = tree.body_text(source, each)
            is_future = re.fullmatch(
                r"async (?:=>|\{ return) Future(?:<[^(]*>)?\.(?:value|any|wait|delayed)\([^;]*\);(?: \})?", text
            )
            if is_future and "await" not in text:
                yield Hit(each.body)


def completer_around_future(source: Source) -> Iterator[Hit]:
    """Finds a local `Completer` that is only completed from a `then`."""
    for each in tree.local_variables(source):
        if re.match(r"(?:new )?Completer\b", tree.value(source, each)):
            text = source.text(enclosing(each.node, "block"))
            name = re.escape(each.name)
            is_wrapper = re.search(rf"\.then\(\([^)]*\) (?:=>|\{{)\s*{name}\.complete\(", text)
            if is_wrapper and text.count(f"{each.name}.complete(") == 1 and f"return {each.name}.future;" in text:
                yield Hit(each.name_node)


def tests_for_value(source: Source) -> Iterator[Hit]:
    """Finds `is T` on a parameter that is a `FutureOr<T>` of a type variable."""
    for each in tree.declared(source, "function"):
        for parameter in tree.parameters(each.node) if each.body else ():
            found = re.fullmatch(r"FutureOr<([A-Z]|Object)> (\w+)", source.text(parameter))
            text = tree.body_text(source, each) if found else ""
            if found and re.search(rf"\b{found[2]} is {found[1]}\b", text) and f"{found[2]} is Future" not in text:
                yield Hit(parameter, found[2])
