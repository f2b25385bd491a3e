"""Webhooks' signatures, and the repeating of webhooks and payments. A comment marks each expected diagnostic."""

import pytest

from tests import backends
from tests.backends import EXPRESS, HONO

CHECK = "const event = stripe.webhooks.constructEvent"
RAW = "express.raw({ type: 'application/json' })"
HMAC = "const check = (b, signature) => crypto.createHmac('sha256', 'k').update(b).digest('hex') === signature;\n"
SVIX = "import { Webhook } from 'svix';\n"
SET = "await prisma.user.update({ data: { plan: 'pro' } })"
ADD = "await prisma.user.update({ data: { credits: { increment: 5 } } })"
ERROR, WARNING, UNKNOWN = " // A5002 error\n", " // A5002 warning\n", " // A7001 info\n"


def hono(body, before="", path="/webhooks/in", middleware=""):
    return f"{HONO}{before}\napp.post('{path}', {middleware} async (c) => {{ {body}\n}});"


def express(body, before="", middleware="", after=""):
    return f"{EXPRESS}{before}\napp.post('/webhook', {middleware} async (req, res) => {{ {body}\n}});\n{after}"


SIGNATURES = {
    "raw text": hono(f"{CHECK}(await c.req.text(), s, k); {SET}"),
    "raw bytes": hono(f"const b = Buffer.from(await c.req.arrayBuffer()); {CHECK}Async(b, s, k)"),
    "parsed after": hono(f"const b = await c.req.text(); {CHECK}(b, s, k); JSON.parse(b); await c.req.json()"),
    "parsed": hono(f"\nconst b = await c.req.json(); // A5001 error\n{CHECK}(b, s, k)"),
    "rewritten": hono(f"const b = await c.req.json();\n{CHECK}(JSON.stringify(b), s, k) // A5001 error"),
    "parsed first": hono(f"\nawait c.req.json(); // A5001 error\n{CHECK}(await c.req.text(), s, k)"),
    "text parsed first": hono(f"const b = await c.req.text();\nJSON.parse(b); // A5001 warning\n{CHECK}(b, s, k)"),
    "another branch": hono(f"const b = await c.req.text(); if (dev) {{ JSON.parse(b) }} else {{ {CHECK}(b, s, k) }}"),
    "other JSON": hono(f"JSON.parse(process.env.KEYS); {CHECK}(await c.req.text(), s, k)"),
    "any path": hono(f"\n{CHECK}(await c.req.json(), s, k) // A5001 error", path="/billing/events"),
    "validator": hono(
        f"{CHECK}(await c.req.text(), s, k)",
        "import { zValidator } from '@hono/zod-validator';",
        middleware="zValidator('json', S), // A5001 error\n",
    ),
    "middleware parses": hono(
        f"{CHECK}(await c.req.text(), s, k)",
        "app.use('*', async (c, next) => { console.log(await c.req.json()); await next() }); // A5001 error",
    ),
    "write first": hono(f"\n{SET}; // A5001 error\n{CHECK}(await c.req.text(), s, k)"),
    "log first": hono(f"await prisma.auditLog.create({{}}); {CHECK}(await c.req.text(), s, k)"),
    "no check": hono(f"// A5001 error\nconst e = await c.req.json(); {SET}"),
    "header only read": hono(f"// A5001 error\nif (!c.req.header('stripe-signature')) return; {SET}"),
    "shared secret": hono(f"// A7001 info\nif (c.req.header('x-secret') !== process.env.S) return; {SET}"),
    "opaque body": hono(f"\n{CHECK}(await c.env.A.body(), s, k) // A7001 info"),
    "subscriptions": hono("await prisma.webhook.create({ data: await c.req.json() })", path="/webhooks"),
    "test delivery": hono("await fetch('u', { method: 'POST' })", path="/webhooks/:id/test"),
    "hmac": hono("if (!check(await c.req.text(), s)) return", HMAC),
    "by name": hono("\nconst b = await c.req.json(); // A5001 error\nif (!lib.verifySignature(s, b)) return"),
    "by name, raw": hono(f"if (!lib.verifySignature(s, await c.req.text())) return; {SET}"),
    "by its events": hono(f"// A5001 error\nif (t === 'checkout.session.completed') {SET}", path="/billing"),
    "optional": hono(
        f"const s = c.req.header('stripe-signature');\nif (s) {{ // A5001 error\n"
        f"{CHECK}(await c.req.text(), s, k) }} {SET}"
    ),
    "required": hono(
        f"const s = c.req.header('stripe-signature'); if (s) {{ {CHECK}(await c.req.text(), s, k); {SET} }}"
    ),
    "fallback": hono(
        f"const b = await c.req.text(); try {{ {CHECK}(b, s, k) }}\ncatch {{ e = JSON.parse(b) }} // A5001 error\n{SET}"
    ),
    "passes unsigned": hono(
        "if (!check(await c.req.text(), s)) return",
        "function check(b, signature) {\nif (!signature) return true; // A5001 error\n"
        "return crypto.createHmac('a', k).update(b).digest() === signature }",
    ),
    "hmac ignored": hono("\ncheck(await c.req.text(), s) // A5001 error", HMAC),
    "clone parsed first": hono(f"\nawait c.req.raw.clone().json(); // A5001 error\n{CHECK}(await c.req.text(), s, k)"),
    "hmac rewritten": hono("\ncheck(JSON.stringify(await c.req.json()), s) // A5001 error", HMAC),
    "hmac of a field": hono("const { a } = await c.req.json(); check(a, s)", HMAC, path="/payments/verify"),
    "svix": hono("new Webhook(k).verify(await c.req.text(), h)", SVIX),
    "svix rewritten": hono(
        "const p = await c.req.json();\nnew Webhook(k).verify(JSON.stringify(p)) // A5001 error", SVIX
    ),
    "github": hono(
        "\nawait verify(k, JSON.stringify(await c.req.json()), s) // A5001 error",
        "import { verify } from '@octokit/webhooks-methods';",
    ),
    "express raw": express(f"{CHECK}(req.body, s, k)", middleware=f"{RAW},", after="app.use(express.json());"),
    "json ahead": express(f"{CHECK}(req.body, s, k)", "app.use(express.json()); // A5001 error", f"{RAW},"),
    "body-parser ahead": express(
        f"const {{ body }} = req; {CHECK}(body, s, k)",
        "import bp from 'body-parser'; app.use(bp.json()); // A5001 error",
    ),
    "raw ahead": express(f"{CHECK}(req.body, s, k)", f"app.use('/webhook', {RAW}); app.use(express.json());"),
    "json elsewhere": express(f"{CHECK}(req.body, s, k)", "app.use('/api', express.json());", f"{RAW},"),
    "kept": express(f"{CHECK}(req.rawBody, s, k)", "app.use(express.json({ verify: (r, _, b) => { r.rawBody = b } }))"),
    "kept, unused": express(f"{CHECK}(req.body, s, k)", "app.use(express.json({ verify: keep })) // A5001 error"),
    "not kept": express(f"{CHECK}((req as any).rawBody, s, k)", "app.use(express.json()) // A5001 error"),
    "json skipped": express(
        f"{CHECK}(req.body, s, k)",
        "app.use((q, r, next) => q.path === '/webhook' ? next() : express.json()(q, r, next));",
        f"{RAW},",
    ),
    "express rewritten": express(
        "\ncheck(JSON.stringify(req.body), s) // A5001 error", HMAC + "app.use(express.json())"
    ),
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures(name):
    found, expected = backends.marked(SIGNATURES[name], "A5001", "A7001")
    assert found == expected


SEEN = "await prisma.processedEvent.findUnique({ where: { id: event.id } })"
RECORD = "await prisma.processedEvent.create({ data: { id: event.id } })"
ORDER = "const order = await prisma.order.findUnique({ where: { id } });"
PAID = "await prisma.order.update({ where: { id }, data: { status: 'paid' } });"
CLAIM = "await prisma.order.updateMany({ where: { id, status: 'new' }, data: { status: 'paid' } })"
DELIVERIES = {
    "increment": ADD + ERROR,
    "sum": "const u = await prisma.user.findFirst();\nawait prisma.user.update({ data: { credits: u.credits + 5 } })"
    + ERROR,
    "sql sum": "await prisma.$executeRaw`UPDATE users SET credits = credits + 5`" + ERROR,
    "create": "await prisma.receipt.create({ data: { eventId: event.id } })" + ERROR,
    "fresh key": "await prisma.payment.create({ data: { intentId: crypto.randomUUID() } })" + ERROR,
    "upsert that adds": "await prisma.user.upsert({ create: {}, update: { credits: { increment: 1 } } })" + ERROR,
    "event": "bus.emit('Paid')" + WARNING,
    "unknown": "await c.env.THING.sync()" + UNKNOWN,
    "user exists": f"const u = await prisma.user.findFirst(); if (!u) return;\n{ADD}{ERROR}",
    "event type": f"if (event.data.object.status !== 'paid') return;\n{ADD}{ERROR}",
    "never recorded": f"if ({SEEN}) return;\n{ADD}{ERROR}",
    "never left": f"if ({SEEN}) console.log(1); await prisma.processedEvent.upsert({{}});\n{ADD}{ERROR}",
    "recorded late": f"{ADD}{ERROR}{RECORD}",
    "failure swallowed": f"try {{ {RECORD} }} catch {{}}\n{ADD}{ERROR}",
    "failure dropped": f"{RECORD}.catch(() => null);\n{ADD}{ERROR}",
    "status never set": f"{ORDER} if (order.status === 'paid') return;\n{ADD}{ERROR}",
    "document": "const U = require('mongoose').model('U'); const u = await U.findOne(); u.credits += 1; await u.save()"
    + ERROR,
    "sql state": f"await db.query(`UPDATE orders SET status = 1 WHERE id = 2`);\n{ADD}{ERROR}",
    "claim ignored": f"{CLAIM};\n{ADD}{ERROR}",
    "guard in another case": f"switch (t) {{ case 1: {RECORD}; break; case 2:\n{ADD}{ERROR} }}",
    "in memory": f"if (seen.has(event.id)) return; seen.add(event.id);\n{ADD}{WARNING}",
    "assignment": SET,
    "upsert": "await prisma.payment.upsert({ where: { intentId }, create: { intentId }, update: { note: 'a' } })",
    "validated key": "const d = validate(event); await prisma.payment.create({ data: { intentId: d.id } })",
    "unique key": "await prisma.payment.create({ data: { intentId: event.data.object.id } })",
    "looked up": f"if ({SEEN}) return; {ADD}; {RECORD}",
    "looked up, nested": f"const old = {SEEN}; if (old === null) {{ {ADD}; {RECORD} }}",
    "counted": f"const n = await prisma.processedEvent.count(); if (n > 0) return; {ADD}; {RECORD}",
    "recorded": f"{RECORD}; {ADD}",
    "recorded or left": f"try {{ {RECORD} }} catch (e) {{ if (e.code === 'P2002') return; throw e }} {ADD}",
    "recorded in the transaction": f"await prisma.$transaction(async () => {{ {ADD}; {RECORD} }})",
    "status": f"{ORDER} if (order.status === 'paid') return; {PAID} {ADD}",
    "status, named": f"{ORDER} const done = order?.status === 'paid'; if (!done) {{ {PAID} {ADD} }}",
    "status in the query": f"if (!await prisma.order.findFirst({{ where: {{ status: 'new' }} }})) return; {PAID} {ADD}",
    "claim": f"const {{ count }} = {CLAIM}; if (count === 0) return; {ADD}",
    "skipped duplicates": "const r = await prisma.processedEvent.createMany({ data: [{ id }], skipDuplicates: true });"
    f"if (!r.count) return; {ADD}",
    "helper": f"async function old() {{ return !!({SEEN}) }} if (await old()) return; {ADD}; {RECORD}",
    "helper claims": f"async function take() {{ try {{ {RECORD}; return true }} catch {{ return false }} }}"
    f"if (!(await take())) return; {ADD}",
    "helper throws": f"async function fresh() {{ if ({SEEN}) throw new Error() }} await fresh(); {ADD}; {RECORD}",
    "wrapper": f"async function w(f) {{ if ({SEEN}) return; await f(); {RECORD} }} await w(async () => {{ {ADD} }})",
    "redis": f"if (!(await redis.set(event.id, 1, 'NX'))) return; {ADD}",
}


@pytest.mark.parametrize("name", DELIVERIES)
def test_a_second_delivery(name):
    source = hono(f"{CHECK}(await c.req.text(), s, k);\n{DELIVERIES[name]}")
    found, expected = backends.marked(source, "A5001", "A5002", "A7001")
    assert found == expected


CHARGE = "await stripe.charges.create({ amount }"
PAYMENTS = {
    "no key": f"{CHARGE}){ERROR}",
    "confirmed intent": "await stripe.paymentIntents.create({ confirm: true })" + ERROR,
    "intent": "await stripe.paymentIntents.create({ amount })" + WARNING,
    "recorded intent": f"await stripe.paymentIntents.create({{}}){ERROR} await prisma.receipt.create({{}})",
    "part refund": "await stripe.refunds.create({ charge, amount })" + ERROR,
    "random key": f"const idempotencyKey = crypto.randomUUID(); {CHARGE}, {{ idempotencyKey }}){ERROR}",
    "timed key": CHARGE + ", { idempotencyKey: `${id}-${Date.now()}` })" + ERROR,
    "key as metadata": "await stripe.charges.create({ metadata: { idempotencyKey } })" + ERROR,
    "key unused": f"if (!c.req.header('Idempotency-Key')) return; {CHARGE}){ERROR}",
    "own ledger": "await prisma.payment.create({ data: { note } })" + WARNING,
    "key": CHARGE + ", { idempotencyKey: c.req.header('Idempotency-Key') })",
    "key of the order": "const o = { idempotencyKey: `order-${id}` };" + CHARGE + ", o)",
    "status": f"{ORDER} if (order.status !== 'new') throw new Error(); {CHARGE}); {PAID}",
    "checkout": "await stripe.checkout.sessions.create({}); await prisma.payment.create({ data: { note } })",
}


@pytest.mark.parametrize("name", PAYMENTS)
def test_a_retried_payment(name):
    found, expected = backends.marked(hono("\n" + PAYMENTS[name], path="/orders/:id/pay"), "A5002")
    assert found == expected


def test_keys_are_those_of_the_schema_rather_than_of_a_draft():
    source = hono(f"{CHECK}(await c.req.text(), s, k); {DELIVERIES['unique key']}")
    draft = {"prisma/draft.prisma": "model Payment {\n id String @id\n intentId String\n}"}
    assert "A5002" not in [each.code for each in backends.load(source, draft).diagnostics]


def test_middleware_can_make_a_payment_idempotent():
    guard = f"const once = async (c, next) => {{ if ({SEEN}) return; await next(); {RECORD} }};"
    for middleware in ("idempotency(),", "once,"):
        assert backends.marked(hono(f"{CHARGE})", guard, "/pay", middleware), "A5002") == ([], [])


def test_a_diagnostic_names_the_parser_the_check_and_the_cure():
    source = express(f"\n{CHECK}(req.body, s, k)", "app.use(express.json());", f"{RAW},")
    (found,) = (each for each in backends.load(source).diagnostics if each.code == "A5001")
    assert (found.subject, found.fix) == ("POST /webhook", "Register the route before this parser.")
    assert [each.line for each in (found.place, *found.related)] == [4, 6, 5]


@pytest.mark.parametrize(("given", "expected"), [("id", []), ("id, 5", ["A5002"]), ("...all", ["A5002"])])
def test_a_branch_that_the_arguments_rule_out_does_no_harm(given, expected):
    refund = "function refund(id, amount) { if (amount) { return stripe.refunds.create({ id, amount }) } }"
    found = backends.load(hono(f"await refund({given})", refund, path="/undo")).diagnostics
    assert [each.code for each in found if each.code == "A5002"] == expected


@pytest.mark.parametrize(
    ("call", "before"),
    [
        ("await c.get('a').accept(b, headers)", ""),
        ("if (!read(q)) return", "const read = (q) => crypto.createHash('sha512').update(q.a).digest() === q.hash;"),
    ],
)
def test_a_webhook_that_may_check_in_its_own_way_is_unknown(call, before):
    found = backends.load(hono(f"{call}; {SET}", before)).diagnostics
    assert {each.code for each in found} == {"A7001"}
