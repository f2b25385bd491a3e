"""The effects of routes, and those that are in the wrong place."""

import json
import random
import time

import pytest

from avvarre.contracts import backend, scripts, snapshots
from avvarre.contracts.handlers import effects
from avvarre.project import Project
from avvarre.syntax import grammars
from tests import backends
from tests.backends import HONO


def done(body, before="", files=None):
    route = backends.load(f"{HONO}{before}\napp.post('/x', async (c) => {{ {body} }});", files).routes[0]
    return [f"{each.kind} {each.target} {each.operation}" + " tx" * each.in_transaction for each in route.effects]


@pytest.mark.parametrize(
    ("body", "before"),
    [
        ("await prisma.order.create({})", ""),
        ("await c.get('prisma').order.create({})", ""),
        ("await c.var.db.order.create({})", ""),
        ("const { order } = prisma; await order.create({})", ""),
        ("await orm.order.create({})", "const orm = (globalThis as any).orm ?? new PrismaClient();"),
        ("await x.order.create({})", "const x = prisma.$extends({ query: {} });"),
        ("await save(prisma)", "function save(client) { return client.order.create({}) }"),
        ("await save(prisma.order)", "function save(table) { return table.create({}) }"),
        (
            "await new S(prisma).go()",
            "class S { constructor(private p: any) {} go() { return this.p.order.create({}) } }",
        ),
        ("await S.go()", "class S { static go = async () => prisma.order.create({}) }"),
        ("await s.go()", "class B { go() { return prisma.order.create({}) } } class S extends B {} const s = new S()"),
        ("await s.go()", "const make = (db) => ({ go: () => db.order.create({}) }); const s = make(prisma);"),
        ("await c.get('s').go()", "app.use((c) => c.set('s', { go: () => prisma.order.create({}) }));"),
        ("await S.one().go()", "class S { static i: S; static one() { return S.i } go() { prisma.order.create() } }"),
        (
            "await new S(new R()).go()",
            "class R { add() { prisma.order.create() } }"
            " class S { constructor(r) { this.r = r } go() { this.r.add() } }",
        ),
        (
            "await new S(new R()).go()",
            "abstract class A { abstract add(): void } class R { add() { prisma.order.create() } }"
            " class S { constructor(private r: A) {} go() { this.r.add() } }",
        ),
        ("await retry(() => prisma.order.create({}))", "async function retry(f) { return await f() }"),
        ("await Promise.all([1].map(one))", "const one = () => prisma.order.create({});"),
        ("const h = table[c.kind]; await h()", "const table = { a: () => prisma.order.create({}) };"),
        ("await a(3)", "async function a(n) { await b(n) } async function b(n) { await prisma.order.create(); a(n) }"),
    ],
)
def test_prisma_is_found_however_it_arrives(body, before):
    assert done(body, before) == ["write Order create"]


@pytest.mark.parametrize(
    ("body", "before", "expected"),
    [
        (
            "await prisma.user.update({ data: { orders: { create: { items: { createMany: [] } } } } })",
            "",
            ["write User update", "write Order orders.create", "write Item items.createMany"],
        ),
        ("await prisma.order.findMany({ include: { user: true } })", "", ["read Order findMany", "read User include"]),
        ("await prisma.$executeRaw`UPDATE orders SET a = ${1}`", "", ["write Order update"]),
        ('await prisma.$queryRaw<R[]>`SELECT 1 FROM "User" FOR UPDATE`', "", ["read User select"]),
        ("await prisma.$queryRawUnsafe(c.text)", "", ["unknown $queryRawUnsafe $queryRawUnsafe"]),
        (
            "await pool.query(q)",
            "const q = 'INSERT INTO a (b) VALUES ($1) ON CONFLICT DO UPDATE SET b = 1';",
            ["write a insert"],
        ),
        ("await c.env.DB.prepare('DELETE FROM a').bind(1).run()", "", ["write a delete"]),
        ("const e = stripe.webhooks.constructEvent(); e.data.currency.toUpperCase()", "", []),
        (
            "await new Q(prisma.item).a().a().a().a().a().a().a().a().run()",
            "class Q { constructor(private m) {} a() { return this }"
            " run() { return this.m.count() } } new Q(prisma.user)",
            ["read Item count"],
        ),
        ("await prisma[c.kind].deleteMany({})", "", ["write ? deleteMany"]),
        ("await db.insert(cats).values({}).returning()", "", ["write cats insert"]),
        ("await db.select().from(cats).where(1)", "", ["read cats select"]),
        ("await knex('cats').where({}).update({})", "", ["write cats update"]),
        (
            "const cat = await Cat.findById(1).lean(); cat.toys.find(f); await cat.save(); await new Cat({}).save()",
            "import mongoose from 'mongoose'; const Cat = mongoose.model('Cat', {});",
            ["read Cat findById", "write Cat save", "write Cat create"],
        ),
        ("const r = await fetch('u', { method: 'POST' }); await r.json()", "", ["outside fetch post"]),
        ("await api.get('/')", "const api = axios.create({});", ["outside axios get"]),
        ("const s = await stripe.charges.create({}); s.id.split('_')", "", ["outside stripe charges.create"]),
        (
            "await client().refunds.create({})",
            "let s = null; function client() { if (!s) s = require('stripe')('k'); return s }",
            ["outside stripe refunds.create"],
        ),
        (
            "const t = mailer.createTransport({}); await t.sendMail({})",
            "import mailer from 'nodemailer';",
            ["outside nodemailer sendMail"],
        ),
        (
            "await bcrypt.hash('a'); log.info(dayjs().add(1)); new Map().delete(1); crypto.createHash('a').update('b')",
            "import bcrypt from 'bcrypt'; import dayjs from 'dayjs'; import pino from 'pino'; const log = pino();",
            [],
        ),
        ("bus.emit(E.paid, {})", "const E = { paid: 'Paid' } as const;", ["emit Paid emit"]),
        ("tell('Paid')", "function tell(name) { bus.emit(name) }", ["emit Paid emit"]),
        ("await c.get('deps').events.send({ name: topic('Paid') })", "", ["emit Paid send"]),
        (
            "await bus2.bus.send({ name: 'Paid' })",
            "const bus2 = { bus: { async send(e) { await e.handler() } } };",
            ["emit Paid send"],
        ),
        (
            "await own.stripe.charges.create()",
            "const own = { stripe: { charges: { create: () => fetch('u') } } };",
            ["outside stripe charges.create"],
        ),
        ("await c.env.THING.sync()", "", ["unknown env.THING.sync sync"]),
        ("await gone()", "import { gone } from './missing';", ["unknown gone gone"]),
        (
            "await prisma.$transaction(async (tx) => { await tx.user.count() }); await prisma.item.count()",
            "",
            ["read User count tx", "read Item count"],
        ),
        (
            "const a = prisma.user.delete({}); await prisma.order.count();"
            " await prisma.$transaction([a, prisma.item.count()])",
            "",
            ["write User delete tx", "read Order count", "read Item count tx"],
        ),
        (
            "const ops = []; ops.push(prisma.user.delete({})); await prisma.$transaction(ops)",
            "",
            ["write User delete tx"],
        ),
        ("await prisma.item.create({ data: await prisma.user.count() })", "", ["read User count", "write Item create"]),
        ("const never = () => prisma.user.delete({})", "", []),
    ],
)
def test_effects(body, before, expected):
    assert done(body, before) == expected


SERVICE = """import { prisma } from './db';
export class Orders {
  async place() { await [1].map(async () => store.add()) }
  cancel = async () => prisma.order.delete({});
}
const store = { add() { function inner() { return prisma.order.create({}) } return inner() } };
export const guard = (role) => async (c, next) => { await prisma.user.findFirst({}); await next() };
export default async function (c) { await new Orders().place(); await new Orders().cancel() }
"""


def test_symbols_are_the_graphs(user, tmp_path):
    source = HONO + "import handle, { guard } from './service'; app.post('/x', guard('a'), handle);"
    repo = user.repo(tmp_path / "shop", {**backends.SHARED, "app.ts": source, "service.ts": SERVICE}, init=False)
    (route,) = backend.load(snapshots.current(Project(str(repo)))).routes
    names = ["guard", "default", "Orders::place", "store::add", "store::add::inner", "Orders::cancel"]
    assert route.reaches == tuple(f"service.ts::{name}" for name in names)
    assert route.symbol == "service.ts::default"
    assert [each.in_middleware for each in route.effects] == [True, False, False]
    assert route.effects[1].chain == route.reaches[1:5]
    exported = repo.cli("graph", "export", "--json").stdout
    assert all(json.dumps(symbol) in exported for symbol in route.reaches)


def test_any_function_has_effects():
    files = {"db.ts": backends.SHARED["db.ts"].encode(), "service.ts": SERVICE.encode()}
    read = scripts.Scripts(snapshots.Snapshot(Project("/nowhere"), (), {}).with_files(files))
    found = effects.of_function(read, (), read.member(scripts.Module("service.ts"), "default"))
    assert [(each.target, each.operation) for each in found] == [("Order", "create"), ("Order", "delete")]


def test_a_large_file_can_be_read_long_after_it_was_parsed(monkeypatch):
    tree = grammars.parse("typescript", b"let name;\n" * 2000)
    monkeypatch.setattr(time, "process_time", lambda: float("inf"))
    assert tree.root_node.children[-1].text == b"let name;"


def test_a_walk_is_bounded_and_says_so():
    calls = "".join(f"async function f{n}() {{ await f{n + 1}(); await f{n + 1}() }}" for n in range(60))
    assert {each.split()[0] for each in done("await f0()", calls)} == {"unknown"}


def test_damaged_code_is_read_without_failing():
    source = HONO + SERVICE + "app.post('/webhook', guard(), async (c) => { if (await new Orders().place()) return })"
    chance, counts = random.Random(1), set()
    for _ in range(60):
        start = chance.randrange(len(HONO), len(source))
        counts.add(len(backends.load(source[:start] + source[start + chance.randrange(12) :]).routes))
    assert 1 in counts


@pytest.mark.parametrize(
    "source",
    [
        "app.get('/a', async (c) => {\n await prisma.order.delete({}) }) // A4004 error",
        "const f = () => prisma.order.updateMany({ data: { status: 'x' } }) // A4004 error\napp.get('/a', () => f())",
        "app.get('/a', () => prisma.$executeRaw`DELETE FROM orders`) // A4004 error",
        "app.get('/a', () => prisma.user.upsert({ update: {} })) // A4004 warning",
        "app.get('/a', () => prisma.order.update({ data: { views: { increment: 1 } } })) // A4004 info",
        "app.get('/a', () => prisma.order.update({ data: { views: 1, status: 'x' } })) // A4004 error",
        "app.get('/a', async (c) => { await c.env.THING.sync() }) // A7001 info",
        "app.get('/a', () => prisma.auditLog.create({}))",
        "app.get('/auth/github/callback', () => prisma.user.create({}))",
        "app.get('/orders/:id/confirm', () => prisma.order.update({})) // A4004 error",
        "app.get('/orders/:id/cancel', () => prisma.order.update({})) // A4004 error",
        "app.get('/payment/cancel', () => prisma.order.update({}))",
        "app.get('/verify-email', () => prisma.user.update({}))",
        "app.get('/a', async (c, next) => { await prisma.user.update({}); await next() }, () => prisma.user.count())",
        "app.post('/a', () => prisma.$transaction(async (tx) => {\n await fetch('u') })) // A4005 error",
        "const f = () => axios.post('u');\napp.post('/a', () => prisma.$transaction(() => f())) // A4005 error",
        "const t = (f) => prisma.$transaction((tx) => f(tx));\napp.put('/a', () => t(() => fetch('u'))) // A4005 error",
        "const f = () => fetch('u'); // A4005 error\napp.post('/a', () => prisma.$transaction(f))",
        "app.put('/a', async () => { await db.query('BEGIN');\n await fetch('u') }) // A4005 error",
        "app.put('/a', async () => { await db.query('BEGIN'); await db.query('COMMIT'); await fetch('u') })",
        "app.put('/a', (c) => prisma.$transaction(async () => {\n await c.env.THING.sync() })) // A7001 info",
        "app.put('/a', async () => { await prisma.$transaction(async (tx) => tx.user.count()); await fetch('u') })",
        "app.put('/a', () => prisma.$transaction(async () => { setImmediate(() => fetch('u')) }))",
        "app.put('/a', () => prisma.$transaction(async (tx) => 1).then(() => fetch('u')))",
    ],
)
def test_effects_in_the_wrong_place(source):
    found, expected = backends.marked(HONO + source, "A4004", "A4005", "A7001")
    assert found == expected


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        ("if (!order.status) await prisma.order.update({ data: { status: 'new' } })", "warning"),
        ("if (all.length === 0) await prisma.order.createMany({})", "warning"),
        ("if (!order.locked) await prisma.order.update({ data: { status: 'new' } })", "error"),
    ],
)
def test_a_get_that_fills_in_what_is_missing_is_milder(body, severity):
    found, expected = backends.marked(f"{HONO}app.get('/x', async (c) => {{ {body} }}) // A4004 {severity}", "A4004")
    assert found == expected


@pytest.mark.parametrize(
    ("body", "before"),
    [
        ("await events.send({ name: 'a/b' })", "import { Inngest } from 'inngest'; const events = new Inngest({});"),
        ("await eventBus.send({ name: 'a/b' })", "const eventBus = { async send(event) { all.push(event) } };"),
        ("await c.env.JOBS_QUEUE.send({ name: 'a/b' })", ""),
        ("await bus.send({ name: 'a/b' })", ""),
        ("await appBus.send({ name: 'a/b' })", "import { connect } from 'some-bus'; const appBus = connect();"),
    ],
)
def test_sending_an_object_on_a_bus_emits_its_name(body, before):
    assert done(body, before) == ["emit a/b send"]


def test_a_transaction_that_surely_calls_out_is_not_also_in_doubt():
    body = "await prisma.$transaction(async () => { await c.get('a').go(); await axios.post('u') })"
    found = backends.load(f"{HONO}app.put('/x', async (c) => {{ {body} }})").diagnostics
    assert [each.code for each in found if each.code != "A2103"] == ["A4005"]


def test_a_transaction_is_a_client_under_a_longer_name():
    save = "const save = (innerTx) => innerTx.update(orders).set({});"
    assert done("await save(c.x)", save) == ["write Order update"]
