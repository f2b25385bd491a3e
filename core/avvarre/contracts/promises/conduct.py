"""Holds a contract against what its route does: authorization, effects, transactions and repeats."""

from __future__ import annotations

import dataclasses
import functools
import re
from collections.abc import Iterator, Sequence

from avvarre.contracts import codes, declared, model
from avvarre.contracts.declared import Contract, Declarations
from avvarre.contracts.model import Backend, Diagnostic, Effect, Route
from avvarre.contracts.promises import averri, permissions
from avvarre.contracts.scripts import Code, Scripts
from avvarre.contracts.snapshots import Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:  # What follows JavaScript is slow to import, and many projects have none.
    from avvarre.contracts.web.registrations import Registration

_DOES = {model.READS: "reads", model.WRITES: "writes", model.EMITS: "emits", model.OUTSIDE: "calls"}
_PYTHON = ("fastapi", "flask")


def event_key(name: str) -> str:
    """Returns the one spelling of an event: `shop/order.placed` is `OrderPlaced`."""
    return re.sub(r"[\W_]", "", name.rpartition("/")[2]).lower()


class Conduct:
    """The checks that need a contract and the code. Without a snapshot, more is unknown."""

    def __init__(self, backend: Backend, declarations: Declarations, snapshot: Snapshot | None) -> None:
        self._backend, self._declarations, self._snapshot = backend, declarations, snapshot
        self._scripts = snapshot and Scripts(snapshot)
        self._events = {event_key(each.id) for each in declarations.of_kind(declared.EVENT)}

    def _reported(self, route: Route, *wanted: str) -> bool:
        return any(each.subject == route.name and each.code in wanted for each in self._backend.diagnostics)

    def runs(self, route: Route, name: str) -> bool:
        """Says whether a route runs a function or middleware, given by its name or its symbol."""
        file, _, short = name.removesuffix("()").partition("::") if re.search(r"\.\w+::", name) else ("", "", name)
        short = short.removesuffix("()").replace("::", ".")
        symbols = (each.partition("::")[2].replace("::", ".") for each in route.reaches if each.startswith(file))
        if any(each == short or each.endswith(f".{short}") for each in symbols):
            return True
        word = re.escape(short).replace("\\ ", " ?")
        written = re.sub('["`]', "'", " ".join([route.auth_by, *(each.name for each in route.middleware)]))
        if re.search(rf"(?<![\w$]){word.replace(chr(34), chr(39))}(?![\w$])", written):
            return True
        # A library's function is no symbol of the project, and one that is called on a module has another name.
        return bool(re.search(rf"(?<![\w$]){word}\s*\(", self._source(route)))

    def _source(self, route: Route) -> str:
        """Returns the lines of a route's registration and handler, without comments."""
        parts = []
        for place in filter(None, (route.place, route.handler)):
            lines = self._snapshot.read(place.file).split(b"\n") if self._snapshot else []
            parts += lines[place.line - 1 : max(place.line, place.end_line)]
        return re.sub(r"(?s:/\*\s.*?\*/)|(?m:(?:^|\s)(?://|#).*)", "", b"\n".join(parts).decode(errors="replace"))

    def enforcement(self, contract: Contract, policy: Contract, route: Route) -> Diagnostic | None:
        """Returns the error for a route that lacks what enforces its policy, or that this is unknown."""
        if averri.RUN in contract.options and any(self.runs(route, each) for each in ("toHono", "toExpress")):
            return None  # Averri's runtime enforces it.
        found = functools.partial(Diagnostic, place=route.place, subject=route.name, related=(contract.place,))
        message, names = f"{route.name} has the policy {policy.id}", " or ".join(f"`{n}`" for n in policy.enforced_by)
        if names and not any(self.runs(route, name) for name in policy.enforced_by):
            if route.auth != model.OPEN and (route.handler is None or route.doubt):
                return found("A7001", message=f"{message}. Whether it runs {names} could not be decided.")
            fix = f"Run {names} before the handler acts." * (len(policy.enforced_by) == 1)
            return found("A2103", message=f"{message}, but it never runs {names}.", fix=fix)
        if route.auth == model.OPEN and not route.doubt:
            return found("A2103", message=f"{message}, but nothing on it turns a stranger away.")
        if route.auth != model.PROTECTED and not names:
            return found("A7001", message=f"{message}. Whether anything enforces it could not be decided.")
        return None

    def webhook(self, contract: Contract, route: Route) -> Iterator[Diagnostic]:
        """Yields what an integration promises of its webhook, and the route does not do."""
        verify, message = contract.webhook.verify if contract.webhook else "", ""
        if verify and not self.runs(route, verify):
            message = f"{route.name} was not seen to run `{verify}`, which checks the signatures of {contract.id}."
        elif not verify and route.auth != model.PROTECTED:
            message = f"{route.name} is the webhook of {contract.id}, but was not seen to refuse a forged call."
        if message and not self._reported(route, "A5001"):
            is_sure = route.auth == model.OPEN or (verify and route.handler)
            yield Diagnostic(
                "A5001" if is_sure else "A7001", route.place, route.name, message, related=(contract.place,)
            )
        yield from self._repeats(contract, route)

    def endpoint(self, contract: Contract, route: Route | None) -> Iterator[Diagnostic]:
        """Yields where an action or a query does other than it says."""
        done = self._effects(contract, route)
        promises = contract.effects is not None or contract.transaction or contract.kind == declared.QUERY
        if done is None:
            if promises and (route or not contract.route):
                message = f"{contract.id}: what its handler does is unknown, so its effects are not checked."
                yield Diagnostic("A7001", contract.place, f"{contract.id} effects", message)
            return
        lost = [each for each in done if each.kind == model.UNKNOWN or not self._is_named(each)]
        if lost and promises and not (route and route.method == "GET" and contract.kind == declared.QUERY):
            message = f"{contract.id}: `{lost[0].target}` could not be followed, so it may have further effects."
            yield Diagnostic("A7001", lost[0].place, f"{contract.id} effects", message, related=(contract.place,))
        yield from self._undeclared(contract, route, done)
        if not lost:
            yield from self._undone(contract, done)
        if averri.RUN not in contract.options:
            yield from self._transaction(contract, done)
        if route:
            yield from self._repeats(contract, route)

    def _effects(self, contract: Contract, route: Route | None) -> list[Effect] | None:
        if averri.RUN in contract.options:
            file, start, end = contract.options[averri.RUN].rsplit(":", 2)
            root = self._scripts.root(file) if self._scripts else None
            node = root and root.node.named_descendant_for_byte_range(int(start), int(end))
            if not node or not self._scripts:
                return None
            from avvarre.contracts.handlers import effects

            return list(effects.of_function(self._scripts, self._backend.entities, Code(file, node)))
        if route is None or route.handler is None or route.framework in _PYTHON:
            return None
        return [each for each in route.effects if not each.in_middleware]

    def _is_named(self, effect: Effect) -> bool:
        if effect.kind in (model.READS, model.WRITES) and self._backend.entities:
            return self._backend.entity(effect.target) is not None
        return effect.target not in ("", "?")

    def _target(self, kind: str, name: str) -> str:
        """Returns the one spelling of a target. An integration stands for its client."""
        if kind == model.OUTSIDE:
            integration = self._declarations.find(declared.INTEGRATION, name)
            return (integration and integration.client) or name
        return event_key(name) if kind == model.EMITS else name

    def _undeclared(self, contract: Contract, route: Route | None, done: Sequence[Effect]) -> Iterator[Diagnostic]:
        allowed = [(kind, self._target(kind, name)) for kind, name in permissions.of(contract)]
        firsts = {(each.kind, each.target): each for each in reversed(done) if each.kind in _DOES}
        for effect in firsts.values():
            what, is_named = f"{_DOES[effect.kind]} {effect.target}", self._is_named(effect)
            found = functools.partial(
                Diagnostic, place=effect.place, subject=f"{contract.id} {what}", related=(contract.place,)
            )
            target = self._target(effect.kind, effect.target)
            if effect.kind == model.EMITS and is_named and self._events and target not in self._events:
                yield found("A4001", message=f"{contract.id} {what}, which is not among the `events`.")
            is_written = effect.kind == model.READS and (model.WRITES, effect.target) in firsts
            if is_written or permissions.covers(allowed, effect.kind, target):
                continue
            if contract.kind == declared.QUERY:
                if not (route and self._reported(route, "A4004")):
                    yield found("A4004", message=f"{contract.id} is a query, but {what}.")
            elif is_named or not permissions.covers([(kind, "") for kind, _ in allowed], effect.kind, ""):
                listed = permissions.render(contract.effects or ())
                severity = codes.WARNING * (effect.kind == model.READS)
                yield found("A4002", message=f"{contract.id} {what}, but its effects are: {listed}.", severity=severity)

    def _undone(self, contract: Contract, done: Sequence[Effect]) -> Iterator[Diagnostic]:
        """An effect that is listed may not happen. An event that is ensured has to."""
        ensured = {(model.EMITS, event) for clause in contract.phase(declared.ENSURES) for event in _sent(clause.expr)}
        listed = {each for each in contract.effects or () if each[0] != model.READS}
        seen = {each.kind for route in self._backend.routes for each in route.effects} | {each.kind for each in done}
        for kind, name in sorted(ensured | listed):
            own = [(kind, self._target(kind, name))]
            if any(e.kind == kind and permissions.covers(own, kind, self._target(kind, e.target)) for e in done):
                continue
            what = permissions.render([(kind, name)])
            subject, message = f"{contract.id} {what}", f"{contract.id} is to {what}, but its handler"
            if kind in seen:
                severity = codes.WARNING * ((kind, name) not in ensured)
                yield Diagnostic("A4002", contract.place, subject, f"{message} never does.", severity=severity)
            else:  # No route is seen to do the like, so the project may do it in a way that is not recognised.
                yield Diagnostic("A7001", contract.place, subject, f"{message} was not seen to.")

    def _transaction(self, contract: Contract, done: Sequence[Effect]) -> Iterator[Diagnostic]:
        writes = list({each.place: each for each in done if each.kind == model.WRITES}.values())
        loose = [each for each in writes if not each.in_transaction]
        if contract.transaction and loose and len(writes) > 1:  # A single statement is atomic.
            message = f"{contract.id} promises one transaction, but writes {loose[0].target} outside any."
            related = (contract.place, *(each.place for each in writes if each is not loose[0]))
            yield Diagnostic("A4006", loose[0].place, f"{contract.id} transaction", message, related=related[:4])

    @functools.cached_property
    def _registered(self) -> dict[tuple[str, model.Place], Registration]:
        from avvarre.contracts.web import registrations

        found = registrations.find(self._scripts) if self._scripts else []
        return {(each.route.name, each.route.place): each for each in found}

    def _repeats(self, contract: Contract, route: Route) -> Iterator[Diagnostic]:
        """The backend asks only webhooks and payments whether a repeat is harmless. A contract asks any route."""
        if not contract.idempotency or self._reported(route, "A5002"):
            return
        registration, related = self._registered.get((route.name, route.place)), (contract.place,)
        message = f"{route.name} is promised to be idempotent by {contract.idempotency}, but "
        unknown = Diagnostic("A7001", route.place, route.name, f"{message}that could not be decided.", related=related)
        if not (self._scripts and registration and registration.handler) or averri.RUN in contract.options:
            yield unknown
            return
        from avvarre.contracts.handlers import repeats, traces

        tracer, trace = traces.Tracer(self._scripts, self._backend.entities), traces.Trace()
        for code in registration.middleware:
            trace.add(tracer.trace(code, in_middleware=True))
        trace.add(tracer.trace(registration.handler))
        harm = repeats.diagnose(tracer, registration, trace, is_webhook=True)
        if harm and harm.code == "A5002":
            message += "nothing that is stored stops a repeat from doing this again."
            yield dataclasses.replace(harm, message=message, related=(*related, *harm.related)[:4])
        elif harm and not any((each.code, each.place) == ("A7001", harm.place) for each in self._backend.diagnostics):
            yield dataclasses.replace(unknown, place=harm.place)


def _sent(expr: declared.Expr) -> list[str]:
    """Returns the events without which a clause cannot hold."""
    if expr[0] == "and":
        return [event for term in expr[1] for event in _sent(term)]
    return [expr[1]] if expr[0] == "emitted" and expr[2] else []
