"""Recognises calls of packages: outside services, events, and the parsing and verifying of a request's body."""

from __future__ import annotations

import re

from avvarre.contracts import model
from avvarre.contracts.handlers import stores, values
from avvarre.contracts.handlers.stores import Action
from avvarre.contracts.handlers.values import AWAITED, CALLED, Frame, Values
from avvarre.contracts.scripts import Code, External, Value

# Steps that are no effects, but matter to webhooks.
PARSES, VERIFIES, REMEMBERS = "parse", "verify", "remember"
HMAC, NAMED = "hmac", "named"
# A function that can be told to check a signature by its name alone.
CHECKER = re.compile(r"(?i)(verify|check|validate|isValid)\w*(signature|hmac|webhook)")
# A name that ends in a slash stands for all the packages of a scope.
_SERVICES = frozenset(
    """axios got ky node-fetch cross-fetch undici superagent ofetch request request-promise needle http https stripe
    razorpay braintree square mercadopago paystack paystack-api flutterwave-node-v3 midtrans-client xendit-node plaid
    sslcommerz-lts paypal-rest-sdk @paypal/ @mollie/ @adyen/ @paddle/ @polar-sh/ @lemonsqueezy/ @payos/ nodemailer
    ethers viem @solana/ dodopayments chargebee paystack-sdk
    resend postmark mailgun.js mailgun-js mailersend node-mailjet @sendgrid/ @getbrevo/ @mailchimp/ twilio @vonage/
    openai groq-sdk replicate cohere-ai @anthropic-ai/ @google/ @google-cloud/ googleapis @aws-sdk/ aws-sdk @azure/
    cloudinary minio imagekit @slack/ octokit @octokit/ web-push pusher expo-server-sdk firebase-admin algoliasearch
    meilisearch @elastic/ @pinecone-database/ @hubspot/ @notionhq/ @shopify/ @vercel/blob svix""".split()
)
# Packages whose awaited calls do nothing that a contract is about.
_LOCAL = re.compile(
    r"express|hono|zod|valibot|joi|yup|valid|crypt|argon|jose|jwt|jsonwebtoken|log|pino|winston|sentry|telemetry|uuid"
    r"|nanoid|date|dayjs|moment|luxon|lodash|sharp|pdf|excel|xlsx|csv|qr|ejs|handlebars|react|^fs|^path|^util|^timers"
    r"|^stream|^zlib|^p-|prisma|drizzle|knex|kysely|mongo|sequelize|^pg$|mysql|sqlite|redis|cache|limit|body|auth|otp"
    r"|passport|clerk|multer|cookie|prom-client|archiver|marked|clickhouse|^postgres|neondatabase|libsql"
    r"|file-type|mime"
)
_OFFLINE = re.compile(
    r"config|set[A-Z]\w*|is[A-Z]\w*|create(Transport|Client|Server|ReadStream)|generate(AuthUrl|TestHeaderString)|url"
    r"|getSignedUrl|(get|generate)\w*Token|verifyIdToken|sign\w*|api_sign_request|chunkPushNotifications|say|message"
    r"|then|catch|finally|promise|json|text|on|end|write|pipe|toString|use|extend|initializeApp|getTestMessageUrl"
)
_OF_DATA = re.compile(r"to[A-Z]\w*|includes|split|map|filter|forEach|some|every|join|trim|slice|startsWith|replace")
_CLIENT_NAMES = re.compile(
    r"(?i)^_?(?:get)?(stripe|resend|twilio|openai|razorpay|octokit|axios|mailer)(?:client|api)?$"
)
EMITTERS = frozenset("emit emitAsync publish publishEvent emitEvent dispatchEvent sendToQueue".split())
_BUS = re.compile(r"(?i)^events$|(bus|emitter|queue|dispatcher|inngest)$")
_QUEUES = ("bull", "bullmq", "bee-queue", "pg-boss", "agenda", "inngest", "kafkajs")
_VERIFIERS = {
    "constructEvent": "stripe",
    "constructEventAsync": "stripe",
    "parseThinEvent": "stripe",
    "verifyHeader": "stripe",
    "verifyAndReceive": "github",
    "verifyWebhook": "sdk",
    "validateWebhookSignature": "sdk",
    "verifyWebhookSignature": "sdk",
    "validateEvent": "sdk",
}


def root(package: str) -> str:
    """Returns a package's name without a path inside it."""
    return "/".join(package.split("/")[: 1 + package.startswith("@")])


def is_of_request(call: Code) -> bool:
    """Says whether a call is of a method of the request, as `c.req.json()` and `request.clone().json()` are."""
    names = [each for each in values.written(values.callee(call))[:-1] if each not in ("raw", "clone")]
    return names[-1:] in (["req"], ["request"])


def is_telling(call: Code) -> bool:
    """Says whether a call's names say what it does even if it is the project's own, such as a client of Stripe's."""
    name, names = values.method(call), values.written(values.callee(call))
    if name in EMITTERS or CHECKER.fullmatch(name) or _VERIFIERS.get(name) == "stripe":
        return True
    is_client = name.startswith("send") or len(names) > 2
    return len(names) > 1 and bool(_BUS.search(names[-2]) or (is_client and any(map(_CLIENT_NAMES.match, names[:-1]))))


def actions(followed: Values, call: Code, called: Value | None, frame: Frame) -> list[Action]:
    """Returns what a call does that is neither the project's own nor a database's."""
    name, names = values.method(call), values.written(values.callee(call))
    package, members = (root(called.package), called.members) if isinstance(called, External) else ("", ())
    if call.type == "new_expression":
        return []
    if scheme := _scheme(call, package, members, names):
        return [(VERIFIES, scheme, name)]
    if names[-2:] == ["JSON", "parse"] or (name in ("json", "parseBody") and is_of_request(call)):
        return [(PARSES, names[-2], name)]
    if "redis" in package or package == "@vercel/kv" or any(re.search("(?i)redis|^kv$|_kv$", n) for n in names[:-1]):
        return (
            [(REMEMBERS, "redis", name)] if name != "publish" else [(model.EMITS, _event(followed, call, frame), name)]
        )
    is_bus = package in _QUEUES or (len(names) > 1 and package not in _SERVICES and _BUS.search(names[-2]))
    is_job = is_bus and name in ("add", "send", "dispatch", "enqueue", "now", "schedule") and AWAITED not in members
    if is_job or (name in EMITTERS and call.arguments and names[0] not in ("process", "req", "res", "stream")):
        return [(model.EMITS, _event(followed, call, frame), name)]
    if not package and (members[-1:] == ("fetch",) or names == ["fetch"]):
        return [(model.OUTSIDE, "fetch", _verb(followed, call, frame))]
    if not package:
        named = [(i, found[1].lower()) for i, each in enumerate(names[:-1]) if (found := _CLIENT_NAMES.match(each))]
        if named:
            package, members = named[0][1], tuple(names[named[0][0] + 1 :])
        elif name == "sendMail" and len(names) > 1:
            package, members = "nodemailer", (name,)
    return _of_package(call, package, members) if package else []


def _of_package(call: Code, package: str, members: tuple[str, ...]) -> list[Action]:
    if {AWAITED, "then", "catch", "webhooks", "Event"} & set(members) or _OF_DATA.fullmatch(values.method(call)):
        return []  # It is a method of an answer.
    if package not in _SERVICES and package.partition("/")[0] + "/" not in _SERVICES:
        is_unknown = values.is_awaited(call) and not _LOCAL.search(package)
        return [(model.UNKNOWN, package, values.method(call))] if is_unknown else []
    after, holder = stores.continuation(call), values.parent(call).type
    is_builder = after not in ("", "then", "catch", "finally", "promise", "json", "text", "end", "on")
    is_builder |= members[-1:] == ("create",) and len(members) == 1 and package in ("axios", "ky")
    is_builder |= not members and package in ("stripe", "twilio", "algoliasearch")
    is_kept = holder in ("variable_declarator", "assignment_expression", "pair") and not values.is_awaited(call)
    is_verb = members and re.match(
        "create$|send|get$|post|put|patch|delete|update|retrieve|request|upload", members[-1]
    )
    if is_builder or (is_kept and not is_verb) or (members and _OFFLINE.fullmatch(members[-1])):
        return []
    if package in ("http", "https") and members[-1:] not in (("get",), ("request",)):
        return []
    built = [index for index, each in enumerate(members) if each == CALLED]
    own = [each for each in members[built[0] + 1 if built else 0 :] if each != CALLED and not each[:1].isupper()]
    return [(model.OUTSIDE, package, ".".join(own) or "request")]


def _scheme(call: Code, package: str, members: tuple[str, ...], names: list[str]) -> str:
    """Returns the kind of signature that a call checks or computes, if any."""
    name = values.method(call)
    if name in _VERIFIERS and (package or _VERIFIERS[name] != "sdk"):
        return _VERIFIERS[name]
    if package in ("svix", "standardwebhooks") and name == "verify":
        return "svix"
    if package.startswith("@octokit/webhooks") and members[-1:] == ("verify",):
        return "github"
    if package and name in ("verify", "unmarshal", "unwrap") and "webhooks" in members:
        return "sdk"
    is_digest = name == "update" and {"createHmac", "createVerify"} & {*members, *names}
    is_subtle = names[-2:] in (["subtle", "verify"], ["subtle", "sign"])
    return HMAC if is_digest or is_subtle or name.startswith("HmacSHA") else NAMED * bool(CHECKER.fullmatch(name))


def _verb(followed: Values, call: Code, frame: Frame) -> str:
    if len(call.arguments) < 2:
        return "get"
    options = followed.fields(call.arguments[1], frame)
    if "method" not in options:
        return "get" if options and "..." not in options else "request"
    return (followed.scripts.string(options["method"]) or "request").lower()


def _event(followed: Values, call: Code, frame: Frame) -> str:
    """Returns the name of the event that a call sends, or `?`."""
    for origin in followed.origins(call.arguments[0], frame) if call.arguments else ():
        code = origin.code
        if code.type == "object":
            fields = values.entries(code)
            code = next((fields[key] for key in ("type", "name", "event", "topic") if key in fields), code)
        if text := not origin.members and followed.scripts.string(code):
            return text
        if text := followed.scripts.string(call.arguments[0]):
            return text
        if code.type in values.CALLS:  # As in `new OrderPaid(id)` or `topic("OrderPaid")`.
            named = code.type == "call_expression" and followed.scripts.string(next(iter(code.arguments), None))
            return named or values.method(code)
    last = values.written(call.arguments[0])[-1:] if call.arguments else []
    return last[0] if last and last[0][:1].isupper() else "?"
