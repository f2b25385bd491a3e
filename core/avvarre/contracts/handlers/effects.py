"""Gives routes their effects, and diagnoses them."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator, Sequence

from avvarre.contracts import intent, model
from avvarre.contracts.handlers import branches, libraries, misplaced, repeats, signatures, webhooks
from avvarre.contracts.handlers.traces import Trace, Tracer
from avvarre.contracts.scripts import Code, Scripts
from avvarre.contracts.web.registrations import Registration

_ACTS = (model.WRITES, model.OUTSIDE, model.EMITS)


def of_function(scripts: Scripts, entities: Sequence[model.Entity], function: Code) -> tuple[model.Effect, ...]:
    """Returns the effects of a function, or of an expression that gives one. For many, share a `Tracer`."""
    tracer = Tracer(scripts, entities)
    return tracer.effects(tracer.trace(function))


def examine(
    scripts: Scripts, entities: Sequence[model.Entity], registered: Sequence[Registration]
) -> tuple[list[Registration], list[model.Diagnostic]]:
    """Returns the routes with their `symbol`, `effects` and `reaches`, and what is wrong with what they do."""
    tracer = Tracer(scripts, entities)
    examined = []
    found: dict[object, model.Diagnostic] = {}
    for registration in registered:
        trace, handler = Trace(), registration.handler
        for code in registration.middleware:
            trace.add(tracer.trace(code, in_middleware=True))
        if handler:
            trace.add(tracer.trace(handler))
        route = registration.route
        lost = () if handler else (model.Effect(model.UNKNOWN, "the handler", "", route.place),)
        route = dataclasses.replace(
            route,
            symbol=tracer.symbols.own(handler) if handler else "",
            effects=tracer.effects(trace) + lost,
            reaches=tracer.reaches(trace),
        )
        if route.auth == model.OPEN and not intent.is_public(route) and _compares_a_digest(trace):
            route = dataclasses.replace(route, auth=model.UNKNOWN, auth_by="its handler compares a signature")
        examined.append(dataclasses.replace(registration, route=route))
        for diagnostic in filter(None, _diagnose(tracer, registration, trace)):
            # One line is reported once, however many routes run it. A parser ahead of two webhooks breaks both.
            subject = diagnostic.subject if diagnostic.code == "A5001" else ""
            found.setdefault((diagnostic.code, diagnostic.place, subject), diagnostic)
    return examined, list(found.values())


def _compares_a_digest(trace: Trace) -> bool:
    """Says whether a handler checks a signature of some fields, as payment providers' returns have."""
    digests = (each for each in trace.of_kind(libraries.VERIFIES) if each.target == libraries.HMAC)
    texts = (frame.function.text for each in digests if not each.in_middleware for frame in each.frame.stack())
    return any(re.search(r"(?i)(?:signature|hash|checksum|signed)\w* *[!=]==?|timingSafe", each) for each in texts)


def _diagnose(tracer: Tracer, registration: Registration, trace: Trace) -> Iterator[model.Diagnostic | None]:
    steps = [e for e in trace.steps if e.kind not in _ACTS or not branches.is_ruled_out(tracer.values, e)]
    if len(steps) < len(trace.steps):
        kept = set(steps)
        starts = {frame: sum(each in kept for each in trace.steps[:start]) for frame, start in trace.frames.items()}
        trace = Trace(steps, starts)
    webhook = webhooks.recognise(tracer, registration, trace)
    if webhook:
        yield signatures.diagnose(tracer, webhook)
    yield repeats.diagnose(tracer, registration, trace, is_webhook=webhook is not None)
    yield misplaced.writing_get(registration.route, trace)
    yield from misplaced.in_transactions(registration.route, trace)
