"""Works out the expressions that set up an application: strings, tables, objects, and calls that pass routers on."""

from __future__ import annotations

import abc
import dataclasses
import functools
import re

from avvarre.contracts.scripts import CLASSES, FUNCTIONS, Code, Scripts, key_of
from avvarre.contracts.web import paths, routers, values
from avvarre.contracts.web.values import (
    HOLE,
    MAX_ITEMS,
    NOTHING,
    Class,
    Closure,
    Foreign,
    Given,
    Lazy,
    Object,
    Router,
    Scope,
    Stack,
    Value,
    forced,
    truth,
)

_CONSTANTS: dict[str, Value] = {"true": True, "false": False, "undefined": NOTHING, "null": NOTHING}
_MEMBERS = ("member_expression", "subscript_expression")
# Functions of packages that give their first argument back.
_IDENTITIES = frozenset("createRoute defineOpenAPIRoute fromHono $ freeze __importDefault __importStar".split())
_VALIDATORS = re.compile(r"zod|joi|yup|envalid|@t3-oss/env")
_MAX_DEPTH = 12
_MAX_TEXT = 2000


class TooMuchError(Exception):
    """Following some code takes more steps than setting up any application does."""


class Expressions(abc.ABC):
    """The half of the machine that evaluates. `machine.Machine` adds statements, modules and classes."""

    def __init__(self, scripts: Scripts) -> None:
        self.scripts = scripts
        self.stacks: list[Stack] = []
        self.closures: list[Closure] = []
        self.conditions: frozenset[Code] = frozenset()
        self.steps = 0

    @abc.abstractmethod
    def invoke(self, function: Closure, arguments: list[Given]) -> Value:
        """Returns what a function of the project returns."""

    @abc.abstractmethod
    def construct(self, made: Value, arguments: list[Given], code: Code) -> Value:
        """Returns what `new` makes."""

    @abc.abstractmethod
    def define(self, code: Code, scope: Scope) -> Class:
        """Returns a class."""

    @abc.abstractmethod
    def require(self, file: str, specifier: Value) -> Value:
        """Returns the exports of the module that a file names."""

    @abc.abstractmethod
    def is_worth_entering(self, function: Closure, arguments: list[Given]) -> bool:
        """Says whether a call whose result is not used can register anything."""

    def evaluate(self, code: Code | None, scope: Scope, *, is_used: bool = True) -> Value:
        """Returns an expression's value."""
        if code is None:
            return None
        self.scripts.snapshot.keep_time()
        self.steps -= 1
        if self.steps < 0:
            raise TooMuchError
        code = code.bare()
        kind = code.type
        if kind in ("identifier", "shorthand_property_identifier", "this"):
            return scope.get(code.text)
        if kind == "call_expression":
            return self._chain(code, scope, is_used)
        if kind in _MEMBERS:
            found = self.member(self.evaluate(code.field("object"), scope), self._key(code, scope))
            return self._setting(found, code.file) or found if isinstance(found, Foreign) else found
        if kind in FUNCTIONS:
            self.closures.append(Closure(code, scope))
            return self.closures[-1]
        if kind in CLASSES:
            return self.define(code, scope)
        if kind == "new_expression":
            return self.construct(self.evaluate(code.field("constructor"), scope), self.given(code, scope), code)
        return self._literal(code, scope)

    def _setting(self, value: Foreign, file: str) -> str:
        """Returns the text of a setting: its default in the schema that validates it, or its example's."""
        if not paths.is_part(value.name):
            return ""
        if not _VALIDATORS.match(value.package):
            return paths.example(self.scripts.snapshot, file, value.name) if value.members[-2:-1] == ("env",) else ""
        tables = [each.value for each in value.arguments if isinstance(each.value, Object)]
        tables += [each for table in tables if isinstance(each := forced(table.fields.get("server")), Object)]
        for table in (each for each in tables if value.name in each.fields and each.code):
            rule = forced(table.fields[value.name])
            if isinstance(rule, Foreign) and rule.arguments:
                last = rule.arguments[-1].value
                default = last if rule.name == "default" else self.member(last, "default")
                if isinstance(default, str):
                    return default
            return paths.example(self.scripts.snapshot, file, value.name)
        return ""

    def later(self, code: Code | None, scope: Scope) -> Lazy:
        """Returns an expression's value, to be worked out if it is needed."""
        return Lazy(functools.partial(self.evaluate, code, scope))

    def _literal(self, code: Code, scope: Scope) -> Value:
        kind = code.type
        if kind in ("string", "template_string"):
            return "".join(
                _text(self.evaluate(each.children[0], scope))
                if each.type == "template_substitution" and each.children
                else each.text.removeprefix("\\")
                for each in code.children
            )[:_MAX_TEXT]
        if kind == "number":
            return code.text if code.text != "0" else None
        if kind == "array":
            return self._listed(code.children, scope)
        if kind == "object":
            return self._object(code, scope)
        if kind == "assignment_expression":
            return forced(self.assign(code, scope))
        return self._operation(code, scope)

    def _operation(self, code: Code, scope: Scope) -> Value:
        operator = key_of(code.field("operator"))
        if code.type == "binary_expression":
            return self._binary(operator, code, scope)
        if code.type == "unary_expression":
            known = truth(self.evaluate(code.field("argument"), scope))
            return not known if operator == "!" and known is not None else None
        if code.type == "ternary_expression":
            known = truth(self.evaluate(code.field("condition"), scope))
            if known is not None:
                return self.evaluate(code.field("consequence" if known else "alternative"), scope)
            both = [Given(each, self.evaluate(each, scope)) for each in code.children[1:]]
            if all(isinstance(each.value, Foreign) for each in both):
                return Foreign("either", ("some", "()"), tuple(both))
            objects = [each.value for each in both if isinstance(each.value, Object)]
            return next((each for each in objects if isinstance(each, Router)), None) or Object(others=[*objects, None])
        if code.type in ("sequence_expression", "instantiation_expression", "type_assertion") and code.children:
            return [self.evaluate(each, scope) for each in code.children if each.type != "type_arguments"][-1]
        return _CONSTANTS.get(code.type)

    def _binary(self, operator: str, code: Code, scope: Scope) -> Value:
        left = self.evaluate(code.field("left"), scope)
        known = truth(left)
        if (operator == "||" and known) or (operator == "&&" and known is False):
            return left
        if operator == "??" and known is not None and left is not NOTHING:
            return left
        right = self.evaluate(code.field("right"), scope)
        if operator in ("||", "??", "&&"):
            # A setting with a default is taken to have it.
            return right if known is not None or (operator != "&&" and not isinstance(right, bool)) else None
        if operator == "+":
            return (_text(left) + _text(right))[:_MAX_TEXT]
        if operator in ("===", "==", "!==", "!=") and known is not None and truth(right) is not None:
            return (left == right) == operator.startswith("=")
        return None

    def _object(self, code: Code, scope: Scope) -> Object:
        made = Object(code=code)
        inner = Scope(scope, {"this": made})
        for entry in code.children:
            key = entry.field("key") or entry.field("name") or entry
            if entry.type == "spread_element":
                made.others.insert(0, self.later(next(iter(entry.children), None), scope))
                continue
            is_computed = key.type == "computed_property_name" and key.children
            name = _text(self.evaluate(key.children[0], scope)) if is_computed else key_of(key)
            value = entry.field("value") or entry
            own = inner if value.type in ("method_definition", "function_expression") else scope
            made.fields[name] = self.evaluate(value, own) if value.type in FUNCTIONS else self.later(value, own)
        return made

    def given(self, call: Code, scope: Scope) -> list[Given]:
        """Returns a call's arguments."""
        return self._listed(call.arguments, scope)

    def _listed(self, codes: list[Code], scope: Scope) -> list[Given]:
        found: list[Given] = []
        for code in codes:
            is_spread = code.type == "spread_element" and bool(code.children)
            inner = code.children[0] if is_spread else code
            value = self.evaluate(inner, scope)
            found += value if is_spread and isinstance(value, list) else [Given(inner, value)]
        return found[:MAX_ITEMS]

    def assign(self, code: Code, scope: Scope) -> Value | Lazy:
        """Carries out an assignment, and returns what is assigned."""
        left, right = code.field("left"), code.field("right")
        if left is None or right is None:
            return None
        if left.type == "identifier":
            value = self.evaluate(right, scope)
            holder = scope.holder(left.text) or scope
            is_disputed = self.conditions and isinstance(value, str | bool) and holder.names.get(left.text) is not None
            holder.names[left.text] = None if is_disputed else value
            return value
        is_needed = right.type in FUNCTIONS | CLASSES or right.type == "assignment_expression" or "." not in left.text
        result = self.evaluate(right, scope) if is_needed else self.later(right, scope)
        owner = self.evaluate(left.field("object"), scope) if left.type in _MEMBERS else None
        if isinstance(owner, Object):
            if self._key(left, scope) in owner.fields:
                forced(result)  # It may be made from the value that it replaces.
            owner.fields[self._key(left, scope)] = result
        return result

    def _key(self, code: Code, scope: Scope) -> str:
        name = code.field("property")
        return name.text if name else _text(self.evaluate(code.field("index"), scope))

    def member(self, owner: Value, name: str, depth: int = 0) -> Value:
        """Returns a member of a value."""
        if isinstance(owner, Foreign):
            return Foreign(owner.package, (*owner.members, name), owner.arguments)
        if isinstance(owner, list):
            if name == "length":
                return bool(owner) and str(len(owner))
            return owner[int(name)].value if name.isdecimal() and len(name) < 5 and int(name) < len(owner) else None
        if not isinstance(owner, Object) or depth > _MAX_DEPTH or HOLE in name:
            return NOTHING if owner is NOTHING else None
        self.steps -= 1
        if name in owner.fields:
            return forced(owner.fields[name])
        if isinstance(owner, Router) and owner.stack and name == "fetch":
            owner.stack.is_served = True
        if method := self.method(owner.made_by, name, owner):
            return self.invoke(method, []) if values.has_word(method.code, "get") else method
        missing: Value = NOTHING if owner.code and not isinstance(owner, Class) else None
        for other in owner.others if self.steps > 0 else ():
            found = self.member(forced(other), name, depth + 1)
            if found is None or isinstance(found, Foreign):
                missing = found
            elif found is not NOTHING:
                return found
        return missing

    def method(self, made_by: Value, name: str, this: Value) -> Closure | None:
        """Returns a method that a class has or inherits."""
        while isinstance(made_by, Class):
            if name in made_by.methods:
                return Closure(made_by.methods[name], made_by.scope, this)
            made_by = made_by.base
        return None

    def _chain(self, code: Code, scope: Scope, is_used: bool) -> Value:
        """Evaluates `a.b().c()` from the left, as a chain of routes can be hundreds of calls long."""
        calls = [code]
        while (callee := _callee(calls[-1])).type in _MEMBERS:
            inner = (callee.field("object") or callee).bare()
            if inner.type != "call_expression":
                break
            calls.append(inner)
        value = self.evaluate(callee.field("object"), scope) if callee.type in _MEMBERS else None
        for call in reversed(calls):
            value = self._call(call, value, scope, is_used or call is not code)
        return value

    def _call(self, call: Code, owner: Value, scope: Scope, is_used: bool) -> Value:
        callee = _callee(call)
        if callee.type == "import" or (callee.type == "identifier" and callee.text == "require"):
            module = self.require(call.file, next((each.value for each in self.given(call, scope)), None))
            is_whole = isinstance(module, Router | Closure | Foreign)
            return Object({"default": module}, [module]) if callee.type == "import" and is_whole else module
        name = self._key(callee, scope) if callee.type in _MEMBERS else ""
        function = self.member(owner, name) if name else self.evaluate(callee, scope)
        if name and (callee.field("object") or callee).type == "super":
            function = self.method(scope.get("super"), name, scope.get("this"))
        if isinstance(function, Foreign) and function.members[:1] == ("console",):
            return None
        arguments = self.given(call, scope)
        if isinstance(function, Closure):
            if isinstance(owner, Object) and function.this is None and function.code.type != "arrow_function":
                function = dataclasses.replace(function, this=owner)
            return self.invoke(function, arguments) if is_used or self.is_worth_entering(function, arguments) else None
        if isinstance(owner, Router):
            return routers.Call(owner, call, self.conditions, self.member).apply(name, arguments)
        if name in ("then", "forEach", "map", "flatMap") and arguments and isinstance(arguments[0].value, Closure):
            return self._each(name, owner, arguments[0].value, call)
        if isinstance(function, Foreign):
            return self.call_foreign(function, arguments, call)
        return self._built_in(owner, name, arguments)

    def _each(self, name: str, owner: Value, function: Closure, call: Code) -> Value:
        if name == "then" or not isinstance(owner, list):
            arguments = [Given(call, owner if name == "then" else None)]
            result = self.invoke(function, arguments) if self.is_worth_entering(function, arguments) else None
            return result if name == "then" else None
        results = [Given(each.code, self.invoke(function, [each])) for each in owner[:MAX_ITEMS]]
        return list(values.flat(results)) if name == "flatMap" else results

    def _built_in(self, owner: Value, name: str, arguments: list[Given]) -> Value:
        first = arguments[0].value if arguments else None
        if isinstance(owner, Closure) and name in ("bind", "call"):
            bound = dataclasses.replace(owner, this=first)
            return bound if name == "bind" else self.invoke(bound, arguments[1:])
        if isinstance(owner, Closure) and name == "unless":
            return Foreign("express-unless", ("guarded", name), (Given(owner.code, owner), *arguments))
        if isinstance(owner, str):
            return {"toLowerCase": owner.lower(), "toUpperCase": owner.upper(), "trim": owner.strip()}.get(name)
        if isinstance(owner, list):
            if name == "push":
                owner += arguments[: MAX_ITEMS - len(owner)]
            if name == "join" and isinstance(first, str):
                return first.join(_text(each.value) for each in owner)[:_MAX_TEXT]
            if name in ("concat", "flat", "filter", "slice", "sort"):
                return [*owner, *values.flat(arguments if name == "concat" else [])][:MAX_ITEMS]
        if isinstance(owner, Object) and name == "getRoutingPath":
            return re.sub(r"\{(\w+)\}", r":\1", _text(self.member(owner, "path")))
        return owner if name in ("catch", "finally") else None

    def call_foreign(self, function: Foreign, arguments: list[Given], call: Code) -> Value:
        """Returns what calling something of a package gives."""
        if stack := routers.made_by(function, call):
            self.stacks.append(stack)
            router = Router(stack=stack)
            for options in function.arguments[:1]:
                if isinstance(prepare := self.member(options.value, "initApp"), Closure):
                    self.invoke(prepare, [Given(call, router)])
            return router
        first = arguments[0].value if arguments else None
        if function.name in _IDENTITIES:
            return first
        if not function.package and function.name in ("Map", "Set") and isinstance(first, list):
            return first
        if function.name == "createHandlers":
            return arguments
        if function.members[:1] == ("Object",) and isinstance(first, Object):
            return self._of_object(function.name, first, arguments)
        if function.package in ("path", "path/posix") and function.name == "join":
            return routers.join("", "/".join(_text(each.value) for each in arguments))
        if isinstance(first, Router) and first.stack:
            first.stack.is_served = True
        return Foreign(function.package, (*function.members[-8:], "()"), (*function.arguments[-8:], *arguments))

    def _of_object(self, name: str, first: Object, arguments: list[Given]) -> Value:
        if name == "assign":
            first.others[:0] = [each.value for each in reversed(arguments[1:])]
            return first
        owners = [each for each in (*map(forced, first.others), first) if isinstance(each, Object)]
        code, keys = arguments[0].code, dict.fromkeys(key for each in owners for key in each.fields)
        if name == "keys":
            return [Given(code, key) for key in keys]
        if name not in ("values", "entries"):
            return None
        pairs = [[Given(code, key), Given(code, self.member(first, key))] for key in keys]
        return [pair[1] if name == "values" else Given(code, pair) for pair in pairs]


def _callee(call: Code) -> Code:
    return (call.field("function") or call).bare()


def _text(value: Value) -> str:
    return value if isinstance(value, str) else HOLE
