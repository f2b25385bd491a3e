"""What is known of a request that has no credentials, and the words by which code asks for them."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable

from avvarre.contracts.scripts import Code
from avvarre.contracts.web.values import Foreign, Value

AUTH = re.compile(
    r"(?i)auth(?!or(?!i[sz]))|jwt|token|guard|protect|permi|\bacl\b|rbac|role|log(?:ged)?in|api.?key|signature|oidc|verif|session"
)
REFUSAL = re.compile(
    r"(?i)\b40[13]\b|un_?auth|not.?auth|forbidden|new \w*auth\w*(?:error|exception)|(?:access|permission).?denied"
    r"|redirect\([^)]*(?:log-?in|sign-?in)"
)
FAILURE = re.compile(r"(?i)\b[45]\d\d\b|bad_?request|error|redirect|^next\(")
BAD_PROOF = re.compile(
    r"(?i)(?:invalid|missing|bad|failed|wrong|no)\W.{0,20}(?:signature|api.?key|secret)|verification failed"
)
BUSY = re.compile(r"\b(?:429|503)\b")
MISSING = re.compile(r"(?i)\b404\b|not.?found")
NOT_ABOUT_IDENTITY = re.compile(r"(?i)csrf|origin|captcha|limit|maintenance|\bip\b|enabled|disabled|method|demo")
# Calls that give the caller's identity, and calls that insist on one.
IDENTIFIES = re.compile(
    r"(?i)^(?:get|read|validate|verify|resolve)(?:server|current|iron)?(?:auth|session|token|claims|request)\w*$"
    r"|^(?:getUser|auth|currentUser|authenticate\w*)$"
)
DEMANDS = re.compile(
    r"(?i)(?:require|assert|ensure|check|verify)\w*(?:auth|user|admin|role|permi|access|sign)|authori[sz]e"
)
_CREDENTIAL = re.compile(
    r"(?i)auth(?!or(?!i[sz]))|token|jwt|api.?key|secret|signature|integrity|hmac|session|sid$|bearer|principal|claims|logged|signedin"
    r"|^(?:current|is)?_?(?:user|admin|account|actor|viewer|member|role|identity|uid|decoded|oidc)(?:_?(?:id|name|role|data|info))?s?$"
    r"|^x-.*(?:key|user-id|password)$|^cookie$"
)
_NO_CREDENTIAL = re.compile(
    r"(?i)[cx]srf|idempotency|captcha|turnstile|(?:service|repo|repository|use_?case|handler|provider|store|client)$"
)
# What code falls back on when a header is missing: nothing, or the same credential in the body.
_ALSO_ABSENT = re.compile(r"""(?i)(?:''|""|``|\[\]|\{\}|\bbody\??\.\w*(?:token|api_?key))$""")
_NOT_THE_CALLER = frozenset("body params param valid json parseBody formData app file files".split())
_VERIFIERS = frozenset("verify jwtVerify verifyIdToken verifyToken verifySessionCookie verifyAndReceive unwrap".split())
_THROWING = re.compile(r"jsonwebtoken|jose|jwt|svix|webhooks|firebase|google-auth|clerk")


@dataclasses.dataclass(frozen=True)
class Truth:
    """A value that is known to be truthy or not, and whether that is because credentials are absent."""

    holds: bool
    by_credentials: bool = False


@dataclasses.dataclass(frozen=True)
class Request:
    """The request, the response or Hono's context, or the members that lead into it."""

    members: tuple[str, ...] = ()


ABSENT = Truth(holds=False, by_credentials=True)
NEXT, REJECT = "next", "reject"
Fact = Truth | Request | str | dict[str, "Fact"] | None
Judge = Callable[[Foreign], bool | None]


def member(owner: Fact, name: str) -> Fact:
    """Returns what is known of a member."""
    if isinstance(owner, dict):
        return owner.get(name)
    if not isinstance(owner, Request):
        # A failed check reports its failure in such a member.
        return (Truth(True, True) if name in ("error", "err") else ABSENT) if owner == ABSENT else None
    if name in _NOT_THE_CALLER or _NO_CREDENTIAL.search(name):
        return None
    if "env" in owner.members:
        return ABSENT if re.search(r"[uU]ser(?:Id)?$", name) else None
    if "query" in owner.members and not re.search(r"(?i)token|api.?key|secret|signature", name):
        return None
    return ABSENT if name != "session" and _CREDENTIAL.search(name) else Request((*owner.members, name))


def truth(fact: Fact) -> Truth | None:
    """Returns what something counts as in a condition."""
    if isinstance(fact, Request) and fact.members[-1:] == ("session",):
        return ABSENT
    return fact if isinstance(fact, Truth) else None


def because(fact: Fact, code: Code) -> Fact:
    """Returns what a function returns in a branch that is taken for want of credentials."""
    if isinstance(fact, dict):
        return {key: because(value, code) if value else None for key, value in fact.items()}
    if isinstance(fact, Truth):
        return Truth(fact.holds, by_credentials=True)
    return fact if code.children else ABSENT


def combined(operator: str, left: Fact, right: Fact, code: Code) -> Fact:
    """Returns the result of a binary operator whose left side did not settle it."""
    first, second = truth(left), truth(right)
    if operator in ("&&", "||", "??"):
        if first and second:
            return Truth(second.holds, first.by_credentials or second.by_credentials)
        if first:
            return ABSENT if first == ABSENT and _ALSO_ABSENT.search(code.text) else right
        return second if second and second.holds == (operator != "&&") else None
    if operator not in ("==", "===", "!=", "!==") or ABSENT not in (first, second):
        return None
    other = code.field("right" if first == ABSENT else "left")
    is_equal = bool(other and other.text.strip("'\"") in ("undefined", "null", "false", "", "0"))
    return Truth(is_equal == operator.startswith("="), by_credentials=True)


def holds_absent(fact: Fact) -> bool:
    """Says whether something is a missing credential, or a query's filter that has nothing else in it."""
    if not isinstance(fact, dict):
        return fact == ABSENT
    return holds_absent(fact["where"]) if "where" in fact else set(map(holds_absent, fact.values())) == {True}


def is_of_request(fact: Fact) -> bool:
    """Says whether something comes from the request, so that a function which is given it may check it."""
    if isinstance(fact, dict):
        return any(map(is_of_request, fact.values()))
    return fact is not None and (not isinstance(fact, Truth) or fact.by_credentials)


def throws(name: str, function: Value, *, is_absent: bool) -> bool:
    """Says whether a call throws unless it is given a valid token or signature."""
    if re.fullmatch(r"construct(?:Webhook)?Event(?:Async)?|verifyWebhook", name):
        return True
    if not isinstance(function, Foreign) or (name not in _VERIFIERS and function.name not in _VERIFIERS):
        return False
    return bool(_THROWING.search(function.package)) and (is_absent or "webhook" in str(function.members).lower())
