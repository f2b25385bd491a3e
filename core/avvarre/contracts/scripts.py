"""Follows a JavaScript or TypeScript expression to what defines it, across scopes, imports and members.

The code graph knows which function a name means. Routers, schemas and middleware are values, so this keeps the syntax.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator

from avvarre.contracts.model import Place
from avvarre.contracts.snapshots import Snapshot
from avvarre.graph import facts
from avvarre.graph.languages import javascript_imports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

FUNCTIONS = frozenset(
    "arrow_function function_expression function_declaration generator_function_declaration method_definition".split()
)
CLASSES = frozenset(("class", "class_declaration", "abstract_class_declaration"))
_WRAPPERS = frozenset(
    "parenthesized_expression as_expression satisfies_expression non_null_expression await_expression".split()
)
_BLOCKS = frozenset(("program", "statement_block", "switch_case", "for_statement"))
_SCOPES = _BLOCKS | FUNCTIONS | {"catch_clause", "for_in_statement"}
_NAMES = ("identifier", "shorthand_property_identifier", "type_identifier")
_IMPORTS = ("import_clause", "import_specifier", "namespace_import", "import_require_clause")
_MAX_STEPS = 60


class Code:
    """A node of a file, and its `type`. What is asked of it is remembered, as the parser works each answer out anew."""

    __slots__ = ("_children", "_fields", "_hash", "_parent", "_text", "file", "node", "type")

    def __init__(self, file: str, node: Node, parent: Code | None = None) -> None:
        self.file, self.node, self.type = file, node, node.type
        self._hash, self._parent = hash(node), parent
        self._text: str | None = None
        self._children: list[Code] | None = None
        self._fields: dict[str, Code | None] = {}

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Code) and self.node == other.node and self.file == other.file)

    def __hash__(self) -> int:
        return self._hash

    @property
    def text(self) -> str:
        """Its source."""
        if self._text is None:
            self._text = (self.node.text or b"").decode(errors="replace")
        return self._text

    @property
    def place(self) -> Place:
        """Its lines."""
        return Place(self.file, self.node.start_point[0] + 1, self.node.end_point[0] + 1)

    @property
    def children(self) -> list[Code]:
        """Its named children, but for comments."""
        if self._children is None:
            self._children = [Code(self.file, each, self) for each in self.node.named_children if not each.is_extra]
        return self._children[:]

    @property
    def arguments(self) -> list[Code]:
        """A call's arguments."""
        listed = self.field("arguments")
        return listed.children if listed and listed.type == "arguments" else []

    def field(self, name: str) -> Code | None:
        """Returns a child by its field's name."""
        if name not in self._fields:
            child = self.node.child_by_field_name(name)
            self._fields[name] = child and Code(self.file, child, self)
        return self._fields[name]

    def ancestors(self) -> Iterator[Code]:
        """Yields the nodes around it, nearest first."""
        code = self
        while True:
            if code._parent is None:
                if (node := code.node.parent) is None:
                    return
                code._parent = Code(self.file, node)
            code = code._parent
            yield code

    def bare(self) -> Code:
        """Returns it without parentheses, `await`, and what only speaks of its type."""
        code = self
        while code.type in _WRAPPERS and code.children:
            code = code.children[0]
        return code


@dataclasses.dataclass(frozen=True)
class External:
    """Something of a package, by the members that lead to it. A default export is the package; a global has none."""

    package: str
    members: tuple[str, ...] = ()


@dataclasses.dataclass(frozen=True)
class Module:
    """A file of the project, whose members are its exports."""

    file: str


@dataclasses.dataclass(frozen=True)
class Instance:
    """A value of a class of the project."""

    of: Code


@dataclasses.dataclass(frozen=True)
class Member:
    """A member of something that cannot be looked into, such as `order` of `new PrismaClient()` or of a parameter."""

    owner: Code
    members: tuple[str, ...]


Value = Code | External | Module | Instance | Member


class Scripts:
    """The scripts of a snapshot."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._scopes: dict[tuple[str, int], dict[str, Code]] = {}
        self._values: dict[Code, Value | None] = {}
        self._roots: dict[str, Code | None] = {}
        self._exports: dict[tuple[str, str], Value] = {}
        self._depth = 0

    def root(self, file: str) -> Code | None:
        """Returns a file's program."""
        if file not in self._roots:
            node = self.snapshot.tree(file)
            self._roots[file] = node and Code(file, node)
        return self._roots[file]

    def resolve(self, code: Code | None) -> Value | None:
        """Returns what an expression stands for. That is a literal, a call, a function or a parameter's name, say."""
        self.snapshot.keep_time()
        if code is None or self._depth > _MAX_STEPS:
            return None
        if code not in self._values:
            self._values[code] = None  # What is defined through itself is unknown.
            self._depth += 1
            try:
                self._values[code] = self._resolve(code.bare())
            finally:
                self._depth -= 1
        return self._values[code]

    def _resolve(self, code: Code) -> Value | None:
        if code.type in _NAMES:
            binding = self.binding(code)
            return self._bound(binding) if binding else External("", (code.text,))
        if code.type in ("member_expression", "subscript_expression", "nested_type_identifier"):
            name = code.field("property") or code.field("name")
            key = name.text if name else self.string(code.field("index"))
            return None if key is None else self.member(self.resolve(code.field("object") or code.field("module")), key)
        if code.type == "this":
            owner = next((each for each in code.ancestors() if each.type in CLASSES or each.type == "object"), None)
            return Instance(owner) if owner and owner.type in CLASSES else owner
        if code.type == "assignment_expression":
            return self.resolve(code.field("right"))
        callee = code.field("function") if code.type == "call_expression" else None
        if callee and callee.text in ("require", "import") and code.arguments:
            module = self._module(code.file, self.string(code.arguments[0]))
            return (self._export(module.file, "=") or module) if isinstance(module, Module) else module
        return code

    def binding(self, name: Code) -> Code | None:
        """Returns the name in the declaration that an identifier refers to."""
        scopes = (each for each in name.ancestors() if each.type in _SCOPES)
        return next((found for scope in scopes if (found := self._declared(scope).get(name.text))), None)

    def _declared(self, scope: Code) -> dict[str, Code]:
        key = (scope.file, scope.node.id)
        if key not in self._scopes:
            statements = scope.children if scope.type in _BLOCKS else ()
            patterns = _parameters(scope) or [name for each in statements for name in _declarations(each)]
            self._scopes[key] = {name.text: name for pattern in patterns for name in _names(pattern)}
        return self._scopes[key]

    def _bound(self, name: Code) -> Value | None:
        """Returns the value that a declaration gives a name. Where there is none, that is the name itself."""
        keys: list[str] = []
        inner = name
        if next(name.ancestors()).type in _IMPORTS:
            return self._imported(name)
        for outer in name.ancestors():
            if outer.type in FUNCTIONS | CLASSES | {"enum_declaration"} and outer.field("name") == name:
                return outer
            if inner.type == "shorthand_property_identifier_pattern" or outer.type == "pair_pattern":
                keys.insert(0, key_of(outer.field("key") if outer.type == "pair_pattern" else inner))
            elif outer.type == "variable_declarator" and outer.field("value"):
                value = self.resolve(outer.field("value"))
                for key in keys:
                    value = self.member(value, key)
                return value
            elif outer.type not in ("object_pattern", "object_assignment_pattern", "assignment_pattern"):
                return Member(inner, tuple(keys)) if keys else name
            inner = outer
        return name

    def _module(self, file: str, specifier: str | None) -> Module | External | None:
        if specifier is None:
            return None
        found = javascript_imports.locate(self.snapshot.layout, file, specifier)
        if found != facts.EXTERNAL:
            return Module(found[1])
        return External(specifier.removeprefix("node:"))

    def _imported(self, name: Code) -> Value | None:
        item = next(name.ancestors())
        statement = next((each for each in name.ancestors() if each.type == "import_statement"), item)
        module = self._module(name.file, self.string(item.field("source") or statement.field("source")))
        wanted = key_of(item.field("name")) if item.type == "import_specifier" else "default"
        if item.type == "namespace_import" or (wanted == "default" and isinstance(module, External)):
            return module
        if wanted == "default" and isinstance(module, Module):
            return self._export(module.file, "default") or self._export(module.file, "=") or module
        return self.member(module, wanted)

    def _export(self, file: str, name: str, seen: frozenset[str] = frozenset()) -> Value | None:
        """Returns a file's export. `=` is its whole one, as `module.exports = x` makes it."""
        found = self._exports.get((file, name)) or self._find_export(file, name, seen)
        if found:
            self._exports[file, name] = found
        return found

    def _find_export(self, file: str, name: str, seen: frozenset[str]) -> Value | None:
        root = None if file in seen or len(seen) > _MAX_STEPS else self.root(file)
        starred = []
        for statement in root.children if root else ():
            if statement.type == "expression_statement" and statement.children:
                if found := self._assigned_export(statement.children[0], name):
                    return self.resolve(found)
            elif statement.type == "export_statement":
                module = self._module(file, self.string(statement.field("source")))
                if value := self._exported(statement, name, module):
                    return value
                starred += [module] * any(child.type == "*" for child in statement.node.children)
        if name in ("default", "="):
            return None
        others = (self._export(each.file, name, seen | {file}) for each in starred if isinstance(each, Module))
        return next(filter(None, others), None) or (self.member(self._export(file, "="), name) if root else None)

    def _assigned_export(self, assignment: Code | None, name: str) -> Code | None:
        targets = ("module.exports",) if name == "=" else (f"exports.{name}", f"module.exports.{name}")
        while assignment and assignment.type == "assignment_expression":
            left, assignment = assignment.field("left"), assignment.field("right")
            if left and left.text in targets:
                return assignment
        return None

    def _exported(self, statement: Code, name: str, module: Value | None) -> Value | None:
        words = {child.type for child in statement.node.children}
        if "default" in words or "=" in words:
            return self.resolve(statement.children[-1]) if name in words & {"default", "="} else None
        for declared in (each for pattern in _declarations(statement) for each in _names(pattern)):
            if declared.text == name:
                return self.resolve(declared) if declared.type in _NAMES else self._bound(declared)
        for clause in statement.children:
            if clause.type == "namespace_export" and clause.text.split()[-1] == name:
                return module
            for item in clause.children if clause.type == "export_clause" else ():
                if key_of(item.field("alias") or item.field("name")) == name:
                    own = item.field("name")
                    return self.member(module, key_of(own)) if module else self.resolve(own)
        return None

    def member(self, owner: Value | None, name: str) -> Value | None:
        """Returns a member of a value."""
        if owner is None or self._depth > _MAX_STEPS:
            return None
        if isinstance(owner, External):
            return External(owner.package, (*owner.members, name))
        if isinstance(owner, Member):
            return Member(owner.owner, (*owner.members, name))
        self._depth += 1
        try:
            if isinstance(owner, Module):
                return self._export(owner.file, name)
            if isinstance(owner, Instance) or owner.type in CLASSES:
                return self._in_class(owner.of if isinstance(owner, Instance) else owner, name)
            if owner.type == "object":
                return self._in_object(owner, name)
            made = self.class_of(owner)
            return (
                self._in_class(made, name)
                if isinstance(made, Code) and made.type in CLASSES
                else Member(owner, (name,))
            )
        finally:
            self._depth -= 1

    def class_of(self, value: Code) -> Value | None:
        """Returns what `new` is called on, or the type that a parameter, a field or a variable is declared with."""
        if value.type == "new_expression":
            return self.resolve(value.field("constructor"))
        holder = next(value.ancestors(), None) if value.type in ("identifier", "property_identifier") else None
        annotation = holder and holder.field("type")
        written = annotation.children[0] if annotation and annotation.children else None
        return self.resolve(written.field("name") if written and written.type == "generic_type" else written)

    def _in_object(self, literal: Code, name: str) -> Value | None:
        for entry in reversed(literal.children):
            if entry.type == "spread_element":
                spread = self.resolve(entry.children[0]) if entry.children else None
                if found := self.member(spread, name):
                    return found
            elif key_of(entry.field("key") or entry.field("name") or entry) == name:
                return self.resolve(entry.field("value") or entry)
        return None

    def _in_class(self, definition: Code, name: str) -> Value | None:
        body, unset = definition.field("body"), None
        for entry in body.children if body else ():
            own = entry.field("name") or entry.field("property")
            if key_of(own) == name and entry.type != "method_signature":
                if entry.type == "method_definition" or entry.field("value"):
                    return self.resolve(entry.field("value") or entry)
                unset = own
            elif key_of(own) == "constructor" and (found := self._set_by(entry, name)):
                return found
        heritage = next((each for each in definition.children if each.type == "class_heritage"), None)
        first = heritage.children[0] if heritage and heritage.children else None
        base = self.resolve(first and (first.field("value") or first))
        return unset or self.member(base, name)

    def _set_by(self, constructor: Code, name: str) -> Value | None:
        body = constructor.field("body")
        for statement in body.children if body else ():
            left = statement.children[0].field("left") if statement.children else None
            if left and left.text == f"this.{name}":
                return self.resolve(statement.children[0].field("right"))
        for parameter in _parameters(constructor):
            is_field = any(c.type in ("accessibility_modifier", "readonly") for c in parameter.node.children)
            if is_field and key_of(parameter.field("pattern")) == name:
                return self.resolve(parameter.field("value")) or parameter.field("pattern")
        return None

    def string(self, code: Code | None, depth: int = 0) -> str | None:
        """Returns the text that an expression surely has, through constants, templates and `+`."""
        value = code if code is None or code.type == "string" else self.resolve(code)
        if not isinstance(value, Code) or depth > 10:
            return None
        parts: list[str | None]
        if value.type in ("string", "template_string"):
            parts = [
                self.string(each.children[0], depth + 1)
                if each.type == "template_substitution" and each.children
                else each.text.removeprefix("\\")
                for each in value.children
            ]
        elif value.type == "binary_expression" and key_of(value.field("operator")) == "+":
            parts = [self.string(value.field(side), depth + 1) for side in ("left", "right")]
        else:
            return None
        joined = "".join(filter(None, parts))
        return None if None in parts or len(joined) > 10_000 else joined


def key_of(code: Code | None) -> str:
    """Returns a property's name, with no quotes."""
    return code.text.strip("'\"") if code and code.node.end_byte - code.node.start_byte < 500 else ""


def _parameters(scope: Code) -> list[Code]:
    if scope.type in ("catch_clause", "for_in_statement"):
        return list(filter(None, [scope.field("parameter") or scope.field("left")]))
    if scope.type not in FUNCTIONS:
        return []
    listed = scope.field("parameters")
    return listed.children if listed else list(filter(None, [scope.field("parameter")]))


def _declarations(statement: Code) -> Iterator[Code]:
    """Yields the names and patterns that a statement declares."""
    statement = statement.field("declaration") or statement
    if statement.type in ("lexical_declaration", "variable_declaration"):
        yield from filter(None, (each.field("name") for each in statement.children))
    elif statement.type == "import_statement":
        yield from (each for each in statement.children if each.type.startswith("import_"))
    elif statement.type in FUNCTIONS | CLASSES | {"enum_declaration"} and (name := statement.field("name")):
        yield name


def _names(pattern: Code) -> Iterator[Code]:
    pending = [pattern]
    while pending:
        code = pending.pop()
        if code.type in ("identifier", "type_identifier", "shorthand_property_identifier_pattern"):
            yield code
        elif code.type == "pair_pattern":
            pending += filter(None, [code.field("value")])
        elif inner := next(filter(None, map(code.field, ("alias", "pattern", "left", "name"))), None):
            pending.append(inner)
        else:
            pending += code.children
