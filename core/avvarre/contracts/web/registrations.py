"""The route table of Hono and Express applications, with the code behind each route."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator

from avvarre.contracts import model
from avvarre.contracts.scripts import CLASSES, FUNCTIONS, Code, Scripts
from avvarre.contracts.snapshots import SCRIPTS
from avvarre.contracts.web import guards, paths, routers, values
from avvarre.contracts.web.applications import Applications
from avvarre.contracts.web.values import EXPRESS, HOLE, Closure, Foreign, Given, Layer, Router, Stack

_MAX_ENTRIES = 20_000
_ENTRY_FILE = re.compile(r"(?:^|/)(?:index|app|server|main|worker|route)\.\w+$")


@dataclasses.dataclass(frozen=True)
class Registration:
    """A route and its code.

    Attributes:
        route: What is known of it so far.
        handler: The function that answers, without wrappers such as `asyncHandler`, if it could be found.
        middleware: The expressions that run before it, as they are attached, in running order.
        call: The call that registers it.
        definition: The object given to `createRoute`, for a route of `@hono/zod-openapi`.
    """

    route: model.Route
    handler: Code | None
    middleware: tuple[Code, ...]
    call: Code
    definition: Code | None = None


@dataclasses.dataclass(frozen=True, eq=False)
class _Entry:
    """A layer under its full path. Both frameworks try an application's entries in order, whatever router has them."""

    layer: Layer
    framework: str

    def covers(self, method: str, path: str) -> bool | None:
        """Says whether it runs for every request to a route, if that can be told."""
        methods = self.layer.methods
        if methods and method not in methods and "ALL" not in methods:
            return False
        return paths.covers(self.layer.path, path, as_prefix=self.framework == EXPRESS and not methods)


def find(scripts: Scripts) -> list[Registration]:
    """Returns a project's routes."""
    return read(scripts)[0]


def read(scripts: Scripts) -> tuple[list[Registration], list[model.Diagnostic]]:
    """Returns a project's routes, and where there may be more that could not be read."""
    applications = Applications(scripts)
    table = _Table(applications)
    gaps = [
        model.Diagnostic("A7001", place, place.file, "This code is too much to follow, so routes may be missing.")
        for place in applications.abandoned
    ]
    return table.registrations(), list(dict.fromkeys([*gaps, *table.gaps, *_decorated(scripts)]))


def _decorated(scripts: Scripts) -> Iterator[model.Diagnostic]:
    """Yields one diagnostic if there are controllers whose routes a package makes from their decorators."""
    for path in scripts.snapshot.mentioning(SCRIPTS, b"@Controller(", b"@controller(", b"@JsonController(", b"@Route("):
        source = scripts.snapshot.read(path)
        if found := re.search(rb"(?m)^[ \t]*@(?:(?:Json)?[cC]ontroller|Route)\(", source):
            place = model.Place(path, source.count(b"\n", 0, found.start()) + 1)
            yield model.Diagnostic("A7001", place, "decorators", "The routes that decorators make are not read.")
            return


def _stack_of(given: Given) -> Stack | None:
    return given.value.stack if isinstance(given.value, Router) else None


class _Table:
    def __init__(self, applications: Applications) -> None:
        self._scripts, self._stacks = applications.machine.scripts, applications.stacks
        self._guards = guards.Guards(applications.machine)
        self._room = _MAX_ENTRIES
        self.gaps: list[model.Diagnostic] = []

    def registrations(self) -> list[Registration]:
        mounted = {_stack_of(each) for stack in self._stacks for layer in stack.layers for each in layer.handlers}
        roots = [stack for stack in self._stacks if stack not in mounted and stack.layers]
        entries = {root: list(self._entries(root, "", frozenset(), ())) for root in roots}
        sure = [root for root in roots if root.is_application and self._is_whole(root)]
        sure = sure or [root for root in roots if root.is_application]
        found: dict[tuple[Code, str], Registration] = {}
        for root in sure:
            for each in self._routes(entries[root], ""):
                found.setdefault((each.call, each.route.name), each)
        placed = {call for call, _ in found}
        for root in (root for root in roots if root not in sure):
            doubt = f"the router of {root.code.place} is not seen being mounted"
            for each in self._routes(entries[root], doubt):
                if each.call not in placed:
                    found.setdefault((each.call, each.route.name), each)
        return list(found.values())

    def _is_whole(self, root: Stack) -> bool:
        """Says whether an application is served as it is. Hono's routers and applications look alike."""
        if root.is_served or root.framework == EXPRESS:
            return True
        if b"app.fetch" in self._scripts.snapshot.read(root.code.file):
            return True
        has_mounts = any(_stack_of(each) for layer in root.layers for each in layer.handlers)
        return not self.gaps and (has_mounts or bool(_ENTRY_FILE.search(root.code.file)))

    def _entries(
        self, stack: Stack, prefix: str, conditions: frozenset[Code], around: tuple[Stack, ...]
    ) -> Iterator[_Entry]:
        for layer in stack.layers:
            self._room -= 1
            if self._room < 0:
                self._gap(stack.code, "There are too many routes to list, so some are missing.")
                return
            full = dataclasses.replace(
                layer, path=routers.join(prefix, layer.path), conditions=conditions | layer.conditions
            )
            if layer.methods:
                yield _Entry(full, stack.framework)
                continue
            for given in layer.handlers:
                if inner := _stack_of(given):
                    if inner is not stack and inner not in around and len(around) < 30:
                        yield from self._entries(inner, full.path.removesuffix("*"), full.conditions, (*around, stack))
                elif _is_lost_router(layer, given):
                    self._gap(given.code, f"The routes of `{guards.name_of(given.code)}` could not be read.")
                else:
                    yield _Entry(dataclasses.replace(full, handlers=(given,)), stack.framework)

    def _gap(self, code: Code, message: str) -> None:
        self.gaps.append(model.Diagnostic("A7001", code.place, guards.name_of(code), message))

    def _routes(self, entries: list[_Entry], doubt: str) -> Iterator[Registration]:
        passing: list[_Entry] = []  # Those that hand a request on.
        for index, entry in enumerate(entries):
            layer = entry.layer
            if not layer.methods or self._is_middleware(entry, entries, index):
                passing.append(entry)
                continue
            for method in layer.methods:
                before = [
                    guards.Step(given, bool(covers) and each.layer.conditions <= layer.conditions, is_own=False)
                    for each in passing
                    if (covers := each.covers(method, layer.path)) is not False
                    for given in each.layer.handlers
                    if not _is_error_handler(given)
                ]
                own = [guards.Step(given, is_sure=True, is_own=True) for given in layer.handlers]
                own = [step for step in own if not _is_error_handler(step.given)] or own
                yield self._registration(entry, method, [*before, *own], doubt)

    def _is_middleware(self, entry: _Entry, entries: list[_Entry], index: int) -> bool:
        """Says whether something like `all("/admin/*", guard)` only prepares for the routes after it."""
        self._scripts.snapshot.keep_time()
        if not self._guards.hands_on(entry.layer.handlers[-1]):
            return False
        later = (each.layer for each in entries[index + 1 :])
        return any(entry.covers(method, layer.path) for layer in later for method in layer.methods)

    def _registration(self, entry: _Entry, method: str, steps: list[guards.Step], doubt: str) -> Registration:
        self._scripts.snapshot.keep_time()
        layer = entry.layer
        *before, last = (step.given for step in steps)
        handler, is_adrift = self._handler(last), bool(doubt)
        if HOLE in layer.path or method == HOLE:
            doubt = f"its {'method' if method == HOLE else 'path'} is not a constant"
        method = "ALL" if method == HOLE else method
        auth, auth_by = self._guards.judge(method, layer.path, steps)
        if is_adrift and auth == model.OPEN:
            auth, auth_by = model.UNKNOWN, doubt
        elif auth == model.OPEN and any(_is_durable_object(each) for each in layer.call.ancestors()):
            auth, auth_by = model.UNKNOWN, "it is in a Durable Object, so that depends on the Worker that calls it"
        # In a chain, the call starts where the chain does.
        name = (layer.call.field("function") or layer.call).field("property") or layer.call
        route = model.Route(
            method,
            layer.path,
            dataclasses.replace(layer.call.place, line=name.place.line),
            entry.framework,
            handler.place if handler else None,
            middleware=tuple(model.Middleware(guards.name_of(each.code), each.code.place) for each in before),
            auth=auth,
            auth_by=auth_by,
            doubt=doubt,
        )
        return Registration(route, handler, tuple(each.code for each in before), layer.call, layer.definition)

    def _handler(self, given: Given) -> Code | None:
        if function := values.innermost(given.value):
            return function.code
        found = self._scripts.resolve(given.code)
        return found if isinstance(found, Code) and found.type in FUNCTIONS else None


def _is_lost_router(layer: Layer, given: Given) -> bool:
    """Says whether something that could not be worked out is mounted as a router."""
    if (layer.call.field("function") or layer.call).text.endswith("route"):
        return True
    is_unknown = given.value is None or (isinstance(given.value, Foreign) and given.value.is_missing)
    return is_unknown and bool(re.search(r"(?i)rout|controller|^require\(|\.default$", given.code.text))


def _is_durable_object(code: Code) -> bool:
    return code.type in CLASSES and "DurableObject" in code.text


def _is_error_handler(given: Given) -> bool:
    return isinstance(given.value, Closure) and len(values.parameters(given.value.code)) == 4
