"""Follows values further than a name's definition: through arguments, factories, assignments and contexts."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator

from avvarre.contracts.scripts import CLASSES, FUNCTIONS, Code, External, Instance, Member, Scripts, Value, key_of
from avvarre.contracts.snapshots import SCRIPTS

# Among a package's members: the result of calling what comes before, and of awaiting that.
CALLED, AWAITED = "()", "await"
PRISMA = "@prisma/client"
CALLS = frozenset(("call_expression", "new_expression"))
MEMBERS = frozenset(("member_expression", "subscript_expression"))
NAMES = frozenset(("identifier", "shorthand_property_identifier"))
_ASSIGNMENTS = frozenset(("assignment_expression", "augmented_assignment_expression"))
_PARAMETERS = ("required_parameter", "optional_parameter", "assignment_pattern")
_PATTERNS = ("object_pattern", "array_pattern", "pair_pattern", "object_assignment_pattern")
_WRAPPER = re.compile(r"(?i)handler|middleware|promisify|wrap|async|memoize|^cache$")
_MAX_DEPTH = 14
_MAX_WORK = 400


@dataclasses.dataclass(frozen=True, eq=False)
class Frame:
    """One run of a function.

    Attributes:
        function: What runs.
        call: The call that runs it, or that it is a callback of.
        caller: The run that holds that call.
        arguments: What its parameters are given, where that is known.
    """

    function: Code
    call: Code | None = None
    caller: Frame | None = None
    arguments: tuple[Code, ...] = ()

    def stack(self) -> Iterator[Frame]:
        """Yields it and its callers, nearest first."""
        frame: Frame | None = self
        while frame:
            yield frame
            frame = frame.caller


@dataclasses.dataclass(frozen=True)
class Origin:
    """Where a value comes from: some members of an expression that is not a name for another."""

    code: Code
    frame: Frame | None
    members: tuple[str, ...]


def is_function(value: Value | None) -> bool:
    """Says whether a value is a function of the project."""
    return isinstance(value, Code) and value.type in FUNCTIONS


def parent(code: Code) -> Code:
    """Returns the node around another. A file's root is its own."""
    return next(code.ancestors(), code)


def callee(call: Code) -> Code:
    """Returns what a call or a `new` calls."""
    return (call.field("function") or call.field("constructor") or call).bare()


def method(call: Code) -> str:
    """Returns the last name of what a call calls."""
    called = callee(call)
    return key_of(called.field("property") or called) if call.type in CALLS else ""


def written(code: Code) -> list[str]:
    """Returns the names of a chain as written: `c.get("db").user.create` gives c, get, db, user and create."""
    names = []
    part: Code | None = code
    while part:
        part = part.bare()
        if part.type in CALLS:
            first = part.arguments[:1]
            names += [key_of(each) for each in first if each.type == "string" and method(part) == "get"]
        elif part.type in MEMBERS:
            names.append(key_of(part.field("property")) or "[]")
        elif part.type in ("identifier", "this", "super"):
            names.append(part.text)
        part = part.field("object") or part.field("function") or part.field("constructor")
    return names[::-1]


def is_awaited(call: Code) -> bool:
    """Says whether a call is directly awaited. The grammar puts the `await` of `await f<T>()` inside the call."""
    return parent(call).type == "await_expression" or (call.field("function") or call).type == "await_expression"


def choices(code: Code) -> list[Code]:
    """Returns the sides of a `?:`, `??` or `||`, and nothing for any other expression."""
    if code.type == "ternary_expression":
        return list(filter(None, map(code.field, ("consequence", "alternative"))))
    if code.type == "binary_expression" and key_of(code.field("operator")) in ("??", "||"):
        return list(filter(None, map(code.field, ("left", "right"))))
    return []


def inside(code: Code, kinds: frozenset[str], *, nested: bool = False) -> list[Code]:
    """Returns the nodes of some kinds in some code, in running order. Only `nested` looks into functions in it."""
    found, pending = [], [code.node]
    while pending:
        node = pending.pop()
        kind = node.type
        if kind in kinds:
            found.append(Code(code.file, node))
        if nested or kind not in FUNCTIONS or node == code.node:
            pending += node.named_children
    return found[::-1]


class Values:
    """Follows the values of a snapshot's scripts."""

    def __init__(self, scripts: Scripts) -> None:
        self.scripts = scripts
        self.used_frame = False  # Set whenever an answer depends on who the caller is.
        self._nodes: dict[tuple[Code, frozenset[str], bool], list[Code]] = {}
        self._callers: dict[Code, list[Code]] = {}
        self._results: dict[Code, Value] = {}
        self._context: dict[str, list[Code]] = {}
        self._work = 0

    def nodes(self, code: Code, kinds: frozenset[str], *, nested: bool = False) -> list[Code]:
        """Like `inside`, and remembered."""
        if (code, kinds, nested) not in self._nodes:
            self._nodes[code, kinds, nested] = inside(code, kinds, nested=nested)
        return self._nodes[code, kinds, nested]

    def returned(self, function: Code) -> list[Code]:
        """Returns the expressions that a function may return."""
        body = function.field("body")
        if body and body.type != "statement_block":
            return [body]
        return [value for each in self.nodes(function, frozenset(("return_statement",))) for value in each.children]

    def of(self, code: Code | None, frame: Frame | None = None, depth: int = 0) -> Value | None:
        """Returns the most that can be said of an expression's value."""
        self._work = self._work + 1 if depth else 0
        if code is None or depth > _MAX_DEPTH or self._work > _MAX_WORK:
            return None
        code = code.bare()
        if code.type == "member_expression" and key_of((code.field("object") or code).field("property")) == "var":
            return self._best([(each, None) for each in self._set(key_of(code.field("property")))], depth)
        if code.type == "augmented_assignment_expression":
            return self.of(code.field("right"), frame, depth + 1)
        value = self.scripts.resolve(code)
        is_abstract = isinstance(value, Code) and parent(value).type == "abstract_method_signature"
        if code.type == "member_expression" and (value is None or is_abstract):
            # What was passed may say more than the type that it is declared with.
            value = self.scripts.member(self.of(code.field("object"), frame, depth + 1), key_of(code.field("property")))
        return self._follow(value, frame, depth + 1)

    def _follow(self, value: Value | None, frame: Frame | None, depth: int) -> Value | None:
        if depth > _MAX_DEPTH:
            return None
        if isinstance(value, Member):
            return self._member(value, frame, depth)
        if not isinstance(value, Code):
            return value
        if value.type in CALLS:
            return self._remembered(value, frame, depth) or value
        if value.type == "null" and (name := parent(value).field("name")):
            value = name
        if value.type == "method_definition" and any(each.type == "get" for each in value.node.children):
            return self._best([(each, frame) for each in self.returned(value)], depth) or value
        if value.type in ("identifier", "property_identifier", "private_property_identifier", "object_pattern"):
            return self._best(self.sources(value, frame), depth) or self._typed(value) or value
        return self._best([(each, frame) for each in choices(value)], depth) or value

    def _member(self, value: Member, frame: Frame | None, depth: int) -> Value | None:
        owner, members = self._follow(value.owner, frame, depth + 1), value.members
        if members[0] == "var" and len(members) > 1:
            owner, members = self._best([(each, None) for each in self._set(members[1])], depth), members[2:]
        if owner is None or owner == value.owner:
            return value
        for name in members:
            owner = self._follow(self.scripts.member(owner, name), frame, depth + 1)
        return owner or value

    def _best(self, candidates: list[tuple[Code, Frame | None]], depth: int) -> Value | None:
        """Returns the first of some expressions' values that tells anything."""
        for code, frame in candidates:
            value = self.of(code, frame, depth + 1)
            if isinstance(value, External) and not value.package:
                continue
            if isinstance(value, Code) and value.type not in FUNCTIONS | CLASSES | {"object"}:
                continue
            if value and not isinstance(value, Member):
                return value
        return None

    def _typed(self, name: Code) -> Value | None:
        kind = self.scripts.class_of(name)
        if isinstance(kind, Code) and kind.type in CLASSES:
            return Instance(kind)
        # A member of a namespace, such as `Stripe.Event`, is data rather than a client.
        annotation = parent(name).field("type")
        is_client = isinstance(kind, External) and kind.package and annotation and "." not in annotation.text
        return kind if is_client else None

    def _remembered(self, call: Code, frame: Frame | None, depth: int) -> Value | None:
        if call in self._results:
            return self._results[call]
        earlier, self.used_frame = self.used_frame, False
        result = self._result(call, frame, depth)
        if result and not self.used_frame:
            self._results[call] = result
        self.used_frame |= earlier
        return result

    def _result(self, call: Code, frame: Frame | None, depth: int) -> Value | None:
        name, arguments = method(call), call.arguments
        if name == "PrismaClient":
            return External(PRISMA)
        if name in ("bind", "$extends"):
            return self.of(callee(call).field("object"), frame, depth + 1)
        if name in ("freeze", "assign") and callee(call).text.startswith("Object."):
            return self._best([(each, frame) for each in arguments], depth)
        is_lookup = name == "get" and [each.type for each in arguments] == ["string"]
        if is_lookup and (held := self._best([(each, None) for each in self._set(key_of(arguments[0]))], depth)):
            return held
        called = self.of(callee(call), frame, depth + 1)
        if isinstance(called, Code) and called.type in CLASSES:
            return Instance(called)
        result: Value | None = None
        if isinstance(called, External):
            made = (*called.members, CALLED, *[AWAITED] * is_awaited(call))
            result = External(called.package, called.members if call.type == "new_expression" else made)
        elif isinstance(called, Code) and called.type in FUNCTIONS:
            inner = Frame(called, call, frame, tuple(arguments))
            result = self._best([(each, inner) for each in self.returned(called)], depth)
        if is_function(result) or (_WRAPPER.search(name) and not is_awaited(call)):
            wrapped = (self.of(each, frame, depth + 1) for each in arguments)
            return next((each for each in wrapped if is_function(each) or name == "promisify"), result)
        return result

    def _set(self, key: str) -> list[Code]:
        """Returns what is put in a request's context or an application's settings under a key."""
        if key not in self._context:
            pairs = (each.arguments for each in self._named("set", f".set('{key}'", f'.set("{key}"'))
            self._context[key] = [pair[1] for pair in pairs if len(pair) == 2 and key_of(pair[0]) == key]
        return self._context[key]

    def sources(self, name: Code, frame: Frame | None) -> list[tuple[Code, Frame | None]]:
        """Returns the expressions that a declared name, field or pattern is given, each with the run that holds it."""
        item = parent(name) if parent(name).type in _PARAMETERS else name
        holder = parent(item)
        if holder.type == "formal_parameters" or holder.field("parameter") == name:
            function = holder if holder.type in FUNCTIONS else parent(holder)
            position = [*holder.children, item].index(item) if holder.type == "formal_parameters" else 0
            default = item.field("value") or item.field("right")
            return self._argument(function, position, frame) or [(each, frame) for each in [default] if each]
        # An element is taken for its collection, which says as much of where it comes from.
        found = [holder.field("right" if holder.type == "for_in_statement" else "value")]
        is_field = name.type.endswith("property_identifier")
        if is_field or (holder.type == "variable_declarator" and key_of(parent(holder).field("kind")) != "const"):
            scope = next((e for e in holder.ancestors() if not e.type.endswith(("declaration", "statement"))), holder)
            targets = (f"this.{name.text}", f"{key_of(parent(scope).field('name'))}.{name.text}")
            for assignment in self.nodes(scope, _ASSIGNMENTS, nested=True):
                if key_of(assignment.field("left")) in (targets if is_field else (name.text,)):
                    found.append(assignment.field("right"))
        return [(each, frame) for each in found if each]

    def _argument(self, function: Code, position: int, frame: Frame | None) -> list[tuple[Code, Frame | None]]:
        self.used_frame = True
        taker = parent(parent(function))
        if position == 0 and method(taker) in ("map", "flatMap", "forEach"):
            return [(each, frame) for each in [callee(taker).field("object")] if each]
        running = next((each for each in frame.stack() if each.function == function), None) if frame else None
        if running:
            return [(each, running.caller) for each in running.arguments[position : position + 1]]
        calls = [each for each in self._calls_of(function) if len(each.arguments) > position]
        for holder in frame.stack() if frame and calls else ():
            if own := [each for each in calls if holder.function in each.ancestors()]:
                return [(own[0].arguments[position], holder)]
        is_agreed = len({each.arguments[position].text for each in calls}) == 1
        return [(calls[0].arguments[position], None)] if is_agreed else []

    def _calls_of(self, function: Code) -> list[Code]:
        """Returns the calls of a factory or a constructor, which is how its dependencies are found."""
        if function not in self._callers:
            subject = parent(parent(function)) if key_of(function.field("name")) == "constructor" else function
            name = key_of(subject.field("name") or parent(subject).field("name"))
            calls = self._named(name, f"{name}(", f"{name}<") if name else []
            self._callers[function] = [each for each in calls if self.scripts.resolve(callee(each)) == subject]
        return self._callers[function]

    def _named(self, name: str, *cues: str) -> list[Code]:
        """Returns the calls of a name, in the files that hold any of some cues."""
        found: list[Code] = []
        for file in self.scripts.snapshot.mentioning(SCRIPTS, *map(str.encode, cues)):
            root, source = self.scripts.root(file), self.scripts.snapshot.read(file)
            for match in re.finditer(re.escape(name.encode()) + rb"[(<]", source) if root else ():
                node = root and root.node.descendant_for_byte_range(match.start(), match.end())
                call = node and Code(file, node)
                found += [call] if call and call.type in CALLS and method(call) == name else []
        return found

    def origins(self, code: Code, frame: Frame | None, members: tuple[str, ...] = ()) -> list[Origin]:
        """Returns where an expression's value may come from, looking through names, members and arguments."""
        found, pending = [], [Origin(code, frame, members)]
        for _ in range(_MAX_WORK // 4):
            if not pending:
                break
            origin = pending.pop()
            origin = Origin(origin.code.bare(), origin.frame, origin.members)
            earlier = self._earlier(origin)
            pending += reversed(earlier)
            found += [origin] * (not earlier)
        return found

    def _earlier(self, origin: Origin) -> list[Origin]:
        self.scripts.snapshot.keep_time()
        code, frame, members = origin.code, origin.frame, origin.members
        if code.type in MEMBERS and (owner := code.field("object")):
            return [Origin(owner, frame, (key_of(code.field("property") or code.field("index")), *members))]
        if code.type == "object" and members:
            return [Origin(each, frame, members[1:]) for each in [entries(code).get(members[0])] if each]
        name = self.scripts.binding(code) if code.type in NAMES else None
        if name is None:
            return [Origin(each, frame, members) for each in choices(code)]
        while (outer := parent(name)).type in _PATTERNS:
            if outer.type == "pair_pattern" or name.type == "shorthand_property_identifier_pattern":
                members = (key_of(outer.field("key") or name), *members)
            name = outer
        given = [Origin(each, held_by, members) for each, held_by in self.sources(name, frame)]
        return given or [Origin(name, frame, members)] * (name.type in _PATTERNS)

    def fields(self, code: Code | None, frame: Frame | None, *path: str) -> dict[str, Code]:
        """Returns the entries of the object that an expression, or some members of it, stands for."""
        found: dict[str, Code] = {}
        for origin in self.origins(code, frame, path) if code else ():
            literals = origin.code.children if origin.code.type == "array" else [origin.code]
            for literal in literals if not origin.members else ():
                found |= entries(literal) if literal.type == "object" else {}
        return found


def entries(literal: Code) -> dict[str, Code]:
    """Returns an object's values by key. What is spread into it is under `...`."""
    return {
        "..." if each.type == "spread_element" else key_of(each.field("key") or each.field("name") or each): (
            each.field("value") or each
        )
        for each in literal.children
    }
