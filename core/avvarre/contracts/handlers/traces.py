"""Walks through a function and all that it calls, and lists what happens in running order."""

from __future__ import annotations

import collections
import dataclasses
import re
from collections.abc import Iterable, Sequence

from avvarre.contracts import model
from avvarre.contracts.handlers import libraries, stores, symbols, values
from avvarre.contracts.handlers.values import Frame
from avvarre.contracts.scripts import CLASSES, FUNCTIONS, Code, External, Instance, Scripts, Value

EFFECTS = (model.READS, model.WRITES, model.OUTSIDE, model.EMITS, model.UNKNOWN)
_TRANSACTION = re.compile(r"(?i)\$?transaction|(with|in|run|runIn)Transaction|transactional|begin|tx")
_DEFERRED = ("setTimeout", "setImmediate", "nextTick", "waitUntil", "on", "once", "afterCommit")
# Calls of these names are the language's or a framework's, whatever they are called on.
_HARMLESS = re.compile(
    r"next|resolve|reject|then|catch|finally|json|text|arrayBuffer|blob|formData|parseBody|status|header|redirect|html"
    r"|(safe)?[pP]arse(Async)?|validate(Async)?|map|flatMap|filter|reduce|forEach|clone|read|sleep|delay|populate|lean"
    r"|\$connect|\$disconnect|release|endSession|to[A-Z]\w*|compare\w*|hash\w*|log|info|warn|error|debug|exec|cb|done"
)
_FRAMEWORK = frozenset("c ctx context req request res response reply console logger log stream".split())
_CHANGING = re.compile(r"(create|update|delete|remove|save|insert|upsert|send|charge|refund|notify|enqueue)([A-Z]|$)")
# Imports that start so are of the project's own files, even where those cannot be found.
_OWN = (".", "@/", "~", "#", "src/", "@repo/", "@workspace/")
_MAX_DEPTH = 24
_MAX_VISITS = 4
_MAX_FRAMES = 1500


@dataclasses.dataclass(frozen=True, eq=False)
class Step:
    """A call that matters. Its kind is an effect's, or one of those in `libraries`."""

    kind: str
    target: str
    operation: str
    call: Code
    frame: Frame
    in_transaction: Code | None = None
    in_middleware: bool = False

    def sites(self) -> list[tuple[Code, Frame]]:
        """Returns its call and those that lead to it, outermost first, each with the run that holds it."""
        outer = [(each.call, each.caller) for each in self.frame.stack() if each.call and each.caller]
        return [*outer[::-1], (self.call, self.frame)]


@dataclasses.dataclass
class Trace:
    """What some functions do. Each frame is listed with the number of steps that come before it."""

    steps: list[Step] = dataclasses.field(default_factory=list)
    frames: dict[Frame, int] = dataclasses.field(default_factory=dict)

    def add(self, other: Trace) -> None:
        """Appends what runs next."""
        self.frames |= {frame: start + len(self.steps) for frame, start in other.frames.items()}
        self.steps += other.steps

    def of_kind(self, *kinds: str) -> list[Step]:
        """Returns the steps of some kinds."""
        return [step for step in self.steps if step.kind in kinds]


@dataclasses.dataclass(frozen=True)
class Meaning:
    """What a call does itself, the project's functions that it runs, and those that it is given."""

    actions: tuple[stores.Action, ...] = ()
    functions: tuple[Code, ...] = ()
    callbacks: tuple[Code, ...] = ()


class Tracer:
    """Traces the functions of a snapshot. Each call is read once, unless its meaning depends on the caller."""

    def __init__(self, scripts: Scripts, entities: Sequence[model.Entity] = ()) -> None:
        self.values = values.Values(scripts)
        self.stores = stores.Stores(self.values, entities)
        self.symbols = symbols.Symbols(scripts.snapshot)
        self._meanings: dict[tuple[Code, tuple[Code | None, ...]], Meaning] = {}
        self._traces: dict[tuple[Code, bool], Trace] = {}

    def trace(self, code: Code, *, in_middleware: bool = False) -> Trace:
        """Returns what a function does, or the function that an expression such as `requireRole("admin")` gives."""
        if (code, in_middleware) not in self._traces:
            walk = _Walk(self, in_middleware=in_middleware)
            function, made = self.values.of(code), self.values.scripts.resolve(code)
            factory = None
            if isinstance(made, Code) and made.type == "call_expression":
                maker = self.values.of(values.callee(made))
                if isinstance(maker, Code) and maker.type in FUNCTIONS:
                    factory = Frame(maker, arguments=tuple(made.arguments))
                    walk.trace.frames[factory] = 0
            if isinstance(function, Code) and function.type in FUNCTIONS:
                walk.run(Frame(function, caller=factory))
            self._traces[code, in_middleware] = walk.trace
        return self._traces[code, in_middleware]

    def effects(self, trace: Trace) -> tuple[model.Effect, ...]:
        """Returns a trace's effects, each once."""
        found: dict[object, model.Effect] = {}
        for step in trace.of_kind(*EFFECTS):
            key = (step.kind, step.target, step.operation, step.call, bool(step.in_transaction))
            if key not in found:
                chain = self._names(list(step.frame.stack())[::-1])
                found[key] = model.Effect(*key[:3], step.call.place, chain, key[4], step.in_middleware)
        return tuple(found.values())

    def reaches(self, trace: Trace) -> tuple[str, ...]:
        """Returns the graph's symbols that a trace runs."""
        return self._names(trace.frames)

    def _names(self, frames: Iterable[Frame]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.symbols.holder(each.function) for each in frames))))

    def meaning(self, call: Code, frame: Frame) -> Meaning:
        """Returns what a call does."""
        if known := self._meanings.get((call, ())):
            return known
        callers = tuple(each.call or each.function for each in frame.stack())
        if known := self._meanings.get((call, callers)):
            return known
        self.values.used_frame = False
        meaning = self._read(call, frame)
        self._meanings[call, callers if self.values.used_frame else ()] = meaning
        return meaning

    def _read(self, call: Code, frame: Frame) -> Meaning:
        expression, name = values.callee(call), values.method(call)
        if name in ("call", "apply"):
            expression = expression.field("object") or expression
        called = self.values.of(expression, frame)
        if isinstance(called, External) and called.package.startswith(_OWN) and "prisma" not in called.package:
            called = None
        functions = self._functions(expression, called, frame)
        callbacks = tuple(self._callbacks(call, frame)) if name != "bind" else ()
        if functions:
            found = libraries.actions(self.values, call, None, frame) if libraries.is_telling(call) else []
            if values.written(expression)[-3:-2] == ["prisma"]:  # A stand-in for the client means the same.
                found = self.stores.actions(call, None, frame)
            return Meaning(tuple(found), functions, callbacks)
        found = self.stores.actions(call, called, frame) or libraries.actions(self.values, call, called, frame)
        if not found and not callbacks and _may_matter(call, called) and not self._runs_a_query(call, frame):
            found = [(model.UNKNOWN, ".".join(values.written(expression)[-3:]), name)]
        return Meaning(tuple(found), (), callbacks)

    def _runs_a_query(self, call: Code, frame: Frame) -> bool:
        """Says whether a call only finishes a query that an earlier one has described, as `prepare(sql).run()` does."""
        origins = self.values.origins(values.callee(call), frame)
        earlier = stores.chain(origins[0].code) if origins and len(origins[0].members) == 1 else []
        pending = (each for each in earlier if each != call and not values.is_awaited(each))
        return any(self.stores.actions(each, self.values.of(values.callee(each), frame), frame) for each in pending)

    def _callbacks(self, call: Code, frame: Frame) -> Iterable[Code]:
        name = values.method(call)
        takes_one = name in ("then", "catch", "map", "forEach", *_DEFERRED) or _TRANSACTION.fullmatch(name)
        for argument in map(Code.bare, call.arguments):
            if argument.type in FUNCTIONS:
                yield argument
            elif takes_one and isinstance(value := self.values.of(argument, frame), Code) and value.type in FUNCTIONS:
                yield value

    def _functions(self, expression: Code, called: Value | None, frame: Frame) -> tuple[Code, ...]:
        """Returns the functions that a callee may be. Out of a table, that is each of them."""
        if isinstance(called, Code) and called.type in CLASSES:
            called = self.values.scripts.member(Instance(called), "constructor")
        if isinstance(called, Code) and called.type in FUNCTIONS:
            return (called,)
        if called is not None:
            return ()
        if expression.type == "identifier" and (name := self.values.scripts.binding(expression)):
            expression = next((each.bare() for each, _ in self.values.sources(name, frame)), expression)
        table = self.values.of(expression.field("object"), frame) if expression.field("index") else None
        listed = values.entries(table).values() if isinstance(table, Code) and table.type == "object" else ()
        found = (self.values.of(each, frame) for each in listed)
        return tuple(dict.fromkeys(each for each in found if isinstance(each, Code) and each.type in FUNCTIONS))


def _may_matter(call: Code, called: Value | None) -> bool:
    """Says whether a call that could not be followed may have effects."""
    name, names = values.method(call), values.written(values.callee(call))
    if call.type == "new_expression" or not names or _HARMLESS.fullmatch(name) or _TRANSACTION.fullmatch(name):
        return False
    if isinstance(called, External) or (names[0] in _FRAMEWORK and (len(names) <= 2 or names[1] in ("req", "status"))):
        return False
    return values.is_awaited(call) or bool(_CHANGING.match(name) and name not in ("delete", "update", "send"))


class _Walk:
    """The making of one trace."""

    def __init__(self, tracer: Tracer, *, in_middleware: bool) -> None:
        self.trace = Trace()
        self._tracer, self._in_middleware = tracer, in_middleware
        self._visits: collections.Counter[tuple[Code, bool]] = collections.Counter()
        self._transaction: Code | None = None

    def run(self, frame: Frame) -> None:
        """Walks through a function."""
        self.trace.frames[frame] = len(self.trace.steps)
        before = self._transaction
        for call in self._tracer.values.nodes(frame.function, values.CALLS):
            self._call(call, frame)
        self._transaction = before

    def _call(self, call: Code, frame: Frame) -> None:
        self._tracer.values.scripts.snapshot.keep_time()
        meaning = self._tracer.meaning(call, frame)
        for kind, target, operation in meaning.actions:
            if kind in (stores.BEGINS, stores.ENDS):
                is_early_exit = operation in ("rollback", "abortTransaction") and not _in_catch(call)
                self._transaction = call if kind == stores.BEGINS else self._transaction if is_early_exit else None
            else:
                self._step((kind, target, operation), call, frame)
        start = len(self.trace.steps)
        ran = len(self.trace.frames)
        before = self._transaction
        self._transaction = call if meaning.functions and values.method(call) == "$transaction" else before
        for function in meaning.functions:
            self._enter(Frame(function, call, frame, tuple(call.arguments)), again=bool(meaning.callbacks))
        self._transaction = before
        if told := {kind for kind, _, _ in meaning.actions if kind in EFFECTS}:  # How it does that adds nothing.
            self.trace.steps[start:] = [e for e in self.trace.steps[start:] if e.kind not in (*told, model.UNKNOWN)]
        if meaning.callbacks:
            self._callbacks(meaning, call, frame, {each.function for each in list(self.trace.frames)[ran:]})
        elif values.method(call) == "$transaction":
            self._batch(call, frame)

    def _callbacks(self, meaning: Meaning, call: Code, frame: Frame, ran: set[Code]) -> None:
        name, before = values.method(call), self._transaction
        if _TRANSACTION.fullmatch(name):
            self._transaction = call
        elif name in _DEFERRED or meaning.functions:  # A function that did not call it has kept it for later.
            self._transaction = None
        for function in meaning.callbacks:
            if function not in ran:
                self._enter(Frame(function, call, frame), again=True)
        self._transaction = before

    def _batch(self, call: Code, frame: Frame) -> None:
        """Puts in a transaction the queries that it is given as an array, however that was gathered."""
        parts = call.arguments[:1]
        listed = {each.text for part in parts for each in values.inside(part, values.NAMES)}
        for origin in (each for name in parts for each in self._tracer.values.origins(name, frame)):
            parts = [*parts, origin.code]
        for name in (each for part in parts[:] for each in part.children if part.type == "array"):
            inner = name.children[0] if name.type == "spread_element" and name.children else name
            parts += [
                each.code for each in self._tracer.values.origins(inner, frame) if not values.is_awaited(each.code)
            ]
        calls = self._tracer.values.nodes(frame.function, values.CALLS, nested=True)
        parts += [c for c in calls if values.method(c) == "push" and values.written(values.callee(c))[0] in listed]
        for index, step in enumerate(self.trace.steps):
            site = next((site for site, holder in step.sites() if holder is frame), None)
            is_pending = site and (not values.is_awaited(site) or step.kind == model.OUTSIDE)
            if site and is_pending and any(contains(part, site) or contains(part, step.call) for part in parts):
                self.trace.steps[index] = dataclasses.replace(step, in_transaction=call)

    def _enter(self, frame: Frame, *, again: bool) -> None:
        callers = [each.function for each in frame.stack()][1:]
        key = (frame.function, bool(self._transaction))
        if frame.function in callers or (self._visits[key] >= _MAX_VISITS and not again):
            return
        if len(callers) < _MAX_DEPTH and len(self.trace.frames) < _MAX_FRAMES:
            self._visits[key] += 1
            self.run(frame)
        elif frame.call and frame.caller:
            name = values.method(frame.call)
            self._step((model.UNKNOWN, name, name), frame.call, frame.caller)

    def _step(self, action: stores.Action, call: Code, frame: Frame) -> None:
        self.trace.steps.append(Step(*action, call, frame, self._transaction, self._in_middleware))


def _in_catch(code: Code) -> bool:
    return any(each.type == "catch_clause" for each in code.ancestors())


def contains(outer: Code, inner: Code) -> bool:
    """Says whether some code is part of other code, or the same."""
    start, end = outer.node.byte_range
    return outer.file == inner.file and start <= inner.node.start_byte and inner.node.end_byte <= end
