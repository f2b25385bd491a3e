"""Which routes with no authorization are worth reporting, in any framework."""

from __future__ import annotations

import collections
import re
from collections.abc import Iterator, Sequence

from avvarre.contracts import codes, intent, model
from avvarre.contracts.model import Diagnostic, Route
from avvarre.contracts.snapshots import Snapshot

PERHAPS_MEANT = "is open to strangers, and whether that is meant is unknown. A contract can say `public: true`."
_HOLE = "{?}"
_READING = ("GET", "HEAD", "OPTIONS")
# These patterns are for the words of a path, joined by spaces.
_PUBLISHED = (
    r"\b(?:products?|posts?|articles?|blogs?|categor\w+|tags?|comments?|reviews?|search|plans?|prices?|pricing|news"
    r"|faqs?|status|version|config|docs?|images?|avatars?|assets?|share\w*|invit\w+|feed|rss|sitemap|check|exists"
    r"|slots?|availab\w+|polic(?:y|ies)|terms|about|countries|cities|currencies|languages|banners?|methods|fees?"
    r"|types|networks|track\w*)\b"
)
_ASKS = r"\b(?:search|validate|check|graphql|near(?:est|by)|calculate|estimate|filter|lookup|availab\w+|preview)\b"
_WEBHOOK = r"\b(?:web ?)?hooks?\b"
# Many shops let guests do these, and many do not.
_OF_GUESTS = r"\b(?:carts?|basket|checkout|storefront|donat\w+|(?:create|payment) intent|payments? (?:: )?init\w*)\b"
# Where a payment provider sends the buyer, or its own notice.
_OF_PROVIDERS = (
    r"\b(?:payments?|checkout|stripe|paypal|vnpay|momo)\b.*\b(?:success|fail\w*|cancel|return|notify|notification|response|ipn)$"
    r"|\b(?:confirm payment|payments? confirm\w*|ipn)$"
    r"|\bpayment (?:success|fail\w*|cancelled)(?: :)?$|\b(?:stripe|paypal) cancel payment\b"
)


def diagnose(
    routes: Sequence[Route], known: Sequence[Diagnostic] = (), snapshot: Snapshot | None = None
) -> list[Diagnostic]:
    """Returns the routes that lack authorization (A2103), and those of which that cannot be told (A7001).

    A route that a `known` diagnostic already reports, with a more exact cause, is not reported again.
    """
    explained = {each.subject for each in known if each.code == "A2103" or _is_of_signature(each)}
    siblings = collections.defaultdict(list)
    private = [route for route in routes if not intent.is_public(route)]
    for route in private:
        siblings[_family(route)].append(route)
    has_any = any(each.auth != model.OPEN for each in private) or any(
        each.auth == model.PROTECTED and "handler" not in each.auth_by for each in routes
    )
    found, said = list(undecided(routes)), intent.Intent(routes, snapshot)
    has_effects = any(map(_kinds, routes)) and all(each.framework in ("hono", "express") for each in routes)
    for route in private:
        if route.auth == model.OPEN and _is_named(route) and route.name not in explained:
            others = [each for each in siblings[_family(route)] if each is not route]
            judge = _severity_of_read if _only_reads(route) else _severity_of_write
            # Where other handlers' effects can be seen, one that has none only answers.
            is_inert = has_effects and route.handler is not None and not _kinds(route)
            if (severity := judge(route, others, has_any=has_any, is_inert=is_inert)) and not said.is_meant(route):
                found.append(_report(route, others, severity, has_any=has_any))
    return found


def _is_of_signature(diagnostic: Diagnostic) -> bool:
    return bool(re.search("checks no signature|forged calls are refused", diagnostic.message))


def _is_named(route: Route) -> bool:
    """Says whether enough of a path is known to tell what the route is for."""
    return not route.doubt or (_HOLE in route.path and _HOLE not in route.path.rpartition("/")[2])


def _family(route: Route) -> tuple[str, str]:
    """Returns what routes of one resource share: their file, and their path's first telling part."""
    parts = (part for part in route.key.split("/")[1:] if not re.fullmatch(r"api|v\d+|:", part))
    return route.place.file, next(parts, "")


def _kinds(route: Route) -> set[str]:
    return {each.kind for each in route.effects if not each.in_middleware}


def _only_reads(route: Route) -> bool:
    if route.method in _READING:
        return True
    may_ask = route.method == "ALL" or (route.method == "POST" and re.search(_ASKS, intent.words(route)))
    return bool(may_ask) and _kinds(route).isdisjoint((model.WRITES, model.EMITS))


def _severity_of_read(route: Route, others: list[Route], *, has_any: bool, is_inert: bool) -> str:
    """Returns how bad it is that a read is open, or nothing if it may well be meant to be."""
    words = intent.words(route)
    is_admins = "admin" in words.split()
    if route.auth_by or not has_any or route.method == "POST":  # Optional authentication, or nothing here has any.
        return codes.WARNING * is_admins
    protected = [each for each in others if each.auth == model.PROTECTED]
    guards_reads = any(each.method == "GET" for each in protected)
    is_odd_one = bool(protected) and len(protected) == len(others)
    if is_admins:  # Guarding a resource's writes and leaving most of its reads open is a choice.
        reads = [each.auth == model.OPEN for each in (route, *others) if each.method == "GET"]
        is_chosen = (
            protected and sum(reads) * 2 > len(reads) and not re.search(intent.PRIVATE, words.replace("admin", ""))
        )
        return "" if is_chosen else codes.ERROR
    if re.search(f"{_PUBLISHED}|{_OF_PROVIDERS}", words) or (is_inert and not re.search("debug|secret", words)):
        return ""
    if re.search(intent.PRIVATE, words):
        return codes.ERROR if is_odd_one or len(protected) * 2 > len(others) else codes.WARNING
    return codes.ERROR if is_odd_one and guards_reads and _family(route)[1] else ""


def _severity_of_write(route: Route, others: list[Route], *, has_any: bool, is_inert: bool) -> str:
    """Returns how bad it is that a write is open. It is `INFO` where only the project can say."""
    words = intent.words(route)
    if route.method == "POST" and re.search(r"(?i)optional|maybe|`(?:try|soft)", route.auth_by):
        return ""
    guards_writes = any(each.auth == model.PROTECTED and each.method not in _READING for each in others)
    may_be_meant = re.search(_OF_GUESTS, words) or (is_inert and route.method == "POST")
    if has_any and "admin" not in words and (re.search(_OF_PROVIDERS, words) or (may_be_meant and not guards_writes)):
        return codes.INFO
    if route.method == "POST" and (route.auth_by or re.search(r"\b(?:users?|accounts?)$", words)):
        return codes.WARNING
    return codes.ERROR if has_any or re.search(_WEBHOOK, words) else codes.WARNING


def _report(route: Route, others: list[Route], severity: str, *, has_any: bool) -> Diagnostic:
    if severity == codes.INFO:
        message = f"{route.name} {PERHAPS_MEANT}"
        return Diagnostic("A7001", route.place, route.name, message)
    protected = [each for each in others if each.auth == model.PROTECTED]
    guards = {each.auth_by for each in protected}
    message, fix = f"{route.name} has no authorization, so anyone can call it.", ""
    if route.auth_by:
        message += f" {route.auth_by}."
    if re.search(_WEBHOOK, intent.words(route)) and route.method == "POST" and not protected:
        fix = "Check the sender's signature before acting on the request."
    elif len(guards) == 1 and (guard := guards.pop()) and guard != "its handler" and " at line " not in guard:
        fix = _like(guard, protected, route)
    elif not has_any:
        message += " No other route has any either."
    milder = severity if severity != codes.ERROR else ""
    return Diagnostic(
        "A2103", route.place, route.name, message, fix, tuple(each.place for each in protected[:4]), milder
    )


def _like(guard: str, protected: list[Route], route: Route) -> str:
    """Names the guards of the most similar route. Its check of a role matters as much as its signing in."""
    nearest = min(protected, key=lambda each: (each.method in _READING) != (route.method in _READING))
    names = [each.name for each in nearest.middleware]
    later = names[names.index(guard) + 1 :] if guard in names else []
    roles = [name for name in later if re.search(r"(?i)admin|role|permi|authori[sz]e|restrict|owner", name)]
    return f"Guard it with {' and '.join(f'`{name}`' for name in (guard, *roles))}, like {nearest.name}."


def undecided(routes: Sequence[Route]) -> Iterator[Diagnostic]:
    """Yields one diagnostic for each cause, however many routes it leaves in doubt."""
    causes = collections.defaultdict(list)
    for route in routes:
        if route.doubt:
            shared = route.path.partition(_HOLE)[0] if _HOLE in route.path else route.place.file
            causes["The full path of {} is unknown", route.doubt, shared].append(route)
        elif route.auth == model.UNKNOWN and not intent.is_public(route):
            file = route.place.file if "handler" in route.auth_by else ""
            causes["Whether {} is protected is unknown", route.auth_by, file].append(route)
    for (sentence, cause, _), (first, *more) in causes.items():
        message = sentence.format(first.name) + (f": {cause.rstrip('.')}." if cause else ".")
        if more:
            message += f" The same goes for {len(more)} more route{'s' * (len(more) > 1)}."
        yield Diagnostic("A7001", first.place, first.name, message, related=tuple(each.place for each in more[:4]))
