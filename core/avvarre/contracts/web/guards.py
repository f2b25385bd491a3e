"""Decides whether the middleware and the handler of a route turn strangers away."""

from __future__ import annotations

import dataclasses
import re

from avvarre.contracts.model import OPEN, PROTECTED, UNKNOWN
from avvarre.contracts.scripts import FUNCTIONS, Code
from avvarre.contracts.web import credentials, paths, stranger, values
from avvarre.contracts.web.applications import STEPS
from avvarre.contracts.web.expressions import TooMuchError
from avvarre.contracts.web.machine import Machine
from avvarre.contracts.web.values import HOLE, Closure, Foreign, Given, Object, Scope, Value

# Open, though it looks for a user.
_OPTIONAL = "optional"
# `package:member` of middleware that refuses a request with no credentials, and of some that only sounds so.
_REFUSING = re.compile(
    r"hono/(?:jwt|jwk|bearer-auth|basic-auth):|express-(?:jwt|basic-auth|jwt-authz|jwt-permissions):"
    r"|express-oauth2-(?:jwt-)?bearer:|connect-ensure-login:(?:ensureLoggedIn|ensureAuthenticated)"
    r"|@clerk/.*:(?:requireAuth|ClerkExpressRequireAuth)|express-openid-connect:(?:requiresAuth|claim|auth$)"
    r"|@hono/(?:auth-js:verifyAuth|oidc-auth:oidcAuthMiddleware|firebase-auth:verify|cloudflare-access:|casbin:)"
    r"|supertokens.*:verifySession|keycloak-connect:protect|@okta/.*:ensureAuthenticated|twilio:webhook"
    r"|@line/bot-sdk:middleware|passport:(?:authenticate|authorize)|@kinde.*:protectRoute|discord-interactions:verifyKey"
)
_HARMLESS = re.compile(
    r"passport:|[^:]*session[^:]*:|@clerk/|@hono/(?:clerk-auth|auth-js|oauth-providers|oidc-auth):|better-auth"
    r"|express-bearer-token:|keycloak-connect:|supertokens|@auth/|express-validator:|[^:]*(?:csrf|csurf|limit|lusca|helmet|xss)"
)
_OPT_OUTS = ("credentialsRequired", "authRequired", "sessionRequired")


@dataclasses.dataclass(frozen=True)
class Step:
    """Something that runs for a route, surely or perhaps. `is_own` is whether the route's own call names it."""

    given: Given
    is_sure: bool
    is_own: bool


def name_of(code: Code) -> str:
    """Returns an expression in short."""
    if code.bare().type in FUNCTIONS:
        return (code.field("name") or code).text if code.field("name") else f"function at line {code.place.line}"
    text = " ".join(code.text[:400].split())
    return text if len(text) <= 48 else f"{text.partition('(')[0][:48]}(…)"


class Guards:
    """The verdicts on a project's middleware."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._outcomes: dict[tuple[Code, Scope, bool], stranger.Outcome] = {}
        self._made: dict[tuple[Code, str], Closure] = {}
        self._method, self._path = "", ""

    def judge(self, method: str, path: str, steps: list[Step]) -> tuple[str, str]:
        """Returns a route's `auth` and `auth_by`. The last step is its handler."""
        self._method, self._path = method, path
        found = (OPEN, "")
        for step in steps:
            is_handler, name = step is steps[-1], name_of(step.given.code)
            self._machine.steps = STEPS
            try:
                verdict = self._verdict(self._resolved(step.given), is_handler=is_handler)
            except (TooMuchError, RecursionError):
                verdict = UNKNOWN
            if verdict == PROTECTED and step.is_sure:
                return PROTECTED, "its handler" if is_handler and values.innermost(step.given.value) else name
            if verdict == PROTECTED:
                found = (UNKNOWN, f"`{name}` may not run for it")
            elif verdict == UNKNOWN and found[0] == OPEN:
                found = (UNKNOWN, f"what {'its handler' if is_handler else f'`{name}`'} lets through is not clear")
            elif verdict == _OPTIONAL and found[0] == OPEN and step.is_own and not is_handler:
                found = (OPEN, f"`{name}` lets strangers through")
        return found

    def hands_on(self, given: Given) -> bool:
        """Says whether the last function of a route is middleware."""
        if function := values.innermost(given.value):
            if re.search(r"\bnext\(\s*\)|\bnext\)(?!\s*(?:=>|[{:]))", function.code.text):
                return True
            return bool(_REFUSING.match(_label(given.value)) or _label(given.value).lower().endswith("validator"))
        return isinstance(given.value, Foreign)

    def _resolved(self, given: Given) -> Value:
        arguments = given.code.arguments
        if isinstance(given.value, Closure) and arguments and all(each.type == "string" for each in arguments):
            # Each `requireRole("admin")` makes the same guard, so it is judged once.
            maker = self._machine.scripts.resolve(given.code.field("function"))
            if isinstance(maker, Code) and maker.type in FUNCTIONS and _is_outermost(maker):
                return self._made.setdefault((maker, given.code.text), given.value)
        if given.value is not None and not isinstance(given.value, Object):
            return given.value
        found = self._machine.scripts.resolve(given.code)
        is_function = isinstance(found, Code) and found.type in FUNCTIONS
        return Closure(found, self._machine.module(found.file)) if isinstance(found, Code) and is_function else None

    def _verdict(self, value: Value, *, is_handler: bool = False) -> str:
        if isinstance(value, list):
            return _best([self._verdict(each.value) for each in values.flat(value)])
        if isinstance(value, Closure):
            functions = filter(None, (value, value.wraps if is_handler else None))
            return _best([self._of_function(each, is_handler) for each in functions])
        return self._of_package(value, is_handler) if isinstance(value, Foreign) else UNKNOWN

    def _of_function(self, function: Closure, is_handler: bool) -> str:
        key = (function.code, function.scope, is_handler)
        if key not in self._outcomes:
            self._outcomes[key] = stranger.Outcome(may_be_refused=True)
            self._outcomes[key] = stranger.Visit(self._machine, self._refuses, is_handler=is_handler).follow(function)
        outcome = self._outcomes[key]
        if not outcome.is_refused:
            return UNKNOWN if outcome.may_be_refused else _OPTIONAL if outcome.is_checked else OPEN
        return _worst([self._unless(condition, scope) for condition, scope in outcome.bypasses])

    def _refuses(self, middleware: Foreign) -> bool | None:
        verdict = self._verdict(middleware)
        return None if verdict == UNKNOWN else verdict == PROTECTED

    def _unless(self, condition: Code, scope: Scope, depth: int = 0) -> str:
        """Returns the verdict on a guard that first hands on the requests for which a condition holds."""
        condition = condition.bare()
        defined = self._machine.scripts.resolve(condition)
        condition = defined if isinstance(defined, Code) and condition.type == "identifier" else condition
        if depth > 10:
            return UNKNOWN
        if (condition.field("operator") or condition).text == "||":
            return _worst([self._unless(each, scope, depth + 1) for each in condition.children])
        if (condition.field("operator") or condition).text == "&&":
            verdicts = [self._unless(each, scope, depth + 1) for each in condition.children]
            return _best(verdicts)
        named = self._strings(condition, scope)
        if re.search(r"^!.*\.startsWith\(", condition.text) and len(named) == 1 and named[0].startswith("/"):
            return PROTECTED if self._is_route(named[0], as_prefix=True) else OPEN
        if not re.search(r"^!|!=", condition.text):
            listed = [each for each in named if each.startswith("/")]
            is_loose = bool(re.search(r"startsWith|\.includes\(['\"]|test\(", condition.text))
            if listed:
                return OPEN if any(self._is_route(each, as_prefix=is_loose) for each in listed) else PROTECTED
            if named and "method" in condition.text:
                return OPEN if self._method in map(str.upper, named) else PROTECTED
        return UNKNOWN

    def _strings(self, code: Code, scope: Scope) -> list[str]:
        """Returns the strings that an expression holds or names."""
        if code.type not in ("identifier", "string", "template_string", "array"):
            return [text for each in code.children for text in self._strings(each, scope)]
        found = values.flat([Given(code, self._machine.evaluate(code, scope))])
        return [each.value for each in found if isinstance(each.value, str) and HOLE not in each.value]

    def _is_route(self, pattern: str, *, as_prefix: bool = False) -> bool:
        """Says whether an exempt path, which may be relative to a mount, names the route."""
        parts = self._path.split("/")
        tails = ("/".join(parts[start:]) for start in range(len(parts) if pattern != "/" else 1))
        return any(paths.covers(pattern, tail, as_prefix=as_prefix and pattern != "/") for tail in tails)

    def _of_package(self, value: Foreign, is_handler: bool) -> str:
        label, arguments = _label(value), value.arguments
        if value.name == "unless" and arguments:
            inner = Foreign(value.package, value.members[: value.members.index("unless")], arguments[:-1])
            verdict = self._verdict(arguments[0].value if value.package == "express-unless" else inner)
            return self._except(self._machine.member(arguments[-1].value, "path"), verdict)
        if value.package in ("hono/combine", "either"):
            verdicts = [
                self._verdict(each.value, is_handler=is_handler) for each in arguments[value.name == "except" :]
            ]
            if value.name == "except" and arguments:
                return self._except(arguments[0].value, _best(verdicts))
            if value.package == "either" and PROTECTED in verdicts and set(verdicts) != {PROTECTED}:
                return UNKNOWN
            return _worst(verdicts) if value.name == "some" else _best(verdicts)
        if _REFUSING.match(label):
            return self._of_guard(value)
        if _HARMLESS.match(label):
            return OPEN
        wrapped = [each.value for each in arguments if isinstance(each.value, Closure)]
        if wrapped and (is_handler or re.search(r"(?i)middleware|async|catch|wrap", label)):
            return self._verdict(wrapped[-1], is_handler=is_handler)
        return UNKNOWN if value.is_missing or credentials.AUTH.search(label) else OPEN

    def _of_guard(self, value: Foreign) -> str:
        options = [each.value for each in value.arguments if isinstance(each.value, Object)]
        settings = [self._machine.member(each, key) for each in options for key in _OPT_OUTS if key in each.fields]
        if any(values.truth(each) is None for each in settings):
            return UNKNOWN
        if False in settings:
            return _OPTIONAL
        if value.package != "passport":
            return PROTECTED
        strategies = [each.value for each in values.flat(value.arguments[:1])]
        if "anonymous" in strategies or "session" in strategies:
            return _OPTIONAL
        return UNKNOWN if values.innermost(value) else PROTECTED

    def _except(self, exempt: Value, verdict: str) -> str:
        if verdict != PROTECTED:
            return verdict
        found = [PROTECTED]
        for each in exempt if isinstance(exempt, list) else [Given(self._machine.stacks[0].code, exempt)]:
            path = self._machine.member(each.value, "url") if isinstance(each.value, Object) else each.value
            methods = self._machine.member(each.value, "methods")
            if isinstance(methods, list) and self._method not in [method.value for method in methods]:
                continue
            if isinstance(path, str) and HOLE not in path:
                found.append(OPEN if paths.covers(path, self._path) else PROTECTED)
            elif start := re.fullmatch(r"/\^((?:\\/|[\w-])+)(?:\.\*)?/i?", each.code.text):
                found.append(OPEN if f"{self._path}/".startswith(start[1].replace("\\", "")) else PROTECTED)
            else:
                found.append(UNKNOWN)
        return _worst(found)


def _is_outermost(function: Code) -> bool:
    return function.type != "method_definition" and not any(each.type in FUNCTIONS for each in function.ancestors())


def _label(value: Value) -> str:
    return f"{value.package}:{value.name}" if isinstance(value, Foreign) else ""


def _best(verdicts: list[str]) -> str:
    """Returns the verdict on several steps that all run."""
    return next((each for each in (PROTECTED, UNKNOWN, _OPTIONAL) if each in verdicts), OPEN)


def _worst(verdicts: list[str]) -> str:
    """Returns the verdict on several ways, of which a stranger needs only one."""
    return next((each for each in (OPEN, _OPTIONAL, UNKNOWN) if each in verdicts), PROTECTED)
