"""Decides whether a step is kept from running again when a request is repeated.

A guard looks at something that the first request changed: a row that it made, a field that it set, or a key that it
took. A test of anything else, such as that the user exists, lets the second request through as well.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from avvarre.contracts import model
from avvarre.contracts.handlers import branches, libraries, values
from avvarre.contracts.handlers.traces import Step, Trace, Tracer
from avvarre.contracts.handlers.values import Frame, Origin
from avvarre.contracts.scripts import FUNCTIONS, Code

# How well a step is guarded, worst first.
NOT, IN_MEMORY, PERHAPS, SURELY = range(4)
CREATES = frozenset("create createMany createManyAndReturn insert insertInto insertOne insertMany bulkCreate".split())
_FRESH = re.compile(r"(?i)uuid|nanoid|cuid|ulid|random|(?-i:\bDate\b)|createId|generate")
_NAMED = re.compile(r"(?i)idempot|dedup|duplicate|already|processed|handled|claim|seen|once|replay|firstTime|isNew")
_MIDDLEWARE = re.compile(r"(?i)idempot|dedup")
_STATE = re.compile(r"(?i)status|state|paid|processed|fulfil|complete|refunded|settled|sent|used|credited|confirmed")
_SIZES = ("count", "length", "rows", "rowCount", "changes", "modifiedCount", "matchedCount", "meta", "0", "data")
_DECLINES = re.compile(r"(?i)skipDuplicates|on ?conflict|on ?duplicate|insert (or )?ignore")


class Guards:
    """The guards of one route."""

    def __init__(self, tracer: Tracer, trace: Trace, middleware: tuple[Code, ...]) -> None:
        self._tracer, self._values, self._trace = tracer, tracer.values, trace
        self._writes = trace.of_kind(model.WRITES)
        self.creates_rows = any(each.operation in CREATES and not each.in_middleware for each in self._writes)
        self._within: dict[Code, list[Step]] = {}
        for step in trace.steps:
            for site, _ in step.sites():
                self._within.setdefault(site, []).append(step)
        self._has_middleware = any(_MIDDLEWARE.search(m.text[:80]) for m in middleware if m.type not in FUNCTIONS)
        self._verdicts: dict[tuple[branches.Test, Frame], int] = {}

    def of(self, step: Step) -> int:
        """Returns how well a step is guarded."""
        self._values.scripts.snapshot.keep_time()
        sites = step.sites()
        if self._has_middleware or any(re.search("(?i)^(with|run)(idempot|once)", values.method(s)) for s, _ in sites):
            return SURELY
        index = self._trace.steps.index(step)
        for other_index, other in enumerate(self._trace.steps):
            is_undone = (
                step.in_transaction and other.in_transaction == step.in_transaction and step.kind == model.WRITES
            )
            is_before = other_index <= index and branches.leads_to(other, step)
            stops = other.kind == model.WRITES and (is_before or is_undone) and self._fails_again(other)
            if stops and (other is step or not self._is_swallowed(other, step)):
                return SURELY
        found = [(test, frame) for site, frame in sites for test in branches.conditions(site)]
        return max((self._verdict(*each) for each in (*found, *self._refusals(step, index))), default=NOT)

    def _refusals(self, step: Step, index: int) -> Iterator[tuple[branches.Test, Frame]]:
        """Yields the tests of functions that have run already, and would have stopped the request."""
        running = set(step.frame.stack())
        for frame, start in self._trace.frames.items():
            body = frame.function.field("body")
            if start > index or frame in running or body is None:
                continue
            if frame.call is None:
                calls = self._values.nodes(frame.function, values.CALLS)
                onward = [each for each in calls if values.method(each) == "next"][-1:]
                yield from ((test, frame) for each in onward for test in branches.conditions(each))
            elif frame.caller and branches.leads_to(Step("", "", "", frame.call, frame.caller), step):
                yield from ((test, frame) for test in branches.exits(body, "throw_statement"))

    def _is_swallowed(self, write: Step, step: Step) -> bool:
        """Says whether a write's failure is caught, and the step run regardless."""
        later = [site for site, _ in step.sites()]
        for site, _ in write.sites():
            if values.parent(site).field("property") and values.parent(site).text.endswith("catch"):
                return "throw" not in values.parent(values.parent(site)).text
            for outer in site.ancestors():
                handler, body = outer.field("handler"), outer.field("body")
                if outer.type in FUNCTIONS:
                    break
                if handler and body and not any(body in each.ancestors() for each in later):
                    is_shared = any(values.parent(outer) in each.ancestors() for each in later)
                    return not re.search(r"\b(throw|return|continue)\b" if is_shared else r"\bthrow\b", handler.text)
        return False

    def _fails_again(self, write: Step) -> bool:
        """Says whether a write throws the second time: it takes a unique key, or changes the state that it asks for."""
        if write.operation == "update" and self.options(write, "where") and self.is_conditional(write):
            return True
        return write.operation in CREATES and self.takes_key(write) and not self.declines(write)

    def options(self, step: Step, *path: str) -> dict[str, Code]:
        """Returns some part of a query's first argument."""
        return self._values.fields(next(iter(step.call.arguments), None), step.frame, *path)

    def text(self, step: Step) -> str:
        """Returns a query as it is written, with its statement if that is kept elsewhere."""
        return f"{step.call.text} {self._tracer.stores.sql(step.call, step.frame)}"

    def declines(self, write: Step) -> bool:
        """Says whether an insert quietly leaves a row that is there already."""
        return bool(_DECLINES.search(self.text(write)))

    def takes_key(self, write: Step) -> bool:
        """Says whether a new row has a unique key that would be the same for a repeated request."""
        entity, data = self._tracer.stores.entities.get(write.target.lower()), self.options(write, "data")
        if entity is None:  # With no schema to read, a table for the events' ids is trusted to have them unique.
            return bool(re.search("(?i)processed|idempot|(webhook|stripe)_?event", write.target))
        for name in data.keys() & entity.relations.keys():
            data |= {f"{name}Id": data[name]} if "connect" in data[name].text else {}
        return any(
            all(name in data and not self.is_fresh(data[name], write.frame) for name in key) for key in entity.keys
        )

    def is_fresh(self, code: Code, frame: Frame | None, depth: int = 0) -> bool:
        """Says whether a value is new at each request: random, the time, or from something that was just made."""
        # A fallback, as in `header ?? randomUUID()`, does not count.
        for origin in self._values.origins(code, frame)[:1] if depth < 4 else ():
            found = origin.code
            if found.type in values.CALLS:
                names = ".".join(values.written(values.callee(found)))
                made = [each for each in self._within.get(found, ()) if each.operation.endswith("create")]
                if _FRESH.search(names) or any(not _MIDDLEWARE.search(each.call.text) for each in made):
                    return True
            parts = found.children if found.type.startswith(("template_", "binary_")) else []
            return any(self.is_fresh(part, origin.frame, depth + 1) for part in parts)
        return False

    def is_conditional(self, step: Step) -> bool:
        """Says whether a query asks for a state that the request goes on to change."""
        asked = self.options(step, "where") or self.options(step)
        if step.kind == model.WRITES and step.operation.startswith(("update", "findOneAnd")) and not asked:
            parts = re.split(r"(?i)\bwhere\b", self.text(step))
            return len(parts) > 1 and bool(_STATE.search(parts[-1]))
        asked |= self._values.fields(asked.get("NOT"), step.frame)
        return any(_STATE.search(name) and self._is_set(step.target, name) for name in asked)

    def _is_set(self, entity: str, field: str) -> bool:
        """Says whether the request gives a field a value, rather than adding to it."""
        for write in (each for each in self._writes if entity in ("", each.target)):
            data = self.options(write, "data") | self.options(write, "update")
            if write.target.lower() in self._tracer.stores.entities and data and "." not in write.operation:
                if field in data and not re.search("crement|[-+] ", data[field].text):
                    return write.operation not in CREATES or bool(entity)
                if "..." in data and _STATE.search(field):
                    return True
            elif _STATE.search(field):
                return True
        return False

    def _verdict(self, test: branches.Test, frame: Frame) -> int:
        if (test, frame) not in self._verdicts:
            self._verdicts[test, frame] = NOT
            origins = self._values.origins(test.code, frame)
            self._verdicts[test, frame] = max((self._looks_back(each, test) for each in origins), default=NOT)
        return self._verdicts[test, frame]

    def _looks_back(self, origin: Origin, test: branches.Test) -> int:
        """Returns how surely a tested value shows that the request has been seen before."""
        code, members = origin.code, [each for each in origin.members if each not in _SIZES]
        if code.type not in values.CALLS:
            if code.type in ("binary_expression", "unary_expression") and origin.frame and code != test.code:
                inner = branches.tests(code, holds=bool(test.truth))
                return max((self._verdict(each, origin.frame) for each in inner), default=NOT)
            return NOT
        while values.method(code) in ("catch", "then", "lean", "exec", "first") and code not in self._within:
            code = (values.callee(code).field("object") or code.children[0]).bare()
        name, steps = values.method(code), self._within.get(code, [])
        if name == "get" and members and code not in self._within:  # A row that middleware put in the context.
            return SURELY if _STATE.search(members[-1]) and self._is_set("", members[-1]) else NOT
        if not steps:
            is_own = name in ("has", "includes", "get") and "req" not in code.text and _NAMED.search(code.text)
            return IN_MEMORY if is_own or _NAMED.search(name) else NOT
        if any(each.kind == libraries.REMEMBERS for each in steps):
            return SURELY
        if all(each.kind == model.UNKNOWN for each in steps):
            return PERHAPS if _NAMED.search(code.text) or test.truth is False or members else NOT
        verdict = max(self._tells(each, members, test.truth) for each in steps)
        return max(verdict, self._returned(code, origin, test))

    def _returned(self, call: Code, origin: Origin, test: branches.Test) -> int:
        """Returns the verdict on a function's result, from what it tests itself before it returns."""
        verdicts = [NOT]
        for frame in (each for each in self._trace.frames if each.call == call):
            for value in self._values.returned(frame.function):
                inner = [*branches.conditions(value), *branches.tests(value, holds=bool(test.truth))]
                is_flag = value.bare().type in (
                    "true",
                    "false",
                    "null",
                    "object",
                    "binary_expression",
                    "unary_expression",
                )
                verdicts += [self._verdict(each, frame) for each in inner if is_flag]
                if is_flag and any(self._fails_again(each) for each in self._writes if each.frame is frame):
                    verdicts.append(SURELY)
        return max(verdicts) if origin.frame else NOT

    def _tells(self, step: Step, members: list[str], truth: bool | None) -> int:
        if step.kind == model.WRITES:
            is_claim = self.is_conditional(step) or self.declines(step) or step.operation.startswith("delete")
            is_claim |= step.operation in CREATES and self.takes_key(step)
            is_claim |= step.operation == "upsert" and bool(members) and self._is_set(step.target, members[-1])
            return SURELY if is_claim else NOT
        if step.kind == model.OUTSIDE:  # The provider is asked for a state that the request changes there.
            return PERHAPS if members and step.operation.endswith("list") else NOT
        if step.kind != model.READS or (step.operation == "include" and not members):
            return NOT
        if members:
            entity = self._tracer.stores.entities.get(step.target.lower())
            relation = entity.relations.get(members[0]) if entity else None
            if relation and len(members) == 1:
                return SURELY if not truth and any(each.target == relation[0] for each in self._writes) else NOT
            is_state = members[-1] not in ("id", "userId", "email", "amount") or step.operation == "include"
            return SURELY if is_state and self._is_set(relation[0] if relation else step.target, members[-1]) else NOT
        if truth:
            return SURELY if self.is_conditional(step) else NOT
        return SURELY if any(each.target == step.target for each in self._writes) else NOT
