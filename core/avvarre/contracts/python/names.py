"""Follows a Python expression to what defines it, across scopes, imports, attributes and factories."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator

from avvarre.contracts.scripts import Code, Member
from avvarre.contracts.snapshots import Snapshot
from avvarre.graph import facts
from avvarre.graph.languages import python_imports

FUNCTION, CLASS = "function_definition", "class_definition"
SEQUENCES = ("list", "tuple", "set", "expression_list")
_SCOPES = (FUNCTION, CLASS, "module")
_COMPOUND = ("block", "_statement", "_clause", "decorated_definition")
_MAX_STEPS = 40


@dataclasses.dataclass(frozen=True)
class Library:
    """Something that is not the project's, by its dotted name."""

    name: str


@dataclasses.dataclass(frozen=True)
class Module:
    """A module of the project, as some file names it."""

    importer: str
    name: str


Value = Code | Library | Module | Member


def argument(call: Code, name: str, position: int = -1) -> Code | None:
    """Returns a call's argument by its keyword, or by its position."""
    listed = arguments(call)
    named = (each.field("value") for each in listed if each.type == "keyword_argument" and name_of(each) == name)
    plain = [each for each in listed if each.type != "keyword_argument" and not each.type.endswith("splat")]
    return next(named, plain[position] if 0 <= position < len(plain) else None)


def arguments(call: Code) -> list[Code]:
    """Returns a call's arguments, or a class's bases."""
    listed = call.field("arguments") or call.field("superclasses")
    return listed.children if listed else []


def name_of(code: Code | None) -> str:
    """Returns the name of a definition or a parameter, or the last name of what an expression refers to or calls."""
    while code and code.type != "identifier":
        inner = code.field("name") or code.field("attribute") or code.field("function")
        code = inner or (code.children[0] if code.type in ("typed_parameter", "type") and code.children else None)
    return code.text if code else ""


def parameters(function: Code) -> list[Code]:
    """Returns a function's parameters, but for `self`."""
    listed = function.field("parameters")
    return [each for each in listed.children if name_of(each) not in ("self", "cls")] if listed else []


def given(call: Code, function: Code, parameter: Value | None) -> Code | None:
    """Returns what a call gives one of a function's parameters, or its default."""
    own = parameters(function)
    if not isinstance(parameter, Code) or parameter not in own:
        return None
    return argument(call, name_of(parameter), own.index(parameter)) or parameter.field("value")


def decorators(definition: Code) -> list[Code]:
    """Returns a definition's decorators' expressions, from the top."""
    outer = next(definition.ancestors(), None)
    listed = outer.children if outer and outer.type == "decorated_definition" else []
    return [each.children[0] for each in listed if each.type == "decorator" and each.children]


def statements(scope: Code) -> Iterator[Code]:
    """Yields a scope's statements in order, with those in its branches and not those of scopes inside it."""
    pending = list(reversed((scope.field("body") or scope).children))
    while pending:
        code = pending.pop()
        yield code
        if code.type.endswith(_COMPOUND) and not code.type.startswith(("import", "return", "raise")):
            pending += reversed(code.children)


def returned(function: Code) -> list[Code]:
    """Returns the expressions that a function returns."""
    return [each.children[0] for each in statements(function) if each.type == "return_statement" and each.children]


def symbol(definition: Code) -> str:
    """Returns the graph's name for a function or a class."""
    outer = [each for each in (definition, *definition.ancestors()) if each.type in (FUNCTION, CLASS)]
    return facts.qualify(definition.file, facts.SEPARATOR.join(map(name_of, reversed(outer))))


class Names:
    """The Python files of a snapshot."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._scopes: dict[Code, dict[str, list[Code]]] = {}
        self._values: dict[Code, Value | None] = {}
        self._calls: dict[str, list[Code]] = {}
        self._depth = 0
        self.texts: dict[Code, str | None] = {}  # What `constants` has worked out.

    def root(self, file: str) -> Code | None:
        """Returns a file's module."""
        node = self.snapshot.tree(file)
        return node and Code(file, node)

    def calls(self, *names: str) -> list[Code]:
        """Returns the calls of functions and methods that have one of some names, outside tests."""
        key = "|".join(map(re.escape, names))
        if key not in self._calls:
            self._calls[key] = []
            pattern = re.compile(rf"(?:{key})\(".encode())
            for path in self.snapshot.mentioning((".py",), *(f"{name}(".encode() for name in names)):
                root = self.snapshot.tree(path)
                for match in pattern.finditer(self.snapshot.read(path)) if root else ():
                    bracket = root and root.descendant_for_byte_range(match.end() - 1, match.end())
                    call = bracket.parent.parent if bracket and bracket.type == "(" and bracket.parent else None
                    if call and call.type == "call" and name_of(Code(path, call)) in names:
                        self._calls[key].append(Code(path, call))
        return self._calls[key]

    def resolve(self, code: Code | None) -> Value | None:
        """Returns what an expression stands for: a definition, a call, a literal, or else a parameter or a loop."""
        self.snapshot.keep_time()
        if code is None or self._depth > _MAX_STEPS:
            return None
        if code not in self._values:
            self._values[code] = None
            self._depth += 1
            try:
                self._values[code] = self._resolve(code)
            finally:
                self._depth -= 1
        return self._values[code]

    def _resolve(self, code: Code) -> Value | None:
        if code.type == "identifier":
            return self._named(code)
        if code.type in ("attribute", "member_type"):
            return self.member(self.resolve(code.children[0]), code.children[-1].text)
        if code.type in ("parenthesized_expression", "await", "type") and code.children:
            return self.resolve(code.children[0])
        return self.resolve(code.field("right")) if code.type == "assignment" else code

    def _named(self, name: Code) -> Value | None:
        scopes = [each for each in name.ancestors() if each.type in _SCOPES]
        if name.text in ("self", "cls"):
            return next((each for each in scopes if each.type == CLASS), None)
        for index, scope in enumerate(scopes):
            body = scope.field("body")
            if body and (name.node.start_byte < body.node.start_byte or (index and scope.type == CLASS)):
                continue
            found = self._bindings(scope).get(name.text, [])
            ends = [each for each in found if (each.field("right") or each).node.end_byte <= name.node.start_byte]
            if candidates := found if index else ends:
                return self._bound(candidates[-1], name.text)
        return (self._starred(scopes[-1], name.text) if scopes else None) or Library(name.text)

    def _bindings(self, scope: Code) -> dict[str, list[Code]]:
        if scope not in self._scopes:
            found = self._scopes[scope] = {name_of(each): [each] for each in parameters(scope)}
            for code in statements(scope):
                for name, binding in _declared(code):
                    found.setdefault(name, []).append(binding)
        return self._scopes[scope]

    def _bound(self, binding: Code, name: str) -> Value | None:
        if binding.type in ("assignment", "type_alias_statement"):
            return self.resolve(binding.field("right"))
        if binding.type not in ("dotted_name", "aliased_import"):
            return binding
        source, written = next(binding.ancestors()).field("module_name"), (binding.field("name") or binding).text
        if source:
            return self.member(self._module(binding.file, source.text), written, binding.file)
        return self._module(binding.file, written if binding.type == "aliased_import" else name)

    def _module(self, importer: str, name: str) -> Module | Library:
        if name.partition(".")[0] in ("flask", "fastapi"):  # Also where the project holds their source.
            return Library(name)
        is_own = python_imports.locate(self.snapshot.layout, importer, name) != facts.EXTERNAL or name.startswith(".")
        return Module(importer, name) if is_own else Library(name)

    def _starred(self, root: Code, name: str) -> Value | None:
        for statement in reversed(self._bindings(root).get("*", [])):
            module = self._module(root.file, statement.children[0].text)
            if isinstance(module, Module) and (found := self.member(module, name)):
                return found
        return None

    def member(self, owner: Value | None, name: str, importer: str = "") -> Value | None:
        """Returns an attribute of a value. A package that is its own `importer` means a submodule."""
        if owner is None or self._depth > _MAX_STEPS:
            return None
        if isinstance(owner, Library):
            return Library(f"{owner.name}.{name}")
        if isinstance(owner, Member):
            return Member(owner.owner, (*owner.members, name))
        self._depth += 2
        try:
            if isinstance(owner, Module):
                return self._in_module(owner, name, importer)
            found = (self._in_class(each, name) for each in self.classes(owner) if isinstance(each, Code))
            return next(filter(None, found), Member(owner, (name,)))
        finally:
            self._depth -= 2

    def _in_module(self, module: Module, name: str, importer: str) -> Value | None:
        located = python_imports.locate(self.snapshot.layout, module.importer, module.name)
        root = self.root(located[1]) if located[0] == "module" and located[1] != importer else None
        if root and (found := self._bindings(root).get(name)):
            return self._bound(found[-1], name)
        inner = Module(module.importer, f"{module.name}{'' if module.name.endswith('.') else '.'}{name}")
        if python_imports.locate(self.snapshot.layout, inner.importer, inner.name) != facts.EXTERNAL:
            return inner
        return root and self._starred(root, name)

    def _in_class(self, definition: Code, name: str) -> Value | None:
        own = self._bindings(definition)
        for initialiser in own.get("__init__", ()):
            for code in statements(initialiser):
                if code.type == "assignment" and code.children[0].text == f"self.{name}":
                    return self.resolve(code)
        return self._bound(own[name][-1], name) if name in own else None

    def made(self, value: Value | None) -> Value | None:
        """Returns what a call of the project's function returns or a parameter is given, and else the value."""
        for _ in range(6):
            if not isinstance(value, Code):
                break
            callee = self.resolve(value.field("function"))
            results = returned(callee) if isinstance(callee, Code) and callee.type == FUNCTION else []
            inner = self.resolve(results[-1] if results else next(iter(self.passed(value)), None))
            if inner is None:
                break
            value = inner
        return value

    def passed(self, parameter: Code) -> list[Code]:
        """Returns what callers give a parameter. For anything but a parameter, nothing."""
        outer = [each for each, _ in zip(parameter.ancestors(), range(2), strict=False)]
        if len(outer) < 2 or outer[0].type != "parameters":
            return []
        return list(filter(None, (given(call, outer[1], parameter) for call in self.callers(outer[1]))))

    def callers(self, function: Code) -> list[Code]:
        """Returns the calls of a function."""
        return [call for call in self.calls(name_of(function)) if self.resolve(call.field("function")) == function]

    def classes(self, value: Value | None) -> list[Value]:
        """Returns a class, or the class of an instance or of an annotated parameter, and then its bases."""
        if isinstance(value, Code) and value.type != CLASS:
            value = self._class_of(value)
        found: list[Value] = []
        pending = [value]
        while pending and len(found) < _MAX_STEPS:
            each = pending.pop(0)
            if isinstance(each, Library):
                found.append(each)
            elif isinstance(each, Code) and each.type == CLASS and each not in found:
                found.append(each)
                pending += (self.resolve(base) for base in arguments(each) if base.type != "keyword_argument")
        return found

    def _class_of(self, instance: Code) -> Value | None:
        maker = self.resolve(instance.field("function") or instance.field("type"))
        if not isinstance(maker, Code) or maker.type != FUNCTION:
            return maker
        made = self.made(instance)
        built = self.resolve(made.field("function")) if isinstance(made, Code) else None
        return (
            built
            if isinstance(built, Code) and built.type == CLASS
            else self.resolve(maker.field("return_type")) or built
        )

    def choices(self, code: Code | None, depth: int = 0) -> list[Code]:
        """Returns the expressions that a loop's variable or a parameter runs through, or else the expression."""
        value = self.resolve(code)
        inner: list[Code] = []
        if code and isinstance(value, Code) and depth < 3:
            inner = self.looped(value, code.text) if value.type == "for_statement" else self.passed(value)
        return [each for one in inner for each in self.choices(one, depth + 1)] or list(filter(None, [code]))

    def looped(self, loop: Code, name: str, over: Code | None = None) -> list[Code]:
        """Returns what one of a loop's variables runs through, with its own list or another."""
        targets, rows = [each.text for each in loop.children[0].children], self.elements(over or loop.field("right"))
        if name not in targets:
            return rows
        return [cells[targets.index(name)] for cells in map(self.elements, rows) if len(cells) == len(targets)]

    def elements(self, code: Value | None, depth: int = 0) -> list[Code]:
        """Returns the elements of a list. What cannot be looked into stands for itself."""
        value = self.resolve(code) if isinstance(code, Code) else code
        if not isinstance(value, Code) or depth > 4:
            return [code] if isinstance(code, Code) else []
        if value.type == "binary_operator":
            return [each for side in value.children for each in self.elements(side, depth + 1)]
        if value.type not in SEQUENCES:
            return [] if value.type == "none" else [value]
        nested = (self.elements(c.children[0], depth + 1) if c.type == "list_splat" else [c] for c in value.children)
        return [each for part in nested for each in part]


def _declared(code: Code) -> Iterator[tuple[str, Code]]:
    """Yields the names that a statement binds, each with the part that binds it."""
    if code.type in (FUNCTION, CLASS):
        yield name_of(code), code
    elif code.type in ("assignment", "type_alias_statement"):
        link: Code | None = code
        while link and link.type == code.type and link.field("right"):
            yield link.children[0].text, link
            link = link.field("right")
    elif code.type == "for_statement":
        yield from ((each.text, code) for each in code.children[0].children or code.children[:1])
    elif code.type in ("import_statement", "import_from_statement"):
        for item in code.children[code.type == "import_from_statement" :]:
            yield (item.field("alias") or item).text.partition(".")[0], code if item.text == "*" else item
