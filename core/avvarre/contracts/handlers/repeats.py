"""Checks that a webhook or a payment can be repeated, as providers and clients do, without harm."""

from __future__ import annotations

import re

from avvarre.contracts import codes, model
from avvarre.contracts.handlers import guards, signatures, values
from avvarre.contracts.handlers.traces import Step, Trace, Tracer
from avvarre.contracts.scripts import Code
from avvarre.contracts.web.registrations import Registration

_MOVES_MONEY = re.compile(
    r"(charges|paymentIntents|refunds|transfers|payouts|subscriptions|invoiceItems|topups|payments)\.create"
    r"|payments\.refund|transaction\.sale"
)
_SENDS = re.compile(r"(?i)send(?!To)|messages\.create|postMessage")
_PAYING = re.compile(r"(?i)/(pay|payments?|charges?|refunds?|transfers?|withdraw(als?)?|deposits?|top-?ups?)/?$")
_MONEY = re.compile(r"(?i)^(payment|charge|refund|transfer|transaction|payout|withdrawal|ledger)|wallet|account")
_ADDS = re.compile(
    r"\b(increment|decrement|multiply|divide|push)\s*[:(]|\$(inc|push)\b|\b(\w+)\W? ?= ?[\w.\"]*\3\W? ?[-+]"
)
_SOCKET = re.compile(r"(?i)^(get)?(io|socket|ws|wss|sse|pusher)|socket")
# A refund of what a row says was paid is probably one in full.
_WHOLE_AMOUNT = r"amount: *(?:Math\.round\()?(?:payment|order|booking)\.(?:amount|total\w*)(?: \* 100)?\)?\s*[,}]"
_KEY = re.compile(r"(?i)idempot|PayPal-Request-Id|jobId")


def diagnose(tracer: Tracer, registration: Registration, trace: Trace, *, is_webhook: bool) -> model.Diagnostic | None:
    """Returns the worst thing that a repeated request does twice, or that this cannot be decided."""
    route = registration.route
    steps = [
        each
        for each in trace.of_kind(model.WRITES, model.OUTSIDE, model.EMITS, model.UNKNOWN)
        if not each.in_middleware
    ]
    if not is_webhook:
        is_local = _PAYING.search(route.path) and route.method == "POST" and not trace.of_kind(model.OUTSIDE)
        steps = [each for each in steps if _is_payment(each) or (is_local and _MONEY.search(each.target))]
    if not steps:
        return None
    guarded = guards.Guards(tracer, trace, registration.middleware)
    harms = []
    for step in steps:
        severity = _harm(tracer, guarded, step)
        verdict = guarded.of(step) if severity else guards.SURELY
        if verdict != guards.SURELY:
            is_mild = severity == codes.ERROR and (verdict == guards.IN_MEMORY or not (is_webhook or _is_payment(step)))
            severity = codes.INFO if verdict == guards.PERHAPS else codes.WARNING if is_mild else severity
            harms.append((severity, verdict, step))
    if not harms:
        return None
    harms.sort(key=lambda each: codes.SEVERITIES.index(each[0]))
    severity, verdict, step = harms[0]
    places = dict.fromkeys(each.call.place for _, _, each in harms if each.call.place != step.call.place)
    related = (*list(places)[:3], route.place)
    occasion = "an event is delivered again" if is_webhook else "the request is retried"
    message = f"{route.name}: {signatures.describe(step)}"
    if severity == codes.INFO:
        message += f", and whether that is harmless when {occasion} is unknown."
        return model.Diagnostic("A7001", step.call.place, route.name, message, related=related)
    message += f" a second time when {occasion}. " + _cause(step, verdict, is_webhook=is_webhook)
    mildness = severity if severity != codes.ERROR else ""
    return model.Diagnostic("A5002", step.call.place, route.name, message, related=related, severity=mildness)


def _cause(step: Step, verdict: int, *, is_webhook: bool) -> str:
    if verdict == guards.IN_MEMORY:
        return "What it has seen is kept only in memory, which a restart or a second server does not share."
    if _is_payment(step):
        return "The provider is given no idempotency key that stays the same, and no stored state stops a repeat."
    return f"No {'event id' if is_webhook else 'idempotency key'} under a unique key, or stored state, stops a repeat."


def _is_payment(step: Step) -> bool:
    if step.kind != model.OUTSIDE:
        return False
    if step.target in ("fetch", "axios") and step.operation == "post" and step.call.arguments:
        return bool(re.search(r"/(charges|refunds|payouts|payment_intents)['\"`]$", step.call.arguments[0].text))
    return bool(_MOVES_MONEY.fullmatch(step.operation))


def _harm(tracer: Tracer, guarded: guards.Guards, step: Step) -> str:
    """Returns how bad it is for a step to run twice: a severity, `INFO` where that is unknown, or nothing."""
    if step.kind == model.UNKNOWN:
        return codes.INFO
    if step.kind == model.WRITES:
        return _harm_of_write(tracer, guarded, step)
    if _has_key(tracer, guarded, step):
        return ""
    if step.kind == model.EMITS:
        return "" if any(map(_SOCKET.search, values.written(values.callee(step.call))[:-1])) else codes.WARNING
    if _is_payment(step):
        options = guarded.options(step)
        # An intent that is not confirmed charges nobody yet, and a provider refuses a second refund in full.
        is_mild = step.operation == "paymentIntents.create" and "confirm" not in options
        is_mild |= step.operation == "subscriptions.create" and "default_incomplete" in step.call.text
        is_mild &= not guarded.creates_rows  # Then the repeat is on record as a second payment, too.
        is_whole = step.operation == "refunds.create" and options and not options.keys() & {"amount", "..."}
        is_refund = re.search("refund", step.operation) and (
            re.search(_WHOLE_AMOUNT, step.call.text) or "amount_refunded" in step.frame.function.text
        )
        return "" if is_whole else codes.INFO if is_refund else codes.WARNING if is_mild else codes.ERROR
    if _SENDS.search(step.operation) and not step.target.startswith(("@aws-sdk/client-s3", "@anthropic")):
        return codes.WARNING
    return codes.INFO if re.search("create|post|request", step.operation) else ""


def _has_key(tracer: Tracer, guarded: guards.Guards, step: Step) -> bool:
    """Says whether a call is given an idempotency key that is the same for a repeated request."""
    for argument in step.call.arguments[step.target == "stripe" :]:  # In Stripe's first argument it has no effect.
        options = tracer.values.fields(argument, step.frame) | tracer.values.fields(argument, step.frame, "headers")
        keys = [
            value for name, value in options.items() if _KEY.search(name) or (name == "..." and _KEY.search(value.text))
        ]
        if keys:
            return not guarded.is_fresh(keys[0], step.frame)
        if not options and _KEY.search(argument.text):
            return True
    return False


def _harm_of_write(tracer: Tracer, guarded: guards.Guards, step: Step) -> str:
    if signatures.LOG.search(step.target) or re.search("(?i)^webhook_?(event|deliver|attempt)", step.target):
        return ""
    if step.operation.rpartition(".")[2] in guards.CREATES:
        is_entity = step.target.lower() in tracer.stores.entities
        if guarded.declines(step) or ("." in step.operation and "upsert" in values.method(step.call)):
            return ""
        data = guarded.options(step, "data")
        if "." in step.operation and values.method(step.call) == "create":
            return ""  # It stands or falls with the row that it is nested in.
        if not is_entity or "." in step.operation or not data or "..." in data:
            entity = tracer.stores.entities.get(step.target.lower())
            return codes.ERROR if (len(entity.keys) <= 1 if entity else _has_no_key(tracer, step)) else codes.INFO
        return codes.WARNING if re.search("(?i)notification|history", step.target) else codes.ERROR
    data = guarded.options(step, "data") | guarded.options(step, "update")
    if step.operation == "save":
        document = re.escape(values.written(values.callee(step.call))[0])
        return codes.ERROR if re.search(rf"\b{document}\.[\w.]+ ?(\+=|-=|\+\+)", step.frame.function.text) else ""
    if not data:
        return codes.ERROR if _ADDS.search(guarded.text(step)) and not guarded.is_conditional(step) else ""
    adds = any(_adds_to(tracer, step, name, value) for name, value in data.items())
    return codes.ERROR if adds and not guarded.is_conditional(step) else ""


def _has_no_key(tracer: Tracer, step: Step) -> bool:
    """Says whether a Mongoose model is defined in a file that makes nothing unique."""
    made = tracer.values.scripts.resolve(values.callee(step.call).field("object"))
    if not isinstance(made, Code) or values.method(made) != "model":
        return False
    source = tracer.values.scripts.snapshot.read(made.file)
    return bool(re.search(rb"new [\w.]*Schema", source)) and b"unique" not in source and "_id" not in step.call.text


def _adds_to(tracer: Tracer, step: Step, name: str, value: Code) -> bool:
    """Says whether a field's new value is reckoned from its old one."""
    for origin in tracer.values.origins(value, step.frame):
        text = origin.code.text
        if origin.code.type == "object" and _ADDS.search(text):
            return not re.search("(?i)attempt|retr(y|ies)", name)
        if origin.code.type == "binary_expression" and re.search(
            rf"\.{re.escape(name)}\b[^,]*[-+]|[-+].*\.{re.escape(name)}\b", text
        ):
            return True
    return False
