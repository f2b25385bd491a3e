"""Finds effects in the wrong place: a write in a GET, and an outside call in a transaction."""

from __future__ import annotations

import re
from collections.abc import Iterator

from avvarre.contracts import codes, model
from avvarre.contracts.handlers import branches, signatures, values
from avvarre.contracts.handlers.traces import Step, Trace, contains
from avvarre.contracts.scripts import FUNCTIONS, Code, key_of

# Routes that a browser is sent to by a link or a redirect, which cannot be anything but a GET.
_LINK = re.compile(
    r"(?i)callback|oauth|/auth/|unsubscribe|magic|/(success|redirect|sso)\b|(log|sign)-?out|pixel|track\w*/(open|click)"
    r"|payment-(success|cancel|fail)|/(stripe|paypal)/cancel-payment"
    r"|/(payments?|checkout|stripe|paypal)/(cancel|fail)\w*/?$|(verif|confirm)\w*[-/](e-?mail|account)"
)
# These are links too, unless they name a row by its id, as `/orders/:id/confirm` does.
_CONFIRMING = re.compile(r"(?i)verif|confirm|activat|accept|/return")
_BOOKKEEPING = re.compile(
    r"(?i)session|token|cache|rate_?limit|(?<!re)(?<!inter)views?$|visits?$|clicks?$|impression|history$|usage"
)
_COUNTER = re.compile(
    r"(?i)(?<!re)view|scan|click|impression|visit|hits|download|last_?(seen|used|active|access|login)|updated_?at|access_?count"
)
_LOOKS = re.compile(
    r"(?i)get|find|list|fetch|load|read|search|count|query|select|is[A-Z]|has|can|check|verif|valid|build|render|format"
    r"|calc|comput|resolve|aggregate|all|first|generate|require|assert|auth|decode|sign|lookup|exists|retrieve|export"
)


def writing_get(route: model.Route, trace: Trace) -> model.Diagnostic | None:
    """Returns the worst write of a GET, or a call of it that may write."""
    if route.method not in ("GET", "HEAD") or _LINK.search(route.path):
        return None
    if _CONFIRMING.search(route.path) and not re.search(
        r"(?i):\w*id/(confirm|activate|accept|verify|return)/?$", route.path
    ):
        return None
    writes = [(severity, step) for step in trace.of_kind(model.WRITES) if (severity := _weight(route, step))]
    writes.sort(key=lambda each: codes.SEVERITIES.index(each[0]))
    if writes:
        severity, step = writes[0]
        places = (site.place for site in (step.sites()[0][0], *(each.call for _, each in writes)) if site != step.call)
        message = f"{route.name}: {signatures.describe(step)}. Crawlers, prefetching and retries repeat a GET freely."
        related = (*list(dict.fromkeys(places))[:3], route.place)
        mildness = severity if severity != codes.ERROR else ""
        return model.Diagnostic("A4004", step.call.place, route.name, message, related=related, severity=mildness)
    for step in trace.of_kind(model.UNKNOWN):
        looks = _LOOKS.match(step.operation) or re.search(r"\b(?:limit|offset|orderBy)\b", step.target)
        if not step.in_middleware and (step.operation.startswith("$") or not looks):
            message = f"{route.name}: `{step.target}` could not be followed, so whether this GET writes is unknown."
            return model.Diagnostic("A7001", step.call.place, route.name, message, related=(route.place,))
    return None


def _weight(route: model.Route, step: Step) -> str:
    """Returns the severity of a write in a GET, or nothing for one that is customary."""
    callers = [values.method(site) for site, _ in step.sites()[:-1]]
    if step.in_middleware or any(map(signatures.LOG.search, (step.target, *callers))):
        return ""
    if any(
        re.search("(?i)^(require|authenticate|getCurrentUser|getSession|verify|validate)", each) for each in callers
    ):
        return ""
    data = re.search(r"(?s)\b(?:data|update)\s*:\s*\{(.*)", step.call.text)
    fields = re.findall(r"(\w+)\s*:", re.split(r"\b(?:select|include|where|create)\s*:", data[1])[0]) if data else []
    fields = [each for each in fields if each not in ("increment", "set")] or re.findall(
        r"(?:\$inc: *\{|\bSET) *(\w+)", step.call.text
    )
    if any(re.search(r"(?i)refresh\w*token", each) for each in callers):
        return codes.INFO
    if _BOOKKEEPING.search(step.target) or (fields and all(map(_COUNTER.search, fields))):
        return codes.INFO
    absent = [test.code for site, _ in step.sites() for test in branches.conditions(site) if test.truth is False]
    is_missing = any(each.type == "identifier" or each.text.endswith(".length") for each in absent)
    is_default = step.operation == "upsert" or (step.operation in ("create", "createMany", "insert") and is_missing)
    is_default |= "$setOnInsert" in step.call.text
    # A field that is filled in when it is first needed.
    is_default |= any(each.field("property") and values.written(each)[-1] in step.call.text for each in absent)
    return codes.WARNING if is_default or re.search("(?i)cron|/jobs?/", route.path) else codes.ERROR


def in_transactions(route: model.Route, trace: Trace) -> Iterator[model.Diagnostic]:
    """Yields the outside calls that a route makes in a transaction, and the calls there that may be such."""
    faulty = {each.in_transaction for each in trace.of_kind(model.OUTSIDE)}
    for step in trace.of_kind(model.OUTSIDE, model.UNKNOWN):
        is_moot = step.kind == model.UNKNOWN and step.in_transaction in faulty
        if step.in_transaction is None or step.operation.startswith("$") or is_moot:
            continue
        sites = [site for site, _ in step.sites()]
        opening = step.in_transaction
        # A helper's call of its callback is the same line for every transaction, so it says nothing.
        callbacks = [
            e.call for e in step.frame.stack() if e.function.type == "arrow_function" and _is_argument(e.function)
        ]
        site = next((each for each in sites if _is_within(each, opening) and each not in callbacks), step.call)
        related = tuple(dict.fromkeys(each.place for each in (opening, step.call) if each != site))
        if step.kind == model.OUTSIDE:
            message = (
                f"{route.name}: {signatures.describe(step)} inside a database transaction. "
                "A rollback cannot undo that, and the transaction stays open while it waits."
            )
            yield model.Diagnostic("A4005", site.place, route.name, message, related=related)
        elif not re.match("(?i)tx|trx|client|session|conn|manager", step.target) and not _joins(step.call):
            message = f"{route.name}: `{step.target}` could not be followed. It is in a transaction, and may call out."
            yield model.Diagnostic("A7001", site.place, route.name, message, related=related)


def _joins(call: Code) -> bool:
    """Says whether a call is given the transaction, which makes it the database's."""
    return any(re.fullmatch(r"tx|trx|\{\s*(?:transaction|session)\b[^{}]*\}", key_of(each)) for each in call.arguments)


def _is_argument(function: Code) -> bool:
    return values.parent(function).type == "arguments"


def _is_within(site: Code, opening: Code) -> bool:
    """Says whether a call is written in a transaction's callback, or after the statement that begins one."""
    if contains(opening, site):
        return site != opening
    holder = next((each for each in opening.ancestors() if each.type in FUNCTIONS), opening)
    return site.node.start_byte > opening.node.start_byte and contains(holder, site)
