"""Checks that a webhook verifies the bytes that it was sent before it does anything with them."""

from __future__ import annotations

import dataclasses
import re

from avvarre.contracts import codes, model
from avvarre.contracts.handlers import branches, libraries, values
from avvarre.contracts.handlers.traces import Step, Tracer, contains
from avvarre.contracts.handlers.webhooks import BODY, KEPT, PARSED, RAW, REWRITTEN, Webhook, forms_of
from avvarre.contracts.scripts import FUNCTIONS, Code, External, key_of
from avvarre.contracts.snapshots import SCRIPTS
from avvarre.contracts.web.registrations import Registration

_SECRET = re.compile(r"(?i)signature|secret|hmac|verif\w*[-_]?(hash|token)|x-[\w-]*(token|key)|authorization|api_?key")
_ASKS = re.compile(r"(?i)\b(headers?|query|params?|get)\b")
LOG = re.compile(
    r"(?i)audit|(^|[_.]|(?-i:[a-z](?=L)))logs?$|^log(?-i:[A-Z_])|user_?activit|analytic|telemetry|^track(?-i:[A-Z])"
)
_RECEIPT = re.compile(r"(?i)webhook|deliver(y|ies)")


def diagnose(tracer: Tracer, webhook: Webhook) -> model.Diagnostic | None:
    """Returns the first thing that is wrong with a webhook's check of its signature, or that cannot be decided."""
    if not webhook.checks:
        return _unchecked(webhook)
    step, forms = next((each for each in webhook.checks if each[1]), webhook.checks[0])
    found = _wrong_body(tracer, webhook, step, forms) or _too_late(tracer, webhook, webhook.checks[0][0])
    found = found or _unheeded(tracer, webhook, step) or _skipped(tracer, webhook, step)
    if found is None and not forms and step.target != "sdk":
        message = "It could not be decided whether the signature is checked against the bytes that were sent."
        return _finding(webhook, "A7001", step.call, message)
    return found


def _finding(webhook: Webhook, code: str, where: Code, message: str, *related: Code) -> model.Diagnostic:
    route = webhook.registration.route
    places = dict.fromkeys(each.place for each in (*related, webhook.registration.call) if each != where)
    return model.Diagnostic(code, where.place, route.name, f"{route.name}: {message}", related=tuple(places))


def _unchecked(webhook: Webhook) -> model.Diagnostic | None:
    registration, trace = webhook.registration, webhook.trace
    doubt = ""
    texts = [re.sub(r"(?m)^\s*(//|/?\*).*", "", frame.function.text) for frame in trace.frames if not frame.call]
    calls = (values.method(frame.call) for frame in trace.frames if frame.call)
    names = [*calls, *(each.text[:60] for each in registration.middleware if each.type not in FUNCTIONS)]
    names += [step.target for step in trace.of_kind(model.UNKNOWN)]
    if registration.handler is None:
        doubt = "its handler could not be found"
    elif any(
        re.search("(?i)verif|signature|(check|require|valid)\\w*(secret|webhook|token)|webhook\\(", each)
        for each in names
    ):
        doubt = "it checks its caller in a way that is not recognised"
    elif any(re.search(r"(?i)\b(headers|sig|signature)\b", each.call.text) for each in trace.of_kind(model.UNKNOWN)):
        doubt = "it hands its headers to a call that could not be followed"
    elif any(re.search(r"create(Hmac|Hash|Verify)\(", frame.function.text) for frame in trace.frames):
        doubt = "it computes a hash in a way that is not recognised"
    elif any(_SECRET.search(text) and _ASKS.search(text) and _is_compared(text) for text in texts):
        doubt = "it looks at a secret rather than at a signature of the body"
    elif registration.route.auth == model.PROTECTED:
        doubt = "it asks for credentials rather than for a signature of the body"
    elif any(re.search("retrieve|get|find|verify|validat", step.operation) for step in trace.of_kind(model.OUTSIDE)):
        doubt = "it checks no signature, but asks the provider"
    elif re.search(r"(?i)[:{]\w*(token|secret|key)", registration.route.path):
        doubt = "its only secret is in its path"
    if doubt:
        return _finding(webhook, "A7001", registration.call, f"Whether forged calls are refused is unknown: {doubt}.")
    acts = trace.of_kind(model.WRITES, model.OUTSIDE, model.EMITS, model.UNKNOWN)
    acts = [step for step in acts if not (step.in_middleware and LOG.search(step.target))]
    message = "This webhook checks no signature, so anyone can forge its events."
    found = _finding(webhook, "A5001", registration.call, message, *(step.call for step in acts[:2]))
    return found if acts else dataclasses.replace(found, severity=codes.INFO)


def _is_compared(text: str) -> bool:
    lines = (line for line in text.splitlines() if re.search("(?i)secret|token|key|hash|signature|auth", line))
    return any(re.search(r"[!=]==?|timingSafe|[eE]qual|compare", line) for line in lines)


def _parsers(tracer: Tracer, registration: Registration) -> list[tuple[str, Code, dict[str, Code]]]:
    """Returns the middleware that reads the body, in order: its kind, where it is attached, and its options."""
    found = []
    for code in registration.middleware:
        made = tracer.values.scripts.resolve(code)
        if not isinstance(made, Code) or made.type != "call_expression":
            continue
        maker = tracer.values.scripts.resolve(values.callee(made))
        first = next(iter(made.arguments), None)
        if isinstance(maker, External) and maker.package in ("express", "body-parser"):
            if maker.members[-1:] in (("json",), ("raw",), ("text",)):
                found.append((maker.members[-1], code, tracer.values.fields(first, None)))
        elif re.search("(?i)validator$", values.method(made)) and key_of(first) == "json":
            found.append(("validator", code, {}))
    return found


def _wrong_body(
    tracer: Tracer, webhook: Webhook, step: Step, forms: tuple[tuple[str, Code], ...]
) -> model.Diagnostic | None:
    kinds = [form for form, _ in forms]
    parsers = [each for each in _parsers(tracer, webhook.registration) if each[0] != "validator"]
    kind, parser, options = parsers[0] if parsers else ("", None, {})
    is_parsed = kind == "json" and ("type" not in options or options["type"].type not in FUNCTIONS)
    if KEPT in kinds:
        keepers = tracer.values.scripts.snapshot.mentioning(SCRIPTS, b"awBody =", b"awBody=", b"firebase-functions")
        by_hand = any(re.search(r"awBody\s*=[^=]", frame.function.text) for frame in webhook.trace.frames)
        if not is_parsed or not parser or "verify" in options or "..." in options or (by_hand and keepers):
            return None
        message = "The JSON parser runs first and has no `verify` option, so the raw body is not kept for the check."
        return _finding(webhook, "A5001", parser, message, step.call)
    if RAW in kinds and not is_parsed:
        return None
    if {BODY, RAW} & set(kinds) and is_parsed and parser:
        message = "This JSON parser runs first, so the signature is checked against a parsed body and cannot match."
        found = _finding(webhook, "A5001", parser, message, step.call)
        is_raw_later = any(each[0] != "json" for each in parsers)
        return dataclasses.replace(found, fix="Register the route before this parser." * is_raw_later)
    if BODY in kinds:
        is_handled = parser or any(re.search(r"\b(raw|text)\(", each.function.text) for each in webhook.trace.frames)
        message = "Nothing that was found gives `req.body` the raw bytes that the signature is checked against."
        return None if is_handled else _finding(webhook, "A7001", step.call, message)
    for form, code in forms:
        if form in (PARSED, REWRITTEN):
            what = "JSON that was parsed and written anew" if form == REWRITTEN else "the parsed body"
            message = f"The signature is checked against {what}, not against the bytes that were signed."
            found = _finding(webhook, "A5001", code, message, step.call)
            fix = "Check `await c.req.text()`, and parse it afterwards." * (
                webhook.registration.route.framework == "hono"
            )
            # Some providers sign compact JSON, so a home-made check of it works until they change their spelling.
            is_mild = step.target == libraries.HMAC and re.search("(?i)paystack", step.frame.function.text + code.file)
            return dataclasses.replace(found, fix=fix, severity=codes.WARNING if is_mild else "")
    return None


def _too_late(tracer: Tracer, webhook: Webhook, check: Step) -> model.Diagnostic | None:
    steps = webhook.trace.steps
    before = [step for step in steps[: steps.index(check)] if branches.leads_to(step, check)]
    definition = webhook.registration.definition
    content = tracer.values.fields(definition, None, "request", "body", "content")
    if "application/json" in content and not check.in_middleware:
        message = "This schema has the body parsed before its signature is checked."
        return _finding(webhook, "A5001", content["application/json"], message, check.call)
    for kind, code, _ in _parsers(tracer, webhook.registration):
        position = webhook.registration.middleware.index(code)
        earlier = (tracer.trace(each, in_middleware=True) for each in webhook.registration.middleware[:position])
        if kind == "validator" and not any(check in each.steps for each in earlier):
            message = "This validator parses the body before its signature is checked."
            return _finding(webhook, "A5001", code, message, check.call)
    for step in before:
        if step.in_middleware and step.kind == model.WRITES and step.operation.startswith("update"):
            continue  # Such as when a key was last used. It happens on every route, and not on the event's word.
        if (step.kind == model.WRITES and not LOG.search(step.target)) or step.kind == model.EMITS:
            message = f"{describe(step)} before the signature is checked, so a forged call has that effect too."
            found = _finding(webhook, "A5001", step.call, message, check.call)
            return dataclasses.replace(found, severity=codes.WARNING if _RECEIPT.search(step.target) else "")
        if step.kind == model.OUTSIDE and re.search("create|send|post|put|update|del", step.operation):
            return _finding(
                webhook, "A5001", step.call, f"{describe(step)} before the signature is checked.", check.call
            )
    for index, step in enumerate(before):
        if step.kind == libraries.PARSES and forms_of(tracer, step.call, step.frame):
            found = _finding(
                webhook, "A5001", step.call, "The body is parsed before its signature is checked.", check.call
            )
            finds_secret = any(each.kind == model.READS for each in before[index:])
            if step.target != "JSON":
                return dataclasses.replace(found, fix="Check `await c.req.text()`, and parse it afterwards.")
            return dataclasses.replace(found, severity=codes.INFO if finds_secret else codes.WARNING)
    return None


def _unheeded(tracer: Tracer, webhook: Webhook, check: Step) -> model.Diagnostic | None:
    """Returns a check that answers true or false, if nothing looks at its answer."""
    throws = check.target not in (libraries.HMAC, "github") or check.operation == "verifyAndReceive"
    if throws or len(webhook.checks) > 1:
        return None
    for site, frame in reversed(check.sites()):
        holder = next((each for each in site.ancestors() if each.type != "await_expression"), site)
        if holder.type == "expression_statement" and (site != check.call or check.target == "github"):
            message = "Nothing looks at the answer of the signature's check, so a forged call goes through."
            return _finding(webhook, "A5001", site, message)
        if not tracer.values.returned(frame.function) or re.search(r"\bthrow\b|\b40[013]\b", frame.function.text):
            break
    return None


def _skipped(tracer: Tracer, webhook: Webhook, check: Step) -> model.Diagnostic | None:
    """Returns a way past the check: by sending no signature, or by failing it and being parsed instead."""
    steps = webhook.trace.steps
    acts = [each for each in steps[steps.index(check) :] if each.kind in (model.WRITES, model.OUTSIDE, model.EMITS)]
    for frame in check.frame.stack():
        for statement in tracer.values.nodes(frame.function, frozenset(("if_statement",))):
            if re.fullmatch(r"(?i)if \((!\w*sig\w*)\)\W*return true\W*", statement.text):
                return _finding(
                    webhook, "A5001", statement, "A call that sends no signature passes the check.", check.call
                )
    for outer in check.call.ancestors() if acts and len(webhook.checks) == 1 else ():
        if outer.type in FUNCTIONS or all(any(contains(outer, site) for site, _ in each.sites()) for each in acts):
            break
        handler, condition, taken = map(outer.field, ("handler", "condition", "consequence"))
        if handler and not branches.leaves(handler.field("body")):
            if re.search(r"= (JSON\.parse|req\.body|await c\.req\.json)", handler.text):
                return _finding(
                    webhook, "A5001", handler, "A body that fails the check is used all the same.", check.call
                )
        elif condition and taken and contains(taken, check.call) and not branches.leaves(outer.field("alternative")):
            tested = (each.code for each in branches.tests(condition, holds=True) if each.truth)
            if any(_is_header(tracer, each, check) for each in tested) and not branches.leaves(taken):
                return _finding(
                    webhook, "A5001", outer, "A call that sends no signature is not checked at all.", check.call
                )
    return None


def _is_header(tracer: Tracer, code: Code, check: Step) -> bool:
    origins = tracer.values.origins(code, check.frame)
    return any(re.search("(?i)header.*signature", f"{each.code.text} {each.members}") for each in origins)


def describe(step: Step) -> str:
    """Returns what a step does, as the start of a sentence."""
    if step.kind == model.EMITS:
        return "It emits an event" if step.target == "?" else f"It emits {step.target}"
    if step.kind == model.WRITES:
        return f"It writes {step.target} (`{step.operation}`)"
    return f"It calls {step.target} (`{step.operation}`)" if step.kind == model.OUTSIDE else f"It calls `{step.target}`"
