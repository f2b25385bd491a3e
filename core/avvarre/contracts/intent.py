"""Signs that a route is open on purpose: what its path, its names and its comments say."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from avvarre.contracts import model
from avvarre.contracts.model import Route
from avvarre.contracts.snapshots import Snapshot

# These patterns are for the words of a path, joined by spaces.
PRIVATE = (
    r"\b(?:admin|internal|private|debug|me|my|users|accounts?|customers?|orders?|invoices?|payments?|billing|secrets?"
    r"|api keys?|audit|logs|export|backups?|address(?:es)?|employees?|patients?|transactions?|sessions|wallets?"
    r"|bookings?|reservations?)\b"
)
_SIGN_UP = r"\b(?:sign ?up|register|registration)\b"
# Whoever calls these has no credentials yet, or needs none.
_PUBLIC = (
    rf"{_SIGN_UP}|\b(?:log ?(?:in|out|off)|sign ?(?:in|out)|authenticate|forgot\w*|forget\w*|recover\w*"
    r"|reset ?pass\w*|(?:password|tokens?) (?:reset|recovery|refresh)|(?:request|confirm) reset|reset(?= :$)"
    r"|reset (?:tokens?|code|link|request)|refresh ?(?:access )?(?:tokens?)?$|tokens?$|verify|verification"
    r"|confirm(?:ation)? (?:email|account)|email confirm\w*|activat\w+ account|otp|magic ?link|oauth\d?|sso|saml|oidc"
    r"|(?:re)?send (?:code|activation|confirmation)|callback|captcha|csrf|health\w*|ping|livez?|readyz?|liveness"
    r"|readiness|heartbeat|well known|swagger|openapi|public|contact(?: us| add| send| submit| form)?$|invit\w+(?= :$)"
    r"|accept invit\w+|newsletters?|unsubscribe|waitlist"
    r"|csp report|client errors?|telemetry|beacon|feedbacks?$|guest|anonymous)\b"
)
_NOT_PUBLIC = r": (?:verify|register|refresh)$|(?::|\badmin) tokens?(?: reset| refresh)?$|\bapi tokens?$"
_OF_AN_ACCOUNT = r"\b(?:admin|users?|roles?|permissions?|me|profile|change|update|delete|keys?)\b"
# What visitors send in, for the staff to read.
_FORM = (
    r"\b(?:supports?|[ei]nquir(?:y|ies)|subscribers?|subscribe|apply(?: \w+)?|(?:demo|quote) requests?"
    r"|contacts? messages?|track(?: \w+)?|views?|clicks?|visits?|impressions?)(?: create| add| send| submit)?$"
)
_SAYS_PUBLIC = (
    r"(?im)@access\W+public"
    r"|(?:^\W*|[(\[:,\u2013\u2014-] ?|\b(?:is|are|be|stays?|rutas?|rotas?) )p[u\u00fa]blic(?:ly|[ao]s?)?\b"
    r"|\bpublic (?:route|endpoint|api|access)|\b(?:no|without|not requir\w+|n't requir\w+) (?:auth|login|jwt|token)"
    r"|\b(?:auth\w*|login) (?:is )?not (?:required|needed)|\bunauthenticated|\bunprotected (?:route|endpoint)"
)
_DISOWNS = r"(?i)\b(?:todo|fixme|temp\w*|for now|testing|debug\w*|not (?:be )?public|in production)\b"
_HEADING = r"(?im)\b(?:routes|endpoints|apis|rutas|rotas)\b|^\W*public\W*(?:\(.*)?$|[-=\u2500]{3}"
_COMMENT = ("//", "/*", "*", "#")


def words(route: Route) -> str:
    """Returns a path's words in lower case, with `:` for a parameter."""
    path = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", route.key.partition(" ")[2])
    return " ".join(re.findall(r"[a-z0-9]+|[:*]", path.lower()))


def is_public(route: Route) -> bool:
    """Says whether a route is public by its nature, as signing in, a health check and documentation are."""
    said = words(route)
    if route.method in ("OPTIONS", "HEAD") or (said.endswith("*") and route.method in ("GET", "ALL")):
        return not re.search(PRIVATE, said)
    if re.search(r"\b(?:auths?|authentication|authorize)\b", said) and not re.search(_OF_AN_ACCOUNT, said):
        return True
    if route.method == "POST" and re.fullmatch(r"(?:api )?(?:v\d+ )?sessions?", said):
        return True
    if route.method == "DELETE" and "out" not in said:
        return False
    if re.search(r"(?i)/[:{<]\w*token\b", route.path):  # A link that is its own credential.
        return True
    return bool(re.search(_PUBLIC, said)) and not re.search(_NOT_PUBLIC, said)


class Intent:
    """What a backend says of its open routes. With no snapshot, comments are not read."""

    def __init__(self, routes: Sequence[Route], snapshot: Snapshot | None) -> None:
        self._routes, self._snapshot = routes, snapshot
        self._has_sign_up = any(each.method == "POST" and re.search(_SIGN_UP, words(each)) for each in routes)

    def is_meant(self, route: Route) -> bool:
        """Says whether an open route shows that it is meant for strangers."""
        name, said = route.symbol.rpartition("::")[2], words(route)
        if route.method in ("GET", "POST") and re.search(r"(?i)(?:^|[/._-])public[^/]*$", route.place.file):
            return True
        if route.method == "GET" and re.search("^public|Public", name):
            return True
        if route.method == "POST" and "admin" not in said:
            if re.search(_FORM, said) or re.match(r"(?i)(?:log_?in|sign_?(?:in|up)|register(?:_?user)?$)", name):
                return True
            if not self._has_sign_up and _makes_an_account(route):
                return True
        if self._only_redirects(route):
            return True
        return any(re.search(_SAYS_PUBLIC, each) and not re.search(_DISOWNS, each) for each in self._comments(route))

    def _only_redirects(self, route: Route) -> bool:
        if self._snapshot is None or route.handler is None:
            return False
        lines = self._snapshot.read(route.handler.file).split(b"\n")[route.handler.line - 1 : route.handler.end_line]
        is_first = re.search(rb"^[^{;]*(?:\{\s*(?:return )?|=> *)\w+\.redirect\(", b"\n".join(lines[:5])[:1000])
        return bool(is_first) and all(each.in_middleware for each in route.effects)

    def _comments(self, route: Route) -> Iterator[str]:
        """Yields the comments on a route and on its handler, and for a GET or a POST the heading that it is under."""
        if self._snapshot is None:
            return
        for place in filter(None, (route.handler, route.place)):
            lines = self._snapshot.read(place.file).decode(errors="replace").split("\n")[: place.line]
            beside = re.search(r"\s(?://|#) (.*)", lines.pop()[:500]) if lines else None
            yield from beside.groups() if beside else ()
            while lines and re.fullmatch(r"\s*\w+(?:\.route\(.*\))?", lines[-1]):  # The start of a chain.
                lines.pop()
            above = _comment_ending(lines)
            if route.method in ("GET", "POST") or not re.search(_HEADING, above):
                yield above
        guarded = (e.place for e in self._routes if e.auth == model.PROTECTED and e.place.file == route.place.file)
        start = max((each.line for each in guarded if each < route.place), default=0)
        while len(lines) > start and route.method in ("GET", "POST"):
            comment = _comment_ending(lines)
            if re.search(_HEADING, comment):
                yield comment
                return
            del lines[-comment.count("\n") - 1 :]


def _comment_ending(lines: list[str]) -> str:
    start = len(lines)
    while start and lines[start - 1].lstrip().startswith(_COMMENT):
        start -= 1
    return "\n".join(line[:300] for line in lines[start:])


def _makes_an_account(route: Route) -> bool:
    said = words(route)
    if re.fullmatch(r"(?:api )?(?:v\d+ )?(?:users?|accounts?)(?: create(?: user| account)?)?", said):
        return True
    made = (e.target for e in route.effects if e.kind == model.WRITES and e.operation in ("create", "insert"))
    return ":" not in said and any(re.fullmatch(r"(?i)users?(?:model)?", each) for each in made)
